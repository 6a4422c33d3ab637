"""What a canvas is made of. It is painted only when it is finished, a band of rows at a time.

One move changes few of a board's bands, and the rest are remembered. A band is known by all that
is pasted on it and where, so it can neither be stale nor show what another viewer was shown.
"""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from PIL import Image, ImageDraw

from renderers.kit.cache import RECENT_BANDS
from renderers.kit.geometry import Box, Point
from renderers.kit.palette import Palette
from renderers.kit.sprites import Sprite
from renderers.kit.theme import Colour

_BAND = 96
_BYTES_PER_BAND, _BYTES_PER_PASTE = 64, 256


class _Polygon(NamedTuple):
    corners: tuple[Point, ...]
    colour: Colour


# A box and what fills it. A sprite is named by its serial, so that no key keeps it in memory.
_Mark = tuple[int, int, int, int, int | Colour | _Polygon]
_Paste = tuple[_Mark, Sprite | None]


class _Painted(NamedTuple):
    image: Image.Image
    nbytes: int


class Collage:
    def __init__(self, width: int, height: int, ground: Colour) -> None:
        self.size, self.ground = (width, height), ground
        self._bands: list[list[_Paste]] = [[] for _ in range(0, height, _BAND)]

    @property
    def nbytes(self) -> int:
        pastes = [sprite for band in self._bands for _, sprite in band]
        notes = _BYTES_PER_BAND * len(self._bands) + _BYTES_PER_PASTE * len(pastes)
        return notes + sum(sprite.nbytes for sprite in set(pastes) if sprite)

    def stamp(self, sprite: Sprite, x: int, y: int) -> None:
        left, top = x + sprite.left, y + sprite.top
        self._add((left, top, left + sprite.width, top + sprite.height, sprite.serial), sprite)

    def flood(self, left: int, top: int, right: int, bottom: int, colour: Colour) -> None:
        self._add((left, top, right, bottom, colour))

    def polygon(self, corners: Sequence[Point], colour: Colour) -> None:
        """Its edges are not smooth."""
        polygon = _Polygon(tuple(map(Point.rounded, corners)), colour)
        left, top, right, bottom = map(int, Box.holding(polygon.corners))
        self._add((left, top, right + 1, bottom + 1, polygon))

    def extend(self, other: "Collage") -> None:
        for band, more in zip(self._bands, other._bands, strict=False):
            band += more

    def _add(self, mark: _Mark, sprite: Sprite | None = None) -> None:
        top, bottom = mark[1], mark[3]
        if bottom > 0:
            paste = mark, sprite
            for band in self._bands[top // _BAND if top > 0 else 0 : (bottom - 1) // _BAND + 1]:
                band.append(paste)

    def in_colour(self) -> Image.Image:
        whole = Image.new("RGB", self.size)
        for number in range(len(self._bands)):
            whole.paste(self._paint(number), (0, number * _BAND))
        return whole

    def indexed(self, palette: Palette) -> Image.Image:
        whole = palette.blank(self.size)
        for number, band in enumerate(self._bands):
            key = palette, self.size[0], self.ground, number, tuple([mark for mark, _ in band])
            painted = RECENT_BANDS.recall(key, partial(self._index, number, palette))
            whole.paste(painted.image, (0, number * _BAND))
        return whole

    def _index(self, number: int, palette: Palette) -> _Painted:
        nbytes = self.size[0] * _BAND + _BYTES_PER_PASTE * len(self._bands[number])
        return _Painted(palette.indexed(self._paint(number)), nbytes)

    def _paint(self, number: int) -> Image.Image:
        band, y = Image.new("RGB", (self.size[0], _BAND), self.ground), number * _BAND
        # `Image.paste` spends longer on its checks than on most of a picture's many pieces.
        paste = band.im.paste
        for (left, top, right, bottom, what), sprite in self._bands[number]:
            box = left, top - y, right, bottom - y
            if sprite is None:
                if isinstance(what, _Polygon):
                    ImageDraw.Draw(band).polygon([it.moved(0, -y) for it in what[0]], what.colour)
                else:
                    paste(what, box)
            elif sprite.mask is not None:
                paste(sprite.pixels, box, sprite.mask)
            else:
                paste(sprite.pixels, box)
        return band
