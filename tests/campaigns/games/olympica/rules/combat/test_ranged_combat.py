"""Ranged combat, heavy weapons, the Generator and dummies under fire (10.0, 16.0, 19.5, 20.0)."""

import pytest

from tests.campaigns.games.olympica.positions import position


@pytest.mark.parametrize(
    ("side", "units", "order", "odds"),
    [
        ("web", "S1 0502, H1 0506", "H1 with S1", "30 to 10, 3-1"),
        ("web", "W1 0504, W2 0505, W3 0507, T1 0506", "T1 with W1 W2 W3", "24 to 25, 1-2"),
        ("un", "T1 0502, W1 0506", "W1 with T1", "25 to 8, 3-1"),
        ("un", "T1 0502, T2 0503, W1 0506", "W1 with T1 T2", "50 to 8, 4-1"),
        ("un", "L1 0505, S1 0506", "S1 with L1", "6 to 30, 1-3"),
    ],
)
def test_10_1_examples_odds_round_towards_the_defender(side, units, order, odds):
    assert odds in position(f"{side} fire", units).do(f"attack {order}")


@pytest.mark.parametrize("unit", ["F1", "B1"])
def test_10_1_a_strength_in_parentheses_cannot_fire(unit):
    position("un fire", f"{unit} 0505, W1 0506").refuses(f"attack W1 with {unit}", "cannot fire")


def test_10_2_fire_has_a_range_and_passes_over_everything():
    units = "T1 0501, H1 0502, W1 0503, W2 0507, W3 0508"
    match = position("un fire", units, cliff="0504", incline="0505")
    match.refuses("attack W3 with T1", r"7 hexes from T1, whose range is 6 \(rule 10\.2\)")
    assert "25 to 8" in match.do("attack W2 with T1")


def test_10_3_a_unit_fires_once_at_one_target_which_may_be_attacked_again():
    match = position("un fire", "T1 0502, T2 0503, W1 0506, W2 0507", dice=[1, 6])
    match.refuses("attack W1 W2 with T1", "one target")
    match.refuses("attack W1 with T1 t1", "named twice")
    match.refuses("attack T2 with T1", "your own")
    match.refuses("attack 0508 with T1", "no Web unit")
    match.do("attack W1 with T1")
    match.refuses("attack W2 with T1", r"10\.3")
    match.do("attack 0506 with T2")
    assert match.at("W1") is None


@pytest.mark.parametrize(
    ("ground", "odds"),
    [
        ({"incline": "0502 0506"}, "25 to 8, 3-1"),
        ({"cliff": "0502"}, "13 to 8, 1-1"),
        ({"cliff": "0506"}, "25 to 4, 4-1"),
    ],
)
def test_10_4_1_and_10_4_2_example_only_cliffs_halve(ground, odds):
    assert odds in position("un fire", "T1 0502, W1 0506", **ground).do("attack W1 with T1")


def test_16_2_example_the_tank_must_be_attacked_before_the_units_beside_it():
    units = "T1 0505, L1 0506, H1 0504, W1 0705, S1 0510"
    match = position("web fire", units, options=["umbrellas"], dice=[1, 6])
    match.refuses("attack L1 with S1", r"attack T1 first \(rule 16\.2\)")
    match.do("attack T1 with W1", "attack L1 with S1")
    assert (match.at("W1"), match.at("L1"), match.at("T1")) == (None, None, "0505")


def test_16_2_all_protectors_are_attacked_first_and_none_shields_another():
    units = "S1 0505, S2 0606, W1 0506, T1 0501, T2 0502, T3 0503"
    match = position("un fire", units, options=["umbrellas"], dice=[5, 5])
    match.do("attack S1 with T1")
    match.refuses("attack W1 with T3", "attack S2 first")
    assert "25 to 8" in match.do("attack S2 with T2", "attack W1 with T3")


def test_16_2_is_optional_and_stops_no_assault():
    units = "S1 0505, W1 0506, H1 0507"
    assert "10 to 8" in position("un fire", units).do("attack W1 with H1")
    assert "assaults" in position("un move", units, options=["umbrellas"]).do("move H1 0506")


def test_16_2_a_strongpoint_shields_only_if_it_is_face_up_when_the_phase_begins():
    units = "S1 0505 hidden, S2 0509 hidden, W1 0506, W2 0510, T1 0507"
    match = position("web move", units, options=["umbrellas"])
    match.refuses("reveal W1", "face-down Strongpoint")
    match.do("reveal S2")
    match.skip_to("un", "fire")
    match.refuses("attack W2 with T1", "attack S2 first")
    assert "25 to 8" in match.do("attack W1 with T1")


def test_19_5_the_generator_cannot_be_attacked_but_its_guard_can():
    match = position("un fire", "T1 1410, T2 1411, W1 1413, G 1413 hidden", dice=[6])
    match.do("attack W1 with T1")
    assert list(match.view("un").units) == ["G", "T1", "T2"]
    match.refuses("attack G with T2", r"19\.5")
    match.refuses("attack 1413 with T2", r"19\.5")


@pytest.mark.parametrize(("id", "left"), [("D1", None), ("G", "1413")])
def test_20_0_a_shot_at_a_dummy_or_the_hidden_generator_is_spent_without_a_roll(id, left):
    match = position("un fire", f"T1 1410, {id} 1413 hidden")
    match.do("attack 1413 with T1")
    assert (match.at(id), match.units["T1"].fired, match.dice.rolls) == (left, True, [])


def test_20_0_a_dummy_does_not_cover_the_unit_under_it_and_cannot_fire():
    units = "T1 0502, W1 0506 hidden, D1 0506 hidden"
    position("web fire", units).refuses("attack T1 with D1", "cannot fire")
    match = position("un fire", units, dice=[5])
    match.do("attack 0506 with T1")
    assert list(match.units) == ["T1"]
