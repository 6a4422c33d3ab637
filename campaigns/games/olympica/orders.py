"""The notation. Ids stay as typed until an order is checked against its giver's view."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Self

from campaigns.core.orders.words import Words, quote
from campaigns.games.olympica.model.pieces import Drop, Landing, Path, Spot, Tunnel
from campaigns.games.olympica.model.terms import POLICIES, Matter, Policy
from campaigns.wargame.hexes import Hex
from campaigns.wargame.orders import (
    ATTACK_NOTATION,
    MOVE_NOTATION,
    Attack,
    Done,
    read_hex,
    read_order,
    read_units,
)

NOTATION = (
    MOVE_NOTATION,
    ATTACK_NOTATION,
    "done",
    "suggest",
    "place UNIT HEX",
    "drop UNIT HEX UNIT HEX UNIT HEX",
    "recall UNIT|HEX",
    "compel UNIT HEX [HEX ...]",
    "enter UNIT HEX [HEX ...]",
    "retreat [HEX [HEX]]",
    "stay",
    "lose UNIT [UNIT ...]",
    "tunnel mouth|deep HEX [with UNIT ...]",
    "lift LIFTER load UNIT HEX unload UNIT HEX ...",
    "drill BOAR",
    "evacuate LIFTER",
    "leave UNIT",
    "reveal STRONGPOINT",
    "demolish UNIT HEX",
    "substitute infantry|strongpoint|none",
    "substitute light NUMBER",
    "standing retreats|tunnels|losses|drops POLICY",
)


def read_spot(words: Words) -> Spot:
    return Spot.parse(words.word("a hex"))


def _written(order: object, *parts: object) -> str:
    return " ".join(map(str, [type(order).__name__.lower(), *parts]))


@dataclass(frozen=True, slots=True)
class _Bare:
    @classmethod
    def read(cls, words: Words) -> Self:
        return cls()

    def __str__(self) -> str:
        return _written(self)


@dataclass(frozen=True, slots=True)
class _ForUnit:
    unit: str

    @classmethod
    def read(cls, words: Words) -> Self:
        return cls(words.word("a unit"))

    def __str__(self) -> str:
        return _written(self, quote(self.unit))


@dataclass(frozen=True, slots=True)
class _ToSpot:
    unit: str
    spot: Spot

    @classmethod
    def read(cls, words: Words) -> Self:
        unit = words.word("a unit")
        words.accept("to", "at")
        return cls(unit, read_spot(words))

    def __str__(self) -> str:
        return _written(self, quote(self.unit), self.spot)


@dataclass(frozen=True, slots=True)
class _AlongPath:
    unit: str
    path: Path
    """Every place entered, or only the last."""

    @classmethod
    def read(cls, words: Words) -> Self:
        unit = words.word("a unit")
        words.accept("to", "at")
        return cls(unit, (read_spot(words), *map(Spot.parse, words.rest())))

    def __str__(self) -> str:
        return _written(self, quote(self.unit), *self.path)


class Suggest(_Bare):
    """Take a ready-made set-up, or ready-made drops."""


class Stay(_Bare):
    """Keep an underground unit where it is."""


class Recall(_ForUnit):
    """Take back a counter, a tunnel or a drop before its phase ends."""


class Drill(_ForUnit):
    """Open a Deep Tunnel from above."""


class Evacuate(_ForUnit):
    """Fly the Generator off the map."""


class Leave(_ForUnit):
    """Move off the map for good."""


class Reveal(_ForUnit):
    """Turn a Strongpoint face-up."""


class Place(_ToSpot):
    """Set up a Web counter."""


class Demolish(_ToSpot):
    """Blow up the unit's tunnel, and leave it for this place."""


class Move(_AlongPath):
    """Unlike other wargames' moves, its path may go underground."""


class Compel(_AlongPath):
    """Force a U.N. unit to move, or its drop to land elsewhere."""


class Enter(_AlongPath):
    """Bring on a reinforcement."""


@dataclass(frozen=True, slots=True)
class Retreat:
    path: Path = ()
    """Empty to let the referee choose."""

    @classmethod
    def read(cls, words: Words) -> Self:
        words.accept("to")
        return cls(tuple(map(Spot.parse, words.rest())))

    def __str__(self) -> str:
        return _written(self, *self.path)


@dataclass(frozen=True, slots=True)
class Lose:
    units: tuple[str, ...]

    @classmethod
    def read(cls, words: Words) -> Self:
        return cls(read_units(words))

    def __str__(self) -> str:
        return _written(self, *(quote(unit, ["and"]) for unit in self.units))


@dataclass(frozen=True, slots=True)
class Declare:
    drop: Drop

    @classmethod
    def read(cls, words: Words) -> Self:
        landings: list[Landing] = []
        while words or not landings:
            unit = words.word("a unit")
            words.accept("at", "to")
            landings.append(Landing(unit, read_hex(words)))
        return cls(tuple(landings))

    def __str__(self) -> str:
        return " ".join(["drop", *(f"{quote(unit)} {hex}" for unit, hex in self.drop)])


@dataclass(frozen=True, slots=True)
class Dig:
    tunnel: Tunnel
    hex: Hex
    units: tuple[str, ...] = ()
    """The counters in the hex that go underground."""

    @classmethod
    def read(cls, words: Words) -> Self:
        tunnel = Tunnel(words.keyword([Tunnel.MOUTH, Tunnel.DEEP], "kind of tunnel"))
        words.accept("at")
        hex = read_hex(words)
        return cls(tunnel, hex, read_units(words) if words.accept("with") else ())

    def __str__(self) -> str:
        below = ["with", *(quote(unit, ["and"]) for unit in self.units)] if self.units else []
        return " ".join(["tunnel", self.tunnel, str(self.hex), *below])


class Load(_ForUnit):
    """In a Lifter's flight: fly to this unit and pick it up."""


class Unload(_ForUnit):
    """In a Lifter's flight: set this unit down here."""


Leg = Hex | Load | Unload


@dataclass(frozen=True, slots=True)
class Lift:
    unit: str
    legs: tuple[Leg, ...]

    @classmethod
    def read(cls, words: Words) -> Self:
        unit = words.word("a Lifter")
        legs: list[Leg] = []
        while words or not legs:
            words.accept("to")
            if words.accept("load"):
                legs.append(Load.read(words))
            elif words.accept("unload"):
                legs.append(Unload.read(words))
            else:
                legs.append(read_hex(words))
        return cls(unit, tuple(legs))

    def __str__(self) -> str:
        return _written(self, quote(self.unit), *self.legs)


class Trade(StrEnum):
    """What a side takes more of (5.4)."""

    INFANTRY = auto()
    STRONGPOINT = auto()
    NONE = auto()
    LIGHT = auto()


@dataclass(frozen=True, slots=True)
class Substitute:
    trade: Trade
    light: int = 0
    """How many of the U.N.'s infantry are Light."""

    @classmethod
    def read(cls, words: Words) -> Self:
        trade = Trade(words.keyword(Trade, "substitution"))
        return cls(trade, words.number("Light Infantry") if trade is Trade.LIGHT else 0)

    def __str__(self) -> str:
        return _written(self, self.trade, *[self.light] * (self.trade is Trade.LIGHT))


@dataclass(frozen=True, slots=True)
class SetStanding:
    matter: Matter
    policy: Policy

    @classmethod
    def read(cls, words: Words) -> Self:
        matter = Matter(words.keyword(Matter, "standing order"))
        return cls(matter, Policy(words.keyword(POLICIES[matter], f"policy for {matter}")))

    def __str__(self) -> str:
        return f"standing {self.matter} {self.policy}"


Order = (
    Move | Attack | Done | Suggest | Place | Declare | Recall | Compel | Enter | Retreat | Stay
    | Lose | Dig | Lift | Drill | Evacuate | Leave | Reveal | Demolish | Substitute | SetStanding
)  # fmt: skip

_READERS: Mapping[str, Callable[[Words], Order]] = {
    "move": Move.read,
    "attack": Attack.read,
    "done": Done.read,
    "suggest": Suggest.read,
    "place": Place.read,
    "drop": Declare.read,
    "recall": Recall.read,
    "compel": Compel.read,
    "enter": Enter.read,
    "retreat": Retreat.read,
    "stay": Stay.read,
    "lose": Lose.read,
    "tunnel": Dig.read,
    "lift": Lift.read,
    "drill": Drill.read,
    "evacuate": Evacuate.read,
    "leave": Leave.read,
    "reveal": Reveal.read,
    "demolish": Demolish.read,
    "substitute": Substitute.read,
    "standing": SetStanding.read,
}


def parse(text: str) -> Order:
    return read_order(text, _READERS)
