"""Where hexes lie in a picture."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from campaigns.wargame.hexes import Hex
from renderers.kit.geometry import ORIGIN, Box, Point

PHONE_WIDTH = 310
WIDTH = 4 * PHONE_WIDTH
MARGIN = 24
READABLE = 36
"""The size of text that a player must read on a phone, where it is 9 px."""
LEAST_READABLE = 32
_ROOMY_PITCH = 100


class Cell(NamedTuple):
    """A hex's size, in whole pixels so that every hex is drawn alike."""

    pitch: int
    """From one column to the next."""

    @property
    def half_height(self) -> int:
        return round(self.pitch / 3**0.5)

    @property
    def width(self) -> float:
        return self.pitch * 4 / 3

    @property
    def is_roomy(self) -> bool:
        """Whether several counters can be read side by side in it."""
        return self.pitch >= _ROOMY_PITCH

    def corners(self, centre: Point = ORIGIN, share: float = 1) -> list[Point]:
        """Clockwise from the north-west, so that side `Direction` n starts at corner n."""
        x, y = share * self.pitch / 3, share * self.half_height
        offsets = (-x, -y), (x, -y), (2 * x, 0), (x, y), (-x, y), (-2 * x, 0)
        return [centre.moved(*offset) for offset in offsets]

    def offset(self, hex: Hex) -> Point:
        return Point(hex.column * self.pitch, (2 * hex.row + hex.column % 2) * self.half_height)

    def extent(self, hexes: Iterable[Hex]) -> Box:
        left, top, right, bottom = Box.holding(map(self.offset, hexes))
        across, down = self.width / 2, self.half_height
        return Box(left - across, top - down, right + across, bottom + down)


class Grid(NamedTuple):
    cell: Cell
    origin: Point
    window: Box
    """The part of the picture that shows the map."""
    columns: range
    rows: range
    """The hexes in these columns and rows show whole."""

    def centre(self, hex: Hex) -> Point:
        (x, y), (left, top) = self.cell.offset(hex), self.origin
        return Point(left + x, top + y)

    def shows(self, hex: Hex) -> bool:
        return hex.column in self.columns and hex.row in self.rows

    def touching(self, hexes: Iterable[Hex]) -> list[Hex]:
        """Those of which any part may show."""
        west, east = self.columns.start - 1, self.columns.stop
        north, south = self.rows.start - 1, self.rows.stop
        return [hex for hex in hexes if west <= hex.column <= east and north <= hex.row <= south]

    def boundary(self, hexes: Collection[Hex]) -> Iterator[tuple[Point, int]]:
        """Each hexside between these hexes and the others, as a hex's centre and a direction."""
        inside = set(hexes)
        for hex in self.touching(sorted(inside)):
            outer = [way for way, other in enumerate(hex.neighbours()) if other not in inside]
            yield from ((self.centre(hex), way) for way in outer)
