"""Section 15.04."""

import pytest

from campaigns.wargame.hexes import Hex
from tests.campaigns.games.ogre.positions import (
    RAIL,
    ROAD,
    SWAMP,
    VULCAN,
    Battle,
    crew,
    drones,
    working,
)


def test_15_04_1_a_prepared_entrance_is_safe_after_the_wait():
    battle = working(VULCAN, *drones(2), ground='terrain.swamp = "0506"')
    battle.do("task approach 0506 with V1", dice=[2])
    battle.skip_to("attacker", "move")
    battle.do("move D2 0506")
    battle.skip_to("attacker", "move", dice=[1])
    battle.do("move V1 0506")
    battle.do("move D1 0506")
    battle.skip_to("attacker", "fire")
    assert [battle[id].stuck for id in ("V1", "D1", "D2")] == [False, False, True]
    battle.refuses("task free D2 with V1", "has moved")


@pytest.mark.parametrize(
    ("type", "helpers", "dice"),
    [("superheavy", 0, 1), ("mark-iii", 2, 1), ("mark-iii", 3, 2), ("mark-iii", 4, 3)],
)
def test_15_04_1_freeing_as_in_the_printed_example(type, helpers, dice):
    battle = working(VULCAN, *drones(helpers), f"a U {type} 0505 stuck=true", ground=SWAMP)
    battle.do(f"task free U with {crew(helpers)}", dice=[*[5] * (dice - 1), 6])
    assert not battle["U"].stuck


def test_15_04_1_what_cannot_free():
    stuck = ("a O1 mark-iii 0505 stuck=true", "a D2 heavy-drone 0505 vulcan=V1 stuck=true")
    battle = working(VULCAN, *drones(1), *stuck, ground=SWAMP)
    battle.refuses("task free O1 with V1 D1", "2 Heavy Drones")
    battle.refuses("task free O1 with V1 D1 D2", "can free nobody")
    battle.refuses("task free D2 with D1", "takes a Vulcan")
    working(f"{VULCAN} stuck=true", ground=SWAMP).refuses("task free V1 with V1", "free nobody")


@pytest.mark.parametrize(
    ("team", "dice", "lines"),
    [("V1", (4, 4), []), ("D1", (5,), ["rail"]), ("V1 D1", (1, 1, 5), ["rail"])],
)
def test_15_04_2_rail_is_repaired_on_5(team, dice, lines):
    battle = working(VULCAN, *drones(1), ground=RAIL, more='works.cut_rails = "0505"')
    battle.do(f"task repair-rail with {team}", dice=dice)
    assert battle.lines("0505") == lines


@pytest.mark.parametrize(
    ("team", "dice", "lines"),
    [("V1", (3, 3), []), ("V1", (1, 4), ["road"]), ("D1 D2", (1, 4), ["road"])],
)
def test_15_04_3_a_road_through_damaged_terrain_is_cleared_on_4(team, dice, lines):
    battle = working(VULCAN, *drones(2), ground=f'{ROAD}\n{RAIL}\nterrain.damaged-forest = "0505"')
    battle.refuses("task repair-rail with V1", "too wide")
    battle.refuses("task clear-road with D1", "two Heavy Drones")
    battle.do(f"task clear-road with {team}", dice=dice)
    assert battle.lines("0505") == lines


def test_15_04_3_rubble_cannot_be_cleared():
    battle = working(VULCAN, ground=f'{ROAD}\nterrain.rubble = "0505"')
    battle.refuses("task clear-road with V1", "Rubble cannot")


@pytest.mark.parametrize(("helpers", "loaded"), [(0, 1), (1, 2), (3, 3)])
def test_15_04_4_fired_launchers_are_reloaded_one_a_sapper(helpers, loaded):
    ogre = "a O1 mark-v 0505 missile=0 launched=3"
    battle = working(
        VULCAN,
        *drones(helpers),
        ogre,
        "a K1 missile-crate - carrier=V1 missiles=5",
        "d G1 gev 0509",
    )
    battle.do(f"task reload O1 missile with {crew(helpers)}")
    assert (battle["O1"].weapons["missile"], battle["K1"].missiles) == (loaded, 5 - loaded)
    battle.refuses("attack G1 with O1.missile", "0 missiles ready")


def test_15_04_4_an_internal_missile_needs_a_drone_a_rack_and_a_5():
    ogres = ("a O1 mark-iv 0505 missiles=0", "a O2 mark-iv 0505 rack=0 missiles=0")
    battle = working(VULCAN, *drones(2), *ogres, "a K1 missile-crate - carrier=V1 missiles=1")
    battle.refuses("task reload O1 rack with V1", "Heavy Drone's help")
    battle.refuses("task reload O2 rack with V1 D1", "working rack")
    battle.do("task reload O1 rack with V1 D1", dice=[4, 4])
    battle.skip_to("attacker", "fire")
    battle.do("task reload O1 rack with V1 D1 D2", dice=[1, 1, 5])
    assert (battle["O1"].missiles, "K1" in battle) == (1, False)
    battle.skip_to("attacker", "fire")
    battle.refuses("task reload O1 rack with V1 D1", "no spare missiles")


def test_15_04_5_a_weapon_is_assessed_once_and_repaired_on_6():
    battle = working(VULCAN, *drones(1), "a O1 mark-iii 0505 main=0 secondary=3 missile=0")
    battle.refuses("task repair-weapon O1 missile with V1", "beyond field repair")
    battle.refuses("task repair-weapon O1 main with V1 D1", "cannot help")
    assert "beyond field repair" in battle.do("task repair-weapon O1 main with V1", dice=[4])
    battle.skip_to("attacker", "fire")
    battle.refuses("task repair-weapon O1 main with V1", "no destroyed main battery")
    battle.do("task repair-weapon O1 secondary with V1", dice=[5, 5])
    battle.skip_to("attacker", "fire")
    battle.do("task repair-weapon O1 secondary with V1", dice=[6])
    assert battle["O1"].weapons["secondary"] == 4


def test_15_04_6_each_6_repairs_a_tread():
    battle = working(VULCAN, *drones(2), "a O1 mark-iii 0505 treads=42")
    battle.do("task repair-treads O1 with V1 D1 D2", dice=[6, 5, 6, 1])
    assert battle["O1"].treads == 44
    battle.skip_to("attacker", "fire")
    battle.do("task repair-treads O1 with V1", dice=[6, 6])
    assert battle["O1"].treads == 45


@pytest.mark.parametrize(
    ("size", "die", "built"),
    [("small", 4, None), ("small", 5, 3), ("large", 5, None), ("large", 6, 5)],
)
def test_15_04_7_digging_a_revetment(size, die, built):
    battle = working(VULCAN)
    battle.do(f"task revetment {size} with V1", dice=[1, die])
    assert battle.state.revetments.get(Hex(5, 5)) == built


@pytest.mark.parametrize(
    ("size", "units", "terrain", "defence"),
    [
        ("small", ["light-tank"] * 3, "clear", 3),
        ("small", ["light-tank"] * 4, "clear", 2),
        ("small", ["heavy-tank"], "town", 7),
        ("small", ["superheavy"], "clear", 5),
        ("large", ["superheavy"], "clear", 6),
    ],
)
def test_15_04_7_a_revetment_adds_1_after_terrain(size, units, terrain, defence):
    stack = [f"d U{len(units) - n} {type} 0505" for n, type in enumerate(units)]
    keys = {"ground": f'terrain.{terrain} = "0505"', "more": f'works.revetments.0505 = "{size}"'}
    battle = working("a HW1 howitzer 0501", *stack, options="terrain_damage = false", **keys)
    assert f"U1: 6 against {defence}," in battle.do("attack U1 with HW1", dice=[1] * len(units))


@pytest.mark.parametrize(
    ("terrain", "defence", "die", "stands"),
    [("clear", 2, 4, True), ("clear", 2, 5, False), ("town", 4, 5, True)],
)
def test_15_04_7_only_x_destroys_a_revetment(terrain, defence, die, stands):
    battle = working(
        "a G1 gev 0503",
        ground=f'terrain.{terrain} = "0505"',
        more='works.revetments.0505 = "large"',
    )
    assert f"2 against {defence}" in battle.do("attack 0505 revetment with G1", dice=[die])
    assert bool(battle.state.revetments) == stands


@pytest.mark.parametrize(
    ("type", "hexes"),
    [("mark-i", 4), ("mark-ii", 3), ("mark-iii", 3), ("mark-v", 2), ("mark-vi", 1)],
)
def test_15_04_8_towing_slows_the_vulcan_by_size(type, hexes):
    battle = working(VULCAN, f"a O1 {type} 0505 treads=0")
    battle.do("task tow O1 with V1", dice=[1, 2])
    battle.skip_to("attacker", "move")
    assert f"05{6 + hexes:02}" not in battle.reach("V1")
    battle.do(f"move V1 050{5 + hexes}")
    battle.do("release O1")
    assert (battle.at("O1"), battle["O1"].carrier) == (f"050{5 + hexes}", None)


def test_15_04_8_one_disabled_vehicle_at_a_time():
    wrecks = ("a HT1 heavy-tank 0505 crewless=true", "a HT2 heavy-tank 0505 crewless=true")
    battle = working(VULCAN, *wrecks, "a G1 gev 0505", ground='terrain.water = "0506"')
    battle.refuses("task tow G1 with V1", "not a disabled or immobile")
    battle.do("task tow HT1 with V1", dice=[1, 1])
    battle.skip_to("attacker", "fire")
    battle.do("task tow HT1 with V1", dice=[1, 2])
    battle.skip_to("attacker", "fire")
    battle.refuses("task tow HT2 with V1", "no free tow hitch")
    battle.skip_to("attacker", "move")
    battle.refuses("move V1 0506", "cannot go into the water")


def test_15_04_a_vulcan_task_takes_a_still_turn_and_a_die_for_each_arm():
    battle = Battle(VULCAN, *drones(3), "a O1 mark-iii 0505 treads=30")
    battle.do("move D3 0506")
    battle.do("move D3 0505")
    battle.skip_to("attacker", "fire")
    battle.refuses("task repair-treads O1 with V1 D3", "has moved")
    battle.do("task repair-treads O1 with V1 D1 D2", dice=[6, 6, 6, 6])
    assert battle["O1"].treads == 34
    battle.refuses("attack ZD with V1", "on a task")


@pytest.mark.parametrize(("type", "reach"), [("mark-vi", "0506"), ("mark-iii", "0508")])
def test_15_04_8_unhitching_gives_back_none_of_the_move(type, reach):
    battle = Battle(VULCAN, f"a O1 {type} - treads=0 carrier=V1 berth=tow")
    battle.do("move V1 0506")
    battle.do("release O1")
    battle.refuses(f"move V1 {int(reach) + 1:04}", "movement point")
    if reach != "0506":
        battle.do(f"move V1 {reach}")
    battle.skip_to("attacker", "move").do(f"move V1 {int(reach) + 4:04}")


def test_15_04_8_a_vulcan_that_unhitches_first_has_its_whole_move():
    battle = Battle(VULCAN, "a O1 mark-vi - treads=0 carrier=V1 berth=tow")
    battle.do("release O1")
    battle.do("move V1 0509")
    assert battle.at("O1") == "0505"
