"""Figures, tokens and marks. Heroes are round and pale, creatures angular and dark."""

from typing import NamedTuple

from campaigns.games.battle_for_olympus.model.figures import Figure, Side
from renderers.battle_for_olympus import emblems
from renderers.kit import theme
from renderers.kit.cache import cached
from renderers.kit.geometry import ORIGIN, Box, Point, regular, star
from renderers.kit.sprites import Sketch, Sprite
from renderers.kit.text import Style
from renderers.kit.theme import Colour

IVORY = Colour.of("#fcf4e0")
LAPIS = Colour.of("#183c80")
CLAY = Colour.of("#fc9848")
ICE = Colour.of("#a8e8fc")
DEEP_ICE = Colour.of("#104460")


class Look(NamedTuple):
    face: Colour
    ink: Colour


LOOKS = {Side.HEROES: Look(IVORY, LAPIS), Side.CREATURES: Look(theme.NIGHT, CLAY)}
_FROZEN_LOOKS = {Side.HEROES: Look(ICE, DEEP_ICE), Side.CREATURES: Look(DEEP_ICE, ICE)}


@cached
def counter(figure: Figure, cell: int, frozen: bool) -> Sprite:
    """A figure's emblem over its name, for a square `cell` across."""
    look = (_FROZEN_LOOKS if frozen else LOOKS)[figure.side]
    sketch = Sketch(cell, cell)
    centre, rim = Point(0, -0.045 * cell), 0.02 * cell
    for radius, colour in ((0.43 * cell, look.ink), (0.43 * cell - rim, look.face)):
        if figure.side is Side.HEROES:
            sketch.disc(centre, radius, colour)
        else:
            sketch.polygon(regular(centre, 1.07 * radius, 8, first=22.5), colour)
    emblems.paint(sketch, figure, Point(0, -0.095 * cell), 0.56 * cell, look.ink, look.face)
    name = Style(round(0.1 * cell + 14), look.ink, bold=True).shrunk(figure, 0.86 * cell, least=24)
    plate = Box.around(Point(0, 0.355 * cell), name.width(figure) + 0.1 * cell, 0.235 * cell)
    sketch.box(plate, look.ink, 0.07 * cell)
    sketch.box(plate.grown(-0.6 * rim), look.face, 0.06 * cell)
    sketch.text(plate.centre, figure, name)
    return sketch.sprite()


@cached
def token(side: Side, size: int) -> Sprite:
    return _token(side, size).sprite()


def _token(side: Side, size: float) -> Sketch:
    look, sketch = LOOKS[side], Sketch(1.24 * size, 1.24 * size)
    for across, colour in ((size, look.ink), (0.95 * size - 5, look.face)):
        if side is Side.HEROES:
            sketch.disc(ORIGIN, across / 2, colour)
        else:
            sketch.polygon(regular(ORIGIN, 1.2 * across / 2, 4), colour)
    return sketch


@cached
def ready(size: int) -> Sprite:
    sketch = _badge(size, theme.GOLD)
    sketch.polygon(star(Point(0, 0.01 * size), 0.36 * size, 0.16 * size, 5), theme.NIGHT)
    return sketch.sprite()


@cached
def spent(size: int) -> Sprite:
    sketch = _badge(size, theme.RULE)
    sketch.line([Point(-0.2 * size, 0), Point(0.2 * size, 0)], theme.MUTED, 0.12 * size)
    return sketch.sprite()


@cached
def snowflake(size: int) -> Sprite:
    sketch = _badge(size, ICE)
    for tip in regular(ORIGIN, 0.33 * size, 6):
        sketch.line([ORIGIN, tip], DEEP_ICE, 0.07 * size)
        fork, angle = ORIGIN.between(tip, 0.55), ORIGIN.bearing(tip)
        barbs = [fork.polar(0.12 * size, angle - 55), fork, fork.polar(0.12 * size, angle + 55)]
        sketch.line(barbs, DEEP_ICE, 0.05 * size)
    return sketch.sprite()


@cached
def loss(side: Side, size: int) -> Sprite:
    """A small token, struck through."""
    sketch = _token(side, 0.8 * size)
    sketch.line(regular(ORIGIN, 0.56 * size, 2, first=-45), theme.DANGER, 0.17 * size)
    return sketch.sprite()


@cached
def swatch(size: int, colour: Colour, framed: bool = False) -> Sprite:
    sketch, box = Sketch(size, size), Box.around(ORIGIN, size, size)
    sketch.box(box, theme.INK if framed else colour)
    sketch.box(box.grown(-4), colour)
    return sketch.sprite()


def _badge(size: int, colour: Colour) -> Sketch:
    sketch = Sketch(size, size)
    sketch.disc(ORIGIN, size / 2, theme.NIGHT)
    sketch.disc(ORIGIN, 0.45 * size, colour)
    return sketch
