"""Entering a phase, which only the flows do, and whom a phase lets act."""

from campaigns.core.desk import Tone
from campaigns.core.errors import Illegal
from campaigns.referee.clock import deadlines
from campaigns.referee.controls import Action, Button
from campaigns.referee.messages import Line, Moment, Post, Role, each, say
from campaigns.referee.sitting import Sitting
from campaigns.store.values import Pause, Phase, Seat

_NO_MOVES = {
    Pause.BY_GM: "The GM has paused the game.",
    Pause.UNDELIVERED: "The game is paused until its posts get through. /game status says why.",
}


def enter(s: Sitting, phase: Phase) -> None:
    s.match.phase = phase
    deadlines.restart(s)


def call_gm(s: Sitting, news: Line) -> None:
    lines = [news, each([*s.match.gms, *map(Role, s.match.gm_roles)], "{}: please review it.")]
    if s.match.deadline:
        lines.append(say("If nobody does, it is approved {}.", Moment(s.match.deadline)))
    review = Button("Review", Action.REVIEW, tone=Tone.MAIN)
    s.post(Post(lines, [review], pings=s.gm_team))


def playing_seat(s: Sitting) -> Seat:
    seat = s.own_seat()
    s.require_running()
    if s.match.pause in _NO_MOVES:
        raise Illegal(_NO_MOVES[s.match.pause])
    if not s.match.phase.takes_moves:
        raise Illegal("The game is waiting for the GM's approval.")
    return seat


def verdicts(s: Sitting) -> list[Button]:
    review = str(s.match.reviews)
    return [
        Button("Approve", Action.APPROVE, review, Tone.MAIN),
        Button("Reject", Action.REJECT, review, Tone.DANGER),
    ]
