"""Beginners' tricks in the wargames, each played against the computer.

make bench ONLY=tricks    # TRICKS_SEED sets the first seed
"""

import os
from collections import Counter
from dataclasses import dataclass
from random import Random

from benchmarks.strategies.last_drop import LastDrop
from benchmarks.strategies.straight_ogre import StraightOgre
from campaigns.core.dice import LoadedDice
from campaigns.core.game import AnyGame
from campaigns.core.rules import Setup
from campaigns.games.ogre.game import GAME as OGRE
from campaigns.games.olympica.game import GAME as OLYMPICA
from campaigns.sandbox.simulation import Computer, play_out
from campaigns.sandbox.table import Table


@dataclass(frozen=True)
class Trick:
    title: str
    game: AnyGame
    seat: str
    player: Computer
    games: int
    most_wins: int


TRICKS = (
    Trick("An Ogre drives straight at the post", OGRE, "attacker", StraightOgre(), 20, 8),
    Trick("The U.N. guesses, and drops on the last turn", OLYMPICA, "un", LastDrop(), 40, 12),
)


def winner(trick: Trick, level: str, seed: int) -> str | None:
    game = trick.game
    setup = Setup(game.scenarios[game.default_scenario], seed=seed)
    table = Table(game, setup, LoadedDice(seed=seed))
    players = dict.fromkeys(table.seats, Computer(level=level)) | {trick.seat: trick.player}
    for _ in play_out(table, Random(seed), players):
        pass
    return table.result.winner if table.result else None


def run() -> None:
    first = int(os.environ.get("TRICKS_SEED", 5000))
    for trick in TRICKS:
        for level in ("normal", "hard"):
            seeds = range(first, first + trick.games)
            wins = Counter(winner(trick, level, seed) for seed in seeds)[trick.seat]
            verdict = "ok" if wins <= trick.most_wins else "MISSED"
            print(
                f"{trick.title:<46}wins {wins:2} of {trick.games} against {level:<7}"
                f"(target {trick.most_wins}, {verdict})",
                flush=True,
            )
