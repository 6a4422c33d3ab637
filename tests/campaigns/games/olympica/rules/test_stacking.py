"""Stacks that a Lifter leaves, which may last until the phase ends (9.0, 18.1)."""

from random import Random

import pytest

from campaigns.games.olympica.game import GAME
from tests.campaigns.games.olympica.positions import position


@pytest.mark.parametrize(
    ("flight", "parting"),
    [
        ("load H1 0510 unload H1", "move H1 0511"),
        ("load H1 0909 unload H1 0510", "move H1 0910"),
        ("load H1 0909 unload H1 0510", "move T1 0910"),
        ("load H1 0909 unload H1 0510", "lift F2 load T1 1212 unload T1 1213"),
    ],
)
def test_18_1_a_passenger_may_share_a_hex_until_the_phase_ends(flight, parting):
    match = position("un move", "F1 0501, F2 0701, H1 0502, T1 0909")
    match.do(f"lift F1 {flight}")
    match.refuses("done", r"share .*rule 9\.0")
    assert "done" not in match.offered()
    match.do(parting, "done")
    assert (match.state.now.turn, len({unit.hex for unit in match.units.values()})) == (2, 4)


def test_18_1_all_but_one_of_a_stack_must_have_a_move_left():
    match = position("un move", "F1 0501, H1 0502, T1 0909 dust")
    match.do("move H1 0503")
    match.refuses("lift F1 load H1 0909 unload H1 0510", "T1 and H1 would end the phase together")


def test_18_1_a_last_move_cannot_be_spent_within_the_stack():
    match = position("un move", "F1 0501, H1 0502 dust, B1 0909", deep="0909")
    match.do("lift F1 load H1 0909 unload H1 0510")
    match.refuses("move B1 0910 0909", r"7\.2")
    match.refuses("drill B1", r"7\.2")


def test_18_1_a_stack_that_is_hemmed_in_loses_its_weaker_unit():
    units = "F1 0501, H1 0502 dust, T1 0101, H2 0102, H3 0201, H4 0202"
    match = position("un move", units, incline="0102 0201 0202")
    match.do("lift F1 load H1 0101 unload H1 0510")
    assert "End the phase, and lose H1" in [choice.label for choice in match.menu().choices]
    match.do("done")
    assert (match.at("H1"), match.at("T1")) == (None, "0101")


def test_18_1_no_unit_retreats_into_an_assault_on_a_stack():
    units = "F1 0501, H1 0502, H2 0102, H3 0201, H4 0202, L1 0301, W1 0101"
    match = position("un move", units, dice=[1, 2])
    match.do("lift F1 load H1 0102 unload H1 0510", "move L1 0101")
    assert match.offered("retreat") == ["0201", "0202"]


def test_18_1_the_menu_reaches_a_stack_and_the_computer_clears_it():
    match = position("un move", "F1 0501, H1 0502, T1 0909")
    assert "0909" in match.offered("lift", "F1", "load H1", "09")
    landing = match.menu("lift", "F1", "load H1", "0510", "unload H1").choices
    match.do(next(choice.order for choice in landing if choice.label == "Land here"))
    match.do(str(GAME.computer_order(match.view("un"), Random(0))))
    assert match.units["H1"].hex.distance(match.units["F1"].hex) == 1
