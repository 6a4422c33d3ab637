"""Where everything lies in the picture, and the empty board."""

from dataclasses import dataclass

from campaigns.games.battle_for_olympus.model.board import Square, squares
from renderers.kit import theme
from renderers.kit.cache import cached
from renderers.kit.canvas import Align, Canvas
from renderers.kit.frame import TITLE_HEIGHT, Key, Legend
from renderers.kit.geometry import Box, Point
from renderers.kit.text import Style
from renderers.kit.theme import Colour

BOARD = Box.at(68, TITLE_HEIGHT + 22, 1344, 1344)
HEIGHT = round(BOARD.bottom) + 72 + Legend([Key(None, "One row")]).height
STONE = (Colour.of("#587498"), Colour.of("#6c88ac"))

_COORDINATE = Style(46, theme.MUTED, bold=True)


@dataclass(frozen=True, slots=True)
class Grid:
    size: int

    @property
    def cell(self) -> int:
        return round(BOARD.width / self.size)

    def box(self, square: Square) -> Box:
        step = BOARD.width / self.size
        top = BOARD.bottom - (square.rank + 1) * step
        return Box.at(BOARD.left + square.file * step, top, step, step)

    def centre(self, square: Square) -> Point:
        return self.box(square).centre

    def corner(self, square: Square, across: int) -> Point:
        """Where a badge goes: at the top left (-1) or the top right (1)."""
        return self.centre(square).moved(across * 0.355 * self.cell, -0.355 * self.cell)


@cached
def empty_board(size: int) -> Canvas:
    canvas, grid = Canvas(theme.WIDTH, HEIGHT), Grid(size)
    for square in squares(size):
        canvas.box(grid.box(square), STONE[sum(square) % 2])
    for index in range(size):
        square = Square(index, index)
        (x, y), letter, number = grid.centre(square), str(square)[0], str(square)[1]
        canvas.text(Point(x, BOARD.bottom + 33), letter, _COORDINATE, Align.CENTRE)
        canvas.text(Point(BOARD.left / 2, y), number, _COORDINATE, Align.CENTRE)
    return canvas
