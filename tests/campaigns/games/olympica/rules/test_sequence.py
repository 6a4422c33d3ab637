"""Phases that only the Web knows to be empty (6.0)."""

import json

import pytest

from tests.campaigns.games.olympica.positions import position


@pytest.mark.parametrize(
    ("policy", "counter", "stops"),
    [("ask", "D1", True), ("pass", "D1", False), ("pass", "S1", True)],
)
def test_6_0_the_web_may_pass_a_fire_phase_that_it_cannot_use(policy, counter, stops):
    match = position("web move", f"{counter} 0505 hidden, W1 2020, H1 0509")
    match.do(f"standing idle {policy}", "done")
    assert (match.phase == ("web", "fire")) == stops


@pytest.mark.parametrize(("options", "stops"), [([], False), (["umbrellas"], True)])
def test_16_2_a_strongpoint_that_may_turn_up_keeps_the_movement_phase(options, stops):
    match = position("web compulsion", "S1 0505 hidden, H1 2020", options=options)
    match.do("standing idle pass", "done")
    assert (match.phase == ("web", "move")) == stops


def test_6_0_the_un_has_no_use_for_the_order():
    position("un move", "H1 0505").refuses("standing idle pass", "always pass")


def test_a_game_stored_without_the_topic_has_its_default():
    match = position("web move", "D1 0505 hidden, W1 2020, H1 0509")
    stored = json.loads(match.game.dump(match.state))
    del stored["standing"]["web"]["idle"]
    match.state = match.game.load(json.dumps(stored))
    match.do("done")
    assert (match.phase, match.view().standing["idle"]) == (("web", "fire"), "ask")
