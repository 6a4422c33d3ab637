"""The values that tables hold. Changing one changes the stored format."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, NamedTuple

from pydantic import AwareDatetime, Field

from campaigns.core.desk import Jottings
from campaigns.core.dice import Roll
from campaigns.core.events import Event
from campaigns.core.story import Stakes

Count = Annotated[int, Field(ge=0, lt=2**31)]
UserId = Annotated[int, Field(gt=0, lt=2**63)]
Hours = Annotated[int, Field(ge=0, le=720)]


class SavedState(NamedTuple):
    format: int
    """The game's `state_format` when it was saved."""
    rules_version: int
    """The rules that led to it."""
    state: bytes
    """Its JSON, compressed."""


class Phase(StrEnum):
    LOBBY = "lobby"
    OPEN = "open"
    """A campaign is taking secret orders."""
    LOCKED = "locked"
    DRAFT = "draft"
    LIVE = "live"
    """A board game is waiting for a move."""
    BATTLES = "battles"
    """A campaign's turn has stopped half-way, for its live battles."""
    HELD = "held"
    """A board game waits for its GM to approve a player-turn."""
    OVER = "over"

    @property
    def is_running(self) -> bool:
        return self not in (Phase.LOBBY, Phase.OVER)

    @property
    def takes_moves(self) -> bool:
        """Whether orders take effect one by one."""
        return self in (Phase.LIVE, Phase.BATTLES)

    @property
    def waits_for_players(self) -> bool:
        return self is Phase.OPEN or self.takes_moves

    @property
    def waits_for_gm(self) -> bool:
        return self in (Phase.DRAFT, Phase.HELD)


class Pause(StrEnum):
    BY_GM = "by-gm"
    IDLE = "idle"
    """Nobody was playing. The first player to return ends it."""
    UNDELIVERED = "undelivered"
    """Its posts were not getting through. It ends when they do."""
    SHUT_OUT = "shut-out"
    """Players cannot use its post. It ends when they can."""


class Timeout(StrEnum):
    FORFEIT = "forfeit"
    COMPUTER = "computer"


@dataclass(frozen=True, slots=True)
class Person:
    id: UserId
    name: Annotated[str, Field(pattern=r"^[^\x00]*$")]


class Hands(StrEnum):
    """Who answers for a seat's orders in a campaign's turn."""

    PLAYER = "player"
    PREDECESSOR = "predecessor"
    """A player who has been replaced since the orders were locked."""
    CARETAKER = "caretaker"
    COMPUTER = "computer"


@dataclass(slots=True)
class Seat:
    name: str
    person: Person | None = None
    invited: bool = False
    """Its person has been challenged, and has not yet accepted."""
    computer: bool = False
    """The computer plays it: for good if it has no person, else as caretaker."""
    ready: bool = False
    missed: int = 0
    since: int = 0
    """The position at which it entered a game under way."""
    reports_by_dm: bool = False
    unsent: str = ""
    """Pasted orders that were refused or interrupted, kept for the next try."""
    jottings: Jottings = field(default_factory=Jottings)
    drafted_for: str = ""
    """The game's `occasion` when the draft was made."""
    deputy: Person | None = None
    """A friend who plays it too, while its person is away."""
    former: str = ""
    """The seat that its person had before, and was put out of."""
    proposed_rest: int = 0
    """The end of a pause that it has proposed and that awaits an answer, in Unix time."""
    locked_in: Hands | None = None
    """As it was when the orders were locked. Whoever comes later has no say in that turn."""

    @property
    def hands(self) -> Hands:
        if self.locked_in:
            return self.locked_in
        if self.computer:
            return Hands.CARETAKER if self.person else Hands.COMPUTER
        return Hands.PLAYER

    @property
    def players(self) -> list[Person]:
        return [one for one in (self.person, self.deputy) if one]

    @property
    def user_id(self) -> int | None:
        return self.person.id if self.person else None

    @property
    def is_free(self) -> bool:
        """In a lobby, a seat that the computer holds is reserved."""
        return not (self.person or self.computer)

    def hand_to(self, person: Person | None) -> None:
        self.person, self.missed, self.unsent, self.proposed_rest = person, 0, "", 0
        self.deputy, self.former, self.jottings = None, "", Jottings()
        self.computer = self.invited = self.ready = self.reports_by_dm = False
        if self.locked_in is Hands.PLAYER:
            self.locked_in = Hands.PREDECESSOR


@dataclass(frozen=True, slots=True)
class Settings:
    """How a game is run, as opposed to its rules."""

    schedule: str
    approve_after_hours: Hours | None = None
    """None leaves approval to the GM; 0 approves at once."""
    resolve_when_ready: bool = True
    battle_posts: bool = True
    live_battle_hours: Hours = 24
    on_timeout: Timeout = Timeout.FORFEIT


class Proposal(StrEnum):
    DRAW = "draw"
    UNDO = "undo"


@dataclass(frozen=True, slots=True)
class Offer:
    proposal: Proposal
    seat: str
    token: str
    """Ties the answer's buttons to this offer and no later one."""
    position: int = 0
    """For an undo: the position after the order in question."""


class Deed(StrEnum):
    START = "start"
    ORDER = "order"
    RESOLVE = "resolve"
    FINISH_FRONTS = "finish-fronts"
    EDIT = "edit"
    ADMIT = "admit"
    RESTORE = "restore"
    """A rollback, a rejection or an undo: play goes on from an earlier moment."""
    AMEND = "amend"
    ANSWER = "answer"
    NOTE = "note"
    LETTER = "letter"
    STORY = "story"
    """A proclamation, or a post that is marked for the chronicle."""

    @property
    def is_speech(self) -> bool:
        """What has been said stays said, whatever is rolled back."""
        return self in (Deed.LETTER, Deed.STORY)

    @property
    def makes_position(self) -> bool:
        return not (self.is_speech or self in (Deed.RESTORE, Deed.AMEND, Deed.ANSWER, Deed.NOTE))


@dataclass(frozen=True, slots=True)
class Entry:
    """One line of a game's append-only log."""

    deed: Deed
    at: AwareDatetime
    turn: Count
    position: int
    """The number of the snapshot that stood after it."""
    actor: Person | None = None
    seat: str = ""
    text: str = ""
    orders: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    events: tuple[Event, ...] = ()
    secret: int = 0
    """The number of the secret that its rolls came from."""
    rolls: tuple[Roll, ...] = ()
    binding: bool = False
    """An order that only consent can take back."""
    silent: bool = False
    """An order of which the public learnt nothing."""
    repeated: bool = False
    """An order that was given again, because an undo or a rejection had taken it along."""
    requests: tuple[Count, ...] = ()
    """The request that an answer or its edit is for, or those that a restore opens again."""
    edits_before: tuple[str, ...] = ()
    """Made as part of a turn, before its orders were resolved."""
    edits_after: tuple[str, ...] = ()


class Verdict(StrEnum):
    """How a contest ended for its challenger."""

    WON = "won"
    LOST = "lost"
    DRAWN = "drawn"


@dataclass(frozen=True, slots=True)
class ContestTerms:
    game_title: str
    prize: str
    """The place that is played for, if any."""
    challengers_side: str
    stakes: Stakes


@dataclass(frozen=True, slots=True)
class Interlude:
    """Words and edits that come into a draft from outside the orders: all of them, or none."""

    words: str
    edits: tuple[str, ...]
    prepared_event: int = 0
    contest: int = 0
    verdict: Verdict | None = None
    failure: str = ""
