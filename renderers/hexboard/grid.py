"""Where hexes lie in a picture."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from campaigns.wargame.hexes import Hex
from campaigns.wargame.maps import HexMap
from renderers.kit.frame import TITLE_HEIGHT
from renderers.kit.geometry import ORIGIN, Box, Point
from renderers.kit.theme import WIDTH

RULER = 44
"""The margin of the whole board, which holds the numbers of its columns and rows."""
READABLE_PITCH = 90
"""A board with smaller hexes than this needs a close-up."""
_TALLEST_BOARD = 1500
_CLOSE_UP_HEIGHT = 1120
_CLOSE_UP_PITCHES = (144, 114, READABLE_PITCH)
_LEAST_PITCH_BESIDE = 54
_ROOMY_PITCH = 110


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
        """Whether the hex's number shows above a counter."""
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
    whole: bool

    def centre(self, hex: Hex) -> Point:
        (x, y), (left, top) = self.cell.offset(hex), self.origin
        return Point(left + x, top + y)

    def shows(self, hex: Hex) -> bool:
        return self.window.holds(self.centre(hex))

    def touching(self, hexes: Iterable[Hex]) -> list[Hex]:
        """Those of which any part may show."""
        if self.whole:
            return list(hexes)
        near = _touching(self)
        return [hex for hex in hexes if hex in near]

    def map_area(self, ground: HexMap) -> Box:
        """The window, short of any rulers."""
        extent = _extent(ground, self.cell)
        middle = extent.centre.moved(*self.origin)
        return Box.around(middle, extent.width, extent.height) if self.whole else self.window

    def near(self, box: Box) -> list[Hex]:
        """Every hex that this part of the picture touches, and a few more."""
        (x, y), across, down = self.origin, self.cell.pitch, 2 * self.cell.half_height
        columns = range(int((box.left - x) // across), int((box.right - x) // across) + 2)
        rows = range(int((box.top - y) // down), int((box.bottom - y) // down) + 2)
        return [Hex(column, row) for column in columns for row in rows]

    def boundary(self, hexes: Collection[Hex]) -> Iterator[tuple[Point, int]]:
        """Each hexside between these hexes and the others, as a hex's centre and a direction."""
        inside = set(hexes)
        for hex in self.touching(sorted(inside)):
            outer = [way for way, other in enumerate(hex.neighbours()) if other not in inside]
            yield from ((self.centre(hex), way) for way in outer)


@lru_cache(maxsize=16)
def _touching(grid: Grid) -> frozenset[Hex]:
    reach = grid.window.grown(grid.cell.width / 2)
    return frozenset(
        hex for hex in grid.near(reach.grown(grid.cell.pitch)) if reach.holds(grid.centre(hex))
    )


def whole_board(ground: HexMap, leave: int = 0) -> Grid:
    """All the map. A width of `leave` is left on its right, unless the hexes would be too small."""
    across = (WIDTH - 2 * RULER) / (ground.columns + 1 / 3)
    down = _TALLEST_BOARD / (ground.rows + 0.5) * 3**0.5 / 2
    narrowed = (WIDTH - leave - 2 * RULER - 1) / (ground.columns + 1 / 3)
    across = narrowed if narrowed >= _LEAST_PITCH_BESIDE else across
    cell = Cell(int(min(across, down, _CLOSE_UP_PITCHES[1])))
    extent = _extent(ground, cell)
    width = round(extent.width) + 2 * RULER
    if not leave or WIDTH - width < leave:
        width = WIDTH
    window = Box.at(0, TITLE_HEIGHT, width, round(extent.height) + 2 * RULER)
    return Grid(cell, _aligned(extent.centre, window), window, whole=True)


def close_up(ground: HexMap, action: Sequence[Hex]) -> Grid:
    """As near as shows all the `action` or, failing that, as much as can be from its start."""
    window = Box.at(0, TITLE_HEIGHT, WIDTH, _CLOSE_UP_HEIGHT)
    cells = [Cell(pitch) for pitch in _CLOSE_UP_PITCHES]

    def fits(cell: Cell, hexes: Sequence[Hex]) -> bool:
        extent = cell.extent(hexes)
        return extent.width <= window.width and extent.height <= window.height

    setting = [other for hex in action for other in hex.neighbours() if other in ground]
    cell = next((cell for cell in cells if fits(cell, [*action, *setting])), cells[-1])
    held = [action[0]]
    for hex in action:
        if fits(cell, [*held, hex]):
            held.append(hex)
    x, y = cell.extent(held).centre
    limits = _extent(ground, cell).grown(12)
    middle = Point(
        _kept_in(x, limits.left, limits.right, window.width),
        _kept_in(y, limits.top, limits.bottom, window.height),
    )
    return Grid(cell, _aligned(middle, window), window, whole=False)


def _extent(ground: HexMap, cell: Cell) -> Box:
    second = min(2, ground.columns)
    return cell.extent([Hex(1, ground.rows), Hex(second, 1), Hex(ground.columns, 1)])


def _aligned(middle: Point, window: Box) -> Point:
    return window.centre.moved(-middle.x, -middle.y).rounded()


def _kept_in(middle: float, low: float, high: float, span: float) -> float:
    if high - low <= span:
        return (low + high) / 2
    return min(max(middle, low + span / 2), high - span / 2)
