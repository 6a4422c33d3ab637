"""From a file to a checked export, and to the rows of a new match. These are workers' jobs."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from campaigns.core.errors import Illegal
from campaigns.core.game import Campaign
from campaigns.games import find_game
from campaigns.referee.archive import layout, sense, verification
from campaigns.referee.archive.layout import ENTRIES, NO_LIMITS, Export, Limits, Whole
from campaigns.referee.archive.spool import Spool
from campaigns.referee.archive.verification import Walk
from campaigns.store import format_1
from campaigns.store.values import Deed, Entry

RowSpool = Spool[dict[str, Any]]


def verify(file: Path, scratch: Path, limits: Limits = NO_LIMITS) -> tuple[Export, Walk | None]:
    """A record has no history to walk."""
    export = layout.read(file, scratch, limits)
    verification.check_dice(export)
    if export.whole is None:
        return export, None
    walk = verification.replay(export, export.whole, scratch, limits)
    sense.check(export, export.whole, walk)
    return export, walk


@dataclass(frozen=True, slots=True)
class Unpacked:
    export: Export
    whole: Whole
    walk: Walk
    snapshots: RowSpool
    log: RowSpool
    sheets: RowSpool


def unpack(file: Path, scratch: Path, limits: Limits) -> Unpacked:
    export, walk = verify(file, scratch, limits)
    if export.whole is None or walk is None:
        raise Illegal("That is a record, which lacks the secrets. Only an archive can be imported.")
    whole, rows, seats = export.whole, scratch / "rows", {seat.name for seat in export.seats}
    if export.format == 1:
        export.log = Spool(scratch / "log", _with_named_deeds(export, whole))
        whole.overseers = _former_gms(export)
        if result := export.result:
            export.result = replace(result, ending=format_1.ending_of(result.reason))
    log = (
        {"turn": entry.turn, "deed": entry.deed, "entry": ENTRIES.dump_json(entry).decode()}
        for entry in export.log
    )
    sheets = (
        {"turn": turn, "seat": seat, "orders": given}
        for turn, of_turn in whole.orders
        for seat, given in of_turn.items()
        if seat in seats
    )
    return Unpacked(
        export, whole, walk, Spool(rows, _snapshots(walk)), Spool(rows, log), Spool(rows, sheets)
    )


def _snapshots(walk: Walk) -> Iterator[dict[str, Any]]:
    revisions = Counter[int]()
    for number, (parent, turn, saved) in enumerate(walk.positions, start=1):
        place = {"number": number, "parent": parent, "turn": turn, "revision": revisions[turn]}
        yield place | saved._asdict()
        revisions[turn] += 1


def _with_named_deeds(export: Export, whole: Whole) -> Iterator[Entry]:
    requests = enumerate(whole.requests, start=1)
    answered: dict[int, Any] = {number: asdict(one) for number, one in requests if one.answered}
    for entry in export.log:
        fields = ENTRIES.dump_python(entry, mode="json")
        yield ENTRIES.validate_python(fields) if format_1.name_deed(fields, answered) else entry


def _former_gms(export: Export) -> tuple[int, ...]:
    """Format 1 does not list them, but its log says who did what only a GM can."""
    deeds = {Deed.EDIT, Deed.ADMIT, Deed.AMEND, Deed.ANSWER}
    if isinstance(find_game(export.game), Campaign):
        deeds |= {Deed.START, Deed.RESOLVE, Deed.FINISH_FRONTS, Deed.RESTORE}
    gms = {entry.actor.id for entry in export.log if entry.actor and entry.deed in deeds}
    return tuple(sorted(gms - {seat.player.id for seat in export.seats if seat.player}))
