"""From a new match to its first turn: creating, joining, leaving and starting."""

import asyncio
from dataclasses import dataclass, replace

from campaigns.core.errors import Forbidden, Illegal
from campaigns.core.events import BOARD
from campaigns.core.game import AnyGame, Campaign
from campaigns.core.names import counted, find, lookup, new_name
from campaigns.core.rules import Setup
from campaigns.referee import seals
from campaigns.referee.clock.schedule import read_schedule
from campaigns.referee.flows import moves
from campaigns.referee.flows.secret_orders import publication
from campaigns.referee.messages import (
    Action,
    Button,
    Channel,
    Control,
    Form,
    Item,
    Post,
    Reply,
    Select,
    Tone,
    reply,
    say,
)
from campaigns.referee.referee import Referee
from campaigns.referee.sitting import Actor, Sitting
from campaigns.referee.workers import jobs
from campaigns.store.directory import count_unfinished
from campaigns.store.tables import Match, Server
from campaigns.store.values import Deed, Person, Phase, Seat, Settings

MAX_GAMES_PER_SERVER = 200
CAMPAIGN_SCHEDULE = "every 3 days"
BOARD_TIME_LIMIT = "every 7 days"


@dataclass(frozen=True, slots=True)
class NewMatch:
    game: AnyGame
    setup: Setup
    channel_id: int
    name: str | None = None
    schedule: str | None = None
    seat: str | None = None
    """In a board game: the creator's side."""
    opponent: Person | None = None
    computer: bool = False
    gm: Person | None = None


async def require_room(referee: Referee, actor: Actor) -> None:
    async with referee.database.reading() as session:
        server = await session.get(Server, actor.guild_id)
        running = await count_unfinished(session, actor.guild_id)
    role = server and server.host_role_id
    if role and role not in actor.role_ids and not actor.manages_server:
        raise Forbidden("In this server only members with the host role may create games.")
    if running >= MAX_GAMES_PER_SERVER:
        raise Illegal(f"A server may have {MAX_GAMES_PER_SERVER} unfinished games. End one first.")


async def create(referee: Referee, actor: Actor, new: NewMatch) -> tuple[int, Reply]:
    await require_room(referee, actor)
    is_campaign = isinstance(new.game, Campaign)
    if is_campaign and (new.opponent or new.computer or new.seat):
        raise Illegal("A campaign has no opponent or side to name: players use /game join.")
    seating = await asyncio.to_thread(new.game.seating, new.setup)
    schedule = new.schedule or (CAMPAIGN_SCHEDULE if is_campaign else BOARD_TIME_LIMIT)
    read_schedule(schedule)
    if new.opponent and new.opponent.id == actor.person.id:
        raise Illegal("You cannot challenge yourself. Name another member, or me.")
    if new.seat:
        find(new.seat, seating.names, "seat")
    gms = [actor.person] if is_campaign else []
    match = Match(
        guild_id=actor.guild_id,
        channel_id=new.channel_id,
        game_id=new.game.id,
        name=new_name(new.name or new.game.title, "game"),
        creator=actor.person,
        gms=tuple(dict.fromkeys([*gms, new.gm] if new.gm else gms)),
        settings=Settings(schedule, approve_after_hours=None if is_campaign else 0),
        setup=new.setup,
        seats=[] if seating.open else list(map(Seat, seating.names)),
    )
    async with referee.founding(match), referee.writing(match.id, actor) as s:
        s.open_thread()
        if s.is_campaign:
            return match.id, await _welcome(s)
        await _seat_players(s, new)
        return match.id, reply(
            "{} (game {}) is set up, and you play {}.", match.name, match.id, s.title(s.own_seat())
        )


async def _welcome(s: Sitting) -> Reply:
    terms = await s.compute(s.game.terms, s.match.setup)
    lines = [
        say("### {} (game {}) is open for players, and you are its GM", s.match.name, s.match.id),
        *(say("- {}", term) for term in terms),
        say("- Turns fall due: {}. Each waits for your approval.", s.match.settings.schedule),
        say("`/gm options`, `/gm schedule` and `/gm settings` change these; `/game start` begins."),
    ]
    items = tuple(Item(option, option, why) for option, why in s.game.option_hints.items())
    controls: list[Control] = (
        [Select("Choose a house rule…", Action.OPTION, items)] if items else []
    )
    return Reply(lines, controls)


async def _seat_players(s: Sitting, new: NewMatch) -> None:
    mine = s.seat(new.seat) if new.seat else s.match.seats[0]
    mine.hand_to(s.actor.person)
    other = next(seat for seat in s.match.seats if seat is not mine)
    if new.computer:
        await _begin(s)
    elif new.opponent:
        other.hand_to(new.opponent)
        other.invited = True
        challenge = say(
            "{}, {} challenges you to play {}.", new.opponent, s.actor.person, s.title(other)
        )
        answers = [Button("Accept", Action.JOIN, tone=Tone.MAIN), Button("Decline", Action.DECLINE)]
        judged = [say("Its GM is {}.", new.gm)] if new.gm else []
        s.post(Post([challenge, *judged], answers, pings=[new.opponent.id]))


async def set_options(s: Sitting, options: dict[str, str]) -> Reply:
    s.require_gm()
    setup = replace(s.match.setup, options={**s.match.setup.options, **options})
    await s.compute(s.game.seating, setup)
    s.match.setup = setup
    changed = ", ".join(f"{key}={value}" for key, value in options.items())
    s.announce(say("{} changed the options: {}", s.actor.person, changed))
    return await _welcome(s) if s.is_campaign else reply("The options are changed.")


async def join_form(s: Sitting) -> Form | None:
    """The question to ask first, where players name their own seats."""
    if s.seat_held or not s.is_campaign:
        return None
    if s.match.phase is Phase.LOBBY and _has_free_seat(s):
        return None
    return Form(
        "Join the campaign", "Your nation's name", Action.JOIN_AS, max_length=40, required=True
    )


def _has_free_seat(s: Sitting) -> bool:
    return any(seat.user_id is None for seat in s.match.seats)


async def join(s: Sitting, name: str | None) -> Reply:
    seat = s.seat_held
    if seat and not seat.invited:
        raise Illegal(f"You already play {s.title(seat)} in {s.match.name}.")
    if s.match.phase is not Phase.LOBBY:
        return _ask_to_join_late(s, name)
    seat = seat or await _free_seat(s, name)
    seat.hand_to(s.actor.person)
    s.announce(say("{} plays {}.", s.actor.person, s.title(seat)))
    if not s.is_campaign and all(seat.user_id and not seat.invited for seat in s.match.seats):
        await _begin(s)
    blind = (
        " As a GM with a seat you will approve turns blind." if s.actor.is_gm_of(s.match) else ""
    )
    return reply("You play {} in {}.{}", s.title(seat), s.match.name, blind)


async def _free_seat(s: Sitting, name: str | None) -> Seat:
    room = (await s.compute(s.game.seating, s.match.setup)).open
    if room is None:
        wanted = [s.seat(name)] if name else s.match.seats
        if free := next((seat for seat in wanted if seat.user_id is None), None):
            return free
        raise Illegal(f"{wanted[0].name} is taken." if name else "Every seat is taken.")
    if len(s.match.seats) >= room[-1]:
        raise Illegal(f"The game is full: it holds {room[-1]}.")
    seat = add_seat(s, unused_name(s, name))
    # The game has the last word on names: one of its own may be reserved.
    names = tuple(seat.name for seat in s.match.seats)
    if len(names) in room:
        await s.compute(s.game.seating, replace(s.match.setup, seats=names))
    return seat


def unused_name(s: Sitting, name: str | None) -> str:
    if not name:
        raise Illegal("Give your nation a name, as in: /game join name:Athenians")
    name = new_name(name, "nation")
    if taken := lookup(name, (seat.name for seat in s.match.seats)):
        raise Illegal(f"There is already a nation called {taken}. Choose another name.")
    return name


def add_seat(s: Sitting, name: str) -> Seat:
    seat = Seat(name, since=s.match.position)
    s.match.seats.append(seat)
    return seat


def _ask_to_join_late(s: Sitting, name: str | None) -> Reply:
    s.require_running()
    if not s.is_campaign:
        raise Illegal("That game has begun, and its seats are taken. /game new starts another.")
    name, person = unused_name(s, name), s.actor.person
    admit = Button("Admit (GM)", Action.ADMIT, f"{person.id},{name}")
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
    if s.is_campaign or s.match.creator.id != s.actor.person.id:
        s.require_gm()
    if s.match.phase is not Phase.LOBBY:
        raise Illegal(f"{s.match.name} has already started.")
    seating = await s.compute(s.game.seating, s.match.setup)
    if seating.open:
        total = len(s.match.seats) + computers
        if total not in seating.open:
            raise Illegal(
                f"This takes {seating.open[0]} to {seating.open[-1]} nations, and that makes "
                f"{total}. Wait for players, or add some with /game start computers."
            )
        names = [*seating.names, *(f"Nation {number}" for number in range(1, total + 1))]
        spare = [n for n in names if not lookup(n, (seat.name for seat in s.match.seats))]
        for name in spare[:computers]:
            add_seat(s, name)
        s.match.setup = replace(s.match.setup, seats=tuple(seat.name for seat in s.match.seats))
    await _begin(s)
    return reply("{} has begun, with {}.", s.match.name, counted(len(s.match.seats), "seat"))


async def _begin(s: Sitting) -> None:
    match = s.match
    for seat in match.seats:
        if seat.invited or seat.user_id is None:
            seat.hand_to(None)
            seat.computer = True
    sealed = seals.commit_secret(s)
    dice = await seals.dice(s)
    match.setup = replace(match.setup, seed=dice.roll(seals.SETUP_SIDES, seals.SETUP_STREAM))
    await s.reach(await s.think(jobs.start, s.game, match.setup))
    await seals.log_rolls(s, Deed.START, dice.rolls)
    title = say("### {} begins", match.name)
    if s.is_campaign:
        s.post(Post([title], subjects=[BOARD]))
        publication.open_turn(s, say("### Turn {} is open", match.turn), [sealed])
    else:
        s.post(Post([title, sealed]))
        await moves.begin_player_turn(s)


async def rematch(referee: Referee, match_id: int, actor: Actor) -> tuple[int, Reply]:
    """The same game with the sides swapped, as a challenge from whoever asks first."""
    await require_room(referee, actor)
    return await create(referee, actor, await referee.act(match_id, actor, _claim_rematch))


async def point_to_rematch(s: Sitting, thread_id: int) -> None:
    s.post(Post([say("The rematch is in {}.", Channel(thread_id))]))


async def _claim_rematch(s: Sitting) -> NewMatch:
    seat, match = s.own_seat(), s.match
    if s.is_campaign or match.phase is not Phase.OVER:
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
        seat=other.name,
        opponent=other.person,
        computer=other.person is None,
        gm=next(iter(match.gms), None),
    )
