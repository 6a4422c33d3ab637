"""The arrows of moves and attacks that are planned, but not yet made."""

from collections.abc import Sequence
from itertools import pairwise

from campaigns.wargame.hexes import Hex
from campaigns.wargame.screens.markup import Arrow
from renderers.hexboard.arrows import Arrowhead
from renderers.hexboard.grid import Grid
from renderers.hexboard.scene import Scene
from renderers.kit import theme
from renderers.kit.canvas import Canvas
from renderers.kit.geometry import Box, Point
from renderers.kit.masks import Dash

_CASING = 6


class Draft:
    """A move is a solid white arrow, and an attack a broken red one.

    Shafts lie under counters and heads over them, so an arrow shows even in a crowd.
    """

    def __init__(self, scene: Scene, grid: Grid, contents: Sequence[tuple[Hex, Box]]) -> None:
        """An arrow stops at the edge of whatever its hexes hold."""
        self._grid, self._contents = grid, contents
        self._width = round(5 + grid.cell.pitch / 14)
        self._head = Arrowhead(2.2 * self._width, 1.5 * self._width, _CASING)
        dash = Dash(1.2 * self._width, 1.5 * self._width)
        kinds = (scene.markup.moves, theme.INK, None), (scene.markup.attacks, theme.DANGER, dash)
        self._arrows = [
            (self._path(arrow), colour, dash)
            for arrows, colour, dash in kinds
            for arrow in arrows
            if arrow.start != arrow.end
        ]

    def under_counters(self, canvas: Canvas) -> None:
        for path, colour, dash in self._arrows:
            legs = list(pairwise([*path[:-1], self._head.neck(path)]))
            for leg in legs:
                canvas.line(leg, theme.NIGHT, self._width + _CASING)
            for leg in legs:
                canvas.line(leg, colour, self._width, dash)

    def over_counters(self, canvas: Canvas) -> None:
        for path, colour, _ in self._arrows:
            self._head.draw(canvas, path, colour, theme.NIGHT)

    def _path(self, arrow: Arrow) -> list[Point]:
        way = [self._grid.centre(hex) for hex in arrow.hexes[:-1] if hex != arrow.end]
        end = self._grid.centre(arrow.end)
        return [*way, end.towards(way[-1], self._clearance(arrow.end, way[-1]))]

    def _clearance(self, hex: Hex, source: Point) -> float:
        """How far from the hex's centre, towards `source`, its contents reach."""
        centre = self._grid.centre(hex)
        boxes = [box for at, box in self._contents if at == hex]
        steps = range(self._grid.cell.half_height, 0, -3)
        return next(
            (it for it in steps if any(box.holds(centre.towards(source, it)) for box in boxes)), 0
        )
