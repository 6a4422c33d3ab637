"""Nobody loses on time while they cannot play: outages, stuck posts, locks and lost servers."""

from datetime import timedelta

from campaigns.core.events import PUBLIC
from campaigns.referee.clock import deadlines
from campaigns.referee.lookout import Obstacle
from campaigns.referee.messages import Post, plain, say, thread_lane
from campaigns.referee.referee import Referee
from campaigns.referee.sitting import Sitting
from campaigns.store import directory
from campaigns.store.tables import Letter
from campaigns.store.values import Pause, Phase

OUTAGE = timedelta(minutes=15)
"""A longer silence than this may have kept players from giving their orders."""
MOST_TIME_OWED = timedelta(hours=24)
LASTING = (Obstacle.LOCKED, Obstacle.HIDDEN)
"""Only a person can end these. The bot reopens or remakes a closed post itself."""


async def topics_in_play(s: Sitting) -> list[str]:
    """The threads that players need now: the main post, and those of live battles."""
    if s.match.phase is Phase.BATTLES and s.match.settings.battle_posts:
        return ["", *s.campaign.fronts(await s.view(PUBLIC))]
    return [""]


async def lanes_in_play(s: Sitting) -> list[str]:
    return [thread_lane(topic) for topic in await topics_in_play(s)]


async def stuck_letter(s: Sitting) -> Letter | None:
    return await s.history.stuck_letter(await lanes_in_play(s))


async def stay_the_deadline(s: Sitting, obstacle: Obstacle | None) -> bool:
    """Whether a deadline that has come must not fall."""
    stuck = await stuck_letter(s)
    if stuck and s.now - stuck.written_at > OUTAGE:
        s.match.pause = Pause.UNDELIVERED
    elif obstacle is Obstacle.CLOSED and s.match.phase.waits_for_players:
        deadlines.restart(s)
        s.announce(say("This post was closed or deleted, so the deadline has moved."))
        await s.flow.show_again(s)
        return True
    else:
        await heed(s, obstacle)
    return s.match.pause is not None


async def heed(s: Sitting, obstacle: Obstacle | None) -> None:
    """Stop the clock while players are shut out, and start it afresh once they are not."""
    match = s.match
    if obstacle is None or obstacle not in LASTING:
        if match.pause is Pause.SHUT_OUT:
            deadlines.resume(s)
            s.flow.carry_on(s)
    elif not match.pause and match.phase.is_running:
        match.pause = Pause.SHUT_OUT
        news = [say("{} (game {}) is paused.", match.name, match.id), plain(obstacle.value)]
        for gm in match.gms or [match.creator]:
            s.post(Post(news, recipient=gm.id))
        s.announce(*news, pings=s.gm_team)


async def make_up_for_silence(s: Sitting, lost: timedelta) -> None:
    """After the bot was offline, or could not post: a turn that lost its last hours starts anew."""
    if s.match.pause is Pause.UNDELIVERED:
        deadlines.resume(s)
        s.flow.carry_on(s)
    deadline, fresh = s.match.deadline, deadlines.fresh_deadline(s)
    horizon = s.now + min(lost, MOST_TIME_OWED)
    if s.match.pause or not (deadline and fresh and deadline < min(horizon, fresh)):
        return
    deadlines.set_deadline(s, fresh)
    news = say("The referee was offline or could not post, so the deadline has moved.")
    s.announce(news, deadlines.deadline_line(s), pings=s.on_the_clock)


async def leave_server(referee: Referee, guild_id: int) -> None:
    """Its games and waiting posts are kept, and cost nothing until the bot is invited back."""
    async with referee.database.writing() as session:
        await directory.shelve(session, guild_id)


async def return_to_server(referee: Referee, guild_id: int) -> None:
    async with referee.database.reading() as session:
        shelved = await directory.shelved_matches(session, guild_id)
    for match_id in shelved:
        await referee.act(match_id, None, _unshelve)


async def _unshelve(s: Sitting) -> None:
    s.match.shelved = False
    await make_up_for_silence(s, MOST_TIME_OWED)
