import pytest

from campaigns.games.battle_for_olympus.game import GAME
from tests.campaigns.games.battle_for_olympus.positions import Squares

EIGHT = "a4 a5 b4 b5 c4 c5 d4 d5"
HEMMED_IN = "Paris a1, Hydra a2, Cyclops b1"


def test_a_move_claims_the_squares_left_behind():
    board = Squares("Medea a1, Hydra f6", white="a2", black="a3 a5 b1").after("move a1 a5")
    assert board.layout == ("Hydra f6, Medea a5", "a1 a2 a3 a4", "b1")
    assert board.view().supply == {"heroes": 10, "creatures": 13}
    assert board.told() == "Medea moves a1–a5: lays 3, removes 2 black."
    assert GAME.acting(board.state) == ("creatures",)


@pytest.mark.parametrize(
    "order",
    ["MOVE A1 A3", "move medea to a3", "a1-a3", "a1a3", "Medea a3", "move a1, a3", "a1 → a3"],
)
def test_a_move_reads_as_people_type_it(order):
    assert Squares("Medea a1, Hydra f6").after(order).layout[0] == "Hydra f6, Medea a3"


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ("move a1 a1", "at least one square"),
        ("move a1 b2", 'one row or column.*can move to a2 or b1.*"fly a1 b2"'),
        ("move a1 a3", "Hydra is on a3"),
        ("move a1 d1", "Paris is on c1"),
        ("move a1 a7", "a7 is off the board, which runs from a1 to f6"),
        ("move a1 a0", "a0 is off the board"),
        ("move b2 b3", "no figure on b2"),
        ("move a3 a4", "Hydra on a3 is not yours"),
        ("move Jason a4", "Jason is not on the board"),
        ("move Medeia a2", "Did you mean Medea"),
        ("move c1 c2", "Paris is frozen"),
        ("move a1", "names one square"),
        ("move a1 row", "names one square"),
        ("move a1 22", "not a square"),
        ("move", "Name a figure"),
        ("move a1 a2 b2 b3 b4", "too many squares. Write: move FIGURE TO"),
        ("mvoe a1 a2", "Did you mean move.*or an ability"),
        ("pass now", "nothing more"),
        ("done", "ends by itself"),
        ("pass", 'You have one: "move a1 a2"'),
    ],
)
def test_an_illegal_move_gets_its_reason(order, reason):
    Squares("Medea a1, Paris c1 frozen, Hydra a3").refuses(order, reason)


def test_the_sides_take_turns():
    Squares("Medea a1, Hydra f6").refuses("move f6 f5", "the heroes' move", seat="creatures")


def test_the_supply_may_run_out_on_the_way_and_the_score_counts_the_whole_turn():
    board = Squares("Medea a1, Hydra e5", white=EIGHT, black="c1 d1 e3", size=5).after("move a1 e1")
    assert board.layout[1:] == (f"a1 {EIGHT}", "e3")
    assert (board.result.winner, board.result.score) == ("heroes", 8)
    assert GAME.acting(board.state) == ()
    board.refuses("move e5 e4", "The game is over", seat="creatures")


def test_landing_on_ones_own_token_takes_it_back():
    board = Squares("Medea a3, Hydra e5", white=EIGHT, size=5).after("move a3 a4")
    assert (board.result, board.view().supply["heroes"]) == (None, 1)


def test_the_token_taken_back_can_be_laid_in_the_same_move():
    assert (
        Squares("Medea a2, Hydra e5", white=EIGHT, size=5).after("a2 a4").result.winner == "heroes"
    )


@pytest.mark.parametrize("order", ["pass", "curse a1 row"])
def test_a_side_without_a_move_may_pass_or_use_an_ability(order):
    assert GAME.acting(Squares(HEMMED_IN, black="f1").after(order).state) == ("creatures",)


def test_two_passes_running_draw():
    board = Squares("Paris a1 frozen, Hydra f6 frozen").after("pass")
    assert board.result is None
    assert (board.after("pass").result.winner, board.result.score) == (None, 0)


def test_passes_with_a_move_between_do_not_draw():
    assert Squares("Paris a1 frozen, Hydra f6").after("pass", "f6 f5", "pass").result is None


def test_the_third_occurrence_draws():
    # After the first two moves, the position comes back every four.
    circuit = ["a2 a1", "f5 f6", "a1 a2", "f6 f5"]
    board = Squares("Paris a1, Hydra f6").after("a1 a2", "f6 f5", *circuit, *circuit[:3])
    assert board.result is None
    assert "three times" in board.after(circuit[3]).result.reason


@pytest.mark.parametrize(("abilities", "alike"), [(False, True), (True, False)])
def test_figures_are_interchangeable_only_in_the_basic_game(abilities, alike):
    one, other = (
        Squares(figures, abilities=abilities).state.position.fingerprint()
        for figures in ("Paris a1, Medea b1, Hydra f6", "Paris b1, Medea a1, Hydra f6")
    )
    assert (one == other) is alike


def test_three_hundred_moves_draw_unless_the_last_wins():
    drawn, won = Squares("Medea a1, Hydra e5"), Squares("Medea a1, Hydra e5", white=EIGHT, size=5)
    drawn.state.moves, won.state.moves = 298, 299
    assert drawn.after("a1 a2").result is None
    assert "300 moves" in drawn.after("e5 e4").result.reason
    assert won.after("a1 a2").result.winner == "heroes"
