import pytest
from sqlalchemy import make_url, text

from campaigns.store import urls
from campaigns.store.database import opened


@pytest.mark.parametrize("scheme", ["postgres", "postgresql", "postgresql+asyncpg"])
def test_a_providers_settings_reach_the_driver_in_the_form_that_it_reads(scheme):
    given = f"{scheme}://ann:p%40ss@db.example/olympus?sslmode=require&channel_binding=require"
    url, arguments = urls.for_asyncpg(urls.read_url(given))
    assert url == make_url("postgresql+asyncpg://ann:p%40ss@db.example/olympus")
    assert arguments == {"dsn": "postgresql://?sslmode=require"}


@pytest.mark.parametrize(
    ("query", "encrypted"),
    [
        ("sslmode=require&channel_binding=require", True),
        ("sslmode=disable", False),
        ("ssl=require", True),
    ],
)
async def test_the_connection_is_encrypted_as_the_url_asks(database_url, query, encrypted):
    if database_url.startswith("sqlite"):
        pytest.skip("needs PostgreSQL")
    given = f"{database_url.replace('postgresql+asyncpg', 'postgres')}?{query}"
    async with opened(given) as database, database.reader.connect() as connection:
        asked = text("SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()")
        assert await connection.scalar(asked) is encrypted
