"""Small drawings written as text, so that symbols, markers and terrain are data.

Each line is a shape, its colour, its numbers and its points, in a space 100 across:

    poly COLOUR X,Y ...                 line COLOUR WIDTH X,Y ...
    disc COLOUR RADIUS X,Y ...          ring COLOUR RADIUS WIDTH X,Y ...
    box COLOUR ROUNDING X,Y X,Y         arc COLOUR WIDTH RADIUS FROM TO X,Y
    star COLOUR OUTER INNER SPIKES X,Y  use PART SCALE X,Y ...

A colour is `#rrggbb`, or the `ink` or `fill` of what the glyph is drawn on. `use` repeats one of
the file's `[parts]` at each point.
"""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from renderers.kit import theme
from renderers.kit.cache import cached
from renderers.kit.geometry import ORIGIN, Box, Point, arc, star
from renderers.kit.sprites import Sketch, Sprite, points
from renderers.kit.theme import Colour

SPAN = 100


class Shape(NamedTuple):
    """A polygon if it has no width; otherwise a line, which makes a disc of one point."""

    colour: Colour | str
    points: tuple[Point, ...]
    width: float = 0

    def placed(self, at: Point, scale: float, turn: float = 0) -> "Shape":
        cos, sin = scale * math.cos(math.radians(turn)), scale * math.sin(math.radians(turn))
        moved = (at.moved(x * cos - y * sin, x * sin + y * cos) for x, y in self.points)
        return Shape(self.colour, tuple(moved), self.width * scale)


@dataclass(frozen=True, eq=False)
class Glyph:
    shapes: tuple[Shape, ...] = ()

    @classmethod
    def read(cls, text: str, parts: Mapping[str, "Glyph"]) -> "Glyph":
        lines = filter(None, map(str.split, text.splitlines()))
        return cls(tuple(shape for words in lines for shape in _shapes(words, parts)))

    @property
    def colours(self) -> list[Colour]:
        return [shape.colour for shape in self.shapes if isinstance(shape.colour, Colour)]

    def draw(
        self,
        sketch: Sketch,
        at: Point,
        size: float,
        ink: Colour = theme.INK,
        fill: Colour = theme.NIGHT,
        turn: float = 0,
    ) -> None:
        for shape in self.shapes:
            named, corners, width = shape.placed(at, size / SPAN, turn)
            colour = {"ink": ink, "fill": fill}[named] if isinstance(named, str) else named
            if not width:
                sketch.polygon(corners, colour)
            elif len(corners) == 1:
                sketch.disc(corners[0], width / 2, colour)
            else:
                sketch.line(corners, colour, width)


@cached
def sprite(
    glyph: Glyph, size: float, ink: Colour = theme.INK, fill: Colour = theme.NIGHT, turn: int = 0
) -> Sprite:
    """The glyph alone, with its space `size` across."""
    placed = [shape.placed(ORIGIN, size / SPAN, turn) for shape in glyph.shapes]
    across = max(abs(x) + shape.width / 2 for shape in placed for x, _ in shape.points)
    down = max(abs(y) + shape.width / 2 for shape in placed for _, y in shape.points)
    sketch = Sketch(2 * across + 2, 2 * down + 2)
    glyph.draw(sketch, ORIGIN, size, ink, fill, turn)
    return sketch.sprite()


def _shapes(words: list[str], parts: Mapping[str, Glyph]) -> Iterator[Shape]:
    verb, name, *rest = words
    numbers = [float(word) for word in rest if "," not in word]
    places = points(" ".join(word for word in rest if "," in word))
    colour = Colour.of(name) if name.startswith("#") else name
    match verb, numbers:
        case "use", [scale]:
            yield from (shape.placed(at, scale) for at in places for shape in parts[name].shapes)
        case "poly", []:
            yield Shape(colour, tuple(places))
        case "line", [width]:
            yield Shape(colour, tuple(places), width)
        case "disc", [radius]:
            yield from (Shape(colour, (at,), 2 * radius) for at in places)
        case "ring", [radius, width]:
            yield from (Shape(colour, tuple(arc(at, radius, 0, 360)), width) for at in places)
        case "arc", [width, radius, start, end]:
            yield from (Shape(colour, tuple(arc(at, radius, start, end)), width) for at in places)
        case "star", [outer, inner, spikes]:
            yield from (Shape(colour, tuple(star(at, outer, inner, int(spikes)))) for at in places)
        case "box", [rounding]:
            yield Shape(colour, _rounded(Box.holding(places), rounding))
        case _:
            raise ValueError(f"This is no shape: {' '.join(words)}")


def _rounded(box: Box, radius: float) -> tuple[Point, ...]:
    left, top, right, bottom = box.grown(-radius)
    centres = Point(right, bottom), Point(left, bottom), Point(left, top), Point(right, top)
    return tuple(
        point
        for quarter, centre in enumerate(centres)
        for point in arc(centre, radius, 90 * quarter, 90 * quarter + 90)
    )
