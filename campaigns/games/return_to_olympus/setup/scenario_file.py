"""The shape of a scenario file."""

import re
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field, StrictInt

from campaigns.core.errors import Refusal
from campaigns.core.files import AnyCase, FileModel
from campaigns.core.names import find, new_name
from campaigns.games.return_to_olympus.model import limits
from campaigns.games.return_to_olympus.model.designs import Design, Equipment, fit
from campaigns.games.return_to_olympus.model.hulls import HullClass
from campaigns.games.return_to_olympus.model.records import MAX_SKYDOCK
from campaigns.games.return_to_olympus.model.resources import Resources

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


def _name(text: str) -> str:
    try:
        return new_name(text, "valid")
    except Refusal as refusal:
        raise ValueError(str(refusal)) from None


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


Name = Annotated[str, AfterValidator(_name)]
Yield = Annotated[Resources, BeforeValidator(_yield)]
Amount = Annotated[int, Field(ge=0, le=limits.MAX_AMOUNT)]
Coordinate = Annotated[float, Field(ge=-limits.MAX_COORDINATE, le=limits.MAX_COORDINATE)]


class NationEntry(FileModel):
    name: Name
    metals: Amount = 0
    volatiles: Amount = 0
    wars: list[str] = Field(default_factory=list)
    allies: list[str] = Field(default_factory=list)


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


class DesignEntry(FileModel):
    name: Name
    hull_class: Annotated[HullClass, AnyCase] = Field(alias="class")
    defense: bool = False
    systems: Annotated[dict[Equipment, StrictInt], BeforeValidator(_equipment)] = Field(
        default_factory=dict
    )

    def design(self) -> Design:
        return Design(self.name, self.hull_class, fit(self.systems), self.defense)


class BlueprintEntry(DesignEntry):
    nation: str | None = None
    """Every nation's, if none is named."""


class ShipEntry(DesignEntry):
    nation: str
    at: str
    registry: Name | None = None
    damage: int = Field(0, ge=0)
    logistics: int | None = Field(None, ge=0)


class Scenario(FileModel):
    generate: bool = False
    options: dict[str, object] = Field(default_factory=dict)
    gates: list[tuple[Name, Name]] = Field(default_factory=list, max_length=limits.MAX_GATES)
    systems: list[SystemEntry] = Field(default_factory=list, max_length=limits.MAX_SYSTEMS)
    nations: list[NationEntry] = Field(default_factory=list, max_length=limits.MAX_NATIONS)
    planets: list[PlanetEntry] = Field(default_factory=list, max_length=limits.MAX_PLANETS)
    blueprints: list[BlueprintEntry] = Field(default_factory=list)
    ships: list[ShipEntry] = Field(default_factory=list)


class Start(FileModel):
    """`start.toml`."""

    home: Yield
    skydock: int
    metals: int
    volatiles: int
    ships: list[str]
    blueprints: list[DesignEntry]
