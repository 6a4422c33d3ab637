"""What a campaign tells the board games that are its contests."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial

from campaigns.referee.controls import Action, Button
from campaigns.referee.messages import Line, say
from campaigns.referee.people import people, seat_of, users
from campaigns.referee.sitting import Sitting
from campaigns.store.tables import Contest
from campaigns.store.values import Person, Phase, Seat


def call_off(s: Sitting, contest: Contest, reason: str) -> None:
    if contest.board_id:
        line = say("This game no longer counts in {}: {}.", s.match.name, reason)
        s.errands.append((contest.board_id, partial(_go_on_as_a_friendly, line)))


async def _go_on_as_a_friendly(why: Line, board: Sitting) -> None:
    if board.match.phase is not Phase.OVER:
        friendly = say("Play on for its own sake, or end it with `/game draw` or `/game resign`.")
        board.announce(why, friendly, pings=users(board.match.seats))


def follow_seats(s: Sitting, contest: Contest) -> None:
    """Whoever has just taken up a nation takes up its side of the board."""
    terms = contest.terms
    for name, is_challenger in ((terms.stakes.challenger, True), (terms.stakes.holder, False)):
        if contest.board_id and name in s.changes.of_hands:
            errand = partial(_reseat, s.seat(name), terms.challengers_side, is_challenger)
            s.errands.append((contest.board_id, errand))


async def _reseat(nation: Seat, challengers_side: str, is_challenger: bool, board: Sitting) -> None:
    seat = next(it for it in board.match.seats if (it.name == challengers_side) == is_challenger)
    if board.match.phase is Phase.OVER or users([seat]) == users([nation]):
        return
    person, deputy = (
        None if it and it.id in board.match.overseers else it
        for it in (nation.person, nation.deputy)
    )
    if seat.user_id != (person and person.id):
        seat.hand_to(person)
        seat.computer = person is None
    seat.deputy = deputy if person else None
    player = people([seat])[-1] if person else "the computer"
    is_alike = users([seat]) == users([nation])
    why = "As in the campaign" if is_alike else "Since no GM of this game may play in it"
    news = say("{}, {} now plays {}.", why, player, board.title(seat))
    board.announce(news, controls=[Button("My desk", Action.PANEL)], pings=users([seat]))


def follow_gms(s: Sitting, contest: Contest) -> None:
    """A board has those of the campaign's GMs who have no seat in the campaign."""
    now, before = ({gm.id: gm for gm in team} for team in (s.match.gms, s.changes.gms_before))
    added = [gm for gm in now.values() if gm.id not in before and not seat_of(gm, s.match)]
    removed = before.keys() - now.keys()
    if contest.board_id and (added or removed):
        s.errands.append((contest.board_id, partial(_change_team, added, removed)))


async def _change_team(added: Sequence[Person], removed: Collection[int], board: Sitting) -> None:
    team = {gm.id: gm for gm in (*board.match.gms, *added) if gm.id not in removed}
    board.match.gms = tuple(team.values())
    board.announce(say("As in the campaign, the GM team has changed."))
    if not team:
        board.match.settings = replace(board.match.settings, approve_after_hours=0)
        if board.match.phase is Phase.HELD:
            await board.flow.approve(board)
