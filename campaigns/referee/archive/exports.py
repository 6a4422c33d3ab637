"""Giving a match out: to whoever may have it in Discord, or whole to the host."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pydantic_core import to_json

from campaigns.core.errors import Forbidden, Illegal
from campaigns.core.events import ALL_SEEING, PUBLIC
from campaigns.referee.archive import packing
from campaigns.referee.archive.layout import (
    DISCORD_LIMITS,
    FORMAT,
    MAX_UPLOAD_BYTES,
    ExportedContest,
    ExportedEvent,
    ExportedRequest,
    ExportedSeat,
)
from campaigns.referee.archive.spool import Spool
from campaigns.referee.flows.secret_orders import interludes
from campaigns.referee.messages import Attachment, Reply, say
from campaigns.referee.sitting import Sitting
from campaigns.referee.workers.pools import CLERKS
from campaigns.store import bulk
from campaigns.store.values import Phase

_COMPRESS_ABOVE = 8 * 2**20


async def export(s: Sitting, kind: str | None = None) -> Reply:
    """By default, the fullest file that the asker may have."""
    s.require_started()
    whole = kind != "record" and (s.match.phase is Phase.OVER or s.viewer is ALL_SEEING)
    if kind == "archive" and not whole:
        raise Forbidden(
            "An archive holds every player's secrets. Until the game is over it goes only to a GM "
            "without a seat. A record holds all that you may know."
        )
    CLERKS.require_room()
    kind = "archive" if whole else "record"
    too_large = Illegal(
        f"It is too large for Discord. The host can run: olympus export {s.match.id} FILE"
    )
    with TemporaryDirectory() as folder:
        file = await (write_archive if whole else _write_record)(s, Path(folder))
        if file.stat().st_size > DISCORD_LIMITS.unpacked_bytes:
            raise too_large
        if file.stat().st_size > _COMPRESS_ABOVE:
            file = await CLERKS.run(packing.pack, file)
        if file.stat().st_size > MAX_UPLOAD_BYTES:
            raise too_large
        attached = Attachment(file.name, await s.compute(file.read_bytes))
    told = say("The {} of {}. `olympus verify` checks its dice.", kind, s.match.name)
    return Reply([told], files=[attached])


async def write_archive(s: Sitting, scratch: Path) -> Path:
    """Write it into the empty folder `scratch`."""
    s.require_started()
    match, database = s.match, s.history.database
    requests = [ExportedRequest(r.seat, r.text, r.answered) for r in await s.history.requests()]
    head = {
        "setup": match.setup,
        "settings": match.settings,
        "opening": match.opening,
        "held": match.phase is Phase.HELD,
        "rest_until": match.rest_until,
        "gms": match.gms,
        "overseers": [*match.overseers, *([s.actor.person.id] if s.unnoted_overseer else [])],
        "requests": requests,
        "prepared_events": [
            ExportedEvent(it.turn, it.words, it.edits) for it in await s.history.prepared_events()
        ],
        "contests": [
            ExportedContest(
                it.terms, await interludes.verdict_of(s, it), it.opened_on, it.settled_on
            )
            for it in await s.history.contests()
        ],
    }
    seats = [
        ExportedSeat(
            it.name, it.person, it.since, it.deputy, it.former, it.computer and bool(it.person)
        )
        for it in match.seats
    ]
    rows = await _rows(s, scratch, "archive", seats)
    sheets = await _spooled(scratch, bulk.sheet_pages(database, match.id))
    snapshots = await _spooled(scratch, bulk.snapshot_pages(database, match.id))
    file, whole = (
        scratch / f"game-{match.id}-archive.json",
        packing.WholeRows(head, sheets, snapshots),
    )
    await CLERKS.run(packing.write_archive, file, scratch, rows, whole)
    return file


async def _write_record(s: Sitting, scratch: Path) -> Path:
    viewer = s.seat_held.name if s.seat_held else PUBLIC
    seats = [ExportedSeat(seat.name, seat.person) for seat in s.match.seats]
    rows = await _rows(s, scratch, "record", seats)
    view = await s.view(viewer)
    shown = await s.compute(lambda: to_json(s.game.view_json(view)))
    file = scratch / f"game-{s.match.id}-record.json"
    await CLERKS.run(packing.write_record, file, scratch, rows, viewer, shown)
    return file


async def _rows(s: Sitting, scratch: Path, kind: str, seats: list[ExportedSeat]) -> packing.Rows:
    match, secrets = s.match, await s.history.secrets()
    head = {
        "format": FORMAT,
        "kind": kind,
        "game": match.game_id,
        "rules_version": s.game.rules_version,
        "name": match.name,
        "turn": match.turn,
        "result": match.result if match.phase is Phase.OVER else None,
        "seats": seats,
    }
    seals = [(row.commitment, row.secret if row.revealed else None) for row in secrets]
    log = bulk.log_pages(s.history.database, match.id, await s.history.last_log_id())
    await s.history.release()
    return packing.Rows(head, seals, await _spooled(scratch, log))


async def _spooled(scratch: Path, pages: bulk.Pages) -> Spool[Any]:
    spool: Spool[Any] = Spool(scratch / "rows")
    async for page in pages:
        spool.extend(page)
    return spool
