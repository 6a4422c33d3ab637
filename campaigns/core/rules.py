"""A game's rules: what changes a state, and what each viewer may know of it.

They are pure: no input, output or clock, and no chance but the `Dice` that they are given.
A method that takes a state may change it in place, so callers hand it a copy of their own.
"""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar

from pydantic import TypeAdapter

from campaigns.core.dice import Dice
from campaigns.core.events import Event, Viewer
from campaigns.core.orders.grammar import Grammar
from campaigns.core.orders.order import AnyOrder
from campaigns.core.sheet import AnySheet

State = TypeVar("State")
Order = TypeVar("Order", bound=AnyOrder)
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
    spare_names: tuple[str, ...] = ()
    """For the computer's seats, where players name their own."""


class Ending(StrEnum):
    BY_THE_RULES = "rules"
    RESIGNATION = auto()
    TIME = auto()
    AGREEMENT = auto()
    BY_THE_GM = "gm"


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
    ending: Ending = Ending.BY_THE_RULES


@dataclass(frozen=True, slots=True)
class Outcome:
    """What one order did."""

    events: Sequence[Event]
    could_reveal: bool = False
    """Ends free undo, as a roll does. Judged on public facts, or undo would be a probe."""
    revealed: bool = False
    """The player has learnt something, so the rest of a pasted batch waits, as after a roll."""


class Rules(ABC, Generic[State, Order, View]):
    """For a game whose orders take effect one by one."""

    rules_version: ClassVar[int]
    """Raised whenever the same orders and dice could give another result."""
    upgrades: ClassVar[Sequence[Callable[[dict[str, Any]], None]]] = ()
    """One more step whenever the state changes shape. Each changes a stored state's JSON in place,
    from the format before to its own, and is never edited once it is released."""
    orders: Grammar[Order]
    edits: Grammar[AnyOrder]
    state_type: type[State]

    @abstractmethod
    def seating(self, setup: Setup) -> Seating:
        """Who plays. Refuses a faulty scenario or option."""

    @abstractmethod
    def start(self, setup: Setup) -> State: ...

    @abstractmethod
    def turn(self, state: State) -> int: ...

    @abstractmethod
    def acting(self, state: State) -> tuple[str, ...]:
        """The seats that the game is waiting for. This is public."""

    def phasing(self, state: State) -> tuple[str, ...]:
        """Whose player-turn it is. Another seat may be `acting`, to answer a question."""
        return self.acting(state)

    def reshuffling(self, state: State, secret: str) -> Sequence[str]:
        """On returning to this position: silent edits that renew what chance has yet to hide."""
        return ()

    @abstractmethod
    def result(self, state: State) -> Result | None: ...

    @abstractmethod
    def view(self, state: State, viewer: Viewer) -> View:
        """Built up from what `viewer` may know. It shares nothing mutable with the state."""

    def parse(self, text: str) -> Order:
        """`str(order)` gives the notation back."""
        return self.orders.parse(text)

    @abstractmethod
    def apply(self, state: State, seat: str, order: Order, dice: Dice) -> Outcome:
        """Carry out an order now. A refusal leaves the state and the dice untouched."""

    @abstractmethod
    def edit(self, state: State, text: str) -> Sequence[Event]:
        """Make a GM's change, written in the game's edit notation."""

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

    @cached_property
    def _states(self) -> TypeAdapter[State]:
        return TypeAdapter(self.state_type)


class SecretOrderRules(Rules[State, Order, View]):
    """For a game whose seats write secret orders, which are then resolved together.

    Resolution may stop half-way for live battles. While `is_live`, seats act one order at a time
    through `apply`, as in any game; once nobody is `acting`, `resolve` does the rest.
    """

    @abstractmethod
    def sheet(self, view: View, orders: Iterable[Order] = ()) -> AnySheet:
        """A seat's orders for this turn, as they stand. They are not checked until it is asked."""

    @abstractmethod
    def resolve(
        self, state: State, orders: Mapping[str, Sequence[Order]], dice: Dice
    ) -> Sequence[Event]:
        """Play out the turn. An order that is no longer legal fails with an event, not an error."""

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
