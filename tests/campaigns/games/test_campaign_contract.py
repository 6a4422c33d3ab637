"""What the referee relies on in every campaign, tried on each built-in scenario.

It is the counterpart of test_contract.py. Each scenario is played once to its end, and the default
one again with live battles. Every test looks at those records.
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
from campaigns.core.orders.blanks import Passage
from campaigns.core.orders.words import MAX_ORDER_LENGTH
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

MOST_STEPS = 3000
COMPUTER_EVERY = 2
WALKS = 12
MOST_WORDS = 20
LIVE = "battles=live"

CAMPAIGNS = [game for game in map(find_game, GAME_IDS) if isinstance(game, Campaign)]


def variants(game):
    """Each is a scenario's name, and perhaps an option."""
    yield from game.scenarios
    if LIVE in game.option_hints:
        yield f"{game.default_scenario} {LIVE}"


pytestmark = pytest.mark.parametrize(
    ("game", "variant"),
    [
        case(game, name, is_slow=name.startswith(game.default_scenario))
        for game in CAMPAIGNS
        for name in variants(game)
    ],
)


@dataclass(frozen=True)
class Step:
    """A turn resolved, one choice in a live battle, or the end of a turn after its battles."""

    before: str
    rolled_before: dict
    orders: dict
    """Each seat's, in the order given."""
    is_live: bool
    events: list
    after: str


def setup_of(game, variant):
    scenario, *options = variant.split()
    return Setup(game.scenarios[scenario], dict(it.split("=") for it in options), seed=1)


def next_orders(game, state, chance, by_computer):
    views = {seat: game.view(state, seat) for seat in game.acting(state)}
    if game.is_live(state):
        choose = game.computer_order if by_computer else game.random_order
        return {seat: [choose(views[seat], chance)] for seat in list(views)[:1]}
    write = game.computer_orders if by_computer else game.random_orders
    return {seat: list(write(view, chance)) for seat, view in views.items()}


def carry_out(game, state, orders, dice):
    if game.is_live(state) and orders:
        ((seat, (order,)),) = orders.items()
        return list(game.apply(state, seat, order, dice).events)
    return list(game.resolve(state, orders, dice))


@cache
def record(game, variant):
    """Computer and random turns by turns, on one state kept in memory."""
    state, dice, chance = game.start(setup_of(game, variant)), Dice(SECRET), Random(1)
    steps, after = [], game.dump(state)
    while len(steps) < MOST_STEPS and not game.result(state):
        is_live, rolled = game.is_live(state), dict(dice.counts)
        orders = next_orders(game, state, chance, game.turn(state) % COMPUTER_EVERY == 0)
        events = carry_out(game, state, orders, dice)
        before, after = after, game.dump(state)
        steps.append(Step(before, rolled, orders, is_live, events, after))
    return steps


def with_orders(game, variant):
    return [step for step in record(game, variant) if any(step.orders.values())]


def sampled(game, variant):
    """A few turns, and a few choices in live battles if there were any."""
    steps = with_orders(game, variant)
    turns, shots = ([step for step in steps if step.is_live is live] for live in (False, True))
    return spread(turns) + (spread(shots) if shots else [])


@dataclass(frozen=True)
class Desk:
    """One seat at one step, half-way through writing its orders."""

    game: Campaign
    step: Step
    seat: str

    @property
    def pending(self):
        orders = self.step.orders[self.seat]
        return orders[: len(orders) // 2]

    def view(self):
        view = self.game.view(self.game.load(self.step.before), self.seat)
        return self.game.sheet(view, self.pending).planned()

    def give(self, order):
        """As the referee would. A refusal must change nothing."""
        game, state, dice = self.game, self.game.load(self.step.before), Dice(SECRET)
        try:
            if self.step.is_live:
                game.apply(state, self.seat, order, dice)
            else:
                game.sheet(game.view(state, self.seat), self.pending).given(order)
        except Refusal:
            assert (game.dump(state), dice.rolls) == (self.step.before, []), order
            raise


def desks(game, variant, chance):
    return [Desk(game, step, chance.choice(list(step.orders))) for step in sampled(game, variant)]


def test_the_game_describes_itself(game, variant):
    setup = setup_of(game, variant)
    assert game.default_scenario in game.scenarios
    assert all([game.notation, game.edit_notation, game.rule_notes, game.terms(setup)])
    assert game.seats(game.start(setup)) == game.seating(setup).names
    assert game.dump(game.start(setup)) == record(game, variant)[0].before


def test_the_game_comes_to_an_end(game, variant):
    state = game.load(record(game, variant)[-1].after)
    assert game.result(state)
    assert not game.acting(state)
    assert LIVE not in variant or any(step.is_live for step in with_orders(game, variant))


def test_events_carry_facts(game, variant):
    for step in record(game, variant):
        seats = game.seats(game.load(step.after))
        for event in step.events:
            assert_has_facts(event, seats)


def test_orders_print_and_parse_back(game, variant):
    for step in record(game, variant):
        for order in (order for orders in step.orders.values() for order in orders):
            assert game.parse(str(order)) == order


def test_automatic_orders_are_accepted_as_they_are_written(game, variant):
    for step in (step for step in record(game, variant) if not step.is_live):
        state = game.load(step.before)
        for seat, orders in step.orders.items():
            view, pending = game.view(state, seat), []
            for order in orders:
                pending = game.sheet(view, pending).given(order).orders
                assert pending[-1] == order
            assert not game.sheet(view, pending).faults
        assert game.dump(state) == step.before


def test_a_stored_game_goes_on_as_one_kept_in_memory(game, variant):
    for step in record(game, variant):
        state, dice = game.load(step.before), Dice(SECRET, step.rolled_before)
        assert game.dump(state) == step.before
        orders = {seat: [game.parse(str(it)) for it in its] for seat, its in step.orders.items()}
        events = carry_out(game, state, orders, dice)
        assert (events, game.dump(state)) == (step.events, step.after)


def test_doctrine_can_finish_any_live_battle(game, variant):
    for step in (step for step in sampled(game, variant) if step.is_live):
        state = game.load(step.before)
        assert set(game.fronts(game.view(state, PUBLIC)).values()) == set(game.acting(state))
        game.finish_fronts(state, Dice(SECRET))
        assert not game.acting(state)
        game.resolve(state, {}, Dice(SECRET))
        assert not game.is_live(state)


def test_menus_end_in_orders_that_are_accepted(game, variant):
    chance = Random(2)
    for desk in desks(game, variant, chance):
        view = desk.view()
        roots = [
            [],
            *([choice.value] for choice in game.menu(view, []).choices if not choice.order),
        ]
        for root in (roots[0], roots[-1]) * WALKS:
            _, order = walk(game, view, chance, root)
            assert len(order) <= MAX_ORDER_LENGTH
            desk.give(game.parse(order))


def test_autocomplete_fits_discord_and_spells_orders_that_are_accepted(game, variant):
    chance = Random(3)
    for desk in desks(game, variant, chance):
        view = desk.view()
        for verb in game.choices(view, []):
            words, typed = [verb.value], [verb.value]
            while len(words) < MOST_WORDS and (choices := game.choices(view, words)):
                assert_fit_discord(choices)
                choice = chance.choice(choices)
                words.append(choice.value)
                typed.append(choice.typed)
            last = game.orders.kind(words[0]).form.parts[-1:]
            if last and isinstance(last[0].blank, Passage) and not typed[-1].endswith('"'):
                typed += [last[0].printed_joint, "Nonesuch"]
            elif ends_in_free_text(game, words):
                typed.append("Nonesuch")
            desk.give(game.parse(" ".join(typed)))


def ends_in_free_text(game, words):
    return any(words[-1] in part.joints for part in game.orders.kind(words[0]).form.parts)


def test_every_view_can_be_compared_and_told(game, variant):
    for step in (*sampled(game, variant), record(game, variant)[-1]):
        state = game.load(step.after)
        for viewer in (*game.seats(state), PUBLIC, ALL_SEEING):
            view, again = game.view(state, viewer), game.view(game.load(step.after), viewer)
            assert (view, game.stamp(view)) == (again, game.stamp(again))
            assert all([game.status(view), game.panel(view), game.view_json(view)])
            assert game.menu(view, []).prompt
            assert_fit_discord(game.choices(view, []))
        assert game.dump(state) == step.after


def test_every_view_can_be_drawn(game, variant):
    steps, desk = record(game, variant), desks(game, variant, Random(4))[-1]
    public, own = game.view(game.load(steps[0].before), PUBLIC), desk.view()
    latest = game.load(steps[-1].after)
    pictured = [(step, event) for step in steps for event in step.events if event.picture]
    wanted = [
        *((public, Subject("board", place)) for place in game.places(public)[:1]),
        (own, BOARD),
        *((game.view(latest, viewer), BOARD) for viewer in (PUBLIC, ALL_SEEING)),
        *((game.view(latest, PUBLIC), it) for it in [game.chronicle_picture] if it),
        *((game.view(game.load(step.after), PUBLIC), it.picture) for step, it in pictured[:1]),
        *((own, menu.picture) for menu in walk(game, own, Random(4))[0] if menu.picture),
    ]
    for view, subject in wanted:
        assert_drawn(game, view, subject)


@cache
def order_texts(game, variant):
    """One order for each verb that was used."""
    steps = record(game, variant)
    texts = (str(order) for step in steps for orders in step.orders.values() for order in orders)
    return list({text.split()[0]: text for text in texts}.values())


@settings(max_examples=100)
@given(data=st.data())
@pytest.mark.slow
def test_garbled_orders_are_refused_or_understood(game, variant, data):
    step = data.draw(st.sampled_from(with_orders(game, variant)))
    seat = data.draw(st.sampled_from([seat for seat, orders in step.orders.items() if orders]))
    own, others = list(map(str, step.orders[seat])), [*order_texts(game, variant), *game.notation]
    text = data.draw(mutated(own) | mutated(others) | st.text(max_size=30))
    desk = Desk(game, step, seat)
    view = desk.view()
    for count in range(min(len(text.split()), 6) + 1):
        assert_fit_discord(game.choices(view, text.split()[:count]))
    try:
        order = game.parse(text)
    except Refusal:
        return
    assert game.parse(str(order)) == order
    with suppress(Refusal):
        desk.give(order)


@settings(max_examples=100)
@given(data=st.data())
@pytest.mark.slow
def test_garbled_edits_are_refused_or_leave_a_sound_state(game, variant, data):
    step = data.draw(st.sampled_from(record(game, variant)))
    state = game.load(step.before)
    names = [*game.seats(state), *game.places(game.view(state, PUBLIC))[-3:], "1", "2"]
    pattern = data.draw(st.sampled_from(game.edit_notation)).split()
    text = " ".join(
        data.draw(st.sampled_from(names if word.isupper() else word.split("|"))) for word in pattern
    )
    try:
        events = game.edit(state, data.draw(st.just(text) | mutated([text])))
    except Refusal:
        assert game.dump(state) == step.before
        return
    for event in events:
        assert_has_facts(event, game.seats(state))
    assert game.dump(game.load(game.dump(state))) == game.dump(state)
    assert game.status(game.view(state, PUBLIC))
    game.resolve(state, {} if step.is_live else step.orders, Dice(SECRET))
