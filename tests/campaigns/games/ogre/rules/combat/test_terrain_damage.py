"""Sections 13.01 and 13.02."""

import pytest

from campaigns.wargame.hexes import Hex
from tests.campaigns.games.ogre.positions import OVERRUNS, RAIL, RIVER, ROAD, Battle

BROOK = f'{ROAD}\nhexsides.stream = "0505-0506"'


def firing(*units, **keys):
    return Battle(*units, phase="fire", **keys)


@pytest.mark.parametrize(
    ("terrain", "die", "after", "is_open"),
    [
        ("town", 2, "town", True),
        ("town", 3, "damaged-town", False),
        ("forest", 4, "damaged-forest", False),
        ("forest", 5, "rubble", False),
        ("damaged-town", 3, "rubble", False),
        ("clear", 3, "clear", False),
        ("swamp", 6, "swamp", False),
    ],
)
def test_13_01_a_hex_has_defence_4(terrain, die, after, is_open):
    ground = f'{ROAD}\n{RAIL}\nterrain.{terrain} = "0505"'
    battle = firing("a HT1 heavy-tank 0503", ground=ground)
    assert "4 against 4" in battle.do("attack 0505 with HT1", dice=[die])
    assert (battle.terrain("0505"), battle.lines("0505")) == (after, ["road", "rail"] * is_open)


def test_13_01_fire_at_a_hex_spills_onto_its_units():
    battle = firing("a HT1 heavy-tank 0503", "d G1 gev 0505")
    battle.do("attack 0505 with HT1", dice=[5])
    assert battle["G1"].is_disabled


def test_13_00_damage_to_terrain_and_bridges_is_optional():
    battle = firing(
        "a HT1 heavy-tank 0503",
        "d G1 gev 0505",
        ground=BROOK,
        options="terrain_damage = false\nbridge_damage = false",
    )
    battle.refuses("attack 0505 with HT1", "terrain_damage is off")
    battle.refuses("attack 0505 bridge with HT1", "bridge_damage is off")
    battle.do("attack G1 with HT1", dice=[1])


def test_13_01_1_a_lone_attack_of_1_gets_1_2_every_second_turn():
    battle = firing("a I1 infantry 0504", ground='terrain.forest = "0505"')
    assert "1-2" in battle.do("attack 0505 with I1", dice=[4])
    battle.skip_to("attacker", "fire")
    battle.refuses("attack 0505 with I1", "every second turn")
    battle.skip_to("attacker", "fire")
    battle.do("attack 0505 with I1", dice=[5])
    assert battle.terrain("0505") == "damaged-forest"


def test_13_01_2_attacks_of_4_or_more_spill_onto_the_hex():
    units = (
        "a MT1 missile-tank 0503",
        "a HT1 heavy-tank 0503",
        "a HT2 heavy-tank 0503",
        "d HT3 heavy-tank 0505",
    )
    battle = firing(*units, ground='terrain.forest = "0505"')
    battle.do("attack HT3 with MT1", dice=[1])
    battle.do("attack HT3 with HT1", dice=[1, 5])
    assert battle.terrain("0505") == "forest"
    battle.do("attack HT3 with HT2", dice=[1, 6])
    assert battle.terrain("0505") == "damaged-forest"


@pytest.mark.parametrize("terrain", ["town", "damaged-town"])
def test_13_01_2_an_overrun_damages_a_hex_but_no_further(terrain):
    battle = Battle(
        "a HT1 heavy-tank 0504",
        "d HV1 hovertruck 0505",
        options=OVERRUNS,
        ground=f'terrain.{terrain} = "0505"',
    )
    battle.do("move HT1 0505")
    battle.do("attack HV1 with HT1")
    assert battle.terrain("0505") == "damaged-town"


def test_13_01_3_a_unit_cuts_the_road_in_its_own_hex_with_no_roll_or_spillover():
    units = ("a I1 infantry 0505", "a T1 truck 0505", "a HT1 heavy-tank 0503")
    battle = firing(*units, ground=f'{ROAD}\n{RAIL}\nterrain.town = "0505"')
    battle.refuses("attack 0505 road with HT1", "Only a unit in 0505")
    battle.do("attack 0505 road with I1")
    assert (battle.terrain("0505"), battle.lines("0505")) == ("town", ["rail"])
    battle.skip_to("attacker", "move")
    assert "0507" not in battle.reach("HT1")


@pytest.mark.parametrize(("die", "stands"), [(4, True), (5, False)])
def test_13_02_a_stream_bridge_has_defence_6_in_either_hex(die, stands):
    battle = firing("a HT1 heavy-tank 0503", "a G1 gev 0508", "a T1 truck 0505", ground=BROOK)
    assert "6 against 6" in battle.do("attack 0505-0506 bridge with HT1 G1", dice=[die])
    battle.skip_to("attacker", "move")
    assert ("0506" in battle.reach("T1")) == stands


def test_13_02_a_bridge_falls_to_any_attack_from_its_own_hexes():
    battle = firing("a I1 infantry 0506", ground=BROOK)
    assert "The bridge at 0505-0506 is down" in battle.do("attack 0506 bridge with I1", tap=False)
    battle = firing("a I1 infantry 0504", ground=RIVER)
    assert "The bridge at 0505 is down" in battle.do("attack 0505 bridge with I1")


def test_13_02_1_a_river_bridge_has_defence_8_in_three_hexes():
    battle = firing("a HT1 heavy-tank 0502", "a HT2 heavy-tank 0508", ground=RIVER)
    assert "8 against 8, 1-1, die 4: D, no effect" in battle.do(
        "attack 0505 bridge with HT1 HT2", dice=[4]
    )


def test_13_02_1_an_attack_on_a_unit_on_the_bridge_also_attacks_the_bridge():
    battle = firing(
        "a HW1 howitzer 0501", "d HT1 heavy-tank 0505", "d I1 infantry - carrier=HT1", ground=RIVER
    )
    assert "bridge at 0505: 6 against 8" in battle.do("attack HT1 with HW1", dice=[1, 6])
    assert "HT1" not in battle


def test_13_02_2_a_fallen_bridge_drowns_all_but_an_ogre_and_becomes_swamp():
    on_it = ("d O1 mark-i 0505", "d PC1 gev-pc 0505", "d I2 infantry - carrier=PC1")
    battle = firing("a I1 infantry 0504", *on_it, ground=RIVER)
    battle.do("attack 0505 bridge with I1", dice=[1, 2, 3, 4, *[5], *[4, 6, 1, 5]])
    assert ("PC1" in battle, "I2" in battle) == (False, False)
    assert (battle["O1"].treads, battle["O1"].weapons) == (18 - 10, {"main": 0, "ap": 2})
    assert (battle.state.ground.terrain(Hex(5, 5)), battle.lines("0505")) == ("swamp", [])


def test_13_02_2_and_14_02_a_ninjas_fall_takes_1_from_each_attack():
    battle = firing("a I1 infantry 0504", "d N ninja 0505", ground=RIVER)
    treads, main, secondaries, others = [1] * 4, [5], [5, 6], [1] * (8 + 2 + 1)
    battle.do("attack 0505 bridge with I1", dice=[*treads, *main, *secondaries, *others])
    ninja = battle["N"]
    assert (ninja.treads, ninja.weapons["main"], ninja.weapons["secondary"]) == (36, 1, 1)
