"""The layer that seldom changes: terrain, hexsides, routes and coordinates."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple
from zlib import crc32

from PIL import Image

from campaigns.wargame.hexes import Hex
from campaigns.wargame.maps import HexMap
from renderers.hexboard.grid import READABLE_PITCH, RULER, Cell, Grid
from renderers.hexboard.look import Look, Terrain
from renderers.hexboard.routes import draw_routes, stamp_across
from renderers.kit import masks, theme
from renderers.kit.cache import Budget, cached
from renderers.kit.canvas import Align, Canvas, Lettering
from renderers.kit.geometry import ORIGIN, Box, Point
from renderers.kit.masks import Mask
from renderers.kit.sprites import Sketch, Sprite
from renderers.kit.text import Style
from renderers.kit.theme import Colour

_SMALLEST_NUMBERED = 44


class Number(NamedTuple):
    """A hex's coordinates, as written in it."""

    box: Box
    style: Style
    under: Image.Image


@dataclass(frozen=True)
class Ground:
    """Its methods draw on its `canvas`, so that no hex's number is left half covered."""

    image: Image.Image
    lettering: list[Lettering]
    numbers: dict[Hex, Number]

    @property
    def nbytes(self) -> int:
        patches = (number.under for number in self.numbers.values())
        depth = 1 if self.image.mode == "P" else 4
        own = depth * self.image.width * self.image.height
        return own + sum(1024 + 4 * patch.width * patch.height for patch in patches)

    def canvas(self, height: int) -> Canvas:
        canvas = Canvas(theme.WIDTH, height)
        canvas.image.paste(self.image)
        canvas.lettering = self.lettering.copy()
        return canvas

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
    _draw_tiles(canvas, look, map, grid, hexes)
    _draw_rims(canvas, look, map, grid, hexes)
    for kind, sign in look.hexsides.items():
        for side in map.hexsides(kind):
            stamp_across(canvas, grid, sign, side)
    draw_routes(canvas, look, map, grid)
    if grid.whole:
        _draw_rulers(canvas, map, grid)
    return Ground(canvas.image, canvas.lettering, _draw_numbers(canvas, look, map, grid, hexes))


@cached
def _whole(look: Look, map: HexMap, grid: Grid) -> Ground:
    """Kept in the palette's colours, so that four times as many maps fit."""
    painted = _paint(look, map, grid)
    image = painted.image.crop((0, 0, grid.window.right, grid.window.bottom))
    return replace(painted, image=look.palette.indexed(image))


# Close-ups are many and short-lived, so they must not push whole boards out of the cache.
_part = Budget(megabytes=10).cached(_paint)


def _draw_tiles(canvas: Canvas, look: Look, map: HexMap, grid: Grid, hexes: list[Hex]) -> None:
    """From west to east. Within the map a hex blends in only its western point, for speed.

    The rest is stamped as a solid box, whose spare corners the next column covers.
    """
    for hex in hexes:
        terrain, at = look.terrain[map[hex]], grid.centre(hex)
        kind = terrain, grid.cell, _variant(terrain, hex, grid), _shade(terrain, hex)
        if len(map.neighbours(hex)) < len(hex.neighbours()):
            canvas.stamp(tile(*kind), at)
        else:
            canvas.stamp(_western_point(*kind), at)
            canvas.stamp(_body(*kind), at)


@cached
def _western_point(terrain: Terrain, cell: Cell, variant: int | None, fill: Colour) -> Sprite:
    whole = tile(terrain, cell, variant, fill)
    return whole.cropped(whole.left, whole.top, -(cell.pitch // 3), whole.top + whole.height)


@cached
def _body(terrain: Terrain, cell: Cell, variant: int | None, fill: Colour) -> Sprite:
    west, east, down = -(cell.pitch // 3), math.ceil(cell.width / 2), cell.half_height
    return tile(terrain, cell, variant, fill).cropped(west, -down, east, down).opaque()


@cached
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


def _draw_rims(canvas: Canvas, look: Look, map: HexMap, grid: Grid, hexes: list[Hex]) -> None:
    for hex in hexes:
        if rim := look.terrain[map[hex]].rim:
            for way, other in enumerate(hex.neighbours()):
                if other in map and look.terrain[map[other]].rim != rim:
                    canvas.fill(edge(grid.cell, way, grid.cell.pitch / 18), grid.centre(hex), rim)


@cached
def edge(cell: Cell, way: int, width: float, gap: float = 0) -> Mask:
    """One side of a hex, about its centre, less a share `gap` at each end."""
    corners = cell.corners()
    start, end = corners[way], corners[(way + 1) % 6]
    return masks.stroke((start.between(end, gap), end.between(start, gap)), width, None)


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
