"""Checking an export: its dice against their commitments, and an archive against the rules."""

import hashlib
import time
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import jsonpatch
from jsonpointer import JsonPointerException
from pydantic import ValidationError
from pydantic_core import from_json, to_json

from campaigns.core.dice import Dice, Roll, commitment, face
from campaigns.core.errors import Refusal, Unreadable
from campaigns.core.events import PUBLIC, Event
from campaigns.core.files import explain
from campaigns.core.game import AnyGame, Campaign
from campaigns.games import find_game
from campaigns.referee import states
from campaigns.referee.archive.layout import Export, ExportedPosition, Limits, SealedDice, Whole
from campaigns.referee.archive.spool import Spool
from campaigns.referee.workers.jobs import edit_all
from campaigns.store.values import Deed, Entry, SavedState

FROM_NONSENSE = (
    ArithmeticError,
    AssertionError,
    AttributeError,
    LookupError,
    RuntimeError,
    StopIteration,
    TypeError,
    ValueError,
)
"""What rules raise on a position that no game could reach."""


class Mismatch(Refusal):
    """An export contradicts itself."""


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Mismatch(otherwise)


def check_dice(export: Export) -> None:
    logged: dict[int, Any] = defaultdict(hashlib.sha256)
    for number, entry in enumerate(export.log, start=1):
        if entry.rolls and not 1 <= entry.secret <= len(export.dice):
            raise Mismatch(f"Log entry {number}: its rolls belong to no commitment.")
        for roll in entry.rolls:
            logged[entry.secret].update(to_json(roll))
    for number, sealed in enumerate(export.dice, start=1):
        if _checked_rolls(f"Dice entry {number}", sealed) != logged[number].digest():
            raise Mismatch(f"Dice entry {number}: its rolls are not the ones in the log.")


def _checked_rolls(place: str, sealed: SealedDice) -> bytes:
    """A hash of them, to compare with the log's."""
    if sealed.secret is not None and commitment(sealed.secret) != sealed.commitment:
        raise Mismatch(f"{place}: the secret does not match the commitment {sealed.commitment}.")
    counts, digest = Counter[str](), hashlib.sha256()
    for roll in sealed.rolls:
        stream = roll.label.rpartition(":")[0]
        counts[stream] += 1
        if roll.label != f"{stream}:{counts[stream]}":
            raise Mismatch(f"{place}: {roll.label} stands where {stream}:{counts[stream]} should.")
        if not 1 <= roll.value <= roll.sides:
            raise Mismatch(f"{place}: {roll.label} shows {roll.value} on a d{roll.sides}.")
        if sealed.secret is not None:
            due = face(sealed.secret, roll.label, roll.sides)
            if due != roll.value:
                raise Mismatch(f"{place}: {roll.label} is given as {roll.value}, but is {due}.")
        digest.update(to_json(roll))
    return digest.digest()


class Checked(NamedTuple):
    parent: int
    turn: int
    saved: SavedState


@dataclass(slots=True)
class Walk:
    """An archive's history, as far as it has been checked."""

    positions: Spool[Checked]
    current: int = 0
    not_replayed: int = 0
    """How many positions were reached under older rules, and so could only be read."""

    def at(self, number: int) -> Checked:
        return self.positions[number - 1]


def replay(export: Export, whole: Whole, scratch: Path, limits: Limits) -> Walk:
    """Play every entry again from the position before it, and compare."""
    game, give_up_at = find_game(export.game), time.monotonic() + limits.seconds
    states.require_known(game, 1, export.rules_version)
    walk, listed = Walk(Spool(scratch / "positions")), _unpatched(game, whole.positions, limits)
    state = None
    for number, entry in enumerate(export.log, start=1):
        if time.monotonic() > give_up_at:
            raise limits.refusal()
        position = next(listed, None) if entry.deed.makes_position else None
        try:
            if entry.deed.makes_position:
                state = _advance(game, export, entry, walk, state, position)
            else:
                made = range(1, len(walk.positions) + 1)
                allowed = made if entry.deed is Deed.RESTORE else [walk.current]
                require(entry.position in allowed and not entry.rolls, "it is out of place.")
                if entry.position != walk.current:
                    state = states.load(game, walk.at(entry.position).saved)
        except Refusal as refusal:
            place = f"Log entry {number} ({entry.deed}, turn {entry.turn})"
            raise Mismatch(f"{place}: {refusal}") from None
        walk.current = entry.position
    require(walk.current and next(listed, None) is None, "The log is incomplete.")
    require(walk.at(walk.current).turn == export.turn, "The file's turn is not where its log ends.")
    return walk


def _unpatched(
    game: AnyGame, positions: Iterable[ExportedPosition], limits: Limits
) -> Iterator[tuple[ExportedPosition, Any]]:
    """Each position with its state, brought up to this release's format."""
    tree = None
    for number, at in enumerate(positions, start=1):
        states.require_known(game, at.state_format, at.rules_version)
        try:
            tree = at.state if at.patch is None else jsonpatch.apply_patch(tree, at.patch, True)
            if len(text := to_json(tree)) > limits.piece_bytes:
                raise limits.refusal()
            state = game.load(text, at.state_format)
        except ValidationError as error:
            raise Unreadable(explain(error, f"Position {number}")) from None
        except (jsonpatch.JsonPatchException, JsonPointerException, *FROM_NONSENSE):
            raise Unreadable(f"Position {number} cannot be put together.") from None
        yield at, state


def _advance(
    game: AnyGame,
    export: Export,
    entry: Entry,
    walk: Walk,
    before: Any,
    position: tuple[ExportedPosition, Any] | None,
) -> Any:
    """Check the entry that makes the next position, and return its state."""
    assert export.whole
    if position is None:
        raise Mismatch("its position is missing.")
    at, state = position
    follows = (at.number, at.parent) == (len(walk.positions) + 1, walk.current)
    require(follows and entry.position == at.number, "it does not follow from the entry before.")
    require((entry.deed is Deed.START) == (before is None), "a game starts once, and first.")
    version, stored = min(at.rules_version, export.rules_version), game.dump(state)
    try:
        if version == game.rules_version:
            after = game.dump(_redo(game, export.whole, entry, before))
            same = after == stored or from_json(after) == from_json(stored)
            require(same, "the rules give another position.")
            state, stored = (state, stored) if after == stored else (game.load(after), after)
        else:
            walk.not_replayed += 1
            game.status(game.view(state, PUBLIC))
    except FROM_NONSENSE:
        raise Mismatch("its position makes no sense.") from None
    earliest = walk.at(at.parent).turn if at.parent else 0
    require(earliest <= game.turn(state) < 2**31, "its turn is out of order.")
    saved = states.pack(stored, game.state_format, version)
    walk.positions.append(Checked(at.parent, game.turn(state), saved))
    return state


class _RecordedDice(Dice):
    """Gives back an entry's rolls, provided that the rules ask for exactly those."""

    def __init__(self, rolls: Sequence[Roll]) -> None:
        super().__init__("")
        self.left = deque(rolls)

    def roll(self, sides: int, stream: str) -> int:
        roll = self.left.popleft() if self.left else None
        if roll is None or (roll.label.rpartition(":")[0], roll.sides) != (stream, sides):
            raise Mismatch(f"the rules roll a d{sides} for {stream}, which is not recorded.")
        self.rolls.append(roll)
        return roll.value


def _redo(game: AnyGame, whole: Whole, entry: Entry, state: Any) -> Any:
    if entry.deed is Deed.START:
        seeds = [roll.value for roll in entry.rolls]
        require(seeds == [whole.setup.seed], "the set-up is not the one rolled.")
        return game.start(whole.setup)
    dice = _RecordedDice(entry.rolls)
    events = _act(game, state, entry, dice)
    require(not dice.left, "it records more dice than the rules roll.")
    # An edit's entry opens with the referee's own notice.
    told = (
        entry.events[len(entry.events) - len(events) :] if entry.deed is Deed.EDIT else entry.events
    )
    if not any(event.kind for event in told):
        events = [event.in_words for event in events]
    require(tuple(events) == told, "the rules tell it otherwise.")
    return state


def _act(game: AnyGame, state: Any, entry: Entry, dice: Dice) -> Sequence[Event]:
    if entry.deed is Deed.ORDER:
        return game.apply(state, entry.seat, game.parse(entry.text), dice).events
    if entry.deed is Deed.EDIT:
        return edit_all(game, state, entry.text.splitlines())
    if not isinstance(game, Campaign):
        raise Mismatch("only a campaign has such entries.")
    if entry.deed is Deed.ADMIT:
        return game.admit(state, entry.seat)
    if entry.deed is Deed.FINISH_FRONTS:
        return game.finish_fronts(state, dice)
    orders = {seat: [game.parse(line) for line in given] for seat, given in entry.orders.items()}
    return [
        *edit_all(game, state, entry.edits_before),
        *game.resolve(state, orders, dice),
        *edit_all(game, state, entry.edits_after),
    ]
