"""Specialist infantry and the advanced units: sections 3.02 and 14."""

import pytest

from tests.campaigns.games.ogre.positions import OVERRUNS, Battle

LAKE = 'terrain.water = "0505 0506 0507 0508"'


def test_3_02_2_a_team_has_one_shot_of_attack_3_and_range_4():
    battle = Battle(
        "a W1 heavy-weapons-team 0505",
        "d HT1 heavy-tank 0509",
        "d HT2 heavy-tank 0510",
        "d G1 gev 0504",
        phase="fire",
    )
    battle.refuses("attack HT2 with W1.heavy", "range 4")
    battle.refuses("attack G1 with W1 W1.heavy", "one weapon or the other")
    assert "3 against 3" in battle.do("attack HT1 with W1.heavy", dice=[1])
    battle.refuses("attack G1 with W1", "nothing left to fire")
    battle.skip_to("attacker", "fire")
    battle.refuses("attack HT1 with W1.missile", "0 heavy weapons")
    assert "1 against 2" in battle.do("attack G1 with W1", dice=[1])


def test_3_02_2_no_heavy_weapon_while_mounted_or_on_dismounting():
    units = ("a HT1 heavy-tank 0505", "a W1 heavy-weapons-team - carrier=HT1", "d G1 gev 0506")
    battle = Battle(*units, phase="fire")
    battle.refuses("attack G1 with W1.heavy", r"while mounted.*3\.02\.2")
    battle.skip_to("attacker", "move")
    battle.do("dismount W1")
    battle.skip_to("attacker", "fire")
    battle.refuses("attack G1 with W1.heavy", "dismounts")
    battle.do("attack G1 with W1", dice=[1])


def test_3_02_2_the_heavy_weapon_is_not_doubled_in_an_overrun():
    battle = Battle("a W1 heavy-weapons-team 0505", "d HT1 heavy-tank 0506", options=OVERRUNS)
    battle.do("standing overrun ask", seat="defender")
    battle.do("move W1 0506")
    battle.do("done")
    assert "3 against 3" in battle.do("attack HT1 with W1.heavy", dice=[1])
    battle.do("done")
    assert "2 against 3" in battle.do("attack HT1 with W1", dice=[1])


@pytest.mark.parametrize("store", ["truck", "hovertruck", "command-post"])
def test_3_02_2_a_team_rearms_in_a_still_turn(store):
    teams = ("a W1 heavy-weapons-team 0505 heavy=0", "a W2 heavy-weapons-team 0504 heavy=0")
    battle = Battle(*teams, f"a S {store} 0505 missiles=2")
    battle.do("move W2 0505")
    battle.skip_to("attacker", "fire")
    battle.refuses("task rearm with W2", "has moved")
    battle.do("task rearm with W1")
    assert (battle["W1"].weapons["heavy"], battle["S"].missiles) == (1, 1)


def test_3_02_2_a_truck_holds_ten_missiles_or_five_with_a_rider_and_they_die_with_it():
    trucks = (
        "a T1 truck 0505 missiles=6",
        "a T2 truck 0505 missiles=5",
        "d T3 truck 0506 missiles=10",
    )
    battle = Battle(*trucks, "a I1 infantry 0505", "a I2 infantry 0505")
    battle.refuses("mount I1 T1", "no room")
    battle.do("mount I1 T2")
    battle.refuses("mount I2 T2", "no room")
    battle.skip_to("attacker", "fire")
    battle.do("attack T3 with I2")
    assert battle.state.losses["defender"] == 1 + 10


def test_3_02_3_a_marine_team_hits_the_submerged_and_rearms_afloat():
    teams = (
        "a MW1 marine-heavy-weapons-team 0505",
        "a W1 heavy-weapons-team 0505 heavy=0",
        "a W2 heavy-weapons-team 0608",
    )
    battle = Battle(
        *teams, "a HV1 hovertruck 0505 missiles=2", "d O1 mark-iii 0508", ground=LAKE, phase="fire"
    )
    battle.refuses("attack O1 secondary with W2.heavy", "submerged")
    battle.refuses("task rearm with W1", "only Marines")
    assert "3 against 3" in battle.do("attack O1 secondary with MW1.heavy", dice=[1])
    battle.refuses("task rearm with MW1", "used its attack")
    battle.skip_to("attacker", "fire")
    battle.do("task rearm with MW1")
    assert battle["MW1"].weapons["heavy"] == 1


@pytest.mark.parametrize("type", ["marine-heavy-weapons-team", "marine-engineer"])
def test_3_02_3_and_15_01_1_marines_move_freely_and_defend_double_in_water(type):
    battle = Battle(f"a U {type} 0504", "d G1 gev 0508", ground=LAKE)
    battle.do("move U 0506")
    battle.skip_to("defender", "fire")
    assert "2 against 2" in battle.do("attack U with G1", dice=[1])


def test_14_01_a_drone_is_unloaded_sets_up_and_fires_in_three_turns():
    battle = Battle("a T1 truck 0505", "a L1 pallet - carrier=T1", "d G1 gev 0513", phase="fire")
    battle.refuses("unpack L1", "task unload")
    battle.do("task unload L1 with T1")
    battle.refuses("unpack L1", "since the turn began")
    battle.skip_to("attacker", "move")
    battle.do("unpack L1")
    battle.do("move T1 0506")
    battle.skip_to("attacker", "second-move")
    assert battle["L1"].type == "light-artillery-drone"
    battle.skip_to("attacker", "fire")
    assert "2 against 2" in battle.do("attack G1 with L1", dice=[1])
    battle.skip_to("attacker", "move")
    battle.refuses("move L1 0504", "no movement points")


def test_14_01_a_drone_cannot_fire_as_it_sets_up_nor_a_moving_truck_unload():
    units = (
        "a L1 pallet 0505",
        "a HV1 hovertruck 0305",
        "a L2 pallet - carrier=HV1",
        "a G2 gev 0505",
    )
    battle = Battle(*units, "d G1 gev 0506")
    battle.do("unpack L1")
    battle.do("move HV1 0306")
    battle.skip_to("attacker", "fire")
    battle.refuses("attack G1 with L1", "still setting up")
    battle.refuses("task unload L2 with HV1", "has moved")


def test_14_01_engineers_repack_in_three_turns_and_load_in_a_fourth():
    battle = Battle(
        "a E1 combat-engineer 0505",
        "a L1 light-artillery-drone 0505",
        "a T1 truck 0505",
        phase="fire",
    )
    battle.do("task repack L1 with E1")
    battle.skip_to("attacker", "fire")
    battle.skip_to("attacker", "fire")
    assert battle["L1"].type == "light-artillery-drone"
    battle.do("task repack L1 with E1")
    assert battle["L1"].type == "pallet"
    battle.refuses("task load L1 with T1", "since the turn began")
    battle.skip_to("attacker", "fire")
    battle.do("task load L1 with T1")
    assert (battle["L1"].carrier, battle["E1"].activity.worked) == ("T1", True)


def test_14_01_a_truck_cannot_load_without_engineers():
    battle = Battle("a L1 pallet 0505", "a T1 truck 0505", phase="fire")
    battle.refuses("task load L1 with T1", "engineer squad")


def test_14_01_a_vulcan_repacks_and_loads_in_one_turn():
    battle = Battle(
        "a V1 vulcan 0505", "a L1 light-artillery-drone 0505", "d G1 gev 0506", phase="fire"
    )
    battle.do("task repack L1 with V1")
    assert (battle["L1"].type, battle["L1"].carrier) == ("pallet", "V1")
    battle.refuses("attack G1 with V1.secondary", "on a task")


def test_14_01_a_hidden_pallet_is_found_by_entering_with_no_overrun():
    battle = Battle(
        "a HT1 heavy-tank 0504",
        "d L1 pallet 0506 hidden=true",
        options=OVERRUNS,
        ground='terrain.town = "0506"',
    )
    battle.refuses("move L1 0507", "no unit called")
    assert "L1 (Artillery Drone pallet) is hidden there" in battle.do(
        "move HT1 0505 0506", tap=False
    )
    assert (battle.outcome.revealed, battle.state.overrun) == (True, None)
    battle.skip_to("attacker", "fire")
    battle.do("attack L1 with HT1", dice=[1])
    assert "L1" not in battle


def test_14_01_a_hidden_pallet_shows_itself_by_setting_up():
    battle = Battle("a L1 pallet 0506 hidden=true")
    assert "L1" not in battle.view("defender").units
    battle.do("unpack 0506")
    assert battle.view("defender").units["L1"].type == "light-artillery-drone"


def test_14_01_a_carried_pallet_is_lost_to_any_attack_on_its_carrier():
    battle = Battle(
        "a G1 gev 0505", "d D1 heavy-drone 0506", "d L1 pallet - carrier=D1", phase="fire"
    )
    battle.do("attack D1 with G1", dice=[1])
    assert ("D1" in battle, "L1" in battle) == (True, False)


def test_14_01_a_squad_carries_a_pallet_one_hex_a_turn():
    battle = Battle(
        "a I1 infantry 0505",
        "a I2 infantry 0506",
        "a L1 pallet 0505",
        ground='terrain.swamp = "0506"',
    )
    battle.refuses("haul L1 0507 with I1", "one hex")
    battle.do("haul L1 0506 with I1")
    assert (battle.at("L1"), battle.at("I1"), battle.reach("I1")) == ("0506", "0506", set())
    battle.refuses("haul L1 0507 with I2", "since the turn began")


@pytest.mark.parametrize(("die", "left"), [(5, 1), (6, 0)])
def test_14_02_attacks_on_a_ninja_take_1_from_the_die(die, left):
    battle = Battle("a HT1 heavy-tank 0505", "d O1 ninja 0507", phase="fire")
    battle.do("attack O1 main with HT1", dice=[die])
    assert battle["O1"].weapons["main"] == left


@pytest.mark.parametrize(
    ("type", "gun", "treads"),
    [("infantry", "U", 38), ("mark-i", "U.main", 32), ("heavy-tank", "U", 40)],
)
def test_14_02_but_not_those_of_ogres_and_infantry_in_an_overrun(type, gun, treads):
    battle = Battle(f"d U {type} 0505", "a O1 ninja 0506", options=OVERRUNS)
    battle.do("standing overrun ask", seat="defender")
    battle.do("move O1 0505")
    battle.do(f"attack O1 treads with {gun}", dice=[5])
    assert battle["O1"].treads == treads


def test_14_02_only_neighbours_and_an_ogres_own_weapons_combine_against_a_ninja():
    near, far = ("a G1 gev 0506", "a G2 gev 0508"), ("a G3 gev 0505", "a O2 mark-iii 0509")
    battle = Battle(*near, *far, "d O1 ninja 0507", phase="fire")
    battle.refuses("attack O1 main with G1 G3", r"rule 14\.02")
    assert "4 against 4" in battle.do("attack O1 main with G1 G2", dice=[1])
    assert "10 against 4" in battle.do("attack O1 main with O2.main O2.secondary*2", dice=[1])


def test_14_02_a_platoon_combines_against_a_ninja_from_any_distance():
    teams = [f"a W{n} heavy-weapons-team 0503" for n in range(4)]
    battle = Battle(*teams, "d O1 ninja 0507", phase="fire")
    battle.refuses("attack O1 main with W0.heavy W1.heavy W2.heavy W3.heavy", "next to a Ninja")
    assert "9 against 4" in battle.do("attack O1 main with W0.heavy W1.heavy W2.heavy", dice=[1])


def test_14_03_a_detector_searches_but_neither_carries_nor_disarms():
    mine = 'mines = [{ hex = "0506" }]'
    battle = Battle("a MD1 mine-detecting-hovertruck 0505", "a I1 infantry 0505", more=mine)
    battle.refuses("mount I1 MD1", "no room")
    battle.skip_to("attacker", "fire")
    battle.refuses("task disarm with MD1", "engineers, Vulcans and Heavy Drones")
    assert "0506 holds 1 mine" in battle.do("task search 0506 with MD1", dice=[2])


def test_3_02_2_a_team_re_arms_from_the_truck_that_it_rides():
    units = ("a T1 truck 0505 missiles=5", "a W1 heavy-weapons-team - heavy=0 carrier=T1")
    battle = Battle(*units, phase="fire")
    battle.do("task rearm with W1")
    assert (battle["W1"].weapons["heavy"], battle["T1"].missiles) == (1, 4)


def test_14_01_a_pallet_lost_with_its_truck_takes_no_spillover():
    units = ("a G1 gev 0505", "d T1 truck 0506", "d L1 pallet - carrier=T1")
    told = Battle(*units, phase="fire").do("attack T1 with G1")
    assert told.endswith("T1 is destroyed. L1 is destroyed.")
