"""After a database has been put back, players may have seen the dice that it thinks are to come."""

from campaigns.referee import seals
from campaigns.referee.lookout import Records
from campaigns.referee.messages import say
from campaigns.referee.people import users
from campaigns.referee.sitting import Sitting


async def seal_anew(s: Sitting, records: Records) -> None:
    match = s.match
    match.from_backup = False
    if not match.phase.is_running:
        return
    if records is Records.BEHIND:
        s.history.doubt_letters()
        news = say("The game has been restored from a backup, as it stood in turn {}.", match.turn)
        s.announce(news, seals.commit_secret(s), pings=users(match.seats))
        s.board_changed = True
        await s.flow.show_again(s)
    else:
        news = say("I have restarted, and cannot tell from this post which dice have been seen.")
        s.announce(news, seals.commit_secret(s))
    await s.flow.discard_dice(s)
