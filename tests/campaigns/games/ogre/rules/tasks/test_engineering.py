"""Sections 15.00, 15.01, 15.03 and 15.03.5 to 15.03.8."""

import pytest

from campaigns.wargame.hexes import Hex
from tests.campaigns.games.ogre.positions import OVERRUNS, RAIL, ROAD, Battle

STREAM = 'hexsides.stream = "0505-0506"'
RIDGE = 'hexsides.ridge = "0505-0506"'
ENGINEERS = "a E1 combat-engineer 0505"
SUPPLIES = "a ST1 supply-truck 0505"


def working(*units, **keys):
    return Battle(*units, phase="fire", **keys)


@pytest.mark.parametrize(
    ("units", "crew", "dice"),
    [
        (
            [
                f"{ENGINEERS} squads=3",
                SUPPLIES,
                "a ST2 supply-truck 0505",
                "a SV1 supply-hovertruck 0505",
            ],
            "E1",
            3,
        ),
        (["a D1 heavy-drone 0505 vulcan=V1", "a V1 vulcan 0504"], "D1", 2),
        (["a V1 vulcan 0505"], "V1", 4),
        (["a V1 vulcan 0505 arm=1"], "V1", 2),
        ([f"{ENGINEERS} squads=3", SUPPLIES], "E1", 1),
        (
            ["a V1 vulcan 0505", "a D1 heavy-drone 0505 vulcan=V1", ENGINEERS, SUPPLIES],
            "V1 D1 E1",
            7,
        ),
    ],
)
def test_15_03_dice_pools_as_in_the_printed_example(units, crew, dice):
    battle = working(*units, ground=STREAM)
    assert "Success" in battle.do(f"task bridge 0506 with {crew}", dice=[*[5] * (dice - 1), 6])


def test_15_01_and_15_03_a_task_is_the_attack_of_a_still_sapper_once_a_turn():
    others = (
        "a E2 combat-engineer 0505",
        "a E3 combat-engineer 0504",
        "a I1 infantry 0505",
        "d G1 gev 0405",
    )
    battle = Battle(ENGINEERS, *others, ground=RIDGE)
    battle.refuses("task grade 0506 with E1", "fire phase")
    battle.do("move E3 0505")
    battle.skip_to("attacker", "fire")
    battle.refuses("task grade 0506 with E3", "has moved")
    battle.refuses("task grade 0506 with I1", "it is for engineers")
    battle.do("task grade 0506 with E1", dice=[4])
    battle.refuses("attack G1 with E1", "on a task")
    battle.refuses("task entrench with E1", "used its attack")
    battle.refuses("task grade 0506 with E2", "one attempt a turn")
    battle.do("attack G1 with E2", dice=[1])
    battle.refuses("task entrench with E2", "used its attack")


@pytest.mark.parametrize(("dice", "places"), [((1, 4), 1), ((5, 2), 2), ((5, 6), 3)])
def test_15_03_5_the_best_die_gives_the_entrenchments(dice, places):
    battle = working(f"{ENGINEERS} squads=2")
    battle.do("task entrench with E1", dice=dice)
    assert battle.state.entrenchments == {Hex(5, 5): places}


def test_15_03_5_not_in_town_or_swamp_or_a_revetment():
    for terrain in ("town", "swamp"):
        working(ENGINEERS, ground=f'terrain.{terrain} = "0505"').refuses(
            "task entrench with E1", "clear, forest or rubble"
        )
    working(ENGINEERS, more='works.revetments.0505 = "small"').refuses(
        "task entrench with E1", "revetment"
    )


@pytest.mark.parametrize(
    ("terrain", "places", "defence"),
    [("clear", 3, 6), ("forest", 3, 9), ("rubble", 1, 3 + 2 + 2), ("clear", 2, 5), ("swamp", 3, 6)],
)
def test_15_03_5_entrenched_squads_defend_double_or_triple(terrain, places, defence):
    keys = {"ground": f'terrain.{terrain} = "0505"', "more": f"works.entrenchments.0505 = {places}"}
    battle = working(
        "a HW1 howitzer 0501",
        "d I1 infantry 0505 squads=3",
        options="terrain_damage = false",
        **keys,
    )
    assert f"6 against {defence}," in battle.do("attack I1 with HW1", dice=[1])


def test_15_03_5_a_d_takes_a_squad_that_is_not_entrenched_and_vehicles_gain_nothing():
    dug_in = ("d E1 combat-engineer 0505", "d I1 infantry 0505", "d G1 gev 0506")
    battle = working(
        "a MT1 missile-tank 0503",
        "a MT2 missile-tank 0503",
        *dug_in,
        more="works.entrenchments = { 0505 = 1, 0506 = 3 }",
    )
    battle.do("attack E1 with MT1", dice=[3])
    assert ("E1" in battle, "I1" in battle) == (True, False)
    assert "3 against 2" in battle.do("attack G1 with MT2", dice=[1])


def test_15_03_5_an_ogre_must_spend_a_point_to_reduce_the_entrenched():
    battle = Battle(
        "a O1 mark-iii 0504", "d I1 infantry 0505 squads=2", more="works.entrenchments.0505 = 2"
    )
    battle.do("move O1 0505")
    assert battle["I1"].squads == 2
    battle.do("ram I1 with O1")
    assert battle["I1"].squads == 1


def test_15_03_5_any_or_all_are_destroyed_from_within_the_hex():
    battle = working(
        "a I1 infantry 0505 squads=2", "a G1 gev 0504", more="works.entrenchments.0505 = 3"
    )
    battle.refuses("attack 0505 entrenchment with G1", "from within")
    battle.do("attack 0505 entrenchment 1 with I1.squad")
    assert battle.state.entrenchments == {Hex(5, 5): 2}
    battle.do("attack 0505 entrenchment with I1.squad")
    assert battle.state.entrenchments == {}


@pytest.mark.parametrize(("die", "lines"), [(5, []), (6, ["road"])])
def test_15_03_6_a_cut_road_is_repaired_on_6_with_supplies(die, lines):
    keys = {"ground": ROAD, "more": 'works.cut_roads = "0505"'}
    working(ENGINEERS, "a T1 truck 0505", **keys).refuses(
        "task repair-road with E1", "Supply Truck"
    )
    battle = working(ENGINEERS, SUPPLIES, **keys)
    battle.do("task repair-road with E1", dice=[die])
    assert battle.lines("0505") == lines


def test_15_03_6_engineers_cannot_mend_rail_or_damaged_terrain():
    battle = working(
        ENGINEERS,
        "a SV1 supply-hovertruck 0505",
        ground=f'{ROAD}\n{RAIL}\nterrain.damaged-town = "0505"',
    )
    battle.refuses("task repair-road with E1", "too wide")
    battle.refuses("task repair-rail with E1", "Vulcans and Heavy Drones")


def test_15_03_6_a_new_bridge_carries_trucks_and_can_be_destroyed():
    battle = working(
        ENGINEERS, SUPPLIES, ground=f"{ROAD}\n{STREAM}", more='works.fallen_bridges = ["0505-0506"]'
    )
    battle.do("task bridge 0506 with E1", dice=[6])
    battle.skip_to("attacker", "move")
    assert "0509" in battle.reach("ST1")
    battle.skip_to("attacker", "fire")
    battle.do("attack 0505-0506 bridge with E1")
    battle.skip_to("attacker", "move")
    assert "0506" not in battle.reach("ST1")


def test_15_03_6_a_ramp_lets_a_gev_run_onto_the_water():
    battle = working(ENGINEERS, SUPPLIES, "a G1 gev 0504", ground='terrain.water = "0506"')
    battle.refuses("task ramp 0504 with E1", "not a shore")
    battle.do("task ramp 0506 with E1", dice=[6])
    battle.skip_to("attacker", "move")
    battle.do("move G1 0505 0506", tap=False)
    assert battle.at("G1") == "0506"


def test_15_03_7_a_ridge_is_graded_on_5():
    battle = working(ENGINEERS, "a HT1 heavy-tank 0505", ground=RIDGE)
    battle.do("task grade 0506 with E1", dice=[5])
    battle.skip_to("attacker", "move")
    battle.do("move HT1 0506")
    assert battle["HT1"].activity.spent == 1


@pytest.mark.parametrize("options", ["", OVERRUNS])
def test_15_03_8_engineers_climb_a_weaponless_ogre_and_blow_it_up_on_4(options):
    battle = Battle(ENGINEERS, "d O1 mark-i 0506 main=0 ap=0", options=options)
    battle.do("move E1 0506")
    battle.skip_to("attacker", "fire")
    battle.do("task charge O1 with E1", dice=[3])
    battle.skip_to("attacker", "fire")
    battle.do("task charge O1 with E1", dice=[4])
    assert ("O1" in battle, battle.at("E1")) == (False, "0506")


@pytest.mark.parametrize(
    ("treads", "die", "survives"), [(0, 3, True), (0, 4, False), (9, 5, True), (9, 6, False)]
)
def test_15_03_8_a_vulcans_drone_defies_ap_guns(treads, die, survives):
    sappers = ("a V1 vulcan 0504", "a D1 heavy-drone 0505 vulcan=V1", "a E1 combat-engineer 0506")
    battle = working(*sappers, f"d O1 mark-i 0506 main=0 treads={treads}", "d O2 mark-i 0503")
    battle.refuses("task charge O1 with E1", "lost all its weapons")
    battle.refuses("task charge O2 with V1", "no weapons but AP")
    battle.do("task charge O1 with D1", dice=[1, die])
    assert ("O1" in battle) == survives


@pytest.mark.parametrize("sapper", [ENGINEERS, "a E1 vulcan 0504"])
def test_15_03_8_an_unfinished_ogre_has_not_lost_its_weapons(sapper):
    battle = working(sapper, "d O1 mark-v 0505 unfinished=true")
    battle.refuses("task charge O1 with E1", r"15\.03\.8")


def test_15_03_8_so_engineers_overrun_it():
    battle = Battle(ENGINEERS, "d O1 mark-v 0506 unfinished=true", options=OVERRUNS)
    assert "overruns 0506" in battle.do("move E1 0506")


def test_15_03_8_an_unfinished_ogre_cannot_evade_a_vulcan():
    battle = working("a V1 vulcan 0504", "d O1 mark-ii 0505 unfinished=true main=0 secondary=0")
    battle.do("task charge O1 with V1", dice=[1, 1, 1, 4])
    assert "O1" not in battle
