"""The `olympus` command."""

from importlib import import_module
from typing import Any

import typer
from typer.core import TyperGroup

from bot.cli.arguments import refusing

COMMANDS = {
    "run": "run.run",
    "demo": "demo.demo",
    "rules": "rules.rules",
    "play": "play.play",
    "simulate": "simulate.simulate",
    "verify": "verify.verify",
    "doctor": "host.doctor",
    "backup": "host.backup",
    "export": "archives.export",
    "import": "archives.import_",
    "move-database": "host.move_database",
    "forget-server": "host.forget_server",
}
"""Each command's module here, and its function."""


class _LoadedOnDemand(TyperGroup):
    """Discord's library and the database's take a second to import, and a sandbox needs neither."""

    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        # A mistyped command is compared with all of them.
        for name in [cmd_name] if cmd_name in COMMANDS else COMMANDS:
            module, function = COMMANDS[name].split(".")
            alone = typer.Typer(add_completion=False)
            alone.command(name)(refusing(getattr(import_module(f"{__name__}.{module}"), function)))
            self.add_command(typer.main.get_command(alone))
        return super().get_command(ctx, cmd_name)


# Tracebacks must not print local variables: they can hold the token or a dice secret.
app = typer.Typer(
    cls=_LoadedOnDemand, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
)


@app.callback()
def olympus() -> None:
    """A Discord bot that referees play-by-post games."""
