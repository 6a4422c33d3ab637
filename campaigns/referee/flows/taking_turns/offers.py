"""What two board-game players settle between them: undo and draws."""

import secrets
from collections.abc import Sequence

from campaigns.core.desk import Tone
from campaigns.core.errors import Forbidden, Illegal, Stale
from campaigns.core.events import PUBLIC, Event
from campaigns.core.rules import Ending, Result
from campaigns.referee import seals
from campaigns.referee.controls import Action, Button
from campaigns.referee.flows import ending, moves, phases
from campaigns.referee.flows.taking_turns import board, player_turns
from campaigns.referee.flows.taking_turns.flow import TakingTurns
from campaigns.referee.messages import Code, Line, Post, Reply, reply, say
from campaigns.referee.sitting import Sitting, people, users
from campaigns.store.values import Deed, Entry, Offer, Proposal, Seat


def _board_seat(s: Sitting) -> Seat:
    if not isinstance(s.flow, TakingTurns):
        raise Illegal("That is for board games. In a campaign, /orders withdraws an order.")
    return phases.playing_seat(s)


def _opponents(s: Sitting, seat: str) -> list[Seat]:
    return [other for other in s.match.seats if other.name != seat and other.user_id]


async def _since_last_order(s: Sitting, seat: str, up_to: int) -> tuple[int, list[Entry]]:
    """The position before a seat's last order up to a position, and the orders from that one on."""
    undone: list[Entry] = []
    recent = range(s.match.turn - 2, s.match.turn + 1)
    for entry in reversed(await s.standing_entries(recent, [Deed.ORDER, Deed.EDIT])):
        if entry.deed is Deed.EDIT:
            raise Illegal(
                "The GM has changed the position since. Only /gm rollback goes past that."
            )
        undone.insert(0, entry)
        if entry.seat == seat and entry.position <= up_to:
            return (await s.history.snapshot(entry.position)).parent, undone
    raise Illegal("You have no order to take back.")


async def undo(s: Sitting, public_stamp: str | None = None) -> Reply:
    seat = _board_seat(s).name
    if public_stamp is not None and public_stamp != s.game.stamp(await s.view(PUBLIC)):
        raise Stale("That button belongs to an earlier board. /undo takes back your last order.")
    position, undone = await _since_last_order(s, seat, s.match.position)
    mine, *later = undone
    is_free = not mine.binding and all(entry.silent for entry in later)
    if is_free or not _opponents(s, seat):
        notes = (
            []
            if is_free
            else [say("{} took back a move, with the computer's leave.", s.actor.person)]
        )
        await _take_back(s, position, undone, notes)
        return reply("Took back {}", Code(mine.text))
    rolled = (
        " Dice were rolled, so new ones would be sealed." if any(e.rolls for e in undone) else ""
    )
    wording = f"asks to take back their last order and all since.{rolled}"
    return _offer(s, seat, Proposal.UNDO, wording, mine.position)


async def _take_back(s: Sitting, position: int, undone: Sequence[Entry], notes: list[Line]) -> None:
    mine, *later = undone
    before = (s.match.turn, s.match.acting)
    await s.stand_at(position)
    silent = all(entry.silent for entry in undone) and not notes
    told = [Event(str(note), PUBLIC) for note in notes] or [
        Event(
            f"An order of {s.title(mine.seat)} is taken back.", (mine.seat,) if silent else PUBLIC
        )
    ]
    s.log(Deed.RESTORE, seat=mine.seat, events=tuple(told), silent=silent)
    # The opponent's secret standing orders are not the undoer's to wipe out, or to learn of.
    for entry in later:
        if entry.silent:
            await moves.play(s, entry.seat, [entry.text])
    if silent:
        return
    s.match.offer = None
    if any(entry.rolls for entry in undone):
        notes = [*notes, seals.commit_secret(s)]
    if notes:
        s.post(Post(notes))
    if notes or before != (s.match.turn, s.match.acting):
        await player_turns.begin(s)
    else:
        await board.show(s, told, turn_passed=False)


async def offer_draw(s: Sitting) -> Reply:
    seat = _board_seat(s).name
    if not _opponents(s, seat):
        raise Illegal("The computer plays on to the end. /game resign gives up.")
    return _offer(s, seat, Proposal.DRAW, "offers a draw.")


def _offer(s: Sitting, seat: str, proposal: Proposal, wording: str, position: int = 0) -> Reply:
    standing = s.match.offer
    if standing and (standing.proposal, standing.seat) == (proposal, seat):
        raise Illegal("You have already asked, and your opponent has not answered.")
    s.match.offer = offer = Offer(proposal, seat, secrets.token_hex(4), position)
    asked = _opponents(s, seat)
    answers = [
        Button("Agree", Action.ACCEPT, offer.token, Tone.MAIN),
        Button("Refuse", Action.REFUSE, offer.token),
    ]
    line = say("{}: {} {}", people(asked)[0], s.actor.person, wording)
    s.announce(line, controls=answers, pings=users(asked))
    return reply("That needs your opponent's consent, so I have asked for it.")


async def answer(s: Sitting, token: str, *, agreed: bool) -> Reply:
    seat, offer = _board_seat(s).name, s.match.offer
    if offer is None or offer.token != token:
        raise Stale("That offer has lapsed.")
    if offer.seat == seat:
        raise Forbidden("That is for your opponent to answer.")
    s.match.offer = None
    if not agreed:
        refusal = say("{} refuses the {}.", s.actor.person, offer.proposal.value)
        s.announce(refusal, pings=users([s.seat(offer.seat)]))
    elif offer.proposal is Proposal.DRAW:
        await ending.finish(
            s, Result(None, "The players agree to a draw.", ending=Ending.AGREEMENT)
        )
    else:
        note = say(
            "A move of {} is taken back, with the consent of {}.",
            s.title(offer.seat),
            s.actor.person,
        )
        await _take_back(s, *await _since_last_order(s, offer.seat, offer.position), [note])
    return reply("You agreed." if agreed else "You refused.")
