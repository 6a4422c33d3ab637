"""The GM's changes to a game, and the free-text requests that they often answer."""

import asyncio
from collections.abc import Sequence

from campaigns.core.errors import Illegal, Refusal, Unreadable
from campaigns.core.events import PUBLIC, Event, sections, seen_by
from campaigns.core.names import shorten
from campaigns.referee import attendance, board, ending, lobby, moves, orders, resolution
from campaigns.referee.messages import Code, Line, Post, Reply, reply, say, section_lines
from campaigns.referee.sitting import Sitting, users
from campaigns.store.tables import Request
from campaigns.store.values import Deed, Phase

MAX_OPEN_REQUESTS = 5


class _Withheld(Illegal):
    """An edit failed for a reason that its author, who holds a seat, may not know."""


async def edit(s: Sitting, text: str, reason: str) -> Reply:
    s.require_gm()
    try:
        events = await _make(s, text, reason)
    except _Withheld as refusal:
        # Success or failure can itself tell a secret, so a player's attempt leaves a trace.
        s.announce(say("{} tried an edit that failed: {}", s.actor.person, Code(text)))
        return reply("{}", str(refusal))
    return Reply([say("The change is made."), *section_lines(sections(seen_by(s.viewer, events)))])


async def _make(s: Sitting, text: str, reason: str) -> list[Event]:
    """Apply every line of an edit, or none."""
    s.require_running()
    match, state, acting = s.match, await s.state(), s.match.acting
    changes = [line for _, line in orders.numbered_lines(text)]
    if not changes:
        raise Illegal("There is no edit in that. /help lists the edit notation.")
    events: list[Event] = []
    for change in changes:
        try:
            events += await asyncio.to_thread(s.game.edit, state, change)
        except Refusal as refusal:
            if s.seat_held and not isinstance(refusal, Unreadable):
                raise _Withheld(
                    "That edit cannot be made. The reason could tell a secret."
                ) from None
            raise Illegal(f'Nothing was changed. "{shorten(change)}": {refusal}') from None

    orders_were_open = s.at_opening
    await s.advance(state)
    notice = [say("{} made a change: {}", s.actor.person, reason)]
    if s.seat_held:
        notice += [say("- In full: {}", Code(change)) for change in changes]
    told = (*(Event(str(line), PUBLIC) for line in notice), *events)
    s.log(Deed.EDIT, text="\n".join(changes), events=told)
    match.offer, s.board_changed = None, True
    if s.is_campaign:
        await _after_campaign_edit(s, notice, events, orders_were_open=orders_were_open)
    elif match.phase is Phase.LIVE and (match.result or match.acting != acting):
        await moves.begin_player_turn(s, events, notice)
    else:
        match.opening = match.position if match.phase is Phase.LIVE else match.opening
        await board.show(s, events, turn_passed=False, notes=notice)
    return events


async def _after_campaign_edit(
    s: Sitting, notice: Sequence[Line], events: Sequence[Event], *, orders_were_open: bool
) -> None:
    match = s.match
    for name in match.acting:
        if all(seat.name != name for seat in match.seats):
            lobby.add_seat(s, name).computer = True
    s.post(Post([*notice, *section_lines(sections(seen_by(PUBLIC, events)))]))
    if orders_were_open:
        match.opening = match.position
    if match.result:
        await ending.finish(s, match.result, show_board=True)
    elif match.phase is Phase.DRAFT or (match.phase is Phase.LIVE and not match.acting):
        resolution.lock(s)


async def change_options(s: Sitting, options: dict[str, str]) -> Reply:
    s.require_gm()
    if not options:
        raise Illegal("Name at least one option, as KEY=VALUE.")
    if s.match.phase is Phase.LOBBY:
        return await lobby.set_options(s, options)
    if not s.is_campaign:
        raise Illegal("A board game's options are fixed once it has begun.")
    changes = [s.game.phrase("rule", f"{key}={value}") for key, value in options.items()]
    return await edit(s, "\n".join(changes), "a house rule, from next turn")


async def request(s: Sitting, text: str) -> Reply:
    seat = orders.writing_seat(s)
    asked = await s.history.requests()
    if sum(one.seat == seat.name and not one.answered for one in asked) >= MAX_OPEN_REQUESTS:
        raise Illegal(f"You have {MAX_OPEN_REQUESTS} requests waiting. Let the GM answer first.")
    if not s.match.gm_roles and {gm.id for gm in s.match.gms} <= set(users(s.match.seats)):
        raise Illegal(
            "Every GM here holds a seat, so none may read a secret request. Ask in the post."
        )
    s.history.add(Request(match_id=s.match.id, number=len(asked) + 1, seat=seat.name, text=text))
    s.log(Deed.NOTE, events=(Event(f"You asked the GM: {text}", (seat.name,), "Requests"),))
    attendance.note_presence(s, seat)
    return reply("The GM will see this when reviewing the turn. The answer comes in your report.")


async def answer(s: Sitting, number: int, text: str, *, public: bool, effects: str | None) -> Reply:
    s.require_unseated_gm()
    asked = next((one for one in await s.history.requests() if one.number == number), None)
    if asked is None or asked.answered:
        raise Illegal(f"No request {number} is waiting. /gm review lists those that are.")
    seat, asked.answered = s.seat(asked.seat), True
    private = f'You asked "{shorten(asked.text, 200)}". The GM answers: {text}'
    s.log(Deed.NOTE, events=(Event(private, (seat.name,), "Requests"),))
    if public:
        s.announce(say("The GM answers {}: {}", seat.name, text), pings=users([seat]))
    elif seat.reports_by_dm:
        s.post(Post([say("{}: {}", s.match.name, private)], recipient=seat.user_id))
    events = await _make(s, effects, "in answer to a request") if effects else []
    return Reply([say("{} has your answer.", seat.name), *section_lines(sections(events))])
