"""The GM's desk: reviewing, amending, approving and rejecting a turn."""

import asyncio

from campaigns.core.errors import Illegal, Stale
from campaigns.core.events import ALL_SEEING, PUBLIC, Event, sections
from campaigns.core.names import listing
from campaigns.referee import attendance, fairness, moves, orders, publication, resolution, rollback
from campaigns.referee.messages import (
    Action,
    Button,
    Code,
    Control,
    Form,
    Line,
    Reply,
    Tone,
    paragraphs,
    reply,
    say,
    section_lines,
)
from campaigns.referee.sitting import Sitting
from campaigns.store.tables import Draft
from campaigns.store.values import Deed, Phase


async def review(s: Sitting) -> Reply:
    s.require_gm()
    s.require_running()
    match, draft = s.match, await s.history.draft()
    if match.phase is Phase.HELD:
        seen = s.illustration(await s.view(s.viewer))
        return Reply([say("A player-turn awaits approval.")], _verdicts(s), [seen])
    if match.phase is not Phase.DRAFT or draft is None:
        title = say("### Turn {} has no draft yet", match.turn)
        return Reply([title, *await _submissions(s), *await _open_requests(s)])
    if s.seat_held:
        blind = say("You hold a seat, so you approve blind: the draft stays closed to you.")
        title = say("### Turn {} awaits approval", match.turn)
        return Reply([title, blind, *await _submissions(s)], _verdicts(s))

    view = await asyncio.to_thread(lambda: s.game.view(s.game.load(draft.state), ALL_SEEING))
    narrate = Button("Narrate", Action.NARRATE, str(match.reviews))
    return Reply(await _draft_lines(s, draft), [*_verdicts(s), narrate], [s.illustration(view)])


def _verdicts(s: Sitting) -> list[Control]:
    review = str(s.match.reviews)
    return [
        Button("Approve", Action.APPROVE, review, Tone.MAIN),
        Button("Reject", Action.REJECT, review, Tone.DANGER),
    ]


async def _submissions(s: Sitting) -> list[Line]:
    if not s.is_campaign or not s.at_opening:
        return []
    absent = [seat.name for seat in await attendance.absentees(s)]
    present = [seat.name for seat in s.acting_seats if seat.user_id and seat.name not in absent]
    return [say("Submitted: {}.", listing(present)), say("Not heard from: {}.", listing(absent))]


async def _open_requests(s: Sitting) -> list[Line]:
    waiting = [request for request in await s.history.requests() if not request.answered]
    if s.seat_held or not waiting:
        return []
    asked = [say("- Request {} from {}: {}", one.number, one.seat, one.text) for one in waiting]
    return [*asked, say("-# `/gm answer` replies to a request.")]


async def _draft_lines(s: Sitting, draft: Draft) -> list[Line]:
    absent = await attendance.absentees(s) if s.at_opening else []
    pressing = [
        *(say("- {} sent no orders.", seat.name) for seat in absent),
        *(_with_audience(event) for event in draft.events if event.notable),
        *await _open_requests(s),
    ]
    lines = [say("### Draft of turn {}", s.match.turn), say("**For your judgement**")]
    lines += pressing or [say("- Nothing.")]
    if draft.narration:
        lines += [say("**Your narration**"), *paragraphs(draft.narration)]
    for seat, given in draft.orders.items():
        lines.append(say("**Orders of {}**{}", seat, "" if given else ": none"))
        lines += [say("{}. {}", number, Code(order)) for number, order in enumerate(given, 1)]
    public = [event for event in draft.events if event.audience is PUBLIC and not event.notable]
    return [*lines, say("### The rest of the public news"), *section_lines(sections(public))]


def _with_audience(event: Event) -> Line:
    if isinstance(event.audience, tuple):
        return say("- (Private to {}) {}", listing(event.audience), event.text)
    return say("- {}", event.text)


def _require_verdict_due(s: Sitting, review: int | None) -> None:
    s.require_gm()
    waiting = s.match.phase in (Phase.DRAFT, Phase.HELD)
    if review is not None and (review != s.match.reviews or not waiting):
        raise Stale("That draft has been dealt with or replaced. /gm review shows what waits now.")
    if not waiting:
        raise Illegal("Nothing awaits approval. /gm resolve drafts a campaign's turn now.")


async def approve(s: Sitting, review: int | None = None) -> Reply:
    _require_verdict_due(s, review)
    turn = s.match.turn
    await approve_now(s)
    return reply("Turn {} is approved.", turn)


async def approve_now(s: Sitting) -> None:
    if s.match.phase is Phase.HELD:
        await moves.begin_player_turn(s)
    else:
        await publication.publish(s)


async def reject(s: Sitting, reason: str = "", review: int | None = None) -> Reply:
    """Players choose again, perhaps having heard of the dice, so the secret is retired."""
    s.require_gm()
    if review is not None or not (s.match.phase is Phase.LOCKED and s.match.failures):
        _require_verdict_due(s, review)
    news = say("{} rejected the turn. {}", s.actor.person, reason)
    if s.is_campaign and s.at_opening:
        await s.history.drop_draft()
        s.announce(news)
        title = say("### Turn {} is open again, and saved orders stand", s.match.turn)
        publication.open_turn(s, title, [fairness.commit_secret(s)])
    else:
        await rollback.restore(s, s.match.opening, news, keep_edits=True)
    return reply("Turn {} is open again, with new dice.", s.match.turn)


async def amend(s: Sitting, seat_name: str, strike: int | None, order: str | None) -> Reply:
    """Strike an order, add one, or both, which changes it in its place."""
    s.require_unseated_gm()
    seat, draft = s.seat(seat_name).name, await s.history.draft()
    if s.match.phase is not Phase.DRAFT or draft is None or not s.at_opening:
        raise Illegal("Orders can be amended while a turn's first draft awaits approval.")
    given = [s.game.parse(line) for line in draft.orders.get(seat, ())]
    if strike is None and not order:
        raise Illegal("Give the number of an order to strike, an order to add, or both.")
    if strike is not None and not 1 <= strike <= len(given):
        raise Illegal(f"{seat} has no order {strike}. /gm review numbers them.")

    place = len(given) if strike is None else strike - 1
    changes = [] if strike is None else [f'struck "{given[place]}"']
    kept = given[:place]
    if order:
        kept = list(orders.extended(s, await s.view(seat), kept, order))
        changes.append(f'added "{kept[-1] if kept else order}"')
    sheet = await s.history.sheet(s.match.turn, seat)
    sheet.orders, sheet.amended = tuple(map(str, kept + given[place + 1 :])), True
    s.history.add(sheet)
    told = Event(f"The GM {listing(changes)}.", (seat,), "Amended by the GM")
    seen = Event(f"{s.actor.person.name} amended the orders of {seat}.", PUBLIC)
    s.log(Deed.NOTE, events=(seen, told))
    resolution.lock(s)
    return reply(
        "You {}. The turn is redrafted with the same dice: `/gm review`.", listing(changes)
    )


async def _draft_to_narrate(s: Sitting, review: int | None) -> Draft:
    _require_verdict_due(s, review)
    s.require_unseated_gm()
    if draft := await s.history.draft():
        return draft
    raise Illegal("Narration goes with a campaign's draft.")


async def narration_form(s: Sitting, review: int | None = None) -> Form:
    draft = await _draft_to_narrate(s, review)
    title = f"Narration for turn {s.match.turn}"
    return Form(title, "It opens the digest", Action.NARRATED, str(s.match.turn), draft.narration)


async def narrate(s: Sitting, turn: int, text: str) -> Reply:
    s.require_unseated_gm()
    draft = await s.history.draft()
    if draft is None or turn != s.match.turn:
        lost = say("Turn {} no longer has a draft. Here is your text, to use elsewhere:", turn)
        return Reply([lost, *paragraphs(text)])
    draft.narration = text.strip()
    return Reply([say("The narration will open the digest.")], _verdicts(s))
