"""Suggestions add to a player's orders, and undo none."""

from random import Random

import pytest

from campaigns.games.return_to_olympus.game import GAME
from tests.campaigns.games.return_to_olympus.positions import Table, ship, table

WE = "Athenians"


@pytest.fixture
def war():
    return Table(GAME.scenarios["border-war"])


def suggested(game):
    return list(map(str, GAME.suggested_orders(game.sheet(WE), Random(0))))


@pytest.mark.parametrize(
    ("order", "spoken_for"),
    [
        ("scrap Owl", "Owl"),
        ("hold Owl", "Owl"),
        ("give Thebans ship Owl", "Owl"),
        ("give Thebans planet Salamis", "upgrade Salamis"),
    ],
)
def test_what_the_player_has_decided_is_left_alone(war, order, spoken_for):
    assert spoken_for in "\n".join(suggested(war))
    assert spoken_for not in "\n".join(suggested(war.give(WE, order)))


def test_a_besieger_stays(war):
    war.edit("ship Lark at Melos").give(WE, "siege Melos")
    assert not [order for order in suggested(war) if "Lark" in order]


def test_a_ship_stays_where_the_player_is_sending_help(war):
    war.edit("ship Athena at Melos").give(WE, "move Trident to Melos")
    assert not [order for order in suggested(war) if "Athena" in order]


def test_a_cancelled_colony_is_not_begun_again(war):
    war.give(WE, "move Owl to Aegina colonize").resolve().give(WE, "cancel Owl")
    assert not [order for order in suggested(war) if "Owl" in order]


def test_what_is_given_away_is_not_spent(war):
    war.give(WE, "give Thebans 40 metals, 40 volatiles")
    assert not war.give(WE, *suggested(war)).warnings(WE)


def test_asking_again_buys_no_more_ships(war):
    war.give(WE, *suggested(war))
    assert not [order for order in suggested(war) if order.startswith("build")]


def test_a_move_that_later_orders_replace_says_so():
    game = table(ship("Owl", "A", "Athens"))
    game.give("A", "move all at Athens to Delos", "move Owl to Naxos")
    assert GAME.reasons(game.sheet("A"))[0] == "Later orders replace this one."


def test_no_fleet_can_be_named_as_every_ship_at_a_place():
    game = table(ship("Owl", "A", "Delos"))
    assert "would read as every ship" in game.refusal("A", 'fleet "All at Athens" add Owl')
