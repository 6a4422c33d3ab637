"""The star map's symbols."""

import math

from campaigns.games.return_to_olympus.model.records import MAX_SKYDOCK
from renderers.kit import theme
from renderers.kit.cache import cached
from renderers.kit.geometry import ORIGIN, Box, Point, arc, regular, star
from renderers.kit.sprites import Sketch, Sprite, points
from renderers.kit.text import Style
from renderers.kit.theme import Colour, Side

DOCK_REACH = 1.32
"""How far a Skydock's ring reaches, in planet radii."""
ALARM_REACH = 1.62
"""Likewise for a battle."""
_WIDTH_STEP = 4
"""Pennants come in few widths, since each takes long to sketch."""


@cached
def gate(radius: int) -> Sprite:
    sketch = Sketch(2 * radius + 2, 2 * radius + 2)
    sketch.polygon(regular(ORIGIN, radius, 6), theme.MUTED)
    sketch.polygon(regular(ORIGIN, 0.72 * radius, 6), theme.NIGHT)
    sketch.polygon(star(ORIGIN, 0.56 * radius, 0.2 * radius, 4), theme.INK)
    return sketch.sprite()


@cached
def skydock(radius: int, level: int) -> Sprite:
    """A ring round a planet of this radius, with one of six segments lit for each level."""
    outer, inner = DOCK_REACH * radius, 1.14 * radius
    sketch = Sketch(2 * outer + 2, 2 * outer + 2)
    span = 360 / MAX_SKYDOCK
    for segment in range(MAX_SKYDOCK):
        start, end = segment * span - 85, (segment + 1) * span - 95
        band = arc(ORIGIN, outer, start, end) + arc(ORIGIN, inner, end, start)
        sketch.polygon(band, theme.INK if segment < level else theme.RULE)
    return sketch.sprite()


@cached
def battle(radius: int) -> Sprite:
    """Flares out from behind a planet of this radius."""
    reach = ALARM_REACH * radius + 5
    sketch = Sketch(2 * reach, 2 * reach)
    sketch.polygon(star(ORIGIN, reach, 0.7 * reach, 12), theme.DANGER)
    sketch.disc(ORIGIN, 1.08 * radius, theme.NIGHT)
    return sketch.sprite()


@cached
def siege(radius: int) -> Sprite:
    """A white wall round a planet of this radius: square, where a battle is red and jagged."""
    half = DOCK_REACH * radius + 2
    wall = Box.around(ORIGIN, 2 * half, 2 * half)
    sketch = Sketch(wall.width + 6, wall.height + 6)
    sketch.box(wall.grown(3), theme.NIGHT, 4)
    sketch.box(wall, theme.INK, 2)
    sketch.disc(ORIGIN, 1.1 * radius, theme.NIGHT)
    return sketch.sprite()


@cached
def front() -> Sprite:
    """For the legend."""
    sketch = Sketch(56, 30)
    sketch.line(points("-23,0 23,0"), theme.DANGER, 9)
    for x in (-12, 12):
        sketch.line([Point(x, -11), Point(x, 11)], theme.DANGER, 6)
    return sketch.sprite()


@cached
def contested() -> Sprite:
    """For the legend."""
    sketch = Sketch(44, 44)
    for start in range(0, 360, 60):
        dash = arc(ORIGIN, 22, start, start + 40) + arc(ORIGIN, 15, start + 40, start)
        sketch.polygon(dash, theme.DANGER)
    return sketch.sprite()


@cached
def colony(size: int) -> Sprite:
    sketch = Sketch(size, size)
    sketch.disc(ORIGIN, size / 2, theme.NIGHT)
    sketch.disc(ORIGIN, 0.43 * size, theme.GOOD)
    sketch.polygon(star(ORIGIN, 0.38 * size, 0.13 * size, 4), theme.NIGHT)
    return sketch.sprite()


@cached
def fleet(side: Side, ships: int, height: int, in_orbit: bool) -> Sprite:
    """A pennant with the nation's mark and the number of ships; hollow if they are in no orbit."""
    style = Style(round(0.76 * height), theme.NIGHT if in_orbit else theme.INK, bold=True)
    figure = math.ceil(style.width(str(ships)) / _WIDTH_STEP) * _WIDTH_STEP
    return _pennant(side, figure, height, in_orbit).lettered(
        Point(0.2 * height, 0), str(ships), style
    )


@cached
def _pennant(side: Side, figure: int, height: int, in_orbit: bool) -> Sprite:
    """With room for a figure of this width."""
    width = 1.28 * height + figure
    left, right, half = -width / 2, width / 2, height / 2
    sketch = Sketch(width + 4, height + 4)
    shoulder = right - 0.34 * height
    corners = [Point(left, -half), Point(shoulder, -half), Point(right, 0)]
    corners += [Point(shoulder, half), Point(left, half)]
    sketch.polygon(corners, side.colour if in_orbit else theme.NIGHT)
    sketch.outline(corners, side.colour, 3)
    ink = theme.NIGHT if in_orbit else side.colour
    sketch.mark(Point(left + 0.43 * height, 0), 0.54 * height, side, ink)
    return sketch.sprite()


@cached
def defenses(side: Side, number: int, height: int) -> Sprite:
    """A shield with the number of Planetary Defenses."""
    style = Style(round(0.66 * height), theme.INK, bold=True)
    width = max(0.95 * height, style.width(str(number)) + 0.45 * height)
    shield = points("0,-.54 .46,-.44 .46,.1 .3,.36 0,.54 -.3,.36 -.46,.1 -.46,-.44")
    corners = [Point(x * width, y * height) for x, y in shield]
    sketch = Sketch(width + 4, 1.2 * height)
    sketch.polygon(corners, side.deep)
    sketch.outline(corners, side.colour, height / 11)
    sketch.text(Point(0, -0.03 * height), str(number), style)
    return sketch.sprite()


@cached
def arrival(turn: int, colour: Colour, height: int) -> Sprite:
    """The tag at the end of a planned move."""
    style = Style(round(0.7 * height), theme.INK, bold=True)
    box = Box.around(ORIGIN, style.width(f"T{turn}") + 0.6 * height, height)
    sketch = Sketch(box.width, box.height)
    sketch.box(box, colour, height / 2)
    sketch.box(box.grown(-3), theme.NIGHT, height / 2 - 3)
    sketch.text(ORIGIN, f"T{turn}", style)
    return sketch.sprite()


@cached
def arrow(dotted: bool) -> Sprite:
    """For the legend."""
    sketch = Sketch(60, 28)
    if dotted:
        for x in (-25, -12, 1):
            sketch.disc(Point(x, 0), 4, theme.MUTED)
    else:
        sketch.line(points("-26,0 10,0"), theme.MUTED, 7)
    sketch.polygon(points("8,-12 30,0 8,12"), theme.MUTED)
    return sketch.sprite()
