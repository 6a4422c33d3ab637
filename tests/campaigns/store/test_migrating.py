"""Later releases will rebuild tables. Each test adds such a migration to today's."""

import gzip
import json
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


async def test_format_1_keeps_its_narration_amendments_and_answers(file):
    [(narration,)] = sql(file, "SELECT narration FROM drafts")
    sql(file, "UPDATE order_sheets SET amended = 1 WHERE seat = 'Athenians' AND turn = 2")
    sql(file, "UPDATE requests SET answered = 1")
    [(seat, asked)] = sql(file, "SELECT seat, text FROM requests")
    told = {"text": f'You asked "{asked}". The GM answers: No', "audience": [seat], "heading": ""}
    entry = json.dumps({"deed": "note", "events": [told]})
    sql(file, f"INSERT INTO log (match_id, turn, deed, entry) VALUES (1, 2, 'NOTE', '{entry}')")

    await migrate(file)

    assert sql(file, "SELECT narration FROM matches WHERE id = 1") == [(narration,)]
    assert sql(file, "SELECT seat, turn FROM order_sheets WHERE amendment = orders") == [
        ("Athenians", 2)
    ]
    assert sql(file, "SELECT deed FROM log ORDER BY id DESC LIMIT 1") == [("ANSWER",)]


@pytest.mark.parametrize(
    ("reason", "ending"),
    [
        ("ann resigns. Victory for the U.N..", "resignation"),
        ("Time has run out for the US. Victory for the ESA.", "time"),
        ("The players agree to a draw.", "agreement"),
        ("gm ends the game without a winner.", "gm"),
        ("The heroes have all their tokens on the board.", "rules"),
    ],
)
async def test_format_1_learns_its_endings_and_its_live_battles(file, reason, ending):
    result = json.dumps({"winner": None, "reason": reason})
    sql(file, f"UPDATE matches SET phase = 'OVER', result = '{result}' WHERE id = 2")
    sql(file, "UPDATE matches SET phase = 'LIVE' WHERE id = 1")

    await migrate(file)

    assert sql(file, "SELECT phase FROM matches WHERE id < 4") == [
        ("BATTLES",),
        ("OVER",),
        ("LIVE",),
    ]
    assert sql(file, "SELECT json_extract(result, '$.ending') FROM matches WHERE id = 2") == [
        (ending,)
    ]
