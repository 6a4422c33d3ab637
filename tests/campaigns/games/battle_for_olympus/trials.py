"""Whole games between the built-in players. The tests run samples; the long run is by hand:

uv run python -m tests.campaigns.games.battle_for_olympus.trials 20
"""

import sys
import time
from collections import Counter
from functools import partial
from itertools import pairwise
from random import Random
from statistics import median

from campaigns.core.dice import LoadedDice
from campaigns.core.rules import Setup
from campaigns.games.battle_for_olympus.game import GAME
from campaigns.games.battle_for_olympus.rules.figure_orders import written
from campaigns.games.battle_for_olympus.rules.movement import moves
from campaigns.games.battle_for_olympus.rules.powers import uses

SEATS = ("heroes", "creatures")
PRINTED_TOKENS = {5: 9, 6: 14, 7: 20, 8: 27}


def legal_actions(position):
    starts = position.squares_of(position.to_move)
    return [it for start in starts for it in moves(position, start) + uses(position, start)]


def greedy_order(view, chance):
    """The yardstick for the search: whatever lays the most tokens, abilities included."""
    position = view.position
    if not (actions := legal_actions(position)):
        return GAME.parse("pass")
    chance.shuffle(actions)
    best = min(actions, key=lambda action: position.after(action).supply(position.to_move))
    return GAME.parse(written(position, best))


def states(players, size, abilities, seed):
    """The state after each move of one game."""
    options = {"size": str(size), "abilities": str(abilities)}
    state, chance = GAME.start(Setup(GAME.scenarios["standard"], options, seed=seed)), Random(seed)
    while acting := GAME.acting(state):
        order = players[acting[0]](GAME.view(state, acting[0]), chance)
        GAME.apply(state, acting[0], order, LoadedDice())
        yield state


def checked_random_game(number):
    """Sizes take turns, and every fifth game is basic. Returns the last state."""
    size = 5 + number % 4
    for state in states(dict.fromkeys(SEATS, GAME.random_order), size, number % 5 > 0, number):
        view = GAME.view(state, "heroes")
        tokens, pieces = view.position.tokens, view.position.pieces
        for seat in SEATS:
            assert view.supply[seat] >= 0
            assert view.supply[seat] + len(tokens[seat]) == PRINTED_TOKENS[size]
        taken = [*tokens["heroes"], *tokens["creatures"], *pieces]
        assert len(set(taken)) == len(taken)
        assert all(0 <= file < size and 0 <= rank < size for file, rank in taken)
        # Only a Hunt takes figures away: one a side, by Orion and by each Mirror.
        assert Counter(piece.figure.side for piece in pieces.values()) in [
            dict.fromkeys(SEATS, size - hunts) for hunts in range(4)
        ]
        assert state.moves <= 300
    return state


def wins(player, seat, opponent, size, games, abilities=True):
    players = dict.fromkeys(SEATS, opponent) | {seat: player}
    endings = (list(states(players, size, abilities, seed))[-1] for seed in range(games))
    return sum(GAME.result(state).winner == seat for state in endings)


def report_strength(games):
    seconds = {level: [] for level in GAME.levels}

    def timed(level, view, chance):
        began = time.process_time()
        order = GAME.computer_order(view, chance, level)
        seconds[level].append(time.process_time() - began)
        return order

    for weaker, stronger in pairwise(GAME.levels):
        players = partial(timed, stronger), partial(timed, weaker)
        won = {seat: wins(players[0], seat, players[1], 6, games) for seat in SEATS}
        print(f"{stronger} against {weaker}: {won} of {games}", flush=True)
    for level, times in seconds.items():
        print(f"Seconds a move at {level}: median {median(times):.2f}, most {max(times):.2f}")


if __name__ == "__main__":
    report_strength(int(sys.argv[1]))
