"""What an export holds. A record is what one viewer may know; an archive is the whole game."""

import gzip
import zlib
from dataclasses import dataclass
from math import inf
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AwareDatetime, BaseModel, Field, InstanceOf, TypeAdapter, ValidationError

from campaigns.core.dice import Roll
from campaigns.core.errors import TooNew, Unreadable
from campaigns.core.files import explain
from campaigns.core.rules import Result, Setup
from campaigns.referee.archive.long_json import Long, Reader, Shape, TooLong
from campaigns.referee.archive.patches import Change
from campaigns.referee.archive.spool import Spool
from campaigns.store.values import ContestTerms, Count, Entry, Person, Settings, UserId, Verdict

FORMAT = 2
MAX_REQUEST_LENGTH = 1000
ENTRIES = TypeAdapter(Entry)

# What an import puts straight into a column must fit one.
Hex64 = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
Text = Annotated[str, Field(pattern=r"^[^\x00]+$")]
Version = Annotated[int, Field(ge=1, lt=2**31)]
Sheets = tuple[Count, dict[Text, tuple[str, ...]]]
"""A turn, and each seat's orders for it."""


@dataclass(frozen=True, slots=True)
class Limits:
    """The host's own commands have none."""

    unpacked_bytes: float = inf
    piece_bytes: float = inf
    """One position, or one entry of the log."""
    seconds: float = inf

    def refusal(self) -> Unreadable:
        return Unreadable(
            f"The limits here are {self.unpacked_bytes / 2**20:g} MiB unpacked, "
            f"{self.piece_bytes / 2**20:g} MiB for one position, and {self.seconds / 60:g} minutes "
            "of checking. The bot's host can load any archive with: olympus import FILE"
        )


NO_LIMITS = Limits()
DISCORD_LIMITS = Limits(unpacked_bytes=128 * 2**20, piece_bytes=8 * 2**20, seconds=300)
MAX_UPLOAD_BYTES = 10 * 2**20


class SealedDice(BaseModel):
    commitment: Hex64
    secret: Hex64 | None
    rolls: InstanceOf[Spool[Roll]]


@dataclass(frozen=True, slots=True)
class ExportedSeat:
    name: Text
    player: Person | None
    since: Count = 0
    deputy: Person | None = None
    former: str = ""
    caretaker: bool = False


@dataclass(frozen=True, slots=True)
class ExportedPosition:
    number: int
    parent: int
    rules_version: Version
    state_format: Version = 1
    state: Any = None
    patch: list[Change] | None = None
    """Instead of `state`: the changes from the position that is listed before it."""


@dataclass(frozen=True, slots=True)
class ExportedRequest:
    seat: Text
    text: Annotated[Text, Field(max_length=MAX_REQUEST_LENGTH)]
    answered: bool


@dataclass(frozen=True, slots=True)
class ExportedEvent:
    turn: Count
    words: Annotated[str, Field(pattern=r"^[^\x00]*$")]
    edits: tuple[str, ...]


@dataclass(frozen=True)
class ExportedContest:
    """Its board game is an export of its own, so this holds the result, if there is one."""

    terms: ContestTerms
    verdict: Verdict | None
    opened_on: Count
    settled_on: Count | None


class Whole(BaseModel):
    """What an archive has and a record lacks."""

    setup: Setup
    settings: Settings
    opening: int
    held: bool = False
    """The last player-turn awaits a GM's approval."""
    rest_until: AwareDatetime | None = None
    gms: tuple[Person, ...] = ()
    overseers: tuple[UserId, ...] = ()
    requests: tuple[ExportedRequest, ...]
    prepared_events: tuple[ExportedEvent, ...] = ()
    contests: tuple[ExportedContest, ...] = ()
    orders: InstanceOf[Spool[Sheets]]
    positions: InstanceOf[Spool[ExportedPosition]]


class Export(BaseModel):
    format: Version
    kind: Literal["record", "archive"]
    game: str
    rules_version: Version
    name: str
    turn: int
    result: Result | None
    seats: tuple[ExportedSeat, ...]
    dice: tuple[SealedDice, ...]
    log: InstanceOf[Spool[Entry]]
    view: Any = None
    whole: Whole | None = None


def _require_known_format(number: object) -> None:
    if isinstance(number, int) and number > FORMAT:
        raise TooNew(f"The file has format {number}, which needs a newer Olympus Referee.")


_SHAPE: Shape = {
    "format": _require_known_format,
    "dice": [{"rolls": Long(TypeAdapter(Roll))}],
    "log": Long(ENTRIES),
    "whole": {
        "orders": Long(TypeAdapter(Sheets), pairs=True),
        "positions": Long(TypeAdapter(ExportedPosition)),
    },
}


def is_packed(filename: str) -> bool:
    return filename.lower().endswith(".gz")


def read(path: Path, scratch: Path, limits: Limits = NO_LIMITS) -> Export:
    """Its long lists are kept in the folder `scratch`, and last as long as that does."""
    try:
        with gzip.open(path) if is_packed(path.name) else path.open("rb") as file:
            reader = Reader(file, scratch / "read", limits.unpacked_bytes, limits.piece_bytes)
            return Export.model_validate(reader.document(_SHAPE))
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise Unreadable(f"The file cannot be unpacked: {error}.") from None
    except ValidationError as error:
        raise Unreadable(f"This is not an export.\n{explain(error, 'File')}") from None
    except TooLong:
        raise limits.refusal() from None
