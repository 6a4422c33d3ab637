"""The head of an arrow, for traces and drafts alike."""

from collections.abc import Sequence
from typing import NamedTuple

from renderers.kit.canvas import Canvas
from renderers.kit.geometry import Point
from renderers.kit.theme import Colour


class Arrowhead(NamedTuple):
    """Heads lie over counters and shafts under them, so an arrow hides no counter's text."""

    length: float
    half_width: float
    casing_width: float

    def neck(self, path: Sequence[Point]) -> Point:
        """Where the shaft ends."""
        return path[-1].towards(path[-2], self.length)

    def draw(self, canvas: Canvas, path: Sequence[Point], colour: Colour, casing: Colour) -> None:
        neck, across = self.neck(path), path[-2].bearing(path[-1]) + 90
        barbs = [path[-1], *(neck.polar(side * self.half_width, across) for side in (-1, 1))]
        canvas.outline(barbs, casing, self.casing_width)
        canvas.polygon(barbs, colour)
