from functools import partial
from random import Random

import pytest

from campaigns.games.battle_for_olympus.computer import best_order
from campaigns.games.battle_for_olympus.game import GAME
from tests.campaigns.games.battle_for_olympus.positions import Squares
from tests.campaigns.games.battle_for_olympus.trials import (
    SEATS,
    checked_random_game,
    greedy_order,
    wins,
)

# A small budget lets the sample be large enough to mean something.
hurried = partial(best_order, budget=3333)


def chosen(board, player=GAME.computer_order, seed=0):
    return str(player(board.view(), Random(seed)))


@pytest.mark.parametrize("seat", SEATS)
@pytest.mark.parametrize(("opponent", "share"), [(GAME.random_order, 0.95), (greedy_order, 0.75)])
@pytest.mark.slow
def test_the_computer_wins_from_either_side(opponent, share, seat):
    assert sum(wins(hurried, seat, opponent, size, games=7) for size in (5, 6, 8)) >= share * 21


def test_looking_ahead_beats_easy():
    easy = partial(GAME.computer_order, level="easy")
    assert sum(wins(hurried, seat, easy, 6, games=5) for seat in SEATS) >= 8


@pytest.mark.slow
def test_random_games_keep_their_tokens_and_end():
    assert all(GAME.result(checked_random_game(number)) for number in range(60))


def test_the_yardstick_lays_the_most_tokens():
    assert chosen(Squares("Orpheus c3, Hydra f6"), greedy_order) == "sing c3"


def test_it_wins_with_an_ability_when_nothing_else_will():
    board = Squares("Orpheus c3, Hydra e1", white="a1 a2 a4 a5 b5", size=5)
    assert chosen(board) == "sing c3"


def test_it_stops_a_win():
    # The Hydra needs four tokens, and has four only up its column.
    board = Squares("Paris b2, Medea d1 frozen, Hydra e1 spent", black="a4 a5 c4 c5 d5", size=5)
    board.after(chosen(board))
    assert board.after(chosen(board)).result is None


def test_when_ahead_it_steers_clear_of_a_draw_and_when_behind_it_takes_one():
    circuit = ["a2 a1", "f5 f6", "a1 a2", "f6 f5"]
    for tokens, drawn in (("white", True), ("black", False)):
        board = Squares("Paris a1 spent, Hydra f6 spent", **{tokens: "c3 c4 c2 d3 d4 d2 b3 b4"})
        board.after("a1 a2", "f6 f5", *circuit, *circuit[:3])
        assert (chosen(board) == "move f6 f5") is drawn


def test_it_passes_when_it_must():
    assert chosen(Squares("Paris a1 frozen, Hydra f6")) == "pass"


def test_its_play_is_repeatable_and_survives_storage():
    board = Squares("Medea a1, Jason c2, Cerberus f6, Sphinx d5").after("fly a1 b4")
    first = chosen(board, seed=5)
    board.state = GAME.load(GAME.dump(board.state))
    assert chosen(board, seed=5) == first
