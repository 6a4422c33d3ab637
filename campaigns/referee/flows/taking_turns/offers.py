"""What two board-game players settle between them: undo and draws."""

import secrets
from collections.abc import Sequence

from campaigns.core.desk import Tone
from campaigns.core.errors import Forbidden, Illegal, Stale
from campaigns.core.events import PUBLIC, Event, seen_by
from campaigns.core.names import counted
from campaigns.core.rules import Ending, Result
from campaigns.referee import seals
from campaigns.referee.controls import Action, Button
from campaigns.referee.flows import ending, moves, phases
from campaigns.referee.flows.taking_turns import board, player_turns
from campaigns.referee.flows.taking_turns.flow import TakingTurns
from campaigns.referee.messages import Code, Line, Post, Reply, reply, say
from campaigns.referee.people import people, users
from campaigns.referee.sitting import Sitting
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
        if entry.deed is Deed.EDIT and entry.silent:
            break
        if entry.deed is Deed.EDIT:
            raise Illegal(
                "The GM has changed the position since. Only /gm rollback goes past that."
            )
        undone.insert(0, entry)
        if entry.seat == seat and entry.position <= up_to:
            return (await s.history.snapshot(entry.position)).parent, undone
    raise Illegal("You have no order to take back.")


async def undo(s: Sitting, public_stamp: str | None = None, *, is_sure: bool = False) -> Reply:
    seat, stamp = _board_seat(s).name, s.game.stamp(await s.view(PUBLIC))
    if public_stamp not in (None, stamp):
        raise Stale("That button belongs to an earlier board. /undo takes back your last order.")
    position, undone = await _since_last_order(s, seat, s.match.position)
    mine, *later = undone
    if await _is_private(s, position, undone):
        await _take_back_privately(s, position, undone)
        return _taken_back(s, mine)
    is_free = not mine.binding and all(entry.silent for entry in later)
    if not (is_free or _opponents(s, seat)) and await s.history.is_at_stake():
        raise Illegal(
            "Something is at stake in this contest, so the computer gives no leave. "
            "A GM can use /gm rollback."
        )
    if is_free or not _opponents(s, seat):
        if (replies := sum(not entry.silent for entry in later)) and not is_sure:
            question = "Take back {}, and the computer's {} since? It may then play otherwise."
            confirm = Button("Take it all back", Action.REWIND, stamp, Tone.DANGER)
            return Reply([say(question, Code(mine.text), counted(replies, "order"))], [confirm])
        leave = say("{} took back a move, with the computer's leave.", s.actor.person)
        await _take_back(s, position, undone, [] if is_free else [leave])
        return _taken_back(s, mine)
    rolled = (
        " Dice were rolled, so new ones would be sealed." if any(e.rolls for e in undone) else ""
    )
    wording = f"asks to take back their last order and all since.{rolled}"
    return _offer(s, seat, Proposal.UNDO, wording, mine.position)


def _taken_back(s: Sitting, entry: Entry) -> Reply:
    undone = [say("- ~~{}~~", event.text) for event in seen_by(entry.seat, entry.events)]
    return Reply([say("Took back {}", Code(entry.text)), *undone[:3]], s.flow.onward_buttons)


async def _is_private(s: Sitting, position: int, undone: Sequence[Entry]) -> bool:
    """A secret order, given while both sides were acting at once and still open to its giver."""
    mine, *later = undone
    if not (mine.silent and later and mine.seat in s.match.acting) or mine.binding:
        return False
    is_same_turn = all(entry.turn == s.match.turn and not entry.rolls for entry in undone)
    return is_same_turn and len(s.game.acting(await s.state(position))) > 1


async def _take_back_privately(s: Sitting, position: int, undone: Sequence[Entry]) -> None:
    """What the other side has done meanwhile is done again, and nobody is told."""
    mine, *later = undone
    await s.stand_at(position)
    told = Event(f"An order of {s.title(mine.seat)} is taken back.", (mine.seat,))
    s.log(Deed.RESTORE, seat=mine.seat, events=(told,), silent=True)
    for entry in later:
        await moves.repeat(s, entry)


async def _take_back(s: Sitting, position: int, undone: Sequence[Entry], notes: list[Line]) -> None:
    mine, *later = undone
    before = (s.match.turn, s.match.acting)
    await s.stand_at(position)
    silent = all(entry.silent for entry in undone) and not notes
    seen = "".join(f" It was: {it.text}" for it in seen_by(PUBLIC, mine.events)[:1])
    what = f"An order of {s.title(mine.seat)} is taken back.{seen}"
    told = [Event(str(note), PUBLIC) for note in notes] or [
        Event(what, (mine.seat,) if silent else PUBLIC)
    ]
    s.log(Deed.RESTORE, seat=mine.seat, events=tuple(told), silent=silent)
    # The opponent's secret standing orders are not the undoer's to wipe out, or to learn of.
    for entry in later:
        if entry.silent:
            await moves.repeat(s, entry)
    if silent:
        return
    if s.match.offer and s.match.offer.proposal is Proposal.UNDO:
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
