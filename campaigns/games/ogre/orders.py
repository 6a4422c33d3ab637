"""The orders and their notation. Ids are kept as typed, for the rules to look up in a view."""

from collections.abc import Callable
from dataclasses import dataclass

from campaigns.core.errors import Unreadable
from campaigns.core.names import find
from campaigns.core.orders.words import Words, quote
from campaigns.games.ogre.model.chart import CHART, type_named
from campaigns.games.ogre.model.state import Policy, Riders
from campaigns.games.ogre.model.units import Berth
from campaigns.wargame.hexes import Hex, labels
from campaigns.wargame.orders import (
    Attack,
    Done,
    Move,
    read_hex,
    read_hexes,
    read_order,
    read_units,
)

NOTATION = (
    "suggest",
    "force NAME",
    "buy [NUMBER] TYPE",
    "sell UNIT",
    "stock UNIT MISSILES",
    "place UNIT HEX|CARRIER [hold|deck]",
    "mine HEX [road]",
    "hide HEX",
    "lift HEX",
    "move UNIT HEX [HEX ...] [offroad]",
    "exit UNIT",
    "ram TARGET with UNIT [via HEX ...]",
    "overrun HEX with UNIT [UNIT ...] [via HEX ...]",
    "fight",
    "mount UNIT CARRIER [hold|deck]",
    "dismount UNIT",
    "split UNIT SQUADS",
    "join UNIT UNIT",
    "haul PALLET HEX with UNIT",
    "unpack PALLET|HEX",
    "safe SAPPER",
    "control UNIT with VULCAN [duckling]",
    "release UNIT",
    "attack TARGET with UNIT [UNIT ...]",
    "attack O1 treads|main|secondary|ap|missile|rack|arm with HT1",
    "attack HT1 with O1.main O1.secondary*2 O1.missile",
    "attack HEX [road|rail|bridge|revetment|entrenchment] with UNIT",
    "task NAME [TARGET] with UNIT [UNIT ...]",
    "standing overrun ask|defend|auto",
    "standing riders dismount|stay",
    "done",
)


def _written(*words: object) -> str:
    return " ".join(quote(str(word)) for word in words if word is not None and word is not False)


def _ids(ids: tuple[str, ...]) -> str:
    return " ".join(quote(id, ["and", "with", "via"]) for id in ids)


def _via(hexes: tuple[Hex, ...]) -> str:
    return f" via {labels(hexes)}" if hexes else ""


@dataclass(frozen=True, slots=True)
class OffRoad(Move):
    """A move that uses no road or railway, and so sets off no mine that is laid on one."""

    def __str__(self) -> str:
        return f"{Move.__str__(self)} offroad"


@dataclass(frozen=True, slots=True)
class _OfUnit:
    """An order whose verb is its class's name."""

    unit: str

    def __str__(self) -> str:
        return _written(type(self).__name__.lower(), self.unit)


class Sell(_OfUnit): ...


class Exit(_OfUnit): ...


class Dismount(_OfUnit): ...


class Unpack(_OfUnit): ...


class Safe(_OfUnit): ...


class Release(_OfUnit): ...


@dataclass(frozen=True, slots=True)
class Suggest:
    def __str__(self) -> str:
        return "suggest"


@dataclass(frozen=True, slots=True)
class Fight:
    def __str__(self) -> str:
        return "fight"


@dataclass(frozen=True, slots=True)
class Force:
    name: str

    def __str__(self) -> str:
        return _written("force", self.name)


@dataclass(frozen=True, slots=True)
class Buy:
    type: str
    number: int = 1

    def __str__(self) -> str:
        return _written("buy", self.number, self.type)


@dataclass(frozen=True, slots=True)
class Stock:
    unit: str
    missiles: int

    def __str__(self) -> str:
        return _written("stock", self.unit, self.missiles)


@dataclass(frozen=True, slots=True)
class Place:
    unit: str
    where: str
    berth: Berth | None = None

    def __str__(self) -> str:
        return _written("place", self.unit, self.where, self.berth)


@dataclass(frozen=True, slots=True)
class LayMine:
    hex: Hex
    on_road: bool = False

    def __str__(self) -> str:
        return _written("mine", self.hex, self.on_road and "road")


@dataclass(frozen=True, slots=True)
class Hide:
    hex: Hex

    def __str__(self) -> str:
        return f"hide {self.hex}"


@dataclass(frozen=True, slots=True)
class Lift:
    hex: Hex

    def __str__(self) -> str:
        return f"lift {self.hex}"


@dataclass(frozen=True, slots=True)
class Ram:
    target: str
    unit: str
    via: tuple[Hex, ...] = ()
    """Every hex on the way, if the way is not left to the referee."""

    def __str__(self) -> str:
        return _written("ram", self.target, "with", self.unit) + _via(self.via)


@dataclass(frozen=True, slots=True)
class Storm:
    """An overrun by several units together."""

    hex: Hex
    units: tuple[str, ...]
    via: tuple[Hex, ...] = ()

    def __str__(self) -> str:
        return f"overrun {self.hex} with {_ids(self.units)}{_via(self.via)}"


@dataclass(frozen=True, slots=True)
class Mount:
    unit: str
    carrier: str
    berth: Berth | None = None

    def __str__(self) -> str:
        return _written("mount", self.unit, self.carrier, self.berth)


@dataclass(frozen=True, slots=True)
class Split:
    unit: str
    squads: int

    def __str__(self) -> str:
        return _written("split", self.unit, self.squads)


@dataclass(frozen=True, slots=True)
class Join:
    unit: str
    other: str

    def __str__(self) -> str:
        return _written("join", self.unit, self.other)


@dataclass(frozen=True, slots=True)
class Haul:
    pallet: str
    hex: Hex
    unit: str

    def __str__(self) -> str:
        return _written("haul", self.pallet, self.hex, "with", self.unit)


@dataclass(frozen=True, slots=True)
class Control:
    unit: str
    vulcan: str
    duckling: bool = False

    def __str__(self) -> str:
        return _written("control", self.unit, "with", self.vulcan, self.duckling and "duckling")


@dataclass(frozen=True, slots=True)
class Task:
    name: str
    target: tuple[str, ...]
    crew: tuple[str, ...]

    def __str__(self) -> str:
        return f"task {_ids((self.name, *self.target))} with {_ids(self.crew)}"


@dataclass(frozen=True, slots=True)
class Standing:
    policy: Policy | Riders

    def __str__(self) -> str:
        return (
            f"standing {'riders' if isinstance(self.policy, Riders) else 'overrun'} {self.policy}"
        )


Order = (
    Move | Attack | Done | _OfUnit | Suggest | Fight | Force | Buy | Stock | Place | LayMine | Hide
    | Lift | Ram | Storm | Mount | Split | Join | Haul | Control | Task | Standing
)  # fmt: skip


def _unit(words: Words) -> str:
    return words.word("a unit")


def _with(words: Words) -> Words:
    words.expect("with")
    return words


def _read_via(words: Words) -> tuple[Hex, ...]:
    return read_hexes(words) if words.accept("via") else ()


def _storm(words: Words) -> Storm:
    return Storm(read_hex(words), read_units(_with(words), until=("via",)), _read_via(words))


def _berth(words: Words) -> Berth | None:
    return Berth(words.keyword([Berth.HOLD, Berth.DECK], "berth")) if words else None


def _move(words: Words) -> Move:
    unit = _unit(words)
    words.accept("to")
    path = read_hexes(words, until=("offroad", "off-road"))
    return OffRoad(unit, path) if words.accept("offroad", "off-road") else Move(unit, path)


def _buy(words: Words) -> Buy:
    try:
        number = words.number("how many")
    except Unreadable:
        number = 1
    return Buy(find(type_named(words.name("a unit type")), CHART, "unit type"), number)


def _task(words: Words) -> Task:
    name, target = words.word("a task"), []
    while words and not words.at("with"):
        target.append(words.word("a target"))
    return Task(name, tuple(target), read_units(_with(words)))


def _standing(words: Words) -> Standing:
    if words.keyword(["overrun", "riders"], "standing order") == "riders":
        return Standing(Riders(words.keyword(Riders, "standing order")))
    return Standing(Policy(words.keyword(Policy, "standing order")))


READERS: dict[str, Callable[[Words], Order]] = {
    "move": _move,
    "attack": Attack.read,
    "done": Done.read,
    "suggest": lambda words: Suggest(),
    "force": lambda words: Force(words.name("a force")),
    "buy": _buy,
    "sell": lambda words: Sell(_unit(words)),
    "stock": lambda words: Stock(_unit(words), words.number("missiles")),
    "place": lambda words: Place(_unit(words), words.word("a hex or carrier"), _berth(words)),
    "mine": lambda words: LayMine(read_hex(words), words.accept("road", "rail")),
    "hide": lambda words: Hide(read_hex(words)),
    "lift": lambda words: Lift(read_hex(words)),
    "exit": lambda words: Exit(_unit(words)),
    "ram": lambda words: Ram(_unit(words), _unit(_with(words)), _read_via(words)),
    "overrun": _storm,
    "fight": lambda words: Fight(),
    "mount": lambda words: Mount(_unit(words), words.word("a carrier"), _berth(words)),
    "dismount": lambda words: Dismount(_unit(words)),
    "split": lambda words: Split(_unit(words), words.number("squads")),
    "join": lambda words: Join(_unit(words), _unit(words)),
    "haul": lambda words: Haul(_unit(words), read_hex(words), _unit(_with(words))),
    "unpack": lambda words: Unpack(words.word("a pallet or its hex")),
    "safe": lambda words: Safe(_unit(words)),
    "control": lambda words: Control(_unit(words), _unit(_with(words)), words.accept("duckling")),
    "release": lambda words: Release(_unit(words)),
    "task": _task,
    "standing": _standing,
}


def parse(text: str) -> Order:
    return read_order(text, READERS)
