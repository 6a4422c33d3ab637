"""The desk of each hex game, without Discord."""

from dataclasses import replace
from random import Random

import pytest

from campaigns.core.desk import Jottings, Pencil
from campaigns.core.dice import LoadedDice
from campaigns.core.errors import Refusal
from campaigns.core.events import Subject
from campaigns.core.rules import Setup
from campaigns.games import find_game
from tests.campaigns.games.return_to_olympus.screens.test_desk import taps_of

GAMES = [
    ("olympica", "introductory", {}),
    ("olympica", "short-advanced", {"substitution": "true"}),
    ("ice-war", "standard", {"us_secrecy": "true"}),
    ("ogre", "mark-iii-attack", {}),
    ("ogre", "night-shift", {}),
]
pytestmark = pytest.mark.parametrize(("game_id", "scenario", "options"), GAMES)


def moments(game, scenario, options, orders=70):
    """Each position of a game between computers, with its acting seat."""
    setup = Setup(game.scenarios[scenario], options, seed=3)
    state, dice, chance = game.start(setup), LoadedDice(seed=3), Random(3)
    for _ in range(orders):
        if game.result(state):
            return
        seat = game.acting(state)[0]
        yield state, seat, (view := game.view(state, seat))
        game.apply(state, seat, game.computer_order(view, chance), dice)


def test_a_mock_up_looks_to_its_player_as_the_game_does(game_id, scenario, options):
    game, tried = find_game(game_id), 0
    for _, seat, view in moments(game, scenario, options):
        if game.hand(view).is_in_play:
            mock = game.view(game.hand(view).mock_up(), seat)
            # What the enemy has yet to bring on bears on no order.
            idle = ("traces", "reinforcements", *["tunnels_left"] * (seat == "un"))
            unmocked = {it: getattr(view, it) for it in idle if hasattr(view, it)}
            assert replace(mock, **unmocked) == view
            tried += 1
    assert tried > 10


def test_a_suggested_phase_is_drawn_and_begins_with_a_legal_order(game_id, scenario, options):
    game, seen, drawn = find_game(game_id), set(), 0
    for _, _, view in moments(game, scenario, options):
        if game.occasion(view) in seen or not game.hand(view).is_in_play:
            continue
        seen.add(game.occasion(view))
        try:
            draft = game.redraft(view, (), ["suggest"], Random(0))
        except Refusal:
            continue
        assert game.parse(draft[0]).is_legal(view)
        page = game.board_desk(view, Jottings(tuple(draft)), ())
        [picture] = [part for part in page.parts if isinstance(part, Subject)]
        drawn += len(picture.moves) + len(picture.attacks)
        for place in (0, len(draft) - 1):
            change = game.board_desk(view, Jottings(tuple(draft)), ("change", str(place)))
            assert "Strike it" in [tap.label for tap in taps_of(change)]
    assert drawn


def test_no_move_on_the_front_page_rolls_a_die_that_the_player_could_foresee(
    game_id, scenario, options
):
    game, tried = find_game(game_id), 0
    for number, (_, seat, view) in enumerate(moments(game, scenario, options)):
        taps = taps_of(game.board_desk(view, Jottings(), ())) if number % 5 == 0 else ()
        orders = [it.orders[0] for it in taps if it.orders and it.orders[0] not in set(Pencil)]
        for order in [it for it in orders if it.startswith(("move", "attack"))][:12]:
            dice, tried = LoadedDice(), tried + 1
            game.apply(game.hand(view).mock_up(), seat, game.parse(order), dice)
            assert not dice.rolls, order
    assert tried
