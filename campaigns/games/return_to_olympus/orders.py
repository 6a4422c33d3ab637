"""Every order. `str(order)` is its notation, which `parsing` reads back."""

from dataclasses import dataclass

from campaigns.core.orders.words import quote
from campaigns.games.return_to_olympus.model.designs import Design
from campaigns.games.return_to_olympus.model.doctrine import Setting
from campaigns.games.return_to_olympus.model.options import Battles
from campaigns.games.return_to_olympus.model.records import Goods, Stance
from campaigns.games.return_to_olympus.model.resources import Resource

STANCE_VERBS = {Stance.WAR: "war", Stance.NEUTRAL: "peace", Stance.ALLIED: "ally"}


def _clause(keyword: str, value: str | None) -> str:
    return f" {keyword} {quote(value)}" if value else ""


@dataclass(frozen=True, slots=True)
class Draft:
    design: Design

    def __str__(self) -> str:
        design = self.design
        words = ["design", quote(design.name), design.hull_class]
        words += ["defense"] if design.defense else []
        words += [f"{equipment} {rating}" for equipment, rating in design.fittings]
        return " ".join(words)


@dataclass(frozen=True, slots=True)
class Retire:
    blueprint: str

    def __str__(self) -> str:
        return f"retire {quote(self.blueprint)}"


@dataclass(frozen=True, slots=True)
class Build:
    blueprint: str
    planet: str
    name: str | None = None
    registry: str | None = None
    pay: Resource | None = None

    def __str__(self) -> str:
        return (
            f"build {quote(self.blueprint)} at {quote(self.planet)}{_clause('name', self.name)}"
            f"{_clause('registry', self.registry)}{_clause('pay', self.pay)}"
        )


@dataclass(frozen=True, slots=True)
class Cancel:
    ship: str

    def __str__(self) -> str:
        return f"cancel {quote(self.ship)}"


@dataclass(frozen=True, slots=True)
class Prioritize:
    ship: str

    def __str__(self) -> str:
        return f"prioritize {quote(self.ship)}"


@dataclass(frozen=True, slots=True)
class Mend:
    ship: str
    pay: Resource | None = None

    def __str__(self) -> str:
        return f"repair {quote(self.ship)}{_clause('pay', self.pay)}"


@dataclass(frozen=True, slots=True)
class Rename:
    ship: str
    name: str

    def __str__(self) -> str:
        return f"rename {quote(self.ship)} to {quote(self.name)}"


@dataclass(frozen=True, slots=True)
class Develop:
    planet: str

    def __str__(self) -> str:
        return f"upgrade {quote(self.planet)}"


@dataclass(frozen=True, slots=True)
class Colonize:
    planet: str
    ship: str

    def __str__(self) -> str:
        return f"colonize {quote(self.planet)} with {quote(self.ship)}"


@dataclass(frozen=True, slots=True)
class Travel:
    force: str
    """A ship or a fleet."""
    destination: str
    via: tuple[str, ...] = ()
    siege: bool = False

    def __str__(self) -> str:
        via = "".join(f" {quote(system, ['siege'])}" for system in self.via)
        return (
            f"move {quote(self.force)} to {quote(self.destination)}"
            f"{' via' if via else ''}{via}{' siege' if self.siege else ''}"
        )


@dataclass(frozen=True, slots=True)
class Hold:
    force: str

    def __str__(self) -> str:
        return f"hold {quote(self.force)}"


@dataclass(frozen=True, slots=True)
class Besiege:
    planet: str

    def __str__(self) -> str:
        return f"siege {quote(self.planet)}"


@dataclass(frozen=True, slots=True)
class Lift:
    planet: str

    def __str__(self) -> str:
        return f"lift {quote(self.planet)}"


@dataclass(frozen=True, slots=True)
class Enlist:
    fleet: str
    ships: tuple[str, ...]

    def __str__(self) -> str:
        return f"fleet {quote(self.fleet)} add {' '.join(map(quote, self.ships))}"


@dataclass(frozen=True, slots=True)
class Detach:
    fleet: str
    ships: tuple[str, ...]

    def __str__(self) -> str:
        return f"fleet {quote(self.fleet)} drop {' '.join(map(quote, self.ships))}"


@dataclass(frozen=True, slots=True)
class Disband:
    fleet: str

    def __str__(self) -> str:
        return f"fleet {quote(self.fleet)} disband"


@dataclass(frozen=True, slots=True)
class SetDoctrine:
    force: str
    aspect: str
    setting: Setting

    def __str__(self) -> str:
        return f"doctrine {quote(self.force)} {self.aspect} {self.setting}"


@dataclass(frozen=True, slots=True)
class Prefer:
    battles: Battles

    def __str__(self) -> str:
        return f"battles {self.battles}"


@dataclass(frozen=True, slots=True)
class Declare:
    stance: Stance
    nation: str

    def __str__(self) -> str:
        return f"{STANCE_VERBS[self.stance]} {quote(self.nation)}"


@dataclass(frozen=True, slots=True)
class Give:
    nation: str
    goods: Goods

    def __str__(self) -> str:
        return f"give {quote(self.nation)} {self.goods}"


@dataclass(frozen=True, slots=True)
class Offer:
    nation: str
    goods: Goods
    wanted: Goods

    def __str__(self) -> str:
        return f"offer {quote(self.nation)} {self.goods} for {self.wanted}"


@dataclass(frozen=True, slots=True)
class Answer:
    nation: str
    accept: bool

    def __str__(self) -> str:
        return f"{'accept' if self.accept else 'decline'} {quote(self.nation)}"


@dataclass(frozen=True, slots=True)
class Shoot:
    ship: str
    target: str
    pods: bool = False

    def __str__(self) -> str:
        return f"fire {quote(self.ship)} at {quote(self.target)}{' pods' if self.pods else ''}"


@dataclass(frozen=True, slots=True)
class Flee:
    ship: str

    def __str__(self) -> str:
        return f"retreat {quote(self.ship)}"


@dataclass(frozen=True, slots=True)
class HandOver:
    planet: str

    def __str__(self) -> str:
        return f"handover {quote(self.planet)}"


LiveOrder = Shoot | Flee | HandOver
Order = (
    (Draft | Retire | Build | Cancel | Prioritize | Mend | Rename | Develop | Colonize)
    | (Travel | Hold | Besiege | Lift | Enlist | Detach | Disband | SetDoctrine | Prefer)
    | (Declare | Give | Offer | Answer | LiveOrder)
)
