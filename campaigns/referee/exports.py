"""A match as a file. A record is what one viewer may know; an archive is the whole game."""

import asyncio
import gzip
import io
import json
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, ValidationError

from campaigns.core.dice import Roll
from campaigns.core.errors import Forbidden, Illegal, Unreadable
from campaigns.core.events import ALL_SEEING, PUBLIC, Viewer, seen_by
from campaigns.core.files import explain, read_text
from campaigns.core.game import Result, Setup
from campaigns.referee.messages import Attachment, Reply, say
from campaigns.referee.sitting import Sitting
from campaigns.store.values import FORMAT, Count, Deed, Entry, Person, Phase, Settings

MAX_UPLOAD_BYTES = 10 * 1024 * 1024
MAX_EXPORT_BYTES = 128 * 1024 * 1024
_COMPRESS_ABOVE = 8 * 1024 * 1024

# What an import puts straight into a column must fit one.
Hex64 = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
Text = Annotated[str, Field(pattern=r"^[^\x00]+$")]


@dataclass(frozen=True, slots=True)
class SealedDice:
    commitment: Hex64
    secret: Hex64 | None
    rolls: tuple[Roll, ...]


@dataclass(frozen=True, slots=True)
class ExportedSeat:
    name: Text
    player: Person | None
    since: Count = 0


@dataclass(frozen=True, slots=True)
class ExportedPosition:
    number: int
    parent: int
    rules_version: Count
    state: Any


@dataclass(frozen=True, slots=True)
class ExportedRequest:
    seat: Text
    text: Text
    answered: bool


@dataclass(frozen=True, slots=True)
class Whole:
    """What an archive has and a record lacks."""

    setup: Setup
    settings: Settings
    opening: int
    orders: dict[Count, dict[Text, tuple[str, ...]]]
    requests: tuple[ExportedRequest, ...]
    positions: tuple[ExportedPosition, ...]


class Export(BaseModel):
    format: int
    kind: Literal["record", "archive"]
    game: str
    rules_version: int
    name: str
    turn: int
    result: Result | None
    seats: tuple[ExportedSeat, ...]
    dice: tuple[SealedDice, ...]
    log: tuple[Entry, ...]
    view: Any = None
    whole: Whole | None = None


async def export(s: Sitting, kind: str | None = None) -> Reply:
    """By default, the fullest file that the asker may have."""
    s.require_started()
    may_have_all = s.match.phase is Phase.OVER or s.viewer is ALL_SEEING
    if kind == "archive" and not may_have_all:
        raise Forbidden(
            "An archive holds every player's secrets. Until the game is over it goes only to a GM "
            "without a seat. A record holds all that you may know."
        )
    whole = may_have_all and kind != "record"
    made = (
        await archive(s) if whole else await record(s, s.seat_held.name if s.seat_held else PUBLIC)
    )
    data, filename = await asyncio.to_thread(encode, made), f"game-{s.match.id}-{made.kind}.json"
    if len(data) > _COMPRESS_ABOVE:
        data, filename = await asyncio.to_thread(gzip.compress, data), f"{filename}.gz"
    if len(data) > MAX_UPLOAD_BYTES:
        raise Illegal(
            f"It is too large for Discord. The host can run: olympus export {s.match.id} FILE"
        )
    told = say("The {} of {}. `olympus verify` checks its dice.", made.kind, s.match.name)
    return Reply([told], files=[Attachment(filename, data)])


async def record(s: Sitting, viewer: Viewer) -> Export:
    revealed = {row.number for row in await s.history.secrets() if row.revealed}
    known = (_as_known_to(viewer, entry, revealed) for entry in await s.history.entries())
    made = await _export(s, "record", [entry for entry in known if entry])
    made.seats = tuple(ExportedSeat(seat.name, seat.player) for seat in made.seats)
    made.view = s.game.view_json(await s.view(viewer))
    return made


def _as_known_to(viewer: Viewer, entry: Entry, revealed: set[int]) -> Entry | None:
    """Built afresh, without position numbers: they would count other seats' secret orders."""
    events = tuple(seen_by(viewer, entry.events))
    rolls = entry.rolls if entry.secret in revealed else ()
    mine = entry.seat == viewer
    if not (events or rolls or mine):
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


async def archive(s: Sitting) -> Export:
    match = s.match
    s.require_started()
    made = await _export(s, "archive", await s.history.entries())
    orders: dict[int, dict[str, tuple[str, ...]]] = {}
    for sheet in await s.history.sheets():
        orders.setdefault(sheet.turn, {})[sheet.seat] = sheet.orders
    snapshots = await s.history.snapshots()
    made.whole = Whole(
        match.setup,
        match.settings,
        match.opening,
        orders,
        tuple(ExportedRequest(r.seat, r.text, r.answered) for r in await s.history.requests()),
        await asyncio.to_thread(
            tuple,
            (
                ExportedPosition(at.number, at.parent, at.rules_version, json.loads(at.state))
                for at in snapshots
            ),
        ),
    )
    return made


async def _export(s: Sitting, kind: Literal["record", "archive"], log: Sequence[Entry]) -> Export:
    match = s.match
    return Export(
        format=FORMAT,
        kind=kind,
        game=match.game_id,
        rules_version=s.game.rules_version,
        name=match.name,
        turn=match.turn,
        result=match.result if match.phase is Phase.OVER else None,
        seats=tuple(ExportedSeat(seat.name, seat.person, seat.since) for seat in match.seats),
        dice=tuple(
            SealedDice(
                row.commitment, row.secret if row.revealed else None, rolls_of(row.number, log)
            )
            for row in await s.history.secrets()
        ),
        log=tuple(log),
    )


def rolls_of(secret: int, log: Sequence[Entry]) -> tuple[Roll, ...]:
    return tuple(roll for entry in log if entry.secret == secret for roll in entry.rolls)


def encode(made: Export) -> bytes:
    return made.model_dump_json(indent=1 if made.kind == "record" else None).encode()


def decode(data: bytes, filename: str) -> Export:
    if filename.lower().endswith(".gz"):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_EXPORT_BYTES + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise Unreadable(f"The file cannot be unpacked: {error}.") from None
    try:
        made = Export.model_validate_json(read_text(data, MAX_EXPORT_BYTES))
    except ValidationError as error:
        raise Unreadable(f"This is not an export.\n{explain(error, 'File')}") from None
    if made.format > FORMAT:
        raise Unreadable(f"The file has format {made.format}, which needs a newer Olympus Referee.")
    return made
