"""The orders and their notation. Names are kept as typed, to be looked up in the seat's view."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import partial

from campaigns.core.errors import Unreadable
from campaigns.core.orders.words import Words, quote
from campaigns.games.ice_war.model.chart import MISSILES, SYNONYMS, Kind
from campaigns.games.ice_war.model.doctrine import POLICIES, Policy, Topic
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

MOST_AT_ONCE = 600
_SINGULARS = {str(kind): kind for kind in Kind} | SYNONYMS
_TYPE_NAMES = {f"{name}{s}": kind for name, kind in _SINGULARS.items() for s in ("", "s")}
_MISSILE_NAMES = {name: kind for name, kind in _TYPE_NAMES.items() if kind in MISSILES}
RESERVED = ("stack", "then", "attack")
"""Words that an order could not tell from a unit's name."""
_KEYWORDS = (*RESERVED, "from", "with", "and", *_MISSILE_NAMES)


def _name(id: str) -> str:
    return quote(id, _KEYWORDS)


def _count(words: Words, default: int = 1) -> int:
    """A number, if one comes next."""
    try:
        count = words.number("the count")
    except Unreadable:
        return default
    if not 1 <= count <= MOST_AT_ONCE:
        raise Unreadable(f"A count runs from 1 to {MOST_AT_ONCE}, not {count}.")
    return count


@dataclass(frozen=True, slots=True)
class Buy:
    type: Kind
    count: int = 1
    reinforcement: bool = False
    launcher: str | None = None

    @classmethod
    def read(cls, words: Words) -> "Buy":
        count = _count(words)
        kind = _TYPE_NAMES[words.keyword(_TYPE_NAMES, "unit type")]
        count = _count(words, count)
        if words.accept("as") or words.at("reinforcement", "reinforcements"):
            words.keyword(["reinforcement", "reinforcements"], "kind of purchase")
            return cls(kind, count, reinforcement=True)
        return cls(kind, count, launcher=words.word("a launcher") if words.accept("for") else None)

    def __str__(self) -> str:
        ending = f" for {_name(self.launcher)}" if self.launcher is not None else ""
        return f"buy {self.count} {self.type}{' as reinforcement' * self.reinforcement}{ending}"


@dataclass(frozen=True, slots=True)
class Sell:
    unit: str
    missile: Kind | None = None
    """With one, `count` of the unit's missiles are sold, and not the unit."""
    count: int = 1

    @classmethod
    def read(cls, words: Words) -> "Sell":
        count = _count(words, default=0)
        if not count and not words.at(*_MISSILE_NAMES):
            return cls(words.word("a unit"))
        missile = _MISSILE_NAMES[words.keyword(_MISSILE_NAMES, "missile type")]
        words.expect("from")
        return cls(words.word("a launcher"), missile, count or 1)

    def __str__(self) -> str:
        what = f"{self.count} {self.missile} from " if self.missile else ""
        return f"sell {what}{_name(self.unit)}"


@dataclass(frozen=True, slots=True)
class Force:
    name: str

    @classmethod
    def read(cls, words: Words) -> "Force":
        return cls(words.name("a ready-made force"))

    def __str__(self) -> str:
        return f"force {quote(self.name)}"


@dataclass(frozen=True, slots=True)
class Place:
    unit: str
    hex: Hex

    @classmethod
    def read(cls, words: Words) -> "Place":
        unit = words.word("a unit")
        words.accept("at", "in", "on")
        return cls(unit, read_hex(words))

    def __str__(self) -> str:
        return f"place {_name(self.unit)} {self.hex}"


@dataclass(frozen=True, slots=True)
class Load:
    passenger: str
    transport: str

    @classmethod
    def read(cls, words: Words) -> "Load":
        passenger = words.word("a passenger")
        words.accept("on", "onto")
        return cls(passenger, words.word("a transport"))

    def __str__(self) -> str:
        return f"load {_name(self.passenger)} on {_name(self.transport)}"


@dataclass(frozen=True, slots=True)
class Launch:
    launcher: str
    targets: tuple[Hex, ...]
    missile: Kind | None = None

    @classmethod
    def read(cls, words: Words) -> "Launch":
        launcher, missile = words.word("a launcher"), None
        if words.at(*_MISSILE_NAMES, "small", "improved", "large"):
            missile = _MISSILE_NAMES[words.keyword(_MISSILE_NAMES, "missile type")]
        words.accept("at")
        return cls(launcher, read_hexes(words), missile)

    def __str__(self) -> str:
        missile = f" {self.missile}" if self.missile else ""
        return f"launch {_name(self.launcher)}{missile} at {labels(self.targets)}"


@dataclass(frozen=True, slots=True)
class Transfer:
    count: int
    missile: Kind
    giver: str
    taker: str

    @classmethod
    def read(cls, words: Words) -> "Transfer":
        count, missile = _count(words), Kind.MISSILE
        if not words.at("from"):
            missile = _MISSILE_NAMES[words.keyword(_MISSILE_NAMES, "missile type")]
        words.expect("from")
        giver = words.word("a missile sled")
        words.accept("to")
        return cls(count, missile, giver, words.word("a missile sled"))

    def __str__(self) -> str:
        sleds = f"from {_name(self.giver)} to {_name(self.taker)}"
        return f"transfer {self.count} {self.missile} {sleds}"


@dataclass(frozen=True, slots=True)
class Search:
    hex: Hex

    def __str__(self) -> str:
        return f"search {self.hex}"


@dataclass(frozen=True, slots=True)
class Assault:
    """Every attack on one hex (10.3)."""

    attacks: tuple[Attack, ...]

    @classmethod
    def read(cls, words: Words) -> "Assault":
        attacks: list[Attack] = []
        while not attacks or words.accept("then"):
            words.accept("attack")
            target = " ".join(it.replace(" ", "-") for it in read_units(words, until=("with",)))
            words.expect("with")
            attacks.append(Attack(target, read_units(words, until=("then",))))
        return cls(tuple(attacks))

    def __str__(self) -> str:
        parts = (
            " ".join([*map(_name, attack.target.split(" ")), "with", *map(_name, attack.units)])
            for attack in self.attacks
        )
        return f"attack {' then '.join(parts)}"


@dataclass(frozen=True, slots=True)
class Intercept:
    hexes: tuple[Hex, ...]

    @classmethod
    def read(cls, words: Words) -> "Intercept":
        return cls(() if words.accept("none") else read_hexes(words))

    def __str__(self) -> str:
        return f"intercept {labels(self.hexes) or 'none'}"


@dataclass(frozen=True, slots=True)
class Lose:
    units: tuple[str, ...]

    def __str__(self) -> str:
        return " ".join(["lose", *map(_name, self.units)])


@dataclass(frozen=True, slots=True)
class Standing:
    topic: Topic
    policy: Policy

    @classmethod
    def read(cls, words: Words) -> "Standing":
        topic = Topic(words.keyword(Topic, "standing order"))
        return cls(topic, Policy(words.keyword(POLICIES[topic], f"policy for {topic}")))

    def __str__(self) -> str:
        return f"standing {self.topic} {self.policy}"


class Verb(StrEnum):
    UNLOAD = auto()
    DETACH = auto()
    EXIT = auto()
    CANCEL = auto()
    SHOOT = auto()
    SPARE = auto()
    REVEAL = auto()
    CONCEAL = auto()


@dataclass(frozen=True, slots=True)
class Act:
    """An order that is only a verb and a unit."""

    verb: Verb
    unit: str

    @classmethod
    def read(cls, verb: Verb, words: Words) -> "Act":
        return cls(verb, words.word("a unit"))

    def __str__(self) -> str:
        return f"{self.verb} {_name(self.unit)}"


@dataclass(frozen=True, slots=True)
class Deploy:
    def __str__(self) -> str:
        return "deploy"


@dataclass(frozen=True, slots=True)
class CallOff:
    def __str__(self) -> str:
        return "call-off"


Order = (
    Buy | Sell | Force | Deploy | Place | Load | Launch | Transfer | Search | Move | Assault
    | Intercept | Lose | Standing | Act | CallOff | Done
)  # fmt: skip

_READERS: dict[str, Callable[[Words], Order]] = {
    "buy": Buy.read,
    "sell": Sell.read,
    "force": Force.read,
    "deploy": lambda words: Deploy(),
    "place": Place.read,
    "load": Load.read,
    "launch": Launch.read,
    "transfer": Transfer.read,
    "search": lambda words: Search(read_hex(words)),
    "move": Move.read,
    "attack": Assault.read,
    "convert": Assault.read,
    "intercept": Intercept.read,
    "lose": lambda words: Lose(read_units(words)),
    "standing": Standing.read,
    "call-off": lambda words: CallOff(),
    "done": Done.read,
    **{str(verb): partial(Act.read, verb) for verb in Verb},
}


def parse(text: str) -> Order:
    return read_order(text, _READERS)
