"""The GM's changes to a game, and the free-text requests that they often answer."""

import logging
from collections.abc import Sequence
from typing import Any

from campaigns.core.errors import Illegal, Refusal, Unreadable
from campaigns.core.events import PUBLIC, Event, sections, seen_by
from campaigns.core.names import shorten
from campaigns.referee.flows import ending, moves
from campaigns.referee.flows.secret_orders import attendance, resolution, sheets
from campaigns.referee.flows.taking_turns import board
from campaigns.referee.messages import (
    Code,
    Line,
    Post,
    Reply,
    as_told_to,
    reply,
    say,
    section_lines,
)
from campaigns.referee.seats import lobby
from campaigns.referee.sitting import Sitting, users
from campaigns.referee.states import Reached
from campaigns.store.tables import Request
from campaigns.store.values import Deed, Phase

log = logging.getLogger(__name__)

MAX_OPEN_REQUESTS = 5
_WITHHELD = "That edit cannot be made. The reason could tell a secret."


async def edit(s: Sitting, text: str, reason: str = "") -> Reply:
    s.require_gm()
    changes, state = _changes(s, text), await s.state()
    try:
        reached, events = await s.compute(_apply, s, state, changes)
    except Exception as error:
        if not s.seat_held:
            raise
        # Success or failure of any kind can tell a secret, so a player's attempt leaves a trace.
        s.announce(say("{} tried an edit that failed: {}", s.actor.person, Code(text)))
        if isinstance(error, Refusal):
            return reply("{}", str(error))
        log.exception("Game %s: an edit failed", s.match.id)
        return reply(_WITHHELD)
    await _keep(s, changes, reached, events, reason)
    return Reply([say("The change is made."), *_receipt(s, events)])


def _changes(s: Sitting, text: str) -> list[str]:
    s.require_running()
    if changes := [line for _, line in sheets.numbered_lines(text)]:
        return changes
    raise Illegal("There is no edit in that. /help lists the edit notation.")


def _apply(s: Sitting, state: Any, changes: Sequence[str]) -> tuple[Reached, list[Event]]:
    """Every line of an edit, or none."""
    events: list[Event] = []
    for number, change in enumerate(changes):
        try:
            events += s.game.edit(state, change)
        except Refusal as refusal:
            # That a later line was even reached says that the ones before it would work.
            if s.seat_held and (number or not isinstance(refusal, Unreadable)):
                raise Illegal(_WITHHELD) from None
            raise Illegal(f'Nothing was changed. "{shorten(change)}": {refusal}') from None
    return Reached.of(s.game, state), events


def _receipt(s: Sitting, events: Sequence[Event]) -> list[Line]:
    return section_lines(sections(as_told_to(s.viewer, events)))


async def _keep(
    s: Sitting,
    changes: Sequence[str],
    reached: Reached,
    events: Sequence[Event],
    reason: str,
    requests: tuple[int, ...] = (),
) -> None:
    match, acting, orders_were_open = s.match, s.match.acting, s.at_opening
    await s.reach(reached)
    notice = [
        say("{} made a change: {}" if reason else "{} made a change.{}", s.actor.person, reason)
    ]
    if s.seat_held:
        notice += [say("- In full: {}", Code(change)) for change in changes]
    told = (*(Event(str(line).removeprefix("- "), PUBLIC) for line in notice), *events)
    s.log(Deed.EDIT, text="\n".join(changes), events=told, requests=requests)
    match.offer, s.board_changed = None, True
    if s.is_campaign:
        news = section_lines(sections(seen_by(PUBLIC, events)))
        if reason or news or s.seat_held:
            s.post(Post([*notice, *news]))
        await _after_campaign_edit(s, orders_were_open=orders_were_open)
    elif match.phase is Phase.LIVE and (match.result or match.acting != acting):
        await moves.begin_player_turn(s, events, notice)
    else:
        match.opening = match.position if match.phase is Phase.LIVE else match.opening
        await board.show(s, events, turn_passed=False, notes=notice)


async def _after_campaign_edit(s: Sitting, *, orders_were_open: bool) -> None:
    match = s.match
    for name in match.acting:
        if all(seat.name != name for seat in match.seats):
            lobby.add_seat(s, name).computer = True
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
    seat = sheets.writing_seat(s)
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


async def answer(
    s: Sitting, number: int, text: str, *, public: bool, effects: str | None, reason: str = ""
) -> Reply:
    """In public, the effects of a private answer look like any other edit with that `reason`."""
    s.require_unseated_gm()
    asked = next((one for one in await s.history.requests() if one.number == number), None)
    if asked is None or asked.answered:
        raise Illegal(f"No request {number} is waiting. /gm review lists those that are.")
    seat, asked.answered = s.seat(asked.seat), True
    private = f'You asked "{shorten(asked.text, 200)}". The GM answers: {text}'
    told = [Event(private, (seat.name,), "Requests")]
    if public:
        news = say("The GM answers {}: {}", seat.name, text)
        told.insert(0, Event(str(news), PUBLIC))
        s.post(Post([news], pings=users([seat])))
    elif seat.reports_by_dm:
        s.post(Post([say("{}: {}", s.match.name, private)], recipient=seat.user_id))
    s.log(Deed.ANSWER, events=tuple(told), requests=(number,))
    lines = [say("{} has your answer.", seat.name)]
    if effects:
        changes = _changes(s, effects)
        reached, events = await s.compute(_apply, s, await s.state(), changes)
        await _keep(s, changes, reached, events, reason, (number,))
        lines += _receipt(s, events)
    return Reply(lines)
