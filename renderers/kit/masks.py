"""Smooth one-colour shapes: drawn oversize once, and kept as masks to paste any colour through."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from PIL import Image, ImageDraw

from renderers.kit.cache import cached
from renderers.kit.geometry import Box, Point, length, stretch

OVERSAMPLE = 4
_BAND = 32
_STROKE_LENGTH = 64


class Piece(NamedTuple):
    left: int
    top: int
    image: Image.Image


@dataclass(frozen=True, slots=True)
class Mask:
    """Pieces placed about an origin. Pasting costs by area, so empty space is cut away."""

    pieces: tuple[Piece, ...]

    @property
    def nbytes(self) -> int:
        return sum(512 + piece.image.width * piece.image.height for piece in self.pieces)


class Dash(NamedTuple):
    on: float
    off: float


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
        band = _BAND if whole.height > 3 * _BAND else whole.height
        pieces = []
        for top in range(0, whole.height, band):
            strip = whole.crop((0, top, whole.width, top + band))
            if inked := strip.getbbox():
                left, above = self.left + inked[0], self.top + top + inked[1]
                pieces.append(Piece(left, above, strip.crop(inked)))
        return Mask(tuple(pieces))


@cached(megabytes=8)
def stroke(path: tuple[Point, ...], width: float, dash: Dash | None) -> Mask:
    """Drawn in short lengths, since a long slanting line fills little of its bounding box."""
    on, off = dash or (_STROKE_LENGTH, 0)
    pieces: list[Piece] = []
    for step in range(math.ceil(length(path) / (on + off))):
        if part := stretch(path, step * (on + off), step * (on + off) + on):
            sheet = Sheet("L", Box.holding(part).grown(width / 2 + 1))
            sheet.stroke(part, 255, width)
            pieces += sheet.mask().pieces
    return Mask(tuple(pieces))


@cached(megabytes=4)
def polygon(corners: tuple[Point, ...]) -> Mask:
    sheet = Sheet("L", Box.holding(corners).grown(1))
    sheet.draw.polygon([sheet.point(corner) for corner in corners], 255)
    return sheet.mask()


@cached(megabytes=4)
def circle(radius: float, width: float | None) -> Mask:
    """A disc or, given a width, a ring of that outer radius."""
    bounds = Box(-radius, -radius, radius, radius)
    sheet = Sheet("L", bounds)
    sheet.draw.ellipse(sheet.box(bounds), 255)
    if width is not None and width < radius:
        sheet.draw.ellipse(sheet.box(bounds.grown(-width)), 0)
    return sheet.mask()


@cached(megabytes=1)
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
