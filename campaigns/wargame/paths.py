"""Where a unit can go, by a game's own rule for one step.

A place is a `Hex`, or any hashable value that a game needs, such as a hex and a level.
"""

import heapq
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from itertools import count
from typing import Generic, TypeVar

Place = TypeVar("Place", bound=Hashable)


@dataclass(slots=True)
class Step(Generic[Place]):
    to: Place
    cost: float = 1
    risk: float = 0
    """Anything worth a detour, such as a die roll or an enemy's fire. Risks add up."""
    stops: bool = False
    """The move ends here."""


@dataclass(slots=True)
class Way(Generic[Place]):
    path: tuple[Place, ...]
    """Every place entered, so without the start."""
    cost: float = 0
    risk: float = 0
    stopped: bool = False


Steps = Callable[[Place, float], Iterable[Step[Place]]]
"""The legal steps from a place, given the cost spent in getting there."""


def reach(start: Place, allowance: float, steps: Steps[Place]) -> dict[Place, Way[Place]]:
    """The safest way to each place within the allowance and, of equally safe ways, the cheapest.

    The start is left out. Where a unit may pass but not stay, the game drops those places.
    """
    best: dict[Place, Way[Place]] = {}
    # A riskier way through a place is still worth following if it has more allowance left.
    least_spent: dict[Place, float] = {}
    arrival = count()
    waiting: list[tuple[float, float, int, Place, tuple[Place, ...], bool]]
    waiting = [(0, 0, next(arrival), start, (), False)]
    while waiting:
        risk, cost, _, here, path, stopped = heapq.heappop(waiting)
        if path and here not in best:
            best[here] = Way(path, cost, risk, stopped)
        if stopped or (here in least_spent and least_spent[here] <= cost):
            continue
        least_spent[here] = cost
        for step in steps(here, cost):
            there, total = step.to, cost + step.cost
            if total <= allowance and (there not in least_spent or total < least_spent[there]):
                entry = risk + step.risk, total, next(arrival), there, (*path, there), step.stops
                heapq.heappush(waiting, entry)
    return best


def costs(starts: Iterable[Place], steps: Steps[Place]) -> dict[Place, float]:
    """The least cost from any start to every place, whatever the risk and however many turns.

    With goals as the starts, it is a slope for a computer player to follow.
    """
    least: dict[Place, float] = {}
    arrival = count()
    waiting: list[tuple[float, int, Place]] = [(0, next(arrival), start) for start in starts]
    while waiting:
        cost, _, here = heapq.heappop(waiting)
        if here in least:
            continue
        least[here] = cost
        for step in steps(here, cost):
            if step.to not in least:
                heapq.heappush(waiting, (cost + step.cost, next(arrival), step.to))
    return least
