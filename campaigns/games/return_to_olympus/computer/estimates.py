"""How a fight between two forces is likely to go, without dice.

Ships are counted in fractions. In each round all fire at once, at what they can destroy soonest.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from campaigns.games.return_to_olympus.model.designs import Design
from campaigns.games.return_to_olympus.rules.battle.gunnery import mean_shots, modifier

_GONE = 0.02
_A_SURVIVOR = 0.4


@dataclass(frozen=True, eq=False, slots=True)
class Sort:
    """Ships that fight alike. There is one object for each, so that it is quick to look up."""

    design: Design
    hull: int
    worth: int


Force = Mapping[Sort, float]
_Aims = list[list[tuple[float, int]]]


@lru_cache(maxsize=1 << 13)
def sort_of(design: Design, hull: int | None = None) -> Sort:
    if design.name or hull is None:
        return sort_of(replace(design, name=""), hull or design.stats.integrity)
    return Sort(design, hull, design.total_cost.total)


def combined(forces: Iterable[Force]) -> Force:
    whole: defaultdict[Sort, float] = defaultdict(float)
    for force in forces:
        for sort, count in force.items():
            whole[sort] += count
    return whole


def scaled(force: Force, times: float) -> Force:
    return {sort: count * times for sort, count in force.items()} if times else {}


def worth(force: Force) -> float:
    """What it cost to build."""
    return sum(sort.worth * count for sort, count in force.items())


def main_body(force: Force, sorts: int) -> Force:
    """As strong a force of only its chief sorts, which is quicker to fight with."""
    chief = dict(sorted(force.items(), key=lambda it: -it[0].worth * it[1])[:sorts])
    return scaled(chief, worth(force) / worth(chief)) if chief else chief


class Estimate(NamedTuple):
    ours: Force
    """The survivors."""
    theirs: Force
    our_losses: float
    """In worth."""
    their_losses: float

    @property
    def holds(self) -> bool:
        """Enough for a defender, who is not the one to withdraw."""
        return sum(self.ours.values()) >= _A_SURVIVOR

    @property
    def wins(self) -> bool:
        return self.holds and sum(self.theirs.values()) < _A_SURVIVOR

    @property
    def advantage(self) -> float:
        """From −1 to 1: the share of their worth that is lost, less the share of ours."""
        return _share(self.their_losses, self.theirs) - _share(self.our_losses, self.ours)


def _share(losses: float, left: Force) -> float:
    return losses / (losses + worth(left)) if left else 1


def estimate(ours: Force, theirs: Force, max_rounds: int) -> Estimate:
    we, they = list(ours.values()), list(theirs.values())
    our_aims, their_aims = _aims(ours, theirs), _aims(theirs, ours)
    at_first = left = sum(we) + sum(they)
    rounds = 0
    while any(we) and any(they) and (to_go := max_rounds + at_first - left - rounds) >= 1:
        # A fight that lasts is a slow one, so its later rounds are taken several at a time.
        step = max(1, min(rounds // 2, int(to_go)))
        we, they = _volley(they, their_aims, we, step), _volley(we, our_aims, they, step)
        rounds += step
        before, left = left, sum(we) + sum(they)
        if left == before:
            break
    ours_left = {sort: count for sort, count in zip(ours, we, strict=True) if count}
    theirs_left = {sort: count for sort, count in zip(theirs, they, strict=True) if count}
    losses = worth(ours) - worth(ours_left), worth(theirs) - worth(theirs_left)
    return Estimate(ours_left, theirs_left, *losses)


@lru_cache(maxsize=1 << 15)
def _kills_per_shot(firer: Sort, target: Sort) -> float:
    die = firer.design.stats.die_at(firer.hull)
    return 1 / mean_shots(die, modifier(firer.design, target.design).net, target.hull)


def _aims(firers: Force, targets: Force) -> _Aims:
    """For each firer: the targets that it can hurt, the easiest first."""
    rates = ([_kills_per_shot(firer, target) for target in targets] for firer in firers)
    return [
        sorted(((rate, at) for at, rate in enumerate(row) if rate), reverse=True) for row in rates
    ]


def _volley(firers: list[float], aims: _Aims, targets: list[float], rounds: int) -> list[float]:
    left = targets.copy()
    for firing, aim in zip(firers, aims, strict=True):
        shots = firing * rounds
        for rate, target in aim:
            if shots <= 0:
                break
            if standing := left[target]:
                survivors = standing - shots * rate
                left[target] = survivors if survivors > _GONE else 0
                shots -= standing / rate
    return left
