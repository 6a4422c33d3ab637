"""`olympus simulate --player SEAT=FILE.py`."""

import json

import pytest
from typer.testing import CliRunner

from bot.cli import app


def olympus(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False, input="")


def player(folder, body, **neighbours):
    folder.mkdir(exist_ok=True)
    for name, text in neighbours.items():
        (folder / f"{name}.py").write_text(text)
    keeping = "import json\nKEPT = __file__ + '.views'\n"
    keeping += "def keep(view):\n    with open(KEPT, 'a') as f: print(json.dumps(view), file=f)\n"
    (folder / "player.py").write_text(keeping + body)
    return folder / "player.py"


def views(file):
    return [json.loads(line) for line in file.with_suffix(".py.views").read_text().splitlines()]


def test_a_campaigns_file_gets_its_view_and_its_refused_lines_are_skipped(tmp_path):
    body = "def orders(view):\n    print(keep(view))\n    return ['nonsense', 'upgrade Athens']"
    file, game = player(tmp_path, body), ["return-to-olympus", "--scenario", "first-colony"]

    played = olympus("simulate", *game, "--player", f"athenians={file}", "--json")

    assert json.loads(played.stdout)["games"] == 1
    first, second, *_ = views(file)
    assert first == json.loads(olympus("play", *game, "--json", "--as", "Athenians").stdout)["view"]
    assert second["planets"]["Athens"]["skydock"] == first["planets"]["Athens"]["skydock"] + 1


def test_a_board_plays_the_first_legal_line_and_each_file_has_its_own_neighbours(tmp_path):
    body = "from book import LINES\ndef orders(view):\n    keep(view)\n    return LINES"
    heroes = player(tmp_path / "h", body, book="LINES = ['move a2 b3', 'move a2 a3', 'move b2 b3']")
    creatures = player(tmp_path / "c", body, book="LINES = ['move e4 e5']")
    seats = ["--player", f"heroes={heroes}", "--player", f"creatures={creatures}"]

    played = olympus("simulate", "battle-for-olympus", "--option", "size=5", *seats)

    squares = views(heroes)[1]["position"]["pieces"]
    assert [square in squares for square in ("a3", "b3", "e5")] == [True, False, True]
    # Their books soon run out, and the computer finishes the game.
    assert "1 of 1 games finished" in played.stdout


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("", "must define orders(view)"),
        ("def orders(view): return 'pass'", "must return a list of strings"),
        ("def orders(view): return view['gold']", "line 5, in orders"),
        ("def orders(", "SyntaxError"),
    ],
)
def test_a_faulty_file_is_named_with_its_fault(tmp_path, body, reason):
    failed = olympus(
        "simulate", "battle-for-olympus", "--player", f"heroes={player(tmp_path, body)}"
    )

    assert (failed.exit_code, reason in failed.stderr) == (2, True)
