"""Before a campaign starts: who sits where, and a world that is drawn early or saved as a file."""

import secrets
from contextlib import suppress
from dataclasses import replace
from enum import StrEnum
from typing import Any

from campaigns.core.errors import Illegal, Refusal
from campaigns.core.files import MAX_FILE_BYTES
from campaigns.core.names import lookup
from campaigns.core.rules import Setup
from campaigns.referee import seals
from campaigns.referee.flows.secret_orders import interludes, preview
from campaigns.referee.messages import Attachment, Reply, reply, say
from campaigns.referee.people import seat_of
from campaigns.referee.seats import lobby
from campaigns.referee.sitting import Sitting
from campaigns.referee.workers import jobs
from campaigns.store.values import Person, Phase, Seat


class Vacancy(StrEnum):
    RESERVED = "reserved"
    OPEN = "open"


def _require_lobby(s: Sitting) -> None:
    _ = s.campaign
    s.require_gm()
    if s.match.phase is not Phase.LOBBY:
        raise Illegal(f"{s.match.name} has started. /gm replace hands a seat to another player.")


async def _seat(s: Sitting, name: str) -> Seat:
    room = (await s.compute(s.game.seating, s.match.setup)).open
    is_new = room and not lookup(name, (seat.name for seat in s.match.seats))
    return await lobby.new_seat(s, name, room) if room and is_new else s.seat(name)


async def assign(s: Sitting, name: str, person: Person) -> Reply:
    """If they have another seat, they change places with whoever has this one."""
    _require_lobby(s)
    match, seat = s.match, await _seat(s, name)
    left, displaced = seat_of(person, match), seat.person
    if left and left is not seat:
        left.hand_to(displaced)
        if displaced:
            s.announce(say("{} now plays {}.", displaced, left.name), pings=[displaced.id])
        elif not await preview.is_drawn(s):
            match.seats.remove(left)
    elif displaced and not left:
        s.announce(say("{} will not play {}.", displaced, seat.name))
    seat.hand_to(person)
    match.barred = tuple(user for user in match.barred if user != person.id)
    s.announce(say("{} gives {} to {}.", s.actor.person, seat.name, person), pings=[person.id])
    return reply("{} plays {}.", person.name, seat.name)


async def vacate(s: Sitting, name: str, vacancy: Vacancy) -> Reply:
    """Whoever has the seat is put out, and cannot join again unless the GM seats them."""
    _require_lobby(s)
    seat = await _seat(s, name) if vacancy is Vacancy.RESERVED else s.seat(name)
    if seat.person:
        s.match.barred = (*s.match.barred, seat.person.id)
        s.announce(
            say("{} will not play {}, by the word of {}.", seat.person, seat.name, s.actor.person)
        )
    seat.hand_to(None)
    seat.computer = vacancy is Vacancy.RESERVED
    if seat.computer:
        return reply("{} is reserved. If you give it to nobody, the computer plays it.", seat.name)
    if not await preview.is_drawn(s):
        s.match.seats.remove(seat)
    return reply("The seat of {} is open.", seat.name)


async def draw(s: Sitting, more: int) -> Reply:
    """A generated world becomes a scenario, which can be seen and edited."""
    _require_lobby(s)
    world = s.campaign.vocabulary.world
    if await preview.is_drawn(s):
        raise Illegal(f"The {world} is drawn already. /map shows it, and /gm edit changes it.")
    await lobby.complete_the_table(s, more)
    setup = replace(s.match.setup, seed=secrets.randbelow(seals.SETUP_SIDES))
    await keep(s, await s.compute(s.game.start, setup))
    s.announce(say("{} has drawn the {}. `/map` shows it.", s.actor.person, world))
    return reply("The {} is drawn, and its seats are fixed.", world)


async def keep(s: Sitting, state: Any) -> None:
    """Make this the position in which the campaign will start."""
    setup = Setup(await _scenario(s, state))
    names, before = (await s.compute(s.game.seating, setup)).names, s.match.seats
    if lost := next((seat for seat in before if seat.person and seat.name not in names), None):
        raise Illegal(f"That would leave nothing of {lost.name}, who have a player.")
    s.match.setup = setup
    s.match.seats = [next((it for it in before if it.name == name), Seat(name)) for name in names]


async def _scenario(s: Sitting, state: Any) -> str:
    text = await s.compute(s.campaign.write_scenario, state, s.match.name)
    if len(text.encode()) > MAX_FILE_BYTES:
        raise Illegal(
            f"As a scenario this would pass the limit of {MAX_FILE_BYTES // 1024} KiB. "
            "/game export moves a game of any size."
        )
    return text


async def download(s: Sitting) -> Reply:
    _ = s.campaign
    s.require_unseated_gm()
    state = await (s.state(s.match.opening) if s.match.position else preview.state(s))
    for contest in await interludes.open_contests(s):
        with suppress(Refusal):
            jobs.edit_all(s.game, state, contest.terms.stakes.in_any_case)
    file = Attachment(f"game-{s.match.id}-scenario.toml", (await _scenario(s, state)).encode())
    told = say(
        "The position, with its secrets. `/game new file:` loads it. Orders, letters, contests and "
        "prepared events are not in it: `/game export` has those."
    )
    return Reply([told], files=[file])
