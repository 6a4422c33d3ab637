"""Scenario files that hold a campaign under way."""

from random import Random

import pytest

from campaigns.core.dice import LoadedDice
from campaigns.core.errors import Refusal
from campaigns.core.rules import Setup
from campaigns.games.return_to_olympus.game import GAME
from tests.campaigns.games.return_to_olympus.positions import (
    Table,
    copied,
    everyones_orders,
    generated,
    play_turn,
    positions,
    scenario,
    ship,
    table,
)

TITAN = {"name": "Titan", "class": "dreadnaught", "systems": {"lasers": 5, "ablative": 4}}
YARD = {"Athens": {"skydock": 6}}
BUILDING = {"nation": "A", "blueprint": "titan", "at": "athens", "name": "Zeus", "turns_done": 6}


def moved_in(*ships, **tables):
    return table(*ships, **{"turn": 23, "planets": YARD, "blueprints": [TITAN]} | tables)


def test_a_dreadnaught_six_turns_into_its_eight_needs_two_more():
    game = moved_in(queue=[BUILDING])
    assert game.view().turn == 23
    assert "Zeus" not in game.resolve().ships
    assert game.resolve().ships["Zeus"].design.name == "Titan"
    # Three incomes of 18/18. Two payments of 4 armour, 5 weapons and 8 for the class.
    assert sum(game.stock("A")) == 200 + 3 * 36 - 2 * 17


def test_a_repair_under_way_is_paid_for_and_goes_on():
    hurt = ship("Owl", "A", "Athens", "destroyer", damage=4)
    game = moved_in(hurt, queue=[{"nation": "A", "repair": "Owl", "turns_done": 2}])
    assert game.resolve().ships["Owl"].hull == 6
    assert game.stock("A") == (136, 136)


def test_a_fleet_of_ships_built_to_a_blueprint_moves_as_one():
    ships = [{"name": name, "nation": "A", "at": "Athens", "blueprint": "Titan"} for name in "XY"]
    game = moved_in(*ships, fleets=[{"name": "Home", "nation": "A", "ships": ["x", "y"]}])
    game.give("A", "move Home to West").resolve()
    assert [(it.at, it.design.name) for it in game.ships.values()] == [("West", "Titan")] * 2


def test_an_old_war_is_not_announced_as_new():
    assert moved_in(wars=["AB"]).view().wars_beginning() == []


def test_the_same_can_be_made_by_edits():
    hurt = ship("Owl", "A", "Athens", "destroyer", damage=4)
    by_file = moved_in(
        hurt,
        queue=[BUILDING, {"nation": "A", "repair": "Owl", "turns_done": 2}],
        fleets=[{"name": "Home", "nation": "A", "ships": ["Owl"]}],
    )
    by_edits = moved_in(hurt, turn=1).edit(
        "turn 23",
        "add hull Titan for A at Athens name Zeus done 6",
        "add repair Owl done 2",
        "ship Owl fleet Home",
    )
    assert by_edits.state == by_file.state


def test_a_ship_takes_only_a_blueprint_of_its_class():
    game = moved_in(ship("Big", "A", "Athens", "dreadnaught"), ship("Owl", "A", "Athens"))
    assert (
        game.edit("ship Big blueprint Titan").ships["Big"].design.loadout == "Lasers 5, Ablative 4"
    )
    with pytest.raises(Refusal, match="Owl is a Corvette, and Titan is not"):
        game.edit("ship Owl blueprint Titan")


def test_the_turn_cannot_be_set_once_one_is_played():
    with pytest.raises(Refusal, match="only be set before the first is played"):
        table().resolve().edit("turn 9")


@pytest.mark.parametrize(
    ("tables", "cause"),
    [
        ({"queue": [BUILDING | {"turns_done": 8}]}, "queue Zeus: .* takes 8 turns, so at most 7"),
        ({"queue": [BUILDING | {"at": "Sparta"}]}, "Sparta does not belong to A"),
        ({"queue": [BUILDING], "planets": {}}, "needs Skydock 6"),
        ({"queue": [BUILDING | {"blueprint": "Titen"}]}, "Did you mean Titan"),
        ({"queue": [BUILDING, BUILDING]}, "already has a ship or fleet called Zeus"),
        ({"queue": [{"nation": "A", "at": "Athens"}]}, "queue 1: Give one of"),
        ({"fleets": [{"name": "F", "nation": "B", "ships": ["Owl"]}]}, "Owl belongs to A"),
        ({"planets": {"Sparta": {"besiegers": ["A"]}}}, "must be at war with B, and in orbit"),
        ({"turn": 41, "options": {"victory": "turn-40"}}, "its last is 40"),
    ],
)
def test_a_fault_is_named(tables, cause):
    with pytest.raises(Refusal, match=cause):
        moved_in(ship("Owl", "A", "Athens"), **tables)


def position_of(state):
    """Without last turn's news and the history, which a scenario leaves behind."""
    state = copied(state)
    state.moves, state.battles, state.conquests, state.new_colonies = [], {}, [], []
    state.options, state.next_options = (
        it and it.spelt() for it in (state.options, state.next_options)
    )
    for nation in state.nations.values():
        nation.ledger, nation.history, nation.stock_history = None, (), ()
        nation.stances_since = {it: turn for it, turn in nation.stances_since.items() if turn > 1}
        nation.shares = set(nation.shares)
    return state


def reloaded(state):
    return GAME.start(Setup(GAME.write_scenario(copied(state), "Saved")))


@pytest.mark.parametrize("seed", [1, 2])
def test_each_position_of_a_random_game_loads_back_and_plays_on_alike(seed):
    for state, orders in positions(seed, turns=14, preset="printed"):
        loaded = reloaded(state)
        assert position_of(loaded) == position_of(state)
        assert play_turn(loaded, orders, seed) == play_turn(state, orders, seed)


def test_a_war_among_computers_and_pirates_loads_back():
    game, chance = generated(3, seed=5, truce=0), Random(5)
    hub = next(iter(game.state.systems))
    game.edit(f'add pirates Reavers at "{hub}"', "rule max_rounds=9")
    for _ in range(16):
        assert position_of(reloaded(game.state)) == position_of(game.state)
        orders = everyones_orders(game.state, chance, GAME.computer_orders)
        GAME.resolve(game.state, orders, LoadedDice(seed=5))


def test_what_players_write_stays_text_in_a_saved_file():
    motto = 'A "b" \\ # c; [[ships]] “d” 龍'
    game = table().give("A", f"motto {motto}").resolve()
    assert reloaded(game.state).nations["A"].face.motto == 'A "b" \\ # c; [[ships]] "d" 龍'


def test_pirates_and_the_fallen_are_no_seats():
    game = table().edit("add pirates P at Far", "planet Thebes owner none", "peace P with A")
    saved = GAME.write_scenario(game.resolve().state, "Saved")
    assert GAME.seating(Setup(saved)).names == ("A", "B")
    assert position_of(Table(saved).state) == position_of(game.state)


def test_a_generated_galaxy_takes_no_turn():
    with pytest.raises(Refusal, match="may set only options"):
        Table(scenario().split("\n")[0] + "\ngenerate = true\nturn = 3")
