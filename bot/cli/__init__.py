"""The `olympus` command."""

from importlib import import_module
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup

from bot.cli.arguments import refusing

COMMANDS = {
    "run": ("run.run", "Start the bot."),
    "demo": ("demo.demo", "Try the bot in your browser."),
    "rules": ("rules.rules", "Read a game's rules and our rulings."),
    "play": ("play.play", "Try out rules and scenarios in a sandbox."),
    "simulate": ("simulate.simulate", "Let the computer, or a file of yours, play games."),
    "verify": ("verify.verify", "Check an export's dice and history."),
    "doctor": ("host.doctor", "Check the settings and the database."),
    "backup": ("host.backup", "Copy the database while the bot runs."),
    "export": ("archives.export", "Write a game's archive."),
    "import": ("archives.import_", "Load an archive of any size."),
    "move-database": ("host.move_database", "Copy everything into another database."),
    "forget-server": ("host.forget_server", "Delete all that is kept of a server."),
}
"""Each command's module and function here, and its line in the list."""


class _LoadedOnDemand(TyperGroup):
    """Discord's library and the database's take seconds to import. A sandbox needs neither."""

    def __init__(self, **details: Any) -> None:
        super().__init__(**details)
        for name, (_, line) in COMMANDS.items():
            self.add_command(TyperCommand(name, help=line))

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if (name := args[0]) in COMMANDS:
            module, function = COMMANDS[name][0].split(".")
            alone = typer.Typer(add_completion=False)
            alone.command(name)(refusing(getattr(import_module(f"{__name__}.{module}"), function)))
            self.add_command(typer.main.get_command(alone))
        return super().resolve_command(ctx, args)


# Tracebacks must not print local variables: they can hold the token or a dice secret.
app = typer.Typer(
    cls=_LoadedOnDemand, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
)


@app.callback()
def olympus() -> None:
    """A Discord bot that referees play-by-post games."""
