"""What a host does to a whole database: back it up, examine it, move it."""

from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, Engine, NullPool, create_engine, insert, text, update
from sqlmodel import col, func, select

from campaigns.core.errors import Illegal
from campaigns.store.database import Database
from campaigns.store.migrating import alembic_config
from campaigns.store.tables import Heartbeat, Letter, LogRow, Match, Server
from campaigns.store.values import Phase

_ROWS_AT_ONCE = 500
_AT_ONCE = datetime(2000, 1, 1, tzinfo=UTC)


def back_up(database: Database, target: Path) -> None:
    """A consistent copy, even while the bot writes. It appears whole or not at all."""
    if not database.is_sqlite:
        raise Illegal("This copies SQLite databases. For PostgreSQL, use pg_dump.")
    if target.exists():
        raise Illegal(f"{target} exists already. Choose a new name.")
    with TemporaryDirectory(dir=target.parent) as folder:
        partial = Path(folder, target.name)
        partial.touch(mode=0o600)
        with _plain_engine(database.url.database).connect() as connection:
            connection.execute(text("VACUUM INTO :target"), {"target": str(partial)})
        with _plain_engine(str(partial)).begin() as copy:
            running = col(Match.phase).not_in([Phase.LOBBY, Phase.OVER])
            copy.execute(update(Match).where(running).values(from_backup=True, wake_at=_AT_ONCE))
        partial.rename(target)


def _plain_engine(path: str | None) -> Engine:
    return create_engine(URL.create("sqlite", database=path), poolclass=NullPool)


async def copy_all(source: Database, target: Database) -> int:
    """Copy every row into an empty database, in one transaction. Returns the number of matches."""
    async with source.reader.connect() as old, target.writer.begin() as new:
        for table in (Match, Server):
            if await new.scalar(select(func.count()).select_from(table)):
                raise Illegal("The target database is not empty.")
        await new.execute(Heartbeat.metadata.tables["heartbeats"].delete())
        for stored in Match.metadata.sorted_tables:
            rows = await old.stream(stored.select())
            async for batch in rows.mappings().partitions(_ROWS_AT_ONCE):
                await new.execute(insert(stored), [dict(row) for row in batch])
        if source.is_sqlite and not target.is_sqlite:
            # SQLite remembers the highest id that it ever gave out, even to a deleted match.
            counters = await old.execute(text("SELECT name, seq FROM sqlite_sequence"))
            highest = {row.name: row.seq for row in counters}
            highest["log"] = await old.scalar(select(func.max(LogRow.id)))
            for name, value in highest.items():
                sequence = func.pg_get_serial_sequence(name, "id")
                await new.execute(select(func.setval(sequence, value or 1)))
        return await new.scalar(select(func.count()).select_from(Match)) or 0


@dataclass(frozen=True, slots=True)
class Health:
    matches: int
    failing: list[int]
    posts_waiting: int
    troubles: dict[int, str]
    last_heartbeat: datetime | None


async def schema_is_current(database: Database) -> bool:
    def compare(connection: Connection) -> bool:
        latest = ScriptDirectory.from_config(alembic_config(connection)).get_current_head()
        return MigrationContext.configure(connection).get_current_revision() == latest

    async with database.reader.connect() as connection:
        return await connection.run_sync(compare)


async def damage(database: Database) -> list[str]:
    """What SQLite's own check finds wrong with the file."""
    if not database.is_sqlite:
        return []
    async with database.reader.connect() as connection:
        found = await connection.scalars(text("PRAGMA integrity_check"))
        return [line for line in found if line != "ok"]


async def health(database: Database) -> Health:
    async with database.reading() as session:
        stuck = select(Letter.match_id, Letter.trouble).join(Match)
        stuck = stuck.where(Letter.trouble != "", ~col(Match.shelved))
        return Health(
            matches=(await session.exec(select(func.count()).where(~col(Match.arriving)))).one(),
            failing=list(await session.exec(select(Match.id).where(Match.failures > 0))),
            posts_waiting=(await session.exec(select(func.count(col(Letter.id))))).one(),
            troubles=dict((await session.exec(stuck)).all()),
            last_heartbeat=(await session.exec(select(func.max(Heartbeat.at)))).one(),
        )
