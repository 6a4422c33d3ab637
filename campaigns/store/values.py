"""The values that tables hold. Changing one changes the stored format."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from pydantic import AwareDatetime

from campaigns.core.dice import Roll
from campaigns.core.events import Event

FORMAT = 1
"""The format of stored states and of exports."""


class Phase(StrEnum):
    LOBBY = "lobby"
    OPEN = "open"
    """A campaign is taking secret orders."""
    LOCKED = "locked"
    DRAFT = "draft"
    LIVE = "live"
    """Orders take effect one by one: a board game, or a campaign's live battles."""
    HELD = "held"
    """A board game waits for its GM to approve a player-turn."""
    OVER = "over"


class Pause(StrEnum):
    BY_GM = "by-gm"
    IDLE = "idle"
    """Nobody was playing. The first player to return ends it."""


class Timeout(StrEnum):
    FORFEIT = "forfeit"
    COMPUTER = "computer"


@dataclass(frozen=True, slots=True)
class Person:
    id: int
    name: str


@dataclass(frozen=True, slots=True)
class Settings:
    """How a game is run, as opposed to its rules."""

    schedule: str
    approve_after_hours: int | None = None
    """None leaves approval to the GM; 0 approves at once."""
    resolve_when_ready: bool = True
    battle_posts: bool = True
    live_battle_hours: int = 24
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


class Deed(StrEnum):
    START = "start"
    ORDER = "order"
    RESOLVE = "resolve"
    FINISH_FRONTS = "finish-fronts"
    EDIT = "edit"
    ADMIT = "admit"
    RESTORE = "restore"
    """A rollback or an undo: an earlier position becomes the current one."""
    NOTE = "note"


@dataclass(frozen=True, slots=True)
class Entry:
    """One line of a game's append-only log."""

    deed: Deed
    at: AwareDatetime
    turn: int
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
