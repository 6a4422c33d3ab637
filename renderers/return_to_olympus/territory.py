"""The star map's ground: who holds each system, and where nations at war meet."""

import math
from collections import defaultdict
from collections.abc import Collection
from itertools import product
from typing import NamedTuple

from PIL import Image, ImageDraw

from campaigns.games.return_to_olympus.model.records import Stance, StarSystem
from campaigns.games.return_to_olympus.view import View
from renderers.kit import masks, theme
from renderers.kit.cache import cached
from renderers.kit.canvas import BAND_EDGE, Canvas
from renderers.kit.geometry import Point, arc, dots
from renderers.kit.masks import Dash
from renderers.kit.sprites import Sprite
from renderers.kit.theme import Side
from renderers.return_to_olympus.layout import Layout
from renderers.return_to_olympus.scenery import side_of

_RIM = 66
"""How far a system's ground reaches beyond its orbit."""
_CORRIDOR = 124
_FRONT = 11
_BARB, _BARB_GAP = 12, 34


class Sector(NamedTuple):
    """A nation's slice of a system, clockwise between two bearings."""

    nation: str
    start: float
    end: float


class Territory:
    def __init__(self, view: View, layout: Layout) -> None:
        self._view, self._layout = view, layout
        self.sectors = {it.name: _sectors(view, layout, it) for it in layout.systems}
        owners: dict[str, set[str]] = defaultdict(set)
        for planet in view.planets.values():
            if planet.owner:
                owners[planet.system].add(planet.owner)
        visitors: dict[str, set[str]] = defaultdict(set)
        for ship in view.ships.values():
            # Ships at a Gate may be only passing through.
            if ship.at and ship.at in view.planets:
                visitors[view.planets[ship.at].system].add(ship.nation)
        self.fronts = [
            (system, other)
            for system, other, _ in layout.lanes()
            if _at_war(view, owners[system], owners[other])
        ]
        """The lanes between colonies of nations at war."""
        self.contested = [
            name
            for name in self.sectors
            if _at_war(view, owners[name] or visitors[name], owners[name] | visitors[name])
        ]
        """The systems where an owner's enemy has a colony or ships in orbit.

        One with no owner is contested when enemies both have ships in orbit there.
        """

    def draw(self, canvas: Canvas) -> None:
        layout = self._layout
        for system in self.sectors:
            self._draw_system(canvas, system)
        for system, other, _ in layout.lanes():
            if other in self.sectors:
                self._draw_corridor(canvas, system, other)
        for system in self.contested:
            width = layout.sized(_FRONT, least=3)
            rim = round(_reach(layout, system) + width / 2)
            canvas.fill(masks.broken_ring(rim, width), layout.places[system], theme.DANGER)
        fronts = set(self.fronts)
        for system, other, end in layout.lanes():
            is_front, is_cut = (system, other) in fronts, other not in self.sectors
            canvas.overlay(_lane(layout, layout.places[system], end, is_front, is_cut))

    def _draw_system(self, canvas: Canvas, system: str) -> None:
        slices = tuple(
            (side_of(self._view, it.nation), it.start, it.end) for it in self.sectors[system]
        )
        if len({side for side, *_ in slices}) == 1:
            slices = ((slices[0][0], 0, 360),)
        if slices or self._layout.detailed:
            canvas.stamp(_ground(_reach(self._layout, system), slices), self._layout.places[system])

    def _draw_corridor(self, canvas: Canvas, system: str, other: str) -> None:
        """Joins two systems into one country, if the same nation faces each from the other."""
        nation = self._facing(system, other)
        if nation and nation == self._facing(other, system):
            canvas.overlay(_corridor(self._layout, system, other, side_of(self._view, nation)))

    def _facing(self, system: str, other: str) -> str | None:
        way = self._layout.places[system].bearing(self._layout.places[other])
        sectors = self.sectors[system]
        return next(
            (it.nation for it in sectors if (way - it.start) % 360 <= it.end - it.start), None
        )


def _reach(layout: Layout, system: str) -> float:
    return layout.orbits[system] + layout.sized(_RIM)


@cached
def _lane(layout: Layout, start: Point, end: Point, is_front: bool, is_cut: bool) -> Canvas:
    canvas, sized = _layer(layout), layout.sized
    width = sized(_FRONT if is_front else 6, least=2)
    dash = Dash(2 * width, 2.2 * width) if is_cut else None
    canvas.line([start, end], theme.DANGER if is_front else theme.FAINT, width, dash)
    if is_front:
        # Barbs, so that it differs from a lane, and from a red nation's traffic, in shape too.
        across = start.bearing(end) + 90
        gap, half = sized(_BARB_GAP, least=12), sized(_BARB, least=4)
        for at in dots([start.towards(end, 2 * gap), end.towards(start, 1.5 * gap)], gap):
            ends = at.polar(half, across), at.polar(-half, across)
            canvas.rule(*ends, theme.DANGER, sized(6, least=2))
    return canvas


@cached
def _corridor(layout: Layout, system: str, other: str, side: Side) -> Canvas:
    canvas, width = _layer(layout), layout.sized(_CORRIDOR, least=12)
    # It starts just within each rim, and so opens it.
    start, end = (
        layout.places[one].towards(
            layout.places[two],
            math.sqrt(max(0, (_reach(layout, one) - BAND_EDGE) ** 2 - (width / 2) ** 2)),
        )
        for one, two in ((system, other), (other, system))
    )
    canvas.band(start, end, side.tint, side.shade, width)
    return canvas


def _layer(layout: Layout) -> Canvas:
    return Canvas(theme.WIDTH, round(layout.field.bottom))


@cached
def _ground(reach: float, slices: tuple[tuple[Side, float, float], ...]) -> Sprite:
    """A system's disc, with its rim already blended into the night."""
    half = math.ceil(reach) + 1
    canvas, at = Canvas(2 * half, 2 * half), Point(half, half)
    if not slices:
        canvas.pie(at, reach, 0, 360, theme.PANEL)
    for number, (side, start, end) in enumerate(slices):
        if not number:
            canvas.pie(at, reach - 3, 0, 360, side.tint)
            canvas.ring(at, reach, side.shade, BAND_EDGE)
        elif side != slices[0][0]:
            canvas.pie(at, reach - 3, start, end, side.tint)
            canvas.line(arc(at, reach - BAND_EDGE / 2, start, end), side.shade, BAND_EDGE)
    stencil = Image.new("1", (2 * half, 2 * half))
    ImageDraw.Draw(stencil).circle(at, half, 1)
    return Sprite(canvas.image, -half, -half, stencil)


def _sectors(view: View, layout: Layout, system: StarSystem) -> list[Sector]:
    """Each colony holds the ground half-way round to the next."""
    gate = layout.places[system.name]
    colonies = sorted(
        (round(gate.bearing(layout.places[name])), owner)
        for name in system.planets
        if (owner := view.planets[name].owner)
    )
    if not colonies:
        return []
    ways = [colonies[-1][0] - 360, *(way for way, _ in colonies), colonies[0][0] + 360]
    return [
        Sector(owner, (ways[number] + way) / 2, (way + ways[number + 2]) / 2)
        for number, (way, owner) in enumerate(colonies)
    ]


def _at_war(view: View, some: Collection[str], others: Collection[str]) -> bool:
    return any(
        view.nations[one].stance(other) is Stance.WAR for one, other in product(some, others)
    )
