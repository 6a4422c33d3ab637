"""Several counters in one hex, and the tray under the map that spreads them out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from operator import attrgetter
from typing import NamedTuple

from campaigns.wargame.hexes import Hex, labels
from renderers.hexboard.counters import badge_size, bare_face, count_tag, draw_face, draw_tags, face
from renderers.hexboard.grid import Cell, Grid
from renderers.hexboard.scene import Counter, Scene
from renderers.kit import theme
from renderers.kit.canvas import Align, Canvas
from renderers.kit.geometry import Box, Point
from renderers.kit.text import Style

_TRAY_COUNTER = 72
_TRAY_CARGO = 52
_MOST_CARGO = 12
_TRAY_ROW = 98
_TRAY_ROWS = 4
_TRAY_LABEL = Style(32, bold=True)
_LABEL_WIDTH = 112
_GAP = 16

# For each number of piles in a hex: their size beside a lone counter's, and their places.
_Places = dict[int, tuple[float, list[tuple[float, float]]]]
_PLACES: _Places = {
    1: (1, [(0, 0)]),
    2: (0.68, [(-0.27, -0.25), (0.27, 0.25)]),
}
_ROOMY_PLACES: _Places = {
    1: (1, [(0, 0)]),
    2: (0.68, [(-0.37, -0.05), (0.37, 0.05)]),
    3: (0.56, [(-0.32, -0.26), (0.32, -0.26), (0, 0.33)]),
    4: (0.56, [(-0.32, -0.26), (0.32, -0.26), (-0.32, 0.33), (0.32, 0.33)]),
}


class Stack(NamedTuple):
    hex: Hex
    counters: Sequence[Counter]
    piles: Sequence[Sequence[Counter]]
    """Of each pile, the map shows only the top counter."""

    def hides_something(self, cell: Cell) -> bool:
        """Whether the map covers a face-up counter or cargo, or draws one too small to read."""
        cramped = len(self.piles) > 1 and not cell.is_roomy
        covered = (counter for pile in self.piles for counter in pile[0 if cramped else 1 :])
        return any(it.symbol for it in covered) or any(any(it.cargo) for it in self.counters)


def counter_size(cell: Cell) -> int:
    return round(
        0.8 * cell.pitch if cell.is_roomy else min(0.92 * cell.pitch, 12 + 0.7 * cell.pitch)
    )


def stacks(scene: Scene, grid: Grid) -> list[Stack]:
    by_hex: dict[Hex, list[Counter]] = {}
    for counter in scene.counters:
        by_hex.setdefault(counter.hex, []).append(counter)
    room = len(_ROOMY_PLACES if grid.cell.is_roomy else _PLACES)
    return [
        Stack(hex, by_hex[hex], _piles(by_hex[hex], room)) for hex in grid.touching(sorted(by_hex))
    ]


def _piles(counters: list[Counter], room: int) -> list[list[Counter]]:
    """Each counter by itself if there is room, or else a pile for each level or side."""
    counters = sorted(counters, key=lambda counter: counter.underground)
    if len(counters) <= room and len(set(counters)) > 1:
        return [[counter] for counter in counters]
    for key in map(attrgetter, ("underground", "side")):
        if others := [it for it in counters if key(it) != key(counters[0])]:
            return [[it for it in counters if key(it) == key(counters[0])], others]
    return [counters]


def draw_stacks(canvas: Canvas, scene: Scene, grid: Grid, shown: Sequence[Stack]) -> None:
    """Tags come last, so that no counter covers its neighbour's."""
    piles = [placed for stack in shown for placed in _placed(grid, stack)]
    for pile, at, size in piles:
        for depth in range(min(2, len(pile) - 1), 0, -1):
            back = face(bare_face(scene, pile[depth].side, ""), size)
            canvas.stamp(back, at.moved(0.06 * size * depth, 0.05 * size * depth))
        draw_face(canvas, scene, pile[0], at, size)
    for pile, at, size in piles:
        draw_tags(canvas, scene, pile[0], at, size)
        if len(pile) > 1:
            canvas.stamp(count_tag(len(pile), badge_size(size)), at.moved(-size / 2, -0.38 * size))


def _placed(grid: Grid, stack: Stack) -> Iterator[tuple[Sequence[Counter], Point, int]]:
    whole = counter_size(grid.cell)
    centre = grid.centre(stack.hex).moved(0, 0.07 * whole if grid.cell.is_roomy else 0)
    share, places = (_ROOMY_PLACES if grid.cell.is_roomy else _PLACES)[len(stack.piles)]
    for pile, (x, y) in reversed(list(zip(stack.piles, places, strict=True))):
        yield pile, centre.moved(x * whole, y * whole), round(whole * share)


class _Lot(NamedTuple):
    """A stack, or as much of one as fills a row."""

    hex: Hex
    counters: list[Counter]

    @property
    def width(self) -> int:
        return _LABEL_WIDTH + sum(map(_room_for, self.counters))


class Tray:
    """The largest stacks that the map cannot show in full. Zooming to a hex lists it first."""

    def __init__(self, shown: Sequence[Stack], grid: Grid, first: Hex | None) -> None:
        crowded = [
            stack for stack in shown if grid.shows(stack.hex) and stack.hides_something(grid.cell)
        ]
        crowded.sort(key=lambda stack: (stack.hex != first, -len(stack.counters)))
        self._rows: list[list[_Lot]] = []
        self._left_out: set[Hex] = set()
        for lot in (lot for stack in crowded for lot in _lots(stack)):
            row = next((row for row in self._rows if _fits([*row, lot])), None)
            if row is not None:
                row.append(lot)
            elif len(self._rows) < _TRAY_ROWS:
                self._rows.append([lot])
            else:
                self._left_out.add(lot.hex)
        self.height = len(self._rows) * _TRAY_ROW + _GAP * bool(crowded) + 40 * bool(self._left_out)

    def draw(self, canvas: Canvas, scene: Scene, top: float) -> None:
        for number, row in enumerate(self._rows):
            at = Point(_GAP, top + _GAP / 2 + (number + 0.5) * _TRAY_ROW)
            for lot in row:
                _draw_lot(canvas, scene, lot, at)
                at = at.moved(lot.width + _GAP, 0)
        if self._left_out:
            note = f"Zoom in with /map for the other stacks: {labels(sorted(self._left_out))}"
            at = Point(_GAP, top + self.height - 26)
            canvas.text(at, note, Style(28, theme.MUTED), within=theme.WIDTH - 2 * _GAP)


def _room_for(counter: Counter) -> int:
    return _TRAY_COUNTER + _GAP + 4 + len(counter.cargo[:_MOST_CARGO]) * (_TRAY_CARGO + 4)


def _fits(row: Sequence[_Lot]) -> bool:
    return sum(lot.width + _GAP for lot in row) + _GAP <= theme.WIDTH


def _lots(stack: Stack) -> Iterator[_Lot]:
    counters: list[Counter] = []
    for counter in stack.counters:
        if not _fits([_Lot(stack.hex, [*counters, counter])]):
            yield _Lot(stack.hex, counters)
            counters = []
        counters.append(counter)
    yield _Lot(stack.hex, counters)


def _draw_lot(canvas: Canvas, scene: Scene, lot: _Lot, at: Point) -> None:
    canvas.box(Box.at(at.x, at.y - 45, lot.width, 90), theme.RAISED, 14)
    canvas.text(at.moved(_LABEL_WIDTH / 2 - 2, 0), str(lot.hex), _TRAY_LABEL, Align.CENTRE)
    at = at.moved(_LABEL_WIDTH, 0)
    for counter in lot.counters:
        centre = at.moved(_TRAY_COUNTER / 2, 0)
        draw_face(canvas, scene, counter, centre, _TRAY_COUNTER)
        draw_tags(canvas, scene, replace(counter, cargo=()), centre, _TRAY_COUNTER)
        for place, symbol in enumerate(counter.cargo[:_MOST_CARGO]):
            seat = at.moved(_TRAY_COUNTER + 10 + (place + 0.5) * (_TRAY_CARGO + 4), 0)
            canvas.box(Box.around(seat.moved(-3, 33), _TRAY_CARGO + 12, 6), theme.GOLD, 3)
            canvas.stamp(face(bare_face(scene, counter.side, symbol), _TRAY_CARGO), seat)
        at = at.moved(_room_for(counter), 0)
