"""`olympus simulate`: computer against computer."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from random import Random
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import track

import renderers
from bot.cli import player_files
from bot.cli.arguments import AsJson, GameName, Options, ScenarioName, Seed, read_setup
from campaigns.core.dice import LoadedDice
from campaigns.core.errors import Unreadable
from campaigns.core.events import PUBLIC
from campaigns.core.names import find
from campaigns.core.rules import Result
from campaigns.games import find_game
from campaigns.sandbox.simulation import Computer, RandomPlayer, play_out
from campaigns.sandbox.table import Table


@dataclass
class Tally:
    games: int
    finished: int
    orders: int
    wins: dict[str, int]
    draws: int

    def count(self, result: Result) -> None:
        self.finished += 1
        if result.winner is None:
            self.draws += 1
        else:
            self.wins[result.winner] = self.wins.get(result.winner, 0) + 1


def simulate(
    game: GameName,
    scenario: ScenarioName = None,
    option: Options = None,
    seed: Seed = 0,
    games: Annotated[int, typer.Option(min=1, help="How many games to play.")] = 1,
    player: Annotated[
        list[str] | None,
        typer.Option(metavar="SEAT=random|computer|LEVEL|FILE.py", help="Repeatable."),
    ] = None,
    frames: Annotated[Path | None, typer.Option(help="Draw every public board here.")] = None,
    as_json: AsJson = False,
) -> None:
    """Let the computer, random play or your own files play, and count the wins."""
    rules = find_game(game)
    setup = read_setup(rules, scenario, option, seed)
    seats = rules.seating(setup).names
    is_level_open = rules.levels and "computer" not in setup.options
    computer = Computer(level=rules.levels[-1] if is_level_open else "")
    built_in = {"random": RandomPlayer(), "computer": computer}
    built_in |= {level: Computer(level=level) for level in rules.levels}
    players = dict.fromkeys(seats, computer)
    players |= (_read_player(one, seats, built_in) for one in player or [])
    tally = Tally(games, finished=0, orders=0, wins=dict.fromkeys(seats, 0), draws=0)
    if frames:
        frames.mkdir(parents=True, exist_ok=True)

    for number in track(range(games), "Playing", console=Console(stderr=True)):
        table = Table(rules, replace(setup, seed=seed + number), LoadedDice(seed=seed + number))
        for step, orders in enumerate(play_out(table, Random(seed + number), players), 1):
            tally.orders += orders
            if frames:
                board = renderers.overview(rules.id, table.view(PUBLIC))
                (frames / f"{number + 1:03}-{step:05}.png").write_bytes(board.data)
        if table.result:
            tally.count(table.result)

    if as_json:
        typer.echo(json.dumps(asdict(tally), indent=2))
        return
    typer.echo(f"{tally.finished} of {games} games finished, after {tally.orders} orders.")
    for name, count in [*tally.wins.items(), ("draws", tally.draws)]:
        typer.echo(f"  {name}: {count}")


def _read_player(
    text: str, seats: Sequence[str], built_in: Mapping[str, Computer]
) -> tuple[str, Computer]:
    seat, equals, kind = text.partition("=")
    if not equals:
        raise Unreadable(
            f'--player takes SEAT=random, SEAT=computer or SEAT=FILE.py, not "{text}".'
        )
    seat = find(seat, seats, "seat")
    if Path(kind).suffix:
        return seat, player_files.load(Path(kind))
    return seat, built_in[find(kind, built_in, "player")]
