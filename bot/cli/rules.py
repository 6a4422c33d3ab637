"""`olympus rules`: what `/rules` says, without Discord."""

import shutil
import textwrap
from typing import Annotated

import typer

from bot.cli.arguments import GameName
from campaigns.games import find_game
from campaigns.referee.queries.rules import explain, notes_on

_WIDEST = 100


def rules(
    game: GameName,
    topic: Annotated[
        list[str] | None, typer.Argument(help="A word, a title or a section number.")
    ] = None,
) -> None:
    """Read a game's rules and our rulings: all of them, or those on a topic."""
    played = find_game(game)
    width = min(shutil.get_terminal_size().columns, _WIDEST)
    for note in notes_on(played, " ".join(topic)) if topic else played.rule_notes:
        heading, *lines = explain(note, {})
        typer.secho(str(heading), bold=True)
        for line in lines:
            typer.echo(textwrap.fill(str(line), width, break_on_hyphens=False))
        typer.echo()
