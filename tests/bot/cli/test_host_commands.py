import asyncio
import json

import pytest
from typer.testing import CliRunner

from bot.cli import app
from campaigns.referee.referee import Referee
from campaigns.store.database import opened
from campaigns.store.outbox import Lane, Outbox
from tests.campaigns.referee.campaign import GUILD, begin_campaign

TOKEN = "first.second.third"


@pytest.fixture
def olympus(tmp_path, monkeypatch, sqlite_url, clock):
    async def prepare():
        async with opened(sqlite_url) as database:
            await begin_campaign(Referee(database, clock))

    asyncio.run(prepare())
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    monkeypatch.setenv("OLYMPUS_DATABASE_URL", sqlite_url)
    return lambda *args, **options: CliRunner().invoke(app, args, catch_exceptions=False, **options)


def test_doctor_passes_a_healthy_host_and_names_what_is_stuck(olympus, sqlite_url, clock):
    healthy = olympus("doctor")
    assert (healthy.exit_code, "Games: 1" in healthy.output) == (0, True)
    assert TOKEN not in healthy.output

    async def jam():
        async with opened(sqlite_url) as database:
            outbox = Outbox(database)
            await outbox.postpone(
                await outbox.claim(Lane(1), clock()), clock(), "Its post is locked."
            )

    asyncio.run(jam())
    sick = olympus("doctor", env={"DISCORD_TOKEN": "an-application-id"})
    assert sick.exit_code == 1
    assert "Game 1 cannot post. Its post is locked." in sick.output
    assert "does not look like a bot token" in sick.output


@pytest.mark.parametrize(
    ("url", "reason"),
    [
        ("sqlite+aiosqlite:///absent.db", "no database at absent.db"),
        ("sqlite+aiosqlite:///notes.txt", "not a database"),
        ("mysql://user:hunter2@localhost/olympus", "postgresql://"),
    ],
)
def test_a_wrong_database_is_named_and_never_created(olympus, tmp_path, url, reason):
    (tmp_path / "notes.txt").write_text("Not a database. " * 100)
    refused = olympus("doctor", env={"OLYMPUS_DATABASE_URL": url})
    assert (refused.exit_code, reason in refused.stderr) == (2, True)
    assert "hunter2" not in refused.output
    assert not (tmp_path / "absent.db").exists()


def test_a_game_moves_by_export_and_import(olympus, tmp_path):
    olympus("export", "1", "game.json.gz")
    assert "--server" in olympus("import", "game.json.gz").stderr

    imported = olympus("import", "game.json.gz", "--server", "7", "--channel", "8")

    assert "is now game 2" in imported.output
    olympus("export", "2", "again.json")
    again = json.loads((tmp_path / "again.json").read_bytes())
    assert [gm["name"] for gm in again["whole"]["gms"]] == ["gm", "co-gm"]
    assert [seat["player"]["name"] for seat in again["seats"]] == ["ann", "bob"]


def test_backup_export_and_forget(olympus, tmp_path):
    assert olympus("backup", "copy.db").exit_code == 0
    assert olympus("forget-server", str(GUILD), input="n\n").exit_code == 1
    assert "1 game" in olympus("forget-server", str(GUILD), "--yes").output
    assert "no game 1" in olympus("export", "1", "gone.json").stderr

    kept = olympus("export", "1", "kept.json", env={"OLYMPUS_DATABASE_URL": "sqlite:///copy.db"})
    assert not kept.stderr
    assert json.loads((tmp_path / "kept.json").read_bytes())["kind"] == "archive"
