"""The colours of every picture, and how sides are told apart."""

from enum import Enum, auto
from typing import NamedTuple

WIDTH = 1600
MARGIN = 48


class Colour(NamedTuple):
    red: int
    green: int
    blue: int

    @classmethod
    def of(cls, code: str) -> "Colour":
        return cls(*bytes.fromhex(code.removeprefix("#")))

    def mixed(self, other: "Colour", share: float) -> "Colour":
        """This colour with `share` of the other in it."""
        return Colour(*(round(a + (b - a) * share) for a, b in zip(self, other, strict=True)))


NIGHT = Colour.of("#080c1c")
PANEL = Colour.of("#141c34")
RAISED = Colour.of("#242e4c")
RULE = Colour.of("#3c4a70")
FAINT = Colour.of("#7080a8")
MUTED = Colour.of("#acb8d4")
INK = Colour.of("#f8f8fc")
GOLD = Colour.of("#fcd078")
DANGER = Colour.of("#fc5060")
GOOD = Colour.of("#70e0b0")
PENCIL = Colour.of("#fc98e0")
"""For what a player has noted in private."""

# Okabe and Ito's colour-blind-safe set, lightened for a dark ground; the most distinct come first.
SIDE_COLOURS = tuple(
    Colour.of(code)
    for code in (
        *("#54b4f0", "#f0a010", "#10b888", "#e084b8"),
        *("#f0e444", "#6078f8", "#e86420", "#d8d8d0"),
    )
)


class Shape(Enum):
    """Eleven shapes share no factor with eight colours, so 88 sides each have their own pair."""

    TRIANGLE = auto()
    SQUARE = auto()
    STAR = auto()
    DIAMOND = auto()
    CROSS = auto()
    RING = auto()
    CRESCENT = auto()
    HOURGLASS = auto()
    BOLT = auto()
    CHEVRON = auto()
    BARS = auto()


class Side(NamedTuple):
    colour: Colour
    mark: Shape | int
    """A shape or, once the pairs of shape and colour have run out, a number."""

    @property
    def tint(self) -> Colour:
        """For ground that the side holds."""
        return NIGHT.mixed(self.colour, 0.27)

    @property
    def shade(self) -> Colour:
        return self.colour.mixed(NIGHT, 0.3)

    @property
    def deep(self) -> Colour:
        return self.colour.mixed(NIGHT, 0.6)

    @property
    def light(self) -> Colour:
        return self.colour.mixed(INK, 0.45)


_SHAPES = tuple(Shape)


def side(index: int) -> Side:
    """The look of the side in a given seat, counting from 0. No two are alike."""
    paired = index < len(_SHAPES) * len(SIDE_COLOURS)
    mark = _SHAPES[index % len(_SHAPES)] if paired else index + 1
    return Side(SIDE_COLOURS[index % len(SIDE_COLOURS)], mark)
