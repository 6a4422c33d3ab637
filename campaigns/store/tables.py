"""The tables. A *match* is one game being played; a *game* is its rules."""

import secrets
from datetime import datetime
from enum import Enum as PythonEnum
from typing import Any, Self

from sqlalchemy import BigInteger, Column, Enum, UniqueConstraint
from sqlmodel import Field, SQLModel

from campaigns.core.dice import Roll
from campaigns.core.events import Event
from campaigns.core.rules import Result, Setup
from campaigns.store.columns import Json
from campaigns.store.values import (
    ContestTerms,
    Deed,
    Entry,
    Interlude,
    Offer,
    Pause,
    Person,
    Phase,
    SavedState,
    Seat,
    Settings,
    Verdict,
)

MAIN_LANE = ""


def _json(of: Any, *, nullable: bool = False, **default: Any) -> Any:
    return Field(sa_column=Column(Json(of), nullable=nullable), **default)


def _enum(of: type[PythonEnum], *, nullable: bool = False, **default: Any) -> Any:
    kind = Enum(of, native_enum=False, length=20)
    return Field(sa_column=Column(kind, nullable=nullable), **default)


def _snowflake(**options: Any) -> Any:
    return Field(sa_type=BigInteger, **options)


def _match_id(**options: Any) -> Any:
    return Field(foreign_key="matches.id", ondelete="CASCADE", **options)


class Server(SQLModel, table=True):
    __tablename__ = "servers"

    id: int = _snowflake(primary_key=True, sa_column_kwargs={"autoincrement": False})
    channel_id: int = _snowflake()
    host_role_id: int | None = _snowflake(default=None)
    """If set, only this role may create games."""


class Match(SQLModel, table=True):
    __tablename__ = "matches"
    # Buttons carry the id, so a deleted match's id must never be given out again.
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: int = Field(primary_key=True, default=None)
    version: int = 0
    guild_id: int = _snowflake(index=True)
    channel_id: int = _snowflake()
    game_id: str
    name: str
    creator: Person = _json(Person)
    gms: tuple[Person, ...] = _json(tuple[Person, ...], default=())
    gm_roles: tuple[int, ...] = _json(tuple[int, ...], default=())
    overseers: tuple[int, ...] = _json(tuple[int, ...], default=())
    """Who has been a GM without a seat since the start, and so may know every secret."""
    barred: tuple[int, ...] = _json(tuple[int, ...], default=())
    """Whom the GM has put out of the lobby."""
    settings: Settings = _json(Settings)
    setup: Setup = _json(Setup)
    seats: list[Seat] = _json(list[Seat], default_factory=list)
    """Every request needs them all, so they come with the row. See `note_seats_changed`."""

    phase: Phase = _enum(Phase, default=Phase.LOBBY)
    pause: Pause | None = _enum(Pause, nullable=True, default=None)
    turn: int = 0
    acting: tuple[str, ...] = _json(tuple[str, ...], default=())
    result: Result | None = _json(Result, nullable=True, default=None)
    offer: Offer | None = _json(Offer, nullable=True, default=None)
    idle_turns: int = 0
    rematched: bool = False
    narration: str = ""
    """The GM's words for the next digest. They outlast redrafts and rejections."""
    unread: dict[str, tuple[str, ...]] = _json(dict[str, tuple[str, ...]], default_factory=dict)
    """By reader, the conversations that have a new letter."""
    arriving: bool = False
    """It is still being created or imported, and nobody can see it."""
    shelved: bool = False
    """The bot is not in its server, so no time is kept and nothing is posted."""

    position: int = 0
    """The number of the current snapshot."""
    opening: int = 0
    """The position that a rejection returns to."""
    secret: int = 0
    """The number of the secret in use."""
    from_backup: bool = False
    """Set only in a backup: by the time it is restored, players may have seen the dice to come."""
    reviews: int = 0
    """How many drafts or held turns there have been. Approval buttons carry it."""
    board_post: int = 0
    """How many times the board has been posted. The latest post is edited in place."""
    board_lines: tuple[str, ...] = _json(tuple[str, ...], default=())
    """What that post says so far."""

    deadline: datetime | None = None
    remind_at: datetime | None = None
    rest_until: datetime | None = None
    """The players have agreed that no turn's time runs before then."""
    wake_at: datetime | None = Field(default=None, index=True)
    """When the referee next has something to do here."""
    failures: int = 0


class _HoldsState(SQLModel):
    format: int
    rules_version: int
    state: bytes = Field(repr=False)

    @property
    def saved(self) -> SavedState:
        return SavedState(self.format, self.rules_version, self.state)


class Snapshot(_HoldsState, table=True):
    __tablename__ = "snapshots"
    __table_args__ = (UniqueConstraint("match_id", "turn", "revision"),)

    match_id: int = _match_id(primary_key=True)
    number: int = Field(primary_key=True)
    parent: int
    """The position that it followed from, or 0."""
    turn: int
    revision: int


class LogRow(SQLModel, table=True):
    __tablename__ = "log"

    id: int = Field(primary_key=True, default=None)
    match_id: int = _match_id(index=True)
    turn: int
    deed: Deed = _enum(Deed)
    entry: Entry = _json(Entry)


class Secret(SQLModel, table=True):
    __tablename__ = "secrets"

    match_id: int = _match_id(primary_key=True)
    number: int = Field(primary_key=True)
    commitment: str
    secret: str | None = Field(repr=False)
    """None if the game was imported before this secret had been revealed."""
    revealed: bool = False
    counts: dict[str, int] = _json(dict[str, int], default_factory=dict)


class OrderSheet(SQLModel, table=True):
    """One seat's secret orders for one turn."""

    __tablename__ = "order_sheets"

    match_id: int = _match_id(primary_key=True)
    turn: int = Field(primary_key=True)
    seat: str = Field(primary_key=True)
    orders: tuple[str, ...] = _json(tuple[str, ...], default=())
    """As the player wrote them."""
    amendment: tuple[str, ...] | None = _json(tuple[str, ...], nullable=True, default=None)
    """The orders as the GM has changed them, which count until the turn is opened again."""


class Draft(_HoldsState, table=True):
    __tablename__ = "drafts"

    match_id: int = _match_id(primary_key=True)
    orders: dict[str, tuple[str, ...]] = _json(dict[str, tuple[str, ...]])
    events: tuple[Event, ...] = _json(tuple[Event, ...])
    rolls: tuple[Roll, ...] = _json(tuple[Roll, ...])
    interludes: tuple[Interlude, ...] = _json(tuple[Interlude, ...], default=())


class PreparedEvent(SQLModel, table=True):
    """It fires whenever its turn is resolved, and so again after a rollback."""

    __tablename__ = "prepared_events"

    match_id: int = _match_id(primary_key=True)
    number: int = Field(primary_key=True)
    turn: int
    words: str
    edits: tuple[str, ...] = _json(tuple[str, ...])


class Contest(SQLModel, table=True):
    """A board game whose result changes a campaign."""

    __tablename__ = "contests"

    match_id: int = _match_id(primary_key=True)
    number: int = Field(primary_key=True)
    terms: ContestTerms = _json(ContestTerms)
    board_id: int | None = None
    """None once the campaign has been imported without it."""
    verdict: Verdict | None = _enum(Verdict, nullable=True, default=None)
    """Set only where the board is not to be asked."""
    opened_on: int
    settled_on: int | None = None


class Request(SQLModel, table=True):
    """A free-text order, for the GM to answer."""

    __tablename__ = "requests"

    match_id: int = _match_id(primary_key=True)
    number: int = Field(primary_key=True)
    seat: str
    text: str
    answered: bool = False


class Letter(SQLModel, table=True):
    """A post in the outbox. It is deleted once it has arrived."""

    __tablename__ = "outbox"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: int = Field(primary_key=True, default=None)
    match_id: int = _match_id(index=True)
    lane: str = MAIN_LANE
    nonce: str
    post: str = Field(repr=False)
    replaces: str = ""
    """Names the message that it rewrites. A later rewrite of that message makes it needless."""
    written_at: datetime
    due_at: datetime
    attempts: int = 0
    parts_sent: int = 0
    trouble: str = ""

    @classmethod
    def new(cls, match_id: int, post: str, now: datetime, **details: Any) -> Self:
        nonce = secrets.token_hex(10)
        return cls(match_id=match_id, nonce=nonce, post=post, written_at=now, due_at=now, **details)


class Place(SQLModel, table=True):
    """A Discord thread of a match. The main post's topic is empty."""

    __tablename__ = "places"

    match_id: int = _match_id(primary_key=True)
    topic: str = Field(primary_key=True)
    thread_id: int = _snowflake(index=True)
    last_message_id: int = _snowflake(default=0)
    slots: dict[str, int] = _json(dict[str, int], default_factory=dict)
    """The messages that are edited in place, by name."""
    board_mark: str = ""
    """A hash of the board's message as it was last written, by which a later edit shows."""


class Replay(SQLModel, table=True):
    """A finished match's animation, which is made once."""

    __tablename__ = "replays"

    match_id: int = _match_id(primary_key=True)
    position: int
    """Where it ends. A match that is rolled back and finished again needs another."""
    filename: str
    data: bytes = Field(repr=False)
    alt: str


class Heartbeat(SQLModel, table=True):
    """When the process that serves some shards was last seen running."""

    __tablename__ = "heartbeats"

    shards: str = Field(primary_key=True)
    at: datetime
