"""Seeded games from set-up to result."""

from collections import Counter
from random import Random

import pytest

from campaigns.games.olympica.game import GAME
from campaigns.sandbox.simulation import RandomPlayer, play_out
from tests.campaigns.games.olympica.positions import scenario

ALL_OPTIONS = ["substitution", "demolition", "umbrellas", "ask"]


def winner(name, seed, random_seats=()):
    match = scenario(name, seed=seed)
    for _ in play_out(match, Random(seed), dict.fromkeys(random_seats, RandomPlayer())):
        pass
    return match.result.winner


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "options", "random_seats"),
    [
        ("introductory", [], ["web", "un"]),
        ("advanced", [], ["web", "un"]),
        ("short-advanced", ALL_OPTIONS, ["web", "un"]),
        ("short-advanced", ALL_OPTIONS, ["web"]),
    ],
)
def test_a_game_ends_keeps_its_invariants_and_replays_from_storage(name, options, random_seats):
    live, replay = (scenario(name, *options, seed=3) for _ in range(2))
    chance, last_lift = Random(3), None
    while not live.result:
        seat = live.acting
        choose = GAME.random_order if seat in random_seats else GAME.computer_order
        order = choose(live.view(seat), chance)
        replay.state = GAME.load(GAME.dump(replay.state))
        events = GAME.apply(live.state, seat, order, live.dice).events
        assert replay.order(seat, str(order)) == events
        if order.form.verb == "lift":
            last_lift = live.moment
        # Only a Lifter leaves a stack, and only until its phase ends (18.1).
        if not live.state.question and live.moment != last_lift:
            spots = [unit.spot for unit in live.state.units.values() if unit.fights]
            assert len(spots) == len(set(spots))
    assert GAME.dump(replay.state) == GAME.dump(live.state)


@pytest.mark.slow
@pytest.mark.parametrize(("side", "random_side"), [("un", "web"), ("web", "un")])
def test_the_computer_beats_random_play(side, random_side):
    wins = Counter(winner("introductory", seed, [random_side]) for seed in range(4))
    assert wins[side] >= 3


@pytest.mark.slow
def test_either_computer_can_win():
    winners = set()
    for seed in range(20):
        winners.add(winner("introductory", seed))
        if winners >= {"web", "un"}:
            break
    assert winners >= {"web", "un"}
