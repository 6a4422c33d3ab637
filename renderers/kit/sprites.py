"""Counters and icons of many colours: sketched once with smooth edges, then stamped."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from PIL import Image, ImageFilter

from renderers.kit import text, theme
from renderers.kit.cache import cached
from renderers.kit.geometry import ORIGIN, Box, Point, arc, regular, star
from renderers.kit.masks import Mask, Piece, Sheet, facet, remapped, shaded
from renderers.kit.text import Style
from renderers.kit.theme import Colour, Shape, Side

_serials = count()


class Sprite:
    """An image that never changes, and where its top left corner lies from where it is stamped.

    It is RGBa, which is the quickest mode to blend, or RGB, which is many times quicker still.
    A `stencil`, at one bit a pixel, cuts a shape from an RGB one.
    """

    __slots__ = "height", "image", "left", "mask", "pixels", "serial", "top", "width"

    def __init__(
        self, image: Image.Image, left: int = 0, top: int = 0, stencil: Image.Image | None = None
    ) -> None:
        self.image, self.left, self.top = image, left, top
        self.width, self.height = image.size
        self.pixels = image.im
        self.mask = self.pixels if image.mode == "RGBa" else stencil and stencil.im
        self.serial = next(_serials)

    @property
    def nbytes(self) -> int:
        is_cut = self.mask is not None and self.mask is not self.pixels
        return 768 + (5 if is_cut else 4) * self.width * self.height

    def cropped(self, left: int, top: int, right: int, bottom: int) -> "Sprite":
        """A part that is stamped where it was, measured from the same point."""
        box = left - self.left, top - self.top, right - self.left, bottom - self.top
        return Sprite(self.image.crop(box), left, top)

    def lettered(self, centre: Point, words: str, style: Style) -> "Sprite":
        """A copy with words on its solid part."""
        image = self.image.copy()
        x, y = round(centre.x - style.width(words) / 2) - self.left, round(centre.y) - self.top
        for left, top, mask in text.run(words, style.size, style.bold).pieces:
            image.paste(_paint(style.colour), (x + left, y + top), mask)
        return Sprite(image, self.left, self.top)

    def opaque(self) -> "Sprite":
        return Sprite(self.image.convert("RGBA").convert("RGB"), self.left, self.top)


class Sprites(NamedTuple):
    sprites: tuple[Sprite, ...]

    @property
    def nbytes(self) -> int:
        return sum(sprite.nbytes for sprite in self.sprites)


@cached
def inked(mask: Mask, colour: Colour) -> Sprites:
    """Pillow blends a sprite five times as fast as it paints a colour through a mask."""
    return Sprites(tuple(_ink(piece, colour) for piece in mask.pieces))


@lru_cache(maxsize=2048)
def inked_facet(span: float, angle: int, shift: int, width: float, colour: Colour) -> Sprite:
    return _ink(facet(span, angle, shift, width), colour)


def _ink(piece: Piece, colour: Colour) -> Sprite:
    image = Image.new("RGBA", piece.image.size, colour)
    image.putalpha(piece.image)
    return Sprite(image.convert("RGBa"), piece.left, piece.top)


class Sketch:
    """A sprite being drawn, with (0, 0) at its centre. A colour of None rubs out.

    Sketching is slow beside stamping, so make each sprite in a `cached` function.
    """

    def __init__(self, width: float, height: float) -> None:
        self._sheet = Sheet("RGBa", Box.around(ORIGIN, width, height))
        self._draw = self._sheet.draw

    def polygon(self, corners: Sequence[Point], colour: Colour | None) -> None:
        self._draw.polygon([self._sheet.point(corner) for corner in corners], _paint(colour))

    def line(self, path: Sequence[Point], colour: Colour | None, width: float) -> None:
        self._sheet.stroke(path, _paint(colour), width)

    def outline(self, corners: Sequence[Point], colour: Colour | None, width: float) -> None:
        self.line([*corners, corners[0]], colour, width)

    def disc(self, centre: Point, radius: float, colour: Colour | None) -> None:
        bounds = Box.around(centre, 2 * radius, 2 * radius)
        self._draw.ellipse(self._sheet.box(bounds), _paint(colour))

    def ring(self, centre: Point, radius: float, colour: Colour | None, width: float) -> None:
        bounds = self._sheet.box(Box.around(centre, 2 * radius, 2 * radius))
        self._draw.ellipse(bounds, None, _paint(colour), max(1, round(width * self._sheet.scale)))

    def box(self, box: Box, colour: Colour | None, radius: float = 0) -> None:
        corner = radius * self._sheet.scale
        self._draw.rounded_rectangle(self._sheet.box(box), corner, _paint(colour))

    def text(self, centre: Point, words: str, style: Style) -> None:
        large = style._replace(size=style.size * self._sheet.scale)
        x, y = self._sheet.point(centre)
        for left, top, mask in text.run(words, large.size, large.bold).pieces:
            corner = round(x - large.width(words) / 2) + left, round(y) + top
            ink = Image.new("RGBa", mask.size, _paint(style.colour))
            self._sheet.image.paste(ink, corner, mask)

    def mark(self, centre: Point, size: float, side: Side, colour: Colour) -> None:
        """The side's shape or number, within a circle `size` across."""
        radius = size / 2
        if isinstance(side.mark, int):
            digits = str(side.mark)
            self.text(centre, digits, Style(max(1, round(size * 1.5 / len(digits))), colour, True))
        elif side.mark is Shape.RING:
            self.ring(centre, 0.88 * radius, colour, 0.4 * radius)
        else:
            for part in _SHAPES[side.mark]:
                self.polygon([centre.moved(x * radius, y * radius) for x, y in part], colour)

    def sprite(self) -> Sprite:
        image = self._sheet.smoothed().convert("RGBA")
        image.putalpha(shaded(image.getchannel("A")))
        return Sprite(image.convert("RGBa"), self._sheet.left, self._sheet.top)


def _paint(colour: Colour | None) -> tuple[int, ...]:
    return (0, 0, 0, 0) if colour is None else (*colour, 255)


def points(pairs: str) -> list[Point]:
    """Corners written as in SVG.

    >>> points("0,-1 1,.5")
    [Point(x=0.0, y=-1.0), Point(x=1.0, y=0.5)]
    """
    return [Point(*map(float, pair.split(","))) for pair in pairs.split()]


_SHAPES = {
    Shape.TRIANGLE: [regular(Point(0, 0.1), 1.08, 3)],
    Shape.SQUARE: [regular(ORIGIN, 0.98, 4, first=45)],
    Shape.STAR: [star(Point(0, 0.04), 1.12, 0.5, 5)],
    Shape.DIAMOND: [points("0,-1.08 .78,0 0,1.08 -.78,0")],
    Shape.CROSS: [
        points("-.3,-.92 .3,-.92 .3,.92 -.3,.92"),
        points("-.92,-.3 .92,-.3 .92,.3 -.92,.3"),
    ],
    Shape.CRESCENT: [arc(ORIGIN, 0.95, 45, 315) + arc(Point(0.45, 0), 0.68, 285, 75)],
    Shape.HOURGLASS: [points("-.72,-.78 .72,-.78 .14,0 .72,.78 -.72,.78 -.14,0")],
    Shape.BOLT: [points(".4,-1.05 .2,-.22 .76,-.22 -.4,1.05 -.2,.22 -.76,.22")],
    Shape.CHEVRON: [points("-.82,-.7 0,-.02 .82,-.7 .82,.14 0,.9 -.82,.14")],
    Shape.BARS: [
        points("-.76,-.66 .76,-.66 .76,-.16 -.76,-.16"),
        points("-.76,.16 .76,.16 .76,.66 -.76,.66"),
    ],
}


_OPAQUE_SOON = bytes(min(255, level * 12) for level in range(256))


@cached
def haloed(words: str, style: Style, halo: Colour) -> Sprite:
    """A line of text on its outline, with the origin of `text.run`."""
    if not (pieces := text.run(words, style.size, style.bold).pieces):
        return Sprite(Image.new("RGBa", (1, 1)), 0, 0)
    left, top, letters = pieces[0]
    reach = max(2, style.size // 9)
    letters = letters.crop((-reach, -reach, letters.width + reach, letters.height + reach))
    image = Image.new("RGBA", letters.size, halo)
    image.paste(style.colour, mask=letters)
    image.putalpha(remapped(letters.filter(ImageFilter.BoxBlur(reach)), _OPAQUE_SOON))
    return Sprite(image.convert("RGBa"), left - reach, top - reach)


@cached
def emblem(side: Side, size: int) -> Sprite:
    """The side's mark on a disc of its colour, `size` across."""
    sketch = Sketch(size, size)
    sketch.disc(ORIGIN, size / 2, side.colour)
    sketch.mark(ORIGIN, 0.62 * size, side, theme.NIGHT)
    return sketch.sprite()


@cached
def mark(side: Side, size: int, colour: Colour) -> Sprite:
    """The side's mark alone."""
    sketch = Sketch(1.2 * size, 1.2 * size)
    sketch.mark(ORIGIN, size, side, colour)
    return sketch.sprite()


@cached
def burst(size: int, colour: Colour = theme.DANGER) -> Sprite:
    """An explosion, for a battle or a loss."""
    sketch = Sketch(size, size)
    sketch.polygon(star(ORIGIN, 0.5 * size, 0.29 * size, 9), colour)
    sketch.polygon(star(ORIGIN, 0.3 * size, 0.16 * size, 9), theme.GOLD)
    sketch.disc(ORIGIN, 0.1 * size, theme.INK)
    return sketch.sprite()
