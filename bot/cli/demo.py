"""`olympus demo`: the real bot on an in-memory Discord."""

import asyncio
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.arguments import GameName
from campaigns.core.errors import Refusal
from campaigns.games import DEFAULT_GAME, find_game


def demo(
    game: GameName = DEFAULT_GAME,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Play a whole game, and write it here.")
    ] = None,
) -> None:
    """Try the bot in your browser, with no token and no Discord."""
    rules = find_game(game)
    if not find_spec("simcord"):
        raise Refusal('The demo needs the "demo" extra. In a clone: pip install ".[demo]"')
    from bot.demo import shows

    with suppress(KeyboardInterrupt):
        asyncio.run(shows.record(rules, out) if out else shows.present(rules))
