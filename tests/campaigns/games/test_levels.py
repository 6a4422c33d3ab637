from random import Random

import pytest

from campaigns.core.dice import LoadedDice
from campaigns.core.errors import Unreadable
from campaigns.core.events import PUBLIC
from campaigns.core.rules import Setup
from campaigns.games import find_game
from campaigns.sandbox.table import Table

pytestmark = pytest.mark.parametrize(
    "game", ["battle-for-olympus", "ice-war", "ogre", "olympica"], indirect=True
)


@pytest.fixture
def game(request):
    return find_game(request.param)


def table_of(game, **options):
    table = Table(game, Setup(game.scenarios[game.default_scenario], options), LoadedDice())
    table.state = game.load(game.dump(table.state))
    return table


def opening(game, level="", **options):
    table, chance, orders = table_of(game, **options), Random(0), []
    for _ in range(6):
        seat = game.acting(table.state)[0]
        orders.append(str(game.computer_order(table.view(seat), chance, level)))
        table.order(seat, orders[-1])
    return orders


def test_the_option_sets_the_level_and_normal_is_the_default(game):
    easy, normal = opening(game, "easy", computer="hard"), opening(game, "normal")
    assert (opening(game, computer="Easy"), opening(game)) == (easy, normal)
    assert easy != normal


def test_the_table_is_told_of_another_level(game):
    assert game.house_rules(table_of(game, computer="hard").view(PUBLIC)) == {"computer": "hard"}


def test_there_are_three_levels(game):
    assert game.levels == ("easy", "normal", "hard")
    with pytest.raises(Unreadable, match="computer"):
        table_of(game, computer="cruel")
