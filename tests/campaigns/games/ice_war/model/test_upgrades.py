"""A game that format 1 stored at a question opens, and goes on where it stopped."""

import json

import pytest

from campaigns.core.events import PUBLIC
from campaigns.games.ice_war.game import GAME
from tests.campaigns.games.ice_war import positions

NO_QUESTION = {"question": None, "battle": None, "flight": []}


def reopened(game, **old_keys):
    """The same game, stored with these keys in place of its agenda."""
    stored = json.loads(GAME.dump(game.state))
    del stored["agenda"]
    state = GAME.load(json.dumps(stored | NO_QUESTION | old_keys), state_format=1)
    assert state == game.state
    game.state = state
    assert GAME.view_json(game.view(PUBLIC))["question"] == old_keys.get("question")
    return game


def question(topic, side, **details):
    return {"topic": topic, "side": side, "units": [], "strength": 0, "hexes": []} | details


def test_with_no_question():
    assert reopened(positions.new_game()).state.agenda == []


def test_after_the_losses_come_the_other_attack_and_the_conversion_roll():
    clashes = [{"attackers": ["B"], "defenders": ["T"]}]
    game = reopened(
        positions.asked_for_losses(),
        question=question("losses", "us", units=["I", "J", "H"], strength=6),
        battle={"hex": "0506", "clashes": clashes, "strength": 12},
    )
    game.play("us: lose I H")
    assert (set(game.where()), game.terrain("0506"), game.acting) == ({"B", "J"}, "mud", "esa")


def test_after_the_antimissiles_the_phase_ends():
    asked = question("antimissiles", "esa", hexes=["0506"])
    game = reopened(positions.asked_for_antimissiles(), question=asked).play("esa: intercept none")
    assert (game.terrain("0506"), game.phase) == ("water", ("us", "search"))


@pytest.mark.parametrize(("answer", "end"), [("spare", "0204"), ("shoot", None)])
def test_a_vertol_flies_on_only_if_spared(answer, end):
    game = reopened(
        positions.asked_about_a_vertol(),
        question=question("vertols", "esa", units=["V"]),
        flight=["0403", "0303", "0204"],
    )
    assert (game.play(f"esa: {answer} V").where().get("V"), game.acting) == (end, "us")
