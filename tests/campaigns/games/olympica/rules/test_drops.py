"""Drops and the Web of Compulsion (14.0, 19.1 to 19.3)."""

import pytest

from tests.campaigns.games.olympica.positions import position

RAID = "H1, H2, L1, H3, H4, H5"
FAR = "drop H1 0505 H2 0506 L1 0606"
NEAR = "drop H1 1411 H2 1410 L1 1510"


def landed(match):
    return [match.at(id) for id in ("H1", "H2", "L1")]


def test_14_1_a_drop_is_three_units_in_a_triangle():
    match = position("un drop", f"{RAID}, T1 0909")
    match.refuses("drop H1 0505 H2 0506 L1 0507", r"0505 is not next to 0507 \(rule 14\.1\)")
    match.refuses("drop H1 0505 H2 0506", "three different units")
    match.refuses("drop H1 0505 H1 0506 L1 0606", "three different units")
    match.refuses("drop H1 0909 H2 0910 L1 1010", r"9\.0")
    match.refuses("drop H1 0505u H2 0506 L1 0606", "not a hex")
    match.do(FAR)
    match.refuses("drop H3 0505 H4 0504 H5 0605", r"9\.0")
    match.refuses("drop H1 0101 H4 0102 H5 0202", "first recall H1")
    match.do("drop H3 0101 H4 0102 H5 0202", "recall H4", "done")
    assert (landed(match), match.at("H3")) == (["0505", "0506", "0606"], None)


def test_14_2_the_web_shifts_one_drop_up_to_three_hexes_in_formation():
    match = position("un drop", f"{RAID}, G 1413 hidden")
    match.do(NEAR, "drop H3 1415 H4 1416 H5 1515", "done")
    assert match.acting == "web"
    match.refuses("compel H1 1407", r"14\.2")
    match.refuses("compel H1 1414", r"14\.2")
    match.do("compel H1 1110")
    assert (landed(match), match.at("H3")) == (["1110", "1109", "1210"], "1415")
    assert match.acting == "un"


def test_14_2_a_drop_is_sent_onto_web_counters_only_if_nowhere_else_is_open():
    match = position("un drop", f"{RAID}, G 1413, D1 1408 hidden")
    match.do(NEAR, "done")
    match.refuses("compel H1 1408", "clear of other units")
    walls = ", ".join(f"D{c}{r} {c}{r:02}" for c in range(11, 19) for r in range(7, 15, 2))
    hemmed = position("un drop", f"{RAID}, G 1413, {walls}")
    hemmed.do(NEAR, "done", "compel H1 1408")
    assert (hemmed.at("H2"), hemmed.at("D147")) == ("1407", None)


def test_14_2_and_19_1_the_web_is_asked_near_the_zone_but_compels_only_near_the_generator():
    match = position("un drop", f"{RAID}, G 1415 hidden")
    match.do(NEAR, "done")
    assert (match.acting, match.offered()) == ("web", ["done", "standing"])
    match.refuses("compel H1 1409", "within two hexes of the Generator")
    match.do("done")
    assert landed(match) == ["1411", "1410", "1510"]


@pytest.mark.parametrize(("policy", "survivors"), [("auto", 2), ("never", 3)])
def test_14_2_a_standing_order_can_answer_for_the_web(policy, survivors):
    match = position("un drop", "H1, H2, B1, G 1413", incline="1507")
    match.do(f"standing drops {policy}", seat="web")
    match.refuses("standing drops auto", "Only the Web")
    match.do("drop H1 1411 H2 1410 B1 1510", "done", seat="un")
    assert len(match.units.keys() - {"G"}) == survivors


def test_14_3_avalanches_come_first_and_then_assaults():
    units = f"{RAID}, W1 0505 hidden, W2 0506 hidden, G 1413 hidden"
    match = position("un drop", units, cliff="0506 0606", dice=[6, 5, 1, 4])
    match.do(FAR, "done")
    assert (landed(match), match.at("W1")) == (["0505", None, "0606"], None)
    assert match.units["W2"].hidden


@pytest.mark.parametrize("terrain", ["incline", "cliff"])
def test_14_3_rough_ground_wrecks_a_dropped_lifter_or_boar(terrain):
    match = position("un drop", "H1, F1, B1", **{terrain: "0506 0606"})
    match.do("drop H1 0505 F1 0506 B1 0606", "done")
    assert (list(match.units), match.dice.rolls) == (["H1"], [])


def test_14_4_dropped_units_may_fire_and_make_a_second_move_but_no_more():
    match = position("un drop", f"{RAID}, F1 0909, W1 0503", dice=[3])
    match.do(FAR, "done")
    match.refuses("move L1 0607", r"14\.4")
    match.refuses("lift F1 load H1 0808 unload H1 0809", r"14\.4")
    match.do("done", "attack W1 with H1", "done", "move L1 0609")
    match.skip_to("un", "move")
    match.do("move H2 0507")


def test_19_2_one_unit_is_moved_up_to_three_hexes_and_may_still_move_itself():
    match = position("web compulsion", "T1 0505, H1 0909, B1 2020", incline="0506")
    match.refuses("compel T1 0509", r"19\.2")
    match.refuses("compel B1 2021", "BOAR cannot be compelled")
    match.do("compel T1 0506 0507 0508")
    match.refuses("compel H1 0910", "one unit in a turn")
    match.do("done", "move T1 0510")


def test_19_2_where_a_unit_may_not_be_compelled():
    match = position("web compulsion", "H1 0102, H2 0103, W1 0202", cliff="0203 0303")
    match.refuses("compel H1 0002", "not on the map")
    match.refuses("compel H1 0103", "onto H2")
    match.refuses("compel H1 0202", "only if no other hex")
    match.refuses("compel H1 0202 0302", "must stop")
    match.refuses("compel H1 0203 0303", r"from cliff to cliff \(rule 19\.2\)")
    match.refuses("compel W1 0302", "no U.N. unit")


def test_19_2_a_unit_with_nowhere_else_to_go_can_be_forced_to_assault():
    match = position("web compulsion", "H1 0505u, W1 0506u", deep="0505 0506", dice=[4])
    assert "H1 assaults" in match.do("compel H1 0506u")


def test_19_2_each_cliff_is_rolled_for_and_dust_stays():
    match = position("web compulsion", "H1 0505 dust", cliff="0506 0508", dice=[5, 5])
    match.do("compel H1 0508")
    assert (match.at("H1"), len(match.dice.rolls), match.units["H1"].dust) == ("0508", 2, True)


def test_19_2_compulsion_reaches_into_tunnels_and_wrecks_lifters():
    ground = {"mouth": "0506", "deep": "0507", "incline": "0506"}
    for unit, to, end in [("H1", "0507u", "0507u"), ("F1", "0506", None)]:
        match = position("web compulsion", f"{unit} 0505", **ground)
        match.do(f"compel {unit} {to}")
        assert match.at(unit) == end


@pytest.mark.parametrize(("second_move", "broken"), [([], True), (["move L9 1412"], False)])
def test_19_3_ending_a_turn_on_the_generator_breaks_compulsion_for_good(second_move, broken):
    match = position("un move", f"{RAID}, L9 1412, G 1413")
    match.do("move L9 1413", "done", *second_move, "done")
    assert match.moment == ("2 un drop" if broken else "2 web compulsion")
    list(match.run("edit remove L9"))
    match.do(*["done"] * (not broken), NEAR, "done")
    assert (match.state.question is None) == broken
