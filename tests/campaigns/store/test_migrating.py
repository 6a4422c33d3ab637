"""Later releases will rebuild tables. Each test adds such a migration to today's."""

import gzip
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.script import ScriptDirectory

from campaigns.core.errors import Refusal
from campaigns.store import migrating
from campaigns.store.database import opened

SAMPLE = Path(__file__).parents[2] / "releases" / "0.1.0" / "olympus.db.gz"
TABLES = ["matches", "snapshots", "log", "secrets", "order_sheets", "drafts", "requests", "outbox"]
REBUILD = """
    with op.batch_alter_table("matches") as batch:
        batch.drop_column("rematched")
"""


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "old.db"
    path.write_bytes(gzip.decompress(SAMPLE.read_bytes()))
    return path


@pytest.fixture
def add_migration(tmp_path, monkeypatch):
    folder = shutil.copytree(migrating.MIGRATIONS, tmp_path / "migrations")
    monkeypatch.setattr(migrating, "MIGRATIONS", folder)

    def add(body):
        head = ScriptDirectory(folder).get_current_head()
        (folder / "versions" / "later.py").write_text(
            f'from alembic import op\nrevision, down_revision = "later", "{head}"\n'
            f"def upgrade():{body}"
        )

    return add


def sql(file, statement):
    with closing(sqlite3.connect(file)) as connection, connection:
        return connection.execute(statement).fetchall()


def counts(file):
    return {table: sql(file, f"SELECT count(*) FROM {table}")[0][0] for table in TABLES}


async def migrate(file):
    async with opened(f"sqlite:///{file}"):
        pass


async def test_rebuilding_the_matches_keeps_every_row(file, add_migration):
    before = counts(file)
    assert all(before.values())
    add_migration(REBUILD)
    await migrate(file)
    assert counts(file) == before
    assert "rematched" not in str(sql(file, "PRAGMA table_info(matches)"))


async def test_a_rebuilt_table_never_gives_out_a_deleted_games_number(file, add_migration):
    sql(file, "UPDATE sqlite_sequence SET seq = 41 WHERE name = 'matches'")
    add_migration(REBUILD)
    await migrate(file)
    assert "AUTOINCREMENT" in str(sql(file, "SELECT sql FROM sqlite_master WHERE name = 'matches'"))
    assert sql(file, "SELECT seq FROM sqlite_sequence WHERE name = 'matches'") == [(41,)]


async def test_a_migration_that_would_orphan_rows_changes_nothing(file, add_migration):
    before = counts(file)
    add_migration(REBUILD + '    op.execute("DELETE FROM matches WHERE id = 2")')
    with pytest.raises(Refusal, match="without their game"):
        await migrate(file)
    assert counts(file) == before
    assert sql(file, "SELECT * FROM alembic_version") == [("0001",)]


async def test_a_database_from_a_newer_release_is_refused(file):
    sql(file, "UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(Refusal, match="newer Olympus Referee"):
        await migrate(file)
