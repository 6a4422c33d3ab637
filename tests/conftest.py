import asyncio
import gc
import hashlib
import itertools
import os
import shutil
import uuid
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import asyncpg
import pytest
from hypothesis import settings
from sqlalchemy import make_url

from bot.demo.stage import HandClock
from campaigns.referee import seals
from campaigns.referee.workers import pools
from campaigns.store import database
from campaigns.store.database import opened

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

collect_ignore = ["browser"]

MONDAY_NOON = datetime(2027, 3, 1, 12, tzinfo=UTC)


def pytest_collection_finish():
    """As the bot does: every full collection would otherwise walk all that is imported."""
    gc.freeze()
    pools.collect_garbage_seldom()


@pytest.fixture(autouse=True)
def repeatable_secrets(monkeypatch):
    secrets = (hashlib.sha256(b"%d" % number).hexdigest() for number in itertools.count())
    monkeypatch.setattr(seals, "new_secret", lambda: next(secrets))


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    """Only the tests that kill a process need that, and theirs are not patched."""
    monkeypatch.setattr(database, "_PRAGMAS", (*database._PRAGMAS, "synchronous=OFF"))


@pytest.fixture
def workers_in_threads(monkeypatch):
    """For tests that patch a game, which another process would not see."""
    monkeypatch.setattr(pools.Pool, "run", lambda _, *job: asyncio.to_thread(*job))


@pytest.fixture
def clock():
    return HandClock(MONDAY_NOON)


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """Migrating takes longer than most tests, so they each start from a copy of this."""
    file = tmp_path_factory.mktemp("empty") / "olympus.db"

    async def migrate():
        async with opened(f"sqlite:///{file}"):
            pass

    with ThreadPoolExecutor(1) as apart_from_the_tests_loop:
        apart_from_the_tests_loop.submit(asyncio.run, migrate()).result()
    return file


@pytest.fixture
def sqlite_url(tmp_path, empty_database):
    shutil.copy(empty_database, tmp_path / "olympus.db")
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
