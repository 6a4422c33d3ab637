"""The Gate network, and how long a journey through it takes (rule 3, Speed)."""

from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import replace
from math import ceil

from campaigns.games.return_to_olympus.model.records import StarSystem

ORBIT_TIME = 0.5
"""Entering an orbit, in turns. Halves are exact as floats, so times can be compared."""


def _explore(systems: Mapping[str, StarSystem], *starts: str) -> Iterator[tuple[str, str]]:
    """Each other system that can be reached, nearest first, with the one before it."""
    seen, frontier = set(starts), deque(starts)
    while frontier:
        here = frontier.popleft()
        for there in systems[here].gates:
            if there not in seen:
                seen.add(there)
                frontier.append(there)
                yield there, here


def distances(systems: Mapping[str, StarSystem], *starts: str) -> dict[str, int]:
    """Jumps from the nearest start to each system that can be reached, nearest first."""
    jumps = dict.fromkeys(starts, 0)
    for there, here in _explore(systems, *starts):
        jumps[there] = jumps[here] + 1
    return jumps


def shortest_path(systems: Mapping[str, StarSystem], start: str, goal: str) -> list[str] | None:
    """The systems to jump to, or None if no Gates lead there."""
    if start == goal:
        return []
    before = {}
    for there, here in _explore(systems, start):
        before[there] = here
        if there == goal:
            path = [goal]
            while before[path[-1]] != start:
                path.append(before[path[-1]])
            return path[::-1]
    return None


def arrival_turn(turn: int, time_in_jumps: float, to_orbit: bool) -> int:
    """
    >>> [arrival_turn(1, speed, to_orbit=True) for speed in (0.5, 1, 1.5, 2)]
    [1, 2, 2, 3]
    """
    return turn + max(1, ceil(time_in_jumps + (ORBIT_TIME if to_orbit else 0))) - 1


def link(systems: dict[str, StarSystem], one: str, other: str) -> None:
    for here, there in ((one, other), (other, one)):
        systems[here] = replace(systems[here], gates=tuple(sorted({*systems[here].gates, there})))


def unlink(systems: dict[str, StarSystem], one: str, other: str) -> None:
    for here, there in ((one, other), (other, one)):
        gates = tuple(gate for gate in systems[here].gates if gate != there)
        systems[here] = replace(systems[here], gates=gates)
