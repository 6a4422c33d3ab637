"""A GIF that is made as its frames arrive, and spends time only on what changes between them."""

import math
import re
import struct
from collections.abc import Iterator, Sequence

from PIL import GifImagePlugin, Image, ImageChops

from renderers.kit import theme

_UNCHANGED = 255
_BAND = 64
_IF_SAME = [_UNCHANGED] + [0] * 255
# Changes with only a short gap between them are quicker done as one.
_CHANGED_COLUMNS = re.compile(rb"\x01(?:\x00{0,160}\x01)*")
_KEEP_AND_SHOW_THROUGH = 0b101

_Box = tuple[int, int, int, int]


class Reel:
    """Frames may differ in height. They share the width and the palette of the first."""

    def __init__(self, first: Image.Image, width: int) -> None:
        # A cell of the source shrinks to whole pixels, so any block of cells can be redone alone.
        cells = math.gcd(first.width, width)
        self._cell, self._small_cell = first.width // cells, width // cells
        self._band = self._cell * math.ceil(_BAND / self._cell)
        # One palette, so that what does not change costs nothing and never flickers.
        self._palette = Image.new("P", (1, 1))
        self._palette.putpalette((first.getpalette() or [])[: 3 * _UNCHANGED])
        self._blank = self._indexed(Image.new("RGB", (1, 1), theme.PANEL)).tobytes()[0]
        self._source, self._pixels = first.crop((0, 0, first.width, 0)), b""
        self._screen = Image.new("L", (width, 0))
        self._show(first)
        self._opening = self._screen.copy()
        self._later: list[bytes] = []

    def __len__(self) -> int:
        return 1 + len(self._later)

    def add(self, image: Image.Image) -> None:
        patches = self._show(image)
        left = min((x for (x, _), _ in patches), default=0)
        top = min((y for (_, y), _ in patches), default=0)
        right = max((x + it.width for (x, _), it in patches), default=1)
        bottom = max((y + it.height for (_, y), it in patches), default=1)
        changes = Image.new("L", (right - left, bottom - top), _UNCHANGED)
        for (x, y), patch in patches:
            changes.paste(patch, (x - left, y - top))
        self._later.append(b"".join(GifImagePlugin.getdata(changes, (left, top))))

    def gif(self, milliseconds: Sequence[int]) -> bytes:
        """It loops. The first frame is encoded last, when the height of the tallest is known."""
        opening = self._padded(self._opening, self._screen.height)
        frames = [b"".join(GifImagePlugin.getdata(opening)), *self._later]
        opening.putpalette(bytes(self._palette.getpalette() or ()).ljust(3 * 256, b"\0"))
        chunks = GifImagePlugin.getheader(opening, info={"loop": 0})[0]
        for frame, time in zip(frames, milliseconds, strict=True):
            control = struct.pack("<BHBx", _KEEP_AND_SHOW_THROUGH, time // 10, _UNCHANGED)
            chunks += b"!\xf9\x04", control, frame
        return b"".join([*chunks, b";"])

    def _show(self, image: Image.Image) -> list[tuple[tuple[int, int], Image.Image]]:
        """Brings the screen up to date. Returns patches of what this changed, and their corners."""
        if (height := self._shrunk(image.height)) > self._screen.height:
            self._screen = self._padded(self._screen, height)
        patches, pixels = [], image.tobytes()
        for block in self._blocks_changed(image, pixels):
            left, top, right, bottom = map(self._shrunk, block)
            part = _in_colour(image, block).resize(
                (right - left, bottom - top), Image.Resampling.HAMMING, reducing_gap=1
            )
            now = self._indexed(part).crop(
                (0, 0, part.width, min(bottom, self._screen.height) - top)
            )
            difference = ImageChops.difference(now, self._screen.crop((left, top, right, bottom)))
            self._screen.paste(now, (left, top))
            if difference.getbbox():
                patches.append(((left, top), ImageChops.lighter(now, difference.point(_IF_SAME))))
        self._source, self._pixels = image, pixels
        return patches

    def _blocks_changed(self, image: Image.Image, pixels: bytes) -> Iterator[_Box]:
        width, cell = image.width, self._cell
        shorter, taller = sorted((image.height, self._source.height))
        for top in range(0, taller, self._band):
            band = 0, top, width, top + self._band
            rows = slice(top * width, band[3] * width)
            if pixels[rows] == self._pixels[rows]:
                continue
            if band[3] > shorter:
                yield band
                continue
            difference = ImageChops.difference(image.crop(band), self._source.crop(band))
            for run in _CHANGED_COLUMNS.finditer(bytes(difference.getprojection()[0])):
                yield run.start() // cell * cell, top, math.ceil(run.end() / cell) * cell, band[3]

    def _shrunk(self, pixels: int) -> int:
        return math.ceil(pixels * self._small_cell / self._cell)

    def _indexed(self, image: Image.Image) -> Image.Image:
        indexed = image.quantize(palette=self._palette, dither=Image.Dither.NONE)
        return Image.frombytes("L", image.size, indexed.tobytes())

    def _padded(self, image: Image.Image, height: int) -> Image.Image:
        padded = Image.new("L", (image.width, height), self._blank)
        padded.paste(image)
        return padded


def _in_colour(image: Image.Image, box: _Box) -> Image.Image:
    part = image.crop(box).convert("RGB")
    if box[3] > image.height:
        part.paste(theme.PANEL, (0, max(0, image.height - box[1]), *part.size))
    return part
