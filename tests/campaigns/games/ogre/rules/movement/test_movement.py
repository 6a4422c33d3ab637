"""Rules 4.02, 5 and 5.11."""

import pytest

from tests.campaigns.games.ogre.positions import RAIL, RIVER, ROAD, Battle

MOVERS = ("infantry", "gev", "light-tank", "heavy-tank", "mark-iii", "truck")
# The printed terrain table. None is barred.
COSTS = {
    "clear": (1, 1, 1, 1, 1, 4),
    "beach": (1, 1, 1, 1, 1, 4),
    "town": (1, 2, 2, 2, 2, 2),
    "forest": (1, 2, 2, 1, 1, None),
    "swamp": (1, 2, 2, 2, 2, None),
    "rubble": (1, 2, 2, 2, 1, None),
    "water": (2, 1, None, None, 2, None),
    "crater": (None,) * 6,
    "damaged-town": (1, 2, 2, 2, 2, None),
}


@pytest.mark.parametrize("terrain", COSTS)
def test_terrain_costs(terrain):
    units = [f"a U{n} {type} 0{n + 2}05" for n, type in enumerate(MOVERS)]
    hexes = " ".join(f"0{n + 2}06" for n in range(len(MOVERS)))
    battle = Battle(*units, ground=f'terrain.{terrain} = "{hexes}"')
    for n, cost in enumerate(COSTS[terrain]):
        if cost is None:
            battle.refuses(f"move U{n} 0{n + 2}06", "bars it")
        else:
            battle.do(f"move U{n} 0{n + 2}06")
            assert battle[f"U{n}"].activity.spent == cost


def test_a_unit_reaches_as_far_as_its_move_in_one_order_or_several():
    battle = Battle("a HT1 heavy-tank 0605")
    assert len(battle.reach("HT1")) == 6 + 12 + 18
    battle.refuses("move HT1 0609", "3 movement points.*as near as")
    battle.refuses("move HT1 0606 0608", "not next to 0606")
    assert battle.do("move HT1 0606 0607", tap=False) == "HT1 moves 0605 → 0606 → 0607."
    battle.do("move HT1 0608")
    assert battle.reach("HT1") == set()


def test_any_mobile_unit_may_move_one_hex():
    battle = Battle("a MH1 mobile-howitzer 0505", ground='terrain.town = "0506"')
    battle.do("move MH1 0506")
    assert battle.at("MH1") == "0506"


@pytest.mark.parametrize("type", MOVERS)
def test_ridges_bar_all_but_infantry_and_ogres(type):
    battle = Battle(f"a U {type} 0505", ground='hexsides.ridge = "0505-0506"')
    if type in ("infantry", "mark-iii"):
        battle.do("move U 0505 0506", tap=False)
        assert battle["U"].activity.spent == 1
    else:
        battle.refuses("move U 0505 0506", "ridge at 0505-0506")


def test_light_units_cross_a_stream_only_as_their_first_step():
    stream = 'hexsides.stream = "0505-0506"'
    battle = Battle("a G1 gev 0504", "a HT1 heavy-tank 0504", "a G2 gev 0505", ground=stream)
    battle.refuses("move G1 0505 0506", "first step")
    battle.do("move HT1 0505 0506 0507", tap=False)
    battle.do("move G2 0506 0507", tap=False)
    assert (battle.at("HT1"), battle.at("G2")) == ("0507", "0507")


@pytest.mark.parametrize(
    ("type", "line", "hexes"),
    [
        ("heavy-tank", ROAD, 4),
        ("gev", ROAD, 5),
        ("truck", ROAD, 4),
        ("heavy-tank", RAIL, 3),
        ("gev", RAIL, 5),
        ("infantry", RAIL, 3),
    ],
)
def test_roads_and_rail_cancel_terrain_and_give_their_bonus(type, line, hexes):
    battle = Battle(f"a U {type} 0501", ground=f'{line}\nterrain.swamp = "0502 0503"')
    assert f"050{hexes + 2}" not in battle.reach("U")
    battle.do(f"move U 050{hexes + 1}")
    battle.do("done")


def test_the_road_bonus_is_lost_off_the_road():
    battle = Battle("a HT1 heavy-tank 0401", ground=ROAD)
    battle.refuses("move HT1 0501 0502 0503 0504", "4 movement points of 3")


def test_a_gev_needs_a_beach_or_ramp_to_cross_a_shore_on_the_move():
    lake = 'terrain.water = "0206 0506 0507 0508 0509 0806"\nterrain.beach = "0805"'
    gevs = ("a G1 gev 0204", "a G2 gev 0504", "a G3 gev 0804")
    battle = Battle(*gevs, ground=f'{lake}\nroutes.road = ["0504 0505 0506"]')
    battle.refuses("move G1 0205 0206", "first step")
    battle.do("move G3 0805 0806", tap=False)
    battle.do("move G2 0509")
    assert battle["G2"].activity.spent == 5


def test_tanks_cross_a_river_by_its_bridge():
    battle = Battle("a HT1 heavy-tank 0503", "a HT2 heavy-tank 0505", ground=RIVER)
    battle.do("move HT1 0507")
    battle.refuses("move HT2 0505 0606", "side of the bridge")


@pytest.mark.parametrize(("die", "is_disabled"), [(2, True), (3, False)])
def test_a_gev_stops_in_forest_rolls_and_loses_its_second_move(die, is_disabled):
    battle = Battle("a G1 gev 0505", ground='terrain.forest = "0506"')
    battle.refuses("move G1 0506 0507", "must stop")
    battle.do("move G1 0506")
    battle.skip_to("attacker", "second-move", dice=[die])
    assert (battle["G1"].is_disabled, battle.reach("G1")) == (is_disabled, set())


def test_a_unit_disabled_by_terrain_recovers_on_3():
    battle = Battle("a G1 gev 0505", ground='terrain.swamp = "0506"')
    battle.do("move G1 0506")
    battle.skip_to("attacker", "move", dice=[1, 2])
    assert battle["G1"].is_disabled
    battle.skip_to("attacker", "move", dice=[3])
    assert not battle["G1"].is_disabled


def test_a_heavy_tank_stays_stuck_but_can_fire():
    units = ("a HT1 heavy-tank 0505", "d HT2 heavy-tank 0508")
    battle = Battle(*units, ground='terrain.swamp = "0506"')
    battle.do("move HT1 0506")
    battle.do("done", dice=[2])
    battle.do("attack HT2 with HT1", dice=[1])
    battle.skip_to("attacker", "move")
    battle.refuses("move HT1 0505", "stuck")


def test_the_safest_path_goes_round_a_hazard():
    battle = Battle("a G1 gev 0505", ground='terrain.forest = "0506"')
    assert "0506" not in battle.do("move G1 0507")


def test_gevs_alone_move_again_after_firing():
    battle = Battle("a G1 gev 0501", "a HT1 heavy-tank 0301")
    battle.do("move G1 0505")
    battle.skip_to("attacker", "second-move")
    battle.refuses("move HT1 0302", "no second move")
    battle.refuses("move G1 0509", "3 movement points")
    battle.do("move G1 0508")


def test_a_unit_hit_in_the_enemys_turn_misses_one_of_its_own():
    battle = Battle("a HT1 heavy-tank 0505", "d HT2 heavy-tank 0506", phase="fire")
    battle.do("attack HT2 with HT1", dice=[3])
    battle.skip_to("defender", "move")
    battle.refuses("move HT2 0507", "disabled")
    battle.skip_to("defender", "move")
    battle.do("move HT2 0507")


@pytest.mark.parametrize(
    ("type", "treads", "move"),
    [
        ("mark-iii", 31, 3),
        ("mark-iii", 30, 2),
        ("mark-iii", 15, 1),
        ("mark-v", 41, 3),
        ("mark-v", 20, 1),
        ("mark-v", 0, 0),
    ],
)
def test_an_ogre_slows_as_it_loses_treads(type, treads, move):
    assert Battle(f"a O1 {type} 0505 treads={treads}")["O1"].speed == move


def test_stacking_holds_when_the_phase_ends():
    units = ("a HT1 heavy-tank 0505", "a HT2 heavy-tank 0508", "a HW1 howitzer 0805")
    battle = Battle(*units, options="stacking = 1")
    battle.refuses("move HT1 0805", "1 vehicle or 3 squads")
    battle.do("move HT1 0508")
    battle.refuses("done", "0508 is overfull.*Move HT2 on")
    battle.do("move HT2 0505")
    battle.do("done")


def test_five_vehicles_fill_a_hex_and_a_squad_is_a_third_of_one():
    guns = [f"a HW{n} howitzer 0505" for n in range(4)]
    battle = Battle(*guns, "a I1 infantry 0503 squads=3", "a I2 infantry 0507")
    battle.do("move I1 0505")
    battle.refuses("move I2 0505", "5 vehicles or 15 squads")


def test_only_a_harmless_enemy_can_be_passed():
    battle = Battle("a HT1 heavy-tank 0505", "d T1 truck 0506", "d I1 infantry 0504")
    battle.refuses("move HT1 0504", "the enemy holds it")
    battle.do("move HT1 0506 0507", tap=False)
    assert "T1" in battle


def test_riders_mount_ride_and_get_off_in_a_later_turn():
    battle = Battle("a PC1 gev-pc 0504", "a I1 infantry 0505 squads=3", "a I2 infantry 0505")
    battle.refuses("mount I1 PC1", "pass through")
    battle.do("move PC1 0505")
    battle.do("mount I1 PC1")
    battle.refuses("mount I2 PC1", "takes 3 squads")
    battle.do("move PC1 0507")
    battle.refuses("dismount I1", "later one")
    battle.skip_to("attacker", "move")
    battle.do("dismount I1")
    battle.refuses("move I1 0508", "finished its move")
    battle.do("move PC1 0509")
    assert battle.at("I1") == "0507"


def test_mounting_takes_the_whole_move_and_ogres_take_no_riders():
    battle = Battle("a HT1 heavy-tank 0505", "a I1 infantry 0504", "a O1 mark-i 0504")
    battle.refuses("mount I1 O1", "no room")
    battle.do("move I1 0505")
    battle.refuses("mount I1 HT1", "whole move")


def test_squads_split_and_join_without_gaining_movement():
    battle = Battle("a I1 infantry 0505 squads=3")
    battle.do("split I1 1")
    battle.do("move I2 0506")
    battle.do("move I2 0505")
    battle.do("join I1 I2")
    assert (battle["I1"].squads, "I2" in battle) == (3, False)
    battle.refuses("move I1 0506", "movement points")


def test_orders_out_of_turn_or_phase_are_refused():
    battle = Battle("a HT1 heavy-tank 0505", "d HT2 heavy-tank 0506")
    battle.refuses("move HT2 0507", "attacker's movement phase", seat="defender")
    battle.refuses("move HT2 0507", "your own units")
    battle.refuses("attack HT2 with HT1", r"fire phase.*rule 4\.02")


def test_phases_with_nothing_to_do_pass_by_themselves():
    battle = Battle("a HT1 heavy-tank 0501", "d HT2 heavy-tank 0512", alone=True)
    battle.do("done")
    assert (battle.state.moment.side, battle.state.moment.phase) == ("defender", "move")
