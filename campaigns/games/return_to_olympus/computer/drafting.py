"""The designs that the computer chooses among, each aimed at the ships that it expects to meet."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from campaigns.games.return_to_olympus.computer.estimates import Force, sort_of
from campaigns.games.return_to_olympus.model.designs import (
    COUNTERED_BY,
    MAX_SYSTEM_RATING,
    WEAPONS,
    Design,
    Equipment,
    fit,
)
from campaigns.games.return_to_olympus.model.hulls import HullClass
from campaigns.games.return_to_olympus.model.options import Options

_GUNS = tuple(weapon for weapon in WEAPONS if weapon is not Equipment.ASSAULT_PODS)
_ARMOR_SHARES = (0, 0.25, 0.42, 0.5, 0.63, 0.75, 0.84)
_LIGHT_LOADS = ((0, 3), (4, 0), (4, 1))
"""Armour and weapons for a Corvette that has only unarmed ships to deal with."""


@dataclass(frozen=True)
class Armory:
    """The equipment to fit, the best first."""

    weapons: tuple[Equipment, ...]
    armors: tuple[Equipment, ...]

    @classmethod
    def against(cls, threat: Force, taste: int) -> "Armory":
        """Weapons that its armour does not counter, and armour that counters its weapons."""

        def fitted(equipment: Equipment, most: int) -> float:
            return sum(
                sort.worth * count * min(most, sort.design.rating_of(equipment))
                for sort, count in threat.items()
            )

        first = taste % len(_GUNS)
        guns = _GUNS[first:] + _GUNS[:first]
        weapons = sorted(guns, key=lambda gun: fitted(COUNTERED_BY[gun], MAX_SYSTEM_RATING))
        feared = sorted(guns, key=lambda gun: -fitted(gun, 1))
        return cls(tuple(weapons), tuple(COUNTERED_BY[gun] for gun in feared))

    def design(self, hull_class: HullClass, defense: bool, armor: int, weapons: int) -> Design:
        ratings = dict((*_spend(weapons, self.weapons), *_spend(armor, self.armors)))
        return Design("", hull_class, fit(ratings), defense)

    def full(self, hull_class: HullClass, defense: bool, share: float, options: Options) -> Design:
        """That share of the Rating goes on armour, and the rest on weapons."""
        bare = Design("", hull_class, (), defense)
        armor = min(round(share * bare.rating), bare.armor_limit(options))
        return self.design(hull_class, defense, armor, bare.rating - armor)


@lru_cache(maxsize=1 << 10)
def candidates(
    armory: Armory, hull_class: HullClass, defense: bool, options: Options
) -> list[Design]:
    designs = [armory.full(hull_class, defense, share, options) for share in _ARMOR_SHARES]
    if hull_class is HullClass.CORVETTE:
        designs += [armory.design(hull_class, defense, *load) for load in _LIGHT_LOADS]
    return [design for design in dict.fromkeys(designs) if not design.faults(options)]


def _spend(points: int, preferred: Sequence[Equipment]) -> Iterator[tuple[Equipment, int]]:
    for equipment, left in zip(preferred, range(points, 0, -MAX_SYSTEM_RATING), strict=False):
        yield equipment, min(left, MAX_SYSTEM_RATING)


@lru_cache(maxsize=1 << 8)
def usual_designs(hull_class: HullClass, defense: bool, options: Options) -> Force:
    """One ship of which only the class is known: as likely all guns as mostly armour."""
    plain = Armory(_GUNS, tuple(COUNTERED_BY[gun] for gun in _GUNS))
    return {sort_of(plain.full(hull_class, defense, share, options)): 0.5 for share in (0, 0.7)}
