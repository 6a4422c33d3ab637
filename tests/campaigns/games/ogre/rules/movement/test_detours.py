"""A path that the enemy will see is chosen from public facts (rule 13.04)."""

from random import Random

import pytest

from campaigns.core.dice import LoadedDice
from campaigns.core.events import PUBLIC, seen_by
from campaigns.games.ogre.game import GAME
from campaigns.wargame.dilemmas import Dilemma
from campaigns.wargame.hexes import Hex
from tests.campaigns.games.ogre.positions import OVERRUNS, ROAD, Battle, mined

FAR = "1212"


def own(*mines):
    return mined(*mines, side="attacker")


def seen(battle, text):
    """What the enemy gets from an order, if no mine goes off."""
    state = GAME.load(GAME.dump(battle.state))
    outcome = GAME.apply(state, "attacker", GAME.parse(text), LoadedDice([1] * 9))
    return seen_by("defender", outcome.events), GAME.view(state, "defender")


def answers(battle, text):
    with pytest.raises(Dilemma, match=r"rule 13\.04") as asked:
        seen(battle, text)
    battle.refuses(text, "usual way")
    assert all(f'"{it.order}"' in str(asked.value) for it in asked.value.options)
    return {it.label: it.order for it in asked.value.options}


def tapped(battle, *path):
    """The orders of a menu, with the rams that ask first."""
    choices = GAME.menu(battle.view(), path).choices
    rams = [it.value for it in choices if not it.order and "Ram " in it.label]
    return [*(it.order for it in choices), *(tapped(battle, *path, it)[0] for it in rams)]


@pytest.mark.parametrize("seed", range(6))
def test_a_move_looks_the_same_wherever_its_sides_mines_are(seed):
    chance, start = Random(seed), Hex.parse("0506")
    unit = f"a K {chance.choice(['heavy-tank', 'gev', 'mark-iii'])} {start}"
    field = map(str, chance.sample(start.within(2)[1:], 4))
    clear, laid = (Battle(unit, ground=ROAD, more=own(*it)) for it in ([FAR], field))
    asked = 0
    for hex in sorted(clear.reach("K")):
        try:
            result = seen(laid, f"move K {hex}")
        except Dilemma as dilemma:
            result, asked = seen(laid, dilemma.options[-1].order), asked + 1
        assert result == seen(clear, f"move K {hex}")
    assert asked


def test_the_mover_is_asked_before_its_own_mine_and_may_tap_either_answer():
    battle = Battle("a K heavy-tank 0506", more=own("0507"))
    ways = answers(battle, "move K 0508")
    assert ways["Go through"] == "move K 0507 0508"
    assert ways["Go round"] in ("move K 0407 0408 0508", "move K 0607 0608 0508")
    assert tapped(battle, "K", "0508") == list(ways.values())
    offered = battle.reach("K")
    assert "0508" not in offered
    assert {it.removeprefix("move K ") for it in ways.values()} <= offered
    assert "0507" not in battle.do(ways["Go round"])


def test_with_no_way_round_the_mover_may_still_go_through():
    battle = Battle("a K heavy-tank 0506", more=own("0507"))
    assert answers(battle, "move K 0509") == {"Go through": "move K 0507 0508 0509"}
    battle.do("move K 0507 0508 0509", dice=[5])


def test_a_mine_on_the_movers_own_road_can_be_passed_across_country():
    battle = Battle("a K heavy-tank 0506", ground=ROAD, more=own("0507r"))
    assert answers(battle, "move K 0507") == {
        "Keep off the road": "move K 0506 0507 offroad",
        "Go through": "move K 0506 0507",
    }
    assert battle.do("move K 0506 0507 offroad") == "K moves 0506 → 0507."


def test_a_move_off_the_road_is_asked_about_too():
    battle = Battle("a K heavy-tank 0506", ground=ROAD, more=own("0507"))
    ways = answers(battle, "move K 0508 offroad")
    assert ways["Go through"] == "move K 0507 0508 offroad"
    assert tapped(battle, "K", "+offroad", "0508") == list(ways.values())


@pytest.mark.parametrize(
    ("order", "options"), [("ram T with K", ""), ("overrun 0508 with K L", OVERRUNS)]
)
def test_a_ram_or_an_overrun_is_asked_about_too(order, options):
    units = ("a K heavy-tank 0506", "a L heavy-tank 0506", "d T mark-iii 0508")
    clear, laid = (Battle(*units, options=options, more=own(it)) for it in (FAR, "0507"))
    ways = answers(laid, order)
    assert ways["Go through"] == f"{order} via 0507"
    assert ways["Go round"] in (f"{order} via 0407 0408", f"{order} via 0607 0608")
    assert set(ways.values()) <= set(tapped(laid, "K"))
    assert seen(laid, ways["Go through"]) == seen(clear, order)
    assert "0507" not in str(seen(laid, ways["Go round"])[0])


def test_a_ram_within_one_hex_takes_no_path():
    battle = Battle("a O mark-iii 0506", "d I infantry 0507 squads=3")
    battle.do("move O 0507")
    battle.refuses("ram I with O via 0506", "no path")


def test_the_way_round_a_found_mine_does_not_show_that_it_is_disarmed():
    def position():
        units = ("a K heavy-tank 0506", "a E combat-engineer 0507", "d D combat-engineer 0408")
        battle = Battle(*units, side="defender", phase="fire", more=own("0507"))
        battle.do("task search 0507 with D", dice=[6])
        battle.skip_to("attacker", "move")
        return battle

    armed, disarmed = position(), position()
    disarmed.do("safe E")
    for battle in (armed, disarmed):
        battle.do("move E 0608")
    assert seen(armed, "move K 0508") == seen(disarmed, "move K 0508")


def test_the_usual_way_leaves_the_road_for_a_found_mine():
    battle = Battle("a O mark-v 0503", ground=ROAD, more=mined("0504r"))
    assert "warn it short of 0504" in battle.do("move O 0504")
    assert battle.do("move O 0504") == "O moves 0503 → 0504."
    battle.do("move O 0505 0506", tap=False)
    assert battle.at("O") == "0506"


@pytest.mark.parametrize(("dice", "lost"), [([5], 0), ([6, 2], 2)])
def test_13_04_1_an_ogre_with_sensors_sets_off_its_own_mine_only_on_a_6(dice, lost):
    battle = Battle("a O mark-v 0503", more=own("0504"))
    battle.do("move O 0504 0505", dice=dice, tap=False)
    assert battle["O"].treads == 60 - lost


@pytest.mark.parametrize("hex", ["0503", "0504", "0604", "0404"])
def test_the_computer_takes_no_detour_round_its_own_mine(hex):
    units = ("a K heavy-tank 0502", "d T howitzer 0508")
    clear, laid = (Battle(*units, alone=True, more=own(it)) for it in (FAR, hex))
    for seed in range(4):
        order = GAME.computer_order(laid.view(), Random(seed))
        assert seen(laid, str(order)) == seen(clear, f"move K {order.path[-1]}")


def test_an_onlookers_menu_shows_no_question():
    battle = Battle("a K heavy-tank 0506", more=own("0507"))
    assert not GAME.menu(battle.view(PUBLIC), ["K", "0508"]).choices
