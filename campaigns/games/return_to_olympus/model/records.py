"""Small immutable facts, which the state and its views can share."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from campaigns.core.names import listing
from campaigns.core.orders.words import quote
from campaigns.games.return_to_olympus.model.doctrine import Doctrine
from campaigns.games.return_to_olympus.model.resources import NOTHING, Resources

MAX_SKYDOCK = 6


@dataclass(frozen=True, slots=True)
class StarSystem:
    name: str
    x: float
    y: float
    """Positions have no fixed scale or origin; y grows downwards."""
    gates: tuple[str, ...] = ()
    """The systems one jump away."""
    planets: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Planet:
    """Everything about a planet is public."""

    name: str
    system: str
    resources: Resources
    owner: str | None = None
    skydock: int = 0
    besieged: bool = False
    besiegers: tuple[str, ...] = ()
    turns_defenseless: int = 0
    """How long the siege has been held with no Defenses left."""
    falls_on: int | None = None
    """The turn at whose end it falls, if the siege goes on as it is. None while Defenses hold."""
    contested: bool = False
    """A board game is to decide its fate, and until then it does not fall."""
    description: str = ""
    former_names: tuple[str, ...] = ()

    @property
    def siege_fate(self) -> str:
        if self.contested:
            return "a contest will decide its fate"
        return f"it falls on turn {self.falls_on}" if self.falls_on else "its Defenses hold"

    @property
    def output(self) -> Resources:
        """Rules 2a and 4b."""
        return NOTHING if self.besieged else self.full_output

    @property
    def full_output(self) -> Resources:
        return self.resources * self.skydock


class Stance(StrEnum):
    NEUTRAL = "neutral"
    WAR = "war"
    ALLIED = "allied"


class Jump(NamedTuple):
    """Where a ship in transit is: between two systems."""

    origin: str
    destination: str


@dataclass(frozen=True, slots=True)
class Route:
    destination: str
    """A planet or a system."""
    jumps: tuple[str, ...]
    """The systems still to jump to, after any jump under way."""
    speed: float
    arrival: int
    """The turn in whose movement the ship arrives."""
    to_colonize: bool = False


@dataclass(frozen=True, slots=True)
class Rally:
    """What a yard's new ships do. With no place, they make for their fleet."""

    place: str | None
    fleet: str | None


@dataclass(frozen=True, slots=True)
class Fleet:
    ships: tuple[str, ...]
    doctrine: Doctrine | None = None
    """Taken up by each ship that joins."""


@dataclass(frozen=True, slots=True)
class Goods:
    resources: Resources = NOTHING
    ships: tuple[str, ...] = ()
    planets: tuple[str, ...] = ()

    def __add__(self, other: "Goods") -> "Goods":
        return Goods(
            self.resources + other.resources,
            tuple(sorted({*self.ships, *other.ships})),
            tuple(sorted({*self.planets, *other.planets})),
        )

    def __str__(self) -> str:
        amounts = {"metals": self.resources.metals, "volatiles": self.resources.volatiles}
        return ", ".join(
            [f"{amount} {resource}" for resource, amount in amounts.items() if amount]
            + [f"ship {quote(ship)}" for ship in self.ships]
            + [f"planet {quote(planet)}" for planet in self.planets]
        )

    def in_words(self) -> str:
        piles = (Resources(metals=self.resources.metals), Resources(0, self.resources.volatiles))
        return listing(
            [pile.in_words() for pile in piles if pile]
            + [f"the ship {ship}" for ship in self.ships]
            + [f"the planet {planet}" for planet in self.planets]
        )


@dataclass(frozen=True, slots=True)
class Deal:
    """A gift, or an offer of a trade."""

    sender: str
    receiver: str
    given: Goods
    wanted: Goods = Goods()

    @property
    def is_gift(self) -> bool:
        return self.wanted == Goods()

    @property
    def needs_consent(self) -> bool:
        """Only resources can be given without asking."""
        return not self.is_gift or bool(self.given.ships or self.given.planets)

    @property
    def has_planet(self) -> bool:
        return bool(self.given.planets or self.wanted.planets)


@dataclass(frozen=True, slots=True)
class Proposal:
    """Of peace or an alliance."""

    sender: str
    receiver: str
    stance: Stance


@dataclass(frozen=True, slots=True)
class Treaty:
    """Its text binds only its parties' honour. Two nations may have a public and a secret one."""

    sender: str
    receiver: str
    text: str
    stance: Stance | None = None
    """The peace or alliance that its signing makes."""
    secret: bool = False
    until: int | None = None
    """Its last turn."""
    signed_on: int | None = None
    """None while it is only offered."""

    @property
    def parties(self) -> frozenset[str]:
        return frozenset((self.sender, self.receiver))

    @property
    def title(self) -> str:
        kind = {Stance.NEUTRAL: " of peace", Stance.ALLIED: " of alliance"}
        secret = "secret " if self.secret else ""
        return f"{secret}treaty{kind[self.stance] if self.stance else ''}"

    @property
    def terms(self) -> str:
        return (
            f'until turn {self.until}: "{self.text}"' if self.until else f'reading: "{self.text}"'
        )

    def other_than(self, nation: str) -> str:
        return self.receiver if nation == self.sender else self.sender


class Confidence(StrEnum):
    """What allies may share."""

    DESIGNS = "designs"
    ROUTES = "routes"


class Share(NamedTuple):
    ally: str
    what: Confidence


@dataclass(frozen=True, slots=True)
class Entry:
    label: str
    change: Resources

    def __str__(self) -> str:
        gain = self.change.total >= 0
        return (
            f"{'+' if gain else '−'}{self.change if gain else NOTHING - self.change} {self.label}"
        )


@dataclass(frozen=True, slots=True)
class Ledger:
    """How the stock went from the start of last turn's resolution to what it is now."""

    opening: Resources = NOTHING
    entries: tuple[Entry, ...] = ()

    @property
    def closing(self) -> Resources:
        return sum((entry.change for entry in self.entries), self.opening)

    def lines(self) -> list[str]:
        return [
            f"{self.opening} in stock before",
            *map(str, self.entries),
            f"{self.closing} in stock now (Metals/Volatiles)",
        ]


class Standing(NamedTuple):
    """A nation's public figures as a turn opened."""

    turn: int
    planets: int
    output: int
    """Metals and Volatiles together."""
    ships: int
    tonnage: int
    """The full hull points of its ships and Defenses."""


@dataclass(frozen=True, slots=True)
class Move:
    """Ships of one nation that were seen to travel together."""

    nation: str
    ships: tuple[str, ...]
    origin: str | None
    """A planet or system, or None if they began in transit."""
    end: str | None
    """A planet or system, or None if they ended in transit."""
    path: tuple[str, ...]
    """The systems in order, with both ends of any jump in which they began or ended."""


@dataclass(frozen=True, slots=True)
class Conquest:
    planet: str
    winner: str
    loser: str


class Fate(StrEnum):
    FIGHTING = "fighting"
    """Still there; once the battle is over, a survivor that stayed in orbit."""
    RETREATING = "retreating"
    RETREATED = "retreated"
    WITHDREW = "withdrew"
    """Sent to the Gate when the battle ended undecided."""
    DESTROYED = "destroyed"
    CAPTURED = "captured"


@dataclass(frozen=True, slots=True)
class Shot:
    attacker: str
    target: str
    damage: int
