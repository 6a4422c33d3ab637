"""A campaign turn's public half: draft → published, and the opening of the next."""

from collections.abc import Sequence

from campaigns.core.desk import Tone
from campaigns.core.events import PUBLIC
from campaigns.referee import seals, states
from campaigns.referee.clock import deadlines
from campaigns.referee.controls import Action, Button
from campaigns.referee.flows import ending, phases, starting
from campaigns.referee.flows.secret_orders import attendance, interludes, news
from campaigns.referee.messages import Line, Post, each, prose, say
from campaigns.referee.people import users
from campaigns.referee.sitting import Sitting
from campaigns.referee.states import Reached
from campaigns.store.values import Deed, Phase


async def publish(s: Sitting) -> None:
    """Make the draft the game's history, post it, and open what comes next."""
    match, draft = s.match, await s.history.draft()
    assert draft, "a match in the draft phase has one"
    turn, orders_were_open = match.turn, s.at_opening
    if orders_were_open:
        await attendance.take(s)
    state = await s.compute(states.load, s.game, draft.saved)
    await s.reach(Reached.of(s.game, state, draft.saved))
    narration, match.narration = match.narration, ""
    await seals.log_rolls(
        s,
        Deed.RESOLVE,
        draft.rolls,
        turn=turn,
        orders=draft.orders,
        events=draft.events,
        text=narration,
        edits_before=interludes.edits_made(draft.interludes, of_contests=True),
        edits_after=interludes.edits_made(draft.interludes, of_contests=False),
    )
    await interludes.publish(s, turn, draft.interludes)
    starting.seat_newcomers(s)
    await s.history.drop_draft()
    s.board_changed = True

    live, words = s.campaign.is_live(state), s.campaign.vocabulary
    title = say("### Turn {}: {}", turn, words.half_way) if live else say("### Turn {}", turn)
    opening = [title, *prose(narration), *interludes.told(draft.interludes)]
    await news.post_digest(s, opening, turn, draft.events)

    if live:
        phases.enter(s, Phase.BATTLES)
        fronts = s.campaign.fronts(await s.view(PUBLIC))
        await news.post_battles(s, turn, draft.events, fronts)
        where = each(list(fronts), "Live battles are being fought at {}.")
        s.post(
            Post(
                [
                    where,
                    deadlines.deadline_line(s),
                    say("{} finishes any left then.", words.stand_in),
                ]
            )
        )
        return
    await news.send_reports(s, turn)
    await news.post_battles(s, turn, draft.events, {})
    if not orders_were_open:
        await news.close_live_battles(s, turn)
    if match.result:
        await ending.finish(s, match.result)
    else:
        revealed = await seals.reveal_secrets(s)
        open_turn(s, say("### Turn {} is open", match.turn), [*revealed, seals.commit_secret(s)])
        attendance.pause_if_abandoned(s)


def open_turn(s: Sitting, title: Line, dice_lines: Sequence[Line]) -> None:
    s.match.opening = s.match.position
    phases.enter(s, Phase.OPEN)
    for seat in s.match.seats:
        seat.ready, seat.locked_in = False, None
    call_for_orders(s, title, dice_lines)


def call_for_orders(s: Sitting, title: Line, dice_lines: Sequence[Line] = ()) -> None:
    players = [seat for seat in s.acting_seats if seat.user_id]
    names = [name for seat in players for name in (seat.players[-1], seat.name)]
    called = (
        [say(", ".join(["{} ({})"] * len(players)) + ": give your orders.", *names)]
        if players
        else []
    )
    lines = [*dice_lines, title, *called, deadlines.deadline_line(s)]
    s.post(Post(lines, [Button("My desk", Action.PANEL, tone=Tone.MAIN)], pings=users(players)))


async def call_to_fronts(s: Sitting) -> None:
    await news.post_battles(s, s.match.turn, (), s.campaign.fronts(await s.view(PUBLIC)))


async def reopen_orders(s: Sitting, sealed: Line) -> None:
    await s.history.drop_draft()
    await s.history.drop_sheets_after(s.match.turn)
    for sheet in await s.history.sheets(s.match.turn):
        sheet.amendment = None
    title = say("### Turn {} is open again, with the orders that were given for it", s.match.turn)
    open_turn(s, title, [sealed])
