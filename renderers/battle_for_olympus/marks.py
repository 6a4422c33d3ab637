"""What is marked on the board: the last move, or the choices open to one figure."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from campaigns.games.battle_for_olympus.model.board import Square
from campaigns.games.battle_for_olympus.model.figures import Ability
from campaigns.games.battle_for_olympus.model.state import Trace
from campaigns.games.battle_for_olympus.screens.selection import Selection
from renderers.battle_for_olympus.counters import ICE
from renderers.battle_for_olympus.grid import Grid
from renderers.kit import theme
from renderers.kit.canvas import Canvas
from renderers.kit.geometry import Point, length, stretch
from renderers.kit.masks import Dash
from renderers.kit.sprites import burst
from renderers.kit.theme import Colour

TRODDEN = Colour.of("#a07c38")
OPEN = Colour.of("#38a884")
SPECIAL = Colour.of("#9c70d0")


def fills(selection: Selection) -> dict[Square, Colour]:
    return (
        dict.fromkeys(selection.chosen, TRODDEN)
        | dict.fromkeys(selection.by_move, OPEN)
        | dict.fromkeys(selection.by_ability, SPECIAL)
    )


def fill(canvas: Canvas, grid: Grid, square: Square, colour: Colour) -> None:
    box = grid.box(square).grown(-4)
    if colour == SPECIAL:
        # Framed, so that the two kinds of choice differ by more than their colour.
        canvas.panel(box, colour, theme.INK, 0, width=5)
    else:
        canvas.box(box, colour)


def draw_route(canvas: Canvas, grid: Grid, last: Trace) -> None:
    width = round(0.07 * grid.cell)
    if last.effect:
        path = [grid.centre(square) for square in last.effect]
        canvas.arrow(stretch(path, 0, length(path) - 0.44 * grid.cell), ICE, width)
    if not last.route:
        return
    if last.ability is Ability.HUNT:
        canvas.stamp(burst(round(0.85 * grid.cell)), grid.centre(last.route[-1]))
    route = last.route[::-1] if last.ability is Ability.RUN else last.route
    *before_edge, path = _legs(grid, route, wraps=last.ability is Ability.OUTFLANK)
    for leg in before_edge:
        canvas.line(leg, theme.GOLD, width)
    if not before_edge or length(path) > 0.6 * grid.cell:
        dash = Dash(2 * width, 2 * width) if last.ability is Ability.FLY else None
        canvas.arrow(stretch(path, 0, length(path) - 0.44 * grid.cell), theme.GOLD, width, dash)


def _legs(grid: Grid, route: Sequence[Square], *, wraps: bool) -> Iterator[list[Point]]:
    """The route as one line, or as two if it leaves by one edge and returns by the other."""
    leg = [grid.centre(route[0])]
    for here, there in pairwise(route):
        end = grid.centre(there)
        if wraps and abs(here.file - there.file) + abs(here.rank - there.rank) > 1:
            off, back = leg[-1], -0.47 * grid.cell
            yield [*leg, off.towards(end, back)]
            leg = [end.towards(off, back)]
        leg.append(end)
    yield leg
