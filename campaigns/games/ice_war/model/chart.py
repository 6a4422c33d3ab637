"""The two sides and their unit types (3.1)."""

import re
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import cache
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from campaigns.core.files import read_data
from campaigns.games.ice_war import PACKAGE
from campaigns.games.ice_war.model.terrain import PASSABLE, Mobility
from campaigns.wargame.units import UnitChanges, UnitType, unit_chart


class Side(StrEnum):
    ESA = "esa"
    US = "us"

    @property
    def enemy(self) -> "Side":
        return Side.US if self is Side.ESA else Side.ESA


class Kind(StrEnum):
    TANK = "tank"
    INFANTRY = "infantry"
    OUTPOST = "outpost"
    HOVERCRAFT = "hovercraft"
    RECON_SLED = "recon-sled"
    VERTOL = "vertol"
    SATELLITE = "recon-satellite"
    PLATFORM = "orbital-platform"
    COMMAND_SLED = "command-sled"
    MISSILE_SLED = "missile-sled"
    SLED_TRANSPORT = "sled-transport"
    ARMORED_SLED = "armored-sled"
    HOVERCRAFT_TRANSPORT = "hovercraft-transport"
    ARMORED_HOVERCRAFT = "armored-hovercraft"
    LIGHT_HOVERCRAFT = "light-hovercraft"
    MISSILE = "missile"
    SMALL_MISSILE = "small-missile"
    IMPROVED_MISSILE = "improved-missile"
    SMALL_MIRV = "small-mirv"
    LARGE_MIRV = "large-mirv"


SYNONYMS = {
    "orbital-weapons-platform": Kind.PLATFORM,
    "owp": Kind.PLATFORM,
    "satellite": Kind.SATELLITE,
    "vertol-transport": Kind.VERTOL,
}
"""The rulebook's other names for a type."""

ORBITAL = (Kind.SATELLITE, Kind.PLATFORM)
LAUNCHERS = (Kind.MISSILE_SLED, Kind.PLATFORM)
OPTIONAL_MISSILES = (Kind.SMALL_MISSILE, Kind.IMPROVED_MISSILE, Kind.SMALL_MIRV, Kind.LARGE_MIRV)
MISSILES = (Kind.MISSILE, *OPTIONAL_MISSILES)
STANDARD_ONLY = (
    Kind.OUTPOST,
    Kind.VERTOL,
    Kind.COMMAND_SLED,
    Kind.SATELLITE,
    *LAUNCHERS,
    *MISSILES,
)

PASSENGERS = {
    Kind.HOVERCRAFT: (Kind.TANK, Kind.INFANTRY, Kind.OUTPOST),
    Kind.VERTOL: (Kind.INFANTRY, Kind.OUTPOST),
    Kind.HOVERCRAFT_TRANSPORT: (Kind.TANK, Kind.INFANTRY),
    Kind.SLED_TRANSPORT: (Kind.TANK, Kind.INFANTRY),
}
"""What each transport may carry (7.5.4)."""


def _sixths(value: object) -> Fraction:
    if re.fullmatch(r"[0-9]{1,2}(/[1-6]|\.[0-9]{1,3})?", str(value)):
        cost = Fraction(str(value))
        if cost > 0 and (cost * 6).denominator == 1:
            return cost
    raise ValueError('A cost is a whole number of sixths, from "1/6" to 99, as in 2 or "1/2".')


class Values(UnitType):
    """One table of `units.toml`."""

    strength: Annotated[int, Field(ge=0, le=99, strict=True)] = 0
    movement: Annotated[int, Field(ge=0, le=99, strict=True)] = 0
    mobility: Annotated[Mobility, BeforeValidator(lambda it: str(it).upper())] = Mobility.VERTOL
    cost: Annotated[Fraction, BeforeValidator(_sixths)]
    count: Annotated[int, Field(ge=0, le=26, strict=True)] | None = None


@dataclass(frozen=True, slots=True)
class Spec:
    """One side's unit type, with the values in force."""

    side: Side
    type: Kind
    title: str
    strength: int
    movement: int
    mobility: Mobility
    cost: Fraction
    count: int | None
    reconstructed: tuple[str, ...]

    @property
    def code(self) -> str:
        """How its units' names begin. The ESA's have two letters, so the sides never share one."""
        initials = "".join(word[0] for word in self.type.upper().split("-"))
        if self.side is Side.ESA:
            return initials.rjust(2, "E")
        return {Kind.SATELLITE: "SAT", Kind.PLATFORM: "OWP"}.get(self.type, initials[0])

    @property
    def has_counter(self) -> bool:
        return self.type not in ORBITAL and self.type not in MISSILES

    def may_enter(self, terrain: str) -> bool:
        return terrain in PASSABLE[self.mobility]

    @property
    def label(self) -> str:
        """Its title, then any counter's strength, movement and mobility."""
        factors = f" {self.strength or '–'}-{self.movement} {self.mobility}"
        return f"{self.title}{factors * self.has_counter}"


def build_chart(changes: dict[Side, UnitChanges]) -> tuple[Spec, ...]:
    return tuple(
        Spec(side, Kind(name), **dict(values))
        for side in Side
        for name, values in unit_chart(Values, _tables()[side], changes.get(side)).items()
    )


def unit_types(side: Side) -> list[str]:
    return [name for name in _tables()[side] if name not in MISSILES]


def points(amount: Fraction | int) -> str:
    """
    >>> points(Fraction(3, 2)), points(Fraction(1, 3)), points(4)
    ('1 1/2', '1/3', '4')
    """
    whole, part = divmod(amount, 1)
    return f"{whole} {part}" if whole and part else str(amount)


@cache
def _tables() -> dict[str, Any]:
    return read_data(PACKAGE, "data/units")
