"""Running the rules on a saved state. These are the workers' jobs, so they touch no database."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random
from typing import Any, NamedTuple, TypeVar

from campaigns.core.dice import Dice, Roll
from campaigns.core.errors import Illegal, Refusal
from campaigns.core.events import PUBLIC, Event, seen_by
from campaigns.core.game import AnyCampaign, AnyGame
from campaigns.core.rules import Setup
from campaigns.core.sheet import AnySheet
from campaigns.referee import states
from campaigns.referee.states import PlayerTurn, Reached
from campaigns.store.values import Interlude, SavedState

MAX_ORDERS = 300

Film = TypeVar("Film")


@dataclass(frozen=True, slots=True)
class Step:
    """One order that took effect at once."""

    order: str
    reached: Reached
    events: tuple[Event, ...]
    rolls: tuple[Roll, ...]
    passed: bool
    """The turn, or the right to act, went on."""
    finished: tuple[str, ...]
    """The seats whose player-turn it ended."""
    revealed: bool
    binding: bool
    silent: bool

    @property
    def interrupts(self) -> bool:
        """A roll, a discovery or the end of the turn: what was typed after it should wait."""
        return self.passed or self.revealed or bool(self.rolls)


class Resolved(NamedTuple):
    reached: Reached
    orders: dict[str, tuple[str, ...]]
    events: tuple[Event, ...]
    rolls: tuple[Roll, ...]
    interludes: tuple[Interlude, ...] = ()


def start(game: AnyGame, setup: Setup) -> Reached:
    return Reached.of(game, game.start(setup))


def play_orders(
    game: AnyGame, saved: SavedState, seat: str, lines: Sequence[str], dice: Dice
) -> tuple[list[Step], Refusal | None]:
    """Play them in turn, until one is refused or interrupts."""
    state, steps = states.load(game, saved), list[Step]()
    for line in lines:
        try:
            steps.append(_play(game, state, saved, seat, game.parse(line), dice))
        except Refusal as refusal:
            return steps, refusal
        if steps[-1].interrupts:
            break
        saved = steps[-1].reached.saved
    return steps, None


def play_draft(
    game: AnyGame, saved: SavedState, seat: str, draft: Sequence[str], dice: Dice
) -> tuple[list[Step], list[str]]:
    """Play all that is legal, up to a discovery or the phase's end. Also returns what is left."""
    state, steps, left = states.load(game, saved), list[Step](), list[str]()
    for line in draft:
        if steps and (steps[-1].passed or steps[-1].revealed):
            left.append(line)
            continue
        try:
            steps.append(_play(game, state, saved, seat, game.parse(line), dice))
            saved = steps[-1].reached.saved
        except Refusal:
            left.append(line)
    return steps, left


def redraft(
    game: AnyGame, saved: SavedState, seat: str, draft: Sequence[str], request: Sequence[str]
) -> Sequence[str]:
    return game.redraft(game.view(states.load(game, saved), seat), draft, request, Random(0))


def play_computer(game: AnyGame, saved: SavedState, seat: str, chance: Random, dice: Dice) -> Step:
    """The computer chooses from its seat's view alone."""
    state = states.load(game, saved)
    return _play(
        game, state, saved, seat, game.computer_order(game.view(state, seat), chance), dice
    )


def _play(game: AnyGame, state: Any, before: SavedState, seat: str, order: Any, dice: Dice) -> Step:
    playing, acting, rolled = PlayerTurn.of(game, state), game.acting(state), len(dice.rolls)
    outcome = game.apply(state, seat, order, dice)
    reached, rolls = Reached.of(game, state), tuple(dice.rolls[rolled:])
    finished = playing.seats if PlayerTurn.of(game, state) != playing else ()
    passed = bool(finished) or reached.acting != acting
    silent = not (passed or rolls or seen_by(PUBLIC, outcome.events)) and (
        game.view(state, PUBLIC) == game.view(states.load(game, before), PUBLIC)
    )
    binding = passed or bool(rolls) or outcome.revealed or outcome.could_reveal
    return Step(
        str(order),
        reached,
        tuple(outcome.events),
        rolls,
        passed,
        finished,
        outcome.revealed,
        binding,
        silent,
    )


def extended(game: AnyCampaign, sheet: AnySheet, text: str) -> AnySheet:
    sheet = sheet.given(game.parse(text))
    if len(sheet.orders) > MAX_ORDERS:
        raise Illegal(f"The limit is {MAX_ORDERS} orders a turn. {game.vocabulary.saving_orders}")
    return sheet


def _sheet(game: AnyCampaign, saved: SavedState, seat: str, written: Sequence[str]) -> AnySheet:
    return game.sheet(game.view(states.load(game, saved), seat), map(game.parse, written))


def give_each(
    game: AnyCampaign, saved: SavedState, seat: str, written: Sequence[str], lines: Sequence[str]
) -> tuple[list[str], dict[int, str]]:
    """The sheet with all the lines that are legal, and the refusals by index."""
    sheet, refusals = _sheet(game, saved, seat, written), {}
    for index, line in enumerate(lines):
        try:
            sheet = extended(game, sheet, line)
        except Refusal as refusal:
            refusals[index] = str(refusal)
    return list(map(str, sheet.orders)), refusals


def with_suggestions(
    game: AnyCampaign, saved: SavedState, seat: str, written: Sequence[str]
) -> list[str]:
    """They only add to what the player has written."""
    sheet = _sheet(game, saved, seat, written)
    for order in game.suggested_orders(sheet, Random(0)):
        with suppress(Refusal):
            longer = extended(game, sheet, str(order))
            sheet = longer if len(longer.orders) > len(sheet.orders) else sheet
    return list(map(str, sheet.orders))


def resolve_turn(
    game: AnyCampaign,
    saved: SavedState,
    written: Mapping[str, Sequence[str]],
    computers: Mapping[str, Random],
    away: Collection[str],
    dice: Dice,
    before: Sequence[Interlude] = (),
    after: Sequence[Interlude] = (),
) -> Resolved:
    """The interludes wait for a moment at which no battle is live."""
    state = states.load(game, saved)
    state, opening, tried = _with_interludes(game, state, before)
    orders: dict[str, Sequence[Any]] = {}
    for seat in () if game.is_live(state) else game.acting(state):
        if seat in computers:
            write = game.caretaker_orders if seat in away else game.computer_orders
            orders[seat] = write(game.view(state, seat), computers[seat])
        else:
            orders[seat] = [game.parse(line) for line in written.get(seat, ())]
    events = game.resolve(state, orders, dice)
    state, closing, tried_later = _with_interludes(game, state, after)
    given = {seat: tuple(map(str, sheet)) for seat, sheet in orders.items()}
    told, interludes = (*opening, *events, *closing), (*tried, *tried_later)
    return Resolved(Reached.of(game, state), given, told, tuple(dice.rolls), interludes)


def _with_interludes(
    game: AnyCampaign, state: Any, interludes: Sequence[Interlude]
) -> tuple[Any, list[Event], list[Interlude]]:
    events: list[Event] = []
    tried = []
    for interlude in () if game.is_live(state) else interludes:
        trial = game.load(game.dump(state))
        try:
            events += edit_all(game, trial, interlude.edits)
        except Refusal as refusal:
            tried.append(replace(interlude, failure=str(refusal)))
        else:
            state = trial
            tried.append(interlude)
    return state, events, tried


def edit_all(game: AnyGame, state: Any, edits: Iterable[str]) -> list[Event]:
    return [event for edit in edits for event in game.edit(state, edit)]


def finish_fronts(game: AnyCampaign, saved: SavedState, dice: Dice) -> Resolved:
    state = states.load(game, saved)
    events = tuple(game.finish_fronts(state, dice))
    return Resolved(Reached.of(game, state), {}, events, tuple(dice.rolls))


def film(
    game: AnyGame, positions: Iterable[SavedState], camera: Callable[[str, Iterable[Any]], Film]
) -> Film:
    return camera(game.id, (game.view(states.load(game, saved), PUBLIC) for saved in positions))
