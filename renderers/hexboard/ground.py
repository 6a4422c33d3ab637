"""The layer that seldom changes: terrain, hexsides, routes and coordinates."""

import math
from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple
from zlib import crc32

from PIL import Image

from campaigns.core.wargame.hexes import Hex, Hexside
from campaigns.core.wargame.maps import HexMap
from renderers.hexboard import glyphs
from renderers.hexboard.grid import READABLE_PITCH, RULER, Cell, Grid
from renderers.hexboard.look import Look, Sign, Stroke, Terrain
from renderers.kit import theme
from renderers.kit.cache import cached
from renderers.kit.canvas import Align, Canvas
from renderers.kit.geometry import ORIGIN, Box, Point, length, stretch
from renderers.kit.sprites import Sketch, Sprite
from renderers.kit.text import Style
from renderers.kit.theme import Colour

_SMALLEST_NUMBERED = 44
_CURVE_STEPS = 8


class Number(NamedTuple):
    """A hex's coordinates, as written in it."""

    box: Box
    style: Style
    under: Image.Image


@dataclass(frozen=True)
class Ground:
    """Its methods draw on a copy of its canvas, so that no hex's number is left half covered."""

    canvas: Canvas
    numbers: dict[Hex, Number]

    @property
    def nbytes(self) -> int:
        patches = (number.under for number in self.numbers.values())
        return self.canvas.nbytes + sum(4 * patch.width * patch.height for patch in patches)

    def number_under(self, hex: Hex, box: Box) -> bool:
        return hex in self.numbers and self.numbers[hex].box.overlaps(box)

    def rub_out(self, canvas: Canvas, hex: Hex) -> None:
        if number := self.numbers.get(hex):
            canvas.image.paste(number.under, (int(number.box.left), int(number.box.top)))

    def rewrite(self, canvas: Canvas, hex: Hex) -> None:
        if number := self.numbers.get(hex):
            canvas.text(number.box.centre, str(hex), number.style, Align.CENTRE)


def ground(look: Look, map: HexMap, grid: Grid) -> Ground:
    return (_whole if grid.whole else _part)(look, map, grid)


def _paint(look: Look, map: HexMap, grid: Grid) -> Ground:
    canvas = Canvas(theme.WIDTH, int(grid.window.bottom))
    hexes = grid.touching(map)
    for hex in hexes:
        terrain = look.terrain[map[hex]]
        sprite = tile(terrain, grid.cell, _variant(terrain, hex, grid), _shade(terrain, hex))
        canvas.stamp(sprite, grid.centre(hex))
    _draw_rims(canvas, look, map, grid, hexes)
    for kind, sign in look.hexsides.items():
        for side in map.hexsides(kind):
            stamp_across(canvas, grid, sign, side)
    _draw_routes(canvas, look, map, grid)
    if grid.whole:
        _draw_rulers(canvas, map, grid)
    return Ground(canvas, _draw_numbers(canvas, look, map, grid, hexes))


# Close-ups are many and short-lived, so they must not push whole boards out of the cache.
_whole = cached(megabytes=52)(_paint)
_part = cached(megabytes=18)(_paint)


@cached(megabytes=16)
def tile(
    terrain: Terrain, cell: Cell, variant: int | None = 0, fill: Colour | None = None
) -> Sprite:
    sketch = Sketch(cell.width + 4, 2 * cell.half_height + 4)
    sketch.polygon(cell.corners(), fill or terrain.fill)
    if variant is not None:
        terrain.glyphs[variant].draw(sketch, ORIGIN, cell.width, terrain.grid, terrain.fill)
    sketch.outline(cell.corners(), terrain.grid, 2 if cell.is_roomy else 1.5)
    return sketch.sprite()


def _variant(terrain: Terrain, hex: Hex, grid: Grid) -> int | None:
    """A whole board compresses well only if few of its hexes differ: it has one to each shade."""
    variant = crc32(bytes(hex)) // 7 % len(terrain.glyphs)
    if not grid.whole:
        return variant
    if len(terrain.shades) == 1:
        return 0
    return variant if variant == terrain.shades.index(_shade(terrain, hex)) else None


def _shade(terrain: Terrain, hex: Hex) -> Colour:
    """Plain ground drifts between its shades, so that a map does not look like wallpaper."""
    x, y = hex.centre
    drift = math.sin(0.5 * x + 1.6 * math.sin(0.37 * y)) + math.sin(0.45 * y + math.sin(0.6 * x))
    shades = terrain.shades
    return shades[min(len(shades) - 1, int((drift + 2) / 4 * len(shades)))]


def stamp_across(canvas: Canvas, grid: Grid, sign: Sign, side: Hexside) -> None:
    """A hexside's glyph is drawn with the hexside upright, from 0,-25 to 0,25."""
    one, other = map(grid.centre, side)
    turn = round(one.bearing(other) / 30) * 30
    canvas.stamp(glyphs.sprite(sign.glyph, grid.cell.width, turn=turn), one.between(other))


def _draw_rims(canvas: Canvas, look: Look, map: HexMap, grid: Grid, hexes: list[Hex]) -> None:
    rims = {hex: look.terrain[kind].rim for hex, kind in map.terrain.items()}
    for hex in hexes:
        if rim := rims[hex]:
            corners = grid.cell.corners(grid.centre(hex))
            for way, other in enumerate(hex.neighbours()):
                if rims.get(other, rim) != rim:
                    canvas.line([corners[way], corners[(way + 1) % 6]], rim, grid.cell.pitch / 18)


def _draw_routes(canvas: Canvas, look: Look, map: HexMap, grid: Grid) -> None:
    for kind, way in look.routes.items():
        links: dict[Hex, list[Hex]] = defaultdict(list)
        for side in map.hexsides(kind):
            links[side.first].append(side.second)
            links[side.second].append(side.first)
            crossed = (look.hexsides.get(feature) for feature in map.between(*side))
            if any(sign and sign.bridged for sign in crossed):
                stamp_across(canvas, grid, look.markers["bridge"], side)
        paths = []
        for hex in grid.touching(links):
            over_water = look.terrain[map[hex]].bridged
            for path in _courses(grid, hex, _run_off(map, hex, links[hex]), over_water):
                paths.append(path)
                if over_water and len(links[hex]) > 1:
                    _stroke(canvas, grid.cell, [path], look.routes["bridge"].strokes)
        _stroke(canvas, grid.cell, paths, way.strokes)


def _run_off(map: HexMap, hex: Hex, others: list[Hex]) -> list[Hex]:
    """A route that ends at the map's edge is drawn leaving it."""
    ahead = hex.step(hex.neighbours().index(others[0]) + 3)
    return [*others, ahead] if len(others) == 1 and ahead not in map else others


def _courses(grid: Grid, hex: Hex, others: list[Hex], over_water: bool) -> list[list[Point]]:
    """A route's lines within one hex: a bend between two sides, or else spokes."""
    centre = grid.centre(hex)
    gates = [centre.between(grid.centre(other)) for other in others]
    if len(gates) == 1 and over_water:
        return [[gates[0], gates[0].between(centre)]]
    if len(gates) != 2:
        return [[gate, centre] for gate in gates]
    start, end = gates
    shares = (step / _CURVE_STEPS for step in range(_CURVE_STEPS + 1))
    return [[start.between(centre, t).between(centre.between(end, t), t) for t in shares]]


def _stroke(
    canvas: Canvas, cell: Cell, paths: list[list[Point]], strokes: tuple[Stroke, ...]
) -> None:
    for stroke in strokes:
        for path in paths:
            for part in dashes(path, stroke, 2 * cell.half_height):
                canvas.line(part, stroke.colour, stroke.width * cell.width / glyphs.SPAN)


def dashes(path: list[Point], stroke: Stroke, hex_height: float) -> list[list[Point]]:
    """The whole path, or evenly spaced lengths of it that match up from hex to hex."""
    if not stroke.dashes:
        return [path]
    whole = length(path)
    count = max(1, round(stroke.dashes * whole / hex_height))
    marks = [whole * step / count for step in range(count + 1)]
    return [stretch(path, 0.68 * a + 0.32 * b, 0.32 * a + 0.68 * b) for a, b in pairwise(marks)]


def _draw_rulers(canvas: Canvas, map: HexMap, grid: Grid) -> None:
    style = Style(min(26, int(grid.cell.pitch * 0.62)), theme.MUTED, bold=True)
    west = grid.centre(Hex(1, 1)).x - grid.cell.width / 2 - RULER / 2
    east = grid.centre(Hex(map.columns, 1)).x + grid.cell.width / 2 + RULER / 2
    for column in range(1, map.columns + 1):
        x = grid.centre(Hex(column, 1)).x
        for y in (grid.window.top + RULER / 2, grid.window.bottom - RULER / 2):
            canvas.text(Point(x, y), f"{column:02}", style, Align.CENTRE)
    for row in range(1, map.rows + 1):
        for x, column in ((west, 1), (east, map.columns)):
            canvas.text(Point(x, grid.centre(Hex(column, row)).y), f"{row:02}", style, Align.CENTRE)


def _draw_numbers(
    canvas: Canvas, look: Look, map: HexMap, grid: Grid, hexes: list[Hex]
) -> dict[Hex, Number]:
    cell = grid.cell
    if cell.pitch < _SMALLEST_NUMBERED:
        return {}
    size = round(6.5 + cell.pitch / 7.5)
    numbers = {}
    for hex in hexes:
        terrain = look.terrain[map[hex]]
        style = Style(size, terrain.number, halo=_shade(terrain, hex))
        at = grid.centre(hex).moved(0, -cell.half_height + round(0.5 * size + cell.pitch / 22))
        box = Box.around(at, 2 * round(1.5 * size), 2 * round(0.6 * size))
        # On a crowded board, every other row is enough to find a hex by.
        wanted = hex.row % 2 or cell.pitch >= READABLE_PITCH or terrain.landmark
        if wanted and grid.window.encloses(box):
            numbers[hex] = Number(box, style, canvas.image.crop(box))
            canvas.text(at, str(hex), style, Align.CENTRE)
            # It may be rubbed out, so it is no part of what every copy says.
            canvas.lettering.pop()
    return numbers
