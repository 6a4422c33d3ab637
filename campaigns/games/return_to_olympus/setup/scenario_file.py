"""The shape of a scenario file."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field, StrictInt

from campaigns.core.errors import Refusal
from campaigns.core.files import AnyCase, FileModel
from campaigns.core.names import find, new_name, new_text
from campaigns.games.return_to_olympus.model import limits
from campaigns.games.return_to_olympus.model.designs import Design, Equipment, fit
from campaigns.games.return_to_olympus.model.doctrine import (
    DEFAULT_DOCTRINE,
    Doctrine,
    Pods,
    Retreat,
    Target,
)
from campaigns.games.return_to_olympus.model.faces import (
    LONGEST,
    LONGEST_DESCRIPTION,
    Colour,
    Emblem,
)
from campaigns.games.return_to_olympus.model.hulls import HullClass
from campaigns.games.return_to_olympus.model.records import MAX_SKYDOCK
from campaigns.games.return_to_olympus.model.resources import Resource, Resources

YIELD_FORMAT = f'Write Metals/Volatiles, such as "1/2", each up to {limits.MAX_PLANET_RESOURCE}.'


def read_yield(text: object) -> Resources | None:
    found = isinstance(text, str) and re.fullmatch(r"\s*([0-9]{1,4})\s*/\s*([0-9]{1,4})\s*", text)
    if not found or max(int(found[1]), int(found[2])) > limits.MAX_PLANET_RESOURCE:
        return None
    return Resources(int(found[1]), int(found[2]))


def _yield(text: object) -> Resources:
    if (resources := read_yield(text)) is None:
        raise ValueError(YIELD_FORMAT)
    return resources


def _as_fault(read: Callable[[str], str]) -> Callable[[str], str]:
    def validate(text: str) -> str:
        try:
            return read(text)
        except Refusal as refusal:
            raise ValueError(str(refusal)) from None

    return validate


def _equipment(table: object) -> object:
    if not isinstance(table, dict):
        return table
    try:
        ratings = {find(key, Equipment, "weapon or armour"): n for key, n in table.items()}
    except Refusal as refusal:
        raise ValueError(str(refusal)) from None
    if len(ratings) < len(table):
        raise ValueError("A weapon or armour is given twice.")
    return ratings


def _text(what: str, limit: int) -> AfterValidator:
    return AfterValidator(_as_fault(lambda text: new_text(text, what, limit)))


def _pile(text: object) -> Resources:
    found = isinstance(text, str) and re.fullmatch(r"\s*([0-9]{1,6})\s*/\s*([0-9]{1,6})\s*", text)
    if not found:
        raise ValueError('Write Metals/Volatiles, such as "6/12".')
    return Resources(int(found[1]), int(found[2]))


Name = Annotated[str, AfterValidator(_as_fault(lambda text: new_name(text, "valid")))]
Yield = Annotated[Resources, BeforeValidator(_yield)]
Pile = Annotated[Resources, BeforeValidator(_pile)]
Amount = Annotated[int, Field(ge=0, le=limits.MAX_AMOUNT)]
Turn = Annotated[int, Field(ge=0, le=limits.MAX_TURN)]
Time = Annotated[float, Field(gt=0, le=2, multiple_of=0.5)]
Coordinate = Annotated[float, Field(ge=-limits.MAX_COORDINATE, le=limits.MAX_COORDINATE)]
Class = Annotated[HullClass, AnyCase]
Systems = Annotated[dict[Equipment, StrictInt], BeforeValidator(_equipment)]


class DesignEntry(FileModel):
    name: Name
    hull_class: Class = Field(alias="class")
    defense: bool = False
    systems: Systems = {}

    def design(self) -> Design:
        return Design(self.name, self.hull_class, fit(self.systems), self.defense)


class BlueprintEntry(DesignEntry):
    nation: str | None = None
    """Every nation's, if none is named."""


class NationEntry(FileModel):
    name: Name
    metals: Amount = 0
    volatiles: Amount = 0
    wars: list[str] = []
    allies: list[str] = []
    peace: list[str] = []
    """Only pirates need it, who are otherwise at war with all."""
    since: dict[str, Turn] = {}
    sieges: list[str] = []
    shares_designs: list[str] = []
    shares_routes: list[str] = []
    pirate: bool = False
    out: bool = False
    protected_until: Turn = 0
    live_battles: bool = False
    has_colonised: bool = False
    hulls_laid_down: Amount | None = None
    designs_seen: list[DesignEntry] = []
    colour: Annotated[Colour, AnyCase] | None = None
    emblem: Annotated[Emblem, AnyCase] | None = None
    leader: Annotated[str, _text("a leader", LONGEST["leader"])] = ""
    motto: Annotated[str, _text("a motto", LONGEST["motto"])] = ""
    factbook: Annotated[str, _text("a factbook", LONGEST["factbook"])] = ""


class SystemEntry(FileModel):
    name: Name
    x: Coordinate | None = None
    y: Coordinate | None = None


class PlanetEntry(FileModel):
    name: Name
    system: Name
    resources: Yield
    owner: str | None = None
    skydock: int | None = Field(None, ge=0, le=MAX_SKYDOCK)
    besiegers: list[str] = []
    turns_besieged: Turn = 0
    contested: bool = False
    rally_to: str | None = None
    rally_fleet: Name | None = None
    description: Annotated[str, _text("a description", LONGEST_DESCRIPTION)] = ""
    former_names: list[Name] = []


class DoctrineEntry(FileModel):
    pods: Annotated[Pods, AnyCase] = DEFAULT_DOCTRINE.pods
    target: Annotated[Target, AnyCase] = DEFAULT_DOCTRINE.target
    retreat: Annotated[Retreat, AnyCase] = DEFAULT_DOCTRINE.retreat

    def doctrine(self) -> Doctrine:
        return Doctrine(self.pods, self.target, self.retreat)


class HullEntry(FileModel):
    """Built to one of its nation's blueprints, or with a `class` to a design of its own."""

    nation: str
    at: str
    blueprint: Name | None = None
    hull_class: Class | None = Field(None, alias="class")
    defense: bool = False
    systems: Systems = {}
    registry: Name | None = None


class ShipEntry(HullEntry):
    name: Name
    damage: int = Field(0, ge=0)
    logistics: int | None = Field(None, ge=0)
    doctrine: DoctrineEntry | None = None
    arrived: Turn = 0
    has_fought: bool = False
    pods_lost: bool = False
    former_names: list[Name] = []
    jumping_to: str | None = None
    time_left: Time = 0.5
    bound_for: str | None = None
    via: list[str] = Field([], max_length=limits.MAX_SYSTEMS)
    speed: Time | None = None
    colonize: bool = False


class WorkEntry(HullEntry):
    """A hull, unless it is one of the other three kinds of work."""

    at: str = ""
    name: Name | None = None
    repeat: bool = False
    repair: str | None = None
    hull_points: int | None = Field(None, ge=1)
    colonize_with: str | None = None
    upgrade: bool = False
    turns_done: int = Field(0, ge=0)
    pay: Annotated[Resource, AnyCase] | None = None
    paid: Pile | None = None
    stalled: bool = False
    """Its yard's Skydock has become too small for it."""


class FleetEntry(FileModel):
    name: Name
    nation: str
    ships: list[str] = Field(min_length=1)
    doctrine: DoctrineEntry | None = None


class BetweenNations(FileModel):
    sender: str = Field(alias="from")
    receiver: str = Field(alias="to")


class GoodsEntry(FileModel):
    metals: Amount = 0
    volatiles: Amount = 0
    ships: list[Name] = []
    planets: list[Name] = []


class OfferEntry(BetweenNations):
    give: GoodsEntry
    get: GoodsEntry = GoodsEntry()


class ProposalEntry(BetweenNations):
    makes: Annotated[Literal["peace", "alliance"], AnyCase]


class TreatyEntry(BetweenNations):
    text: Annotated[str, _text("a treaty", limits.LONGEST_TREATY)]
    makes: Annotated[Literal["peace", "alliance"], AnyCase] | None = None
    secret: bool = False
    until: Turn | None = None
    signed_on: Turn = 1
    """0 if it is only offered."""


class Scenario(FileModel):
    generate: bool = False
    options: dict[str, object] = {}
    next_options: dict[str, object] = {}
    turn: Annotated[Turn, Field(ge=1)] = 1
    income_paid: bool = False
    gates: list[tuple[Name, Name]] = Field([], max_length=limits.MAX_GATES)
    systems: list[SystemEntry] = Field([], max_length=limits.MAX_SYSTEMS)
    nations: list[NationEntry] = Field([], max_length=limits.MAX_NATIONS)
    planets: list[PlanetEntry] = Field([], max_length=limits.MAX_PLANETS)
    blueprints: list[BlueprintEntry] = []
    ships: list[ShipEntry] = []
    fleets: list[FleetEntry] = []
    queue: list[WorkEntry] = []
    offers: list[OfferEntry] = []
    proposals: list[ProposalEntry] = []
    treaties: list[TreatyEntry] = []


@contextmanager
def entry_for(what: str) -> Iterator[None]:
    """Says where in the file a fault lies."""
    try:
        yield
    except Refusal as refusal:
        raise type(refusal)(f"Scenario, {what}: {refusal}") from None


class Start(FileModel):
    """`start.toml`."""

    home: Yield
    skydock: int
    metals: int
    volatiles: int
    ships: list[str]
    blueprints: list[DesignEntry]
