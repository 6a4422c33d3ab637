"""The host's commands. Each works on the database in OLYMPUS_DATABASE_URL."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Annotated, TypeVar

import typer
from sqlalchemy.exc import DBAPIError

from bot.settings import HostSettings, read_settings
from campaigns.core.errors import Refusal
from campaigns.core.names import counted
from campaigns.store import directory, maintenance
from campaigns.store.database import Database, opened
from campaigns.store.urls import read_url

Answer = TypeVar("Answer")
UNHEALTHY = 1


def with_database(work: Callable[[Database], Awaitable[Answer]]) -> Answer:
    """Never creates it, so that a mistyped path is an error and not an empty game."""

    async def run() -> Answer:
        database = Database(read_settings().database_url.get_secret_value())
        if database.is_sqlite and not await asyncio.to_thread(
            Path(database.url.database or "").is_file
        ):
            raise Refusal(
                f"There is no database at {database.url.database}. `olympus run` makes it."
            )
        try:
            return await work(database)
        except DBAPIError as error:
            raise Refusal(f"The database cannot be used: {error.orig}") from None
        finally:
            await database.close()

    return asyncio.run(run())


def backup(file: Annotated[Path, typer.Argument(help="Where to write the copy.")]) -> None:
    """Take a consistent copy of a SQLite database, even while the bot runs."""
    with_database(lambda database: asyncio.to_thread(maintenance.back_up, database, file))
    typer.echo(f"Wrote {file}. It holds every secret, so keep it as private as the database.")


def move_database(url: Annotated[str, typer.Argument(help="The new database's URL.")]) -> None:
    """Copy the whole database into an empty one, such as PostgreSQL. Stop the bot first."""
    read_url(url)

    async def copy(source: Database) -> int:
        await source.migrate()
        async with opened(url) as target:
            return await maintenance.copy_all(source, target)

    copied = counted(with_database(copy), "game")
    typer.echo(f"Copied {copied}. Now set OLYMPUS_DATABASE_URL to the new database.")


def forget_server(
    server_id: Annotated[int, typer.Argument(min=1, max=2**63 - 1, help="Its Discord id.")],
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Delete all that is stored about a server."""
    if not yes:
        typer.confirm(f"Delete every game of server {server_id}, for good?", abort=True)

    async def forget(database: Database) -> int:
        await database.migrate()
        async with database.writing() as session:
            return await directory.forget_server(session, server_id)

    typer.echo(f"Deleted the server's settings and {counted(with_database(forget), 'game')}.")


def doctor() -> None:
    """Check the settings, the database and the outbox. It does not contact Discord."""
    problems = _setting_problems(read_settings()) + with_database(_examine)
    for problem in problems:
        typer.echo(f"PROBLEM: {problem}")
    if problems:
        raise typer.Exit(UNHEALTHY)
    typer.echo("All is well.")


def _setting_problems(settings: HostSettings) -> list[str]:
    token = settings.token.get_secret_value().strip()
    if not token:
        return ["DISCORD_TOKEN is not set."]
    if token.count(".") != 2:
        return ["DISCORD_TOKEN does not look like a bot token, which has three parts with dots."]
    return []


async def _examine(database: Database) -> list[str]:
    typer.echo(f"Database: {database.url.render_as_string(hide_password=True)}")
    if damage := await maintenance.damage(database):
        return [f"The file is damaged, so restore a backup: {line}" for line in damage]
    if not await maintenance.schema_is_current(database):
        return ["The schema is not this version's. `olympus run` migrates an older one."]
    health = await maintenance.health(database)
    seen = f"{health.last_heartbeat:%Y-%m-%d %H:%M} UTC" if health.last_heartbeat else "never"
    typer.echo(
        f"Games: {health.matches}. Posts waiting: {health.posts_waiting}. Last running: {seen}."
    )
    return [
        *(f"Game {number} hits an error, which the bot's log shows." for number in health.failing),
        *(f"Game {number} cannot post. {trouble}" for number, trouble in health.troubles.items()),
    ]
