"""What a design builder needs to know, as pure functions of a view.

>>> from campaigns.games.return_to_olympus.model.hulls import HullClass
>>> hulk = Design("Hulk", HullClass.CORVETTE)
>>> duel(hulk, hulk, Options(), firing_first=True).win  # 3/4 + 1/4 × 1/4
0.8125
"""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from math import fsum
from typing import NamedTuple

from campaigns.games.return_to_olympus.model.designs import Design
from campaigns.games.return_to_olympus.model.options import Fire, Options
from campaigns.games.return_to_olympus.model.resources import Price
from campaigns.games.return_to_olympus.rules.battle.gunnery import damage_ways, modifier
from campaigns.games.return_to_olympus.rules.economy.shipyard import supports
from campaigns.games.return_to_olympus.view import View


@dataclass(frozen=True, slots=True)
class Appraisal:
    points_left: int
    """Below zero if the draft spends too much."""
    cost_per_turn: Price
    total_cost: Price
    skydock_needed: int
    yards: tuple[str, ...]
    """The viewer's planets that can build it now."""
    faults: tuple[str, ...]
    """Why it is illegal, if it is."""


class Odds(NamedTuple):
    """Chances that add up to 1."""

    win: float
    loss: float
    both_lost: float
    undecided: float


def appraise(view: View, design: Design) -> Appraisal:
    """The draft may be illegal. `adopting(design)` is the order that adopts it."""
    planets = view.nations[view.seat].planets if view.seat else ()
    return Appraisal(
        points_left=design.points_left,
        cost_per_turn=design.cost_per_turn,
        total_cost=design.total_cost,
        skydock_needed=design.stats.logistics,
        yards=tuple(name for name in planets if supports(view.planets[name], design.hull_class)),
        faults=tuple(design.faults(view.options)),
    )


def can_hurt(attacker: Design, defender: Design, *, pods: bool = False) -> bool:
    """Whether an undamaged attacker's best roll does any damage."""
    return modifier(attacker, defender, pods).damage(attacker.stats.die.highest) > 0


def duel(ours: Design, theirs: Design, options: Options, *, firing_first: bool = True) -> Odds:
    """The exact odds of two undamaged ships that neither launch Pods nor retreat."""
    if not firing_first:
        loss, win, both_lost, undecided = duel(theirs, ours, options)
        return Odds(win, loss, both_lost, undecided)

    @cache
    def hull_after(we_fire: bool, firer_hull: int, hull: int) -> dict[int, float]:
        """The chance of each hull that one shot can leave its target."""
        if not firer_hull:
            return {hull: 1.0}
        firer, target = (ours, theirs) if we_fire else (theirs, ours)
        die = firer.stats.die_at(firer_hull)
        left: defaultdict[int, float] = defaultdict(float)
        for damage, ways in damage_ways(die, modifier(firer, target).net):
            left[max(0, hull - damage)] += ways / die.sides**die.count
        return left

    together = options.fire is Fire.SIMULTANEOUS
    chances = {(ours.stats.integrity, theirs.stats.integrity): 1.0}
    for _ in range(options.max_rounds):
        after: defaultdict[tuple[int, int], float] = defaultdict(float)
        for (our_hull, their_hull), chance in chances.items():
            if not (our_hull and their_hull):
                after[our_hull, their_hull] += chance
                continue
            for theirs_left, hit in hull_after(True, our_hull, their_hull).items():
                replying = their_hull if together else theirs_left
                for ours_left, reply in hull_after(False, replying, our_hull).items():
                    after[ours_left, theirs_left] += chance * hit * reply
        chances = after

    def chance_that(we_survive: bool, they_survive: bool) -> float:
        return fsum(
            chance
            for (our_hull, their_hull), chance in chances.items()
            if (our_hull > 0, their_hull > 0) == (we_survive, they_survive)
        )

    return Odds(
        win=chance_that(True, False),
        loss=chance_that(False, True),
        both_lost=chance_that(False, False),
        undecided=chance_that(True, True),
    )
