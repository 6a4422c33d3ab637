"""The GM's desk: reviewing, amending, approving and rejecting a turn."""

from collections.abc import Sequence
from typing import Any

from campaigns.core.errors import Illegal, Stale
from campaigns.core.events import ALL_SEEING, PUBLIC, Event, sections
from campaigns.core.names import listing
from campaigns.referee import seals
from campaigns.referee.flows import moves
from campaigns.referee.flows.secret_orders import attendance, publication, resolution, sheets
from campaigns.referee.gm import rollback
from campaigns.referee.messages import (
    Action,
    Button,
    Code,
    Control,
    Form,
    Line,
    Post,
    Reply,
    Tone,
    as_told_to,
    paragraphs,
    reply,
    say,
    section_lines,
)
from campaigns.referee.sitting import Sitting
from campaigns.referee.workers import jobs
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

    view = await s.view_of(draft.saved, ALL_SEEING)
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
    waiting = [request for request in await s.history.requests() if not request.answered]
    if s.seat_held or not waiting:
        return []
    asked = [say("- Request {} from {}: {}", one.number, one.seat, one.text) for one in waiting]
    return [*asked, say("-# `/gm answer` replies to a request.")]


async def _draft_lines(s: Sitting, draft: Draft) -> list[Line]:
    absent = await attendance.absentees(s) if s.at_opening else []
    pressing = [
        *(say("- {} sent no orders.", seat.name) for seat in absent),
        *(say("- {}", one.text) for one in as_told_to(ALL_SEEING, draft.events) if one.notable),
        *await _open_requests(s),
    ]
    lines = [say("### Draft of turn {}", s.match.turn), say("**For your judgement**")]
    lines += pressing or [say("- Nothing.")]
    if s.match.narration:
        lines += [say("**Your narration**"), *paragraphs(s.match.narration)]
    for seat, given in draft.orders.items():
        lines.append(say("**Orders of {}**{}", seat, "" if given else ": none"))
        lines += [say("{}. {}", number, Code(order)) for number, order in enumerate(given, 1)]
    public = [event for event in draft.events if event.audience is PUBLIC and not event.notable]
    return [*lines, say("### The rest of the public news"), *section_lines(sections(public))]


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


async def propose_rejection(s: Sitting, review: int | None) -> Reply:
    """The button stands beside Approve, so it asks first."""
    _require_verdict_due(s, review)
    undone = (
        "Players get their own orders back, without your amendments. Edits and narration stay."
        if s.is_campaign
        else "The player-turn is played again from its start."
    )
    lines = [say("### Reject turn {}?", s.match.turn), say("{} New dice are sealed.", undone)]
    confirm = Button("Reject the turn", Action.REJECTED, str(s.match.reviews), Tone.DANGER)
    return Reply(lines, [Button("Back to the review", Action.REVIEW), confirm])


async def reject(s: Sitting, reason: str = "", review: int | None = None) -> Reply:
    """Players choose again, perhaps having heard of the dice, so the secret is retired."""
    s.require_gm()
    if review is not None or not (s.match.phase is Phase.LOCKED and s.match.failures):
        _require_verdict_due(s, review)
    news = say("{} rejected the turn. {}", s.actor.person, reason)
    if s.is_campaign and s.at_opening:
        s.log(Deed.RESTORE, events=(Event(str(news), PUBLIC),))
        s.post(Post([news]))
        await rollback.reopen_orders(s, seals.commit_secret(s))
    else:
        await rollback.restore(s, s.match.opening, news, keep_edits=True)
    kept = " The narration is kept for the next draft." if s.match.narration else ""
    return reply("Turn {} is open again, with new dice.{}", s.match.turn, kept)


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

    view = await s.view(seat)
    amended, changes = await s.compute(_amended, s, view, given, strike, order)
    sheet = await s.history.sheet(s.match.turn, seat)
    sheet.amendment = tuple(map(str, amended))
    s.history.add(sheet)
    told = Event(f"The GM {listing(changes)}.", (seat,), "Amended by the GM")
    seen = Event(f"{s.actor.person.name} amended the orders of {seat}.", PUBLIC)
    s.log(Deed.AMEND, events=(seen, told))
    resolution.lock(s)
    lines = [
        say("You {}. The turn is redrafted with the same dice: `/gm review`.", listing(changes))
    ]
    faulty_before = s.campaign.faults(view, given)
    for failing, why in s.campaign.faults(view, amended).items():
        if failing not in faulty_before:
            lines.append(say("⚠️ {} will now fail: {}", Code(str(failing)), why))
    return Reply(lines)


def _amended(
    s: Sitting, view: Any, given: Sequence[Any], strike: int | None, order: str | None
) -> tuple[list[Any], list[str]]:
    """An added order is given last, as a player's is, so it replaces any on the same matter."""
    kept = [one for number, one in enumerate(given, 1) if number != strike]
    changes = [] if strike is None else [f'struck "{given[strike - 1]}"']
    if not order:
        return kept, changes
    *others, added = jobs.extended(s.campaign, view, kept, order)
    changes += [f'struck "{one}"' for one in kept if one not in others]
    changes.append(f'added "{added}"')
    last = [*others, added]
    if strike is None:
        return last, changes
    place = sum(one in others for one in given[: strike - 1])
    in_place = sheets.promoted(s, view, last, len(others), top=place)
    overruled = s.campaign.planned(view, in_place) == s.campaign.planned(view, others)
    return last if overruled else in_place, changes


async def narration_form(s: Sitting, review: int | None = None) -> Form:
    _require_verdict_due(s, review)
    s.require_unseated_gm()
    if not s.is_campaign:
        raise Illegal("Narration goes with a campaign's draft.")
    turn = str(s.match.turn)
    title = f"Narration for turn {turn}"
    return Form(title, "It opens the digest", Action.NARRATED, turn, s.match.narration)


async def narrate(s: Sitting, turn: int, text: str) -> Reply:
    s.require_unseated_gm()
    if await s.history.draft() is None or turn != s.match.turn:
        lost = say("Turn {} no longer has a draft. Here is your text, to use elsewhere:", turn)
        return Reply([lost, *paragraphs(text)])
    s.match.narration = text.strip()
    return Reply([say("The narration will open the digest.")], _verdicts(s))
