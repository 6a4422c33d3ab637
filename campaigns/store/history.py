"""The rows of one match, inside one transaction."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy.orm.attributes import flag_modified
from sqlmodel import SQLModel, bindparam, col, delete, func, select, update
from sqlmodel.ext.asyncio.session import AsyncSession

from campaigns.store.tables import (
    Draft,
    Letter,
    LogRow,
    Match,
    OrderSheet,
    Place,
    Request,
    Secret,
    Snapshot,
)
from campaigns.store.values import FORMAT, Deed, Entry

_LOCK = (
    update(Match)
    .where(col(Match.id) == bindparam("locked"))
    .values(version=Match.version + 1)
    .returning(Match)
    .execution_options(synchronize_session=False, populate_existing=True)
)


class Position(NamedTuple):
    number: int
    parent: int
    turn: int


async def lock_match(session: AsyncSession, match_id: int) -> Match | None:
    """Raise the version. The row stays locked until the transaction ends: one writer per match."""
    return await session.scalar(_LOCK, {"locked": match_id})


def note_seats_changed(match: Match) -> None:
    """Seats are changed in place, which SQLAlchemy does not see."""
    flag_modified(match, "seats")


class History:
    def __init__(self, session: AsyncSession, match_id: int) -> None:
        self._session = session
        self._id = match_id
        self._sheets: dict[tuple[int, str], OrderSheet] = {}

    def add(self, row: SQLModel) -> None:
        self._session.add(row)

    # Snapshots and the log can only be added to.

    async def add_snapshot(self, state: str, turn: int, parent: int, rules_version: int) -> int:
        mine = col(Snapshot.match_id) == self._id
        latest = select(func.max(Snapshot.number)).where(mine).scalar_subquery()
        revisions = select(func.count()).where(mine, col(Snapshot.turn) == turn).scalar_subquery()
        last, revision = (await self._session.exec(select(latest, revisions))).one()
        snapshot = Snapshot(
            match_id=self._id,
            number=(last or 0) + 1,
            parent=parent,
            turn=turn,
            revision=revision,
            format=FORMAT,
            rules_version=rules_version,
            state=state,
        )
        self.add(snapshot)
        return snapshot.number

    async def snapshot(self, number: int) -> Snapshot:
        return await self._session.get_one(Snapshot, (self._id, number))

    async def snapshots(self) -> Sequence[Snapshot]:
        query = select(Snapshot).where(Snapshot.match_id == self._id)
        return (await self._session.exec(query.order_by(col(Snapshot.number)))).all()

    async def lineage(self, number: int) -> list[Position]:
        """The positions that led to this one, oldest first. What was undone is not among them."""
        query = select(Snapshot.number, Snapshot.parent, Snapshot.turn)
        rows = await self._session.exec(query.where(Snapshot.match_id == self._id))
        positions = {row[0]: Position(*row) for row in rows}
        line = []
        while number:
            line.append(positions[number])
            number = positions[number].parent
        return line[::-1]

    def append(self, entry: Entry) -> None:
        self.add(LogRow(match_id=self._id, turn=entry.turn, deed=entry.deed, entry=entry))

    async def entries(
        self, turns: range | None = None, deeds: Collection[Deed] = ()
    ) -> Sequence[Entry]:
        query = select(LogRow).where(LogRow.match_id == self._id).order_by(col(LogRow.id))
        if turns is not None:
            query = query.where(LogRow.turn >= turns.start, LogRow.turn < turns.stop)
        if deeds:
            query = query.where(col(LogRow.deed).in_(deeds))
        return [row.entry for row in await self._session.exec(query)]

    async def secret(self, number: int) -> Secret:
        return await self._session.get_one(Secret, (self._id, number))

    async def secrets(self) -> Sequence[Secret]:
        query = select(Secret).where(Secret.match_id == self._id).order_by(col(Secret.number))
        return (await self._session.exec(query)).all()

    async def sheet(self, turn: int, seat: str) -> OrderSheet:
        """The stored sheet, or a blank one to `add` once something is written on it."""
        if (turn, seat) not in self._sheets:
            stored = await self._session.get(OrderSheet, (self._id, turn, seat))
            self._sheets[turn, seat] = stored or OrderSheet(match_id=self._id, turn=turn, seat=seat)
        return self._sheets[turn, seat]

    async def sheets(self, turn: int | None = None) -> Sequence[OrderSheet]:
        query = select(OrderSheet).where(OrderSheet.match_id == self._id)
        if turn is not None:
            query = query.where(OrderSheet.turn == turn)
        ordered = query.order_by(col(OrderSheet.turn), col(OrderSheet.seat))
        return (await self._session.exec(ordered)).all()

    async def drop_sheets_after(self, turn: int) -> None:
        mine = col(OrderSheet.match_id) == self._id
        await self._session.exec(delete(OrderSheet).where(mine, col(OrderSheet.turn) > turn))

    async def draft(self) -> Draft | None:
        return await self._session.get(Draft, self._id)

    async def drop_draft(self) -> None:
        await self._session.exec(delete(Draft).where(col(Draft.match_id) == self._id))

    async def requests(self) -> Sequence[Request]:
        query = select(Request).where(Request.match_id == self._id).order_by(col(Request.number))
        return (await self._session.exec(query)).all()

    async def place(self, topic: str) -> Place | None:
        return await self._session.get(Place, (self._id, topic))

    async def stuck_letter(self) -> Letter | None:
        query = select(Letter).where(Letter.match_id == self._id, Letter.trouble != "")
        return (await self._session.exec(query.limit(1))).first()
