"""Servers and their matches: set-up, the list of games, and which game a command means."""

from collections.abc import Collection, Sequence

from campaigns.core.errors import Forbidden, UnknownName
from campaigns.core.game import Campaign
from campaigns.core.menus import Choice
from campaigns.core.names import fold, listing, shorten
from campaigns.games import find_game
from campaigns.referee.messages import Channel, Moment, Reply, reply, say
from campaigns.referee.people import Actor
from campaigns.referee.referee import Referee
from campaigns.referee.seats.lobby import MAX_GAMES_PER_SERVER
from campaigns.referee.status import phase_text
from campaigns.store import directory
from campaigns.store.tables import Match, Server
from campaigns.store.values import Phase

_FINISHED_LISTED = 5


def require_manager(actor: Actor) -> None:
    if not actor.manages_server:
        raise Forbidden("That needs the Manage Server permission.")


async def set_up_server(
    referee: Referee, actor: Actor, channel: int, role: int | None, existing: Collection[int]
) -> None:
    """Games whose channel is no longer among the `existing` ones move to the new one."""
    require_manager(actor)
    for match in await _matches(referee, actor):
        if match.channel_id not in existing:
            async with referee.writing(match.id, actor) as s:
                s.match.channel_id = channel
    async with referee.database.writing() as session:
        await session.merge(Server(id=actor.guild_id, channel_id=channel, host_role_id=role))


async def games_channel(referee: Referee, guild_id: int) -> int | None:
    async with referee.database.reading() as session:
        server = await session.get(Server, guild_id)
    return server.channel_id if server else None


async def _matches(referee: Referee, actor: Actor) -> Sequence[Match]:
    async with referee.database.reading() as session:
        return await directory.matches_in_server(session, actor.guild_id, 2 * MAX_GAMES_PER_SERVER)


def _label(match: Match) -> str:
    return f"{match.name} (game {match.id})"


def _takes_part(actor: Actor, match: Match) -> bool:
    return actor.seat_in(match) is not None or actor.is_gm_of(match)


async def match_in_thread(referee: Referee, thread_id: int) -> int | None:
    """A thread never changes its match, so the answer can be kept."""
    if known := referee.match_of_thread.get(thread_id):
        return known
    async with referee.database.reading() as session:
        found = await directory.match_in_thread(session, thread_id)
    if found:
        referee.match_of_thread[thread_id] = found
    return found


async def which_match(
    referee: Referee, actor: Actor, channel_id: int, named: str | None, *, campaign: bool = False
) -> int:
    """The game named, else the game of this post, else the only one that the asker can mean."""
    if named and (number := named.strip().removeprefix("#")).isdecimal() and len(number) < 10:
        return int(number)
    if not named and (match_id := await match_in_thread(referee, channel_id)):
        return match_id

    matches = await _matches(referee, actor)
    if named:
        matches = [m for m in matches if fold(named) in (fold(m.name), fold(_label(m)))]
        if not matches:
            raise UnknownName(f'No game here is called "{shorten(named)}". /game list shows them.')
    if campaign:
        matches = [match for match in matches if isinstance(find_game(match.game_id), Campaign)]
    running = [match for match in matches if match.phase is not Phase.OVER]
    likely = [match for match in running if _takes_part(actor, match)] or running or matches
    if len(likely) == 1:
        return likely[0].id
    if not likely:
        raise UnknownName("There is no such game in this server yet. /game new creates one.")
    raise UnknownName(
        f"Which game: {listing(map(_label, likely[:8]), 'or')}? "
        "Use the command in that game's post, or fill in its game option."
    )


async def match_choices(referee: Referee, actor: Actor, *, as_gm: bool) -> list[Choice]:
    matches = [m for m in await _matches(referee, actor) if not as_gm or actor.is_gm_of(m)]
    matches.sort(key=lambda match: (match.phase is Phase.OVER, not _takes_part(actor, match)))
    return [Choice(str(match.id), _label(match)) for match in matches]


def _waits_for(actor: Actor, match: Match) -> bool:
    if match.pause:
        return False
    if match.phase.waits_for_gm:
        return actor.is_gm_of(match)
    seat = actor.seat_in(match)
    if seat is None or seat.name not in match.acting:
        return seat is not None and seat.invited
    return match.phase.takes_moves or (match.phase is Phase.OPEN and not seat.ready)


async def list_games(referee: Referee, actor: Actor) -> Reply:
    matches = await _matches(referee, actor)
    if not matches:
        return reply("This server has no games yet. `/game new` creates one.")
    running = [match for match in matches if match.phase is not Phase.OVER]
    waiting = [match for match in running if _waits_for(actor, match)]
    rest = [match for match in running if not _waits_for(actor, match)]
    groups = {
        "Your move": waiting,
        "Your other games": [match for match in rest if _takes_part(actor, match)],
        "Other games": [match for match in rest if not _takes_part(actor, match)],
        "Finished": matches[len(running) :][:_FINISHED_LISTED],
    }
    async with referee.database.reading() as session:
        threads = await directory.main_threads(session, [match.id for match in matches])
    lines = []
    for heading, group in groups.items():
        lines += [say("**{}**", heading)] if group else []
        for match in group:
            state = "paused" if match.pause else phase_text(match.phase, match.turn)
            due = Moment(match.deadline) if match.deadline and not match.pause else ""
            post = Channel(threads[match.id]) if match.id in threads else ""
            told = (_label(match), state, ", due " if due else "", due, post)
            lines.append(say("- {}: {}{}{} {}", *told))
    return Reply(lines)
