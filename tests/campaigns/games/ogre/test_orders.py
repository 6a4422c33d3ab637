"""What follows from the orders' declarations."""

from random import Random

import pytest

from campaigns.games.ogre.game import GAME
from tests.campaigns.games.ogre.positions import Battle


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("MOVE HT1 to 0505, 0506 off-road", "move HT1 0505 0506 offroad"),
        ("buy heavy tank", "buy 1 heavy-tank"),
        ("mine 0505 rail", "mine 0505 road"),
        ("overrun 0506 with HT1 and HT2 via 0505", "overrun 0506 with HT1 HT2 via 0505"),
        ("task search 0504 0506 with E1, E2", "task search 0504 0506 with E1 E2"),
        ("standing Riders Stay", "standing riders stay"),
    ],
)
def test_an_order_is_printed_in_one_spelling(typed, printed):
    assert str(GAME.parse(typed)) == printed
    assert GAME.parse(printed) == GAME.parse(typed)


def test_an_event_has_a_place_only_if_its_text_names_one():
    battle = Battle("a HT1 heavy-tank 0505", "d HT2 heavy-tank 0508")
    battle.do("move HT1 0506")
    (moved,) = battle.events
    battle.skip_to("attacker", "fire")
    battle.do("attack HT2 with HT1", dice=[1])
    facts = [(it.kind, it.nations, it.place) for it in (moved, *battle.events)]
    assert facts == [("move", ("attacker",), "0506"), ("attack", ("attacker",), "")]


def test_random_play_fires_at_an_enemy_sooner_than_at_the_woods():
    woods = 'terrain.forest = "0403 0404 0405 0406 0603 0604 0605 0606"'
    tanks = ("a HT1 heavy-tank 0505", "d HT2 heavy-tank 0507")
    view = Battle(*tanks, phase="fire", ground=woods, alone=True).view()
    orders = [str(GAME.random_order(view, Random(seed))) for seed in range(20)]
    assert orders.count("attack HT2 with HT1") > len(orders) / 2
