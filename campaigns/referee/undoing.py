"""Which entries of the log still stand."""

from collections.abc import Collection, Sequence
from math import inf

from campaigns.store.values import Deed, Entry


def mark(entries: Sequence[Entry], lineage: Collection[int]) -> list[tuple[Entry, bool]]:
    """Each entry, with whether it is undone. `entries` must include every later restore.

    Most stand or fall with their position. Amendments and answers make none of their own.
    """
    marked, earliest_turn, reopened = [], inf, set[int]()
    for entry in reversed(entries):
        if entry.deed is Deed.AMEND:
            undone = earliest_turn <= entry.turn
        elif entry.deed is Deed.ANSWER:
            undone = not reopened.isdisjoint(entry.requests)
        else:
            undone = entry.position not in lineage and not entry.deed.is_speech
        marked.append((entry, undone))
        if entry.deed is Deed.RESTORE:
            earliest_turn = min(earliest_turn, entry.turn)
            reopened.update(entry.requests)
    return marked[::-1]
