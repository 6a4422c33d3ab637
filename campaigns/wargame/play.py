"""One order or edit being carried out: the true position, the dice, and what there is to tell."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import ClassVar, Generic, Protocol, TypeVar

from campaigns.core.dice import Dice
from campaigns.core.events import PUBLIC, Event
from campaigns.core.rules import Outcome, Result
from campaigns.wargame.combat import DIE
from campaigns.wargame.hexes import Hex
from campaigns.wargame.phases import Moment
from campaigns.wargame.traces import Trace, TraceKind


class Fact(StrEnum):
    """The kinds of a wargame's events."""

    SETUP = auto()
    PHASE = auto()
    ARRIVAL = auto()
    MOVE = auto()
    ATTACK = auto()
    LOSS = auto()
    DISCOVERY = auto()
    WORK = auto()
    """Engineering, loading, regrouping: whatever a unit does besides moving and fighting."""
    QUESTION = auto()
    STANDING_ORDER = "standing-order"
    EDIT = auto()
    END = auto()


class WargameState(Protocol):
    result: Result | None
    traces: list[Trace]
    traces_are_old: bool
    """They show an earlier player-turn, and give way to the first new one."""

    @property
    def now(self) -> Moment: ...


State = TypeVar("State", bound=WargameState)


@dataclass
class BasePlay(Generic[State]):
    """A game's `Play` adds the small changes that its rules are made of."""

    state: State
    dice: Dice
    events: list[Event] = field(default_factory=list)
    could_reveal: bool = False
    revealed: bool = False
    most_traces: ClassVar[int | None] = None

    def say(
        self, fact: Fact, text: str, side: str = "", at: Hex | None = None, notable: bool = False
    ) -> None:
        """Tell everyone. `side` did it or suffered it; neither it nor `at` may add to the text."""
        sides, place = (str(side),) if side else (), str(at or "")
        self.events.append(
            Event(text, PUBLIC, notable=notable, kind=fact.value, nations=sides, place=place)
        )

    def tell(self, side: str, fact: Fact, text: str, at: Hex | None = None) -> None:
        """Tell one side alone."""
        sides = (str(side),)
        self.events.append(Event(text, sides, kind=fact.value, nations=sides, place=str(at or "")))

    def roll(self, stream: str) -> int:
        return self.dice.roll(DIE, stream)

    def trace(self, kind: TraceKind, side: str, hexes: Iterable[Hex], label: str = "") -> None:
        state = self.state
        kept = [] if state.traces_are_old else state.traces
        traces = [*kept, Trace(kind, str(side), tuple(hexes), label)]
        state.traces, state.traces_are_old = traces[-(self.most_traces or 0) :], False

    @property
    def outcome(self) -> Outcome:
        return Outcome(self.events, self.could_reveal, self.revealed)


Play = TypeVar("Play")
Effect = Callable[[Play], None]
"""What a checked order does. Only this touches the state, so a refusal never leaves half a move."""
