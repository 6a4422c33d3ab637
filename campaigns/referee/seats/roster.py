"""Who sits where in a game under way: resigning, substitutes, late joiners and GMs."""

from datetime import timedelta

from campaigns.core.errors import Illegal
from campaigns.core.events import BOARD, PUBLIC, sections, seen_by
from campaigns.core.rules import Result
from campaigns.referee.clock import deadlines
from campaigns.referee.flows import ending
from campaigns.referee.flows.secret_orders import resolution
from campaigns.referee.gm import rollback
from campaigns.referee.messages import (
    Action,
    Button,
    Control,
    Post,
    Reply,
    Role,
    Tone,
    reply,
    say,
    section_lines,
)
from campaigns.referee.seats import lobby
from campaigns.referee.sitting import Sitting
from campaigns.store.values import Person, Phase

MAX_SEATS = 100
MAX_GMS = 10


async def propose_resignation(s: Sitting) -> Reply:
    seat = s.own_seat()
    s.require_running()
    then = (
        "The computer will play on until the GM finds a substitute."
        if s.is_campaign
        else "You lose the game."
    )
    confirm = Button("Resign", Action.RESIGN, tone=Tone.DANGER)
    return Reply([say("Give up {} in {}? {}", s.title(seat), s.match.name, then)], [confirm])


async def resign(s: Sitting) -> Reply:
    seat = s.own_seat()
    s.require_running()
    if s.is_campaign:
        seat.hand_to(None)
        seat.computer = True
        s.announce(
            say("{} has given up {}. The computer plays it for now.", s.actor.person, seat.name),
            pings=s.gm_team,
        )
        resolution.lock_if_all_ready(s)
    else:
        winner = next(other.name for other in s.match.seats if other is not seat)
        await ending.finish(
            s, Result(winner, f"{s.actor.person.name} resigns. Victory for {s.title(winner)}.")
        )
    return reply("You have resigned.")


def _require_seatable(s: Sitting, person: Person) -> None:
    if held := next((seat for seat in s.match.seats if seat.user_id == person.id), None):
        raise Illegal(f"{person.name} already plays {held.name}, and nobody may hold two seats.")
    if person.id in s.match.overseers or person.id == s.actor.person.id:
        raise Illegal(f"{person.name} has been a GM without a seat, and may know every secret.")


async def replace(s: Sitting, seat_name: str, person: Person | None) -> Reply:
    """Hand a seat to a substitute, or to the computer."""
    s.require_gm()
    s.require_running()
    seat = s.seat(seat_name)
    if person:
        _require_seatable(s, person)
    seat.hand_to(person)
    seat.computer = person is None
    s.announce(
        say("{} has handed {} to {}.", s.actor.person, s.title(seat), person or "the computer"),
        controls=[Button("My panel", Action.PANEL)],
        pings=[person.id] if person else [],
    )
    resolution.lock_if_all_ready(s)
    return _offer_extension(s, "The seat has changed hands.") if person else reply("Done.")


def _offer_extension(s: Sitting, news: str) -> Reply:
    """So that a newcomer is not left with minutes to play."""
    lines = [say("{}", news), deadlines.deadline_line(s)]
    controls: list[Control] = []
    fresh, deadline = deadlines.fresh_deadline(s), s.match.deadline
    if s.match.phase in (Phase.OPEN, Phase.LIVE) and fresh and deadline and fresh > deadline:
        hours = -((deadline - fresh) // timedelta(hours=1))
        argument = f"{int(deadline.timestamp())},{hours} hours"
        controls.append(Button("Give them a full turn's time", Action.EXTEND, argument, Tone.MAIN))
    return Reply(lines, controls)


async def admit(s: Sitting, person: Person, name: str) -> Reply:
    s.require_gm()
    s.require_running()
    if not s.is_campaign or s.match.phase is not Phase.OPEN:
        raise Illegal("A late joiner is admitted to a campaign while orders are open.")
    if len(s.match.seats) >= MAX_SEATS:
        raise Illegal(f"A campaign holds {MAX_SEATS} nations.")
    _require_seatable(s, person)
    name = lobby.unused_name(s, name)
    events = await rollback.enter_nation(s, name)
    lobby.add_seat(s, name).hand_to(person)
    lines = [
        say("{} joins as {}.", person, name),
        *section_lines(sections(seen_by(PUBLIC, events))),
    ]
    s.post(Post(lines, [Button("My panel", Action.PANEL)], [BOARD], pings=[person.id]))
    return _offer_extension(s, f"{name} is in the game.")


async def change_team(
    s: Sitting,
    add: Person | Role | None = None,
    remove: Person | Role | None = None,
    *,
    cannot_ping: bool = False,
) -> Reply:
    """Add a GM, remove one, or both, which hands the game over.

    A server's managers may do this too, so that a game outlives a GM who vanishes.
    """
    if not s.actor.manages_server:
        s.require_gm()
    if not (add or remove):
        raise Illegal("Name a member or role to add, one to remove, or both.")
    team: dict[int, Person | Role] = {gm.id: gm for gm in s.match.gms}
    team |= {role: Role(role) for role in s.match.gm_roles}
    if remove and not team.pop(_id_of(remove), None):
        raise Illegal("That member or role is not a GM of this game.")
    if add:
        team[_id_of(add)] = add
    s.match.gms = tuple(gm for gm in team.values() if isinstance(gm, Person))
    s.match.gm_roles = tuple(gm.role_id for gm in team.values() if isinstance(gm, Role))
    if not s.match.gms and (s.is_campaign or s.match.settings.approve_after_hours != 0):
        raise Illegal("This game needs a member as GM. Add the next one in the same command.")
    if len(team) > MAX_GMS:
        raise Illegal(f"A game may have {MAX_GMS} GMs.")
    if add:
        s.announce(say("{} made {} a GM.", s.actor.person, add))
    if remove:
        s.announce(say("{} is no longer a GM, by the word of {}.", remove, s.actor.person))
    unheard = " My calls will not notify that role until its settings allow anyone to mention it."
    return reply("The GM team is changed.{}", unheard if cannot_ping else "")


def _id_of(gm: Person | Role) -> int:
    return gm.id if isinstance(gm, Person) else gm.role_id


async def set_reports_by_dm(s: Sitting, wanted: bool) -> Reply:
    s.own_seat().reports_by_dm = wanted
    if wanted:
        return reply(
            "Your reports will also come by direct message, if this server may send you those."
        )
    return reply("No more direct messages. `/report` always has your report.")
