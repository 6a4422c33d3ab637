"""Class designs (rule 3b), their cost (rule 3a) and Planetary Defenses (rule 2b)."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property, lru_cache
from typing import Annotated, NamedTuple

from pydantic import AfterValidator

from campaigns.core.errors import Illegal
from campaigns.games.return_to_olympus.model.hulls import Hull, HullClass
from campaigns.games.return_to_olympus.model.options import ArmorCap, Options
from campaigns.games.return_to_olympus.model.resources import Price, Resources

MAX_SYSTEM_RATING = 5


class Equipment(StrEnum):
    """The rulebook's weapon and armour systems. Here, "system" alone means a star system."""

    KINETICS = "kinetics"
    LASERS = "lasers"
    MISSILES = "missiles"
    PARTICLE_BEAMS = "particle-beams"
    ELECTRONIC_WARFARE = "electronic-warfare"
    BOMBERS = "bombers"
    ASSAULT_PODS = "assault-pods"
    ABLATIVE = "ablative"
    REFLECTIVE_COATING = "reflective-coating"
    POINT_DEFENSE = "point-defense"
    MAGNETIC_SHIELDS = "magnetic-shields"
    SECURITY_SUITE = "security-suite"
    INTERCEPTORS = "interceptors"

    @cached_property
    def label(self) -> str:
        return self.replace("-", " ").title()

    @property
    def is_weapon(self) -> bool:
        return self in COUNTERED_BY


COUNTERED_BY = {
    Equipment.KINETICS: Equipment.ABLATIVE,
    Equipment.LASERS: Equipment.REFLECTIVE_COATING,
    Equipment.MISSILES: Equipment.POINT_DEFENSE,
    Equipment.PARTICLE_BEAMS: Equipment.MAGNETIC_SHIELDS,
    Equipment.ELECTRONIC_WARFARE: Equipment.SECURITY_SUITE,
    Equipment.BOMBERS: Equipment.INTERCEPTORS,
    Equipment.ASSAULT_PODS: Equipment.INTERCEPTORS,
}
"""Each weapon, and the armour that counts double against it."""
WEAPONS = tuple(COUNTERED_BY)


class Fitting(NamedTuple):
    equipment: Equipment
    rating: int

    def __str__(self) -> str:
        return f"{self.equipment.label} {self.rating}"


def fit(ratings: Mapping[Equipment, int]) -> tuple[Fitting, ...]:
    """Fittings in the rulebook's order, so that equal designs compare equal."""
    return tuple(Fitting(each, ratings[each]) for each in Equipment if each in ratings)


@lru_cache(maxsize=1 << 12)
def _shared(fittings: tuple[Fitting, ...]) -> tuple[Fitting, ...]:
    """Sister ships share one copy when loaded, or fittings would be half of a state's objects."""
    return fittings


def class_label(hull_class: HullClass, defense: bool) -> str:
    return f"{hull_class.label} Defense" if defense else hull_class.label


@dataclass(frozen=True, slots=True)
class Design:
    name: str
    hull_class: HullClass
    fittings: Annotated[tuple[Fitting, ...], AfterValidator(_shared)] = ()
    defense: bool = False

    @property
    def stats(self) -> Hull:
        return self.hull_class.stats

    @property
    def label(self) -> str:
        return class_label(self.hull_class, self.defense)

    @property
    def rating(self) -> int:
        """The points that weapons and armour share."""
        return self.stats.rating * 3 // 2 if self.defense else self.stats.rating

    @property
    def weapons(self) -> tuple[Fitting, ...]:
        return tuple(fitting for fitting in self.fittings if fitting.equipment.is_weapon)

    @property
    def armors(self) -> tuple[Fitting, ...]:
        return tuple(fitting for fitting in self.fittings if not fitting.equipment.is_weapon)

    @property
    def weapon_points(self) -> int:
        return sum(fitting.rating for fitting in self.weapons)

    @property
    def armor_points(self) -> int:
        return sum(fitting.rating for fitting in self.armors)

    @property
    def points_left(self) -> int:
        return self.rating - sum(fitting.rating for fitting in self.fittings)

    @property
    def build_turns(self) -> int:
        return self.stats.size

    @property
    def cost_per_turn(self) -> Price:
        return Price(Resources(self.armor_points, self.weapon_points), self.stats.size)

    @property
    def total_cost(self) -> Price:
        return self.cost_per_turn * self.build_turns

    @property
    def loadout(self) -> str:
        return ", ".join(map(str, self.fittings)) or "no weapons or armour"

    def rating_of(self, equipment: Equipment) -> int:
        return next((fitted.rating for fitted in self.fittings if fitted.equipment is equipment), 0)

    def armor_limit(self, options: Options) -> int:
        return self.rating // 2 if options.armor_cap is ArmorCap.HALF else self.rating

    def faults(self, options: Options) -> list[str]:
        """Each reason why the design is illegal."""
        faults = [
            f"{fitting} is out of range: a system is rated 1 to {MAX_SYSTEM_RATING} (rule 3b)."
            for fitting in self.fittings
            if not 1 <= fitting.rating <= MAX_SYSTEM_RATING
        ]
        if self.points_left < 0:
            faults.append(
                f"{self.name} spends {self.rating - self.points_left} points, but a {self.label} "
                f"has Rating {self.rating} (rule 3). Take off {-self.points_left}."
            )
        elif self.armor_points > self.armor_limit(options):
            faults.append(
                f"{self.name} has {self.armor_points} armour, but a {self.label} may have "
                f"{self.armor_limit(options)} (house rule armor_cap=half)."
            )
        return faults

    def check(self, options: Options) -> None:
        if faults := self.faults(options):
            raise Illegal(" ".join(faults))
