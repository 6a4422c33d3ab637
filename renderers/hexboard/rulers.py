"""The margins of the map, which number its columns and rows."""

import math

from campaigns.wargame.hexes import Hex
from renderers.hexboard.grid import READABLE, WIDTH, Cell, Grid
from renderers.kit import theme
from renderers.kit.cache import cached
from renderers.kit.canvas import Align, Canvas
from renderers.kit.geometry import Box, Point
from renderers.kit.text import Style

ROW_RULER = 60
_LINE = READABLE + 2
_PADDING = 6
_NUMBER_WIDTH = 56
_STYLE = Style(READABLE, theme.MUTED, bold=True)


def column_ruler(cell: Cell) -> int:
    """Its height. Narrow columns have their numbers on two lines, staggered as their hexes are."""
    return 2 * _PADDING + _LINE * (2 if cell.pitch < _NUMBER_WIDTH else 1)


@cached
def rulers(grid: Grid, offered: frozenset[int]) -> Canvas:
    """They also trim whatever has been drawn past the window."""
    left, top, right, bottom = grid.window
    height = column_ruler(grid.cell)
    canvas = Canvas(WIDTH, int(bottom) + height)
    for margin in (
        Box(0, top - height, WIDTH, top),
        Box(0, bottom, WIDTH, bottom + height),
        Box(0, top, left, bottom),
        Box(right, top, WIDTH, bottom),
    ):
        canvas.box(margin, theme.NIGHT)
    is_staggered = grid.cell.pitch < _NUMBER_WIDTH
    for column in grid.columns[:: math.ceil(_NUMBER_WIDTH / 2 / grid.cell.pitch) | 1]:
        style = _STYLE.coloured(theme.GOOD) if column in offered else _STYLE
        down = _PADDING + _LINE * (0.5 + (column % 2 and is_staggered))
        for edge in (top - height, bottom):
            at = Point(grid.centre(Hex(column, 1)).x, edge + down)
            canvas.text(at, f"{column:02}", style, Align.CENTRE)
    for row in grid.rows[:: math.ceil(_LINE / 2 / grid.cell.half_height)]:
        at = Point(left - ROW_RULER / 2, grid.centre(Hex(grid.columns[0], row)).y)
        if top <= at.y - READABLE / 2 and at.y + READABLE / 2 <= bottom:
            canvas.text(at, f"{row:02}", _STYLE, Align.CENTRE)
    return canvas
