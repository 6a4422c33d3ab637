"""The truce, notice of war and the holdout."""

import json

import pytest

from campaigns.core.events import PUBLIC
from campaigns.games.return_to_olympus.game import GAME
from tests.campaigns.games.return_to_olympus.positions import Table, scenario, ship, table

NOTICE, HOLDOUT = {"war_notice": True}, {"holdout": True}


def test_no_war_is_declared_until_the_truce_is_over():
    game = table(options={"truce": 2})
    for _ in range(2):
        assert "before turn 3" in game.refusal("A", "war B")
        assert "Truce: war can be declared from turn 3." in game.panel("A")["Forecast"]
        game.resolve()
    assert "The truce is over" in game.told(PUBLIC)
    assert "A declared war on B." in game.give("A", "war B").resolve().told(PUBLIC)


@pytest.mark.parametrize(("wars", "edits"), [(["AB"], []), ([], ["war A with B"])])
def test_a_war_that_the_scenario_or_the_gm_made_waits_for_nothing(wars, edits):
    game = table(ship("Owl", "A", "Sparta"), wars=wars, options={"truce": 8} | NOTICE)
    assert game.edit(*edits).give("A", "siege Sparta").resolve().planets["Sparta"].owner == "A"


@pytest.mark.parametrize("allies", [[], ["AB"]])
def test_notice_sends_the_declarer_to_the_gate_and_fighting_begins_next_turn(allies):
    ours = [ship("Guest", "A", "Sparta"), ship("Owl", "A", "Middle"), ship("Lark", "A", "Naxos")]
    theirs = [ship("Spear", "B", "Naxos"), ship("Envoy", "B", "Athens")]
    game = table(*ours, *theirs, allies=allies, options=NOTICE)
    game.give("A", "war B", "move Owl to Sparta siege")
    assert "cannot begin before turn 2" in game.warnings("A")[0]
    assert "War between A and B begins on turn 2." in game.panel("A")["Forecast"]

    game.resolve()
    assert "Fighting begins on turn 2." in game.told(PUBLIC)
    assert "War between A and B begins on turn 2." in game.panel("B")["Forecast"]
    assert [it.at for it in game.ships.values()] == ["East", "East", "Naxos", "Naxos", "Athens"]
    assert not game.view().battles

    game.give("A", "move Owl to Sparta siege").resolve()
    assert [battle.planet for battle in game.view().battles] == ["Naxos"]
    assert game.planets["Sparta"].owner == "A"


def test_mutual_declarations_move_both_sides():
    game = table(ship("Owl", "A", "Sparta"), ship("Spear", "B", "Athens"), options=NOTICE)
    game.give("A", "war B").give("B", "war A").resolve()
    assert (game.ships["Owl"].at, game.ships["Spear"].at) == ("East", "West")


def besieged(*ships, skydock=4, **options):
    planets = {"Sparta": {"skydock": skydock}}
    return table(*ships, planets=planets, wars=["AB", "CB"], options=HOLDOUT | options)


@pytest.mark.parametrize(
    ("skydock", "hull", "delay", "falls"),
    [(4, "corvette", 0, 6), (4, "cruiser", 0, 2), (1, "dreadnaught", 0, 2), (3, "destroyer", 2, 5)],
)
def test_a_planet_holds_out_by_its_skydock_and_the_largest_besieger(skydock, hull, delay, falls):
    ships = [ship("Owl", "A", "Sparta"), ship("Ram", "A", "Sparta", hull, logistics=1)]
    game = besieged(*ships, skydock=skydock, siege_delay=delay).give("A", "siege Sparta")
    assert f"Sparta falls to you at the end of turn {falls}." in game.panel("A")["Forecast"]
    for _ in range(falls - 1):
        assert game.resolve().view(PUBLIC).planets["Sparta"].falls_on == falls
    assert (
        f"You lose Sparta at the end of turn {falls}, unless relieved."
        in game.panel("B")["Forecast"]
    )
    assert game.ships["Ram"].logistics == 1
    assert game.resolve().planets["Sparta"].owner == "A"


def test_the_wait_is_worked_out_afresh_and_outlasts_a_change_of_besieger():
    """Skydock 4 holds 5 turns against a Corvette and 3 against a Destroyer."""
    game = besieged(ship("Owl", "A", "Sparta"), ship("Ram", "C", "East", "destroyer"))
    game.give("A", "siege Sparta").resolve(turns=2)
    game.give("A", "move Owl to East").give("C", "move Ram to Sparta siege").resolve()
    assert game.planets["Sparta"].falls_on == 4
    assert game.resolve().planets["Sparta"].owner == "C"


def test_lifting_the_siege_resets_the_count():
    game = besieged(ship("Owl", "A", "Sparta")).give("A", "siege Sparta").resolve(turns=4)
    assert game.give("A", "lift Sparta").resolve().planets["Sparta"].falls_on is None
    assert game.give("A", "siege Sparta").resolve().planets["Sparta"].falls_on == 6 + 5


def test_the_turn_in_which_the_last_defense_dies_counts():
    ram = ship("Ram", "A", "Sparta", "cruiser", kinetics=5)
    game = besieged(ram, ship("Tower", "B", "Sparta", defense=True)).give("A", "siege Sparta")
    assert game.resolve().planets["Sparta"].owner == "B"
    assert game.resolve().planets["Sparta"].owner == "A"


def test_a_ship_without_logistics_does_not_shorten_the_wait():
    game = besieged(ship("Owl", "A", "Sparta"), ship("Hulk", "A", "Sparta", "cruiser", logistics=0))
    assert game.give("A", "siege Sparta").resolve().planets["Sparta"].falls_on == 6


def test_an_edit_moves_the_date():
    game = besieged(ship("Owl", "A", "Sparta")).give("A", "siege Sparta").resolve()
    assert game.edit("planet Sparta skydock 1").planets["Sparta"].falls_on == 3


def test_a_blockade_on_the_last_turn_does_not_decide_the_game():
    text = scenario(ship("Owl", "A", "Sparta"), planets={"Sparta": {"skydock": 4}}, wars=["AB"])
    game = Table(text, holdout=True, victory="turn-1").give("A", "siege Sparta").resolve()
    assert (game.state.result.winner, game.state.result.score) == ("B", 24)


def test_a_siege_stored_in_format_1_gets_its_date():
    game = table(ship("Owl", "A", "Sparta"), wars=["AB"], options={"siege_delay": 3})
    stored = json.loads(GAME.dump(game.give("A", "siege Sparta").resolve().state))
    for planet in stored["planets"].values():
        del planet["falls_on"]
    assert GAME.load(json.dumps(stored), 1).planets["Sparta"].falls_on == 4
