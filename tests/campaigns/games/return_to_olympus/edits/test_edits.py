from random import Random

import pytest

from campaigns.core.errors import Refusal
from campaigns.core.events import PUBLIC
from campaigns.games.return_to_olympus.game import GAME
from campaigns.games.return_to_olympus.model.gates import distances
from tests.campaigns.games.return_to_olympus.positions import generated, ship, table


def galaxy():
    return table(
        ship("Owl", "A", "Athens", "battleship"),
        ship("Tower", "A", "Athens", defense=True),
        planets={"Sparta": {"skydock": 5}, "Athens": {"skydock": 5}},
    )


@pytest.mark.parametrize(
    ("edit", "stock"),
    [
        ("grant A 5 metals, 2 volatiles", (114, 111)),
        ("reward a 1 volatile", (109, 110)),
        ("take A 9 metals", (100, 109)),
        ("stock A 0 metals", (0, 109)),
    ],
)
def test_a_change_of_stock_reaches_only_its_nation(edit, stock):
    game = table().edit(edit)
    assert game.stock("A") == stock
    assert [event.audience for event in game.events] == [("A",)]
    assert game.view("A").secrets.ledger.closing == game.view("A").secrets.stock


def test_ships():
    game = galaxy().edit("ship Owl hull 3", "ship Owl logistics 0")
    assert game.told(PUBLIC) == ""
    game.edit("ship Owl at Far", "ship Owl owner B", "remove ship Tower")
    assert [(s.nation, s.at, s.hull, s.logistics) for s in game.ships.values()] == [
        ("B", "Far", 3, 0)
    ]
    game.edit("add ship Ghost Ship light cruiser lasers 4 for C at Delos")
    assert "Lasers" not in game.told(PUBLIC)
    assert game.ships["Ghost Ship"].design.loadout == "Lasers 4"


def test_blueprints_and_queues():
    game = galaxy().edit("add blueprint Relic cruiser lasers 5 for A")
    game.give("A", *(f"build Relic at Athens name {n}" for n in ("One", "Two", "Six"))).resolve()
    game.edit("queue A cancel One", "queue A progress Two to 4")
    assert game.told(PUBLIC) == ""
    assert "Six" in game.edit("queue A finish Six").ships
    assert list(game.resolve().ships) == ["Owl", "Tower", "Six", "Two"]


def test_planets():
    game = galaxy().edit(
        "add planet New Troy in Far resources 4/5",
        "planet New Troy owner C",
        "planet New Troy skydock 2",
        "planet Thebes resources 0/7",
        "planet Athens owner C",
    )
    assert str(game.view().nations["C"].output) == f"{8 + 0 + 15}/{10 + 7 + 15}"
    assert game.ships["Tower"].nation == "C"
    game.edit("planet Sparta owner none", "remove planet Athens")
    assert (game.planets["Sparta"].skydock, game.ships["Owl"].at) == (0, "West")
    assert list(game.resolve().ships) == ["Owl"]


def test_a_changed_gate_reroutes_or_stops_ships():
    game = galaxy().give("A", "move Owl to Thebes").resolve()
    game.edit("add system Side near Middle", "add gate Side to Far", "remove gate Middle to East")
    assert game.ships["Owl"].route.jumps == ("Side", "Far")
    game.edit("system Side position 9 -9.5", "remove system Side")
    assert "Owl has stopped" in game.told("A")
    assert game.resolve(turns=3).ships["Owl"].at == "Middle"


def test_making_peace_lifts_a_siege():
    game = table(ship("Owl", "A", "Sparta"), options={"siege_delay": 3}).edit("war A with B")
    assert game.give("A", "siege Sparta").resolve().planets["Sparta"].besieged
    assert not game.edit("peace B with A").planets["Sparta"].besieged


def test_pending_orders_that_an_edit_spoils_fail_and_block_nothing():
    game = galaxy().give("A", "move Owl to Delos").edit("remove ship Owl")
    game.give("A", "war B")
    assert "will fail" in game.warnings("A")[0]
    assert "move Owl to Delos: There is no" in game.resolve().told("A")
    assert game.view().nations["A"].stance("B") == "war"


def test_pirates_are_hostile_to_all_and_raid():
    game = table().edit("add pirates Red Sails at Middle ships 3", "add nation Delians at Delos")
    assert GAME.acting(game.state)[3:] == ("Red Sails", "Delians")
    assert set(game.view().nations["Red Sails"].stances) == {"A", "B", "C", "Delians"}
    assert "no treaties" in game.refusal("A", "peace Red Sails")
    game.pending["Red Sails"] = GAME.computer_orders(game.view("Red Sails"), Random(0))
    assert game.resolve().view().nations["Red Sails"].planets


def test_a_house_rule_is_announced_now_and_in_force_next_turn():
    game = table().edit("rule upgrade_cost = 1, victory=alliance,turn-9")
    assert game.told(PUBLIC) == "From turn 2: upgrade_cost=1 and victory=alliance,turn-9."
    game.give("A", "upgrade Athens").resolve()
    assert game.stock("A") == (109 - 18 + 12, 109 - 18 + 12)
    assert GAME.house_rules(game.view(PUBLIC))["upgrade_cost"] == "1"


@pytest.mark.parametrize(
    "edit",
    [
        "",
        "grant A",
        "grant A -5 metals",
        "grant Z 5 metals",
        "take A 999 metals",
        "ship Owl hull 15",
        "ship Owl hull 3 please",
        "ship Tower at Delos",
        "ship Tower owner B",
        "add ship owl corvette for B at Delos",
        "add ship New corvette lasers 5 bombers 5 for B at Delos",
        "add planet west in Far resources 1/1",
        "add planet New in Far resources lots",
        "planet Delos skydock 2",
        "planet Sparta owner A",
        "remove system West",
        "remove gate West to Far",
        "add gate West to West",
        "system West position nan 1",
        "add nation a at Delos",
        "add nation New at Athens",
        "add pirates New at Delos ships 0",
        "queue A finish Nothing",
        "war A with A",
        "rule max_rounds=0",
        "rule max_rounds=20",
        "rule colour=red",
    ],
)
def test_a_refused_edit_changes_nothing(edit):
    game = galaxy()
    before = GAME.dump(game.state)
    with pytest.raises(Refusal):
        GAME.edit(game.state, edit)
    assert GAME.dump(game.state) == before


def test_during_live_battles_only_stocks_and_rules_can_be_edited():
    ships = ship("Owl", "A", "Sparta"), ship("Spear", "B", "Sparta")
    game = table(*ships, wars=["AB"], options={"battles": "live"}).resolve()
    assert game.edit("grant A 1 metals").stock("A") == (110, 109)
    with pytest.raises(Refusal, match="next turn"):
        game.edit("remove ship Owl")
    with pytest.raises(Refusal, match="next turn"):
        GAME.admit(game.state, "Late")


def test_a_late_joiner_gets_a_frontier_home_a_grant_and_three_protected_turns():
    game = generated(preset="printed").resolve(turns=4)
    GAME.admit(game.state, "Late")
    view = game.view()
    (home,) = view.nations["Late"].planets
    jumps = distances(view.systems, view.planets[home].system)
    assert min(jumps[p.system] for p in view.planets.values() if p.owner and p.name != home) >= 4
    # The usual 10, three turns of the others' 6, and its own first 6.
    assert game.stock("Late") == (34, 34)
    game.edit(f"add pirates Raiders at {home}")
    for _ in range(3):
        assert "turn 8" in game.refusal("Athenians", "war Late")
        assert "turn 8" in game.refusal("Late", "war Athenians")
        assert not game.resolve().view().battles
    assert game.give("Athenians", "war Late").resolve().view().battles
    with pytest.raises(Refusal, match="already"):
        GAME.admit(game.state, "late")
