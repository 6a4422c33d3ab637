"""A game, whole: its rules, its presentation, its players and its data files."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib import resources
from importlib.resources.abc import Traversable
from typing import Any, ClassVar, Literal

from pydantic import TypeAdapter

from campaigns.core.files import read_toml
from campaigns.core.players import Players, SecretOrderPlayers
from campaigns.core.presentation import CampaignPresentation, Presentation
from campaigns.core.rules import Order, Rules, SecretOrderRules, State, View
from campaigns.core.story import Storytelling


@dataclass(frozen=True, slots=True)
class RuleNote:
    """One entry of a game's `rules.toml`, in our own words."""

    title: str
    source: Literal["printed", "ruling"]
    text: str
    section: str = ""
    option: str = ""
    """The house-rule option that changes it."""
    covers: tuple[str, ...] = ()
    """Other sections that it explains."""

    @property
    def sections(self) -> tuple[str, ...]:
        return (self.section, *self.covers)


class Game(Rules[State, Order, View], Presentation[Order, View], Players[Order, View]):
    """All that the referee, the sandbox and the bot know about any game."""

    id: ClassVar[str]
    default_scenario: ClassVar[str]

    @property
    def notation(self) -> Sequence[str]:
        return self.orders.notation

    @property
    def edit_notation(self) -> Sequence[str]:
        return self.edits.notation

    def __reduce__(self) -> str:
        """Another process finds its own copy, as `GAME` in the game's module."""
        return "GAME"

    @cached_property
    def scenarios(self) -> Mapping[str, str]:
        """The text of each `data/scenarios/NAME.toml`."""
        return {
            file.name.removesuffix(".toml"): file.read_text("utf-8")
            for file in sorted((self._data / "scenarios").iterdir(), key=lambda file: file.name)
        }

    @cached_property
    def rule_notes(self) -> Sequence[RuleNote]:
        notes = read_toml((self._data / "rules.toml").read_text("utf-8"))["rules"]
        return TypeAdapter(list[RuleNote]).validate_python(notes)

    @property
    def _data(self) -> Traversable:
        return resources.files(type(self).__module__.rpartition(".")[0]) / "data"


class Campaign(
    Game[State, Order, View],
    CampaignPresentation[Order, View],
    SecretOrderRules[State, Order, View],
    SecretOrderPlayers[Order, View],
    Storytelling[State, View],
):
    """A game of secret orders."""


AnyGame = Game[Any, Any, Any]
AnyCampaign = Campaign[Any, Any, Any]
