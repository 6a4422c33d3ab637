"""Whole games through the real bot, as `olympus demo --out` plays them."""

import json
import re

import pytest
from typer.testing import CliRunner

from bot.cli import app
from campaigns.games import DEFAULT_GAME, GAME_IDS
from tests.bot.table import on_screen

pytestmark = pytest.mark.slow
MILESTONES = (
    *("The deadline passes", "/colonize", "is ready at", "fires on", "conquered"),
    "The Defenses (hold|have broken the siege)",
    "(Cruiser|Battlecruiser|Battleship|Dreadnaught), hull",
    "made peace|formed an alliance",
)


def olympus(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def play_demo(game, folder):
    assert olympus("demo", game, "--out", folder).exit_code == 0
    transcript = (folder / "transcript.md").read_text("utf-8")
    assert "Something went wrong" not in transcript
    assert "hit a fault" not in transcript
    pictures = re.findall(r"!\[.+\]\((.+)\)", transcript)
    assert pictures
    assert all((folder / name).is_file() for name in pictures)
    assert "replay to the same positions" in olympus("verify", folder / "export.json").stdout
    export = json.loads((folder / "export.json").read_bytes())
    assert export["result"]
    return transcript, export


def test_a_campaign_from_first_colony_to_conquest(tmp_path):
    transcript, export = play_demo("return-to-olympus", tmp_path)
    assert len(export["seats"]) == 4
    assert [it for it in MILESTONES if not re.search(it, transcript)] == []

    roll = next(seal for seal in export["dice"][1:] if seal["rolls"])["rolls"][0]
    roll["value"] = roll["value"] % roll["sides"] + 1
    (tmp_path / "changed.json").write_text(json.dumps(export))
    rejected = olympus("verify", tmp_path / "changed.json")
    assert rejected.exit_code == 1
    assert roll["label"] in rejected.stderr


@pytest.mark.parametrize("game", [game for game in GAME_IDS if game != DEFAULT_GAME])
def test_a_board_game_from_challenge_to_result(game, tmp_path):
    transcript, export = play_demo(game, tmp_path)
    assert export["result"]["reason"] in on_screen(transcript)
    # Every order that a player typed was accepted.
    typed = re.findall(r"types `/(?:move|attack|play|done)\b", transcript)
    assert len(typed) == sum(entry["deed"] == "order" for entry in export["log"])
