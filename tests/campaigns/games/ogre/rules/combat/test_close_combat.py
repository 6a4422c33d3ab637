"""Ramming (rule 6) and overruns (rule 8)."""

import pytest

from campaigns.games.ogre.game import GAME
from tests.campaigns.games.ogre.positions import OVERRUNS, Battle


@pytest.mark.parametrize(
    ("type", "dice", "fate", "treads"),
    [
        ("gev", [3], "disabled", 1),
        ("missile-tank", [4], "gone", 1),
        ("heavy-tank", [6], "gone", 2),
        ("mobile-howitzer", [1], "disabled", 2),
        ("superheavy", [2], "whole", 3),
        ("superheavy", [5], "gone", 3),
        ("howitzer", [], "gone", 1),
        ("command-post", [], "gone", 0),
    ],
)
def test_an_ogre_rams_by_entering(type, dice, fate, treads):
    battle = Battle("a O1 mark-iii 0505", f"d U {type} 0506")
    battle.do("move O1 0506", dice=dice)
    assert fate == (
        "gone" if "U" not in battle else "disabled" if battle["U"].disabled else "whole"
    )
    assert battle["O1"].treads == 45 - treads


def test_a_point_buys_a_second_ram_and_there_is_no_third():
    battle = Battle("a O1 mark-iv 0505", "d G1 gev 0506", "d G2 gev 0507")
    battle.refuses("move O1 0506 0507", "go on with another move")
    battle.do("move O1 0506", dice=[1])
    battle.do("ram G1 with O1")
    assert ("G1" in battle, battle["O1"].activity.spent) == (False, 2)
    battle.refuses("move O1 0507", "twice a turn")


def test_lost_treads_slow_an_ogre_in_mid_move():
    battle = Battle("a O1 mark-iii 0505 treads=31", "d G1 gev 0507")
    battle.do("move O1 0507", dice=[6])
    battle.refuses("move O1 0508", "movement points")


@pytest.mark.parametrize(("die", "squads"), [(3, 2), (4, 0)])
def test_riders_share_the_ram(die, squads):
    battle = Battle(
        "a O1 mark-iii 0505", "d PC1 gev-pc 0506", "d I1 infantry - squads=3 carrier=PC1"
    )
    battle.do("move O1 0506", dice=[die])
    assert [(it.squads, it.carrier) for it in battle.state.units.values() if it.id == "I1"] == [
        (2, None)
    ] * bool(squads)


@pytest.mark.parametrize(
    ("rammer", "target", "dice", "lost"),
    [("mark-iii", "mark-v", [2, 3], 5), ("mark-v", "mark-iii", [1, 2, 3, 4], 3)],
)
def test_ogre_rams_ogre(rammer, target, dice, lost):
    battle = Battle(f"a O1 {rammer} 0504", f"d O2 {target} 0506")
    battle.do("move O1 0506", dice=dice)
    assert [battle[id].kind.treads - battle[id].treads for id in ("O1", "O2")] == [lost, sum(dice)]
    assert (battle.at("O1"), battle.reach("O1")) == ("0505", set())


def test_armor_dies_in_ramming_an_ogre():
    battle = Battle(
        "a HT1 heavy-tank 0504", "a SH1 superheavy 0507", "d O1 mark-iii 0506", "d G1 gev 0503"
    )
    battle.refuses("move HT1 0506", "ram TARGET with UNIT")
    battle.refuses("ram G1 with HT1", "only an Ogre")
    battle.do("ram O1 with HT1")
    battle.do("ram O1 with SH1", dice=[4, 3])
    assert ("HT1" in battle, battle["O1"].treads, battle["SH1"].is_disabled) == (False, 39, True)


def test_a_gev_rams_at_double_strength_but_not_after_firing():
    battle = Battle("a G1 gev 0504", "a G2 gev 0505", "d MT1 missile-tank 0506")
    assert "4 against 2" in battle.do("ram MT1 with G1", dice=[1])
    assert "G1" not in battle
    battle.skip_to("attacker", "fire")
    battle.do("attack MT1 with G2", dice=[1])
    battle.skip_to("attacker", "second-move")
    battle.refuses("ram MT1 with G2", "has fired")


def test_6_06_an_ogre_with_ap_guns_reduces_infantry():
    battle = Battle("a O1 mark-iii 0505", "a O2 mark-i 0507 ap=0", "d I1 infantry 0506 squads=3")
    battle.do("move O2 0506")
    assert battle["I1"].squads == 3
    battle.do("move O1 0506")
    battle.do("ram I1 with O1")
    assert (battle["I1"].squads, battle["O1"].treads, battle["O1"].activity.rams) == (1, 45, 0)


def overrun(*units, **keys):
    """With a defender who wants to be asked."""
    battle = Battle(*units, options=OVERRUNS, **keys)
    battle.do("standing overrun ask", seat="defender")
    return battle


def test_an_overrun_is_fought_in_rounds_and_the_winner_moves_on():
    battle = overrun(
        "a HT1 heavy-tank 0505", "d I1 infantry 0506 squads=2", ground='terrain.forest = "0506"'
    )
    battle.refuses("ram I1 with HT1", "uses overruns")
    battle.do("move HT1 0506")
    assert GAME.acting(battle.state) == ("defender",)
    assert "4 against 3, 1-1" in battle.do("attack HT1 with I1", dice=[1])
    battle.refuses("move HT1 0507", "overrun in 0506 comes first")
    told = battle.do("attack I1 with HT1", dice=[2])
    assert "4 against 2, 2-1 (forest ×2), die 2: D, read as X" in told
    assert "2 against 3" in battle.do("attack HT1 with I1", dice=[1])
    assert "The attacker holds it" in battle.do("attack I1 with HT1", dice=[6])
    battle.do("move HT1 0508")


def test_by_default_the_referee_fires_for_the_waiting_player():
    battle = Battle("a LT1 light-tank 0505", "d HT1 heavy-tank 0506", options=OVERRUNS)
    battle.do("move LT1 0506", dice=[2])
    assert ("LT1" in battle, battle.state.overrun, GAME.acting(battle.state)) == (
        False,
        None,
        ("attacker",),
    )


def test_a_standing_order_can_leave_ones_own_overruns_to_the_referee():
    battle = Battle("a HT1 heavy-tank 0505", "d LT1 light-tank 0506", options=OVERRUNS)
    assert battle.do("standing overrun auto") == ""
    battle.do("move HT1 0506", dice=[1, 2])
    assert "LT1" not in battle


def test_fight_leaves_the_rest_to_the_referee():
    battle = Battle("a HT1 heavy-tank 0505", "d LT1 light-tank 0506", options=OVERRUNS)
    battle.do("move HT1 0506", dice=[1])
    battle.do("fight", dice=[1, 1, 4])
    assert "LT1" not in battle


def test_the_disabled_fire_at_half_a_post_at_1_and_attackers_have_no_cover():
    defenders = ("d HT1 heavy-tank 0506 disabled=true", "d CP command-post 0506")
    battle = overrun("a LT1 light-tank 0505", *defenders, ground='terrain.town = "0506"')
    battle.do("move LT1 0506")
    assert "2 against 2" in battle.do("attack LT1 with HT1", dice=[1])
    assert "1 against 2" in battle.do("attack LT1 with CP", dice=[1])


def test_a_stack_overruns_together_and_riders_dismount():
    battle = overrun(
        "a HT1 heavy-tank 0505",
        "a HT2 heavy-tank 0505",
        "a I1 infantry - carrier=HT2",
        "d G1 gev 0506",
    )
    battle.do("overrun 0506 with HT1 HT2")
    assert (battle.at("HT1"), battle.at("I1"), battle["I1"].carrier) == ("0506", "0506", None)


def test_ogre_weapons_double_a_rack_fires_once_and_rams_come_in_the_first_round():
    battle = overrun("a O1 ninja 0505", "d SH1 superheavy 0506", "d HT1 heavy-tank 0506")
    battle.do("move O1 0506")
    battle.do("done")
    assert "12 against 5" in battle.do("attack SH1 with O1.rack", dice=[1])
    battle.do("ram HT1 with O1", dice=[1])
    battle.do("attack O1 treads with HT1", dice=[1])
    battle.do("done")
    battle.refuses("attack SH1 with O1.rack", "0 missile racks")
    battle.refuses("ram HT1 with O1", "first fire round")


def test_an_ogre_with_no_usable_weapon_suffers_two_rounds_and_drops_out():
    battle = Battle("a I1 infantry 0505", "d O1 mark-i 0506 main=0 ap=0", options=OVERRUNS)
    battle.do("move I1 0506")
    battle.do("attack O1 treads with I1", dice=[5])
    assert "Both sides stay" in battle.do("attack O1 treads with I1", dice=[6])
    assert battle["O1"].treads == 18 - 2 - 2


def test_an_overrun_ends_when_both_sides_hold_their_fire():
    battle = overrun("a HT1 heavy-tank 0505", "d HT2 heavy-tank 0506")
    battle.do("move HT1 0506")
    battle.do("done")
    assert "Both sides stay" in battle.do("done")


def test_only_marines_overrun_a_submerged_ogre():
    battle = Battle(
        "a M1 marine 0505", "d O1 mark-iii 0506", options=OVERRUNS, ground='terrain.water = "0506"'
    )
    battle.do("move M1 0506")
    assert "2 against 1" in battle.do("attack O1 ap with M1", dice=[6])


@pytest.mark.parametrize("order", ["move O1 0504", "ram HT1 with O1", "ram I1 with O1"])
def test_6_06_an_ogre_entering_a_mixed_hex_rakes_the_infantry_and_rams_the_vehicle(order):
    battle = Battle("a O1 mark-iii 0505", "d HT1 heavy-tank 0504", "d I1 infantry 0504 squads=2")
    battle.do(order, dice=[4])
    assert ("HT1" in battle, battle["I1"].squads, battle["O1"].treads) == (False, 1, 43)


def test_riders_may_stay_aboard_in_an_overrun_and_fire_in_every_round():
    units = ("a PC1 gev-pc 0505", "a I1 infantry - carrier=PC1", "d LT1 light-tank 0504")
    battle = Battle(*units, options=OVERRUNS)
    assert battle.do("standing riders stay") == ""
    battle.do("move PC1 0504", dice=[1])
    battle.do("attack LT1 with PC1", dice=[1])
    assert "2 against 2" in battle.do("attack LT1 with I1", dice=[1])
    battle.do("done", dice=[1])
    battle.do("attack LT1 with I1", dice=[3])
    battle.do("move PC1 0503")
    assert ("LT1" in battle, battle.at("I1")) == (False, "0503")
