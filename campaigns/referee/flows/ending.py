"""The end of a match, however it comes."""

from campaigns.core.events import BOARD, PUBLIC, Event
from campaigns.core.rules import Ending, Result
from campaigns.referee import seals
from campaigns.referee.controls import Action, Button
from campaigns.referee.flows import phases
from campaigns.referee.messages import Post, plain, say
from campaigns.referee.people import users
from campaigns.referee.sitting import Sitting
from campaigns.store.values import Deed, Phase


async def finish(s: Sitting, result: Result, *, show_board: bool = False) -> None:
    match = s.match
    match.result, match.offer, match.pause, match.acting = result, None, None, ()
    phases.enter(s, Phase.OVER)
    if result.ending is not Ending.BY_THE_RULES:
        s.flow.retire_controls(s)
    await s.history.drop_draft()
    s.log(Deed.NOTE, events=(Event(result.reason, PUBLIC),))
    controls = [Button("Watch the replay", Action.REPLAY), *s.flow.closing_buttons]
    controls = controls if match.position else []
    lines = [
        say("### {} is over", match.name),
        plain(result.reason),
        *await seals.reveal_secrets(s),
        say("-# `/game export` gives the whole game, and `olympus verify` checks its dice."),
    ]
    s.post(Post(lines, controls, [BOARD] if show_board else [], pings=users(match.seats)))
