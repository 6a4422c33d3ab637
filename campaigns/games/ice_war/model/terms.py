"""What is agreed before play: the options (4.1, 4.2), the unit chart and the combat table."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Protocol

from pydantic import Field, model_validator

from campaigns.core.files import AnyCase, FileModel
from campaigns.core.players import Level
from campaigns.games.ice_war.model.chart import OPTIONAL_MISSILES, STANDARD_ONLY, Kind, Side, Spec
from campaigns.wargame.combat import CombatTable
from campaigns.wargame.phases import MAX_TURN

LEARNING_STACK = 3


class Options(FileModel):
    learning: bool = False
    missile_types: bool = False
    us_secrecy: bool = False
    points: Annotated[int, Field(ge=1, le=100)] | None = None
    turns: Annotated[int, Field(ge=1, le=MAX_TURN)] = 30
    computer: Annotated[Level, AnyCase] = Level.NORMAL

    @model_validator(mode="after")
    def _optional_rules_need_the_standard_game(self) -> "Options":
        if self.learning and (self.missile_types or self.us_secrecy):
            raise ValueError("missile_types and us_secrecy need the Standard Game (rule 4.2).")
        return self

    @property
    def budget(self) -> int:
        return self.points or (20 if self.learning else 30)


class Typed(Protocol):
    @property
    def side(self) -> Side: ...

    @property
    def type(self) -> Kind: ...


@dataclass(frozen=True)
class Terms:
    options: Options
    chart: tuple[Spec, ...]
    table: CombatTable

    def spec(self, unit: Typed) -> Spec:
        return self._specs[unit.side, unit.type]

    def strength(self, units: Iterable[Typed]) -> int:
        return sum(self.spec(unit).strength for unit in units)

    def starts_face_down(self, unit: Typed) -> bool:
        return self.options.us_secrecy and unit.side is Side.US and unit.type is not Kind.VERTOL

    def types(self, side: Side) -> dict[str, Spec]:
        return {spec.type: spec for spec in self.chart if spec.side is side}

    def exclusion(self, spec: Spec) -> str | None:
        """Why this game does not use the type, if it does not."""
        if self.options.learning and spec.type in STANDARD_ONLY:
            return f"The Learning Scenario has no {spec.title} (rule 4.1)."
        if spec.type in OPTIONAL_MISSILES and not self.options.missile_types:
            return f"The {spec.title} needs the option missile_types=true (rule 19.0)."
        return None

    @cached_property
    def _specs(self) -> dict[tuple[Side, Kind], Spec]:
        return {(spec.side, spec.type): spec for spec in self.chart}
