"""What a scenario lays down for the whole game: options, armies and victory."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from campaigns.core.files import AnyCase, FileModel
from campaigns.core.players import Level
from campaigns.games.ogre.model.chart import CHART, Count, Kind, Points, Side, TypeName
from campaigns.wargame.combat import CombatTable
from campaigns.wargame.hexes import Hex
from campaigns.wargame.phases import MAX_TURN

Name = Annotated[str, AnyCase, Field(min_length=1, max_length=40)]


class Options(FileModel):
    close_combat: Annotated[Literal["ramming", "overrun"], AnyCase] = "ramming"
    stacking: Annotated[int, Field(ge=1, le=5)] = 5
    """Vehicles of one side in a hex. Three squads count as one."""
    terrain_damage: bool = True
    bridge_damage: bool = True
    turns: Annotated[int, Field(ge=1, le=MAX_TURN)] = 40
    computer: Annotated[Level, AnyCase] = Level.NORMAL

    @property
    def overruns(self) -> bool:
        return self.close_combat == "overrun"


class Limit(FileModel):
    """The most attack strength that may be set up in a zone."""

    zone: Name
    attack: Points


class Army(FileModel):
    """One side's terms. Zones are named in the map."""

    armor: Count = 0
    """Armor units to spend."""
    squads: Count = 0
    for_sale: tuple[TypeName, ...] = ()
    forces: dict[Name, dict[TypeName, Count]] = Field(default_factory=dict, max_length=20)
    """Ready-made purchases. The first is the suggested one."""
    deploy: tuple[Name, ...] = ()
    limit: Limit | None = None
    enter: Name | None = None
    """Units that are not placed come on through this zone."""
    exit: Name | None = None
    exit_for: Annotated[Literal["all", "ogres"], AnyCase] = "all"
    mines: Count = 0
    spare_mines: Count = 0
    """How many of them the suggested set-up keeps for Sappers to place."""
    pallets: Count = 0
    """Artillery drones to hide."""
    base: Hex | None = None
    """The suggested set-up keeps posts and guns near here, and the rest near `front`."""
    front: Hex | None = None


class Goal(StrEnum):
    DESTROY = auto()
    ESCAPE = auto()
    ASSEMBLE = auto()
    HOLD = auto()
    WRECK = auto()


class Objective(FileModel):
    side: Annotated[Side, AnyCase]
    goal: Annotated[Goal, AnyCase]
    points: Points
    unit: str | None = None
    hex: Hex | None = None

    @model_validator(mode="after")
    def _names_its_object(self) -> Self:
        of_ground = self.goal in (Goal.HOLD, Goal.WRECK)
        if (self.hex is not None, self.unit is not None) != (of_ground, not of_ground):
            wanted = "a hex, and no unit" if of_ground else "a unit, and no hex"
            raise ValueError(f"The goal {self.goal} needs {wanted}.")
        return self


class Victory(FileModel):
    by: Annotated[Literal["points", "command-post"], AnyCase] = "points"
    survivors: Points = 30
    """By command post: the attack strength that makes the defence's win complete."""
    decisive: Points = 50
    """By points: the lead that makes a win decisive."""
    objectives: Annotated[tuple[Objective, ...], Field(max_length=20)] = ()


@dataclass(frozen=True, slots=True)
class Terms:
    title: str
    briefing: str
    options: Options
    house_rules: dict[str, str]
    """The options that differ from the scenario's."""
    armies: dict[Side, Army]
    victory: Victory
    table: CombatTable
    variants: dict[str, Kind]
    """The lines of the chart that the scenario has changed."""

    def kind(self, type: str) -> Kind:
        return self.variants.get(type) or CHART[type]
