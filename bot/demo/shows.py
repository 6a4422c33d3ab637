"""The two demos: a game to try in the browser, and a whole game written to a folder."""

import asyncio
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import typer
from rich.console import Console

from bot.demo.director import Director
from bot.demo.stage import HandClock, Stage, staged
from bot.demo.transcript import Transcript
from campaigns.core.game import AnyGame, Campaign
from campaigns.referee.referee import system_clock

_EVERY_SEAT = 4
_TURNS_ALREADY_PLAYED = 4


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


async def present(game: AnyGame) -> None:
    async with _stage() as stage:
        director = Director(stage, game)
        await director.open_game(people=1)
        if isinstance(game, Campaign):
            # The preview shows one channel, and the visitor should not wait for a deadline.
            await director.type(director.gm, "gm settings", battle_posts=False)
            await director.type(director.gm, "gm schedule", schedule="manual")
            for _ in range(_TURNS_ALREADY_PLAYED):
                await director.step()
        stage.referee.clock = system_clock
        viewers = [*director.players.values(), director.gm]
        async with stage.env.preview(
            director.post, viewers=viewers, layout="channel", presentation_time=system_clock()
        ) as preview:
            typer.echo(f"The demo is at {preview.url}")
            typer.echo(
                "You are player1: try /help. The viewer menu switches to the GM. Ctrl+C ends it."
            )
            await asyncio.to_thread(webbrowser.open, preview.url)
            await preview.wait_closed()
