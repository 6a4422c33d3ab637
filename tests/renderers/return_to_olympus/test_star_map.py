from collections import Counter
from dataclasses import replace
from itertools import combinations, pairwise

import pytest

from campaigns.core.events import BOARD, PUBLIC, Subject
from campaigns.games.return_to_olympus.model.records import Planet, StarSystem
from campaigns.games.return_to_olympus.model.resources import Resources
from renderers.kit import theme
from renderers.return_to_olympus import board, draw, symbols
from renderers.return_to_olympus.names import place_names
from renderers.return_to_olympus.tags import place_tags
from renderers.return_to_olympus.traffic import Traffic
from tests.campaigns.games.return_to_olympus.positions import ship, table
from tests.renderers.checks import assert_legible, assert_postable, written
from tests.renderers.return_to_olympus.views import galaxy, odd_names, plain_names


def tags_of(view, layout):
    placer = place_names(layout).placer.copy()
    return place_tags(view, layout, Traffic(view, layout), placer)


@pytest.mark.parametrize("names", [plain_names, odd_names])
@pytest.mark.parametrize(("nations", "ships"), [(2, 10), (4, 60), (8, 200), (80, 500)])
def test_no_label_lies_over_another(nations, ships, names):
    view = galaxy(nations, ships, names)
    for framing in (*board.galaxy(view), board.zoomed(view, next(iter(view.planets)))):
        canvas = framing.compose(view)
        assert_legible(canvas)
        if framing.layout.detailed:
            tags = [tag.box for tag in tags_of(view, framing.layout)]
            boxes = tags + [lettering.box for lettering in canvas.lettering]
            assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))


@pytest.mark.parametrize(("nations", "ships"), [(2, 10), (4, 60), (8, 200)])
def test_every_planet_system_and_fleet_is_shown(nations, ships):
    view = galaxy(nations, ships)
    whole = next(board.galaxy(view))
    text = Counter(written(whole.compose(view)))
    assert {*view.planets, *map(str.upper, view.systems), *view.nations, "Turn 12"} <= set(text)
    figures = Counter(
        f"{it.resources} ×{it.skydock}" if it.owner else str(it.resources)
        for it in view.planets.values()
    )
    assert figures <= text
    fleets = {(ship.at, ship.jump, ship.nation, ship.defense) for ship in view.ships.values()}
    arrivals = 1
    assert len(tags_of(view, whole.layout)) == len(fleets) + arrivals


@pytest.mark.parametrize(("nations", "pictures"), [(2, 1), (4, 1), (8, 2)])
def test_only_a_large_galaxy_comes_with_a_close_up(nations, pictures):
    drawn = list(draw(galaxy(nations), BOARD))
    assert len({picture.filename for picture in drawn}) == pictures
    for picture in drawn:
        assert_postable(picture)


def test_the_close_up_is_of_the_battle_but_for_a_seat_of_its_own_affairs():
    view = replace(galaxy(8), conquests=())
    assert [*board.galaxy(view)][1].title.endswith(view.system_of(view.battles[0].planet))
    besieged = next(planet for planet in view.planets.values() if planet.besieged)
    own = replace(view, seat=besieged.owner, battles=())
    assert [*board.galaxy(own)][1].title.endswith(besieged.system)


def test_a_planned_move_runs_from_the_ship_to_its_goal_and_bears_its_turn():
    view = galaxy(4)
    layout = next(board.galaxy(view)).layout
    ship = next(ship for ship in view.ships.values() if ship.route)
    traffic, goal = Traffic(view, layout), layout.places[ship.route.destination]
    lanes = {frozenset(it.lane) for it in traffic.strokes if it.planned}
    assert lanes == set(map(frozenset, pairwise([view.system_of(ship.at), *ship.route.jumps])))
    leaving, arriving = traffic.hops
    assert leaving.path[0] == layout.places[ship.at]
    assert arriving.path[-1] == pytest.approx(goal, abs=1.5 * layout.planet_radius)
    tag = tags_of(view, layout)[0]
    assert tag.spot.at == goal
    assert tag.sprite is symbols.arrival(15, theme.side(0).light, layout.tag_height)


def test_a_siege_is_white_and_dated_where_a_battle_is_red():
    view = galaxy(4)
    besieged = next(planet for planet in view.planets.values() if planet.besieged)
    view = replace(view, planets={**view.planets, besieged.name: replace(besieged, falls_on=14)})
    whole = next(board.galaxy(view))
    canvas, radius = whole.compose(view), whole.layout.planet_radius

    def colours(planet):
        ring = (whole.layout.places[planet].polar(1.22 * radius, way) for way in range(0, 360, 30))
        return {canvas.image.getpixel(at.rounded()) for at in ring}

    assert colours(besieged.name) == {theme.INK}
    assert colours(view.battles[0].planet) == {theme.DANGER}
    assert "falls T14" in written(canvas)


def test_names_stay_put_as_the_game_goes_on():
    view = galaxy(4)
    early, late = replace(view, ships={}, moves=(), battles=()), view
    places = [
        {it for it in next(board.galaxy(it)).compose(it).lettering if it.text in view.planets}
        for it in (early, late)
    ]
    assert places[0] == places[1]


@pytest.mark.parametrize(
    "spots", [[(0, 0)], [(5, 5)] * 6, [(0, y) for y in range(5)], [(0, 0), (1e-9, 0), (1e9, 3)]]
)
@pytest.mark.parametrize("planets_each", [0, 1, 8])
def test_any_chart_of_a_galaxy_can_be_read(spots, planets_each):
    systems, planets = {}, {}
    for number, (x, y) in enumerate(spots):
        name, here = f"S{number}", tuple(f"P{number}-{n}" for n in range(planets_each))
        gates = tuple(f"S{n}" for n in (number - 1, number + 1) if 0 <= n < len(spots))
        systems[name] = StarSystem(name, x, y, gates, here)
        planets |= {planet: Planet(planet, name, Resources(1, 2)) for planet in here}
    nothing = {"ships": {}, "nations": {}, "moves": (), "battles": (), "conquests": ()}
    view = replace(galaxy(2), systems=systems, planets=planets, **nothing)
    canvas = next(board.galaxy(view)).compose(view)
    assert_legible(canvas)
    assert set(planets) <= set(written(canvas))
    assert_legible(board.zoomed(view, "S0").compose(view))


def test_alt_text_tells_the_news_and_the_nations():
    view = galaxy(4)
    [picture] = draw(view, BOARD)
    [conquest] = view.conquests
    assert f"Battle at {view.battles[0].planet}." in picture.alt
    assert f"{conquest.planet} fell to {conquest.winner}." in picture.alt
    assert all(f"{nation}: " in picture.alt for nation in view.nations)


def test_a_zoom_lists_the_ships_there():
    view = galaxy(4)
    ship = next(it for it in view.ships.values() if it.at in view.planets and not it.defense)
    [picture] = draw(view, Subject("board", ship.at.upper()))
    assert f"At {ship.at}, {ship.nation}: " in picture.alt
    assert ship.label in written(board.zoomed(view, ship.at).compose(view))


def test_the_map_dates_the_truce_a_new_war_and_a_siege():
    def told(view):
        return next(draw(view, BOARD)).alt

    game = table(
        ship("Owl", "A", "Thebes"), wars=["AC"], options={"preset": "standard", "truce": 1}
    )
    assert "Truce until turn 2." in told(game.view(PUBLIC))
    game.give("A", "siege Thebes").resolve().give("A", "war B")
    assert "War from turn 3: A and B." in told(game.planned("A"))
    assert "War from" not in told(game.view(PUBLIC))
    assert "Thebes (falls on turn 3)" in told(game.view(PUBLIC))
    assert "War from turn 3: A and B." in told(game.resolve().view(PUBLIC))
