"""What no replay proves of an archive: its seats, sheets and result, and that it plays on."""

from random import Random
from typing import Any

from campaigns.core.dice import LoadedDice
from campaigns.core.errors import Refusal
from campaigns.core.events import ALL_SEEING, PUBLIC, Viewer
from campaigns.core.files import check_size
from campaigns.core.game import AnyGame, Campaign
from campaigns.core.names import counted, listing, new_name
from campaigns.core.rules import Result
from campaigns.games import find_game
from campaigns.referee import states
from campaigns.referee.archive.layout import Export, Whole
from campaigns.referee.archive.verification import FROM_NONSENSE, Mismatch, Walk, require
from campaigns.referee.clock.schedule import read_schedule
from campaigns.referee.workers.jobs import MAX_ORDERS
from campaigns.store.values import Deed


def check(export: Export, whole: Whole, walk: Walk) -> None:
    game = find_game(export.game)
    state = states.load(game, walk.at(walk.current).saved)
    new_name(export.name, "game")
    read_schedule(whole.settings.schedule)
    check_size(len(whole.setup.scenario))
    _check_opening(game, export, whole, walk, state)
    if walk.not_replayed:
        for position in {whole.opening, walk.current}:
            _rehearse(game, states.load(game, walk.at(position).saved))
    _check_seats(game, export, whole, walk, state)
    _check_sheets(game, export, whole)
    _check_result(game, export, state)


def _check_opening(game: AnyGame, export: Export, whole: Whole, walk: Walk, state: Any) -> None:
    """A campaign's rejection returns there. A board game's undo may have gone behind it."""
    fits = 0 < whole.opening <= len(walk.positions)
    if isinstance(game, Campaign):
        position = walk.current
        while position > max(whole.opening, 0):
            position = walk.at(position).parent
        fits = fits and position == whole.opening
        if not (export.result or game.result(state)):
            fits = fits and game.is_live(state) == (whole.opening != walk.current)
    require(fits, "The position at which the turn opened is not one that led here.")


def _check_seats(game: AnyGame, export: Export, whole: Whole, walk: Walk, state: Any) -> None:
    names = [seat.name for seat in export.seats]
    if isinstance(game, Campaign):
        possible = game.seats(state)
        opening = states.load(game, walk.at(whole.opening).saved)
        needed = {*game.acting(state), *(game.acting(opening) if game.is_live(state) else ())}
    else:
        possible = game.seating(whole.setup).names
        needed = set(possible)
    require(len(set(names)) == len(names), "The archive lists a seat twice.")
    strange, missing = set(names).difference(possible), needed.difference(names)
    require(not strange, f"The game has no side for the seat of {listing(sorted(strange)[:5])}.")
    require(not missing, f"The archive has no seat for {listing(sorted(missing))}.")
    owners, deputies = set[int](), set[int]()
    in_play = {seat.player.id for seat in export.seats if seat.player and seat.name in needed}
    for seat in export.seats:
        require(seat.since <= len(walk.positions), f"{seat.name} joined at no known position.")
        for player, seated in ((seat.player, owners), (seat.deputy, deputies)):
            if player:
                require(player.id not in seated, f"{player.name} holds two seats.")
                is_overseer = player.id in whole.overseers
                require(not is_overseer, f"{player.name} has been a GM without a seat.")
                seated.add(player.id)
        # One whose own seat is out of the game may look after another.
        if seat.deputy:
            require(seat.deputy.id not in in_play, f"{seat.deputy.name} holds two seats.")


def _check_sheets(game: AnyGame, export: Export, whole: Whole) -> None:
    turns = set[int]()
    for turn, sheets in whole.orders:
        in_place = isinstance(game, Campaign) and turn <= export.turn and turn not in turns
        require(in_place, f"The orders for turn {turn} have no place in this game.")
        turns.add(turn)
        for seat, given in sheets.items():
            if len(given) > MAX_ORDERS:
                orders = counted(len(given), "order")
                raise Mismatch(f"{seat} has {orders} for turn {turn}; the limit is {MAX_ORDERS}.")
            try:
                for line in given:
                    game.parse(line)
            except Refusal as refusal:
                raise Mismatch(f"An order of {seat} for turn {turn}: {refusal}") from None


def _check_result(game: AnyGame, export: Export, state: Any) -> None:
    result = export.result
    revealed = bool(export.dice) and export.dice[-1].secret is not None
    require(
        bool(result) == revealed,
        "A game's last dice secret is revealed when it is over, and only then. This one's is not.",
    )
    if result is None or result == game.result(state):
        return
    announced = False
    for entry in export.log:
        told = entry.deed is Deed.NOTE and [event.text for event in entry.events] == [result.reason]
        announced = told or (announced and not entry.deed.makes_position)
    require(
        announced and _is_the_referees(game, export, result),
        "The result is neither the game's nor one that its log announces.",
    )


def _is_the_referees(game: AnyGame, export: Export, result: Result) -> bool:
    """A resignation, a time-out, a draw or a GM's verdict, whose words name its winner."""
    named = {
        seat.name
        for seat in export.seats
        for verdict in ("Victory for", "awards it to")
        if result.reason.rstrip(".").endswith(
            f"{verdict} {game.seat_titles.get(seat.name, seat.name)}".rstrip(".")
        )
    }
    is_plain = result == Result(result.winner, result.reason, ending=result.ending)
    return is_plain and (result.winner in named if result.winner else not named)


def _rehearse(game: AnyGame, state: Any) -> None:
    """Show a position to everyone and play on from it, with dice that are no part of the game."""
    dice, chance = LoadedDice(), Random(0)
    try:
        viewers: list[Viewer] = [PUBLIC, ALL_SEEING, *game.acting(state)]
        views = {viewer: game.view(state, viewer) for viewer in viewers}
        for view in views.values():
            game.status(view)
            game.panel(view)
            game.menu(view, ())
            for verb in game.choices(view, ()):
                for first in game.choices(view, [verb.value])[:1]:
                    game.choices(view, [verb.value, first.value])
        if game.result(state):
            return
        if not isinstance(game, Campaign):
            seat = game.acting(state)[0]
            game.apply(state, seat, game.computer_order(views[seat], chance), dice)
        elif game.is_live(state):
            game.finish_fronts(state, dice)
            game.resolve(state, {}, dice)
        else:
            orders = {
                seat: game.computer_orders(views[seat], chance) for seat in game.acting(state)
            }
            game.resolve(state, orders, dice)
    except (Refusal, *FROM_NONSENSE):
        raise Mismatch("The game cannot be played on from where the archive leaves it.") from None
