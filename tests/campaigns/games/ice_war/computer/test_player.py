"""Whole games: a quick seeded sample of the runs that the manual reports."""

from random import Random

import pytest

from campaigns.core.dice import LoadedDice
from campaigns.core.rules import Setup
from campaigns.games.ice_war.game import GAME
from campaigns.sandbox.simulation import RandomPlayer, play_out
from campaigns.sandbox.table import Table

EVERYTHING = {"missile_types": "true", "us_secrecy": "true"}


def played(scenario, seed, random_seats=(), **options):
    table = Table(GAME, Setup(GAME.scenarios[scenario], options), LoadedDice(seed=seed))
    for _ in play_out(table, Random(seed), dict.fromkeys(random_seats, RandomPlayer())):
        pass
    assert GAME.load(GAME.dump(table.state)) == table.state
    return table.result


@pytest.mark.parametrize(
    ("scenario", "options"), [("learning", {}), ("standard", {}), ("standard", EVERYTHING)]
)
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.slow
def test_random_games_come_to_an_end(scenario, options, seed):
    assert played(scenario, seed, ["esa", "us"], turns="15", **options)


@pytest.mark.slow
@pytest.mark.parametrize("scenario", ["learning", "standard"])
def test_the_computer_beats_random_play_on_each_side(scenario):
    as_esa = [played(scenario, seed, ["us"]).winner for seed in range(3)]
    as_us = [played(scenario, seed, ["esa"], turns="15").winner for seed in range(2)]
    assert as_esa.count("esa") >= 2
    assert as_us == ["us", "us"]


@pytest.mark.parametrize("options", [EVERYTHING, {"points": "7"}, {"points": "1"}])
@pytest.mark.slow
def test_the_computer_copes_with_options(options):
    assert played("standard", 1, **options)
