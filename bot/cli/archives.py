"""`olympus export` and `olympus import`: moving a game of any size."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from bot.cli.host import with_database
from campaigns.core.errors import Refusal
from campaigns.referee.archive import exports, imports, layout, packing, unpacking
from campaigns.referee.queries import finding
from campaigns.referee.referee import Referee
from campaigns.store import directory
from campaigns.store.database import Database
from campaigns.store.tables import Match
from campaigns.store.values import Person


def _id_option(help_text: str) -> object:
    return typer.Option(metavar="ID", min=1, max=2**63 - 1, help=help_text)


def export(
    number: Annotated[
        int, typer.Argument(min=1, max=10**9, help="The number in the game's title.")
    ],
    file: Annotated[Path, typer.Argument(help="Where to write it. A name in .gz packs it.")],
) -> None:
    """Write a game's archive."""

    async def write(database: Database) -> Path:
        await database.migrate()
        return await Referee(database).ask(number, None, exports.write_archive, Path(scratch))

    if file.exists():
        raise Refusal(f"{file} exists already. Choose a new name.")
    with TemporaryDirectory(dir=file.absolute().parent) as scratch:
        written = with_database(write)
        shutil.move(packing.pack(written) if layout.is_packed(file.name) else written, file)
    typer.echo(f"Wrote the archive of game {number} to {file}. It holds every secret order.")


def import_(
    file: Annotated[Path, typer.Argument(help="An archive from /game export or olympus export.")],
    server: Annotated[int | None, _id_option("Default: the only one that has run /setup.")] = None,
    channel: Annotated[int | None, _id_option("Default: the one chosen with /setup.")] = None,
    gm: Annotated[int | None, _id_option("The member to be GM. Default: the archive's.")] = None,
) -> None:
    """Carry on a game from its archive, even while the bot runs. It arrives paused."""

    async def destination(database: Database) -> tuple[int, int]:
        await database.migrate()
        async with database.reading() as session:
            servers = [server] if server else await directory.server_ids(session)
        if len(servers) != 1:
            raise Refusal("Say which server the game goes to, with --server and its Discord id.")
        if chosen := channel or await finding.games_channel(Referee(database), servers[0]):
            return servers[0], chosen
        raise Refusal("That server has no channel for games. Run /setup there, or give --channel.")

    async def store(database: Database) -> Match:
        return await imports.take_in(Referee(database), unpacked, guild_id, channel_id, gms)

    guild_id, channel_id = with_database(destination)
    with TemporaryDirectory() as scratch:
        unpacked = unpacking.unpack(file, Path(scratch), layout.NO_LIMITS)
        gms = unpacked.whole.gms
        if gm:
            gms = (next((one for one in gms if one.id == gm), Person(gm, "The GM")),)
        if not gms:
            raise Refusal("The archive names no GM. Give one with --gm and their Discord id.")
        match = with_database(store)
    typer.echo(f"{match.name} is now game {match.id}. The bot will post it, and call its GM.")
    if unpacked.walk.not_replayed:
        typer.echo(imports.NOT_REPLAYED)
