"""What the referee relies on in every board game, tried on each built-in scenario.

docs/adding-a-game.md states the contract. Each scenario is played once, to its end, and every
test looks at that one record.
"""

from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.core.dice import Dice
from campaigns.core.errors import Refusal
from campaigns.core.events import ALL_SEEING, BOARD, PUBLIC, Subject
from campaigns.core.game import Campaign
from campaigns.core.presentation import OTHER_ORDERS
from campaigns.core.rules import Setup
from campaigns.games import GAME_IDS, find_game
from tests.campaigns.games.contract import (
    SECRET,
    assert_drawn,
    assert_fit_discord,
    assert_has_facts,
    case,
    mutated,
    spread,
    walk,
)

MOST_ORDERS = 5000
COMPUTER_EVERY = 10
WALKS = 3
SELECT_LENGTH = 25

BOARD_GAMES = [game for game in map(find_game, GAME_IDS) if not isinstance(game, Campaign)]
pytestmark = pytest.mark.parametrize(
    ("game", "scenario"),
    [
        case(game, name, is_slow=name != game.default_scenario)
        for game in BOARD_GAMES
        for name in game.scenarios
    ],
)


@dataclass(frozen=True)
class Step:
    before: str
    rolled_before: dict
    seat: str
    order: object
    events: list
    after: str


def setup_of(game, scenario):
    return Setup(game.scenarios[scenario], seed=1)


@cache
def seats(game, scenario):
    return game.seating(setup_of(game, scenario)).names


@cache
def record(game, scenario):
    """Computer and random orders, all of which must be accepted, on one state kept in memory."""
    state, dice, chance = game.start(setup_of(game, scenario)), Dice(SECRET), Random(1)
    steps, after = [], game.dump(state)
    while len(steps) < MOST_ORDERS and not game.result(state):
        seat = game.acting(state)[0]
        choose = game.random_order if len(steps) % COMPUTER_EVERY else game.computer_order
        order, rolled = choose(game.view(state, seat), chance), dict(dice.counts)
        events = list(game.apply(state, seat, order, dice).events)
        before, after = after, game.dump(state)
        steps.append(Step(before, rolled, seat, order, events, after))
    return steps


def sampled(game, scenario):
    return spread(record(game, scenario))


def is_refused(game, stored, seat, order):
    """Whether the order is refused; and if it is, it has changed nothing."""
    state, dice = game.load(stored), Dice(SECRET)
    try:
        game.apply(state, seat, order, dice)
    except Refusal as refusal:
        reason = str(refusal)
    else:
        return False
    assert reason
    assert (game.dump(state), dice.rolls) == (stored, []), f"{order}: {reason}"
    return True


def test_the_game_describes_itself(game, scenario):
    assert len(set(seats(game, scenario))) == 2
    assert game.default_scenario in game.scenarios
    assert all([game.notation, game.edit_notation, game.rule_notes])
    assert game.terms(setup_of(game, scenario))
    assert game.dump(game.start(setup_of(game, scenario))) == record(game, scenario)[0].before


def test_the_game_comes_to_an_end(game, scenario):
    assert game.result(game.load(record(game, scenario)[-1].after))


def test_events_carry_facts(game, scenario):
    for event in (event for step in record(game, scenario) for event in step.events):
        assert_has_facts(event, seats(game, scenario))


def test_orders_print_and_parse_back(game, scenario):
    for step in record(game, scenario):
        assert game.parse(str(step.order)) == step.order


def test_a_stored_game_goes_on_as_one_kept_in_memory(game, scenario):
    for step in record(game, scenario):
        state, dice = game.load(step.before), Dice(SECRET, step.rolled_before)
        assert game.dump(state) == step.before
        outcome = game.apply(state, step.seat, game.parse(str(step.order)), dice)
        assert (list(outcome.events), game.dump(state)) == (step.events, step.after)


def test_a_refused_order_changes_nothing(game, scenario):
    refused = [
        is_refused(game, step.before, seat, other.order)
        for step in sampled(game, scenario)
        for other in sampled(game, scenario)
        for seat in seats(game, scenario)
    ]
    assert any(refused)
    last = record(game, scenario)[-1]
    assert all(is_refused(game, last.after, seat, last.order) for seat in seats(game, scenario))


def test_menus_end_in_orders_that_are_accepted(game, scenario):
    chance = Random(2)
    for step in sampled(game, scenario):
        state = game.load(step.before)
        for seat in seats(game, scenario):
            view = game.view(state, seat)
            for _ in range(WALKS):
                _, order = walk(game, view, chance)
                if order is None:
                    assert seat not in game.acting(state)
                else:
                    game.apply(game.load(step.before), seat, game.parse(order), Dice(SECRET))


def test_the_public_menu_is_the_acting_seats(game, scenario):
    for step in sampled(game, scenario):
        state = game.load(step.before)
        public, own = (game.menu(game.view(state, who), []).choices for who in (PUBLIC, step.seat))
        if 0 < len(public) <= SELECT_LENGTH:
            assert [it.value for it in public] == [it.value for it in own if it is not OTHER_ORDERS]


def test_autocomplete_fits_discord(game, scenario):
    chance = Random(3)
    for step in sampled(game, scenario):
        view, words = game.view(game.load(step.before), step.seat), []
        while len(words) < 4 and (choices := game.choices(view, words)):
            assert_fit_discord(choices)
            words.append(chance.choice(choices).value)
        assert words


def test_every_view_can_be_compared_and_told(game, scenario):
    for step in sampled(game, scenario):
        state = game.load(step.after)
        for viewer in (*seats(game, scenario), PUBLIC, ALL_SEEING):
            view, again = game.view(state, viewer), game.view(game.load(step.after), viewer)
            assert (view, game.stamp(view)) == (again, game.stamp(again))
            assert all([game.status(view), game.panel(view), game.view_json(view)])
        assert game.dump(state) == step.after


def test_every_view_can_be_drawn(game, scenario):
    first, *_, last = record(game, scenario)
    opening, latest = game.load(first.before), game.load(last.after)
    public, own = game.view(opening, PUBLIC), game.view(game.load(last.before), last.seat)
    viewers = (*seats(game, scenario), PUBLIC, ALL_SEEING)
    wanted = [
        (public, BOARD),
        *((public, Subject("board", place)) for place in game.places(public)[:1]),
        *((game.view(latest, viewer), BOARD) for viewer in viewers),
        *((own, menu.picture) for menu in walk(game, own, Random(4))[0] if menu.picture),
    ]
    for view, subject in wanted:
        assert_drawn(game, view, subject)


@settings(max_examples=60)
@given(data=st.data())
def test_garbled_orders_are_refused_or_understood(game, scenario, data):
    steps = record(game, scenario)
    step = data.draw(st.sampled_from(steps))
    others = [*(str(one.order) for one in steps), *game.notation]
    text = data.draw(mutated([str(step.order)]) | mutated(others) | st.text(max_size=30))
    view = game.view(game.load(step.before), step.seat)
    for count in range(min(len(text.split()), 4) + 1):
        assert_fit_discord(game.choices(view, text.split()[:count]))
    try:
        order = game.parse(text)
    except Refusal:
        return
    assert game.parse(str(order)) == order
    is_refused(game, step.before, step.seat, order)


@settings(max_examples=25)
@given(data=st.data())
def test_garbled_edits_are_refused_or_leave_a_sound_state(game, scenario, data):
    step = data.draw(st.sampled_from(record(game, scenario)))
    verb = data.draw(st.sampled_from(game.edit_notation)).split()[0]
    blanks = str(step.order).partition(" ")[2]
    text = data.draw(
        st.just(f"{verb} {blanks}") | mutated([f"{verb} {blanks}", *game.edit_notation])
    )
    state = game.load(step.before)
    try:
        game.edit(state, text)
    except Refusal:
        return
    assert game.dump(game.load(game.dump(state))) == game.dump(state)
    assert game.status(game.view(state, PUBLIC))


@settings(max_examples=30)
@given(data=st.data())
def test_a_garbled_setup_is_refused_or_starts(game, scenario, data):
    text, options = game.scenarios[scenario], {}
    if game.option_hints and data.draw(st.booleans()):
        key, _, value = data.draw(mutated(list(game.option_hints))).partition("=")
        options = {key: value}
    else:
        text = data.draw(mutated([text]))
    setup, seating = Setup(text, options), None
    with suppress(Refusal):
        seating = game.seating(setup)
    if seating:
        assert game.terms(setup)
        assert game.status(game.view(game.start(setup), seating.names[0]))
