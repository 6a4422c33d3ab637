"""From a new match to its first turn: creating, joining, leaving and starting."""

import asyncio
from dataclasses import dataclass, field, replace

from campaigns.core.desk import Field
from campaigns.core.errors import Forbidden, Illegal
from campaigns.core.game import AnyGame
from campaigns.core.names import counted, echoes, lookup, new_name
from campaigns.core.rules import Setup
from campaigns.referee.clock.schedule import read_schedule
from campaigns.referee.controls import TEXT, Action, Form, Payload
from campaigns.referee.flows import starting
from campaigns.referee.flows.choice import flow_of
from campaigns.referee.flows.flow import Challenge
from campaigns.referee.flows.taking_turns.flow import TakingTurns
from campaigns.referee.messages import Channel, Post, Reply, reply, say
from campaigns.referee.people import Actor
from campaigns.referee.referee import Referee
from campaigns.referee.sitting import Sitting
from campaigns.referee.story.letters import is_the_gms_name
from campaigns.store.directory import count_unfinished
from campaigns.store.tables import Match, Server
from campaigns.store.values import Deed, Person, Phase, Seat, Settings

MAX_GAMES_PER_SERVER = 200


@dataclass(frozen=True, slots=True)
class NewMatch:
    game: AnyGame
    setup: Setup
    channel_id: int
    name: str | None = None
    schedule: str | None = None
    challenge: Challenge = field(default_factory=Challenge)
    gm: Person | None = None
    settings: Settings | None = None


async def require_room(referee: Referee, actor: Actor, *, is_hosting: bool = True) -> None:
    async with referee.database.reading() as session:
        server = await session.get(Server, actor.guild_id)
        running = await count_unfinished(session, actor.guild_id)
    role = is_hosting and server and server.host_role_id
    if role and role not in actor.role_ids and not actor.manages_server:
        raise Forbidden("In this server only members with the host role may create games.")
    if running >= MAX_GAMES_PER_SERVER:
        raise Illegal(f"A server may have {MAX_GAMES_PER_SERVER} unfinished games. End one first.")


async def create(referee: Referee, actor: Actor, new: NewMatch) -> tuple[int, Reply]:
    await require_room(referee, actor)
    match = await unfounded(actor, new)
    async with referee.founding(match), referee.writing(match.id, actor) as s:
        s.open_thread()
        return match.id, await s.flow.open_lobby(s, new.challenge)


async def unfounded(actor: Actor, new: NewMatch) -> Match:
    flow = flow_of(new.game)
    seating = await asyncio.to_thread(new.game.seating, new.setup)
    schedule = new.schedule or flow.default_schedule
    read_schedule(schedule)
    gms = [actor.person] if flow.needs_gm else []
    return Match(
        guild_id=actor.guild_id,
        channel_id=new.channel_id,
        game_id=new.game.id,
        name=new_name(new.name or new.game.title, "game"),
        creator=actor.person,
        gms=tuple(dict.fromkeys([*gms, new.gm] if new.gm else gms)),
        settings=new.settings
        or Settings(schedule, approve_after_hours=None if flow.needs_gm else 0),
        setup=new.setup,
        seats=[] if seating.open else list(map(Seat, seating.names)),
    )


async def set_options(s: Sitting, options: dict[str, str]) -> Reply:
    s.require_gm()
    setup = replace(s.match.setup, options={**s.match.setup.options, **options})
    await s.compute(s.game.seating, setup)
    s.match.setup = setup
    changed = ", ".join(f"{key}={value}" for key, value in options.items())
    s.announce(say("{} changed the options: {}", s.actor.person, changed))
    return await s.flow.options_changed(s)


async def join_form(s: Sitting) -> Form | None:
    """The question to ask first, where players name their own seats."""
    if (s.seat_held and not s.is_out(s.seat_held)) or not s.flow.takes_latecomers:
        return None
    if s.match.phase is Phase.LOBBY and _has_free_seat(s):
        return None
    label = f"Your {s.campaign.vocabulary.seat}'s name"
    return Form("Join the campaign", Action.JOIN_AS, "", [Field(TEXT, label)])


def _has_free_seat(s: Sitting) -> bool:
    return any(seat.is_free for seat in s.match.seats)


async def join(s: Sitting, name: str | None) -> Reply:
    seat = s.seat_held
    if seat and not (seat.invited or s.is_out(seat)):
        raise Illegal(f"You already play {s.title(seat)} in {s.match.name}.")
    if s.match.phase is not Phase.LOBBY:
        return await _ask_to_join_late(s, name)
    if s.actor.person.id in s.match.barred:
        raise Forbidden(f"The GM of {s.match.name} has not given you a seat.")
    seat = seat or await _free_seat(s, name)
    seat.hand_to(s.actor.person)
    s.announce(say("{} plays {}.", s.actor.person, s.title(seat)))
    await s.flow.seat_taken(s)
    blind = (
        " As a GM with a seat you will approve turns blind." if s.actor.is_gm_of(s.match) else ""
    )
    return reply("You play {} in {}.{}", s.title(seat), s.match.name, blind)


async def _free_seat(s: Sitting, name: str | None) -> Seat:
    room = (await s.compute(s.game.seating, s.match.setup)).open
    if room is None:
        wanted = [s.seat(name)] if name else s.match.seats
        if free := next((seat for seat in wanted if seat.is_free), None):
            return free
        raise Illegal(f"{wanted[0].name} is taken." if name else "Every seat is taken.")
    return await new_seat(s, name, room)


async def new_seat(s: Sitting, name: str | None, room: range) -> Seat:
    if len(s.match.seats) >= room[-1]:
        raise Illegal(f"The game is full: it holds {room[-1]}.")
    seat = starting.add_seat(s, await unused_name(s, name))
    # The game has the last word on names: one of its own may be reserved.
    names = tuple(seat.name for seat in s.match.seats)
    if len(names) in room:
        await s.compute(s.game.seating, replace(s.match.setup, seats=names))
    return seat


async def unused_name(s: Sitting, name: str | None) -> str:
    words = s.campaign.vocabulary
    if not name:
        raise Illegal(f"Give your {words.seat} a name, as in: /game join name:{words.sample_seat}")
    name = new_name(name, words.seat)
    if is_the_gms_name(name):
        raise Illegal(
            f"A {words.seat} called {name} would be taken for the GM. Choose another name."
        )
    if taken := lookup(name, (seat.name for seat in s.match.seats)):
        raise Illegal(f"There is already a {words.seat} called {taken}. Choose another name.")
    # Letters and the log go by name, so a namesake could read those of a seat that was rolled back.
    past = await s.history.entries(deeds=[Deed.ADMIT, Deed.EDIT, Deed.LETTER])
    audiences = (event.audience for entry in past for event in entry.events)
    readers = {name for it in audiences if isinstance(it, tuple) for name in it}
    if taken := lookup(name, readers.union(entry.seat for entry in past)):
        raise Illegal(f"There has been a {words.seat} called {taken}. Choose another name.")
    return name


@dataclass(frozen=True)
class Admission(Payload):
    action = Action.ADMIT
    user_id: int
    name: str


async def _ask_to_join_late(s: Sitting, name: str | None) -> Reply:
    s.require_running()
    if not s.flow.takes_latecomers:
        raise Illegal("That game has begun, and its seats are taken. /game new starts another.")
    name, person = await unused_name(s, name), s.actor.person
    admit = Admission(person.id, name).button("Admit (GM)")
    s.post(Post([say("{} asks to join as {}.", person, name)], [admit], pings=s.gm_team))
    return reply("The campaign has begun, so I have asked its GM to admit you as {}.", name)


async def leave(s: Sitting) -> Reply:
    seat = s.own_seat()
    if s.match.phase is not Phase.LOBBY:
        raise Illegal("The game has begun. /game resign gives up your seat.")
    if (await s.compute(s.game.seating, s.match.setup)).open:
        s.match.seats.remove(seat)
    else:
        seat.hand_to(None)
    s.announce(say("{} will not play {}.", s.actor.person, s.title(seat)))
    return reply("You have left {}.", s.match.name)


async def decline(s: Sitting) -> Reply:
    if not s.own_seat().invited:
        raise Illegal("That challenge is not yours to decline.")
    return await leave(s)


async def start(s: Sitting, computers: int = 0) -> Reply:
    """Begin. The computer takes every empty seat, and as many more as are asked for."""
    if s.flow.needs_gm or s.match.creator.id != s.actor.person.id:
        s.require_gm()
    if s.match.phase is not Phase.LOBBY:
        raise Illegal(f"{s.match.name} has already started.")
    await complete_the_table(s, computers)
    await starting.begin(s)
    return reply("{} has begun, with {}.", s.match.name, counted(len(s.match.seats), "seat"))


async def complete_the_table(s: Sitting, more: int) -> None:
    """Where players name their own seats: add so many, and fix the names."""
    seating = await s.compute(s.game.seating, s.match.setup)
    if not seating.open:
        return
    total, noun = len(s.match.seats) + more, s.campaign.vocabulary.seat
    if total not in seating.open:
        raise Illegal(
            f"This takes {seating.open[0]} to {seating.open[-1]} {noun}s, and that makes "
            f"{total}. Wait for players, or add some with /game start computers."
        )
    taken = [seat.name for seat in s.match.seats]
    spare = (name for name in seating.spare_names if not lookup(name, taken))
    for name in sorted(spare, key=lambda it: any(echoes(it, one) for one in taken))[:more]:
        starting.add_seat(s, name)
    s.match.setup = replace(s.match.setup, seats=tuple(seat.name for seat in s.match.seats))


async def rematch(referee: Referee, match_id: int, actor: Actor) -> tuple[int, Reply]:
    """The same game with the sides swapped, as a challenge from whoever asks first."""
    await require_room(referee, actor)
    return await create(referee, actor, await referee.act(match_id, actor, _claim_rematch))


async def point_to_rematch(s: Sitting, thread_id: int) -> None:
    s.post(Post([say("The rematch is in {}.", Channel(thread_id))]))


async def _claim_rematch(s: Sitting) -> NewMatch:
    seat, match = s.own_seat(), s.match
    if not isinstance(s.flow, TakingTurns) or match.phase is not Phase.OVER:
        raise Illegal("A rematch follows a finished board game.")
    if match.rematched:
        raise Illegal("A rematch has already been offered. /game list shows it.")
    match.rematched = True
    other = next(one for one in match.seats if one is not seat)
    return NewMatch(
        s.game,
        match.setup,
        match.channel_id,
        match.name,
        match.settings.schedule,
        Challenge(other.name, other.person, computer=other.person is None),
        gm=next(iter(match.gms), None),
        settings=match.settings if match.gms else replace(match.settings, approve_after_hours=0),
    )
