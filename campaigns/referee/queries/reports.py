"""Everything that can be looked at without changing anything."""

from collections.abc import Sequence
from typing import Any

from campaigns.core.errors import Illegal
from campaigns.core.events import ALL_SEEING, BOARD, PUBLIC, Event, Subject, seen_by
from campaigns.core.menus import Choice
from campaigns.core.names import counted
from campaigns.referee import status
from campaigns.referee.clock import deadlines, schedule
from campaigns.referee.flows.secret_orders import publication, sheets
from campaigns.referee.gm import rollback
from campaigns.referee.messages import (
    Action,
    Button,
    Control,
    Reply,
    Tone,
    as_told_to,
    plain,
    say,
    section_lines,
)
from campaigns.referee.sitting import Sitting
from campaigns.store.values import Deed, Phase

_AUDITED = (Deed.EDIT, Deed.ADMIT, Deed.RESTORE, Deed.AMEND, Deed.ANSWER, Deed.NOTE)


async def panel(s: Sitting) -> Reply:
    view = await sheets.planned_view(s)
    shown = await s.compute(s.game.panel, view)
    lines = [say("### {}", status.line(s, view)), *section_lines(shown)]
    controls: list[Control] = []
    if not s.is_campaign:
        if s.seat_held and (private := await _recent_secrets(s)):
            lines += [say("**For your eyes only**"), *(say("- {}", e.text) for e in private)]
        controls = [Button("Play", Action.MENU, tone=Tone.MAIN)] if s.seat_held else []
        return Reply(lines, controls, [s.illustration(view)])
    if s.seat_held and s.match.phase is Phase.OPEN:
        lines.append(deadlines.deadline_line(s))
        controls = [
            Button("My orders", Action.ORDERS, tone=Tone.MAIN),
            Button("Fleets", Action.MENU),
            Button("Design a ship", Action.DESIGN),
            Button("My report", Action.REPORT),
        ]
    return Reply(lines, [*controls, Button("Map", Action.MAP)])


async def _recent_secrets(s: Sitting) -> list[Event]:
    entries = await s.standing_entries(range(s.match.turn - 1, s.match.turn + 1))
    events = seen_by(s.viewer, (event for entry in entries for event in entry.events))
    return [event for event in events if event.audience is not PUBLIC][-15:]


async def picture(
    s: Sitting, subject: Subject = BOARD, turn: int | None = None, back: int = 0
) -> Reply:
    if turn is None and not back:
        view = await sheets.planned_view(s)
        caption = status.line(s, view)
    else:
        position = s.match.position if turn is None else await rollback.position_of_turn(s, turn)
        position = await _steps_before(s, position, back) if back else position
        view, then = await s.view(s.viewer, position), (await s.history.snapshot(position)).turn
        caption = (
            f"Turn {then}, as it stood." if s.is_campaign else f"Earlier: {s.game.status(view)}"
        )
    return Reply([plain(caption)], illustrations=[s.illustration(view, subject)])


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
    entries, lines = await s.standing_entries(turns), []
    for shown in turns:
        events = [event for entry in entries if entry.turn == shown for event in entry.events]
        if shown == turns[0] or any(e.audience is not PUBLIC for e in seen_by(seat, events)):
            lines.append(say("### Report for {}, turn {}", seat, shown))
            lines += publication.report_lines(events, seat)
    return Reply(lines, [Button("My panel", Action.PANEL)])


async def chronicle(s: Sitting) -> Reply:
    s.require_started()
    lines = [say("### The chronicle of {}", s.match.name)]
    for entry in await s.standing_entries():
        told = [event.text for event in seen_by(PUBLIC, entry.events) if event.notable]
        if entry.deed is Deed.RESOLVE and entry.text:
            told.insert(0, " ".join(entry.text.split()))
        lines += [say("- **Turn {}** {}", entry.turn, text) for text in told]
    if s.match.phase is Phase.OVER and s.match.result:
        lines.append(say("**The end.** {}", s.match.result.reason))
    chart = [s.illustration(await _charted_view(s), Subject("chart"))] if s.is_campaign else []
    return Reply(lines, illustrations=chart)


async def _charted_view(s: Sitting) -> Any:
    return await s.view(ALL_SEEING if s.match.phase is Phase.OVER else PUBLIC)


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


async def choices(s: Sitting, words: Sequence[str]) -> Sequence[Choice]:
    s.own_seat()
    s.require_running()
    return await s.compute(s.game.choices, await sheets.planned_view(s), words)


async def places(s: Sitting) -> Sequence[Choice]:
    return [Choice(place, place) for place in s.game.places(await s.view(s.viewer))]


async def free_seats(s: Sitting) -> Sequence[Choice]:
    joinable = s.match.seats if s.match.phase is Phase.LOBBY else []
    return [Choice(seat.name, seat.name) for seat in joinable if seat.user_id is None]


async def seats_for_gm(s: Sitting) -> Sequence[Choice]:
    s.require_gm()
    return [Choice(seat.name, seat.name) for seat in s.match.seats]


async def options_for_gm(s: Sitting) -> Sequence[Choice]:
    s.require_gm()
    return [Choice(option, f"{option}: {why}") for option, why in s.game.option_hints.items()]


async def schedules_for_gm(s: Sitting) -> Sequence[Choice]:
    s.require_gm()
    return [
        Choice(one, one) for one in dict.fromkeys([s.match.settings.schedule, *schedule.EXAMPLES])
    ]


async def requests_for_gm(s: Sitting) -> Sequence[Choice]:
    s.require_unseated_gm()
    waiting = [request for request in await s.history.requests() if not request.answered]
    return [Choice(str(one.number), f"{one.number}. {one.seat}: {one.text}") for one in waiting]
