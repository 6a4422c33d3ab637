"""The order in docs/adding-a-game.md is one class, and all else follows from it."""

import re
import sys
from pathlib import Path
from random import Random
from types import ModuleType

import pytest

from campaigns.core.orders.grammar import Grammar
from campaigns.core.presentation import OTHER_ORDERS
from campaigns.games.battle_for_olympus.game import BattleForOlympus
from tests.campaigns.games.battle_for_olympus.positions import Squares

PAGE = Path(__file__).parents[1] / "docs/adding-a-game.md"


@pytest.fixture
def board(monkeypatch):
    """A game of Battle for Olympus whose grammar also lists the page's example."""
    (example,) = re.findall(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.S)
    monkeypatch.setitem(sys.modules, "house_rules", house_rules := ModuleType("house_rules"))
    exec(compile(example, PAGE, "exec"), vars(house_rules))
    game = BattleForOlympus()
    modules = dict.fromkeys(sys.modules[kind.__module__] for kind in game.orders.kinds)
    game.orders = Grammar(*modules, house_rules)
    return Squares("Medea a1, Hydra f6", white="b2", black="c3 d4", game=game)


def test_it_parses_and_prints(board):
    assert str(board.game.parse("SMITE at C3")) == "smite c3"


def test_it_is_in_help(board):
    assert "smite TOKEN" in board.game.notation


def test_it_autocompletes(board):
    assert board.suggested() == ["move", "fly", "smite"]
    assert board.suggested("smite") == ["c3", "d4"]


def test_it_is_reached_by_taps(board):
    assert board.offered() == ["a1", OTHER_ORDERS.value]
    assert board.offered(OTHER_ORDERS.value) == ["smite"]
    choices = board.menu(OTHER_ORDERS.value, "smite").choices
    assert [choice.order for choice in choices] == ["smite c3", "smite d4"]


def test_random_play_finds_it(board):
    found = {str(board.game.random_order(board.view(), Random(seed))) for seed in range(100)}
    assert {order for order in found if "smite" in order} == {"smite c3", "smite d4"}


def test_it_takes_effect(board):
    assert board.do("smite c3") == "The heroes smite c3."
    assert board.layout == ("Hydra f6, Medea a1", "b2", "d4")
    assert board.acting == "creatures"


def test_it_is_refused_against_its_rule_or_out_of_turn(board):
    board.refuses("smite b2", "no enemy token on b2")
    board.refuses("smite b2", "the heroes' move", seat="creatures")
