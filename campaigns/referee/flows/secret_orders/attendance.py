"""Absent players: the caretaker, and the pause that keeps an abandoned game from running on."""

from campaigns.referee.clock import deadlines
from campaigns.referee.messages import say
from campaigns.referee.people import users
from campaigns.referee.sitting import Sitting
from campaigns.store.values import Hands, Pause, Seat

PATIENCE = 2
"""Missed turns in a row before a caretaker steps in, or an empty game pauses."""


async def absentees(s: Sitting) -> list[Seat]:
    """Saved orders are a submission, and so is an empty "ready"."""
    wrote = {sheet.seat for sheet in await s.history.sheets(s.match.turn) if sheet.orders}
    players = [seat for seat in s.acting_seats if seat.user_id]
    return [seat for seat in players if not seat.ready and seat.name not in wrote]


async def take(s: Sitting) -> None:
    absent = {seat.name for seat in await absentees(s)}
    players = [seat for seat in s.acting_seats if seat.user_id]
    s.match.idle_turns = s.match.idle_turns + 1 if len(absent) == len(players) else 0
    for seat in players:
        # Turns do not count against one who has said that they are away.
        is_answerable = seat.hands is Hands.PLAYER or seat.missed >= PATIENCE
        seat.missed = seat.missed + is_answerable if seat.name in absent else 0
        if seat.missed >= PATIENCE and not seat.computer:
            seat.computer = True
            s.announce(
                say(
                    "{} has missed {} turns. The computer looks after it until {} gives an order.",
                    seat.name,
                    seat.missed,
                    seat.person or "",
                ),
                pings=users([seat]),
            )


def forgive(s: Sitting, turns: int) -> None:
    """These have been undone, and with them the reason for any caretaker that they brought in."""
    for seat in s.match.seats:
        before, seat.missed = seat.missed, max(0, seat.missed - turns)
        if seat.person and before >= PATIENCE > seat.missed:
            seat.computer = False


def pause_if_abandoned(s: Sitting) -> None:
    if s.match.idle_turns >= PATIENCE and not s.match.pause:
        s.match.pause = Pause.IDLE
        s.announce(
            say("Nobody has played for {} turns, so the game is paused.", s.match.idle_turns),
            say("Any player's order starts it again, and so does `/gm resume`."),
            pings=s.gm_team,
        )


def note_presence(s: Sitting, seat: Seat) -> None:
    """A player has acted: their caretaker steps down, and an idle game wakes."""
    if s.led:
        return
    seat.missed = 0
    if seat.computer:
        seat.computer = False
        s.announce(say("{} is back at the helm of {}.", s.actor.person, seat.name))
    if s.match.pause is Pause.IDLE:
        deadlines.resume(s)
