"""What lies under the counters: terrain, hexsides, routes and the hexes' own numbers."""

import math
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple
from zlib import crc32

from campaigns.wargame.hexes import Hex
from campaigns.wargame.maps import HexMap
from renderers.hexboard.grid import WIDTH, Cell, Grid
from renderers.hexboard.look import Look, Terrain
from renderers.hexboard.routes import draw_routes, stamp_across
from renderers.hexboard.scene import Scene
from renderers.kit import masks
from renderers.kit.cache import cached
from renderers.kit.canvas import Canvas, Lettering
from renderers.kit.geometry import ORIGIN, Box, Point
from renderers.kit.masks import Mask
from renderers.kit.sprites import Sketch, Sprite, Sprites, haloed
from renderers.kit.text import Style
from renderers.kit.theme import Colour

_SMALLEST_NUMBERED = 44


class _Number(NamedTuple):
    """A hex's number, as it is written in the hex."""

    hex: Hex
    lettering: Lettering
    room: Box
    sprite: Sprite
    start: Point


class _Ground(NamedTuple):
    terrain: Canvas
    numbers: Sequence[_Number]

    @property
    def nbytes(self) -> int:
        return self.terrain.nbytes + sum(512 + it.sprite.nbytes for it in self.numbers)


def draw_ground(
    canvas: Canvas, scene: Scene, grid: Grid, covered: Collection[Hex], labels: Sequence[Box]
) -> None:
    """Without the numbers that something will lie over, so that none is left half hidden."""
    terrain, numbers = _ground(scene.look, scene.map, grid)
    canvas.overlay(terrain)
    for hex, lettering, room, sprite, start in numbers:
        if hex not in covered and not any(map(room.overlaps, labels)):
            canvas.stamp(sprite, start)
            canvas.lettering.append(lettering)


@cached
def _ground(look: Look, map: HexMap, grid: Grid) -> _Ground:
    canvas = Canvas(WIDTH, int(grid.window.bottom))
    hexes = grid.touching(map)
    _draw_tiles(canvas, look, map, grid, hexes)
    _draw_rims(canvas, look, map, grid, hexes)
    for kind, sign in look.hexsides.items():
        for side in map.hexsides(kind):
            stamp_across(canvas, grid, sign, side)
    draw_routes(canvas, look, map, grid)
    return _Ground(canvas, list(_numbers(look, map, grid, hexes)))


def _draw_tiles(canvas: Canvas, look: Look, map: HexMap, grid: Grid, hexes: list[Hex]) -> None:
    """From west to east. Within the map a hex blends in only its western point, for speed.

    The rest is stamped as a solid box, whose spare corners the next column covers.
    """
    kinds = map.terrain
    for hex in hexes:
        terrain, at = look.terrain[kinds[hex]], grid.centre(hex)
        kind = terrain, grid.cell, _variant(terrain, hex, grid), _shade(terrain, hex)
        if any(other not in kinds for other in hex.neighbours()):
            canvas.stamp(tile(*kind), at)
        else:
            for part in _inland_parts(*kind).sprites:
                canvas.stamp(part, at)


@cached
def _inland_parts(terrain: Terrain, cell: Cell, variant: int | None, fill: Colour) -> Sprites:
    whole = tile(terrain, cell, variant, fill)
    west, east, down = -(cell.pitch // 3), math.ceil(cell.width / 2), cell.half_height
    point = whole.cropped(whole.left, whole.top, west, whole.top + whole.height)
    return Sprites((point, whole.cropped(west, -down, east, down).opaque()))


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
    """A wide view compresses well only if few of its hexes differ: it has one to each shade."""
    variant = crc32(bytes(hex)) // 7 % len(terrain.glyphs)
    if grid.cell.is_roomy:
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


def _numbers(look: Look, map: HexMap, grid: Grid, hexes: list[Hex]) -> Iterator[_Number]:
    cell = grid.cell
    size = round(5 + cell.pitch / 5.5)
    for hex in filter(grid.shows, hexes if cell.pitch >= _SMALLEST_NUMBERED else ()):
        terrain = look.terrain[map[hex]]
        # Among small hexes, one in four is enough to find any by.
        if cell.is_roomy or (hex.row % 2 and hex.column % 2) or terrain.landmark:
            at = grid.centre(hex).moved(0, -cell.half_height + round(0.5 * size + cell.pitch / 22))
            room = Box.around(at, 2 * round(1.5 * size), 2 * round(0.6 * size))
            style = Style(size, terrain.number)
            written = Lettering(str(hex), Box.around(at, style.width(str(hex)), size))
            sprite = haloed(written.text, style, _shade(terrain, hex))
            yield _Number(hex, written, room, sprite, Point(written.box.left, at.y))
