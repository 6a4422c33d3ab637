"""The sides, the ground and the counters (2.0, 3.0)."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Annotated, NamedTuple

from pydantic import Field

from campaigns.core.errors import Unreadable
from campaigns.core.names import shorten
from campaigns.wargame.hexes import Hex, is_hex
from campaigns.wargame.units import UnitType


class Side(StrEnum):
    WEB = auto()
    UN = auto()

    @property
    def enemy(self) -> "Side":
        return Side.UN if self is Side.WEB else Side.WEB

    @property
    def label(self) -> str:
        return "Web" if self is Side.WEB else "U.N."


class Terrain(StrEnum):
    CLEAR = auto()
    INCLINE = auto()
    CLIFF = auto()


class Tunnel(StrEnum):
    MOUTH = auto()
    DEEP = auto()
    DRILLED = auto()
    """A Mouth to move through, but as safe from fire as a Deep Tunnel (17.3)."""

    @property
    def is_open(self) -> bool:
        return self is not Tunnel.DEEP

    @property
    def label(self) -> str:
        return {"mouth": "Tunnel Mouth", "deep": "Deep Tunnel", "drilled": "drilled Mouth"}[self]


class Kind(StrEnum):
    HEAVY_INFANTRY = "heavy-infantry"
    LIGHT_INFANTRY = "light-infantry"
    LASER_TANK = "laser-tank"
    LIFTER = "lifter"
    BOAR = "boar"
    INFANTRY = "infantry"
    STRONGPOINT = "strongpoint"
    GENERATOR = "generator"
    DUMMY = "dummy"

    @property
    def side(self) -> Side:
        web = (Kind.INFANTRY, Kind.STRONGPOINT, Kind.GENERATOR, Kind.DUMMY)
        return Side.WEB if self in web else Side.UN


INFANTRY = (Kind.HEAVY_INFANTRY, Kind.LIGHT_INFANTRY, Kind.INFANTRY)
HEAVY_WEAPONS = (Kind.LASER_TANK, Kind.STRONGPOINT)
FRAGILE = (Kind.LIFTER, Kind.BOAR)
"""Wrecked by inclines and cliffs, and barred from tunnels."""

_Value = Annotated[int, Field(ge=0, le=99, strict=True)]


class Stats(UnitType):
    prefix: Annotated[str, Field(pattern="^[A-Z]{1,2}$")]
    strength: _Value = 0
    movement: _Value = 0
    range: _Value = 0
    """0 for a unit whose strength is printed in parentheses."""


class Spot(NamedTuple):
    """One level of one hex (13.3).

    >>> print(Spot.parse("1717U"), Spot.parse("1717"))
    1717u 1717
    """

    hex: Hex
    underground: bool = False

    @classmethod
    def parse(cls, word: str) -> "Spot":
        if not is_spot(word):
            raise Unreadable(
                f'"{shorten(word)}" is not a hex. Write its column and row, as in 1717,'
                " or 1717u for the tunnel under it."
            )
        return cls(Hex.parse(word[:4]), len(word) > 4)

    def __str__(self) -> str:
        return f"{self.hex}{'u' * self.underground}"

    @property
    def column(self) -> int:
        return self.hex.column

    @property
    def surface(self) -> "Spot":
        return Spot(self.hex)

    @property
    def below(self) -> "Spot":
        return Spot(self.hex, underground=True)


Path = tuple[Spot, ...]


def is_spot(word: str) -> bool:
    return is_hex(word[:4]) and word[4:] in ("", "u", "U")


@dataclass(frozen=True, slots=True)
class Counter:
    """A counter that is off the map."""

    id: str
    type: Kind

    def at(self, spot: Spot, hidden: bool = False) -> "Unit":
        return Unit(self.id, self.type, self.type.side, spot.hex, spot.underground, hidden)


@dataclass(frozen=True, slots=True)
class Unit:
    """A counter on the map."""

    id: str
    type: Kind
    side: Side
    hex: Hex
    underground: bool = False
    hidden: bool = False
    dust: bool = False
    moved: bool = False
    spent: int = 0
    """Movement used in coming on as a reinforcement."""
    fired: bool = False
    dropped: bool = False
    """It landed in this turn's Drop Phase."""
    assaulted: bool = False
    umbrella: bool = False
    """It shields its neighbours until it is attacked (16.2)."""

    @property
    def spot(self) -> Spot:
        return Spot(self.hex, self.underground)

    @property
    def fights(self) -> bool:
        """The Generator and dummies neither fight nor count for stacking (9.0)."""
        return self.type not in (Kind.GENERATOR, Kind.DUMMY)

    @property
    def counter(self) -> Counter:
        return Counter(self.id, self.type)


class Landing(NamedTuple):
    unit: str
    hex: Hex


Drop = tuple[Landing, ...]
