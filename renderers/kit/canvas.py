"""The surface that a picture is drawn on."""

import math
from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from PIL import Image

from renderers.kit import masks, text, theme
from renderers.kit.collage import Collage
from renderers.kit.drawing import Drawing
from renderers.kit.geometry import ORIGIN, Box, Point, arc, length, stretch
from renderers.kit.masks import FACET_ANGLES, FACET_SHIFTS, Dash, Mask
from renderers.kit.palette import PALETTE, Palette
from renderers.kit.sprites import Sprite, haloed, inked, inked_facet
from renderers.kit.text import Style
from renderers.kit.theme import Colour

# Pictures of many sizes, each in one block, leave holes in the heap that no other picture fits.
Image.core.set_block_size(256 * 1024)  # type: ignore[attr-defined]

BAND_EDGE = 5
_FACET = 28
_FACET_GRADE = 4


class Align(Enum):
    """Which part of a line of text lies at its point, as a share of its width."""

    LEFT = 0.0
    CENTRE = 0.5
    RIGHT = 1.0


class Lettering(NamedTuple):
    text: str
    box: Box

    def moved(self, dx: float, dy: float) -> "Lettering":
        left, top, right, bottom = self.box
        return Lettering(self.text, Box(left + dx, top + dy, right + dx, bottom + dy))


class Inset(NamedTuple):
    """A finished canvas as one image, to cache and to `inlay` anywhere."""

    sprite: Sprite
    lettering: Sequence[Lettering]

    @classmethod
    def of(cls, canvas: "Canvas") -> "Inset":
        return cls(Sprite(canvas.image), canvas.lettering)

    @property
    def nbytes(self) -> int:
        return self.sprite.nbytes


class Canvas:
    """Everything but a `pie` has smooth edges, and may run off the picture.

    A shape is cached by its form, not its place, so a board of like cells costs one drawing.
    """

    def __init__(self, width: int, height: int, ground: Colour = theme.NIGHT) -> None:
        self._collage = Collage(width, height, ground)
        self.bounds = Box(0, 0, width, height)
        self.lettering: list[Lettering] = []
        """All text drawn so far and where, so that tests can read a picture."""

    @property
    def image(self) -> Image.Image:
        """Painted afresh, in full colour."""
        return self._collage.in_colour()

    @property
    def nbytes(self) -> int:
        return self._collage.nbytes

    def copy(self) -> "Canvas":
        twin = Canvas(*self._collage.size, self._collage.ground)
        twin.overlay(self)
        return twin

    def indexed(self, palette: Palette) -> Image.Image:
        return self._collage.indexed(palette)

    def drawing(self, filename: str, alt: str, palette: Palette = PALETTE) -> Drawing:
        return Drawing(filename, self.indexed(palette), alt)

    def stamp(self, sprite: Sprite, at: Point) -> None:
        self._collage.stamp(sprite, round(at.x), round(at.y))

    def overlay(self, layer: "Canvas") -> None:
        """Draw all that was drawn on another canvas, such as a cached one, but not its ground."""
        self._collage.extend(layer._collage)
        self.lettering += layer.lettering

    def inlay(self, part: Inset, corner: Point) -> None:
        x, y = round(corner.x), round(corner.y)
        self._collage.stamp(part.sprite, x, y)
        self.lettering += [it.moved(x, y) for it in part.lettering]

    def fill(self, mask: Mask, origin: Point, colour: Colour) -> None:
        x, y = round(origin.x), round(origin.y)
        for left, top, right, bottom in mask.solids:
            self._collage.flood(x + left, y + top, x + right, y + bottom, colour)
        for sprite in inked(mask, colour).sprites:
            self._collage.stamp(sprite, x, y)

    def box(self, box: Box, colour: Colour, radius: float = 0) -> None:
        left, top, right, bottom = map(round, box)
        if right <= left or bottom <= top:
            return
        corner = min(round(radius), (right - left) // 2, (bottom - top) // 2)
        self._collage.flood(left, top + corner, right, bottom - corner, colour)
        if not corner:
            return
        west, north, east, south = left + corner, top + corner, right - corner, bottom - corner
        self._collage.flood(west, top, east, north, colour)
        self._collage.flood(west, south, east, bottom, colour)
        centres = (west, north), (east, north), (east, south), (west, south)
        quarters = inked(masks.corners(corner), colour).sprites
        for (x, y), quarter in zip(centres, quarters, strict=True):
            self._collage.stamp(quarter, x, y)

    def panel(self, box: Box, fill: Colour, edge: Colour, radius: float, width: int = 3) -> None:
        """A rounded box with a border."""
        self.box(box, edge, radius)
        self.box(box.grown(-width), fill, max(0, radius - width))

    def disc(self, centre: Point, radius: float, colour: Colour) -> None:
        self.fill(masks.circle(radius, None), centre, colour)

    def ring(self, centre: Point, radius: float, colour: Colour, width: float) -> None:
        self.fill(masks.circle(radius, width), centre, colour)

    def pie(self, centre: Point, radius: float, start: float, end: float, colour: Colour) -> None:
        """A slice of a disc, or all of it. It is quick but not smooth, so rim it or keep it dim."""
        self._collage.polygon([centre, *arc(centre, radius, start, end)], colour)

    def polygon(self, corners: Sequence[Point], colour: Colour) -> None:
        origin = corners[0].rounded()
        self.fill(masks.polygon(_about(origin, corners)), origin, colour)

    def line(
        self, path: Sequence[Point], colour: Colour, width: float, dash: Dash | None = None
    ) -> None:
        if path and Box.holding(path).grown(width).overlaps(self.bounds):
            origin = path[0].rounded()
            self.fill(masks.stroke(_about(origin, path), width, dash), origin, colour)

    def outline(self, corners: Sequence[Point], colour: Colour, width: float) -> None:
        self.line([*corners, corners[0]], colour, width)

    def arrow(
        self, path: Sequence[Point], colour: Colour, width: float, dash: Dash | None = None
    ) -> None:
        """A line with a head whose tip is the last point."""
        self.line(self.arrowhead(path, colour, 3.2 * width + 4), colour, width, dash)

    def rule(self, start: Point, end: Point, colour: Colour, width: float) -> None:
        """A straight `line` for where no two are alike, made of stock facets that all share."""
        whole = math.dist(start, end)
        if not (steps := math.ceil(whole / _FACET)):
            return
        span = math.ceil(whole / steps / _FACET_GRADE) * _FACET_GRADE
        angle = round(start.bearing(end) / 180 * FACET_ANGLES) % FACET_ANGLES
        cosine, sine = ORIGIN.polar(FACET_SHIFTS, angle * 180 / FACET_ANGLES)
        across, down = (end.x - start.x) / steps, (end.y - start.y) / steps
        for step in range(steps):
            exact_x, exact_y = start.x + (step + 0.5) * across, start.y + (step + 0.5) * down
            x, y = round(exact_x), round(exact_y)
            shift = round((exact_y - y) * cosine - (exact_x - x) * sine)
            self._collage.stamp(inked_facet(span, angle, shift, width, colour), x, y)

    def band(self, start: Point, end: Point, fill: Colour, edge: Colour, width: float) -> None:
        """A broad line with square ends, and a smooth edge `BAND_EDGE` wide on its long sides."""
        across = start.bearing(end) + 90
        one, other = (
            [at.polar(side * (width - BAND_EDGE) / 2, across) for at in (start, end)]
            for side in (-1, 1)
        )
        self._collage.polygon([*one, *reversed(other)], fill)
        self.line(one, edge, BAND_EDGE)
        self.line(other, edge, BAND_EDGE)

    def text(
        self,
        at: Point,
        words: str,
        style: Style,
        align: Align = Align.LEFT,
        within: float | None = None,
    ) -> Box:
        """One line, centred on `at.y` and shortened to the width `within`. Returns where it is."""
        if within is not None:
            words = style.shortened(words, within)
        width = style.width(words)
        start = Point(at.x - width * align.value, at.y)
        if style.halo is None:
            self.fill(text.run(words, style.size, style.bold), start, style.colour)
        else:
            self.stamp(haloed(words, style, style.halo), start)
        box = Box.at(start.x, at.y - style.size / 2, width, style.size)
        if words:
            self.lettering.append(Lettering(words, box))
        return box

    def arrowhead(self, path: Sequence[Point], colour: Colour, size: float) -> list[Point]:
        """Draws an arrow's head, and returns what is left of the path for its shaft."""
        whole = length(path)
        head = min(size, whole)
        if not head:
            return []
        tip, neck = path[-1], stretch(path[::-1], 0, head)[-1]
        self.fill(masks.arrowhead(round(head), round(neck.bearing(tip))), tip, colour)
        return stretch(path, 0, whole - 0.8 * head)


def _about(origin: Point, points: Sequence[Point]) -> tuple[Point, ...]:
    """Points measured from `origin`, to a quarter of a pixel, so that like shapes are equal."""
    left, top = origin
    return tuple([Point((x - left) // 0.25 / 4, (y - top) // 0.25 / 4) for x, y in points])
