"""A GM's orders for a seat that has no player. In a turn without any, the computer gives them."""

from campaigns.core.errors import Illegal
from campaigns.referee.sitting import Sitting
from campaigns.store.values import Seat


def leaderless(s: Sitting) -> list[Seat]:
    _ = s.campaign
    s.require_unseated_gm()
    s.require_running()
    return [seat for seat in s.match.seats if not (seat.person or s.is_out(seat))]


def lead(s: Sitting, seat: Seat) -> None:
    """For the rest of this request, the GM acts as that seat."""
    if seat not in leaderless(s):
        raise Illegal(f"{seat.name} has a player of its own, or is out of the game.")
    s.led = seat
