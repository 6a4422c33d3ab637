"""Lifters and the evacuation (18.0)."""

import pytest

from tests.campaigns.games.olympica.positions import position


def test_18_1_a_lifter_flies_25_hexes():
    match = position("un move", "F1 0110, F2 0112")
    match.refuses("lift F1 2610 2611", "0 hexes that it has left")
    match.do("lift F1 2610", "move F2 2612")
    assert (match.at("F1"), match.at("F2")) == ("2610", "2612")


def test_18_1_a_passenger_moves_before_or_after_and_may_ride_twice():
    match = position("un move", "F1 0501, F2 0901, H1 0502, H2 0503, H3 0505 dust")
    match.do(
        "move H1 0602",
        "lift F1 load H1 load H2 load H3 0510 unload H1 0511 unload H2 0512 unload H3 0513",
    )
    match.refuses("move H1 0509", "already moved")
    match.do("lift F2 load H2 0915 unload H2 0916", "move H2 0912")
    assert [match.at(id) for id in ("H1", "H2", "H3")] == ["0510", "0912", "0512"]


@pytest.mark.parametrize(
    ("flight", "reason"),
    [
        ("load H1 0510", "ends with H1 aboard"),
        ("load T2 0510 unload T2", r"together at 0510.*rule 9\.0"),
        ("load H1 0510 unload H1 0503", r"may not land on T1 \(rule 7\.2\)"),
        ("load H1 0808 unload H1", "Unload before entering 0808"),
        ("0808 0809", "must stop at 0808"),
        ("unload H1", "not aboard"),
        ("load W1", "Web unit"),
        ("load F2", "cannot carry another"),
        ("load T1 load T2 load H1", r"load would be 60.*18\.2"),
        ("load H2", r"18\.3"),
        ("load H3", r"18\.3"),
        ("load H1 0707 unload H1 0510", r"18\.3"),
    ],
)
def test_18_1_to_18_3_flights_that_are_refused(flight, reason):
    units = "F1 0501, F2 0901, H1 0502, T1 0503, T2 0504 dust, H2 0606, H3 0303u, W1 0808"
    match = position("un move", units, incline="0606 0707", mouth="0303")
    match.refuses(f"lift F1 {flight}", reason)


def test_18_1_a_lifter_flies_round_web_counters_unless_sent_to_assault():
    match = position("un move", "F1 0501, F2 0701, W1 0505 hidden", dice=[1, 4])
    assert "assaults" not in match.do("lift F1 0509")
    assert "F2 assaults" in match.do("lift F2 0505")


def test_18_2_example_a_lifter_delivers_three_loads():
    match = position("un move", "F1 1220, T1 1320, B1 1522, L1 1812")
    match.do("lift F1 load T1 load B1 1615 unload B1 load L1 1511 unload T1 1412 unload L1 1315")
    assert [match.at(id) for id in ("B1", "T1", "L1", "F1")] == ["1615", "1511", "1412", "1315"]


def test_18_3_a_lifter_passes_over_rough_ground_but_cannot_stop_on_it():
    match = position("un move", "F1 0501, F2 0701", cliff="0502", incline="0503")
    match.do("move F1 0502 0503 0504", "move F2 0503")
    assert (match.at("F1"), match.at("F2"), match.dice.rolls) == ("0504", None, [])


@pytest.mark.parametrize(("dice", "left"), [([1, 4], ["G"]), ([2], ["G", "W1"])])
def test_18_3_on_rough_ground_a_lifter_assaults_and_is_then_wrecked(dice, left):
    match = position("un move", "F1 0501, W1 0505, G 0505", cliff="0505", dice=dice)
    match.do("move F1 0505")
    assert (list(match.units), match.state.reached) == (left, False)


def test_18_4_evacuation_is_a_major_victory_at_once():
    match = position("un move", "F1 1412, H1 1413, G 1413", victory="advanced")
    assert match.offered()[0] == "evacuate"
    match.do("evacuate F1")
    assert (match.result.winner, match.result.level, list(match.units)) == ("un", "major", ["H1"])


@pytest.mark.parametrize(
    ("units", "move"), [("F1 1412, H1 1414", "move H1 1413"), ("F1 1411, H1 1413", "move F1 1412")]
)
def test_18_4_guard_and_lifter_must_begin_the_turn_in_place(units, move):
    match = position("un move", f"{units}, G 1413", victory="advanced")
    match.refuses("evacuate F1", r"18\.4")
    match.do(move)
    match.refuses("evacuate F1", r"18\.4|already moved")
    match.do("done", "evacuate F1")
    assert (match.state.now.turn, match.result.level) == (2, "major")


def test_18_4_the_lifter_needs_a_clear_path_off_the_map():
    cordon = "1411 1511 1512 1513 1414 1313 1312 1311"
    web = ", ".join(f"W{n} {hex}" for n, hex in enumerate(cordon.split()))
    match = position("un move", f"F1 1412, H1 1413, G 1413, {web}")
    match.refuses("evacuate F1", "no clear path")


def test_18_4_from_underground_it_needs_a_mouth_with_a_free_way_to_the_generator():
    warren = {"mouth": "1411", "deep": "1412 1413", "victory": "advanced"}
    position("un move", "F1 1414, H1 1413u, G 1413u", **warren).refuses("evacuate F1", r"18\.4")
    units = "F1 1410, H1 1413u, G 1413u"
    position("un move", f"{units}, W1 1412u", **warren).refuses("evacuate F1", "free of Web")
    match = position("un move", f"{units}, W1 1412", **warren)
    match.do("evacuate F1")
    assert match.result.level == "major"


def test_18_4_a_lifter_on_the_generator_is_not_next_to_it():
    position("un move", "F1 1413, G 1413").refuses("evacuate F1", r"18\.4")
    pair = position("un move", "F1 1413, F2 1412, G 1413")
    pair.refuses("evacuate F1", r"18\.4")
    pair.do("evacuate F2")
    assert pair.result.level == "major"


@pytest.mark.parametrize("blocker", ["W1 1411", "D1 1411 hidden"])
def test_18_4_a_web_counter_on_the_mouth_blocks_it(blocker):
    units = f"F1 1410, H1 1413u, G 1413u, {blocker}"
    position("un move", units, mouth="1411", deep="1412 1413").refuses("evacuate F1", "free of Web")


def test_18_4_one_free_mouth_is_enough():
    units = "F1 1410, H1 1413u, G 1413u, W1 1411"
    match = position("un move", units, mouth="1411 1510", deep="1412 1413")
    match.do("evacuate F1")
    assert match.result.level == "major"


@pytest.mark.parametrize(("die", "opens"), [(3, False), (4, True)])
def test_18_4_a_mouth_drilled_in_this_turn_serves(die, opens):
    units = "F1 1414, B1 1413, H1 1413u, G 1413u, W1 1412u"
    match = position("un move", units, mouth="1411", deep="1412 1413")
    match.refuses("evacuate F1", r"18\.4")
    match.do("drill B1", dice=[die])
    assert ("evacuate" in match.offered()) == opens
    if opens:
        match.do("evacuate F1")
        assert match.result.level == "major"
