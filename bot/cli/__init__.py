"""The `olympus` command."""

from collections.abc import Callable

import typer

from bot.cli.archives import export, import_
from bot.cli.arguments import refusing
from bot.cli.demo import demo
from bot.cli.host import backup, doctor, forget_server, move_database
from bot.cli.play import play
from bot.cli.run import run
from bot.cli.simulate import simulate
from bot.cli.verify import verify

# Tracebacks must not print local variables: they can hold the token or a dice secret.
app = typer.Typer(
    help="A Discord bot that referees play-by-post games.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

COMMANDS: tuple[Callable[..., None], ...] = (
    run,
    demo,
    play,
    simulate,
    verify,
    doctor,
    backup,
    export,
    import_,
    move_database,
    forget_server,
)
for command in COMMANDS:
    app.command(command.__name__.strip("_").replace("_", "-"))(refusing(command))
