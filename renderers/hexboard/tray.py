"""The tray under the map, which spreads out stacks."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from campaigns.wargame.hexes import Hex, labels
from renderers.hexboard.counters import bare_face, draw_face, draw_tags, face
from renderers.hexboard.grid import LEAST_READABLE, MARGIN, READABLE, WIDTH, Grid
from renderers.hexboard.scene import Counter, Forces, Purpose, Scene
from renderers.hexboard.stacks import Stack
from renderers.kit import theme
from renderers.kit.cache import cached
from renderers.kit.canvas import Align, Canvas
from renderers.kit.geometry import Box, Point
from renderers.kit.palette import Palette
from renderers.kit.strips import Strip
from renderers.kit.text import Style

_TRAY_COUNTER = 80
_TRAY_CARGO = 52
_MOST_CARGO = 12
_TRAY_ROW = 108
_TRAY_ROWS = 2
_ROWS_OF_A_SURVEY = 4
_NOTE = Style(LEAST_READABLE, theme.MUTED)
_TRAY_LABEL = Style(READABLE, bold=True)
_LABEL_WIDTH = 120
_GAP = 12


class _Lot(NamedTuple):
    """A stack, or as much of one as fills a row."""

    hex: Hex
    counters: tuple[Counter, ...]

    @property
    def width(self) -> int:
        return _LABEL_WIDTH + sum(map(_room_for, self.counters))


def tray(
    scene: Scene, grid: Grid, shown: Sequence[Stack], room: Mapping[Hex, Box]
) -> Iterator[Strip]:
    """The stacks that the map cannot show in full, then a position's counters beyond the frame."""
    crowded = [it for it in shown if grid.shows(it.hex) and it.hides_something(room[it.hex])]
    first = {scene.focus, *scene.selected, *scene.targets}
    crowded.sort(key=lambda stack: (stack.hex not in first, -len(stack.counters)))
    rows = _shelved(lot for stack in crowded for lot in _lots(stack.hex, stack.counters))
    most = _ROWS_OF_A_SURVEY if scene.purpose is Purpose.SURVEY else _TRAY_ROWS
    yield from (_row(tuple(row), scene.forces) for row in rows[:most])
    if left_out := sorted({lot.hex for row in rows[most:] for lot in row}):
        yield _note(f"More stacks: {labels(left_out)}", scene.look.palette)
    if scene.purpose is Purpose.POSITION and (beyond := _shelved(_beyond(scene, grid))):
        yield _note("Outside this frame:", scene.look.palette)
        yield from (_row(tuple(row), scene.forces) for row in beyond)


@cached
def _note(words: str, palette: Palette) -> Strip:
    canvas = Canvas(WIDTH, _NOTE.height + _GAP)
    canvas.text(Point(MARGIN, _NOTE.height / 2), words, _NOTE, within=WIDTH - 2 * MARGIN)
    return Strip.of(canvas, palette)


@cached
def _row(lots: tuple[_Lot, ...], forces: Forces) -> Strip:
    canvas, at = Canvas(WIDTH, _TRAY_ROW), Point(_GAP, (_TRAY_ROW - _GAP) / 2)
    for lot in lots:
        _draw_lot(canvas, forces, lot, at)
        at = at.moved(lot.width + _GAP, 0)
    return Strip.of(canvas, forces.look.palette)


def _beyond(scene: Scene, grid: Grid) -> Iterator[_Lot]:
    for hex in sorted({it.hex for it in scene.counters if not grid.shows(it.hex)}):
        yield from _lots(hex, [it for it in scene.counters if it.hex == hex])


def _shelved(lots: Iterable[_Lot]) -> list[list[_Lot]]:
    rows: list[list[_Lot]] = []
    for lot in lots:
        if row := next((row for row in rows if _fits([*row, lot])), None):
            row.append(lot)
        else:
            rows.append([lot])
    return rows


def _room_for(counter: Counter) -> int:
    return _TRAY_COUNTER + _GAP + 4 + len(counter.cargo[:_MOST_CARGO]) * (_TRAY_CARGO + 4)


def _fits(row: Sequence[_Lot]) -> bool:
    return sum(lot.width + _GAP for lot in row) + _GAP <= WIDTH


def _lots(hex: Hex, stacked: Sequence[Counter]) -> Iterator[_Lot]:
    counters: tuple[Counter, ...] = ()
    for counter in stacked:
        if not _fits([_Lot(hex, (*counters, counter))]):
            yield _Lot(hex, counters)
            counters = ()
        counters += (counter,)
    yield _Lot(hex, counters)


def _draw_lot(canvas: Canvas, forces: Forces, lot: _Lot, at: Point) -> None:
    canvas.box(Box.at(at.x, at.y - 48, lot.width, 96), theme.RAISED, 14)
    canvas.text(at.moved(_LABEL_WIDTH / 2 - 2, 0), str(lot.hex), _TRAY_LABEL, Align.CENTRE)
    at = at.moved(_LABEL_WIDTH, 0)
    for counter in lot.counters:
        centre = at.moved(_TRAY_COUNTER / 2, 0)
        draw_face(canvas, forces, counter, centre, _TRAY_COUNTER)
        draw_tags(canvas, forces, replace(counter, cargo=()), centre, _TRAY_COUNTER)
        for place, symbol in enumerate(counter.cargo[:_MOST_CARGO]):
            seat = at.moved(_TRAY_COUNTER + 10 + (place + 0.5) * (_TRAY_CARGO + 4), 0)
            canvas.box(Box.around(seat.moved(-3, 33), _TRAY_CARGO + 12, 6), theme.GOLD, 3)
            canvas.stamp(face(bare_face(forces, counter.side, symbol), _TRAY_CARGO), seat)
        at = at.moved(_room_for(counter), 0)
