"""What the commands share: their common arguments, and how they refuse."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, ParamSpec

import typer

from campaigns.core.errors import Refusal, Unreadable
from campaigns.core.files import MAX_FILE_BYTES, check_size, read_options, read_text
from campaigns.core.game import AnyGame
from campaigns.core.names import find, lookup
from campaigns.core.rules import Setup
from campaigns.games import GAME_IDS

REFUSED = 2

GameName = Annotated[str, typer.Argument(metavar="GAME", help=", ".join(GAME_IDS))]
ScenarioName = Annotated[
    str | None, typer.Option(metavar="NAME_OR_FILE", help="A built-in scenario or a TOML file.")
]
Options = Annotated[
    list[str] | None, typer.Option(metavar="KEY=VALUE", help="A house rule. Repeatable.")
]
Seed = Annotated[int, typer.Option(help="Fixes the set-up, the dice and the computer's choices.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]

Parameters = ParamSpec("Parameters")


def refusing(command: Callable[Parameters, None]) -> Callable[Parameters, None]:
    """Print a refusal or a file error as a plain reason, with no usage text or traceback."""

    @wraps(command)
    def run(*args: Parameters.args, **kwargs: Parameters.kwargs) -> None:
        try:
            command(*args, **kwargs)
        except BrokenPipeError:
            raise  # Typer ends quietly on this, as after `| head`.
        except (Refusal, OSError) as error:
            typer.echo(str(error), err=True)
            raise typer.Exit(REFUSED) from None

    return run


def read_file(path: Path) -> str:
    try:
        check_size(path.stat().st_size, MAX_FILE_BYTES)
        return read_text(path.read_bytes())
    except Refusal as refusal:
        raise Unreadable(f"{path}: {refusal}") from None


def read_setup(game: AnyGame, scenario: str | None, options: list[str] | None, seed: int) -> Setup:
    scenario = scenario or game.default_scenario
    path = Path(scenario)
    is_file = not lookup(scenario, game.scenarios) and (path.suffix or path.exists())
    text = (
        read_file(path) if is_file else game.scenarios[find(scenario, game.scenarios, "scenario")]
    )
    setup = Setup(text, read_options(options or ()), seed=seed)
    try:
        game.seating(setup)
    except Refusal as refusal:
        raise Unreadable(f"{path}: {refusal}" if is_file else str(refusal)) from None
    return setup
