from contextlib import suppress

import pytest

from campaigns.core.errors import Refusal
from campaigns.games.battle_for_olympus.game import GAME
from campaigns.games.battle_for_olympus.model.board import Square
from campaigns.games.battle_for_olympus.rules.figure_orders import written
from tests.campaigns.games.battle_for_olympus.positions import Squares, situations
from tests.campaigns.games.battle_for_olympus.trials import SEATS, legal_actions, states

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
            map(GAME.dump, states(dict.fromkeys(SEATS, GAME.random_order), 5, True, seed))
        )[:6]:
            view = GAME.view(GAME.load(state), GAME.acting(GAME.load(state))[0])
            legal = {written(view.position, it) for it in legal_actions(view.position)}
            assert set(reachable(view)) == legal
            verbs |= {order.split()[0] for order in legal}
    assert len(verbs) == 16


def test_choosing_a_figure_shows_where_it_can_go():
    view = Squares(CORNER, black="a2").view()
    assert values(GAME.menu(view, []).choices) == ["a1"]
    menu = GAME.menu(view, ["a1"])
    assert [(choice.label, choice.order) for choice in menu.choices] == [
        ("a2: lays 1, removes 1 black", "move a1 a2"),
        ("b1: lays 1", "move a1 b1"),
        ("Quest (Jason)", None),
    ]
    assert menu.picture.start == Square.read("a1")
    assert menu.picture.by_move == {Square.read("a2"), Square.read("b1")}


def test_a_quest_may_stop_early():
    menu = GAME.menu(Squares(CORNER).view(), ["a1", "quest", "b1"])
    assert [(choice.label, choice.order) for choice in menu.choices] == [
        ("b2", None),
        ("Stop on b1: lays 1", "quest a1 b1"),
    ]


def test_an_ability_without_targets_is_shown_before_it_is_spent():
    view = Squares("Orpheus a1, Hydra f6").view()
    assert GAME.menu(view, ["a1"]).choices[-1].order is None
    assert [choice.order for choice in GAME.menu(view, ["a1", "sing"]).choices] == ["sing a1"]


def test_a_winning_move_says_so():
    view = Squares("Medea a1, Hydra e5", white="a4 a5 b4 b5 c4 c5 d4 d5", size=5).view()
    assert GAME.menu(view, ["a1"]).choices[0].label == "a2: lays 1, and wins"


def test_a_side_without_a_move_is_offered_a_pass():
    view = Squares("Paris a1 frozen, Hydra f6").view()
    assert list(reachable(view)) == values(GAME.choices(view, [])) == ["pass"]


def test_the_waiting_side_has_no_choices():
    view = GAME.view(Squares(CORNER).state, "creatures")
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
    assert values(GAME.choices(Squares(CORNER).view(), typed.split())) == offered.split()


def test_autocomplete_knows_a_mirror_by_either_name():
    view = Squares("Orpheus a1, Sphinx f6").after("sing a1").view()
    assert [choice.label for choice in GAME.choices(view, [])] == ["Move", "Mirror Sing (Sphinx)"]
    assert values(GAME.choices(view, ["mirror"])) == values(GAME.choices(view, ["sing"])) == ["f6"]


def completed(view, words=()):
    """The position after each legal order that autocomplete leads to."""
    with suppress(Refusal):
        yield GAME.parse(" ".join(words)).check(view).position.fingerprint()
    for choice in GAME.choices(view, words):
        yield from completed(view, (*words, choice.value))


def test_autocomplete_leads_to_every_legal_action():
    for board in situations():
        position = board.state.position
        reached = [position.after(it) for it in legal_actions(position)] or [position.passed()]
        assert set(completed(board.view())) == {it.fingerprint() for it in reached}
