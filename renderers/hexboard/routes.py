"""What runs from hex to hex: roads and railways, and signs across a hexside."""

from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

from campaigns.wargame.hexes import Hex, Hexside
from campaigns.wargame.maps import HexMap
from renderers.hexboard import glyphs
from renderers.hexboard.grid import Cell, Grid
from renderers.hexboard.look import Look, Sign, Stroke
from renderers.kit import masks
from renderers.kit.cache import cached
from renderers.kit.canvas import Canvas
from renderers.kit.geometry import ORIGIN, Point, length, stretch
from renderers.kit.masks import Mask

_CURVE_STEPS = 8


class _Junction(NamedTuple):
    """A route within one hex."""

    gates: tuple[Point, ...]
    """The middles of the sides that it crosses, from the hex's centre."""
    over_water: bool

    def courses(self) -> list[list[Point]]:
        """A bend between two sides, or else spokes."""
        if len(self.gates) == 1 and self.over_water:
            return [[self.gates[0], self.gates[0].between(ORIGIN)]]
        if len(self.gates) != 2:
            return [[gate, ORIGIN] for gate in self.gates]
        start, end = self.gates
        shares = (step / _CURVE_STEPS for step in range(_CURVE_STEPS + 1))
        return [[start.between(ORIGIN, t).between(ORIGIN.between(end, t), t) for t in shares]]


def stamp_across(canvas: Canvas, grid: Grid, sign: Sign, side: Hexside) -> None:
    """A hexside's glyph is drawn with the hexside upright, from 0,-25 to 0,25."""
    one, other = map(grid.centre, side)
    if not grid.window.grown(grid.cell.width).holds(one):
        return
    turn = round(one.bearing(other) / 30) * 30
    canvas.stamp(glyphs.sprite(sign.glyph, grid.cell.width, turn=turn), one.between(other))


def draw_routes(canvas: Canvas, look: Look, map: HexMap, grid: Grid) -> None:
    for kind, way in look.routes.items():
        links: dict[Hex, list[Hex]] = defaultdict(list)
        for side in map.hexsides(kind):
            links[side.first].append(side.second)
            links[side.second].append(side.first)
            crossed = (look.hexsides.get(feature) for feature in map.between(*side))
            if any(sign and sign.bridged for sign in crossed):
                stamp_across(canvas, grid, look.markers["bridge"], side)
        junctions = {}
        for hex in grid.touching(links):
            at = grid.centre(hex)
            onward = (grid.centre(other) for other in _run_off(map, hex, links[hex]))
            gates = tuple(Point((x - at.x) / 2, (y - at.y) / 2) for x, y in onward)
            junctions[at] = junction = _Junction(gates, look.terrain[map[hex]].bridged)
            if junction.over_water and len(links[hex]) > 1:
                _draw(canvas, grid.cell, {at: junction}, look.routes["bridge"].strokes)
        _draw(canvas, grid.cell, junctions, way.strokes)


def _run_off(map: HexMap, hex: Hex, others: list[Hex]) -> list[Hex]:
    """A route that ends at the map's edge is drawn leaving it."""
    ahead = hex.step(hex.neighbours().index(others[0]) + 3)
    return [*others, ahead] if len(others) == 1 and ahead not in map else others


def _draw(
    canvas: Canvas, cell: Cell, junctions: dict[Point, _Junction], strokes: tuple[Stroke, ...]
) -> None:
    for stroke in strokes:
        for at, junction in junctions.items():
            canvas.fill(_mask(junction, cell, stroke), at, stroke.colour)


@cached
def _mask(junction: _Junction, cell: Cell, stroke: Stroke) -> Mask:
    width = stroke.width * cell.width / glyphs.SPAN
    parts = (it for path in junction.courses() for it in dashes(path, stroke, 2 * cell.half_height))
    return Mask(tuple(it for part in parts for it in masks.stroke(tuple(part), width, None).pieces))


def dashes(path: list[Point], stroke: Stroke, hex_height: float) -> list[list[Point]]:
    """The whole path, or evenly spaced lengths of it that match up from hex to hex."""
    if not stroke.dashes:
        return [path]
    whole = length(path)
    count = max(1, round(stroke.dashes * whole / hex_height))
    marks = [whole * step / count for step in range(count + 1)]
    return [stretch(path, 0.68 * a + 0.32 * b, 0.32 * a + 0.68 * b) for a, b in pairwise(marks)]
