"""Checking an export: its dice against their commitments, and an archive against the rules."""

import json
from collections import Counter, deque
from collections.abc import Sequence
from typing import Any

from campaigns.core.dice import Dice, Roll, commitment, face
from campaigns.core.errors import Refusal
from campaigns.core.events import Event
from campaigns.core.game import AnyGame, Campaign
from campaigns.games import find_game
from campaigns.referee.exports import Export, SealedDice, Whole, rolls_of
from campaigns.store.values import Deed, Entry


class Mismatch(Refusal):
    """An export contradicts itself."""


def check_dice(export: Export) -> None:
    for number, sealed in enumerate(export.dice, start=1):
        _check_seal(f"Dice entry {number}", sealed)
        if sealed.rolls != rolls_of(number, export.log):
            raise Mismatch(f"Dice entry {number}: its rolls are not the ones in the log.")
    for number, entry in enumerate(export.log, start=1):
        if entry.rolls and not 1 <= entry.secret <= len(export.dice):
            raise Mismatch(f"Log entry {number}: its rolls belong to no commitment.")


def _check_seal(place: str, sealed: SealedDice) -> None:
    if sealed.secret is not None and commitment(sealed.secret) != sealed.commitment:
        raise Mismatch(f"{place}: the secret does not match the commitment {sealed.commitment}.")
    counts: Counter[str] = Counter()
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


def can_replay(export: Export) -> bool:
    running = find_game(export.game).rules_version
    versions = {at.rules_version for at in export.whole.positions} if export.whole else set()
    return versions | {export.rules_version} == {running} and export.whole is not None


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


def replay(export: Export) -> None:
    """Play every entry again from the position before it, and compare."""
    assert export.whole, "only an archive can be replayed"
    game = find_game(export.game)
    positions = {at.number: at for at in export.whole.positions}
    replayed: dict[int, str] = {}
    current = 0
    for number, entry in enumerate(export.log, start=1):
        try:
            if entry.deed in (Deed.NOTE, Deed.RESTORE):
                allowed = {current} if entry.deed is Deed.NOTE else replayed
                _require(entry.position in allowed and not entry.rolls, "it is out of place.")
            else:
                stored = positions.get(entry.position)
                if stored is None or stored.parent != current or entry.position in replayed:
                    raise Mismatch("it does not follow from the entry before.")
                after = _redo(game, export.whole, entry, replayed.get(current))
                _require(json.loads(after) == stored.state, "the rules give another position.")
                replayed[entry.position] = after
        except Refusal as refusal:
            place = f"Log entry {number} ({entry.deed}, turn {entry.turn})"
            raise Mismatch(f"{place}: {refusal}") from None
        current = entry.position
    _require(bool(current) and replayed.keys() == positions.keys(), "The log is incomplete.")
    state = game.load(replayed[current])
    _require(game.turn(state) == export.turn, "The file's turn is not where its log ends.")
    won = game.result(state)
    _require(export.result is None or won in (None, export.result), "The result is not the game's.")


def _redo(game: AnyGame, whole: Whole, entry: Entry, before: str | None) -> str:
    if entry.deed is Deed.START or before is None:
        seeds = [roll.value for roll in entry.rolls]
        _require(
            before is None and seeds == [whole.setup.seed], "the set-up is not the one rolled."
        )
        return game.dump(game.start(whole.setup))
    state, dice = game.load(before), _RecordedDice(entry.rolls)
    events = _act(game, state, entry, dice)
    _require(not dice.left, "it records more dice than the rules roll.")
    # An edit's entry opens with the referee's own notice.
    told = (
        entry.events[len(entry.events) - len(events) :] if entry.deed is Deed.EDIT else entry.events
    )
    _require(tuple(events) == told, "the rules tell it otherwise.")
    return game.dump(state)


def _act(game: AnyGame, state: Any, entry: Entry, dice: Dice) -> Sequence[Event]:
    if entry.deed is Deed.ORDER:
        return game.apply(state, entry.seat, game.parse(entry.text), dice).events
    if entry.deed is Deed.EDIT:
        return [event for line in entry.text.splitlines() for event in game.edit(state, line)]
    if not isinstance(game, Campaign):
        raise Mismatch("only a campaign has such entries.")
    if entry.deed is Deed.ADMIT:
        return game.admit(state, entry.seat)
    if entry.deed is Deed.FINISH_FRONTS:
        return game.finish_fronts(state, dice)
    orders = {seat: [game.parse(line) for line in given] for seat, given in entry.orders.items()}
    return game.resolve(state, orders, dice)


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise Mismatch(otherwise)
