"""The kinds of unit and of weapon, and the combat table (rules 3, 7 and 13.03)."""

from enum import StrEnum, auto
from functools import cached_property
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from campaigns.core.files import AnyCase, FileModel, read_data, validate
from campaigns.core.names import fold
from campaigns.wargame.combat import CombatFile
from campaigns.wargame.units import UnitType, unit_chart

PACKAGE = "campaigns.games.ogre"
ARMOR_UNIT = 6
"""In victory points."""
SQUAD = 2
PLATOON = 3
"""The most squads that stand as one counter, defend as one group or fire as one unit."""
LEAST_SPECIAL_OGRE = 25 * ARMOR_UNIT

PALLET = "pallet"
ARTILLERY_DRONE = "light-artillery-drone"
CRATE = "missile-crate"

Count = Annotated[int, Field(ge=0, le=99)]
Points = Annotated[int, Field(ge=0, le=9999)]


class Side(StrEnum):
    ATTACKER = auto()
    DEFENDER = auto()

    @property
    def enemy(self) -> "Side":
        return Side.DEFENDER if self is Side.ATTACKER else Side.ATTACKER


class Mover(StrEnum):
    """A column of the terrain table."""

    INFANTRY = auto()
    MARINE = auto()
    GEV = auto()
    LIGHT = auto()
    HEAVY = auto()
    OGRE = auto()
    WHEELED = auto()
    FIXED = auto()


class Trait(StrEnum):
    ARTILLERY = auto()
    """Its shells reach a submerged Ogre."""
    CARGO = auto()
    DETECTOR = auto()
    DRONE = auto()
    ENGINEER = auto()
    GEAR = auto()
    """Loaded with engineers' supplies."""
    POST = auto()
    STEALTH = auto()
    TRUCK = auto()
    VULCAN = auto()


class Weapon(StrEnum):
    GUN = auto()
    SQUAD = auto()
    MAIN = auto()
    SECONDARY = auto()
    AP = auto()
    MISSILE = auto()
    RACK = auto()
    HEAVY = auto()
    ARM = auto()


MISSILES = (Weapon.MISSILE, Weapon.RACK, Weapon.HEAVY)


class Hit(StrEnum):
    NE = "NE"
    D = "D"
    X = "X"


class Gun(FileModel):
    title: str
    plural: str
    attack: int
    range: int
    defence: int = 0
    points: int = 0


class Kind(UnitType):
    prefix: Annotated[str, Field(pattern="^[A-Z]{1,3}$")]
    """New units' ids begin with it."""
    mover: Annotated[Mover, AnyCase]
    attack: Count = 0
    """Of each squad, or each gun."""
    range: Annotated[int, Field(ge=0, le=20)] = 0
    defence: Count = 0
    move: Annotated[int, Field(ge=0, le=12)] = 0
    second_move: Annotated[int, Field(ge=0, le=12)] = 0
    size: Annotated[int, Field(ge=1, le=9)]
    cost: Points
    points: Points | None = None
    """What destroying it scores, if not its cost."""
    seats: Count = 0
    weapons: dict[Weapon, Count] = Field(default_factory=dict)
    treads: Annotated[int, Field(ge=0, le=120)] = 0
    missiles: Count = 0
    """Internal ones."""
    crush: Count = 1
    """The treads that an Ogre loses in ramming it."""
    impact: Count = 1
    """The treads that an Ogre loses when rammed by it."""
    ram_dice: Count = 0
    """Rolled in place of `impact`."""
    assembly: Points = 0
    """The turns that a Vulcan takes to build it, or 0 if it does not come in modules."""
    traits: tuple[Trait, ...] = ()

    @model_validator(mode="after")
    def _is_coherent(self) -> Self:
        special = Trait.VULCAN in self.traits or Trait.STEALTH in self.traits
        if special and min(self.cost, self.worth) < LEAST_SPECIAL_OGRE:
            raise ValueError("A Ninja or Vulcan is worth at least 150 points (rule 13.03).")
        if self.treads and not set(self.weapons) <= set(GUNS) - {Weapon.HEAVY}:
            raise ValueError("An Ogre's weapons are main, secondary, ap, missile, rack and arm.")
        own = {Weapon.AP, Weapon.HEAVY, *[Weapon.GUN] * bool(self.attack)}
        if not self.treads and not set(self.weapons) <= own:
            raise ValueError("Its weapons can be ap, heavy and, if it has an attack, gun.")
        if self.is_infantry and (self.treads or not self.attack):
            raise ValueError("Infantry have an attack, and no treads.")
        return self

    @property
    def worth(self) -> int:
        return self.cost if self.points is None else self.points

    @cached_property
    def is_infantry(self) -> bool:
        return self.mover in (Mover.INFANTRY, Mover.MARINE)

    @property
    def most_squads(self) -> int:
        """A team's missile is its own, so each team is a counter."""
        return PLATOON if self.is_infantry and Weapon.HEAVY not in self.weapons else 1

    @cached_property
    def armament(self) -> dict[Weapon, int]:
        """What a new one carries, apart from its squads' own weapons."""
        has_gun = self.attack and not self.is_infantry and not self.treads
        return {Weapon.GUN: 1, **self.weapons} if has_gun else self.weapons

    def gun(self, weapon: Weapon) -> Gun:
        return GUNS.get(weapon) or self._own_guns[weapon]

    @cached_property
    def _own_guns(self) -> dict[Weapon, Gun]:
        return {
            weapon: Gun(title=weapon, plural=f"{weapon}s", attack=self.attack, range=self.range)
            for weapon in (Weapon.GUN, Weapon.SQUAD)
        }


GUNS = {
    Weapon(name): validate(Gun, table, name)
    for name, table in read_data(PACKAGE, "data/weapons").items()
}
UNIT_TABLES = read_data(PACKAGE, "data/units")
CHART = unit_chart(Kind, UNIT_TABLES)
COMBAT = validate(CombatFile, read_data(PACKAGE, "data/combat"), "Combat table")

TYPE_NAMES = {fold(kind.title).replace(" ", "-"): type for type, kind in CHART.items()}
TYPE_NAMES |= {"vulcan-heavy-drone": "heavy-drone", "lad": ARTILLERY_DRONE}
TYPE_NAMES |= {type: type for type in CHART}


def type_named(typed: str) -> str:
    """The type that has this printed name. Any other word comes back as it is, to be refused.

    >>> type_named("Ogre Mk III"), type_named("superheavy-tank"), type_named("zeppelin")
    ('mark-iii', 'superheavy', 'zeppelin')
    """
    words = ["mark" if word in ("mk", "mk.") else word for word in fold(typed).split()]
    return TYPE_NAMES.get("-".join(words), typed)


TypeName = Annotated[str, AnyCase, Field(max_length=40), AfterValidator(type_named)]
