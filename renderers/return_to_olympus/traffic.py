"""Ships on the star map: where they are, where they came from and where they are going."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from campaigns.games.return_to_olympus.model.records import Jump, Move, Route
from campaigns.games.return_to_olympus.view import ShipView, View
from renderers.kit import theme
from renderers.kit.canvas import FACET, Canvas
from renderers.kit.geometry import Box, Point, Size, curve, length, stretch
from renderers.kit.labels import Placer
from renderers.kit.masks import Dash
from renderers.kit.sprites import Sprite
from renderers.kit.theme import Colour, Side
from renderers.return_to_olympus import symbols
from renderers.return_to_olympus.layout import Layout
from renderers.return_to_olympus.scenery import side_of

Whereabouts = str | Jump

# Short of half-way, so that fleets that pass each other do not meet.
_TRANSIT_SHARE = 0.46


class Spot(NamedTuple):
    """A place on the map, and how far its symbol reaches."""

    at: Point
    radius: float


class Course(NamedTuple):
    side: Side
    path: list[Point]
    end: Spot
    arrival: int | None = None
    """Set if the move is only planned; 0 if it ends outside the picture."""


class Tag(NamedTuple):
    """A symbol that stands beside a spot."""

    sprite: Sprite
    box: Box
    spot: Spot
    colour: Colour


def whereabouts(ship: ShipView) -> Whereabouts:
    return ship.jump or ship.at or ""


def _spot(layout: Layout, where: Whereabouts) -> Spot | None:
    """None if it is outside the picture."""
    if isinstance(where, Jump):
        start, end = (layout.places.get(system) for system in where)
        if start and end:
            return Spot(start.between(end, _TRANSIT_SHARE), layout.sized(8))
        cut = layout.exits.get(where) or layout.exits.get((where.destination, where.origin))
        return Spot(cut, layout.sized(8)) if cut else None
    if where not in layout.places:
        return None
    if where in layout.orbits:
        return Spot(layout.places[where], layout.gate_radius)
    return Spot(layout.places[where], layout.clearance)


def courses(view: View, layout: Layout) -> list[Course]:
    """Last turn's moves, then the viewer's planned ones."""
    journeys: dict[tuple[str, tuple[Whereabouts, ...], int | None], None] = {}
    for move in view.moves:
        journeys[move.nation, _stops_made(move), None] = None
    for ship in view.ships.values():
        if ship.route:
            journeys[ship.nation, _stops_ahead(view, ship, ship.route), ship.route.arrival] = None
    found = []
    for nation, stops, arrival in journeys:
        # Each nation bows its lines by its own amount, so that two on one way both show.
        bow = layout.sized(14 + 9 * (view.nations[nation].index % 4) + (14 if arrival else 0))
        for spots, is_last in _visible_runs(view, layout, stops):
            if path := _path(spots, bow):
                planned = arrival if is_last or arrival is None else 0
                found.append(Course(side_of(view, nation), path, spots[-1], planned))
    return found


def _stops_made(move: Move) -> tuple[Whereabouts, ...]:
    origin = move.origin or Jump(*move.path[:2])
    end = move.end or Jump(*move.path[-2:])
    return (origin, *move.path[1:-1], end)


def _stops_ahead(view: View, ship: ShipView, route: Route) -> tuple[Whereabouts, ...]:
    systems = [*([ship.jump.destination] if ship.jump else []), *route.jumps]
    return (whereabouts(ship), *systems[:-1], route.destination)


def _visible_runs(
    view: View, layout: Layout, stops: Sequence[Whereabouts]
) -> Iterator[tuple[list[Spot], bool]]:
    """The stretches of a journey that are in the picture, and whether each is its end."""
    run: list[Spot] = []
    for here, there in pairwise(stops):
        start, end = _spot(layout, here), _spot(layout, there)
        crossing = None
        if not (start and end):
            origin = here.origin if isinstance(here, Jump) else view.system_of(here)
            goal = there.destination if isinstance(there, Jump) else view.system_of(there)
            crossing = _spot(layout, Jump(origin, goal))
        first, second = start or crossing, end or crossing
        if first and second:
            run += [second] if run else [first, second]
        if run and not end:
            yield run, False
            run = []
    if run:
        yield run, True


def _path(spots: Sequence[Spot], bow: float) -> list[Point]:
    path = [spots[0].at]
    for here, there in pairwise(spot.at for spot in spots):
        # A hop from a Gate to its own planet swings wide, or it would be all arrowhead.
        hop = len(spots) == 2 and math.dist(here, there) < 3 * max(it.radius for it in spots)
        bulge = (
            0.6 * math.dist(here, there)
            if hop
            else min(bow * (2 if len(spots) == 2 else 1), math.dist(here, there) / 4)
        )
        steps = 10 if hop else max(6, math.ceil(math.dist(here, there) / (0.95 * FACET)))
        path += curve(here, there, bulge, steps)[1:]
    start, end = 0.8 * spots[0].radius, length(path) - 1.15 * spots[-1].radius
    return stretch(path, start, end) if start < end else []


def draw_courses(canvas: Canvas, layout: Layout, drawn: Sequence[Course]) -> None:
    width = layout.sized(7, least=2)
    planning = any(course.arrival is not None for course in drawn)
    for side, path, _, arrival in drawn:
        if arrival is not None:
            canvas.curved_arrow(path, side.light, width + 2, Dash(width / 3, 2.2 * width))
        elif planning:
            # What is past makes way for what is planned.
            canvas.curved_arrow(path, side.shade, max(2, width // 2))
        else:
            canvas.curved_arrow(path, side.colour, width)


def place_tags(view: View, layout: Layout, drawn: Sequence[Course], placer: Placer) -> list[Tag]:
    """Arrival turns, then fleets and Defenses, of which the largest choose first."""
    height = layout.tag_height
    wanted: list[tuple[Sprite, Spot, Colour]] = []
    for side, end, turn in dict.fromkeys((it.side, it.end, it.arrival) for it in drawn):
        if turn:
            wanted.append((symbols.arrival(turn, side.light, height), end, side.light))
    groups = Counter((whereabouts(it), it.nation, it.defense) for it in view.ships.values())
    for (where, nation, defense), ships in groups.most_common():
        if spot := _spot(layout, where):
            side = side_of(view, nation)
            if defense:
                sprite = symbols.defenses(side, ships, height)
            else:
                sprite = symbols.fleet(side, ships, height, where in view.planets)
            wanted.append((sprite, spot, side.colour))
    alarms = [it.planet for it in view.battles] + [
        n for n, it in view.planets.items() if it.besieged
    ]
    for at in filter(None, map(layout.places.get, alarms)):
        placer.block_disc(at, symbols.ALARM_REACH * layout.planet_radius)
    for course in drawn:
        placer.block(
            Box.around(course.path[-1].towards(course.path[-2], height / 4), height / 2, height / 2)
        )
    tags = []
    # Each tag starts looking as far out as the last one at its spot had to go.
    filled: dict[Spot, float] = {}
    for sprite, spot, colour in wanted:
        size = Size(sprite.width - 4, sprite.height - 4)
        radius = filled.get(spot, spot.radius)
        if box := placer.beside(spot.at, radius, size, prefer=-90, reach=layout.sized(220)):
            tags.append(Tag(sprite, box, spot, colour))
            filled[spot] = max(radius, math.dist(spot.at, box.nearest(spot.at)) - height / 2)
    return tags


def draw_tethers(canvas: Canvas, layout: Layout, tags: Sequence[Tag]) -> None:
    """A line from each tag to its place. A fleet in transit has no symbol there, so gets a dot."""
    for _, box, (at, radius), colour in tags:
        canvas.line([at, box.centre], colour, layout.sized(3, least=2))
        if radius < layout.gate_radius:
            canvas.disc(at, radius + 3, theme.NIGHT)
            canvas.disc(at, radius, colour)
