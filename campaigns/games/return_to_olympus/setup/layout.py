"""Positions for systems whose map gives none, found so that few Gates cross."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import combinations
from math import cos, dist, sin, tau
from random import Random
from statistics import median
from typing import NamedTuple

from campaigns.games.return_to_olympus.model.gates import distances
from campaigns.games.return_to_olympus.model.records import StarSystem

_SWEEPS = 30
_SPRINGS_PER_SYSTEM = 40
_TRIES_FOR_A_SMALL_MAP = 6
_DIRECTIONS = 24


class Point(NamedTuple):
    x: float
    y: float

    def towards(self, turns: float, length: float) -> "Point":
        """`turns` is a share of a full circle."""
        return Point(
            round(self.x + length * cos(turns * tau), 2) + 0.0,
            round(self.y + length * sin(turns * tau), 2) + 0.0,
        )


class _Spring(NamedTuple):
    one: str
    other: str
    length: int


def position(system: StarSystem) -> Point:
    return Point(system.x, system.y)


def lay_out(systems: Mapping[str, StarSystem]) -> dict[str, StarSystem]:
    """Stress minimisation: the distance between two systems tends to the jumps between them."""
    chance = Random(0)
    springs = _springs(systems, chance)
    tries = _TRIES_FOR_A_SMALL_MAP if len(systems) <= _SPRINGS_PER_SYSTEM else 1
    layouts = [_level(_relax(systems, springs, chance)) for _ in range(tries)]
    best = min(layouts, key=lambda spots: crossings(systems, spots)) if tries > 1 else layouts[0]
    return {
        name: replace(system, x=round(best[name].real, 2) + 0.0, y=round(best[name].imag, 2) + 0.0)
        for name, system in systems.items()
    }


def _springs(systems: Mapping[str, StarSystem], chance: Random) -> list[_Spring]:
    springs = []
    for name in systems:
        jumps = distances(systems, name)
        apart = max(jumps.values()) + 2
        others = list(systems)
        if len(others) > _SPRINGS_PER_SYSTEM:
            half = _SPRINGS_PER_SYSTEM // 2
            others = [*list(jumps)[:half], *chance.sample(others, half)]
        springs += [_Spring(name, o, jumps.get(o, apart)) for o in others if o != name]
    return springs


def _relax(
    systems: Mapping[str, StarSystem], springs: list[_Spring], chance: Random
) -> dict[str, complex]:
    spots = {name: complex(chance.random(), chance.random()) for name in systems}
    boldest = max((spring.length for spring in springs), default=1) ** 2
    for sweep in range(_SWEEPS):
        step = boldest * (0.02 / boldest) ** (sweep / (_SWEEPS - 1))
        chance.shuffle(springs)
        for one, other, length in springs:
            gap = spots[one] - spots[other] or 1e-6
            pull = min(1, step / length**2) * gap * (1 - length / abs(gap)) / 2
            spots[one] -= pull
            spots[other] += pull
    return spots


def _level(spots: dict[str, complex]) -> dict[str, complex]:
    """Turn the map so that its long axis runs across the picture."""
    centre = sum(spots.values()) / len(spots)
    axis = sum((spot - centre) ** 2 for spot in spots.values()) ** 0.5 or 1
    return {name: (spot - centre) * abs(axis) / axis for name, spot in spots.items()}


def crossings(systems: Mapping[str, StarSystem], spots: Mapping[str, complex]) -> int:
    gates = [(spots[n], spots[o]) for n, system in systems.items() for o in system.gates if n < o]

    def parts(a: complex, b: complex, c: complex, d: complex) -> bool:
        along = (b - a).conjugate()
        return (along * (c - a)).imag * (along * (d - a)).imag < -1e-9

    return sum(parts(*one, *two) and parts(*two, *one) for one, two in combinations(gates, 2))


def free_spot(systems: Mapping[str, StarSystem], beside: str) -> Point:
    """The emptiest place one usual Gate's length from a system."""
    lengths = [
        dist(position(system), position(systems[other]))
        for system in systems.values()
        for other in system.gates
    ]
    length = median(lengths) if lengths else 1
    origin = position(systems[beside])
    others = [position(system) for system in systems.values() if system.name != beside] or [origin]
    spots = (origin.towards(step / _DIRECTIONS, length) for step in range(_DIRECTIONS))
    return max(spots, key=lambda spot: round(min(dist(spot, other) for other in others), 6))
