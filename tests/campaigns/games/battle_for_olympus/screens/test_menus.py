import pytest

from campaigns.core.events import Subject
from campaigns.games.battle_for_olympus.computer import random_order
from campaigns.games.battle_for_olympus.game import GAME
from campaigns.games.battle_for_olympus.orders import order_for
from campaigns.games.battle_for_olympus.rules.figure_orders import legal_actions
from tests.campaigns.games.battle_for_olympus.positions import Board
from tests.campaigns.games.battle_for_olympus.trials import SEATS, states

CORNER = "Jason a1, Paris c1 frozen, Hydra a3"


def values(choices):
    return [choice.value for choice in choices]


def reachable(view, path=()):
    for choice in GAME.menu(view, path).choices:
        yield from [choice.order] if choice.order else reachable(view, (*path, choice.value))


def test_the_menus_reach_every_legal_action_and_nothing_else():
    verbs = set()
    for seed in range(12):
        for state in list(
            map(GAME.dump, states(dict.fromkeys(SEATS, random_order), 5, True, seed))
        )[:6]:
            view = GAME.view(GAME.load(state), GAME.acting(GAME.load(state))[0])
            legal = {str(order_for(view.position, it)) for it in legal_actions(view.position)}
            assert set(reachable(view)) == legal
            verbs |= {order.split()[0] for order in legal}
    assert len(verbs) == 16


def test_choosing_a_figure_shows_where_it_can_go():
    view = Board(CORNER, black="a2").view
    assert values(GAME.menu(view, []).choices) == ["a1"]
    menu = GAME.menu(view, ["a1"])
    assert [(choice.label, choice.order) for choice in menu.choices] == [
        ("a2: lays 1, removes 1 black", "move a1 a2"),
        ("b1: lays 1", "move a1 b1"),
        ("Quest (Jason)", None),
    ]
    assert menu.picture == Subject("board", "Jason")


def test_a_quest_may_stop_early():
    menu = GAME.menu(Board(CORNER).view, ["a1", "quest", "b1"])
    assert [(choice.label, choice.order) for choice in menu.choices] == [
        ("b2", None),
        ("Stop on b1: lays 1", "quest a1 b1"),
    ]


def test_an_ability_without_targets_is_shown_before_it_is_spent():
    view = Board("Orpheus a1, Hydra f6").view
    assert GAME.menu(view, ["a1"]).choices[-1].order is None
    assert [choice.order for choice in GAME.menu(view, ["a1", "sing"]).choices] == ["sing a1"]


def test_a_winning_move_says_so():
    view = Board("Medea a1, Hydra e5", white="a4 a5 b4 b5 c4 c5 d4 d5", size=5).view
    assert GAME.menu(view, ["a1"]).choices[0].label == "a2: lays 1, and wins"


def test_a_side_without_a_move_is_offered_a_pass():
    view = Board("Paris a1 frozen, Hydra f6").view
    assert list(reachable(view)) == values(GAME.choices(view, [])) == ["pass"]


def test_the_waiting_side_has_no_choices():
    view = GAME.view(Board(CORNER).state, "creatures")
    assert (GAME.menu(view, []).choices, GAME.choices(view, ["move"])) == ([], [])


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("", "move quest"),
        ("move", "a1"),
        ("MOVE jason", "a2 b1"),
        ("move a1 to", "a2 b1"),
        ("move a1 a2", ""),
        ("quest", "a1"),
        ("quest a1 a2 b2", "b1 b3 c2"),
        ("move c1", ""),
        ("attack", ""),
        ("pass now", ""),
    ],
)
def test_autocomplete(typed, offered):
    assert values(GAME.choices(Board(CORNER).view, typed.split())) == offered.split()


def test_autocomplete_knows_a_mirror_by_either_name():
    view = Board("Orpheus a1, Sphinx f6").play("sing a1").view
    assert [choice.label for choice in GAME.choices(view, [])] == ["Move", "Mirror Sing (Sphinx)"]
    assert values(GAME.choices(view, ["mirror"])) == values(GAME.choices(view, ["sing"])) == ["f6"]
