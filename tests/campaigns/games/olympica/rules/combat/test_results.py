"""Close Assaults and the six results (11.0, 12.0, 16.1)."""

from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from campaigns.wargame.hexes import Hex, labels
from tests.campaigns.games.olympica.positions import position

AE_AT_1_2, EX_AT_1_2, AR2_AT_1_2, DR2_AT_1_2 = 1, 3, 4, 6
DUST_AT_3_1, DR2_AT_3_1, DE_AT_3_1 = 1, 3, 5


def ring(centre, radius, but=""):
    return labels(hex for hex in Hex.parse(centre).ring(radius) if str(hex) not in but)


def crowd(prefix, hexes):
    return ", ".join(f"{prefix}{n} {hex}" for n, hex in enumerate(hexes.split(), start=10))


@pytest.mark.parametrize(
    ("dice", "infantry", "strongpoint"),
    [
        ([4], None, "0506"),
        ([5], None, "0506"),
        ([6], None, "0506"),
        ([2], "0305", "0506"),
        ([3], None, None),
        ([1, 4], "0506", None),
        ([1, 2, 4], None, "0506"),
    ],
)
def test_11_0_example_heavy_infantry_assaults_a_strongpoint(dice, infantry, strongpoint):
    match = position("un move", "H1 0505, S1 0506", dice=dice)
    match.do("move H1 0506")
    assert (match.at("H1"), match.at("S1"), len(match.dice.rolls)) == (
        infantry,
        strongpoint,
        len(dice),
    )


def test_11_0_the_chances_of_an_assault_between_infantry():
    outcomes = Counter()
    for dice in list(product(range(1, 7), repeat=2))[1:]:
        match = position("un move", "H1 0505, W1 0506", dice=dice)
        match.do("standing retreats auto", "move H1 0506")
        fates = [{None: "dies", "0506": "holds"}.get(match.at(id), "runs") for id in ("H1", "W1")]
        outcomes[" ".join(fates)] += Fraction(1, 35)
    assert {fates: chance * 35 for fates, chance in outcomes.items()} == {
        "dies holds": 18,
        "runs holds": 6,
        "dies dies": 7,
        "holds dies": 3,
        "holds runs": 1,
    }


def test_11_0_a_dummy_is_removed_and_still_ends_the_move():
    match = position("un move", "H1 0505, D1 0506 hidden")
    match.do("move H1 0506")
    assert (match.at("D1"), match.dice.rolls) == (None, [])
    match.refuses("move H1 0507", "already moved")


def test_11_0_a_unit_is_assaulted_once_in_a_phase():
    match = position("un move", "H1 0505, H2 0507, W1 0506", dice=[4])
    match.do("move H1 0506")
    match.refuses("move H2 0506", r"only once \(rule 11\.0\)")


def test_11_0_the_boar_may_assault_and_dust_is_ignored():
    match = position("un move", "B1 0505, W1 0506", dice=[1, 1, 1, 6])
    match.do("move B1 0506")
    assert (match.at("B1"), match.at("W1"), match.units["B1"].dust) == ("0506", None, False)


def test_12_1_all_attackers_are_eliminated():
    match = position("web fire", "W1 0505, W2 0507, T1 0506", dice=[AE_AT_1_2])
    match.do("attack T1 with W1 W2")
    assert list(match.units) == ["T1"]


@pytest.mark.parametrize("die", [AE_AT_1_2, EX_AT_1_2, AR2_AT_1_2])
@pytest.mark.parametrize(
    ("side", "units", "ground", "harmed"),
    [
        ("web", "W1 0505, F1 0506", {}, False),
        ("un", "T1 0505, W1 0506u", {"cliff": "0505", "mouth": "0506"}, False),
        ("web", "S1 0505, H1 0506u", {"cliff": "0505", "mouth": "0506"}, False),
        ("web", "S1 0501, T1 0508", {"cliff": "0501"}, False),
        ("un", "T1 0501, S1 0506", {}, True),
        ("un", "L1 0505, W1 0506", {}, True),
    ],
)
def test_12_1_and_16_1_who_is_spared_adverse_results(side, units, ground, harmed, die):
    (attacker, hex), (target, _) = (unit.split() for unit in units.split(","))
    match = position(f"{side} fire", units, dice=[die], **ground)
    assert ", 1-2" in match.do(f"attack {target} with {attacker}")
    assert (match.at(attacker) != hex) == harmed
    assert (match.at(target) is None) == (die == EX_AT_1_2)


@pytest.mark.parametrize(("die", "left"), [(AE_AT_1_2, None), (AR2_AT_1_2, "0501")])
def test_16_1_a_strongpoint_within_a_tanks_range_can_die_but_never_retreats(die, left):
    match = position("web fire", "S1 0501, T1 0507", cliff="0501", dice=[die])
    match.do("attack T1 with S1")
    assert match.at("S1") == left


def test_12_2_the_defender_is_eliminated():
    match = position("un fire", "T1 0502, W1 0506", dice=[DE_AT_3_1])
    match.do("attack W1 with T1")
    assert list(match.units) == ["T1"]


def test_12_3_the_waiting_defender_retreats_every_attacker_by_standing_order():
    match = position("web fire", "W1 1410, W2 1412, T1 1411", dice=[AR2_AT_1_2])
    match.do("attack T1 with W1 W2")
    # Farthest from 1413, and of those the lowest label.
    assert (match.at("W1"), match.at("W2"), match.acting) == ("1209", "1211", "web")


def test_12_3_the_waiting_player_may_ask_to_be_asked():
    match = position("web fire", "W1 1410, W2 1412, T1 1411", dice=[AR2_AT_1_2], options=["ask"])
    match.do("attack T1 with W1 W2")
    match.refuses("done", "U.N. must choose where W1 retreats", seat="web")
    match.refuses("done", "First choose where W1 retreats", seat="un")
    match.do("retreat 1610", "retreat 1414", seat="un")
    assert (match.at("W1"), match.at("W2"), match.acting) == ("1610", "1414", "web")


def test_12_3_and_12_4_the_attacker_picks_a_free_hex_of_the_ring_two_away():
    match = position("un fire", "T1 0204, W1 0102, W2 0103, W3 0302", dice=[DR2_AT_3_1])
    match.do("attack W1 with T1")
    assert sorted(match.offered("retreat")) == ["0104", "0201", "0301", "0303"]
    for hex in ("0101", "0204", "0302", "0105"):
        match.refuses(f"retreat {hex}", r"12\.3")
    match.do("retreat 0103 0104")
    assert match.at("W1") == "0104"


def test_12_3_an_enemy_hex_is_the_last_resort_and_means_an_assault():
    units = f"T1 0505, W1 0506, {crowd('W', ring('0506', 2))}"
    match = position("un fire", units, dice=[DR2_AT_3_1, 1, 4])
    assert "W1 assaults Laser Tank T1" in match.do("attack W1 with T1")
    assert (match.at("W1"), match.at("T1")) == ("0505", None)


def test_12_3_with_nowhere_to_go_a_unit_stays_under_fire_but_dies_in_an_assault():
    web = f"W1 0506, {crowd('W', ring('0506', 2))}"
    shot = position("un fire", f"T1 0501, {web}", dice=[DR2_AT_3_1])
    shot.do("attack W1 with T1")
    stormed = position("un move", f"H1 0505, {web}", dice=[1, 2])
    stormed.do("move H1 0506")
    assert (shot.at("W1"), stormed.at("W1")) == ("0506", None)


@pytest.mark.parametrize(("die", "end"), [(5, "0508"), (6, None)])
def test_12_3_1_a_retreat_rolls_for_a_cliff_but_is_not_stopped_by_it(die, end):
    match = position("web fire", "S1 0501, H1 0506", cliff="0507", dice=[DR2_AT_3_1, die])
    match.do("attack H1 with S1", "retreat 0508")
    assert match.at("H1") == end


def test_12_3_1_no_retreat_goes_from_cliff_to_cliff():
    match = position("un fire", "T1 0501, W1 0506", cliff="0507 0508 0505", dice=[DR2_AT_3_1])
    match.do("attack W1 with T1")
    match.refuses("retreat 0508", "cliff to cliff")
    match.do("retreat 0504")
    assert (match.at("W1"), len(match.dice.rolls)) == ("0504", 1)


@pytest.mark.parametrize("unit", ["F1", "B1"])
def test_12_3_1_the_webs_standing_order_wrecks_a_lifter_or_the_boar(unit):
    match = position("un move", f"{unit} 0505, W1 0506", incline="0707", dice=[2])
    assert "wrecked on the incline at 0707" in match.do(f"move {unit} 0506")


def test_12_3_2_and_12_5_a_strongpoint_ignores_retreats_and_dust():
    match = position("un fire", "T1 0502, T2 0503, S1 0506", dice=[DR2_AT_1_2, 5])
    match.do("attack S1 with T1", "attack S1 with T2")
    assert (match.at("S1"), match.units["S1"].dust) == ("0506", False)


def test_12_3_3_a_retreat_removes_dust():
    match = position("un fire", "T1 0502, W1 0506 dust", dice=[2])
    match.do("attack W1 with T1", "retreat")
    assert not match.units["W1"].dust


def test_12_5_dust_pins_and_halves_until_the_end_of_its_owners_fire():
    match = position("un fire", "T1 0502, H1 0508, W1 0506, W2 2020", dice=[DUST_AT_3_1, 6])
    match.do("attack W1 with T1")
    match.skip_to("web", "move")
    match.refuses("move W1 0507", r"12\.5")
    assert "4 to 10" in match.do("done", "attack H1 with W1", "done")
    assert (match.units["W1"].dust, match.units["H1"].dust) == (False, True)


def test_12_5_dust_on_a_cliff_halves_only_once():
    match = position("un fire", "T1 0502 dust, W1 0506 dust", cliff="0502 0506")
    assert "13 to 4" in match.do("attack W1 with T1")


def test_12_5_light_infantry_is_clear_of_dust_for_its_second_move():
    match = position("un move", "L1 0505 dust")
    match.do("done", "move L1 0508")
    assert match.at("L1") == "0508"


def test_12_6_example_three_web_infantry_lose_two_for_one_heavy():
    match = position("web fire", "W1 0504, W2 0505, W3 0507, H1 0506", dice=[5])
    match.do("attack H1 with W1 W2 W3")
    assert list(match.units) == ["W3"]


def test_12_6_example_heavy_and_web_infantry_destroy_each_other():
    match = position("un fire", "H1 0505, W1 0506", dice=[1])
    match.do("attack W1 with H1")
    assert match.units == {}


def test_12_6_printed_strengths_count_and_only_exposed_attackers_pay():
    units = "T1 0502, L1 0504, L2 0505, H1 0507, W1 0506 dust"
    match = position("un fire", units, dice=[3])
    match.do("attack W1 with T1 L1 L2 H1")
    assert list(match.units) == ["L1", "L2", "T1"]


def test_12_6_the_attacker_may_choose_the_losses():
    match = position("un fire", "L1 0504, L2 0505, H1 0507, W1 0506", dice=[5])
    match.do("standing losses ask", "attack W1 with L1 L2 H1")
    match.refuses("lose L1", r"only 6 \(rule 12\.6\)")
    match.refuses("lose L1 l1", "twice")
    match.do("lose L1 L2")
    assert list(match.units) == ["H1"]


def test_16_1_a_result_that_is_ignored_is_reported_as_such():
    match = position("un fire", "T1 0505, T2 0605, S1 0508", dice=[2])
    assert "1-1. Die 2: AR2, attacker retreats" in match.do("attack S1 with T1 T2")
    match = position("un fire", "T1 0505, T2 0605, S1 0508", dice=[3])
    assert "Die 3: DUST, no effect" in match.do("attack S1 with T1 T2")


def test_19_5_naming_the_generator_does_not_fire_on_its_guard():
    match = position("un fire", "T1 0505, G 0508, W1 0508")
    match.refuses("attack G with T1", r"19\.5.*guard, W1")


def test_21_0_a_reinforcement_that_falls_at_once_waits_for_the_next_turn():
    match = position("web reinforcement", "W1, H1 2605, H2 2607", dice=[4])
    match.do("enter W1 2605")
    match.refuses("enter W1 2607", "already come on")
    match.skip_to("web", "reinforcement")
    match.do("enter W1 0105")
    assert match.at("W1") == "0105"


def test_12_6_an_exchange_does_not_take_the_generators_captor_unasked():
    match = position("un fire", "H1 1413, H2 1412, G 1413, W1 1414, W2 0101")
    match.do("attack W1 with H1 H2", dice=[5])
    assert (match.at("H1"), match.at("H2")) == ("1413", "1412")
    assert str(match.game.computer_order(match.view(), Random(0))) == "lose H2"
    match.do("lose H1")
    assert (match.at("H1"), match.at("H2")) == (None, "1412")


def test_12_6_nobody_is_asked_if_the_captor_is_not_at_risk():
    match = position("un fire", "H1 1412, H2 1413, G 1413, W1 1414, W2 0101")
    match.do("attack W1 with H1 H2", dice=[5])
    assert (match.at("H1"), match.at("H2")) == (None, "1413")
