import pytest
from typer.testing import CliRunner

from bot.cli import app
from campaigns.games import GAME_IDS, find_game


def olympus_rules(*arguments):
    return CliRunner().invoke(app, ["rules", *arguments], catch_exceptions=False)


@pytest.mark.parametrize("game", GAME_IDS)
def test_without_a_topic_it_prints_every_rule_whole(game):
    printed = " ".join(olympus_rules(game).stdout.split())
    for note in find_game(game).rule_notes:
        assert " ".join(note.text.split()) in printed


@pytest.mark.parametrize("topic", [["3a"], ["Repair", "Docks"], ["rule", "3a"]])
def test_a_topic_is_a_section_or_any_words(topic):
    printed = olympus_rules("return-to-olympus", *topic).stdout
    assert "Repair docks · Our ruling 3a" in printed
    assert "Treaties" not in printed


def test_an_unknown_topic_is_refused():
    ran = olympus_rules("ogre", "xylophone")
    assert ran.exit_code == 2
    assert 'No rule speaks of "xylophone"' in ran.stderr


def test_an_exact_title_is_not_padded_with_loose_matches():
    printed = olympus_rules("return-to-olympus", "order of a turn").stdout
    assert ("Order of a turn" in printed, "Slipways" in printed) == (True, False)
