"""A nation's card: its banner, its leader and motto, and its public figures."""

from collections.abc import Iterator

from campaigns.games.return_to_olympus.view import NationView, View
from renderers.kit import theme
from renderers.kit.alt import describe
from renderers.kit.canvas import Align, Canvas
from renderers.kit.drawing import Drawing
from renderers.kit.geometry import Box, Point
from renderers.kit.sprites import mark
from renderers.kit.text import Style
from renderers.kit.theme import MARGIN, WIDTH, Side
from renderers.return_to_olympus.scenery import side_of, space

_HEIGHT = 760
_BANNER = Box(72, 0, 412, 660)
_TEXT = Box(480, 0, WIDTH - MARGIN, _HEIGHT)
_NAME = Style(120, bold=True)
_LEADER = Style(64, theme.MUTED)
_MOTTO = Style(64, theme.GOLD)
_FIGURES_TOP = 540


def draw(view: View, nation: NationView) -> Drawing:
    side, face, room = side_of(view, nation.name), nation.face, _TEXT.width
    canvas = space(_HEIGHT)
    _draw_banner(canvas, side)
    canvas.text(
        Point(_TEXT.left, 110), nation.name, _NAME.shrunk(nation.name, room, 64), within=room
    )
    canvas.text(
        Point(_TEXT.left, 220), face.leader, _LEADER.shrunk(face.leader, room, 48), within=room
    )
    motto = f"“{face.motto}”" if face.motto else ""
    style = _MOTTO.shrunk(motto, 2.6 * room, 48)
    for number, line in enumerate(style.wrapped(motto, room, 3)):
        canvas.text(Point(_TEXT.left, 320 + 74 * number), line, style)
    _draw_figures(canvas, nation, side)
    return canvas.drawing("nation.png", describe(_sentences(nation)))


def _draw_banner(canvas: Canvas, side: Side) -> None:
    left, top, right, bottom = _BANNER
    middle = _BANNER.centre.x
    tails = [Point(right, bottom), Point(middle, bottom - 130), Point(left, bottom)]
    canvas.polygon([Point(left, top), Point(right, top), *tails], side.colour)
    canvas.box(Box(left, top, right, top + 36), side.shade)
    canvas.stamp(mark(side, 230, theme.NIGHT), Point(middle, 270))


def _figures(nation: NationView) -> dict[str, str]:
    planets, ships = str(len(nation.planets)), str(len(nation.ships))
    return {"Planets": planets, "Output": str(nation.output), "Ships": ships}


def _draw_figures(canvas: Canvas, nation: NationView, side: Side) -> None:
    figures = _figures(nation)
    step = (_TEXT.width + 20) / len(figures)
    for number, (name, value) in enumerate(figures.items()):
        tile = Box.at(_TEXT.left + number * step, _FIGURES_TOP, step - 20, 180)
        canvas.box(tile, theme.PANEL, 20)
        style = Style(80, side.light, bold=True).shrunk(value, tile.width - 24, 40)
        canvas.text(tile.centre.moved(0, -28), value, style, Align.CENTRE)
        canvas.text(tile.centre.moved(0, 50), name, Style(50, theme.MUTED), Align.CENTRE)


def _sentences(nation: NationView) -> Iterator[str]:
    colour, emblem = nation.look
    shape = emblem or "number"
    device = {"hourglass": "an hourglass", "bars": "bars"}.get(shape, f"a {shape}")
    yield f"The card of {nation.name}: a banner in {colour}, with {device}."
    if nation.face.leader:
        yield f"Its leader is {nation.face.leader}."
    if nation.face.motto:
        yield f"Its motto: {nation.face.motto}"
    yield from (f"{name}: {value}." for name, value in _figures(nation).items())
