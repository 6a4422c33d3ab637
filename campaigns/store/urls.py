"""A database's URL, as a host or a provider writes it."""

from importlib.util import find_spec
from typing import Any
from urllib.parse import urlencode

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from campaigns.core.errors import Unreadable

_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "sqlite+aiosqlite": "sqlite+aiosqlite",
    "postgres": "postgresql+asyncpg",
    "postgresql": "postgresql+asyncpg",
    "postgresql+asyncpg": "postgresql+asyncpg",
}
# asyncpg reads these as libpq does, but only from a connection string.
_LIBPQ_SETTINGS = (
    "sslmode",
    "sslrootcert",
    "sslcert",
    "sslkey",
    "sslpassword",
    "sslcrl",
    "sslnegotiation",
    "application_name",
    "options",
)
_UNKNOWN_TO_ASYNCPG = ("channel_binding", "connect_timeout")


def read_url(text: str) -> URL:
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        url = None
    if url is None or url.drivername not in _DRIVERS or url.database in (None, "", ":memory:"):
        raise Unreadable(
            "The database URL must look like sqlite:///olympus.db "
            "or postgresql://user:password@host/database."
        )
    url = url.set(drivername=_DRIVERS[url.drivername])
    if url.get_driver_name() == "asyncpg" and not find_spec("asyncpg"):
        raise Unreadable('PostgreSQL needs the "postgres" extra: pip install ".[postgres]"')
    return url


def for_asyncpg(url: URL) -> tuple[URL, dict[str, Any]]:
    """The URL for SQLAlchemy, and the arguments that go past it to the driver."""
    settings = {name: url.query[name] for name in _LIBPQ_SETTINGS if name in url.query}
    arguments = {"dsn": f"postgresql://?{urlencode(settings, doseq=True)}"} if settings else {}
    return url.difference_update_query([*_LIBPQ_SETTINGS, *_UNKNOWN_TO_ASYNCPG]), arguments
