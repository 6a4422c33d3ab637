"""Orders that do the work of several."""

import pytest

from campaigns.core.events import PUBLIC
from campaigns.games.return_to_olympus.game import GAME
from tests.campaigns.games.return_to_olympus.positions import ship, table


def yard(*ships, **galaxy):
    return table(*ships, **galaxy).give("A", "design Picket corvette lasers 2")


def navy(game):
    return [it for it in game.ships.values() if it.nation == "A"]


@pytest.mark.parametrize(
    "typed", ["3 Picket at Athens", '3 "Picket" at Athens', "3 pickets at athens"]
)
def test_several_ships_in_one_build(typed):
    game = yard().give("A", f"build {typed}")
    assert game.orders("A")[-1] == "build 3 Picket at Athens"
    assert [it.registry for it in navy(game.resolve())] == ["CV-01", "CV-02", "CV-03"]
    assert sum(game.stock("A")) == 2 * 118 - 3 * 3


def test_copies_are_numbered_after_the_first():
    game = yard().give("A", "build 2 Picket at Athens name Owl registry X-1").resolve()
    assert [(it.name, it.registry) for it in navy(game)] == [("Owl", "X-1"), ("Owl II", "CV-02")]


@pytest.mark.parametrize("name", ["300", "7 Samurai", "At"])
def test_a_blueprint_s_name_is_never_taken_for_a_count(name):
    game = table().give("A", f'design "{name}" corvette', f"build {name} at Athens")
    game.give("A", f'build 2 "{name}" at Athens')
    assert list(map(GAME.parse, game.orders("A"))) == game.pending["A"]
    assert len(navy(game.resolve())) == 3


@pytest.mark.parametrize(
    ("count", "options", "cause"),
    [(0, {}, "1 to 50"), (51, {}, "1 to 50"), (3, {"slipways": 2}, "2 ships")],
)
def test_too_few_or_too_many(count, options, cause):
    assert cause in yard(options=options).refusal("A", f"build {count} Picket at Athens")


def harbour():
    names = ["Owl", "Swift Justice", "Fire and Ice"]
    others = [ship("Tower", "A", "Athens", defense=True), ship("Lark", "A", "West")]
    return table(*(ship(name, "A", "Athens") for name in names), *others)


@pytest.mark.parametrize(
    ("typed", "moved"),
    [
        ("Owl, Swift Justice", ["Owl", "Swift Justice"]),
        ('owl and "swift justice" and Lark', ["Owl", "Swift Justice", "Lark"]),
        ("Fire and Ice", ["Fire and Ice"]),
        ('"Owl, Lark"', ["Owl", "Lark"]),
        ("all at athens", ["Owl", "Swift Justice", "Fire and Ice"]),
        ("all ships from West", ["Lark"]),
    ],
)
def test_several_ships_in_one_move(typed, moved):
    game = harbour().give("A", f"move {typed} to Delos")
    assert [GAME.parse(game.orders("A")[0])] == game.pending["A"]
    assert [it.name for it in navy(game.resolve()) if it.at == "Delos"] == moved


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("Owl, Tower", "cannot move"), ("Owl and Lrak", "Lrak"), ("all at Naxos", "no ship at Naxos")],
)
def test_one_wrong_ship_refuses_the_whole_move(typed, cause):
    assert cause in harbour().refusal("A", f"move {typed} to Delos")


def test_ships_that_move_together_arrive_together():
    game = table(ship("Owl", "A", "Athens"), ship("Lion", "A", "Athens", "cruiser"))
    game.give("A", "move Owl, Lion to Delos")
    assert [it.at for it in navy(game.resolve())] == ["Middle", "Middle"]
    assert [it.at for it in navy(game.resolve())] == ["Delos", "Delos"]


def test_several_upgrades_are_checked_together():
    docks = {name: {"owner": "A", "skydock": 4} for name in ("Delos", "Naxos")}
    game = table(planets=docks)
    assert "only one Skydock 5" in game.refusal("A", "upgrade Delos, Naxos")
    game.give("A", "upgrade athens, Delos").resolve()
    assert [game.planets[name].skydock for name in ("Athens", "Delos", "Naxos")] == [4, 5, 4]


def test_a_build_repeats_from_the_blueprint_as_it_stands_until_stopped():
    game = yard().give("A", "build Picket at Athens repeat").resolve(turns=2)
    game.give("A", "design Picket corvette lasers 5").resolve(turns=2)
    game.give("A", "stop repeat at Athens").resolve(turns=3)
    assert [it.design.weapon_points for it in navy(game)] == [2, 2, 2, 5]
    assert "no order to repeat" in game.refusal("A", "stop repeat at Athens")


def test_a_repeat_ends_with_its_blueprint():
    game = yard().give("A", "build Picket at Athens repeat").resolve()
    assert "stopped building Picket" in game.give("A", "retire Picket").resolve().told("A")
    assert not game.queue("A")


def test_the_forecast_pays_for_repeats():
    """Income is 9/9. The Destroyer takes 3 a turn, and the Corvettes 0/6 and 1, then 0/6 and 1."""
    game = table(stock=(20, 3)).give("A", "design Big destroyer", "build Big at Athens pay metals")
    game.give(
        "A", "design Gun corvette lasers 5 missiles 1", "build 2 Gun at Athens repeat pay metals"
    )
    assert game.warnings("A") == ["The next Gun at Athens stalls on turn 2, 3 Volatiles short."]


def test_new_ships_go_to_the_rally_point_until_it_is_stopped():
    game = yard().give("A", "rally Athens to Delos", "build Picket at Athens repeat").resolve()
    assert navy(game)[0].route.arrival == 2
    game.give("A", "stop rally at Athens").resolve(turns=2)
    assert [it.at for it in navy(game)] == ["Delos", "Athens", "Athens"]


@pytest.mark.parametrize("typed", ["fleet home", "to Home"])
def test_new_ships_join_the_fleet_take_its_doctrine_and_follow_it(typed):
    game = yard(ship("Owl", "A", "Delos")).give(
        "A", "fleet Home add Owl", "doctrine Home pods kill"
    )
    game.give("A", f"rally Athens {typed}", "build Picket at Athens name Lark").resolve(turns=2)
    assert game.view("A").secrets.fleets["Home"].ships == ("Owl", "Lark")
    assert (game.ships["Lark"].at, game.ships["Lark"].doctrine.pods) == ("Delos", "kill")


def test_a_rally_is_secret_and_ends_with_its_planet():
    game = yard().give("A", "rally Athens to Delos").resolve()
    assert "Delos" not in game.told(PUBLIC)
    assert not game.edit("planet Athens owner B").view("A").secrets.rallies


def test_a_ship_colonises_on_the_turn_after_it_arrives():
    game = table(ship("Owl", "A", "Athens"), ship("Lark", "A", "Athens"))
    game.give("A", "move all at Athens to Delos colonise")
    assert "Colony on Delos is ready when turn 3 opens." in game.panel("A")["Forecast"]
    assert game.resolve().planets["Delos"].owner is None
    assert game.resolve().planets["Delos"].owner == "A"
    assert game.stock("A") == (127 - 2 + 1, 127 - 4 + 2)


def test_a_colony_on_arrival_can_be_called_off():
    game = table(ship("Owl", "A", "Athens")).give("A", "move Owl to Delos colonize").resolve()
    assert "Cancel the colony" in game.refusal("A", "move Owl to Naxos")
    game.give("A", "cancel Owl", "move Owl to Naxos").resolve(turns=2)
    assert game.view().nations["A"].planets == ("Athens",)


def test_a_settler_that_comes_too_late_is_told():
    game = table(ship("Owl", "A", "Athens"), ship("Spear", "B", "Delos"))
    assert "already belongs" in game.refusal("A", "move Owl to Sparta colonize")
    game.give("A", "move Owl to Delos colonize").give("B", "colonize Delos with Spear").resolve()
    assert "it belongs to B" in game.told("A")


def test_a_scrapped_ship_fights_first_and_refunds_nothing():
    ours = [
        ship("Owl", "A", "Delos", "cruiser", lasers=5),
        ship("Tower", "A", "Athens", defense=True),
    ]
    game = table(*ours, ship("Spear", "B", "Delos"), wars=["AB"]).give("A", "scrap Owl, Tower")
    assert not game.resolve().ships
    assert "A scrapped Owl and Tower." in game.told(PUBLIC)
    assert game.stock("A") == (118, 118)


def test_a_scenario_may_spell_it_dreadnought():
    assert table(ship("Titan", "A", "Athens", "Dreadnought")).ships["Titan"].hull == 16
