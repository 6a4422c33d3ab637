"""Large labels inside hexes: the numbers of those on offer, a draft's ends, and private marks."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from campaigns.wargame.hexes import Hex
from renderers.hexboard import glyphs
from renderers.hexboard.grid import LEAST_READABLE, READABLE, WIDTH, Grid
from renderers.hexboard.scene import Scene
from renderers.hexboard.stacks import name_box
from renderers.kit import theme
from renderers.kit.cache import cached
from renderers.kit.canvas import Align, Canvas
from renderers.kit.geometry import ORIGIN, Box, Point
from renderers.kit.sprites import Sketch, Sprite
from renderers.kit.text import Style
from renderers.kit.theme import Colour

_LARGEST = 48
_MOST_UNASKED = 130
"""More numbers than a menu has named would bury the map."""


class Finish(NamedTuple):
    """Each meaning has its own outline as well as its own colour."""

    fill: Colour
    ink: Colour
    rounding: float


SAFE = Finish(theme.GOOD, theme.NIGHT, 0.4)
RISKY = Finish(theme.GOLD, theme.NIGHT, 0)
HOSTILE = Finish(theme.DANGER, theme.NIGHT, 0.15)
PLANNED = Finish(theme.INK, theme.NIGHT, 0.15)
MARKED = Finish(theme.PENCIL, theme.NIGHT, 0.5)


class Plate(NamedTuple):
    hex: Hex
    words: str
    size: int
    finish: Finish
    box: Box
    is_row: bool = False
    """It gives only half of its hex's number."""

    def draw(self, canvas: Canvas) -> None:
        canvas.stamp(blank(self.finish, round(self.box.width), self.size), self.box.centre)
        style = Style(self.size, self.finish.ink, bold=True)
        canvas.text(self.box.centre, self.words, style, Align.CENTRE)


@cached
def blank(finish: Finish, width: int, height: int) -> Sprite:
    sketch, box = Sketch(width + 6, height + 6), Box.around(ORIGIN, width, height)
    sketch.box(box.grown(2.5), theme.NIGHT, finish.rounding * height + 2)
    sketch.box(box, finish.fill, finish.rounding * height)
    return sketch.sprite()


def notes(scene: Scene) -> list[tuple[Hex, str, Finish]]:
    """The marks, then the labels of the draft. Any that gets no plate becomes a caption."""
    markup = scene.markup
    wanted = [
        *((mark.hex, mark.label, MARKED) for mark in markup.marks),
        *((arrow.end, arrow.label, HOSTILE) for arrow in markup.attacks),
        *((arrow.end, arrow.label, PLANNED) for arrow in markup.moves),
    ]
    return [note for note in dict.fromkeys(wanted) if note[1]]


def plates(scene: Scene, grid: Grid, occupied: Collection[Hex]) -> list[Plate]:
    """No two overlap. In a hex with a counter, the plate lies low and the counter above it."""
    placed = _numbers(scene, grid, occupied)
    size = _size(grid)
    for hex, words, finish in notes(scene):
        width = max(Style(size, bold=True).width(words) + 10, size)
        if grid.shows(hex) and width <= max(1.4 * grid.cell.pitch, 2 * size):
            drops = _drops(grid, size) if hex in occupied else (0, -size - 2, size + 2)
            boxes = (_box(grid.centre(hex).moved(0, it), width, size) for it in drops)
            free = (box for box in boxes if not any(box.overlaps(it.box) for it in placed))
            if box := next(free, None):
                placed.append(Plate(hex, words, size, finish, box))
    return placed


def draw_plates(canvas: Canvas, scene: Scene, grid: Grid, shown: Sequence[Plate]) -> None:
    for plate in shown:
        room = plate.box.top - grid.centre(plate.hex).y + grid.cell.half_height
        if plate.finish is RISKY and plate.box.centre == grid.centre(plate.hex) and room > 20:
            warning = glyphs.sprite(scene.look.markers["risky"].glyph, min(2.2 * room, 100))
            canvas.stamp(warning, Point(plate.box.centre.x, plate.box.top - warning.height / 2))
    for plate in shown:
        plate.draw(canvas)


def _box(centre: Point, width: float, height: int) -> Box:
    """One that is wider than its hex is moved in from the picture's edge."""
    return Box.around(Point(min(centre.x, WIDTH - width / 2 - 3), centre.y), width, height)


def _size(grid: Grid) -> int:
    return min(max(READABLE, grid.cell.pitch // 6 * 2), _LARGEST)


def _drops(grid: Grid, size: int) -> tuple[int, int]:
    """How far below a hex's centre: at its foot, or else level with its neighbours' gaps."""
    return grid.cell.half_height - size // 2, max(0, grid.cell.half_height - size)


def _numbers(scene: Scene, grid: Grid, occupied: Collection[Hex]) -> list[Plate]:
    """In full or, where hexes are too small for that, as the row under the ruler's column."""
    hexes = scene.markup.hexes
    if not hexes and not scene.markup.columns and len(scene.destinations) <= _MOST_UNASKED:
        hexes = (*scene.destinations, *(hex for hex in scene.targets if hex not in occupied))
    finishes = {hex: SAFE for hex in hexes if grid.shows(hex)}
    finishes |= {hex: RISKY for hex in scene.risky if hex in finishes}
    finishes |= {hex: HOSTILE for hex in scene.targets if hex in finishes}

    def laid(digits: int, size: int, width: float, drop: int) -> Iterator[Plate]:
        for hex, finish in finishes.items():
            at = grid.centre(hex).moved(0, drop * (hex in occupied))
            yield Plate(hex, str(hex)[-digits:], size, finish, _box(at, width, size), digits == 2)

    size = _size(grid)
    options = [(4, size, Style(size, bold=True).width("0000") + 6, it) for it in _drops(grid, size)]
    for small in (READABLE, LEAST_READABLE):
        width = Style(small, bold=True).width("00")
        options.append(
            (2, small, max(width, min(width + 8, grid.cell.pitch - 2)), _drops(grid, small)[0])
        )
    names = {hex: name_box(grid, hex) for hex in occupied if hex not in finishes}
    return next((it for option in options if _fit(it := list(laid(*option)), names)), [])


def _fit(numbers: Sequence[Plate], names: Mapping[Hex, Box]) -> bool:
    """Whether they cover neither each other nor the name on a neighbouring counter."""
    boxes = {**names, **{plate.hex: plate.box for plate in numbers}}
    return not any(
        plate.box.overlaps(boxes[other])
        for plate in numbers
        for other in (*plate.hex.neighbours(), Hex(plate.hex.column + 2, plate.hex.row))
        if other in boxes
    )
