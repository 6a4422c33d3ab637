"""The rows of one match as one request sees them: what is stored, under its own changes.

Nothing is written until `commit`, so a request can think for as long as it likes without holding
the database's only writer.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import cache
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import Update, inspect
from sqlalchemy.orm import class_mapper
from sqlalchemy.orm.attributes import flag_modified
from sqlmodel import SQLModel, bindparam, col, func, or_, select, update
from sqlmodel.ext.asyncio.session import AsyncSession
from sqlmodel.sql.expression import SelectOfScalar

from campaigns.core.errors import Stale
from campaigns.core.rules import Result
from campaigns.store.database import Database
from campaigns.store.tables import (
    Contest,
    Draft,
    Letter,
    LogRow,
    Match,
    OrderSheet,
    Place,
    PreparedEvent,
    Replay,
    Request,
    Secret,
    Snapshot,
)
from campaigns.store.values import Deed, Entry, Phase, SavedState

Row = TypeVar("Row", bound=SQLModel)

# Every request runs these, and building a statement takes longer than running it.
_RAISE_VERSION = (
    update(Match)
    .where(col(Match.id) == bindparam("match"), col(Match.version) == bindparam("seen"))
    .values(version=Match.version + 1)
)


@cache
def _by_key(table: type[SQLModel]) -> SelectOfScalar[Any]:
    """Its parameters are numbered from 0, in the order of the key's columns."""
    columns = enumerate(class_mapper(table).primary_key)
    return select(table).where(*(column == bindparam(str(place)) for place, column in columns))


class Overtaken(Stale):
    """Another process wrote to the match first."""


class Position(NamedTuple):
    number: int
    parent: int
    turn: int


def note_seats_changed(match: Match) -> None:
    """Seats are changed in place, which SQLAlchemy does not see."""
    flag_modified(match, "seats")


class History:
    def __init__(self, database: Database, match_id: int, *, to_write: bool) -> None:
        self.database = database
        # A writer's reads need no transaction: `commit` fails if anyone has come between them.
        self._session = database.reading(lazily=to_write)
        self._id = match_id
        self._held: dict[tuple[Any, ...], Any] = {}
        """Rows by table and key. None stands for a row that is absent or dropped."""
        self._dropped: list[SQLModel] = []
        self._snapshots: list[Snapshot] = []
        self._log: list[LogRow] = []
        self._letters: list[Letter] = []
        self._updates: list[Update] = []
        self._last_number: int | None = None
        self._revisions: Counter[int] = Counter()

    async def match(self) -> Match | None:
        return await self._stored(Match)

    async def _stored(self, table: type[Row], *key: object) -> Row | None:
        numbered = {str(place): value for place, value in enumerate((self._id, *key))}
        return (await self._session.exec(_by_key(table), params=numbered)).first()

    async def release(self) -> None:
        """Give the connection back before a wait. The next read takes another."""
        if self._session.in_transaction():
            await self._session.close()

    async def commit(self, match: Match) -> None:
        """Write every change in one transaction, provided that nobody has written since."""
        await self.release()
        async with self.database.writing(lazily=True) as session:
            seen = {"match": match.id, "seen": match.version}
            connection = await session.connection()
            if not (await connection.execute(_RAISE_VERSION, seen)).rowcount:
                raise Overtaken("The game changed in the meantime.")
            await self._write(session, match)

    async def _write(self, session: AsyncSession, match: Match) -> None:
        for statement in self._updates:
            await session.exec(statement)
        for row in self._dropped:
            await session.delete(row)
        if self._dropped:
            await session.flush()
        rows = [match, *filter(None, self._held.values())]
        changed = (row for row in rows if inspect(row, raiseerr=True).modified)
        session.add_all([*changed, *self._snapshots, *self._log, *self._letters])

    # Rows that can be changed

    def add(self, row: Secret | OrderSheet | Draft | Request | PreparedEvent | Contest) -> None:
        self._held[_key(row)] = row

    def drop(self, row: SQLModel) -> None:
        self._held[_key(row)] = None
        if inspect(row, raiseerr=True).has_identity:
            self._dropped.append(row)

    async def _one(self, table: type[Row], *key: object) -> Row | None:
        if (table, self._id, *key) not in self._held:
            self._held[table, self._id, *key] = await self._stored(table, *key)
        row: Row | None = self._held[table, self._id, *key]
        return row

    async def _all(self, table: type[Row], *conditions: Any) -> list[Row]:
        """In the order of their keys. Rows held already come too, whatever the conditions."""
        query = select(table).filter_by(match_id=self._id).where(*conditions)
        for row in await self._session.exec(query):
            self._held.setdefault(_key(row), row)
        keys = sorted(key[1:] for key, row in self._held.items() if row and key[0] is table)
        return [self._held[table, *key] for key in keys]

    async def secret(self, number: int) -> Secret:
        row = await self._one(Secret, number)
        assert row, "secrets are never dropped"
        return row

    async def secrets(self) -> Sequence[Secret]:
        return await self._all(Secret)

    async def sheet(self, turn: int, seat: str) -> OrderSheet:
        """The stored sheet, or a blank one to `add` once something is written on it."""
        stored = await self._one(OrderSheet, turn, seat)
        return stored or OrderSheet(match_id=self._id, turn=turn, seat=seat)

    async def sheets(self, turn: int) -> Sequence[OrderSheet]:
        sheets = await self._all(OrderSheet, OrderSheet.turn == turn)
        return [sheet for sheet in sheets if sheet.turn == turn]

    def sheets_at_hand(self, turn: int) -> list[OrderSheet]:
        """Those that have been read or written. Once committed, they are as stored."""
        rows = self._held.values()
        return [row for row in rows if isinstance(row, OrderSheet) and row.turn == turn]

    async def drop_sheets_after(self, turn: int) -> None:
        for sheet in await self._all(OrderSheet, OrderSheet.turn > turn):
            if sheet.turn > turn:
                self.drop(sheet)

    async def draft(self) -> Draft | None:
        return await self._one(Draft)

    async def drop_draft(self) -> None:
        if draft := await self.draft():
            self.drop(draft)

    async def requests(self) -> Sequence[Request]:
        return await self._all(Request)

    async def open_requests(self) -> Sequence[Request]:
        return [request for request in await self.requests() if not request.answered]

    async def prepared_events(self) -> Sequence[PreparedEvent]:
        return await self._all(PreparedEvent)

    async def contests(self) -> Sequence[Contest]:
        return await self._all(Contest)

    async def is_at_stake(self) -> bool:
        """Whether a campaign waits for this match's result."""
        waiting = select(col(Contest.number)).where(
            Contest.board_id == self._id,
            col(Contest.verdict).is_(None),
            col(Contest.settled_on).is_(None),
        )
        return (await self._session.exec(waiting)).first() is not None

    async def result_of(self, other_match: int) -> Result | None:
        over = select(col(Match.result)).where(Match.id == other_match, Match.phase == Phase.OVER)
        return (await self._session.exec(over)).first()

    # Snapshots and the log can only be added to.

    async def add_snapshot(self, saved: SavedState, turn: int, parent: int) -> int:
        if self._last_number is None or turn not in self._revisions:
            mine = col(Snapshot.match_id) == self._id
            latest = select(func.max(Snapshot.number)).where(mine).scalar_subquery()
            made = select(func.count()).where(mine, col(Snapshot.turn) == turn).scalar_subquery()
            last, self._revisions[turn] = (await self._session.exec(select(latest, made))).one()
            self._last_number = self._last_number or last or 0
        self._last_number += 1
        self._snapshots.append(
            Snapshot(
                match_id=self._id,
                number=self._last_number,
                parent=parent,
                turn=turn,
                revision=self._revisions[turn],
                **saved._asdict(),
            )
        )
        self._revisions[turn] += 1
        return self._last_number

    async def snapshot(self, number: int) -> Snapshot:
        new = next((one for one in self._snapshots if one.number == number), None)
        return new or await self._session.get_one(Snapshot, (self._id, number))

    async def lineage(self, number: int) -> list[Position]:
        """The positions that led to this one, oldest first. What was undone is not among them."""
        query = select(Snapshot.number, Snapshot.parent, Snapshot.turn)
        rows = await self._session.exec(query.where(Snapshot.match_id == self._id))
        new = ((one.number, one.parent, one.turn) for one in self._snapshots)
        positions = {row[0]: Position(*row) for row in (*rows, *new)}
        line = []
        while number:
            line.append(positions[number])
            number = positions[number].parent
        return line[::-1]

    def append(self, entry: Entry) -> None:
        self._log.append(LogRow(match_id=self._id, turn=entry.turn, deed=entry.deed, entry=entry))

    async def entries(
        self, turns: range | None = None, deeds: Collection[Deed] = tuple(Deed)
    ) -> list[Entry]:
        """Those of the given turns and deeds, with every restore, which may have undone them."""
        turns = range(2**31 - 1) if turns is None else turns
        wanted = col(LogRow.deed).in_(deeds) & col(LogRow.turn).between(turns.start, turns.stop - 1)
        query = (
            select(col(LogRow.entry)).where(LogRow.match_id == self._id).order_by(col(LogRow.id))
        )
        stored = await self._session.exec(query.where(or_(wanted, LogRow.deed == Deed.RESTORE)))
        new = (
            row.entry
            for row in self._log
            if row.deed is Deed.RESTORE or (row.deed in deeds and row.turn in turns)
        )
        return [*stored, *new]

    async def last_log_id(self) -> int:
        query = select(func.max(LogRow.id)).where(LogRow.match_id == self._id)
        return (await self._session.exec(query)).one() or 0

    # Posts

    def send(self, letter: Letter) -> None:
        self._letters.append(letter)

    def doubt_letters(self) -> None:
        """Each waiting post may have arrived already, so its sender must look first."""
        waiting = update(Letter).where(col(Letter.match_id) == self._id)
        self._updates.append(waiting.values(attempts=Letter.attempts + 1))

    async def has_letters(self, lane: str) -> bool:
        waiting = select(col(Letter.id)).where(Letter.match_id == self._id, Letter.lane == lane)
        is_new = any(letter.lane == lane for letter in self._letters)
        return is_new or (await self._session.exec(waiting.limit(1))).first() is not None

    async def stuck_letter(self, lanes: Collection[str]) -> Letter | None:
        """The oldest post of these lanes that has been tried, and is not through."""
        tried = select(Letter).where(Letter.match_id == self._id, Letter.attempts > 0)
        query = tried.where(col(Letter.lane).in_(lanes)).order_by(col(Letter.id))
        return (await self._session.exec(query.limit(1))).first()

    async def replay(self) -> Replay | None:
        return await self._stored(Replay)

    async def place(self, topic: str) -> Place | None:
        return await self._stored(Place, topic)

    async def has_thread(self, thread_id: int) -> bool:
        places = select(Place).where(Place.match_id == self._id, Place.thread_id == thread_id)
        return (await self._session.exec(places)).first() is not None


def _key(row: SQLModel) -> tuple[Any, ...]:
    return type(row), *class_mapper(type(row)).primary_key_from_instance(row)
