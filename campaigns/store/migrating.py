"""Bringing a database up to this release's tables: wholly or not at all, and with every row."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import Connection, Table, event, text

from campaigns.core.errors import Refusal

MIGRATIONS = Path(__file__).with_name("migrations")
_POSTGRES_LOCK = 0x01F3_9005
_REBUILT_AS = "_alembic_tmp_"


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS))
    return config


def upgrade(connection: Connection) -> None:
    """On SQLite, foreign keys must be off: dropping a table to rebuild it would cascade."""
    if connection.dialect.name != "sqlite":
        connection.execute(text(f"SELECT pg_advisory_xact_lock({_POSTGRES_LOCK})"))
        _run_migrations(connection)
        return
    assert not connection.scalar(text("PRAGMA foreign_keys"))
    schema_before = connection.scalar(text("PRAGMA schema_version"))
    with _keeping_counters(connection):
        _run_migrations(connection)
    if connection.scalar(text("PRAGMA schema_version")) == schema_before:
        return
    if orphan := connection.execute(text("PRAGMA foreign_key_check")).first():
        raise Refusal(
            f"Migrating would leave rows of {orphan.table} without their game, so nothing changed."
        )


def _run_migrations(connection: Connection) -> None:
    try:
        command.upgrade(alembic_config(connection), "head")
    except CommandError as error:
        raise Refusal(f"The database needs a newer Olympus Referee: {error}.") from None


@contextmanager
def _keeping_counters(connection: Connection) -> Iterator[None]:
    """Alembic rebuilds a table without AUTOINCREMENT, and forgets the highest id given out."""
    tables = text("SELECT name FROM sqlite_master WHERE type = 'table' AND sql LIKE :counting")
    counting = set(connection.scalars(tables, {"counting": "%AUTOINCREMENT%"}))
    counters = connection.execute(text("SELECT * FROM sqlite_sequence")).all() if counting else []

    def keep_counting(table: Table, on: Connection, **_details: object) -> None:
        if on is connection and table.name.removeprefix(_REBUILT_AS) in counting:
            table.dialect_options["sqlite"]["autoincrement"] = True

    event.listen(Table, "before_create", keep_counting)
    try:
        yield
    finally:
        event.remove(Table, "before_create", keep_counting)
    for counter in (row._asdict() for row in counters):
        connection.execute(
            text("DELETE FROM sqlite_sequence WHERE name = :name AND seq < :seq"), counter
        )
        connection.execute(
            text(
                "INSERT INTO sqlite_sequence SELECT :name, :seq "
                "WHERE :name NOT IN (SELECT name FROM sqlite_sequence)"
            ),
            counter,
        )
