import pytest

from campaigns.core.errors import Refusal
from campaigns.games.battle_for_olympus.game import GAME
from tests.campaigns.games.battle_for_olympus.positions import Squares

PAIR = "Medea a1, Hydra f6"


@pytest.mark.parametrize(
    ("edit", "layout"),
    [
        ("place sphinx on b1", ("Hydra f6, Medea a1, Paris c3 spent, Sphinx b1", "", "b2")),
        ("move Paris to b2", ("Hydra f6, Medea a1, Paris b2 spent", "b1", "")),
        ("remove c3", ("Hydra f6, Medea a1", "b1", "b2")),
        ("remove b2", ("Hydra f6, Medea a1, Paris c3 spent", "b1", "")),
        ("token heroes b2 b3", ("Hydra f6, Medea a1, Paris c3 spent", "b1 b2 b3", "")),
        ("set Paris ready", ("Hydra f6, Medea a1, Paris c3", "b1", "b2")),
        ("set f6 frozen", ("Hydra f6 frozen, Medea a1, Paris c3 spent", "b1", "b2")),
    ],
)
def test_a_gm_edits_the_position(edit, layout):
    board = Squares(f"{PAIR}, Paris c3 spent", white="b1", black="b2")
    (event,) = GAME.edit(board.state, edit)
    assert board.layout == layout
    assert (event.kind, len(event.nations)) == ("edit", 1)
    assert event.place in event.text


def test_a_gm_hands_over_the_move_and_the_chance_to_mirror_lapses():
    board = Squares("Medea a1, Circe b1, Sphinx f6").after("fly a1 a3")
    GAME.edit(board.state, "turn heroes")
    board.refuses("mirror b1 c3", "has just used")


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        ("place Medea b2", "on the board already"),
        ("move a1 f6", "Hydra is on f6"),
        ("token heroes b2 z9", "off the board"),
        ("remove Hydra", "at least one figure"),
        ("set a1 asleep", "no condition"),
        ("move a1 a2 a3", "end of the order"),
    ],
)
def test_a_faulty_edit_changes_nothing(edit, reason):
    board = Squares(PAIR)
    with pytest.raises(Refusal, match=reason):
        GAME.edit(board.state, edit)
    assert board.state == Squares(PAIR).state
