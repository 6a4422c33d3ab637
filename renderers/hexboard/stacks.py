"""Several counters in one hex."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from operator import attrgetter
from typing import NamedTuple

from campaigns.wargame.hexes import Hex
from renderers.hexboard.counters import badge_size, bare_face, count_tag, draw_face, draw_tags, face
from renderers.hexboard.grid import Cell, Grid
from renderers.hexboard.scene import Counter, Scene
from renderers.kit.canvas import Canvas
from renderers.kit.geometry import Box, Point

_SHRUNK = 0.7
_LEAST_SHARED = 88
_SMALLEST_SHRUNK = 70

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

    def hides_something(self, berth: Box) -> bool:
        """Whether the map covers a face-up counter or cargo, or draws one too small to read."""
        cramped = len(self.piles) > 1 and berth.width < _LEAST_SHARED
        covered = (counter for pile in self.piles for counter in pile[0 if cramped else 1 :])
        return any(it.symbol for it in covered) or any(any(it.cargo) for it in self.counters)


def counter_size(cell: Cell) -> int:
    return round(min(0.94 * cell.pitch, 8 + 0.8 * cell.pitch))


def name_box(grid: Grid, hex: Hex) -> Box:
    """Where a lone counter has its id."""
    size = counter_size(grid.cell)
    return Box.around(grid.centre(hex).moved(0, -0.25 * size), 0.66 * size, 0.28 * size)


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


def berths(
    scene: Scene, grid: Grid, occupied: Iterable[Hex], plates: Mapping[Hex, Box]
) -> dict[Hex, Box]:
    """The square that each hex's counters take. They give way to a plate or a draft's arrow."""
    arrows = (*scene.markup.moves, *scene.markup.attacks)
    ends = {hex for arrow in arrows for hex in (arrow.start, arrow.end)}
    whole, found = counter_size(grid.cell), {}
    for hex in occupied:
        centre = grid.centre(hex)
        size = (
            round(_SHRUNK * whole) if hex in ends and grid.cell.pitch >= _SMALLEST_SHRUNK else whole
        )
        if plate := plates.get(hex):
            top = centre.y - grid.cell.half_height
            size = round(min(size, max(plate.top - top, _SHRUNK * whole)))
            centre = Point(centre.x, max(top, plate.top - size) + size / 2)
        found[hex] = Box.around(centre, size, size)
    return found


def draw_stacks(
    canvas: Canvas, scene: Scene, grid: Grid, shown: Sequence[Stack], room: Mapping[Hex, Box]
) -> None:
    """Tags come last, so that no counter covers its neighbour's."""
    piles = [placed for stack in shown for placed in _placed(grid, stack, room[stack.hex])]
    for pile, at, size in piles:
        for depth in range(min(2, len(pile) - 1), 0, -1):
            back = face(bare_face(scene.forces, pile[depth].side, ""), size)
            canvas.stamp(back, at.moved(0.06 * size * depth, 0.05 * size * depth))
        draw_face(canvas, scene.forces, pile[0], at, size)
    for pile, at, size in piles:
        draw_tags(canvas, scene.forces, pile[0], at, size)
        if len(pile) > 1:
            canvas.stamp(count_tag(len(pile), badge_size(size)), at.moved(-size / 2, -0.38 * size))


def _placed(grid: Grid, stack: Stack, berth: Box) -> Iterator[tuple[Sequence[Counter], Point, int]]:
    whole, centre = berth.width, berth.centre
    share, places = (_ROOMY_PLACES if grid.cell.is_roomy else _PLACES)[len(stack.piles)]
    for pile, (x, y) in reversed(list(zip(stack.piles, places, strict=True))):
        yield pile, centre.moved(x * whole, y * whole), round(whole * share)
