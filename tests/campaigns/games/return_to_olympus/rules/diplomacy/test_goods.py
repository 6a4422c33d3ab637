import pytest

from campaigns.core.errors import Unreadable
from campaigns.games.return_to_olympus.game import GAME
from campaigns.games.return_to_olympus.model.resources import Resources
from campaigns.games.return_to_olympus.screens.desk.amounts import amounts


@pytest.mark.parametrize(
    ("short", "long"),
    [
        ("give Spartans 5/2", "give Spartans 5 metals, 2 volatiles"),
        ("give New Sparta 0/2, ship Owl", "give New Sparta 2 volatiles, ship Owl"),
    ],
)
def test_goods_take_both_amounts_with_a_slash(short, long):
    assert GAME.parse(short) == GAME.parse(long)


def test_an_edit_takes_them_too():
    assert GAME.edits.parse("grant Spartans 5/2").given == Resources(5, 2)


def test_nothing_is_no_gift():
    with pytest.raises(Unreadable, match="List the goods"):
        GAME.parse("give Spartans 0/0")


@pytest.mark.parametrize("typed", ["5/2", "5 / 2", "5 metals, 2 volatiles"])
def test_a_form_takes_amounts_either_way(typed):
    assert amounts(typed) == Resources(5, 2)
