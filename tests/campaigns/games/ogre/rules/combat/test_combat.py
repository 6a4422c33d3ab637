"""Rules 3.04, 7, 7.12 and 7.14."""

import pytest

from campaigns.games.ogre.game import GAME
from campaigns.games.ogre.model.chart import CHART
from tests.campaigns.games.ogre.positions import Battle

PRINTED_TABLE = {
    1: "NE NE NE NE D X",
    2: "NE NE D D X X",
    4: "NE D D X X X",
    6: "D D X X X X",
    8: "D X X X X X",
}


def firing(*units, **keys):
    return Battle(*units, phase="fire", **keys)


@pytest.mark.parametrize(("strength", "results"), PRINTED_TABLE.items())
def test_the_combat_table(strength, results):
    gun = f"unit_types.howitzer.attack = {strength}"
    for die, result in enumerate(results.split(), start=1):
        battle = firing("a HW1 howitzer 0505", "d G1 gev 0506", more=gun)
        battle.do("attack G1 with HW1", dice=[die], tap=False)
        assert result == ("X" if "G1" not in battle else "D" if battle["G1"].disabled else "NE")


def test_odds_off_the_table():
    battle = firing(
        "a HW1 howitzer 0505", "a LG1 light-gev 0505", "d I1 infantry 0508", "d HT1 heavy-tank 0506"
    )
    battle.refuses("attack HT1 with LG1", "1 against 3, below 1-2")
    assert "automatic X" in battle.do("attack I1 with HW1")
    assert "I1" not in battle


def test_attackers_combine_within_range_and_fire_once():
    battle = firing(
        "a HT1 heavy-tank 0505", "a MT1 missile-tank 0503", "a G1 gev 0504", "d HT2 heavy-tank 0507"
    )
    battle.refuses("attack HT2 with HT1 G1", "range 2.*3 hexes away")
    assert "7 against 3, 2-1, die 1: NE" in battle.do("attack HT2 with HT1 MT1", dice=[1])
    battle.refuses("attack HT2 with HT1", "once a turn")


def test_a_second_d_destroys_and_a_d_costs_infantry_one_squad():
    battle = firing("a O1 mark-iii 0505", "d HT1 heavy-tank 0506", "d I1 infantry 0504 squads=3")
    battle.do("attack HT1 with O1.secondary", dice=[3])
    battle.do("attack HT1 with O1.secondary", dice=[4])
    battle.do("attack I1 with O1.secondary", dice=[3])
    assert ("HT1" in battle, battle["I1"].squads) == (False, 2)
    battle.do("attack I1 with O1.secondary", dice=[5])
    assert "I1" not in battle
    assert battle.state.losses["defender"] == 6 + 3 * 2


@pytest.mark.parametrize(("pick", "lost"), [(4, "I1"), (5, "M1")])
def test_mixed_squads_defend_together_and_lose_one_by_lot(pick, lost):
    battle = firing("a MT1 missile-tank 0503", "d I1 infantry 0505 squads=2", "d M1 marine 0505")
    told = battle.do("attack M1 with MT1", dice=[3, pick])
    assert "3 against 3" in told
    assert (battle["I1"].squads, "M1" in battle) == ((1, True) if lost == "I1" else (2, False))


def test_squads_and_a_superheavys_guns_may_fire_separately():
    battle = firing("a I1 infantry 0505 squads=3", "a SH1 superheavy 0504", "d G1 gev 0506")
    assert "2 against 2" in battle.do("attack G1 with I1.squad*2", dice=[1])
    assert "1 against 2" in battle.do("attack G1 with I1.squad", dice=[1])
    assert "3 against 2" in battle.do("attack G1 with SH1.gun", dice=[1])
    assert "3 against 2" in battle.do("attack G1 with SH1", dice=[1], tap=False)
    battle.refuses("attack G1 with SH1.gun", "0 guns ready")


@pytest.mark.parametrize(
    ("type", "sheet"),
    [
        ("mark-i", "1 0 4 0 0 0 18 3 5 4 25"),
        ("mark-ii", "1 2 6 0 0 0 30 3 6 8 50"),
        ("mark-iii", "1 4 8 2 0 0 45 3 7 17 100"),
        ("mark-iii-b", "2 4 8 4 0 0 48 3 7 20 120"),
        ("mark-iv", "1 2 8 0 3 15 56 4 8 25 150"),
        ("mark-v", "2 6 12 6 0 0 60 3 8 25 150"),
        ("mark-vi", "3 6 16 6 3 12 72 3 9 40 240"),
        ("fencer", "0 2 8 0 4 20 48 3 8 22 130"),
        ("fencer-b", "2 0 8 0 4 20 48 3 8 23 140"),
        ("doppelsoldner", "2 8 12 0 6 20 60 3 9 40 240"),
        ("ninja", "1 2 8 2 1 4 40 4 7 25 150"),
        ("vulcan", "0 2 6 0 0 0 48 4 7 25 150"),
    ],
)
def test_record_sheets(type, sheet):
    kind = CHART[type]
    weapons = [kind.weapons.get(it, 0) for it in ("main", "secondary", "ap", "missile", "rack")]
    rest = [kind.missiles, kind.treads, kind.move, kind.size, kind.cost // 6, kind.worth]
    assert [*weapons, *rest] == list(map(int, sheet.split()))


def test_fire_at_an_ogre_names_a_part_and_only_x_counts():
    battle = firing("a HT1 heavy-tank 0505", "a HT2 heavy-tank 0505", "d O1 mark-iii 0506")
    battle.refuses("attack O1 with HT1", "O1 main, O1 secondary, O1 ap, O1 missile or O1 treads")
    assert "4 against 4, 1-1, die 4: D, no effect" in battle.do("attack O1 main with HT1", dice=[4])
    battle.do("attack o1.MB with ht2", dice=[5], tap=False)
    assert battle["O1"].weapons["main"] == 0


def test_a_part_may_be_named_in_full():
    battle = firing("a HT1 heavy-tank 0505", "d O1 ninja 0506")
    battle.refuses("attack O1 main gate with HT1", "no part of O1")
    battle.do("attack O1 Missile Rack with HT1", dice=[6], tap=False)
    assert (battle["O1"].weapons["rack"], battle["O1"].weapons["missile"]) == (0, 2)


def test_treads_are_attacked_by_one_unit_or_platoon_at_even_odds():
    units = ("a HW1 howitzer 0501", "a I1 infantry 0505 squads=2", "a I2 infantry 0505")
    battle = firing(*units, "d O1 mark-iii 0506")
    battle.refuses("attack O1 treads with HW1 I1", "one unit at a time")
    battle.do("attack O1 treads with HW1", dice=[5])
    battle.do("attack O1 treads with I1 I2", dice=[6])
    assert battle["O1"].treads == 45 - 6 - 3


@pytest.mark.parametrize(("die", "treads"), [(5, 45), (6, 43)])
def test_in_a_town_treads_are_hit_only_on_6(die, treads):
    battle = firing("a G1 gev 0505", "d O1 mark-iii 0506", ground='terrain.town = "0506"')
    battle.do("attack O1 treads with G1", dice=[die])
    assert battle["O1"].treads == treads


def test_ap_guns_harm_only_the_soft_and_attack_a_group_once():
    battle = firing("a O1 mark-iii 0505", "d I1 infantry 0506", "d G1 gev 0504", "d T1 truck 0405")
    battle.refuses("attack G1 with O1.ap*4", "only infantry")
    battle.do("attack I1 with O1.ap*2", dice=[1])
    battle.refuses("attack I1 with O1.ap*2", "one AP attack")
    battle.do("attack T1 with O1.ap")
    assert "T1" not in battle


def test_an_ogre_named_alone_fires_what_bears_but_no_missile():
    battle = firing("a O1 mark-iii 0505", "d HT1 heavy-tank 0508")
    assert "4 against 3" in battle.do("attack HT1 with O1", dice=[1], tap=False)
    assert battle["O1"].weapons["missile"] == 2


def test_missiles_are_spent_and_a_rack_fires_one_a_turn():
    battle = firing("a O1 ninja 0505", "d O2 mark-iv 0510")
    battle.do("attack O2 rack with O1.rack", dice=[5])
    battle.refuses("attack O2 rack with O1.rack", "0 missile racks ready")
    battle.do("attack O2 treads with O1.missile", dice=[1])
    assert (battle["O1"].missiles, battle["O1"].weapons["missile"]) == (3, 1)
    assert (battle["O2"].weapons["rack"], battle["O2"].missiles) == (2, 14)


def test_an_ogre_dies_with_no_treads_and_no_weapon():
    battle = firing("a G1 gev 0505", "a G2 gev 0505", "d O1 mark-i 0506 treads=2 main=0 ap=1")
    battle.do("attack O1 treads with G1", dice=[6])
    assert "O1" in battle
    battle.do("attack O1 ap with G2", dice=[6])
    assert "O1" not in battle


def test_spillover_as_in_the_printed_check():
    stack = (
        "d HT1 heavy-tank 0506",
        "d MT1 missile-tank 0506",
        "d I1 infantry 0506",
        "d O1 mark-i 0506",
    )
    battle = firing("a HW1 howitzer 0501", *stack)
    told = battle.do("attack HT1 with HW1", dice=[1, 5, 2])
    assert "HT1: 6 against 3, 2-1" in told
    assert "MT1: 3 against 2, 1-1, die 5: X, read as D" in told
    assert "I1: 3 against 1, 3-1, die 2: D, no effect" in told
    assert (battle["MT1"].is_disabled, "I1" in battle) == (True, True)


def test_spillover_hits_friends_and_kills_a_post_but_a_truck_counts_as_1():
    stack = ("d O1 mark-i 0506", "d CP command-post 0506", "d T1 truck 0506", "a I1 infantry 0506")
    battle = firing("a G1 gev 0505", *stack)
    battle.do("attack O1 treads with G1", dice=[1, 4, 5])
    assert ("CP" in battle, "T1" in battle, "I1" in battle) == (False, True, False)


def test_riders_share_the_die_as_in_the_printed_check():
    battle = firing(
        "a HW1 howitzer 0501", "d SH1 superheavy 0506", "d I1 infantry - squads=2 carrier=SH1"
    )
    battle.refuses("attack I1 with HW1", "Attack its carrier")
    battle.do("attack SH1 with HW1", dice=[3])
    assert (battle["SH1"].is_disabled, "I1" in battle) == (True, False)


def test_riders_outlive_their_vehicle_and_fire_from_all_but_trucks():
    riders = (
        "a I1 infantry - carrier=HT1",
        "a I2 infantry - carrier=T1",
        "d I3 infantry - squads=3 carrier=PC1",
    )
    battle = firing("a HT1 heavy-tank 0505", "a T1 truck 0505", "d PC1 gev-pc 0506", *riders)
    battle.refuses("attack PC1 with I2", "inside T1")
    battle.do("attack PC1 with HT1", dice=[4])
    assert ("PC1" in battle, battle["I3"].squads, battle["I3"].carrier) == (False, 2, None)
    battle.do("attack I3 with I1", dice=[1])


@pytest.mark.parametrize(
    ("type", "terrain", "defence"),
    [
        ("infantry", "forest", 2),
        ("infantry", "swamp", 2),
        ("infantry", "rubble", 2),
        ("infantry", "town", 3),
        ("infantry", "damaged-town", 3),
        ("infantry", "water", 1),
        ("marine", "water", 2),
        ("heavy-tank", "forest", 3),
        ("heavy-tank", "town", 6),
        ("command-post", "town", 1),
    ],
)
def test_cover(type, terrain, defence):
    ground = f'terrain.{terrain} = "0506"'
    battle = firing("a MT1 missile-tank 0505", f"d U {type} 0506", ground=ground)
    assert f"3 against {defence}," in battle.do("attack U with MT1", dice=[1])


def test_water_silences_all_but_marines_and_gevs_and_shields_an_ogre():
    units = ("a I1 infantry 0505", "a M1 marine 0505", "a O1 mark-i 0505", "a HW1 howitzer 0501")
    lake = 'terrain.water = "0505 0506 0405"'
    battle = firing(*units, "d O2 mark-iii 0506", "d G1 gev 0405", ground=lake)
    battle.refuses("attack G1 with I1", "only Marines")
    battle.refuses("attack G1 with O1.main", "submerged")
    battle.refuses("attack O2 ap with M1", "O2 is submerged")
    battle.do("attack G1 with M1", dice=[1])
    assert "3 against 3" in battle.do("attack O2 secondary with HW1", dice=[1])


def test_the_menu_shows_the_odds_and_each_results_chance():
    battle = firing(
        "a HT1 heavy-tank 0505", "d I1 infantry 0506 squads=2", ground='terrain.swamp = "0506"'
    )
    assert GAME.menu(battle.view(), ["HT1", "I1"]).prompt.splitlines()[1:] == [
        "4 against 4, 1-1 (swamp ×2): 33% a squad is lost, 33% all 2 squads are lost",
        "1–2: no effect (33%)",
        "3–4: a squad is lost (33%)",
        "5–6: all 2 squads are lost (33%)",
    ]
