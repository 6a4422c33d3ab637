"""Movement, stacking, the second move and reinforcements (7.0 to 9.0, 15.0, 21.0)."""

import pytest

from tests.campaigns.games.olympica.positions import position


@pytest.mark.parametrize(
    ("side", "unit", "farthest", "too_far"),
    [("web", "W1", "0508", "0509"), ("un", "T1", "0507", "0508")],
)
def test_7_1_example_infantry_moves_three_hexes_and_a_tank_two(side, unit, farthest, too_far):
    match = position(f"{side} move", f"{unit} 0505")
    match.refuses(f"move {unit} {too_far}", r"hexes away.*7\.1")
    match.do(f"move {unit} {farthest}")
    assert match.at(unit) == farthest


def test_7_1_a_unit_moves_once_along_consecutive_hexes():
    match = position("un move", "H1 0505")
    match.refuses("move H1 0506 0508", "not next to")
    match.refuses("move H1 0506 0507 0508 0509", "4 steps")
    match.refuses("move H1 0599", "not on the map")
    match.do("MOVE h1 to 0506")
    match.refuses("move H1 0507", "already moved")


@pytest.mark.parametrize("unit", ["S1", "G", "D1"])
def test_7_1_strongpoints_the_generator_and_dummies_cannot_move(unit):
    position("web move", f"{unit} 1413").refuses(f"move {unit} 1414", "cannot move")


def test_7_1_a_unit_that_leaves_the_map_never_returns():
    match = position("web move", "W1 0305, W2 0405, H1 2020")
    match.refuses("leave W2", "cannot get off")
    match.do("leave W1")
    assert (match.at("W1"), match.state.reserve) == (None, [])


def test_7_2_and_9_0_friends_are_passed_through_but_not_stacked_with():
    match = position("web move", "W1 0505, W2 0506, W3 1412, G 1413, D1 0507")
    match.refuses("move W1 0506", r"9\.0")
    match.do("move W1 0506 0507", "move W3 1413")
    assert (match.at("W1"), match.at("W3")) == ("0507", "1413")


def test_7_3_an_enemy_hex_ends_the_move():
    match = position("un move", "H1 0505, D1 0506 hidden")
    match.refuses("move H1 0506 0507", r"must stop at 0506.*7\.3")
    match.do("move H1 0507")
    assert (match.at("H1"), match.at("D1")) == ("0507", "0506")


@pytest.mark.parametrize("terrain", ["incline", "cliff"])
def test_7_4_2_rough_ground_stops_the_un_but_not_the_web(terrain):
    ridge = {terrain: " ".join(f"{column:02}06" for column in range(1, 12))}
    raid = position("un move", "H1 0505", dice=[1], **ridge)
    raid.refuses("move H1 0506 0507", rf"stop on the {terrain}.*7\.4")
    raid.refuses("move H1 0507", "no way")
    raid.do("move H1 0506")
    web = position("web move", "W1 0505", **ridge)
    web.do("move W1 0506 0507 0508")
    assert (raid.at("H1"), web.at("W1"), web.dice.rolls) == ("0506", "0508", [])


@pytest.mark.parametrize("die", range(1, 7))
def test_7_4_3_a_six_is_an_avalanche(die):
    match = position("un move", "T1 0505", cliff="0506", dice=[die])
    match.do("move T1 0506")
    assert match.at("T1") == (None if die == 6 else "0506")


def test_7_4_3_the_avalanche_comes_before_the_assault():
    match = position("un move", "H1 0505, W1 0506 hidden", cliff="0506", dice=[6])
    match.do("move H1 0506")
    assert (len(match.dice.rolls), match.units["W1"].hidden) == (1, True)


def test_8_0_there_are_no_zones_of_control():
    match = position("un move", "H1 0505, W1 0606, W2 0407")
    match.do("move H1 0506 0507 0508")
    assert match.at("H1") == "0508"


def test_15_0_light_infantry_alone_moves_again_and_may_climb_twice():
    match = position("un move", "L1 0501, H1 0901", incline="0504 0507")
    match.do("move L1 0504", "done")
    assert match.moment == "1 un second-move"
    match.refuses("move H1 0902", r"15\.0")
    match.do("move L1 0507")
    assert match.at("L1") == "0507"


def test_15_0_light_infantry_may_assault_the_same_unit_in_both_phases():
    match = position("un move", "L1 0505, W1 0506", dice=[1, 2, 1, 4])
    match.do("move L1 0506", "retreat 0508")
    match.skip_to("un", "second-move")
    match.do("move L1 0508")
    assert (match.at("L1"), match.at("W1")) == ("0508", None)


@pytest.mark.parametrize(("turn", "near", "far"), [(1, "2410", "2310"), (2, "0310", "0410")])
def test_21_0_reinforcements_come_from_east_and_west_by_turns(turn, near, far):
    match = position("web reinforcement", "W1, H1 1010", turn=turn)
    match.refuses(f"enter W1 {far}", r"21\.0")
    match.refuses(f"enter W1 {near} {far}", r"21\.0")
    match.do(f"enter W1 {near}")
    assert match.view("un").units["W1"].hex == match.units["W1"].hex
    match.do("done")
    assert match.moment == f"{turn} un move"


def test_21_0_the_edge_hex_is_the_first_of_three():
    match = position("web reinforcement", "W1, H1 1010")
    match.do("enter W1 2610", "done")
    match.refuses("move W1 2310", "may go 2 hexes")
    match.do("move W1 2410")


def test_21_0_four_return_in_a_turn_and_the_rest_wait():
    match = position("web reinforcement", "W1, W2, W3, W4, W5, H1 1010")
    match.do(*(f"enter W{n} 260{n}" for n in range(1, 5)))
    match.refuses("enter W5 2605", "At most four")
    match.skip_to("web", "reinforcement")
    match.do("enter W5 0105")


def test_21_0_only_fallen_infantry_returns():
    units = "T1 0502, T2 0602, T3 0702, T4 0802, W1 0506, S1 0606, D1 0706"
    match = position("un fire", units, dice=[6, 6])
    match.do("attack W1 with T1", "attack S1 with T2 T4", "attack D1 with T3")
    assert [match.at(id) for id in ("W1", "S1", "D1")] == [None] * 3
    assert [counter.id for counter in match.state.reserve] == ["W1"]


def test_21_0_an_enemy_on_the_edge_is_assaulted_and_only_once():
    match = position("web reinforcement", "W1, W2 2510, H1 2610", dice=[4])
    assert "W1 assaults" in match.do("enter W1 2610", "done")
    match.refuses("move W2 2610", "only once")
