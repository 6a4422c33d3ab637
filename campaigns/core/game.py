"""The Game protocol: all that the referee, the sandbox and the bot know about any game.

A game is pure: no input, output or clock, and no chance but the `Dice` and `Random` it is given.
Methods that take a *state* may change it in place, so callers hand them a copy of their own.
Methods that take a *view* change nothing, and cannot leak what the view does not hold.
"""

import hashlib
import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from importlib import resources
from importlib.resources.abc import Traversable
from random import Random
from typing import Any, ClassVar, Generic, Literal, TypeVar

from pydantic import TypeAdapter

from campaigns.core.dice import Dice
from campaigns.core.events import Event, Section, Subject, Viewer
from campaigns.core.files import read_toml

State = TypeVar("State")
Order = TypeVar("Order")
View = TypeVar("View")


@dataclass(frozen=True, slots=True)
class Setup:
    scenario: str
    """The text of a scenario file."""
    options: Mapping[str, str] = field(default_factory=dict)
    """As typed. They override the scenario's own `[options]`."""
    seats: tuple[str, ...] = ()
    """The names that players chose, where seating is open. Empty means `Seating.names`."""
    seed: int = 0


@dataclass(frozen=True, slots=True)
class Seating:
    names: tuple[str, ...]
    open: range | None = None
    """How many may play, if players name their own seats. `names` are then only suggestions."""


@dataclass(frozen=True, slots=True)
class Result:
    winner: str | None
    """A seat, or None for a draw."""
    reason: str
    """A sentence that announces it."""
    level: str | None = None
    score: int | None = None
    allies: tuple[str, ...] = ()
    """Seats that share the win."""


@dataclass(frozen=True, slots=True)
class Outcome:
    """What one order did."""

    events: Sequence[Event]
    could_reveal: bool = False
    """Ends free undo, as a roll does. Judged on public facts, or undo would be a probe."""
    revealed: bool = False
    """The player has learnt something, so the rest of a pasted batch waits, as after a roll."""


@dataclass(frozen=True, slots=True)
class Choice:
    value: str
    label: str
    detail: str = ""
    order: str | None = None
    """In a menu: the order that choosing this gives. Without one, it opens the next menu."""


@dataclass(frozen=True, slots=True)
class Menu:
    prompt: str
    choices: Sequence[Choice]
    picture: Subject | None = None


@dataclass(frozen=True, slots=True)
class RuleNote:
    """One entry of a game's `rules.toml`, in our own words."""

    title: str
    source: Literal["printed", "ruling"]
    text: str
    section: str = ""
    option: str = ""
    """The house-rule option that changes it."""


class Game(ABC, Generic[State, Order, View]):
    """A game whose orders take effect one by one. `str(order)` is the order's notation."""

    id: ClassVar[str]
    title: ClassVar[str]
    rules_version: ClassVar[int]
    """Raised whenever the same orders and dice could give another result."""
    upgrades: ClassVar[Sequence[Callable[[dict[str, Any]], None]]] = ()
    """One more step whenever the state changes shape. Each changes a stored state's JSON in place,
    from the format before to its own, and is never edited once it is released."""
    default_scenario: ClassVar[str]
    notation: ClassVar[Sequence[str]]
    """One example or pattern for each kind of order, for `/help`."""
    edit_notation: ClassVar[Sequence[str]] = ()
    """The same for the GM's edits."""
    option_hints: ClassVar[Mapping[str, str]] = {}
    """Options worth offering to whoever creates a game, as `KEY=VALUE`, each with its reason."""
    seat_titles: ClassVar[Mapping[str, str]] = {}
    """How fixed seats are spoken of, as in "the Web". Other seats go by their names."""
    state_type: type[State]
    view_type: type[View]

    # Before play

    @abstractmethod
    def seating(self, setup: Setup) -> Seating:
        """Who plays. Refuses a faulty scenario or option."""

    @abstractmethod
    def terms(self, setup: Setup) -> Sequence[str]:
        """The options and victory conditions in force, a line each."""

    @abstractmethod
    def start(self, setup: Setup) -> State: ...

    # The state

    @abstractmethod
    def turn(self, state: State) -> int: ...

    @abstractmethod
    def acting(self, state: State) -> tuple[str, ...]:
        """The seats that the game is waiting for. This is public."""

    @abstractmethod
    def result(self, state: State) -> Result | None: ...

    @abstractmethod
    def view(self, state: State, viewer: Viewer) -> View:
        """Built up from what `viewer` may know. It shares nothing mutable with the state."""

    @abstractmethod
    def parse(self, text: str) -> Order: ...

    @abstractmethod
    def apply(self, state: State, seat: str, order: Order, dice: Dice) -> Outcome:
        """Carry out an order now. A refusal leaves the state and the dice untouched."""

    @abstractmethod
    def edit(self, state: State, text: str) -> Sequence[Event]:
        """Make a GM's change, written in the game's edit notation."""

    # A view

    @abstractmethod
    def status(self, view: View) -> str:
        """One line: the turn, the phase and, for a seat, what it can do."""

    @abstractmethod
    def panel(self, view: View) -> Sequence[Section]:
        """The position in words."""

    @abstractmethod
    def house_rules(self, view: View) -> Mapping[str, str]:
        """The options that differ from their defaults."""

    @abstractmethod
    def choices(self, view: View, words: Sequence[str]) -> Sequence[Choice]:
        """What may legally follow an order's first words, for autocomplete.

        No words gives the verbs. Joining words (`to`, `at`, `with`) may be left out. Words that
        make no sense give no choices, not a refusal.
        """

    @abstractmethod
    def places(self, view: View) -> Sequence[str]:
        """The names that a picture of the board can zoom to."""

    def phrase(self, verb: str, *blanks: str) -> str:
        """The notation for a slash command that all games share, such as `/move what to`."""
        return " ".join([verb, *blanks])

    @abstractmethod
    def menu(self, view: View, path: Sequence[str]) -> Menu:
        """Play by tapping. `path` holds the values chosen so far; keep them short."""

    def stamp(self, view: View, path: Sequence[str] = ()) -> str:
        """Changes whenever a menu drawn from this view goes out of date."""
        return hashlib.sha256(self._views.dump_json(view)).hexdigest()[:10]

    @abstractmethod
    def computer_order(self, view: View, chance: Random) -> Order:
        """The computer's next order for the acting seat whose view this is."""

    @abstractmethod
    def random_order(self, view: View, chance: Random) -> Order:
        """Any legal order, drawn so that games come to an end."""

    # Storage and data files

    def dump(self, state: State) -> str:
        return self._states.dump_json(state).decode()

    @property
    def state_format(self) -> int:
        return 1 + len(self.upgrades)

    def load(self, stored: str | bytes, state_format: int | None = None) -> State:
        """Read what `dump` wrote: by default in this release, else in an earlier one."""
        if state_format and (steps := self.upgrades[state_format - 1 :]):
            state = json.loads(stored)
            for step in steps:
                step(state)
            stored = json.dumps(state)
        return self._states.validate_json(stored)

    def __reduce__(self) -> str:
        """Another process finds its own copy, as `GAME` in the game's module."""
        return "GAME"

    def view_json(self, view: View) -> Any:
        return self._views.dump_python(view, mode="json")

    @cached_property
    def scenarios(self) -> Mapping[str, str]:
        """The text of each `scenarios/NAME.toml` beside the game's code."""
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
        return resources.files(type(self).__module__.rpartition(".")[0])

    @cached_property
    def _states(self) -> TypeAdapter[State]:
        return TypeAdapter(self.state_type)

    @cached_property
    def _views(self) -> TypeAdapter[View]:
        return TypeAdapter(self.view_type)


class Campaign(Game[State, Order, View]):
    """A game whose seats write secret orders, which are then resolved together.

    Resolution may stop half-way for live battles. While `is_live`, seats act one order at a time
    through `menu` and `apply`, as in any game; once nobody is `acting`, `resolve` does the rest.
    """

    @abstractmethod
    def give(self, view: View, pending: Sequence[Order], order: Order) -> Sequence[Order]:
        """The seat's orders with one more, which may replace an earlier one. Refuses if illegal.

        The new order comes last, with its names spelt as the game spells them.
        """

    @abstractmethod
    def faults(self, view: View, pending: Sequence[Order]) -> Mapping[Order, str]:
        """The orders that are illegal where they stand in this list, each with the reason."""

    @abstractmethod
    def warnings(self, view: View, pending: Sequence[Order]) -> Sequence[str]:
        """What is legal in these orders but will not work as things stand."""

    @abstractmethod
    def planned(self, view: View, pending: Sequence[Order]) -> View:
        """The view with these orders drawn in, for panels, pictures and autocomplete."""

    @abstractmethod
    def resolve(
        self, state: State, orders: Mapping[str, Sequence[Order]], dice: Dice
    ) -> Sequence[Event]:
        """Play out the turn. An order that is no longer legal fails with an event, not an error."""

    @abstractmethod
    def computer_orders(self, view: View, chance: Random) -> Sequence[Order]:
        """A whole turn's orders for the seat whose view this is."""

    def caretaker_orders(self, view: View, chance: Random) -> Sequence[Order]:
        """The same for a player who is away, and should find no harm done on returning."""
        return self.computer_orders(view, chance)

    @abstractmethod
    def random_orders(self, view: View, chance: Random) -> Sequence[Order]: ...

    @abstractmethod
    def admit(self, state: State, seat: str) -> Sequence[Event]:
        """Give a late joiner a place in the game."""

    @abstractmethod
    def seats(self, state: State) -> tuple[str, ...]:
        """Everyone who has a place in the game, or had one and was put out."""

    @abstractmethod
    def is_live(self, state: State) -> bool:
        """Whether resolution has stopped half-way for live battles."""

    @abstractmethod
    def fronts(self, view: View) -> Mapping[str, str]:
        """Each live battle's topic, and the seat it waits for. Its menu's path is `[topic]`."""

    @abstractmethod
    def finish_fronts(self, state: State, dice: Dice) -> Sequence[Event]:
        """Let doctrine fight every live battle to its end."""


AnyGame = Game[Any, Any, Any]
AnyCampaign = Campaign[Any, Any, Any]
