"""Who sits where in a game under way: resigning, substitutes, late joiners and GMs."""

from datetime import timedelta

from campaigns.core.desk import Tone
from campaigns.core.errors import Forbidden, Illegal, Stale
from campaigns.core.events import BOARD, PUBLIC, sections, seen_by
from campaigns.referee.clock import deadlines
from campaigns.referee.controls import Action, Button, Control
from campaigns.referee.flows import starting
from campaigns.referee.gm.running import Extension
from campaigns.referee.messages import Post, Reply, reply, say, section_lines
from campaigns.referee.people import seat_of
from campaigns.referee.seats import lobby
from campaigns.referee.sitting import Sitting
from campaigns.store.values import Person, Phase, Seat

MAX_SEATS = 100


async def propose_resignation(s: Sitting) -> Reply:
    seat = s.own_seat()
    s.require_running()
    then = s.flow.resigning_means
    confirm = Button("Resign", Action.RESIGN, seat.name, Tone.DANGER)
    return Reply([say("Give up {} in {}? {}", s.title(seat), s.match.name, then)], [confirm])


async def resign(s: Sitting, name: str) -> Reply:
    seat = s.own_seat()
    s.require_running()
    if seat.name != name:
        raise Stale("That button is out of date, so nothing was done.")
    if seat.user_id != s.actor.person.id:
        raise Forbidden("You only look after that seat. To stop, use: /game away back:True")
    await s.flow.resign(s, seat)
    return reply("You have resigned.")


def require_seatable(s: Sitting, person: Person) -> None:
    if (held := seat_of(person, s.match)) and not s.is_out(held):
        raise Illegal(f"{person.name} already plays {held.name}, and nobody may hold two seats.")
    is_gm_now = person.id == s.actor.person.id and not held
    if person.id in s.match.overseers or is_gm_now:
        raise Illegal(f"{person.name} has been a GM without a seat, and may know every secret.")


def _leave_fallen_seats(s: Sitting, person: Person) -> str:
    """Returns the name of the one that was their own."""
    own = ""
    while fallen := seat_of(person, s.match):
        if fallen.user_id == person.id:
            fallen.hand_to(None)
            fallen.computer, own = True, fallen.name
        fallen.deputy = None
    return own


def _seat(s: Sitting, seat: Seat, person: Person | None) -> None:
    by_dm = any(it.reports_by_dm for it in s.match.seats if person and it.user_id == person.id)
    former = _leave_fallen_seats(s, person) if person else ""
    seat.hand_to(person)
    seat.computer, seat.former, seat.reports_by_dm = person is None, former, by_dm


async def replace(s: Sitting, seat_name: str, person: Person | None) -> Reply:
    """Hand a seat to a substitute, or to the computer."""
    s.require_gm()
    s.require_running()
    seat = s.seat(seat_name)
    if person:
        require_seatable(s, person)
        if person.id == s.actor.person.id:
            raise Illegal("A GM cannot take over a seat, with all its secrets. Ask another GM.")
    _seat(s, seat, person)
    s.announce(
        say("{} has handed {} to {}.", s.actor.person, s.title(seat), person or "the computer"),
        controls=[Button("My desk", Action.PANEL)],
        pings=[person.id] if person else [],
    )
    s.flow.carry_on(s)
    return _offer_extension(s, "The seat has changed hands.") if person else reply("Done.")


def _offer_extension(s: Sitting, news: str) -> Reply:
    """So that a newcomer is not left with minutes to play."""
    lines = [say("{}", news), deadlines.deadline_line(s)]
    controls: list[Control] = []
    fresh, deadline = deadlines.fresh_deadline(s), s.match.deadline
    if s.match.phase.waits_for_players and fresh and deadline and fresh > deadline:
        hours = -((deadline - fresh) // timedelta(hours=1))
        extension = Extension(int(deadline.timestamp()), f"{hours} hours")
        controls.append(extension.button("Give them a full turn's time", Tone.MAIN))
    return Reply(lines, controls)


async def admit(s: Sitting, person: Person, name: str) -> Reply:
    s.require_gm()
    s.require_running()
    if s.match.phase is not Phase.OPEN:
        raise Illegal("A late joiner is admitted to a campaign while orders are open.")
    if len(s.match.seats) >= MAX_SEATS:
        raise Illegal(f"A campaign holds {MAX_SEATS} {s.campaign.vocabulary.seat}s.")
    require_seatable(s, person)
    name = await lobby.unused_name(s, name)
    events = await starting.admit(s, name)
    _seat(s, starting.add_seat(s, name), person)
    lines = [
        say("{} joins as {}.", person, name),
        *section_lines(sections(seen_by(PUBLIC, events))),
    ]
    s.post(Post(lines, [Button("My desk", Action.PANEL)], [BOARD], pings=[person.id]))
    return _offer_extension(s, f"{name} is in the game.")


async def set_reports_by_dm(s: Sitting, wanted: bool) -> Reply:
    if (seat := s.own_seat()).user_id != s.actor.person.id:
        raise Forbidden("Direct messages go only to a seat's own player.")
    seat.reports_by_dm = wanted
    if wanted:
        return reply(
            "Reports and letters will also come by direct message, if you take those from here."
        )
    return reply("No more direct messages. `/report` always has your report.")
