"""Finding each label a place that covers no other."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise

from renderers.kit.geometry import ORIGIN, Box, Point, Size

_GRAIN = 4
_DIRECTIONS = 16


class _Area:
    """Covered ground, as a row of bits for each few pixels, so that a test costs a few ANDs."""

    def __init__(self, rows: list[int]) -> None:
        self.rows = rows

    def cover(self, box: Box) -> None:
        top, bottom, bits = self._cells(box)
        self.rows[top:bottom] = [row | bits for row in self.rows[top:bottom]]

    def touches(self, box: Box) -> bool:
        top, bottom, bits = self._cells(box)
        return any(map(bits.__and__, self.rows[top:bottom]))

    def sift(
        self, anchor: Point, offsets: Iterable[tuple[float, float]], size: Size
    ) -> Iterator[Box]:
        """Boxes at these offsets, less most that touch: a crowd turns down thousands."""
        (x, y), (width, height), rows = anchor, size, self.rows
        lowest = len(rows) * _GRAIN - height
        for across, down in offsets:
            left, top = x + across, y + down
            if left >= 0 and 0 <= top < lowest:
                first, last = int(top) // _GRAIN, int(top + height) // _GRAIN
                cells = (rows[first] | rows[(first + last) // 2] | rows[last]) >> int(
                    left
                ) // _GRAIN
                if not cells & (1 << int(width) // _GRAIN) - 1:
                    yield Box(left, top, left + width, top + height)

    @staticmethod
    def _cells(box: Box) -> tuple[int, int, int]:
        left, top, right, bottom = box
        if left < 0 or top < 0:
            left, top, right, bottom = (max(0, edge) for edge in box)
        bits = (2 << int(right) // _GRAIN) - (1 << int(left) // _GRAIN)
        return int(top) // _GRAIN, int(bottom) // _GRAIN + 1, bits


class Placer:
    """Hands out places within `bounds`, first come first served: ask for what matters most first.

    >>> placer = Placer(Box(0, 0, 400, 300))
    >>> first = placer.beside(Point(200, 150), 20, Size(120, 30))
    >>> second = placer.beside(Point(200, 150), 20, Size(120, 30))
    >>> first.overlaps(second)
    False
    """

    def __init__(self, bounds: Box) -> None:
        self.bounds = bounds
        rows = int(bounds.bottom) // _GRAIN + 2
        self._taken = _Area([0] * rows)
        self._crossed = _Area([0] * rows)

    def copy(self) -> "Placer":
        """A placer for one position, from one that is cached with its terrain."""
        twin = Placer(self.bounds)
        twin._taken, twin._crossed = _Area(self._taken.rows[:]), _Area(self._crossed.rows[:])
        return twin

    def block(self, box: Box) -> None:
        """No label may cover this."""
        self._taken.cover(box)

    def block_disc(self, centre: Point, radius: float) -> None:
        for across, down in ((2, 0.7), (1.45, 1.45), (0.7, 2)):
            self.block(Box.around(centre, across * radius, down * radius))

    def avoid(self, path: Sequence[Point], width: float) -> None:
        """Labels cover this line only where they have no other place."""
        for start, end in pairwise(path):
            steps = math.ceil(math.dist(start, end) / (3 * _GRAIN))
            for step in range(steps):
                self._crossed.cover(Box.around(start.between(end, step / steps), width, width))

    def is_free(self, box: Box) -> bool:
        return self.bounds.encloses(box) and not self._taken.touches(box)

    def first(self, places: Iterable[Box]) -> Box | None:
        """Take the first free place that no line crosses, or else the first free place."""
        best = None
        for place in places:
            if self.is_free(place):
                if not self._crossed.touches(place):
                    best = place
                    break
                best = best or place
        if best:
            self.block(best)
        return best

    def beside(
        self, anchor: Point, radius: float, size: Size, prefer: float = 90, reach: float = 0
    ) -> Box | None:
        """Take a place next to a disc, as near to the direction `prefer` as can be.

        If there is none, try up to `reach` further out; the label then needs a line to its anchor.
        """
        step = max(2 * _GRAIN, size.height / 2)
        for ring in range(int(reach / step) + 1):
            offsets = _offsets(radius + ring * step, size, prefer)
            if found := self.first(self._taken.sift(anchor, offsets, size)):
                return found
        return None


def around(anchor: Point, radius: float, size: Size, prefer: float = 90) -> Iterator[Box]:
    """Places that just clear a disc, starting in the direction `prefer` and fanning out."""
    return (Box.at(*anchor.moved(*it), *size) for it in _offsets(radius, size, prefer))


def _offsets(radius: float, size: Size, prefer: float) -> Iterator[tuple[float, float]]:
    """Of each place's top left corner."""
    (width, height), clear = size, radius + _GRAIN + 1
    for (across, down), (aside, below) in _fan(round(prefer * _DIRECTIONS / 360) % _DIRECTIONS):
        yield clear * across + (aside - 1) * width / 2, clear * down + (below - 1) * height / 2


@lru_cache(maxsize=_DIRECTIONS)
def _fan(first: int) -> list[tuple[Point, Point]]:
    """Each direction, and how far a box there lies to that side, from -1 to 1 of its half-size."""
    turns = sorted(range(1 - _DIRECTIONS // 2, 1 + _DIRECTIONS // 2), key=abs)
    ways = [ORIGIN.polar(1, (first + turn) * 360 / _DIRECTIONS) for turn in turns]
    return [(way, Point(*(max(-1, min(1, 1.5 * part)) for part in way))) for way in ways]


def stacked(wanted: Sequence[float], gap: float, lowest: float) -> list[float]:
    """Heights for a column of labels, given from the top: near those wanted, but `gap` apart.

    >>> stacked([10, 12, 95, 100], gap=20, lowest=100)
    [10, 30, 80, 100]
    """
    heights = list(accumulate(wanted, lambda above, height: max(height, above + gap)))
    return [
        min(height, lowest - gap * (len(heights) - 1 - number))
        for number, height in enumerate(heights)
    ]
