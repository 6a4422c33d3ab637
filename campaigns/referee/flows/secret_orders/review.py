"""What a GM reads before approving a turn."""

from campaigns.core.events import ALL_SEEING, PUBLIC, sections
from campaigns.core.names import listing
from campaigns.referee.controls import Action, Button
from campaigns.referee.flows import phases
from campaigns.referee.flows.secret_orders import attendance, interludes
from campaigns.referee.messages import Code, Line, Reply, as_told_to, prose, say, section_lines
from campaigns.referee.sitting import Sitting
from campaigns.store.tables import Draft
from campaigns.store.values import Phase


async def review(s: Sitting) -> Reply:
    match, draft = s.match, await s.history.draft()
    if match.phase is not Phase.DRAFT or draft is None:
        title = say("### Turn {} has no draft yet", match.turn)
        return Reply([title, *await submissions(s), *await _open_requests(s)])
    if s.seat_held:
        blind = say("You hold a seat, so you approve blind: the draft stays closed to you.")
        title = say("### Turn {} awaits approval", match.turn)
        return Reply([title, blind, *await submissions(s)], phases.verdicts(s))

    view = await s.view_of(draft.saved, ALL_SEEING)
    narrate = Button("Narrate", Action.NARRATE, str(match.reviews))
    return Reply(
        await _draft_lines(s, draft), [*phases.verdicts(s), narrate], [s.illustration(view)]
    )


async def submissions(s: Sitting) -> list[Line]:
    if not s.at_opening:
        return []
    if s.seat_held:
        # Whether a rival has saved orders is a secret. Whether they are ready is not.
        players = [seat for seat in s.acting_seats if seat.user_id]
        return [
            say("Ready: {}.", listing(seat.name for seat in players if seat.ready)),
            say("Not ready: {}.", listing(seat.name for seat in players if not seat.ready)),
        ]
    absent = [seat.name for seat in await attendance.absentees(s)]
    present = [seat.name for seat in s.acting_seats if seat.user_id and seat.name not in absent]
    return [say("Submitted: {}.", listing(present)), say("Not heard from: {}.", listing(absent))]


async def _open_requests(s: Sitting) -> list[Line]:
    waiting = await s.history.open_requests()
    if s.seat_held or not waiting:
        return []
    asked = [say("- Request {} from {}: {}", one.number, one.seat, one.text) for one in waiting]
    return [*asked, say("-# `/gm answer` replies to a request.")]


async def _draft_lines(s: Sitting, draft: Draft) -> list[Line]:
    absent = await attendance.absentees(s) if s.at_opening else []
    pressing = [
        *(say("- {} sent no orders.", seat.name) for seat in absent),
        *(say("- {}", text) for text in interludes.for_review(draft.interludes)),
        *(say("- {}", one.text) for one in as_told_to(ALL_SEEING, draft.events) if one.notable),
        *await _open_requests(s),
    ]
    lines = [say("### Draft of turn {}", s.match.turn), say("**For your judgement**")]
    lines += pressing or [say("- Nothing.")]
    if s.match.narration:
        lines += [say("**Your narration**"), *prose(s.match.narration)]
    for seat, given in draft.orders.items():
        lines.append(say("**Orders of {}**{}", seat, "" if given else ": none"))
        lines += [say("{}. {}", number, Code(order)) for number, order in enumerate(given, 1)]
    public = [event for event in draft.events if event.audience is PUBLIC and not event.notable]
    return [*lines, say("### The rest of the public news"), *section_lines(sections(public))]
