"""One counter, with its badges."""

from typing import NamedTuple

from renderers.hexboard import glyphs
from renderers.hexboard.look import Livery, Look, Sign
from renderers.hexboard.scene import Counter, Forces
from renderers.kit import theme
from renderers.kit.cache import cached
from renderers.kit.canvas import Canvas
from renderers.kit.geometry import ORIGIN, Box, Point, length, stretch
from renderers.kit.sprites import Sketch, Sprite
from renderers.kit.text import Style
from renderers.kit.theme import Colour

_SMALLEST_NAMED = 28
SMALLEST_IN_FULL = 66
_EDGE_DASHES = 16


class Face(NamedTuple):
    livery: Livery
    symbol: Sign | None
    """None for the back."""
    id: str = ""
    strength: str = ""
    concealed: bool = False
    spent: bool = False


def bare_face(forces: Forces, side: str, symbol: str) -> Face:
    return Face(forces.livery(side), forces.look.symbols[symbol] if symbol else None)


def draw_face(canvas: Canvas, forces: Forces, counter: Counter, at: Point, size: int) -> None:
    colours, symbol, *_ = bare_face(forces, counter.side, counter.symbol)
    shown = Face(colours, symbol, counter.id, counter.strength, counter.concealed, counter.spent)
    canvas.stamp(face(shown, size), at)


def draw_tags(canvas: Canvas, forces: Forces, counter: Counter, at: Point, size: int) -> None:
    """Its cargo and badges, down its right edge."""
    small = badge_size(size)
    tags = [glyphs.sprite(badge.glyph, small) for badge in badges(forces.look, counter)]
    if counter.cargo:
        tags.insert(0, cargo_tag(len(counter.cargo), small))
    for tag, down in zip(tags, (0, -1, 1), strict=False):
        canvas.stamp(tag, at.moved(0.5 * size + 0.12 * small, down * small))


def badges(look: Look, counter: Counter) -> list[Sign]:
    names = ("underground",) * counter.underground + counter.badges
    return [look.badges[name] for name in names]


def badge_size(size: int) -> int:
    return round(7 + 0.26 * size)


@cached
def face(shown: Face, size: int) -> Sprite:
    colours = shown.livery
    fill = colours.faded if shown.spent else colours.fill
    rim = max(1.5, size / 32)
    sketch = Sketch(size + 4 * rim, size + 4 * rim)
    _plate(sketch, Point(0, rim * 0.3), size + 1.7 * rim, colours, theme.NIGHT)
    _plate(sketch, ORIGIN, size, colours, theme.NIGHT if shown.concealed else colours.edge)
    if shown.concealed:
        _dash_edge(sketch, size - 1.2 * rim, colours, 1.2 * rim)
    _plate(sketch, ORIGIN, size - (2.8 if shown.concealed else 2) * rim, colours, fill)
    if shown.symbol is None:
        _draw_back(sketch, size, colours)
        return sketch.sprite()
    named = shown.id if size >= _SMALLEST_NAMED else ""
    strength = shown.strength if size >= SMALLEST_IN_FULL else ""
    if named and strength:
        _write(sketch, -0.275 * size, named, 0.35 * size, 0.76 * size, colours.ink)
        _write(sketch, 0.335 * size, strength, 0.21 * size, 0.7 * size, colours.ink)
        middle, span = 0.05, 0.58
    elif named or strength:
        _write(sketch, -0.225 * size, named or strength, 0.44 * size, 0.82 * size, colours.ink)
        middle, span = 0.21, 0.66
    else:
        middle, span = 0, 0.8
    shown.symbol.glyph.draw(sketch, Point(0, middle * size), span * size, colours.ink, fill)
    return sketch.sprite()


@cached
def count_tag(count: int, size: int) -> Sprite:
    """How many counters a stack has."""
    sketch = Sketch(1.2 * size, 1.2 * size)
    sketch.disc(ORIGIN, 0.56 * size, theme.NIGHT)
    sketch.disc(ORIGIN, 0.48 * size, theme.INK)
    _write(sketch, 0, str(count), 0.78 * size, 0.8 * size, theme.NIGHT)
    return sketch.sprite()


@cached
def cargo_tag(count: int, size: int) -> Sprite:
    sketch = Sketch(1.1 * size, 1.1 * size)
    sketch.box(Box.around(ORIGIN, size, size), theme.NIGHT, 0.16 * size)
    sketch.box(Box.around(ORIGIN, 0.84 * size, 0.84 * size), theme.GOLD, 0.1 * size)
    _write(sketch, 0, str(count), 0.76 * size, 0.78 * size, theme.NIGHT)
    return sketch.sprite()


def _outline(centre: Point, size: float, colours: Livery) -> list[Point]:
    far, near = size / 2, size * (0.29 if colours.cut else 0.47)
    corners = (-near, -far), (near, -far), (far, -near), (far, near)
    return [centre.moved(way * x, way * y) for way in (1, -1) for x, y in corners]


def _plate(sketch: Sketch, centre: Point, size: float, colours: Livery, colour: Colour) -> None:
    if colours.cut:
        sketch.polygon(_outline(centre, size, colours), colour)
    else:
        sketch.box(Box.around(centre, size, size), colour, 0.08 * size)


def _dash_edge(sketch: Sketch, size: float, colours: Livery, width: float) -> None:
    corners = _outline(ORIGIN, size, colours)
    path = [*corners, corners[0]]
    step = length(path) / _EDGE_DASHES
    for dash in range(_EDGE_DASHES):
        sketch.line(stretch(path, dash * step, (dash + 0.42) * step), theme.INK, width)


def _draw_back(sketch: Sketch, size: int, colours: Livery) -> None:
    sketch.outline(_outline(ORIGIN, 0.72 * size, colours), colours.line, max(1, size / 40))
    _write(sketch, 0, "?", 0.56 * size, size, colours.ink)


def _write(sketch: Sketch, y: float, words: str, size: float, room: float, ink: Colour) -> None:
    style = Style(max(1, round(size)), ink, bold=True).shrunk(words, room, least=round(size / 2))
    sketch.text(Point(0, y), style.shortened(words, room), style)
