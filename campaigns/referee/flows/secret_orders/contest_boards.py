"""What a campaign tells the board games that are its contests."""

from collections.abc import Mapping
from functools import partial

from campaigns.referee.controls import Action, Button
from campaigns.referee.messages import Line, say
from campaigns.referee.sitting import Sitting, people, users
from campaigns.store.tables import Contest
from campaigns.store.values import Phase, Seat


def call_off(s: Sitting, contest: Contest, reason: str) -> None:
    if contest.board_id:
        line = say("This game no longer counts in {}: {}.", s.match.name, reason)
        s.errands.append((contest.board_id, partial(_go_on_as_a_friendly, line)))


async def _go_on_as_a_friendly(why: Line, board: Sitting) -> None:
    if board.match.phase is not Phase.OVER:
        friendly = say("Play on for its own sake, or end it with `/game draw` or `/game resign`.")
        board.announce(why, friendly, pings=users(board.match.seats))


def follow_seats(s: Sitting, contest: Contest) -> None:
    """Whoever now plays a nation plays its side of the board."""
    stakes, seats = contest.terms.stakes, {seat.name: seat for seat in s.match.seats}
    if contest.board_id and stakes.challenger in seats and stakes.holder in seats:
        nations = {True: seats[stakes.challenger], False: seats[stakes.holder]}
        errand = partial(_reseat, contest.terms.challengers_side, nations)
        s.errands.append((contest.board_id, errand))


async def _reseat(challengers_side: str, nations: Mapping[bool, Seat], board: Sitting) -> None:
    for seat in board.match.seats if board.match.phase is not Phase.OVER else ():
        nation = nations[seat.name == challengers_side]
        if users([seat]) == users([nation]):
            continue
        if seat.user_id != nation.user_id:
            seat.hand_to(nation.person)
            seat.computer = nation.person is None
        seat.deputy = nation.deputy
        player = people([seat])[-1] if seat.person else "the computer"
        news = say("As in the campaign, {} now plays {}.", player, board.title(seat))
        board.announce(news, controls=[Button("My desk", Action.PANEL)], pings=users([seat]))
