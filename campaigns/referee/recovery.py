"""After a database has been put back, players may have seen the dice that it thinks are to come."""

from campaigns.referee import seals
from campaigns.referee.clock import deadlines
from campaigns.referee.flows.secret_orders import publication
from campaigns.referee.flows.taking_turns import board
from campaigns.referee.lookout import Records
from campaigns.referee.messages import say
from campaigns.referee.sitting import Sitting, users
from campaigns.store.values import Phase


async def seal_anew(s: Sitting, records: Records) -> None:
    match = s.match
    match.from_backup = False
    if match.phase in (Phase.LOBBY, Phase.OVER):
        return
    if records is Records.BEHIND:
        s.history.doubt_letters()
        news = say("The game has been restored from a backup, as it stood in turn {}.", match.turn)
        s.announce(news, seals.commit_secret(s), pings=users(match.seats))
        s.board_changed = True
        await show_again(s)
    else:
        news = say("I have restarted, and cannot tell from this post which dice have been seen.")
        s.announce(news, seals.commit_secret(s))
    if match.phase is Phase.DRAFT:
        await s.history.drop_draft()
        deadlines.enter(s, Phase.LOCKED)


async def show_again(s: Sitting) -> None:
    """Put the controls for what is to be done now at the end of the post."""
    if not s.is_campaign:
        await board.show(s, turn_passed=True)
    elif s.match.phase is Phase.OPEN:
        publication.call_for_orders(s, say("### Turn {} is still open", s.match.turn))
    elif s.match.phase is Phase.LIVE:
        await publication.call_to_fronts(s)
