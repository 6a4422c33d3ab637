"""A player's private draft and notes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from campaigns.core.desk import MAX_NOTE_LENGTH, MAX_NOTES, Jottings
from campaigns.core.errors import Illegal
from campaigns.core.events import seen_by
from campaigns.core.names import counted, new_text
from campaigns.referee import seals
from campaigns.referee.flows import moves, phases
from campaigns.referee.messages import Line, Reply, reply, say
from campaigns.referee.sitting import Sitting
from campaigns.referee.workers import jobs


def current(s: Sitting, view: Any) -> Jottings:
    seat = s.own_seat()
    is_current = seat.drafted_for == s.game.occasion(view)
    return seat.jottings if is_current else replace(seat.jottings, draft=())


async def redraft(s: Sitting, request: Sequence[str]) -> None:
    seat = phases.playing_seat(s)
    view = await s.view(seat.name)
    before = current(s, view).draft
    draft = await s.think(jobs.redraft, s.game, await s.saved(), seat.name, before, request)
    seat.jottings, seat.drafted_for = (
        replace(seat.jottings, draft=tuple(draft)),
        s.game.occasion(view),
    )


async def accept(s: Sitting) -> list[Line]:
    seat = phases.playing_seat(s)
    draft = current(s, await s.view(seat.name)).draft
    saved, dice = await s.saved(), await seals.dice(s)
    steps, left = await s.think(jobs.play_draft, s.game, saved, seat.name, draft, dice)
    seat.jottings = replace(seat.jottings, draft=tuple(left) if steps else ())
    if steps:
        seat.missed, seat.computer = 0, False
        await moves.keep(s, seat.name, steps)
    eventful = (step for step in steps if step.rolls or step.revealed)
    told = [say("- {}", it.text) for step in eventful for it in seen_by(seat.name, step.events)]
    rest = f" {len(left)} did not follow." if left else ""
    return [*told, say("Gave {}.{}", counted(len(steps), "order"), rest)]


async def note(s: Sitting, place: str, words: str) -> Reply:
    """Without words, it rubs a note out."""
    seat = s.own_seat()
    s.require_running()
    place = s.game.note_place(await s.view(seat.name), place)
    notes = dict(seat.jottings.notes) | {place: new_text(words, "a note", MAX_NOTE_LENGTH)}
    kept = tuple(it for it in notes.items() if it[1])
    if len(kept) > MAX_NOTES:
        raise Illegal(f"The limit is {MAX_NOTES} notes. Rub one out first.")
    seat.jottings = replace(seat.jottings, notes=kept)
    return reply("{} is marked, for your eyes only." if notes[place] else "{} has no note.", place)
