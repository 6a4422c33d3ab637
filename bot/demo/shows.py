"""The two demos: a game to try in the browser, and a whole game written to a folder."""

import asyncio
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import typer
from rich.console import Console

from bot.demo import welcome
from bot.demo.director import Director
from bot.demo.stage import HandClock, Stage, staged
from bot.demo.transcript import Transcript
from campaigns.core.game import AnyGame, Campaign
from campaigns.referee.referee import system_clock

_EVERY_SEAT = 4


@asynccontextmanager
async def _stage() -> AsyncIterator[Stage]:
    with TemporaryDirectory() as folder:
        async with staged(f"sqlite+aiosqlite:///{Path(folder, 'demo.db')}", HandClock()) as stage:
            yield stage


async def record(game: AnyGame, folder: Path) -> None:
    async with _stage() as stage:
        transcript = Transcript(stage, folder, game.title)
        director = Director(stage, game, transcript)
        await director.open_game(_EVERY_SEAT)
        with Console(stderr=True).status("Playing") as status:
            while await director.step():
                status.update(f"Playing turn {(await director.match()).turn}")
        await director.type(director.gm, "game chronicle")
        exported = await director.type(director.gm, "game export")
        assert exported.response
        file = exported.response.attachments[0]
        (folder / f"export.{file.filename.partition('.')[2]}").write_bytes(await file.read())
        typer.echo(f"Wrote {transcript.save()}, its pictures and the export.")


@asynccontextmanager
async def under_way(game: AnyGame) -> AsyncIterator[str]:
    """A game in which it is the visitor's move. Gives the address of its page."""
    async with _stage() as stage:
        director = Director(stage, game)
        if isinstance(game, Campaign):
            await _play_the_opening(director)
        else:
            await director.open_game(people=1)
        stage.bot.tree.add_command(welcome.welcome)
        await stage.bot.tree.sync()
        [visitor] = director.players.values()
        greeting = await director.type(visitor, "welcome")
        stage.referee.clock = system_clock
        viewers = [visitor, director.gm]
        async with stage.env.preview(
            director.post, viewers=viewers, layout="channel", presentation_time=system_clock()
        ) as preview:
            await preview.show(greeting)
            yield preview.url


async def _play_the_opening(director: Director) -> None:
    await director.open_game(people=1, scenario=welcome.SCENARIO)
    # The preview shows one channel, and the visitor should wait for no deadline and no GM.
    await director.type(director.gm, "gm settings", battle_posts=False, approval="automatic")
    await director.type(director.gm, "gm schedule", schedule="manual")
    [visitor] = director.players.values()
    await director.type(visitor, "play", order=welcome.OPENING_ORDERS)
    await director.type(visitor, "ready")


async def present(game: AnyGame) -> None:
    async with under_way(game) as address:
        typer.echo(f"The demo is at {address}")
        typer.echo("It says what to press. Ctrl+C ends it.")
        await asyncio.to_thread(webbrowser.open, address)
        await asyncio.Event().wait()
