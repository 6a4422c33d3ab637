"""Engines and transactions, for SQLite and PostgreSQL."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from sqlalchemy import URL, Connection, event
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine
from sqlmodel.ext.asyncio.session import AsyncSession

from campaigns.store import migrating, urls

_PRAGMAS = ("busy_timeout=30000", "journal_mode=WAL", "synchronous=FULL", "secure_delete=ON")
# A writer waits its turn rather than fail; Discord lets a deferred reply take 15 minutes.
_QUEUE_SECONDS = 600


class Database:
    def __init__(self, url: str) -> None:
        self.url = urls.read_url(url)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        if self.is_sqlite:
            # SQLite has one writer, so a pool of one is a fair queue for it. Without BEGIN
            # IMMEDIATE, concurrent read-then-write transactions would overwrite each other.
            self.writer = self._sqlite_engine("BEGIN IMMEDIATE", connections=1)
            self.reader = self._sqlite_engine("BEGIN", connections=8)
        else:
            self.writer = self._postgres_engine()
            self.reader = self._postgres_engine(isolation_level="REPEATABLE READ")
        self._lazy_writer = self.writer.execution_options(lazily=True)
        self._lazy_reader = self.reader.execution_options(lazily=True)

    @asynccontextmanager
    async def writing(self, *, lazily: bool = False) -> AsyncIterator[AsyncSession]:
        """One transaction: committed if the block ends well, else rolled back.

        `lazily` lets it begin with its first write, which spares SQLite a statement.
        """
        engine = self._lazy_writer if lazily else self.writer
        async with AsyncSession(engine, expire_on_commit=False) as session, session.begin():
            yield session

    def reading(self, *, lazily: bool = False) -> AsyncSession:
        """It waits for no writer, and is never committed. Unless lazy, its reads agree."""
        return AsyncSession(self._lazy_reader if lazily else self.reader, autoflush=False)

    async def migrate(self) -> None:
        engine = (
            self._sqlite_engine("BEGIN IMMEDIATE", connections=1, foreign_keys=False)
            if self.is_sqlite
            else self._postgres_engine()
        )
        try:
            async with engine.begin() as connection:
                await connection.run_sync(migrating.upgrade)
        finally:
            await engine.dispose()

    async def close(self) -> None:
        await self.writer.dispose()
        await self.reader.dispose()

    def _postgres_engine(self, **options: Any) -> AsyncEngine:
        url, arguments = urls.for_asyncpg(self.url)
        return _engine(url, connections=8, connect_args=arguments, pool_pre_ping=True, **options)

    def _sqlite_engine(
        self, begin: str, connections: int, *, foreign_keys: bool = True
    ) -> AsyncEngine:
        # The driver itself begins at this level when it meets a write outside a transaction.
        engine = _engine(self.url, connections, connect_args={"isolation_level": "IMMEDIATE"})

        @event.listens_for(engine.sync_engine, "connect")
        def configure(connection: Any, _record: object) -> None:
            cursor = connection.cursor()
            for pragma in (*_PRAGMAS, f"foreign_keys={foreign_keys}"):
                cursor.execute(f"PRAGMA {pragma}")
            cursor.close()

        @event.listens_for(engine.sync_engine, "begin")
        def start(connection: Connection) -> None:
            if not connection.get_execution_options().get("lazily"):
                connection.exec_driver_sql(begin)

        return engine


def _engine(url: URL, connections: int, **options: Any) -> AsyncEngine:
    # Parameters are hidden because errors are logged, and a parameter can be a dice secret.
    return create_async_engine(
        url,
        pool_size=connections,
        max_overflow=0,
        pool_timeout=_QUEUE_SECONDS,
        hide_parameters=True,
        **options,
    )


@asynccontextmanager
async def opened(url: str) -> AsyncIterator[Database]:
    """A database with the current schema, closed at the end."""
    database = Database(url)
    try:
        await database.migrate()
        yield database
    finally:
        await database.close()
