"""How the computer designs its ships."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

from campaigns.games.return_to_olympus.model.designs import (
    COUNTERED_BY,
    MAX_SYSTEM_RATING,
    WEAPONS,
    Design,
    Equipment,
    fit,
)
from campaigns.games.return_to_olympus.model.hulls import HullClass
from campaigns.games.return_to_olympus.model.naming import NAMES, distinct, folded
from campaigns.games.return_to_olympus.rules.plan import Plan

_GUNS = [weapon for weapon in WEAPONS if weapon is not Equipment.ASSAULT_PODS]


def warship(plan: Plan, hull_class: HullClass, chance: Random) -> Design:
    """A sound blueprint that the nation has, or a new one aimed at the designs it has seen."""
    for design in plan.blueprints.values():
        armed = design.weapon_points >= design.rating // 3 and not design.defense
        if design.hull_class is hull_class and armed and not design.faults(plan.view.options):
            return design
    seen: Counter[Equipment] = Counter()
    for nation in plan.view.nations.values():
        for design in nation.known_designs if nation.name != plan.seat else ():
            seen.update(dict(design.fittings))
    shuffled = chance.sample(_GUNS, len(_GUNS))
    weapons = sorted(shuffled, key=lambda weapon: seen[COUNTERED_BY[weapon]])
    armors = [COUNTERED_BY[weapon] for weapon in sorted(shuffled, key=lambda w: -seen[w])]
    rating = hull_class.stats.rating
    armor = rating * 2 // 5
    name = distinct(NAMES["designs"][hull_class.stats.size - 1], folded(plan.blueprints))
    ratings = dict((*_spend(rating - armor, weapons), *_spend(armor, armors)))
    return Design(name, hull_class, fit(ratings))


def _spend(points: int, preferred: Sequence[Equipment]) -> Iterator[tuple[Equipment, int]]:
    for equipment, left in zip(preferred, range(points, 0, -MAX_SYSTEM_RATING), strict=False):
        yield equipment, min(left, MAX_SYSTEM_RATING)
