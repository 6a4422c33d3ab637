import re
from pathlib import Path

import pytest

from campaigns.core.dice import LoadedDice
from campaigns.core.errors import Refusal
from campaigns.core.events import PUBLIC
from campaigns.core.rules import Setup
from campaigns.games.battle_for_olympus.game import GAME
from campaigns.sandbox.table import Table
from tests.campaigns.games.battle_for_olympus.positions import scenario

STANDARD = GAME.scenarios["standard"]
PAIR = "Medea a1, Hydra f6"


def opening(seed=0, **options):
    return GAME.view(GAME.start(Setup(STANDARD, options, seed=seed)), PUBLIC)


@pytest.mark.parametrize(("size", "tokens"), [(5, 9), (6, 14), (7, 20), (8, 27)])
def test_each_side_fills_its_second_row(size, tokens):
    view = opening(size=str(size))
    pieces = view.position.pieces
    assert {str(square): piece.figure.side for square, piece in pieces.items()} == {
        f"{file}{rank}": side
        for file in "abcdefgh"[:size]
        for rank, side in ((2, "heroes"), (size - 1, "creatures"))
    }
    assert len({piece.figure for piece in pieces.values()}) == 2 * size
    assert (view.supply, view.position.to_move) == (
        {"heroes": tokens, "creatures": tokens},
        "heroes",
    )


def test_the_seed_draws_the_figures():
    assert opening(1) == opening(1) != opening(2)
    drawn = {piece.figure for seed in range(9) for piece in opening(seed).position.pieces.values()}
    assert len(drawn) == 16


def test_options_override_the_scenario_one_by_one():
    state = GAME.start(Setup(GAME.scenarios["basic"], {"Size": "8x8"}))
    assert GAME.house_rules(GAME.view(state, PUBLIC)) == {"size": "8", "abilities": "false"}
    assert GAME.house_rules(opening()) == {}


@pytest.mark.parametrize(
    "options", [{"size": "4"}, {"size": "9"}, {"size": "5x6"}, {"abilities": "some"}, {"sise": "5"}]
)
def test_a_faulty_option_is_refused(options):
    with pytest.raises(Refusal, match=r"size|abilities"):
        GAME.seating(Setup(STANDARD, options))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (scenario("Medea a1, Medea a2, Hydra f6"), "Medea is given twice"),
        (scenario("Medea a1, Hydra a1"), "both on a1"),
        (scenario("Medea a1, Hidra f6"), "Did you mean Hydra"),
        (scenario(PAIR, size=5), "f6 is off the board"),
        (scenario(PAIR, white="g1"), "g1 is off the board"),
        (scenario(PAIR, white="a1"), "a1 may hold one figure or one token"),
        (scenario(PAIR, white="b1", black="b1"), "b1 may hold one figure or one token"),
        (scenario("Medea a1"), "creatures need at least one figure"),
        (scenario("Medea a1, Hydra e1", "a4 a5 b4 b5 c4 c5 d4 d5 e5", size=5), "At most 8"),
        ('mirror = "howl"\n' + scenario(PAIR), "no figure that could use Mirror"),
        ('mirror = "mirror"\n' + scenario("Circe a1, Hydra f6"), "that was performed"),
    ],
)
def test_an_impossible_position_is_refused(text, reason):
    with pytest.raises(Refusal, match=reason):
        GAME.seating(Setup(text))


def test_the_manuals_puzzle_has_the_solution_it_gives():
    page = (Path(__file__).parents[4] / "docs/games/battle-for-olympus.md").read_text("utf-8")
    table = Table(GAME, Setup(re.search(r"```toml\n(.*?)```", page, re.S)[1]), LoadedDice())
    table.order("creatures", re.search(r"win with `(.*?)`", page)[1])
    assert table.result.winner == "creatures"
