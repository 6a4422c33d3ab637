"""The computer player, and the caretaker of a player who is away."""

from random import Random

import pytest

from campaigns.games.return_to_olympus.game import GAME
from tests.campaigns.games.return_to_olympus.positions import positions, ship, table

HARMLESS = ("design", "build", "upgrade", "colonize", "repair", "move")


def written(game, player=GAME.caretaker_orders, seat="A"):
    game.pending[seat] = player(game.view(seat), Random(0))
    return game.orders(seat)


def moves(game, player=GAME.caretaker_orders):
    return [order for order in written(game, player) if order.startswith("move")]


@pytest.mark.parametrize("seed", range(3))
def test_a_caretaker_s_orders_are_legal_and_give_nothing_up(seed):
    for state, _ in positions(seed, 14):
        for seat in GAME.acting(state):
            view, nation = GAME.view(state, seat), state.nations[seat]
            given = GAME.caretaker_orders(view, Random(seed))
            assert not GAME.faults(view, given)
            assert all(order.form.verb in HARMLESS for order in given)
            after = GAME.planned(view, given).secrets
            assert after.fleets == nation.fleets
            assert nation.blueprints.items() <= after.blueprints.items()
            for planet in set(after.sieges) - set(nation.sieges):
                assert state.hostile(seat, state.planets[planet].owner)


def test_a_caretaker_grows_a_nation_and_leaves_its_neighbours_in_peace():
    game = table(ship("Owl", "A", "Athens"), ship("Lion", "A", "Athens", "cruiser", lasers=5))
    for _ in range(8):
        written(game)
        game.resolve()
    nation = game.view().nations["A"]
    assert nation.planets == ("Athens", "Delos", "Naxos")
    assert len(nation.ships) > 2
    assert not nation.stances
    assert game.planets["Athens"].skydock == 4


def test_a_caretaker_carries_on_a_war_with_a_fleet_kept_whole():
    game = table(ship("Owl", "A", "Athens"), ship("Lion", "A", "Athens", "cruiser"), wars=["AB"])
    game.give("A", "fleet Home add Owl Lion").resolve()
    assert moves(game) == ["move Home to Sparta siege"]


def test_a_caretaker_relieves_a_siege_before_it_attacks():
    game = table(
        ship("Lion", "A", "East", "destroyer"),
        ship("Spear", "B", "Athens"),
        wars=["AB"],
        options={"siege_delay": 3},
    )
    game.give("B", "siege Athens").resolve()
    assert moves(game) == ["move Lion to Athens"]


def test_a_caretaker_keeps_the_guard_at_home_while_an_enemy_is_one_gate_away():
    def leaves(enemy_at):
        guard, enemy = ship("Lion", "A", "Athens", "destroyer"), ship("Spear", "B", enemy_at)
        return moves(table(guard, enemy, wars=["AB"]))

    assert not leaves("Middle")
    assert leaves("Far") == ["move Lion to Sparta siege"]


def test_a_caretaker_buys_nothing_that_would_stall_the_player_s_ship():
    """The ship takes 13/0 a turn against an income of 9/9, so the stock is needed later."""
    game = table(stock=(30, 30))
    game.give("A", "design X destroyer ablative 5 point-defense 5", "build X at Athens pay metals")
    game.resolve().edit("stock A 31 metals")
    assert "upgrade Athens" not in written(game)
    assert not game.warnings("A")


@pytest.mark.parametrize("player", [GAME.computer_orders, GAME.caretaker_orders])
def test_a_damaged_ship_goes_home_and_is_repaired(player):
    game = table(ship("Lion", "A", "Middle", "destroyer", damage=3))
    assert moves(game, player) == ["move Lion to Athens"]
    assert "repair Lion" in written(game.resolve(), player)


@pytest.mark.parametrize(("enemy", "accepts"), [("cruiser", True), ("corvette", False)])
def test_the_computer_accepts_and_keeps_only_a_peace_that_it_needs(enemy, accepts):
    game = table(
        ship("Lion", "A", "East", "frigate"), ship("Spear", "B", "Far", enemy), wars=["AB"]
    )
    game.give("B", "peace A").resolve()
    assert "peace B" not in written(game)
    assert ("peace B" in written(game, GAME.computer_orders)) is accepts
    assert "war B" not in written(game.resolve(), GAME.computer_orders)
    assert (game.planets["Sparta"].owner == "B") is accepts
