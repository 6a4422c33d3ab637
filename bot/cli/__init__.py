"""The `olympus` command."""

import typer

from bot.cli.arguments import refusing
from bot.cli.play import play
from bot.cli.simulate import simulate

# Tracebacks must not print local variables: they can hold the token or a dice secret.
app = typer.Typer(
    help="A Discord bot that referees play-by-post games.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

for command in (play, simulate):
    app.command()(refusing(command))
