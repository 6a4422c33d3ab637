"""How a match runs. It picks its flow once, and only the flow changes its phase."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from campaigns.core.events import Event
from campaigns.referee.controls import Control, Form
from campaigns.referee.messages import Line, Reply
from campaigns.store.values import Person, Seat

Sitting = TypeVar("Sitting")
"""A sitting knows its flow, so this module cannot know sittings."""


@dataclass(frozen=True, slots=True)
class Challenge:
    """Whom a match's creator asks to play, and on which side."""

    seat: str | None = None
    opponent: Person | None = None
    computer: bool = False


class Moved(NamedTuple):
    """What some orders of one seat did, when they took effect at once."""

    seat: str
    events: Sequence[Event]
    position_before: int
    passed: bool
    finished: tuple[str, ...]
    silent: bool


class BeforeEdit(NamedTuple):
    acting: tuple[str, ...]
    at_opening: bool


class Flow(ABC, Generic[Sitting]):
    default_schedule: ClassVar[str]
    needs_gm: ClassVar[bool]
    """Its creator is its GM, who starts it and by default approves each turn."""
    takes_latecomers: ClassVar[bool]
    header_shows_clock: ClassVar[bool]
    """The header is rewritten whenever it changes, so it leaves out what changes often."""
    resigning_means: ClassVar[str]
    rejecting_means: ClassVar[str]
    looking_back: ClassVar[str]
    """The caption of an earlier position, from its `{turn}` and its `{status}`."""
    onward_buttons: ClassVar[Sequence[Control]] = ()
    """Under the answer to a typed move."""
    closing_buttons: ClassVar[Sequence[Control]] = ()

    # Starting

    @abstractmethod
    async def open_lobby(self, s: Sitting, challenge: Challenge) -> Reply: ...

    @abstractmethod
    async def options_changed(self, s: Sitting) -> Reply: ...

    async def seat_taken(self, s: Sitting) -> None:
        """Somebody has joined in the lobby."""

    @abstractmethod
    async def start(self, s: Sitting, title: Line, sealed: Line) -> None: ...

    @abstractmethod
    async def take_over(self, s: Sitting, sealed: Line, *, is_held: bool) -> None:
        """Go on from an imported position, whose last player-turn may still need approval."""

    # Giving orders

    @abstractmethod
    async def view(self, s: Sitting) -> Any:
        """What the asker may see, with any orders of theirs drawn in."""

    @abstractmethod
    async def submit(self, s: Sitting, text: str) -> Reply:
        """One order, or several with semicolons or line breaks between them."""

    @abstractmethod
    async def submit_sheet(self, s: Sitting, text: str, replaces: str | None) -> Reply:
        """A form, with the stamp of any saved orders that it stood for; or with None, a file."""

    @abstractmethod
    async def orders_overview(self, s: Sitting) -> Reply: ...

    @abstractmethod
    async def blank_form(self, s: Sitting) -> Form: ...

    @abstractmethod
    async def after_moves(self, s: Sitting, moved: Moved) -> None: ...

    @abstractmethod
    def moment(self, s: Sitting) -> int:
        """The computer chooses alike for as long as this stays the same."""

    # Time

    def carry_on(self, s: Sitting) -> None:
        """Go on to the next phase, if nothing is left to wait for."""

    @abstractmethod
    async def call_time(self, s: Sitting) -> None:
        """The players' deadline has come."""

    @abstractmethod
    def at_stake(self, s: Sitting) -> Sequence[Seat]:
        """Those who would lose the game if the deadline came now."""

    @abstractmethod
    async def resign(self, s: Sitting, seat: Seat) -> None: ...

    async def before_commit(self, s: Sitting) -> None:
        """The last chance to give errands."""

    # The GM's say

    @abstractmethod
    async def review(self, s: Sitting) -> Reply: ...

    @abstractmethod
    async def approve(self, s: Sitting) -> None: ...

    @abstractmethod
    async def opening(self, s: Sitting) -> int:
        """The position to which a rejection returns."""

    async def reject_in_place(self, s: Sitting, news: Line) -> bool:
        """False if the turn must be played again from the position in which it opened."""
        return False

    @abstractmethod
    async def carry_back(self, s: Sitting, left: int, *, is_rejection: bool) -> Sequence[Line]:
        """See to what is kept outside positions, on returning from the position `left`."""

    @abstractmethod
    async def reopen(self, s: Sitting, told: Sequence[Line], sealed: Line) -> None:
        """Go on from a position that has been returned to."""

    @abstractmethod
    def rule_edits(self, s: Sitting, options: Mapping[str, str]) -> Sequence[str]:
        """The edits that change these options in a game under way."""

    @abstractmethod
    async def after_edit(
        self,
        s: Sitting,
        before: BeforeEdit,
        notice: Sequence[Line],
        events: Sequence[Event],
        loud: bool,
    ) -> None:
        """`loud` says that the notice must be posted, even if the edit shows nothing in public."""

    async def discard_dice(self, s: Sitting) -> None:
        """Throw away whatever is unpublished and was rolled with the secret now retired."""

    # Showing

    def retire_controls(self, s: Sitting) -> None:
        """The game has ended without a move, so its last post calls for one in vain."""

    @abstractmethod
    async def show_again(self, s: Sitting) -> None:
        """Put the controls for what is to be done now at the end of the post."""

    @abstractmethod
    async def panel(self, s: Sitting, view: Any, lines: Sequence[Line]) -> Reply: ...

    @abstractmethod
    def terms(self, s: Sitting, approval: str) -> list[Line]:
        """How the match is run."""
