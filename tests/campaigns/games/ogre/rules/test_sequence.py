"""Phases in which a side has nothing to do (rule 4.02)."""

import pytest

from tests.campaigns.games.ogre.positions import Battle, mined

PALLET = "d L pallet 0909 hidden=true"


@pytest.mark.parametrize(
    ("policy", "others", "stops"),
    [("ask", [], True), ("pass", [], False), ("pass", [PALLET], True)],
)
def test_a_side_that_cannot_move_may_pass_in_a_game_with_secrets(policy, others, stops):
    units = "a T heavy-tank 0101", "d HW howitzer 1220", *others
    battle = Battle(*units, alone=True, phase="fire", more=mined("0505"))
    battle.do(f"standing idle {policy}", seat="defender")
    battle.do("done")
    assert (battle.phase == ("defender", "move")) == stops


@pytest.mark.parametrize(("moves", "stops"), [([], True), (["move E 0102"], False)])
def test_sappers_that_have_moved_do_not_hold_up_the_fire_phase(moves, stops):
    battle = Battle(
        "a E combat-engineer 0101", "d T heavy-tank 1220", alone=True, more=mined("0505")
    )
    for order in (*moves, "done"):
        battle.do(order)
    assert (battle.phase == ("attacker", "fire")) == stops
