"""Text in Inter: measured, shortened, wrapped, and kept as masks."""

import unicodedata
import zlib
from functools import lru_cache
from importlib import resources
from itertools import groupby
from threading import RLock
from typing import NamedTuple

from anyascii import anyascii
from PIL import Image, ImageDraw, ImageFont

from renderers.kit import theme
from renderers.kit.cache import cached
from renderers.kit.masks import Mask, Piece, shaded
from renderers.kit.theme import Colour

_CAP_HEIGHT = 0.727
_LINE_HEIGHT = 1.1
_NO_SUCH_GLYPH = "\U0010fffd"
_STAND_IN = "□"
_RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"

# A FreeType face may be used by one thread at a time.
_freetype = RLock()


class Style(NamedTuple):
    size: int
    colour: Colour = theme.INK
    bold: bool = False
    halo: Colour | None = None
    """An outline that keeps the text readable over lines and terrain."""

    @property
    def height(self) -> int:
        return round(self.size * _LINE_HEIGHT)

    def width(self, text: str) -> int:
        return _width(text, self.size, self.bold)

    def coloured(self, colour: Colour) -> "Style":
        return self._replace(colour=colour)

    def shortened(self, text: str, width: float) -> str:
        """`text`, cut to fit. A last number is kept, as it tells "Owl 2" from "Owl 3"."""
        if self.width(text) <= width:
            return text
        text = drawable(text)
        head, _, last = text.rpartition(" ")
        if not (head and len(last) <= 4 and (last.isdigit() or set(last) <= set("IVXL"))):
            head = text.rstrip(_RAISED_DIGITS)
            last = text[len(head) :][-2:]
        for kept in range(len(head) - 1, 0, -1):
            if self.width(short := f"{head[:kept].rstrip()}…{last}") <= width:
                return short
        return "…"

    def shrunk(self, text: str, width: float, least: int) -> "Style":
        """This style at the largest size, down to `least`, at which `text` fits."""
        size = self.size
        while size > least and _width(text, size, self.bold) > width:
            size = max(least, size - 2)
        return self._replace(size=size)

    def wrapped(self, text: str, width: float, most: int) -> list[str]:
        """At most `most` lines that each fit. What is left over is cut from the last."""
        lines: list[str] = []
        for word in text.split():
            if lines and (len(lines) == most or self.width(f"{lines[-1]} {word}") <= width):
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        return [self.shortened(line, width) for line in lines]


@lru_cache(maxsize=4096)
def drawable(text: str) -> str:
    """`text` in the glyphs that Inter has.

    Decorative alphabets become plain, emoji are left out, and other scripts are romanised.

    >>> drawable("𝕬𝖗𝖌𝖔 🚀 Ἀθῆναι 東京")
    'Argo Ἀθῆναι DongJing³⁹'
    """
    if text.isascii() and text.isprintable():
        return text
    letters = "".join(map(_plain, unicodedata.normalize("NFC", text)))
    runs = (("".join(run), foreign) for foreign, run in groupby(letters, _is_foreign))
    return " ".join("".join(_romanised(run) if foreign else run for run, foreign in runs).split())


@lru_cache(maxsize=4096)
def _plain(letter: str) -> str:
    if letter.isspace():
        return " "
    if _has_glyph(letter):
        return letter
    plain = unicodedata.normalize("NFKC", letter)
    if all(map(_has_glyph, plain)):
        return plain
    # Many scripts write their vowels as marks.
    is_vowel = unicodedata.category(letter) in ("Mn", "Mc") and anyascii(letter)
    return letter if letter.isalnum() or is_vowel else ""


def _is_foreign(letter: str) -> bool:
    return letter != " " and not _has_glyph(letter)


def _romanised(word: str) -> str:
    """With two raised check digits, since words that sound alike would otherwise look alike."""
    latin = anyascii(word) or _STAND_IN
    check = "".join(_RAISED_DIGITS[it] for it in divmod(zlib.crc32(word.encode()) % 100, 10))
    return latin[0].upper() + latin[1:] + check


@lru_cache(maxsize=4096)
def _has_glyph(letter: str) -> bool:
    if not letter.isprintable():
        return False
    with _freetype:
        font = _font(16, False)
        return bytes(font.getmask(letter)) != bytes(font.getmask(_NO_SUCH_GLYPH))


@lru_cache(maxsize=32)
def _font(size: int, bold: bool) -> ImageFont.FreeTypeFont:
    file = resources.files("renderers") / "fonts" / f"Inter-{'Bold' if bold else 'Medium'}.otf"
    # The basic engine is the one that every host has, so all hosts draw alike.
    return ImageFont.FreeTypeFont(str(file), max(1, size), layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=16384)
def _width(text: str, size: int, bold: bool) -> int:
    with _freetype:
        return round(_font(size, bold).getlength(drawable(text)))


@cached
def run(text: str, size: int, bold: bool) -> Mask:
    """A line of text, whose origin is at its left end and half-way up its capitals."""
    # Accents may stack, but no further than this from the line.
    image = Image.new("L", (_width(text, size, bold) + 2 * size, 2 * size))
    baseline = size + round(size * _CAP_HEIGHT / 2)
    with _freetype:
        font = _font(size, bold)
        ImageDraw.Draw(image).text((size, baseline), drawable(text), 255, font, anchor="ls")
    if not (inked := image.getbbox()):
        return Mask(())
    return Mask((Piece(inked[0] - size, inked[1] - size, shaded(image.crop(inked))),))
