"""Smooth one-colour shapes: drawn oversize once, and kept as masks to paste any colour through."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw

from renderers.kit.cache import cached
from renderers.kit.geometry import ORIGIN, Box, Point, arc, length, stretch

OVERSAMPLE = 4
FACET_ANGLES = 90
"""The directions of a `facet`, over half a turn."""
FACET_SHIFTS = 3
"""Its positions across each pixel."""
_BAND = 16
_SMALL = 96
_STROKE_LENGTH = 64
# The eye asks no more shades of an edge than these, and each further one swells the file.
_SHADES = bytes(round(round(level * 6 / 255) * 255 / 6) for level in range(256))


class Piece(NamedTuple):
    left: int
    top: int
    image: Image.Image


@dataclass(frozen=True, slots=True, eq=False)
class Mask:
    """Pieces placed about an origin. Blending costs by area, so they hold little but edges."""

    pieces: tuple[Piece, ...]
    solids: tuple[tuple[int, int, int, int], ...] = ()
    """Boxes that are covered wholly, and cost next to nothing to fill."""

    @property
    def nbytes(self) -> int:
        return sum(768 + piece.image.width * piece.image.height for piece in self.pieces)


class Dash(NamedTuple):
    on: float
    off: float


def remapped(levels: Image.Image, table: bytes) -> Image.Image:
    """`Image.point` takes longer to read its table than to apply it to a small image."""
    return Image.frombytes("L", levels.size, levels.tobytes().translate(table))


def shaded(coverage: Image.Image) -> Image.Image:
    return remapped(coverage, _SHADES)


class Sheet:
    """An oversize image that covers `bounds`, and the arithmetic of drawing on it."""

    def __init__(self, mode: str, bounds: Box) -> None:
        self.left, self.top = math.floor(bounds.left), math.floor(bounds.top)
        width, height = math.ceil(bounds.right) - self.left, math.ceil(bounds.bottom) - self.top
        # Large shapes make do with fewer samples, to keep their first drawing quick.
        self.scale = OVERSAMPLE if width * height < 250_000 else OVERSAMPLE - 1
        self.image = Image.new(mode, (max(1, width) * self.scale, max(1, height) * self.scale))
        self.draw = ImageDraw.Draw(self.image)

    def point(self, point: Point) -> tuple[float, float]:
        return (point.x - self.left) * self.scale, (point.y - self.top) * self.scale

    def box(self, box: Box) -> tuple[float, float, float, float]:
        left, top = self.point(Point(box.left, box.top))
        right, bottom = self.point(Point(box.right, box.bottom))
        return left, top, max(left, right - 1), max(top, bottom - 1)

    def stroke(self, path: Sequence[Point], fill: int | tuple[int, ...], width: float) -> None:
        """A line with round ends and joints."""
        self.draw.line([self.point(point) for point in path], fill, round(width * self.scale))
        for point in path:
            self.draw.ellipse(self.box(Box.around(point, width, width)), fill)

    def smoothed(self) -> Image.Image:
        return self.image.reduce(self.scale)

    def mask(self) -> Mask:
        whole = self.smoothed()
        if min(whole.size) <= _SMALL:
            return Mask((Piece(self.left, self.top, whole),))
        pieces, solids = [], []
        for top in range(0, whole.height, _BAND):
            band = whole.crop((0, top, whole.width, min(top + _BAND, whole.height)))
            columns = zip(
                *(it.getprojection()[0] for it in (band, ImageChops.invert(band))), strict=True
            )
            left = 0
            for (inked, bare), run in groupby(columns):
                width = len(list(run))
                x, y = self.left + left, self.top + top
                if inked and bare:
                    pieces.append(Piece(x, y, band.crop((left, 0, left + width, band.height))))
                elif inked:
                    solids.append((x, y, x + width, y + band.height))
                left += width
        return Mask(tuple(pieces), tuple(solids))


@cached
def stroke(path: tuple[Point, ...], width: float, dash: Dash | None) -> Mask:
    """Drawn in short lengths, since a long slanting line fills little of its bounding box."""
    on, off = dash or (_STROKE_LENGTH, 0)
    parts = []
    for step in range(math.ceil(length(path) / (on + off))):
        if part := stretch(path, step * (on + off), step * (on + off) + on):
            sheet = Sheet("L", Box.holding(part).grown(width / 2 + 1))
            sheet.stroke(part, 255, width)
            parts.append(Piece(sheet.left, sheet.top, sheet.smoothed()))
    return Mask(tuple(parts))


@lru_cache(maxsize=3072)
def facet(span: float, angle: int, shift: int, width: float) -> Piece:
    """A short line through the origin, or a few `FACET_SHIFTS` to the right of it."""
    way = 180 * angle / FACET_ANGLES
    middle = ORIGIN.polar(shift / FACET_SHIFTS, way + 90)
    ends = middle.polar(-span / 2, way), middle.polar(span / 2, way)
    sheet = Sheet("L", Box.holding(ends).grown(width / 2))
    sheet.stroke(ends, 255, width)
    return Piece(sheet.left, sheet.top, shaded(sheet.smoothed()))


@cached
def polygon(corners: tuple[Point, ...]) -> Mask:
    sheet = Sheet("L", Box.holding(corners).grown(1))
    sheet.draw.polygon([sheet.point(corner) for corner in corners], 255)
    return sheet.mask()


@cached
def arrowhead(size: int, way: int) -> Mask:
    """With its tip at the origin."""
    neck = ORIGIN.polar(-size, way)
    return polygon((ORIGIN, neck.polar(size / 2, way + 90), neck.polar(size / 2, way - 90)))


@cached
def circle(radius: float, width: float | None) -> Mask:
    """A disc or, given a width, a ring of that outer radius."""
    bounds = Box(-radius, -radius, radius, radius)
    sheet = Sheet("L", bounds)
    sheet.draw.ellipse(sheet.box(bounds), 255)
    if width is not None and width < radius:
        sheet.draw.ellipse(sheet.box(bounds.grown(-width)), 0)
    return sheet.mask()


@cached
def broken_ring(radius: float, width: float) -> Mask:
    """A ring of this outer radius, in twelve dashes."""
    pieces = []
    for start in range(5, 360, 30):
        end = start + 20
        dash = arc(ORIGIN, radius, start, end) + arc(ORIGIN, radius - width, end, start)
        sheet = Sheet("L", Box.holding(dash).grown(1))
        sheet.draw.polygon([sheet.point(corner) for corner in dash], 255)
        pieces.append(Piece(sheet.left, sheet.top, shaded(sheet.smoothed())))
    return Mask(tuple(pieces))


@cached
def corners(radius: int) -> Mask:
    """A disc in quarters, clockwise from the top left, each placed about the disc's centre."""
    bounds = Box(-radius, -radius, radius, radius)
    sheet = Sheet("L", bounds)
    sheet.draw.ellipse(sheet.box(bounds), 255)
    disc = sheet.smoothed()
    return Mask(
        tuple(
            Piece(x - radius, y - radius, disc.crop((x, y, x + radius, y + radius)))
            for x, y in ((0, 0), (radius, 0), (radius, radius), (0, radius))
        )
    )
