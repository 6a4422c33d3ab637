"""What the referee relies on in every board game, tried on each built-in scenario.

docs/adding-a-game.md states the contract. Each scenario is played once, to its end, and every
test looks at that one record.
"""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import renderers
from campaigns.core.dice import Dice
from campaigns.core.errors import Refusal
from campaigns.core.events import ALL_SEEING, BOARD, PUBLIC, Subject
from campaigns.core.game import Campaign
from campaigns.core.presentation import OTHER_ORDERS
from campaigns.core.rules import Setup
from campaigns.games import GAME_IDS, find_game
from renderers.picture import MAX_ALT_LENGTH
from tests.renderers.checks import opened

MOST_ORDERS = 5000
COMPUTER_EVERY = 10
SAMPLES = 5
WALKS = 3
MENU_DEPTH = 20
LABEL_LENGTH = 100
SELECT_LENGTH = 25
SECRET = "0" * 64

BOARD_GAMES = [game for game in map(find_game, GAME_IDS) if not isinstance(game, Campaign)]
pytestmark = pytest.mark.parametrize(
    ("game", "scenario"),
    [
        pytest.param(
            game, name, id=f"{game.id}-{name}", marks=pytest.mark.xdist_group(game.id + name)
        )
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
    """A few steps, evenly spaced, with the first and the last."""
    steps = record(game, scenario)
    return [steps[number * (len(steps) - 1) // (SAMPLES - 1)] for number in range(SAMPLES)]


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


def walk(game, view, chance):
    """Tap at random from the root. Returns the menus passed, and the order reached, if any."""
    path, menus = [], []
    while len(path) < MENU_DEPTH:
        menus.append(menu := game.menu(view, path))
        assert menu.prompt
        assert_fit_discord(menu.choices)
        if not menu.choices:
            assert not path, f"{path} is a dead end"
            return menus, None
        choice = chance.choice(menu.choices)
        if choice.order is not None:
            return menus, f"{choice.order} Owl" if choice.asks else choice.order
        path.append(choice.value)
    pytest.fail(f"{path} is deeper than a button's id can hold")


def assert_fit_discord(choices):
    assert len({choice.value for choice in choices}) == len(choices)
    for choice in choices:
        assert 0 < len(choice.value) <= LABEL_LENGTH
        assert 0 < len(choice.label) <= LABEL_LENGTH
        assert len(choice.detail) <= LABEL_LENGTH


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
        assert event.kind, event
        assert set(event.nations) <= set(seats(game, scenario)), event
        assert event.place in event.text, event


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
        pictures = renderers.draw(game.id, view, subject)
        assert pictures
        for picture in pictures:
            assert opened(picture).format == "PNG"
            assert 0 < len(picture.alt) <= MAX_ALT_LENGTH


ODD_WORDS = (
    *("", " ", "0", "-1", "99", "9999", "9" * 30, "1.5", "nan", "²", "٣", "ß", "İ", "\x00"),
    *('"', '""', "'", "[]", "{}", "=", ",", "-", "\n", "true", "a0", "z99", "to", "with"),
)


def pieces_of(text):
    return re.findall(r"[\w-]+|\W", text)


@st.composite
def mutated(draw, texts):
    """One of `texts`, with a few of its words dropped, doubled or swapped for others."""
    pieces = pieces_of(draw(st.sampled_from(texts)))
    known = sorted({piece for text in texts for piece in pieces_of(text)})
    word = st.sampled_from(known) | st.sampled_from(ODD_WORDS) | st.text(max_size=4)
    for _ in range(draw(st.integers(1, 3))):
        words = [at for at, piece in enumerate(pieces) if not piece.isspace()]
        at = draw(st.sampled_from(words or [0]))
        old, new = pieces[at : at + 1], draw(word)
        pieces[at : at + 1] = draw(
            st.sampled_from([[new], [], [*old, " ", new], [*old, " ", *old]])
        )
    return "".join(pieces)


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
