"""The campaign's league: the computer against the strategy files, which play through notation.

make bench ONLY=league    # LEAGUE_GAMES sets the games in a row, and LEAGUE_SEED the first seed
"""

import os
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from random import Random
from statistics import median

from bot.cli import player_files
from campaigns.core.dice import LoadedDice
from campaigns.core.rules import Setup
from campaigns.games.return_to_olympus.game import GAME
from campaigns.sandbox.simulation import Computer, play_out
from campaigns.sandbox.table import Table

IDEAS = ("rush", "swarm", "boom", "fortress", "rams", "last_blockade", "sandbag")
LEAGUE = (*IDEAS, "all_round")
_SOON = 3
"""A planet that changes hands again within so many turns was retaken."""


@dataclass(frozen=True)
class Row:
    """One player against the rest of a table, each drawn from `others`."""

    player: str
    others: Sequence[str]
    nations: int = 4
    options: Mapping[str, str] = field(default_factory=dict)

    def __str__(self) -> str:
        others = "the league" if self.others == LEAGUE else "/".join(self.others)
        options = "".join(f", {key}={value}" for key, value in self.options.items())
        return f"{self.player} against {self.nations - 1} of {others}{options}"


@dataclass(frozen=True)
class Played:
    has_won: bool
    winner: str
    turns: int
    conquests: int
    retaken: int


@cache
def _player(name: str) -> Computer:
    if name in GAME.levels:
        return Computer(level=name)
    return player_files.load(Path(__file__).with_name("strategies") / f"{name}.py")


def play(row: Row, seed: int) -> Played:
    options = {"nations": str(row.nations), **row.options}
    table = Table(
        GAME, Setup(GAME.scenarios["generated"], options, seed=seed), LoadedDice(seed=seed)
    )
    chance, own = Random(seed), table.seats[seed % row.nations]
    deck = chance.sample(list(row.others), len(row.others)) * row.nations
    names = dict(zip(table.seats, deck, strict=False)) | {own: row.player}
    taken: dict[str, int] = {}
    conquests = retaken = 0
    players = {seat: _player(name) for seat, name in names.items()}
    for turn, _ in enumerate(play_out(table, chance, players), start=1):
        for conquest in table.state.conquests:
            conquests += 1
            retaken += turn - taken.get(conquest.planet, -_SOON) <= _SOON
            taken[conquest.planet] = turn
    result = table.result
    has_won = result is not None and own in (result.winner, *result.allies)
    winner = names.get(result.winner or "", "nobody") if result else "nobody"
    return Played(has_won, winner, table.state.turn, conquests, retaken)


def summary(row: Row, games: Sequence[Played]) -> str:
    wins, conquests = sum(it.has_won for it in games), sum(it.conquests for it in games)
    retaken = sum(it.retaken for it in games) / max(1, conquests)
    beaten_by = Counter(it.winner for it in games if not it.has_won) if row.others[1:] else {}
    turns = median(it.turns for it in games)
    return (
        f"{row!s:<48}wins {wins:3} of {len(games)}; median turn {turns:4}; "
        f"{conquests / len(games):5.1f} conquests, {retaken:3.0%} retaken "
        + ", ".join(f"{name} {count}" for name, count in beaten_by.items())
    )


def rows() -> Iterator[Row]:
    yield Row("hard", LEAGUE)
    yield Row("hard", ["all_round"])
    yield from (Row(strategy, ["hard"]) for strategy in LEAGUE)
    yield Row("rush", ["normal"])
    yield Row("rush", ["hard"], options={"preset": "printed"})
    yield Row("hard", ["normal"])
    yield Row("normal", ["easy"])
    yield from (Row("hard", LEAGUE, nations) for nations in (2, 8, 16))


def run() -> None:
    first, count = int(os.environ.get("LEAGUE_SEED", 5000)), int(os.environ.get("LEAGUE_GAMES", 40))
    with ProcessPoolExecutor() as pool:
        for row in rows():
            seeds = range(first, first + count * min(row.nations, 4) // row.nations)
            print(summary(row, list(pool.map(partial(play, row), seeds))), flush=True)
