"""Spreading a galaxy's systems over a picture, so that each has room for its planets."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, product

from renderers.kit.geometry import Box, Point

_MOST_STRETCH = 2
_PASSES = 60
_MOST_SYSTEMS_KEPT_OFF_GATES = 48
# Pushes are a little askew, or systems in a straight row would never step aside.
_SKEW = complex(1, 0.12)


def fitted(charted: Sequence[Point], box: Box) -> list[Point]:
    """Points of any scale and origin, filling the box as far as their shape allows."""
    extent = Box.holding(charted)
    across = box.width / extent.width if extent.width else math.inf
    down = box.height / extent.height if extent.height else math.inf
    if min(across, down) == math.inf:
        return [box.centre for _ in charted]
    across, down = min(across, down * _MOST_STRETCH), min(down, across * _MOST_STRETCH)
    middle = extent.centre
    return [box.centre.moved((x - middle.x) * across, (y - middle.y) * down) for x, y in charted]


def eased(
    points: Sequence[Point], gates: Sequence[tuple[int, int]], box: Box, room: float
) -> list[Point]:
    """Push systems that are within `room` apart, and off the Gates' lines between others."""
    spots = [complex(*point) for point in points]
    for _ in range(_PASSES):
        pushes = [0j] * len(spots)
        for one, other in _near(spots, room):
            # Systems charted at one spot part in a direction of their own.
            apart = spots[other] - spots[one] or complex(math.cos(other), math.sin(other))
            push = apart / abs(apart) * _SKEW * (room - abs(apart)) ** 2 / room / 2
            pushes[one] -= push
            pushes[other] += push
        if len(spots) <= _MOST_SYSTEMS_KEPT_OFF_GATES:
            _push_off_gates(spots, gates, pushes, 0.55 * room)
        for index, push in enumerate(pushes):
            moved = spots[index] + push / max(1, 8 * abs(push) / room)
            spots[index] = complex(*box.nearest(Point(moved.real, moved.imag)))
    return [Point(spot.real, spot.imag) for spot in spots]


def closest(points: Sequence[Point], at_most: float) -> float:
    """The least distance between two points."""
    pairs = _near([complex(*point) for point in points], at_most)
    return min((math.dist(points[one], points[other]) for one, other in pairs), default=at_most)


def _push_off_gates(
    spots: Sequence[complex], gates: Sequence[tuple[int, int]], pushes: list[complex], clear: float
) -> None:
    for start, end in gates:
        if not (line := spots[end] - spots[start]):
            continue
        for index, spot in enumerate(spots):
            # The real part is the share of the way along; the other, how far aside.
            place = (spot - spots[start]) / line
            if 0.05 < place.real < 0.95 and (short := clear - abs(place.imag * line)) > 0:
                push = line / abs(line) * 1j * math.copysign(short / 3, place.imag)
                pushes[index] += push
                pushes[start] -= push * (1 - place.real)
                pushes[end] -= push * place.real


def _near(spots: Sequence[complex], within: float) -> Iterator[tuple[int, int]]:
    """The indexes of each pair that is closer than `within`."""
    cells = defaultdict(list)
    for index, spot in enumerate(spots):
        cells[spot.real // within, spot.imag // within].append(index)
    for (x, y), members in cells.items():
        onward = ((x + 1, y - 1), (x + 1, y), (x + 1, y + 1), (x, y + 1))
        neighbours = [index for cell in onward for index in cells.get(cell, ())]
        for one, other in (*combinations(members, 2), *product(members, neighbours)):
            if abs(spots[one] - spots[other]) < within:
                yield one, other
