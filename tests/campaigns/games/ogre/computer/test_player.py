"""Whole games. docs/games/ogre.md has the figures for long runs."""

from random import Random

import pytest

from campaigns.core.dice import LoadedDice
from campaigns.core.rules import Setup
from campaigns.games.ogre.game import GAME
from campaigns.sandbox.simulation import RandomPlayer, play_out
from campaigns.sandbox.table import Table


def result(name, seed, random_seats, **options):
    table = Table(GAME, Setup(GAME.scenarios[name], options), LoadedDice(seed=seed))
    for _ in play_out(table, Random(seed), dict.fromkeys(random_seats, RandomPlayer())):
        pass
    return table.result


@pytest.mark.parametrize("name", GAME.scenarios)
def test_a_random_game_ends(name):
    assert result(name, 1, ["attacker", "defender"], turns="8")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("computer", "random"), [("attacker", "defender"), ("defender", "attacker")]
)
@pytest.mark.parametrize("name", ["mark-iii-attack", "tarn-crossing"])
def test_the_computer_beats_random_play(name, computer, random):
    assert result(name, 1, [random]).winner == computer
