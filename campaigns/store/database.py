"""Engines and transactions, for SQLite and PostgreSQL."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection, event, make_url, text
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine
from sqlmodel.ext.asyncio.session import AsyncSession

_PRAGMAS = (
    "busy_timeout=30000",
    "journal_mode=WAL",
    "synchronous=FULL",
    "foreign_keys=ON",
    "secure_delete=ON",
)
# A writer waits its turn rather than fail; Discord lets a deferred reply take 15 minutes.
_QUEUE_SECONDS = 600
_MIGRATION_LOCK = 0x01F3_9005


class Database:
    def __init__(self, url: str) -> None:
        self.url = make_url(url)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        if self.is_sqlite:
            # SQLite has one writer, so a pool of one is a fair queue for it. Without BEGIN
            # IMMEDIATE, concurrent read-then-write transactions would overwrite each other.
            self.writer = self._sqlite_engine("BEGIN IMMEDIATE", connections=1)
            self.reader = self._sqlite_engine("BEGIN", connections=4)
        else:
            self.writer = self._engine(connections=8, pool_pre_ping=True)
            self.reader = self._engine(
                connections=8, pool_pre_ping=True, isolation_level="REPEATABLE READ"
            )

    @asynccontextmanager
    async def writing(self) -> AsyncIterator[AsyncSession]:
        """One transaction: committed if the block ends well, else rolled back."""
        async with AsyncSession(self.writer, expire_on_commit=False) as session, session.begin():
            yield session

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[AsyncSession]:
        """A consistent view that waits for no writer and is never committed."""
        async with AsyncSession(self.reader, autoflush=False) as session:
            yield session

    async def migrate(self) -> None:
        async with self.writer.begin() as connection:
            if not self.is_sqlite:
                await connection.execute(text(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})"))
            await connection.run_sync(lambda sync: command.upgrade(alembic_config(sync), "head"))

    async def close(self) -> None:
        await self.writer.dispose()
        await self.reader.dispose()

    def _engine(self, connections: int, **options: Any) -> AsyncEngine:
        # Parameters are hidden because errors are logged, and a parameter can be a dice secret.
        return create_async_engine(
            self.url,
            pool_size=connections,
            max_overflow=0,
            pool_timeout=_QUEUE_SECONDS,
            hide_parameters=True,
            **options,
        )

    def _sqlite_engine(self, begin: str, connections: int) -> AsyncEngine:
        engine = self._engine(connections)

        @event.listens_for(engine.sync_engine, "connect")
        def configure(connection: Any, _record: object) -> None:
            connection.isolation_level = None
            cursor = connection.cursor()
            for pragma in _PRAGMAS:
                cursor.execute(f"PRAGMA {pragma}")
            cursor.close()

        @event.listens_for(engine.sync_engine, "begin")
        def start(connection: Connection) -> None:
            connection.exec_driver_sql(begin)

        return engine


@asynccontextmanager
async def opened(url: str) -> AsyncIterator[Database]:
    """A database with the current schema, closed at the end."""
    database = Database(url)
    try:
        await database.migrate()
        yield database
    finally:
        await database.close()


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")))
    return config
