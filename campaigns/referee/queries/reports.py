"""Panels, pictures, reports, the chronicle and the log."""

from typing import Any

from campaigns.core.errors import Illegal
from campaigns.core.events import BOARD, PUBLIC, Subject, seen_by
from campaigns.core.names import counted
from campaigns.referee import status
from campaigns.referee.controls import Action, Button
from campaigns.referee.flows.secret_orders import news
from campaigns.referee.gm import rollback
from campaigns.referee.messages import Reply, as_told_to, paragraphs, plain, say, section_lines
from campaigns.referee.sitting import Sitting
from campaigns.store.values import Deed

_AUDITED = (Deed.EDIT, Deed.ADMIT, Deed.RESTORE, Deed.AMEND, Deed.ANSWER, Deed.NOTE)


async def own_view(s: Sitting) -> Any:
    return await s.flow.view(s)


async def panel(s: Sitting) -> Reply:
    view = await s.flow.view(s)
    shown = await s.compute(s.game.panel, view)
    lines = [say("### {}", status.line(s, view)), *section_lines(shown)]
    return await s.flow.panel(s, view, lines)


async def picture(
    s: Sitting, subject: Subject = BOARD, turn: int | None = None, back: int = 0
) -> Reply:
    if turn is None and not back:
        view = await s.flow.view(s)
        caption = status.line(s, view)
    else:
        position = s.match.position if turn is None else await rollback.position_of_turn(s, turn)
        position = await _steps_before(s, position, back) if back else position
        view, then = await s.view(s.viewer, position), (await s.history.snapshot(position)).turn
        caption = s.flow.looking_back.format(turn=then, status=s.game.status(view))
    subject = s.game.noted(subject, seat.jottings) if (seat := s.seat_held) else subject
    return Reply([plain(caption)], illustrations=[s.illustration(view, subject)])


async def seat_name(s: Sitting, typed: str) -> str:
    return s.seat(typed).name


async def card(s: Sitting, seat: str) -> Reply:
    view = await s.flow.view(s)
    card, words = s.campaign.card(view, name := s.seat(seat).name)
    return Reply(
        [say("### {}", name), *paragraphs(words)], illustrations=[s.illustration(view, card)]
    )


async def _steps_before(s: Sitting, position: int, steps: int) -> int:
    """Secret orders are no steps, or counting back would count them."""
    s.require_started()
    made = (e for e in await s.standing_entries() if e.deed.makes_position)
    shown = [entry.position for entry in made if entry.position <= position and not entry.silent]
    if steps >= len(shown):
        raise Illegal(f"From there you can go back {counted(len(shown) - 1, 'step')}.")
    return shown[-1 - steps]


async def report(s: Sitting, turn: int | None = None) -> Reply:
    """A seat's private news of one turn: by default the last, with anything since."""
    seat = s.own_seat().name
    s.require_started()
    now = s.match.turn
    if turn is not None and not 1 <= turn <= now:
        raise Illegal(f"Choose a turn from 1 to {now}.")
    turns = range(max(now - 1, 1), now + 1) if turn is None else range(turn, turn + 1)
    entries, lines = await news.reportable(s, turns), []
    for shown in turns:
        events = [event for entry in entries if entry.turn == shown for event in entry.events]
        if shown == turns[0] or any(e.audience is not PUBLIC for e in seen_by(seat, events)):
            lines.append(say("### Report for {}, turn {}", seat, shown))
            lines += news.report_lines(s, events, seat)
    return Reply(lines, [Button("My desk", Action.PANEL)])


async def audit_log(s: Sitting) -> Reply:
    """Every edit, rollback, undo and announcement that the asker may know of, newest first."""
    lines = [say("### The log of {}", s.match.name)]
    for entry, undone in reversed(await s.marked_entries(deeds=_AUDITED)):
        if told := [event.text for event in as_told_to(s.viewer, entry.events)]:
            # What was announced stays true: a rollback hands back no seat and ends no pause.
            struck = undone and entry.deed not in (Deed.NOTE, Deed.RESTORE)
            opening = "- **Turn {}** (undone) ~~{}~~" if struck else "- **Turn {}** {}"
            lines.append(say(opening, entry.turn, told[0]))
            lines += [say("  - ~~{}~~" if struck else "  - {}", text) for text in told[1:]]
    return Reply(lines)
