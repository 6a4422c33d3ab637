"""Who has the use of entrenchments and revetments (rules 15.03.5 and 15.04.7)."""

import pytest

from tests.campaigns.games.ogre.positions import Battle

TRENCH = "works.entrenchments = { 0505 = 3 }"
PLATOONS = ("d I1 infantry 0505 squads=3", "d E1 combat-engineer 0505 squads=3")
GUN = "a HW howitzer 0501"


def fired_on(battle, target, dice):
    return battle.skip_to("attacker", "fire").do(f"attack {target} with HW", dice=dice)


@pytest.mark.parametrize(("orders", "defence"), [([], 3), (["shelter E1"], 6)])
def test_15_03_5_the_owner_chooses_who_is_entrenched(orders, defence):
    battle = Battle(GUN, *PLATOONS, side="defender", more=TRENCH)
    for order in orders:
        battle.do(order)
    assert f"E1: 6 against {defence}," in fired_on(battle, "E1", [1, 1])


def test_15_03_5_spillover_does_not_use_the_same_entrenchments_twice():
    battle = Battle(GUN, *PLATOONS, side="defender", more=TRENCH)
    assert "Spillover on E1: 3 against 3," in fired_on(battle, "I1", [1, 1])


def test_15_03_5_an_ogre_rakes_those_left_in_the_open():
    battle = Battle("a O1 mark-iii 0504", *PLATOONS, side="defender", more=TRENCH)
    battle.do("shelter E1")
    battle.skip_to("attacker", "move").do("move O1 0505")
    assert (battle["I1"].squads, battle["E1"].squads) == (2, 3)


def test_a_place_is_kept_until_another_is_named_or_the_unit_leaves():
    battle = Battle(*PLATOONS, side="defender", more=TRENCH)
    battle.refuses("shelter I1", "already")
    for order in ("shelter E1", "shelter I1", "shelter E1", "move E1 0506", "move E1 0505"):
        battle.do(order)
    lines = [line for section in battle.game.panel(battle.view()) for line in section.lines]
    assert [line[:2] for line in lines if line.endswith(": entrenched.")] == ["I1"]


def test_15_04_7_the_owner_chooses_who_is_in_a_revetment():
    tanks = "d T heavy-tank 0505", "d L light-tank 0505", "d S superheavy 0505"
    works = 'works.revetments = { 0505 = "small" }'
    battle = Battle(GUN, *tanks, side="defender", more=works)
    battle.refuses("shelter S", "cannot use")
    battle.do("shelter L")
    told = fired_on(battle, "L", [1, 1, 1])
    assert "L: 6 against 3," in told
    assert "Spillover on T: 3 against 3," in told


def test_only_infantry_use_entrenchments_and_only_where_there_are_some():
    battle = Battle("a T heavy-tank 0505", "a I1 infantry 0506", more=TRENCH)
    battle.refuses("shelter T", "cannot use")
    battle.refuses("shelter I1", "does not stand in a hex with")
