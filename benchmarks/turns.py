"""Resolving a campaign's turn, at the usual size and ten times that."""

import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from random import Random

from benchmarks import galaxies
from benchmarks.measure import chess_board, report, side_by_side
from campaigns.core.dice import LoadedDice
from campaigns.games.return_to_olympus.game import GAME
from campaigns.referee.workers.pools import collect_garbage_seldom
from campaigns.sandbox.table import Table

_RUNS = 21


def _resolution(table: Table) -> Callable[[], object]:
    """From the stored state to the stored draft."""
    stored = GAME.dump(table.state)

    def resolve() -> object:
        state = GAME.load(stored)
        return GAME.resolve(state, table.pending, LoadedDice()), GAME.dump(state)

    return resolve


def _repeated(work: Callable[[], object]) -> Iterator[Callable[[], object]]:
    return (work for _ in range(_RUNS))


def _peak_memory(work: Callable[[], object]) -> int:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def _size(table: Table) -> str:
    state, dice = GAME.load(GAME.dump(table.state)), LoadedDice()
    size = f"{len(state.planets)} planets, {len(state.ships)} ships"
    GAME.resolve(state, table.pending, dice)
    return f"{size}, {sum(map(len, table.pending.values()))} orders, {len(dice.rolls)} dice"


def _computer_turns(table: Table) -> Iterator[Callable[[], object]]:
    """For each of eight seats, from its view to its orders."""
    for seat in table.seats[:: len(table.seats) // galaxies.NATIONS]:
        yield partial(GAME.computer_orders, GAME.view(table.state, seat), Random(0))


def run() -> None:
    collect_garbage_seldom()  # As in the workers that resolve turns.
    tables = galaxies.campaign(), galaxies.campaign(10)
    notes = list(map(_size, tables))
    usual, large = map(_resolution, tables)
    report(
        "Resolve a usual turn", *side_by_side(_repeated(usual), chess_board), 0.25, note=notes[0]
    )
    report("Resolve ten times that", *side_by_side(_repeated(large), usual), 11, note=notes[1])
    report("Its memory", _peak_memory(large), _peak_memory(usual), 12, unit="MiB")
    small, board = side_by_side(_computer_turns(tables[0]), chess_board)
    great, _ = side_by_side(_computer_turns(tables[1]), chess_board)
    report("A hard computer's turn", small, board, 5)
    report("The same in ten times the galaxy", great, small, 10)
