"""A life outside the game: more time, an agreed pause, and being away."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from campaigns.core.desk import Tone
from campaigns.core.errors import Forbidden, Illegal, Stale
from campaigns.referee.clock import deadlines
from campaigns.referee.clock.schedule import read_duration
from campaigns.referee.controls import Action, Button, Payload
from campaigns.referee.flows.secret_orders import attendance, interludes
from campaigns.referee.gm.running import Extension
from campaigns.referee.messages import Moment, Reply, reply, say
from campaigns.referee.people import users
from campaigns.referee.seats import roster
from campaigns.referee.sitting import Sitting
from campaigns.store.values import Person


async def more_time(s: Sitting, length: str) -> Reply:
    """In a campaign it is asked of the GM; in a board game it is given to the other player."""
    seat, deadline, me = s.own_seat(), s.match.deadline, s.actor.person
    s.require_running()
    extra = read_duration(length)
    if deadline is None or s.match.pause or not s.match.phase.waits_for_players:
        raise Illegal("No deadline is running.")
    if s.flow.needs_gm:
        length = f"{extra // timedelta(minutes=1)} minutes"
        grant = Extension(int(deadline.timestamp()), length).button("Grant it (GM)", Tone.MAIN)
        asked = say("{} asks for the turn to last until {}.", me, Moment(deadline + extra))
        s.announce(asked, controls=[grant], pings=s.gm_team)
        return reply("I have asked the GM.")
    if seat in s.awaited:
        raise Illegal("Your own clock is running. /game pause asks your opponent for a break.")
    deadlines.set_deadline(s, max(deadline, s.now) + extra)
    s.announce(say("{} gives more time.", me), deadlines.deadline_line(s), pings=users(s.awaited))
    return Reply([deadlines.deadline_line(s)])


@dataclass(frozen=True)
class Rest(Payload):
    """An answer to a proposed pause, which stands however the game goes on meanwhile."""

    action = Action.REST
    proposer: int
    """A seat's place in the list."""
    until: int
    is_agreed: bool


async def propose_pause(s: Sitting, length: str) -> Reply:
    seat, until = s.own_seat(), s.now + read_duration(length)
    s.require_running()
    if s.flow.needs_gm:
        raise Illegal("Only its GM pauses a campaign. Use /game extend, or /game away.")
    if not (asked := users([other for other in s.match.seats if other is not seat])):
        if await s.history.is_at_stake():
            raise Illegal("Something is at stake in this contest, so only a GM can pause it.")
        return _rest(s, until)
    place, moment = s.match.seats.index(seat), int(until.timestamp())
    seat.proposed_rest = moment
    answers = [
        Rest(place, moment, True).button("Agree", Tone.MAIN),
        Rest(place, moment, False).button("Refuse"),
    ]
    proposal = say("{} proposes a pause until {}.", s.actor.person, Moment(until))
    s.announce(proposal, controls=answers, pings=asked)
    return reply("That needs your opponent's consent, so I have asked for it.")


async def answer_pause(s: Sitting, answer: Rest) -> Reply:
    seat, until = s.own_seat(), datetime.fromtimestamp(answer.until, UTC)
    s.require_running()
    if s.match.seats.index(seat) == answer.proposer:
        raise Forbidden("That is for your opponent to answer.")
    proposer = s.match.seats[answer.proposer]
    if proposer.proposed_rest != answer.until or until <= max(s.now, s.match.rest_until or s.now):
        raise Stale("That pause has been answered already, or its time has passed.")
    proposer.proposed_rest = 0
    if answer.is_agreed:
        return _rest(s, until)
    s.announce(say("{} refuses the pause.", s.actor.person), pings=users([proposer]))
    return reply("You refused.")


def _rest(s: Sitting, until: datetime) -> Reply:
    match = s.match
    match.rest_until = max(until, match.rest_until or until)
    if match.deadline and match.phase.waits_for_players:
        deadlines.set_deadline(s, max(match.deadline, deadlines.fresh_deadline(s) or until))
    rests = say("No clock runs until {}. You may still move.", Moment(match.rest_until))
    s.announce(rests, deadlines.deadline_line(s), pings=users(match.seats))
    return Reply([rests])


async def go_away(s: Sitting, friend: Person | None) -> Reply:
    seat, me, _ = s.own_seat(), s.actor.person, s.campaign
    s.require_running()
    if seat.user_id != me.id:
        raise Forbidden("You only look after that seat, and cannot pass it on.")
    if s.is_out(seat):
        raise Illegal(f"{seat.name} is out of the game, and needs no looking after.")
    if friend is None:
        seat.computer, seat.deputy, seat.missed = True, None, 0
        s.announce(say("{} is away. The computer looks after {}.", me, seat.name))
        s.flow.carry_on(s)
        lines = [say("The caretaker plays each turn in which you give no order, until you do.")]
        stakes = [it.terms.stakes for it in await interludes.open_contests(s) if it.board_id]
        if any(seat.name in (it.challenger, it.holder) for it in stakes):
            lines.append(say("⚠️ It plays no contest, and yours keeps its clock. A friend would."))
        return Reply(lines)
    if friend.id == me.id:
        raise Illegal("Name somebody else, or nobody for the caretaker.")
    roster.require_seatable(s, friend)
    for fallen in (it for it in s.match.seats if it.deputy and it.deputy.id == friend.id):
        fallen.deputy = None
    seat.computer, seat.deputy, seat.missed = False, friend, 0
    told = say("{} is away, and leaves {} in the hands of {}.", me, seat.name, friend)
    s.announce(told, controls=[Button("My desk", Action.PANEL)], pings=[friend.id])
    return reply(
        "{} now shares your desk and its secrets, until you say you are back.", friend.name
    )


async def come_back(s: Sitting) -> Reply:
    """The friend may say so too, and so step down."""
    seat = s.own_seat()
    if not s.flow.needs_gm:
        raise Illegal("Say that in the campaign's post. Its contests follow.")
    if not (seat.deputy or seat.computer):
        raise Illegal("You are not away.")
    if seat.deputy:
        s.announce(
            say("{} no longer looks after {}.", seat.deputy, seat.name), pings=users([seat])[:1]
        )
        seat.deputy = None
    if seat.user_id != s.actor.person.id:
        return reply("You no longer look after {}.", s.title(seat))
    attendance.note_presence(s, seat)
    return reply("Its own player has {} again.", s.title(seat))
