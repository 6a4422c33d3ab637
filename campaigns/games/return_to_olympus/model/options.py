"""House-rule options and their presets."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from pydantic import BeforeValidator, Field, field_validator

from campaigns.core.files import AnyCase, FileModel, validate
from campaigns.core.names import fold, listing
from campaigns.core.players import Level
from campaigns.games.return_to_olympus.model.limits import MAX_NATIONS


class Preset(StrEnum):
    STANDARD = "standard"
    PRINTED = "printed"
    BALANCED = "balanced"


class Fire(StrEnum):
    ALTERNATING = "alternating"
    SIMULTANEOUS = "simultaneous"


class ArmorCap(StrEnum):
    NONE = "none"
    HALF = "half"


class Battles(StrEnum):
    DOCTRINE = "doctrine"
    LIVE = "live"


@dataclass(frozen=True, slots=True)
class Victory:
    """The ways to win that are in force."""

    alliance: bool = True
    percent_of_planets: Annotated[int, Field(ge=1, le=100)] | None = 60
    last_turn: Annotated[int, Field(ge=1)] | None = 40

    def __str__(self) -> str:
        ways = [
            "alliance" if self.alliance else "",
            f"{self.percent_of_planets}%" if self.percent_of_planets else "",
            f"turn-{self.last_turn}" if self.last_turn else "",
        ]
        return ",".join(filter(None, ways)) or "none"

    @classmethod
    def read(cls, text: str) -> "Victory":
        """
        >>> Victory.read("Turn 30, 75%")
        Victory(alliance=False, percent_of_planets=75, last_turn=30)
        """
        alliance, percent, last_turn = False, None, None
        for way in re.findall(r"turn ?[0-9]+|[0-9]+ ?%|[^\s,+]+", fold(text)):
            if way == "alliance":
                alliance = True
            elif share := re.fullmatch(r"([1-9][0-9]?|100) ?%", way):
                percent = int(share[1])
            elif turn := re.fullmatch(r"turn ?([1-9][0-9]{0,2})", way):
                last_turn = int(turn[1])
            elif way != "none":
                raise ValueError(
                    "List the ways to win, such as alliance,60%,turn-40, or write none"
                )
        return cls(alliance, percent, last_turn)


def _no_limit(value: object) -> object:
    return None if isinstance(value, str) and fold(value) in ("any", "none") else value


class Options(FileModel):
    preset: Annotated[Preset, AnyCase] = Preset.PRINTED
    nations: int = Field(4, ge=2, le=MAX_NATIONS)
    """How many a generated galaxy seats when no players have named themselves."""
    upgrade_cost: int = Field(2, ge=1, le=10)
    slipways: Annotated[Annotated[int, Field(ge=1, le=100)] | None, BeforeValidator(_no_limit)] = (
        None
    )
    armor_cap: Annotated[ArmorCap, AnyCase] = ArmorCap.NONE
    fire: Annotated[Fire, AnyCase] = Fire.ALTERNATING
    retreat: bool = True
    max_rounds: int = Field(20, ge=1, le=50)
    battles: Annotated[Battles, AnyCase] = Battles.DOCTRINE
    siege_delay: int = Field(0, ge=0, le=10)
    truce: int = Field(0, ge=0, le=100)
    """The last turn in which no war can be declared."""
    war_notice: bool = False
    holdout: bool = False
    victory: Victory = Victory()
    computer: Annotated[Level, AnyCase] = Level.NORMAL

    @field_validator("victory", mode="before")
    @classmethod
    def _read_victory(cls, value: object) -> object:
        if isinstance(value, list):
            value = ",".join(map(str, value))
        return Victory.read(value) if isinstance(value, str) else value

    def changed(self, typed: Mapping[str, object]) -> "Options":
        """These options with some changed. A preset sets its own, unless they are given too."""
        given = validate(Options, typed, "Option")
        changes = {key: getattr(given, key) for key in given.model_fields_set}
        preset = _PRESETS[given.preset] if "preset" in changes else {}
        return Options.model_validate({**dict(self), **preset, **changes})

    def spelt(self) -> dict[str, str]:
        """Each rule's value as it would be typed."""
        return {
            key: "any" if value is None else str(value).lower()
            for key, value in self
            if key != "nations"
        }

    def differences(self, other: "Options") -> dict[str, str]:
        theirs = other.spelt()
        return {key: value for key, value in self.spelt().items() if value != theirs[key]}

    def terms(self) -> list[str]:
        preset = Options().changed({"preset": self.preset})
        changes = [f"{key}={value}" for key, value in self.differences(preset).items()]
        return [
            _PRESET_TERMS[self.preset],
            *([f"House rules: {listing(changes)}."] if changes else []),
            *self._pace_terms(),
            self.victory_terms(),
        ]

    def _pace_terms(self) -> Iterator[str]:
        if self.truce:
            yield f"Truce: no war can be declared before turn {self.truce + 1}."
        if self.war_notice:
            yield "Notice of war: fighting begins on the turn after a declaration."
        if self.holdout:
            yield "Holdout: a besieged planet with no Defenses holds out, which rule 4b lacks."

    def victory_terms(self) -> str:
        victory = self.victory
        ways = ["the last alliance standing"] if victory.alliance else []
        if victory.percent_of_planets:
            ways.append(f"{victory.percent_of_planets}% of the planets")
        if victory.last_turn:
            ways.append(f"the highest output after turn {victory.last_turn}")
        return f"Victory: {listing(ways, 'or')}." if ways else "No victory: the GM ends the game."


_PRINTED = Options().model_dump(
    include={"armor_cap", "fire", "siege_delay", "truce", "war_notice", "holdout"}
)
_STANDARD = _PRINTED | {"truce": 8, "war_notice": True, "holdout": True}
_PRESETS: dict[Preset, dict[str, object]] = {
    Preset.PRINTED: _PRINTED,
    Preset.STANDARD: _STANDARD,
    Preset.BALANCED: _STANDARD | {"armor_cap": ArmorCap.HALF, "fire": Fire.SIMULTANEOUS},
}
_PRESET_TERMS = {
    Preset.PRINTED: (
        "Preset printed: the rulebook as it stands, where an empty Corvette can take a planet a "
        "turn, and all-armour ships can be impossible to hurt. preset=standard mends the first, "
        "and armor_cap=half the second."
    ),
    Preset.STANDARD: (
        "Preset standard: the rulebook, at a pace for a long game. All-armour ships can be "
        "impossible to hurt, which armor_cap=half prevents."
    ),
    Preset.BALANCED: (
        "Preset balanced: the standard pace, with armour capped at half the Rating and "
        "simultaneous fire, so that no ship is impossible to hurt."
    ),
}
