"""How ships moved and will move, drawn beside the lanes between Gates."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from campaigns.games.return_to_olympus.model.records import Route
from campaigns.games.return_to_olympus.view import ShipView, View
from renderers.kit import theme
from renderers.kit.canvas import Canvas
from renderers.kit.geometry import Box, Point, curve, dots, length, stretch
from renderers.kit.theme import Side
from renderers.return_to_olympus.layout import Layout
from renderers.return_to_olympus.names import place_names
from renderers.return_to_olympus.scenery import side_of

TRANSIT_SHARE = 0.46
"""Where a fleet in transit is shown: short of half-way, so that two that pass do not meet."""
_LARGE_FORCE = 5
"""So many ships on one lane get a heavier stroke."""

_FIRST_TRACK, _TRACK_GAP, _WIDEST_TRACK = 21, 17, 56
# How far a stroke's end may draw back from a name or a planet, as shares of the lane.
_RETREATS = (0, 0.03, 0.06, 0.09, 0.12, 0.15)

Lane = tuple[str, str]
"""Two systems, in alphabetical order."""


class _User(NamedTuple):
    nation: str
    planned: bool


class _Leg(NamedTuple):
    """A jump, or the part of it between two shares of the way along its lane."""

    start: float
    end: float
    ships: int


class Stroke(NamedTuple):
    """All of one nation's traffic on one lane."""

    side: Side
    lane: Lane
    ends: tuple[Point, Point]
    heads: tuple[tuple[Point, Point], ...]
    """For each way that ships went: a point behind them, and how far the furthest got."""
    ships: int
    planned: bool


class Hop(NamedTuple):
    """The part of a planned move that lies within a system."""

    side: Side
    path: tuple[Point, ...]
    arrives: bool


class Traffic:
    """Last turn's moves between systems, and the viewer's planned moves."""

    def __init__(self, view: View, layout: Layout) -> None:
        self._layout = layout
        self.strokes = [
            stroke
            for lane, users in _legs(view).items()
            for stroke in _strokes(view, layout, lane, users)
        ]
        self.hops = list(dict.fromkeys(_hops(view, layout, self.strokes)))
        self.moved = any(not stroke.planned for stroke in self.strokes)
        self.plans: list[Sequence[Point]] = [it.ends for it in self.strokes if it.planned]
        self.plans += [hop.path for hop in self.hops]

    @property
    def tips(self) -> Iterator[Point]:
        """The middle of each arrowhead, which no tag should hide."""
        heads = [head for stroke in self.strokes for head in stroke.heads]
        heads += [(hop.path[-2], hop.path[-1]) for hop in self.hops if hop.arrives]
        return (tip.towards(tail, self._layout.sized(10)) for tail, tip in heads)

    def draw(self, canvas: Canvas) -> None:
        sized = self._layout.sized
        for side, _, (start, end), heads, ships, planned in self.strokes:
            if planned:
                continue
            # What is past makes way for what is planned.
            colour = side.shade if self.plans else side.colour
            width = sized(9 if ships >= _LARGE_FORCE else 4.5, least=2)
            size = sized(15, least=4) + width
            tips = [tip for _, tip in heads]
            for head in heads:
                canvas.arrowhead(head, colour, size)
            # A shaft that ran right to the tip would blunt it.
            first = start.towards(end, size) if start in tips else start
            last = end.towards(start, size) if end in tips else end
            canvas.rule(first, last, colour, width)
        for stroke in self.strokes:
            if stroke.planned:
                self._dotted(canvas, stroke.side, stroke.ends, stroke.heads)
        for side, path, arrives in self.hops:
            self._dotted(canvas, side, path, [path] if arrives else [])

    def _dotted(
        self, canvas: Canvas, side: Side, path: Sequence[Point], heads: Sequence[Sequence[Point]]
    ) -> None:
        radius = self._layout.sized(6, least=2)
        for dot in dots(path, 3 * radius):
            if all(math.dist(dot, head[-1]) > 4 * radius for head in heads):
                canvas.disc(dot, radius + 2, theme.NIGHT)
                canvas.disc(dot, radius, side.light)
        for head in heads:
            canvas.arrowhead(head, side.light, 5 * radius)


def _lane(one: str, other: str) -> Lane:
    return (one, other) if one < other else (other, one)


def _path(view: View, ship: ShipView, route: Route) -> tuple[str, ...]:
    """The systems on its way, from the one that it is in or has just left."""
    return (*(ship.jump or [view.system_of(ship.at or "")]), *route.jumps)


def _legs(view: View) -> dict[Lane, dict[_User, list[_Leg]]]:
    found: dict[Lane, dict[_User, list[_Leg]]] = defaultdict(lambda: defaultdict(list))

    def note(user: _User, path: Sequence[str], ships: int, first: float, last: float) -> None:
        for number, (here, there) in enumerate(pairwise(path), 1):
            start, end = first if number == 1 else 0, last if number == len(path) - 1 else 1
            # Ships that spent the whole turn in one jump still show which way they are going.
            start = 0 if start == end else start
            leg = _Leg(start, end, ships) if here < there else _Leg(1 - start, 1 - end, ships)
            found[_lane(here, there)][user].append(leg)

    for move in view.moves:
        first, last = 0 if move.origin else TRANSIT_SHARE, 1 if move.end else TRANSIT_SHARE
        note(_User(move.nation, False), move.path, len(move.ships), first, last)
    for ship in view.ships.values():
        if ship.route:
            path = _path(view, ship, ship.route)
            note(_User(ship.nation, True), path, 1, TRANSIT_SHARE if ship.jump else 0, 1)
    return found


def _strokes(
    view: View, layout: Layout, lane: Lane, users: dict[_User, list[_Leg]]
) -> Iterator[Stroke]:
    """Each has a track of its own, on alternate sides. Plans, then large forces, lie nearest."""
    start = layout.places.get(lane[0]) or layout.exits.get((lane[1], lane[0]))
    end = layout.places.get(lane[1]) or layout.exits.get(lane)
    if not (start and end) or start == end:
        return
    # The stub of a lane that leaves the picture is too short for more than which way a plan goes.
    if not all(system in layout.places for system in lane):
        users = {
            user: [_Leg(it.start > it.end, it.start < it.end, it.ships) for it in legs]
            for user, legs in users.items()
            if user.planned
        }
    ships = {user: sum(leg.ships for leg in legs) for user, legs in users.items()}
    gap = min(_TRACK_GAP, (_WIDEST_TRACK - _FIRST_TRACK) / max(1, (len(users) - 1) // 2))
    for number, user in enumerate(sorted(users, key=lambda it: (not it.planned, -ships[it]))):
        aside = layout.sized(_FIRST_TRACK + gap * (number // 2), least=3)
        across = start.bearing(end) + (90 if number % 2 else -90)
        track = _track(layout, lane, start.polar(aside, across), end.polar(aside, across))
        legs = users[user]
        low, high = min(min(it[:2]) for it in legs), max(max(it[:2]) for it in legs)
        heads = []
        if onward := [it.end for it in legs if it.start < it.end]:
            heads.append((track.at(low), track.at(max(onward))))
        if back := [it.end for it in legs if it.start > it.end]:
            heads.append((track.at(high), track.at(min(back))))
        ends = track.at(low), track.at(high)
        side = side_of(view, user.nation)
        yield Stroke(side, lane, ends, tuple(heads), ships[user], user.planned)


class _Track(NamedTuple):
    """A line beside a lane, of which only the part between two shares is drawn on."""

    start: Point
    end: Point
    least: float
    most: float

    def at(self, share: float) -> Point:
        return self.start.between(self.end, min(max(share, self.least), self.most))


@lru_cache(maxsize=2048)
def _track(layout: Layout, lane: Lane, start: Point, end: Point) -> _Track:
    """It stops at each system's orbit, or sooner if an arrowhead would be hidden there."""
    placer, size = place_names(layout).placer, layout.sized(10)
    # Room must be left for a stroke that stops in transit. A lane that is cut off has none.
    most = 0.34 if all(system in layout.orbits for system in lane) else 0.6

    def margin(system: str, near: Point, far: Point) -> float:
        if system not in layout.orbits:
            return 0
        least = min(most, layout.orbits[system] / math.dist(near, far))
        for share in (min(most, least + retreat) for retreat in _RETREATS):
            if placer.is_free(Box.around(near.between(far, share).towards(far, size), size, size)):
                return share
        return least

    return _Track(start, end, margin(lane[0], start, end), 1 - margin(lane[1], end, start))


def _hops(view: View, layout: Layout, strokes: Sequence[Stroke]) -> Iterator[Hop]:
    """From each ship's planet to its first lane, and from its last lane to its goal."""
    plans = {(stroke.side, stroke.lane): stroke for stroke in strokes if stroke.planned}

    def mouth(side: Side, system: str, other: str) -> Point:
        return plans[side, _lane(system, other)].ends[system > other]

    for ship in view.ships.values():
        if not ship.route:
            continue
        side, origin, goal = side_of(view, ship.nation), ship.at or "", ship.route.destination
        path = _path(view, ship, ship.route)
        if len(path) > 1 and origin in view.planets and origin in layout.places:
            way = _round_gate(layout, path[0], layout.places[origin], mouth(side, *path[:2]))
            yield Hop(side, tuple(way), arrives=False)
        if goal not in layout.places or (len(path) > 1 and goal not in view.planets):
            continue
        start = mouth(side, path[-1], path[-2]) if len(path) > 1 else layout.places[origin]
        way = _round_gate(layout, path[-1], start, layout.places[goal])
        short = layout.clearance if goal in view.planets else layout.gate_radius + 3
        if way := stretch(way, 0, length(way) - short):
            yield Hop(side, tuple(way), arrives=True)


def _round_gate(layout: Layout, system: str, start: Point, end: Point) -> list[Point]:
    """A bow that swings wide of the system's Gate."""
    gate, middle = layout.places[system], start.between(end)
    if gate in (start, end):
        # Straight, so short a way would be all arrowhead.
        return curve(start, end, 0.5 * math.dist(start, end))
    right = middle.polar(1, start.bearing(end) + 90)
    outward = 1 if math.dist(gate, right) >= math.dist(gate, middle) else -1
    bulge = max(0, 0.7 * layout.orbits[system] - math.dist(gate, middle))
    return curve(start, end, outward * bulge)
