"""Seeded games from set-up to result, and the computer's judgement."""

from collections import Counter
from random import Random

import pytest

from campaigns.games.olympica.game import GAME
from campaigns.sandbox.simulation import RandomPlayer, play_out
from tests.campaigns.games.olympica.positions import position, scenario

ALL_OPTIONS = ["substitution", "demolition", "umbrellas", "ask"]


def winner(name, seed, random_seats=()):
    match = scenario(name, seed=seed)
    for _ in play_out(match, Random(seed), dict.fromkeys(random_seats, RandomPlayer())):
        pass
    return match.result.winner


def computer(match):
    return str(GAME.computer_order(match.view(match.acting), Random(0)))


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


@pytest.mark.parametrize(("side", "random_side"), [("un", "web"), ("web", "un")])
def test_the_computer_beats_random_play(side, random_side):
    wins = Counter(winner("introductory", seed, [random_side]) for seed in range(4))
    assert wins[side] >= 3


def test_either_computer_can_win():
    winners = set()
    for seed in range(20):
        winners.add(winner("introductory", seed))
        if winners >= {"web", "un"}:
            break
    assert winners >= {"web", "un"}


@pytest.mark.parametrize(
    ("phase", "units", "ground", "order"),
    [
        ("un move", "L1 1410, G 1413", {}, "move L1 1413"),
        ("un move", "F1 1412, H1 1413, G 1413", {}, "evacuate F1"),
        ("un move", "B1 1413, G 1413u", {"deep": "1413"}, "drill B1"),
        ("un fire", "T1 1408, W1 1409, W2 1413, G 1413", {}, "attack W2 with T1"),
        ("un fire", "L1 1412, S1 1411", {}, "done"),
        ("web move", "W1 1410, G 1413, H1 0101", {}, "move W1 1413"),
        ("web compulsion", "F1 0505, H1 0909, G 1413", {"incline": "0508"}, "compel F1 0508"),
        (
            "web tunnel",
            "W1 1413, G 1413",
            {"mouth": "1412", "spare": 1},
            "tunnel deep 1413 with G W1",
        ),
    ],
)
def test_the_computer_plays_for_the_objective(phase, units, ground, order):
    assert computer(position(phase, units, **ground)) == order
