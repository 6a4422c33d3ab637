"""The surface that a picture is drawn on."""

import math
from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from PIL import Image, ImageDraw

from renderers.kit import masks, text, theme
from renderers.kit.geometry import ORIGIN, Box, Point, length, stretch
from renderers.kit.masks import FACET_ANGLES, FACET_SHIFTS, Dash, Mask
from renderers.kit.palette import PALETTE, Palette
from renderers.kit.sprites import Sprite, haloed
from renderers.kit.text import Style
from renderers.kit.theme import Colour
from renderers.picture import Picture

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


class Canvas:
    """Everything but a `pie` has smooth edges, and may run off the picture.

    A shape is cached by its form, not its place, so a board of like cells costs one drawing.
    """

    def __init__(self, width: int, height: int, ground: Colour = theme.NIGHT) -> None:
        self.image = Image.new("RGB", (width, height), ground)
        self.lettering: list[Lettering] = []
        """All text drawn so far and where, so that tests can read a picture."""

    @classmethod
    def on(cls, image: Image.Image) -> "Canvas":
        """Takes over an image, which nothing else may keep."""
        canvas = cls(0, 0)
        canvas.image = image if image.mode == "RGB" else image.convert("RGB")
        return canvas

    @property
    def bounds(self) -> Box:
        return Box(0, 0, *self.image.size)

    @property
    def nbytes(self) -> int:
        return 4 * self.image.width * self.image.height

    def copy(self) -> "Canvas":
        twin = Canvas.on(self.image.copy())
        twin.lettering = self.lettering.copy()
        return twin

    def picture(self, filename: str, alt: str, palette: Palette = PALETTE) -> Picture:
        return Picture(filename, palette.encode(self.image), alt)

    def stamp(self, sprite: Sprite, at: Point) -> None:
        corner = round(at.x) + sprite.left, round(at.y) + sprite.top
        self.image.paste(
            sprite.image, corner, sprite.image if sprite.image.mode == "RGBA" else None
        )

    def inlay(self, part: "Canvas", corner: Point) -> None:
        """Lay a smaller canvas, such as a cached panel, over this one."""
        x, y = round(corner.x), round(corner.y)
        self.image.paste(part.image, (x, y))
        self.lettering += [it.moved(x, y) for it in part.lettering]

    def fill(self, mask: Mask, origin: Point, colour: Colour) -> None:
        x, y = round(origin.x), round(origin.y)
        for left, top, right, bottom in mask.solids:
            self.image.paste(colour, (x + left, y + top, x + right, y + bottom))
        for left, top, image in mask.pieces:
            self.image.paste(colour, (x + left, y + top), image)

    def box(self, box: Box, colour: Colour, radius: float = 0) -> None:
        left, top, right, bottom = map(round, box)
        if right <= left or bottom <= top:
            return
        corner = min(round(radius), (right - left) // 2, (bottom - top) // 2)
        self.image.paste(colour, (left, top + corner, right, bottom - corner))
        if not corner:
            return
        west, north, east, south = left + corner, top + corner, right - corner, bottom - corner
        self.image.paste(colour, (west, top, east, north))
        self.image.paste(colour, (west, south, east, bottom))
        centres = (west, north), (east, north), (east, south), (west, south)
        for (x, y), quarter in zip(centres, masks.corners(corner).pieces, strict=True):
            self.image.paste(colour, (x + quarter.left, y + quarter.top), quarter.image)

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
        ImageDraw.Draw(self.image).pieslice(
            Box.around(centre, 2 * radius, 2 * radius), start, end, colour
        )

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
        steps = math.ceil(whole / _FACET)
        angle = round(start.bearing(end) / 180 * FACET_ANGLES) % FACET_ANGLES
        along = ORIGIN.polar(1, angle * 180 / FACET_ANGLES)
        for step in range(steps):
            span = math.ceil(whole / steps / _FACET_GRADE) * _FACET_GRADE
            middle = start.between(end, (step + 0.5) / steps)
            x, y = round(middle.x), round(middle.y)
            shift = (middle.y - y) * along.x - (middle.x - x) * along.y
            left, top, image = masks.facet(span, angle, round(shift * FACET_SHIFTS), width)
            self.image.paste(colour, (x + left, y + top), image)

    def band(self, start: Point, end: Point, fill: Colour, edge: Colour, width: float) -> None:
        """A broad line with square ends, and a smooth edge `BAND_EDGE` wide on its long sides."""
        across = start.bearing(end) + 90
        one, other = (
            [at.polar(side * (width - BAND_EDGE) / 2, across) for at in (start, end)]
            for side in (-1, 1)
        )
        ImageDraw.Draw(self.image).polygon([*one, *reversed(other)], fill)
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
        across = neck.bearing(tip) + 90
        self.polygon([tip, neck.polar(head / 2, across), neck.polar(-head / 2, across)], colour)
        return stretch(path, 0, whole - 0.8 * head)


def _about(origin: Point, points: Sequence[Point]) -> tuple[Point, ...]:
    """Points measured from `origin`, to a quarter of a pixel, so that like shapes are equal."""
    left, top = origin
    return tuple([Point((x - left) // 0.25 / 4, (y - top) // 0.25 / 4) for x, y in points])
