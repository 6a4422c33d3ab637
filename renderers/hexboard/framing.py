"""Which part of the map a picture shows, and how near."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import count
from operator import itemgetter

from campaigns.wargame.hexes import Hex
from campaigns.wargame.maps import HexMap
from campaigns.wargame.traces import TraceKind
from renderers.hexboard.grid import WIDTH, Cell, Grid
from renderers.hexboard.heading import HEADING_HEIGHT
from renderers.hexboard.rulers import ROW_RULER, column_ruler
from renderers.hexboard.scene import Scene
from renderers.kit.geometry import Box

_ACROSS = WIDTH - ROW_RULER - 4
_TALLEST = 1580
_TALLEST_NEAR = 1320
"""A frame is not made taller than this to enlarge hexes that can already be read."""
_SHORTEST = 640
_FEWEST_COLUMNS = 7
_COMFORTABLE_PITCH = 76
"""Hexes this large hold their numbers at a size for a phone, which a margin must not cost."""
_ZOOM_RADIUS = 2
_CROWD_WIDTHS = (11, 13, 15)
_LEAST_GAIN = 1.25
_CROWD_SHARE = 0.7
_MOST_STRAGGLERS = 9


@lru_cache(maxsize=64)
def whole_map(map: HexMap) -> Grid:
    return framed(map, list(map))


def position(scene: Scene) -> Grid:
    """All that stands or has happened on the map, without the empty ground round it.

    A few counters far from the fighting are left to the tray, if they would make every hex tiny.
    """
    if not scene.counters:
        return whole_map(scene.map)
    needed = [
        *(mark.hex for mark in scene.markup.marks),
        *(hex for it in scene.traces[-1:] if it.kind is not TraceKind.MOVE for hex in it.hexes),
        *(panel.hex for panel in scene.panels if panel.hex),
        *scene.selected,
        *scene.destinations,
        *scene.targets,
    ]
    standing = [counter.hex for counter in scene.counters]
    wanted = [
        *standing,
        *(hex for area in scene.areas for hex in area.hexes),
        *scene.landmarks,
        *(marker.hex for marker in scene.markers),
        *(hex for trace in scene.traces for hex in trace.hexes),
    ]
    everything = framed(scene.map, [*needed, *wanted])
    is_contested = len({counter.side for counter in scene.counters}) > 1
    if everything.cell.is_roomy or not is_contested or not (crowd := _crowd(standing)):
        return everything
    nearer = framed(scene.map, [*needed, *(hex for hex in wanted if hex.column in crowd)])
    worthwhile = max(_COMFORTABLE_PITCH, _LEAST_GAIN * everything.cell.pitch)
    return nearer if nearer.cell.pitch >= worthwhile else everything


def _crowd(standing: Sequence[Hex]) -> range | None:
    """The few columns that hold nearly every counter."""
    tally = Counter(hex.column for hex in standing)
    enough = max(_CROWD_SHARE * len(standing), len(standing) - _MOST_STRAGGLERS)
    for width in _CROWD_WIDTHS:
        bands = (range(column, column + width) for column in sorted(tally))
        held, band = max(
            ((sum(tally[it] for it in band), band) for band in bands), key=itemgetter(0)
        )
        if held >= enough:
            return band
    return None


def surroundings(scene: Scene, hex: Hex) -> list[Hex]:
    return scene.map.within(scene.map.require(hex), _ZOOM_RADIUS)


def choice(scene: Scene, about: Sequence[Hex]) -> Grid | None:
    """The offer, the draft and what they are `about`. None if nothing is being decided.

    Hexes that the menu names come before its columns, which show as far as there is room.
    """
    markup = scene.markup
    drafted = (hex for arrow in (*markup.moves, *markup.attacks) for hex in arrow.hexes)
    needed = [*about, *markup.hexes, *drafted]
    columns = [hex for hex in scene.destinations or scene.map if hex.column in markup.columns]
    if not needed and not columns:
        return None
    wide = framed(scene.map, [*needed, *columns])
    is_readable = wide.cell.pitch >= _COMFORTABLE_PITCH
    return wide if is_readable or not markup.hexes else framed(scene.map, needed)


def highlighted(scene: Scene) -> list[Hex]:
    """The selected unit and what it could do, short of the moves that are not now on offer."""
    reach = () if scene.markup.hexes else scene.destinations
    return [*scene.selected, *(reach if scene.destinations else scene.targets)]


def framed(map: HexMap, hexes: Sequence[Hex]) -> Grid:
    """As near as shows all these hexes, with their neighbours where those cost little."""
    on_map = [hex for hex in hexes if hex in map]
    if not on_map:
        return whole_map(map)
    columns, rows = (range(min(numbers), max(numbers) + 1) for numbers in zip(*on_map, strict=True))
    roomy = (
        _widened(columns, len(columns) + 2, map.columns),
        _widened(rows, len(rows) + 2, map.rows),
    )
    across, cell = _nearest(map, *roomy)
    if cell.pitch < _COMFORTABLE_PITCH:
        across, cell = _nearest(map, columns, rows)
    down = min(max(len(roomy[1]), _rows_in(_SHORTEST, cell)), _most_rows(cell))
    return _grid(cell, _widened(columns, across, map.columns), _widened(rows, down, map.rows))


def _nearest(map: HexMap, columns: range, rows: range) -> tuple[int, Cell]:
    """How many columns go across, and their cell. Sizes are few, so that counters stay cached."""
    steps = (it for it in count(max(len(columns), _FEWEST_COLUMNS)) if it % 2 or it == map.columns)
    cells = ((across, Cell(int(_ACROSS / (across + 1 / 3)))) for across in steps)
    return next(it for it in cells if len(rows) <= _most_rows(it[1]))


def _most_rows(cell: Cell) -> int:
    return _rows_in(_TALLEST_NEAR if cell.pitch > _COMFORTABLE_PITCH else _TALLEST, cell)


def _rows_in(height: int, cell: Cell) -> int:
    return (height - cell.half_height) // (2 * cell.half_height)


def _widened(numbers: range, length: int, last: int) -> range:
    """Evenly on both sides, but within 1 to `last`."""
    length = min(length, last)
    start = numbers.start - (length - len(numbers)) // 2
    start = max(1, min(start, last + 1 - length))
    return range(start, start + length)


def _grid(cell: Cell, columns: range, rows: range) -> Grid:
    corners = [
        Hex(column, row) for column in (*columns[:2], columns[-1]) for row in (rows[0], rows[-1])
    ]
    extent = cell.extent(corners)
    width = round(extent.width)
    left = ROW_RULER + (_ACROSS - width) // 2
    window = Box.at(left, HEADING_HEIGHT + column_ruler(cell), width, extent.height)
    origin = window.centre.moved(-extent.centre.x, -extent.centre.y).rounded()
    return Grid(cell, origin, window, columns, rows)
