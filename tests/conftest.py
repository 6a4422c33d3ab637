import asyncio
import hashlib
import itertools
import os
import uuid
from datetime import UTC, datetime

import asyncpg
import pytest
from hypothesis import settings
from sqlalchemy import make_url

from bot.demo.stage import HandClock
from campaigns.referee import seals
from campaigns.referee.workers import pools

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

MONDAY_NOON = datetime(2027, 3, 1, 12, tzinfo=UTC)


@pytest.fixture(autouse=True)
def repeatable_secrets(monkeypatch):
    secrets = (hashlib.sha256(b"%d" % number).hexdigest() for number in itertools.count())
    monkeypatch.setattr(seals, "new_secret", lambda: next(secrets))


@pytest.fixture
def workers_in_threads(monkeypatch):
    """For tests that patch a game, which another process would not see."""
    monkeypatch.setattr(pools.Pool, "run", lambda _, *job: asyncio.to_thread(*job))


@pytest.fixture
def clock():
    return HandClock(MONDAY_NOON)


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite+aiosqlite:///{tmp_path / 'olympus.db'}"


@pytest.fixture
async def database_url(sqlite_url):
    """An empty database: SQLite, or a new one on the server that OLYMPUS_TEST_POSTGRES names."""
    server = os.environ.get("OLYMPUS_TEST_POSTGRES")
    if not server:
        yield sqlite_url
        return
    name = f"test_{uuid.uuid4().hex}"
    admin = await asyncpg.connect(server)
    await admin.execute(f"CREATE DATABASE {name}")
    url = make_url(server).set(drivername="postgresql+asyncpg", database=name)
    yield url.render_as_string(hide_password=False)
    await admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
    await admin.close()
