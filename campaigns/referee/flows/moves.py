"""Orders that take effect at once: a board game's moves, and the choices of a live battle."""

from collections.abc import Sequence
from dataclasses import replace

from campaigns.core.errors import Illegal, Refusal
from campaigns.core.events import sections, seen_by
from campaigns.core.names import counted, shorten
from campaigns.referee import seals, status
from campaigns.referee.flows import batches, phases
from campaigns.referee.flows.flow import Moved
from campaigns.referee.messages import Code, Line, Reply, say, section_lines
from campaigns.referee.sitting import Sitting
from campaigns.referee.workers import jobs
from campaigns.referee.workers.jobs import Step
from campaigns.store.values import Deed, Entry, Phase

_MOST_LINES_ON_A_DESK = 12


async def submit(s: Sitting, text: str) -> Reply:
    """Play orders in turn until one is refused or changes the situation."""
    seat = phases.playing_seat(s)
    lines = [batches.own_order(line, seat.name) for _, line in batches.numbered_lines(text)]
    if not lines:
        raise Illegal("There is no order in that. /help shows the notation.")
    if len(lines) > 1 and (faults := _unreadable(s, lines)):
        return batches.keep_unsent(
            seat, "\n".join(lines), [say("**Nothing was played.**"), *faults]
        )
    in_a_player_turn = s.match.phase is Phase.LIVE
    steps, refusal = await play(s, seat.name, lines)
    if refusal and len(lines) == 1:
        raise refusal
    if steps and in_a_player_turn:
        seat.missed, seat.computer = 0, False

    events = seen_by(seat.name, (event for step in steps for event in step.events))
    told, rest = section_lines(sections(events)), lines[len(steps) :]
    if not rest:
        standing = say("**{}**", status.line(s, await s.view(seat.name)))
        return Reply([*told, standing], s.flow.onward_buttons)
    if refusal:
        told.append(say("**Stopped at** {}: {}", Code(shorten(rest[0])), str(refusal)))
    else:
        kept = counted(len(rest), "order")
        told.append(say("**The situation has changed.** {} kept to hand.", kept))
    return batches.keep_unsent(seat, "\n".join(rest), told)


async def tapped(s: Sitting, orders: Sequence[str]) -> Sequence[Line]:
    """A tap gives one order, and the page that follows says how things stand."""
    *told, _standing = (await submit(s, *orders)).lines
    return told[-_MOST_LINES_ON_A_DESK:]


def _unreadable(s: Sitting, lines: Sequence[str]) -> list[Line]:
    faults = []
    for line in lines:
        try:
            s.game.parse(line)
        except Refusal as refusal:
            faults.append(say("- {}: {}", Code(shorten(line)), str(refusal)))
    return faults


async def play(s: Sitting, seat: str, lines: Sequence[str]) -> tuple[list[Step], Refusal | None]:
    run = s.compute if batches.is_short(lines) else s.think
    saved, dice = await s.saved(), await seals.dice(s)
    steps, refusal = await run(jobs.play_orders, s.game, saved, seat, lines, dice)
    if steps:
        await keep(s, seat, steps)
    return steps, refusal


async def keep(s: Sitting, seat: str, steps: Sequence[Step]) -> None:
    """All of them get one post."""
    before = s.match.position
    await _record(s, seat, steps)
    events = [event for step in steps for event in step.events]
    silent = all(step.silent for step in steps)
    last = steps[-1]
    await s.flow.after_moves(s, Moved(seat, events, before, last.passed, last.finished, silent))


async def repeat(s: Sitting, entry: Entry) -> None:
    """Give an order again, if it is still legal, that went with something that was not its own."""
    saved, dice = await s.saved(), await seals.dice(s)
    steps, _ = await s.compute(jobs.play_orders, s.game, saved, entry.seat, [entry.text], dice)
    await _record(s, entry.seat, steps, repeated=True)
    if (offer := s.match.offer) and offer.position == entry.position:
        s.match.offer = replace(offer, position=s.match.position)


async def _record(s: Sitting, seat: str, steps: Sequence[Step], *, repeated: bool = False) -> None:
    """Each order gets its own position and entry."""
    for step in steps:
        turn = s.match.turn
        await s.reach(step.reached)
        await seals.log_rolls(
            s,
            Deed.ORDER,
            step.rolls,
            turn=turn,
            seat=seat,
            actor=None if s.seat(seat).computer else s.seat(seat).person,
            text=step.order,
            events=step.events,
            binding=step.binding,
            silent=step.silent,
            repeated=repeated,
        )
