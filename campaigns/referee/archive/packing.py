"""Writing an export from a match's rows. This is a worker's job."""

import gzip
import shutil
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, islice
from pathlib import Path
from typing import Any

from pydantic_core import from_json, to_json

from campaigns.core.dice import Roll
from campaigns.core.events import Viewer, seen_by
from campaigns.referee import states
from campaigns.referee.archive import layout, long_json, patches
from campaigns.referee.archive.spool import Spool
from campaigns.store.values import Deed, Entry, SavedState


@dataclass(frozen=True, slots=True)
class Rows:
    head: Mapping[str, Any]
    """The export's short keys."""
    seals: Sequence[tuple[str, str | None]]
    """Each commitment, with its secret once that is revealed."""
    log: Spool[tuple[str]]


@dataclass(frozen=True, slots=True)
class WholeRows:
    head: Mapping[str, Any]
    sheets: Spool[tuple[int, str, tuple[str, ...]]]
    snapshots: Spool[tuple[int, int, int, bytes]]


def write_record(target: Path, scratch: Path, rows: Rows, viewer: Viewer, view: bytes) -> None:
    revealed = {number for number, (_, secret) in enumerate(rows.seals, 1) if secret}
    known = (_as_known_to(viewer, entry, revealed) for entry in _entries(rows))
    log = Spool(scratch / "log", filter(None, known))
    _write(target, scratch, rows, log, {"view": view, "whole": None})


def write_archive(target: Path, scratch: Path, rows: Rows, whole: WholeRows) -> None:
    log = Spool(scratch / "log", _entries(rows))
    # Play may have gone on while the rows were copied.
    count = sum(entry.deed.makes_position for entry in log)
    sheets = (sheet for sheet in whole.sheets if sheet[0] <= rows.head["turn"])
    orders = (
        (turn, {seat: given for _, seat, given in of_turn})
        for turn, of_turn in groupby(sheets, key=lambda sheet: sheet[0])
    )
    long = {"orders": long_json.Pairs(orders), "positions": _positions(whole, count)}
    _write(target, scratch, rows, log, {"view": None, "whole": {**whole.head, **long}})


def pack(plain: Path) -> Path:
    packed = plain.with_name(f"{plain.name}.gz")
    with plain.open("rb") as source, gzip.open(packed, "wb", compresslevel=6) as target:
        shutil.copyfileobj(source, target)
    return packed


def _entries(rows: Rows) -> Iterator[Entry]:
    return (layout.ENTRIES.validate_json(stored) for (stored,) in rows.log)


def _write(
    target: Path, scratch: Path, rows: Rows, log: Spool[Entry], rest: Mapping[str, Any]
) -> None:
    rolls: dict[int, Spool[Roll]] = defaultdict(lambda: Spool(scratch / "rolls"))
    for entry in log:
        if entry.rolls:
            rolls[entry.secret].extend(entry.rolls)
    dice = (
        {"commitment": commitment, "secret": secret, "rolls": iter(rolls.get(number, ()))}
        for number, (commitment, secret) in enumerate(rows.seals, start=1)
    )
    with target.open("wb") as file:
        file.writelines(long_json.written({**rows.head, "dice": dice, "log": iter(log), **rest}))


def _positions(whole: WholeRows, count: int) -> Iterator[bytes]:
    """The first and the last are whole, and so is any whose patch would be no shorter."""
    before = None
    for number, (parent, *stored) in enumerate(islice(whole.snapshots, count), start=1):
        saved = SavedState._make(stored)
        text = states.unpack(saved)
        state = from_json(text)
        patch = None if number in (1, count) else list(patches.changes(before, state))
        is_whole = patch is None or len(to_json(patch)) >= len(text)
        yield to_json(
            {
                "number": number,
                "parent": parent,
                "rules_version": saved.rules_version,
                "state_format": saved.format,
                **({"state": state} if is_whole else {"patch": patch}),
            }
        )
        before = state


def _as_known_to(viewer: Viewer, entry: Entry, revealed: set[int]) -> Entry | None:
    """Built afresh, without position numbers: they would count other seats' secret orders."""
    events = tuple(seen_by(viewer, entry.events))
    rolls = entry.rolls if entry.secret in revealed else ()
    mine = entry.seat == viewer
    # A repeated order would tell that another was taken back, perhaps in secret.
    if not rolls and (entry.repeated or not (events or mine)):
        return None
    return Entry(
        entry.deed,
        entry.at,
        entry.turn,
        position=0,
        actor=entry.actor,
        seat=entry.seat,
        text=entry.text if mine or entry.deed is Deed.RESOLVE else "",
        orders={seat: given for seat, given in entry.orders.items() if seat == viewer},
        events=events,
        secret=entry.secret,
        rolls=rolls,
    )
