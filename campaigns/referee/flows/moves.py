"""Orders that take effect at once: a board game's moves, and the choices of a live battle."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from campaigns.core.errors import Illegal, Refusal
from campaigns.core.events import PUBLIC, Event, sections, seen_by
from campaigns.core.names import counted, shorten
from campaigns.referee import seals
from campaigns.referee.clock import deadlines
from campaigns.referee.flows import ending
from campaigns.referee.flows.secret_orders import publication, resolution, sheets
from campaigns.referee.flows.taking_turns import board
from campaigns.referee.messages import Code, Line, Post, say, section_lines
from campaigns.referee.referee import Referee
from campaigns.referee.sitting import Sitting
from campaigns.referee.workers import jobs
from campaigns.referee.workers.jobs import Step
from campaigns.store.values import Deed, Pause, Phase, Proposal, Seat

_NO_MOVES = {
    Pause.BY_GM: "The GM has paused the game.",
    Pause.UNDELIVERED: "The game is paused until its posts get through. /game status says why.",
}


@dataclass(frozen=True, slots=True)
class Batch:
    lines: Sequence[Line]
    unplayed: Sequence[str]


def playing_seat(s: Sitting) -> Seat:
    seat = s.own_seat()
    s.require_running()
    if s.match.pause in _NO_MOVES:
        raise Illegal(_NO_MOVES[s.match.pause])
    if s.match.phase is not Phase.LIVE:
        raise Illegal("The game is waiting for the GM's approval.")
    return seat


async def play_batch(s: Sitting, text: str) -> Batch:
    """Play orders in turn until one is refused or changes the situation."""
    seat = playing_seat(s)
    lines = [sheets.own_order(line, seat.name) for _, line in sheets.numbered_lines(text)]
    if not lines:
        raise Illegal("There is no order in that. /help shows the notation.")
    if len(lines) > 1 and (faults := _unreadable(s, lines)):
        return Batch([say("**Nothing was played.**"), *faults], lines)

    steps, refusal = await play(s, seat.name, lines)
    if refusal and len(lines) == 1:
        raise refusal
    if steps and not s.is_campaign:
        seat.missed, seat.computer = 0, False
    events = seen_by(seat.name, (event for step in steps for event in step.events))
    told, rest = section_lines(sections(events)), lines[len(steps) :]
    if refusal:
        told.append(say("**Stopped at** {}: {}", Code(shorten(rest[0])), str(refusal)))
    elif rest:
        kept = counted(len(rest), "order")
        told.append(say("**The situation has changed.** {} kept to hand.", kept))
    return Batch(told, rest)


def _unreadable(s: Sitting, lines: Sequence[str]) -> list[Line]:
    faults = []
    for line in lines:
        try:
            s.game.parse(line)
        except Refusal as refusal:
            faults.append(say("- {}: {}", Code(shorten(line)), str(refusal)))
    return faults


async def play(s: Sitting, seat: str, lines: Sequence[str]) -> tuple[list[Step], Refusal | None]:
    run = s.compute if len(lines) <= sheets.SHORT_BATCH else s.think
    saved, dice = await s.saved(), await seals.dice(s)
    steps, refusal = await run(jobs.play_orders, s.game, saved, seat, lines, dice)
    if steps:
        await _keep(s, seat, steps)
    return steps, refusal


async def _keep(s: Sitting, seat: str, steps: Sequence[Step]) -> None:
    """Each order gets its own position and entry, and all of them one post."""
    fronts_before = s.campaign.fronts(await s.view(PUBLIC)) if s.is_campaign else {}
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
        )
    events = [event for step in steps for event in step.events]
    if s.is_campaign:
        await _after_battle_choice(s, events, fronts_before)
    elif not all(step.silent for step in steps):
        await _after_move(s, seat, events, passed=steps[-1].passed)


async def _after_move(s: Sitting, seat: str, events: Sequence[Event], *, passed: bool) -> None:
    match = s.match
    if match.offer and not (match.offer.proposal is Proposal.DRAW and match.offer.seat == seat):
        match.offer = None
    if not passed:
        await board.show(s, events, turn_passed=False)
    elif match.settings.approve_after_hours == 0:
        await begin_player_turn(s, events)
    else:
        match.reviews += 1
        deadlines.enter(s, Phase.HELD)
        await board.show(s, events, turn_passed=True)
        resolution.call_gm(s, say("The player-turn of {} is finished.", s.title(seat)))


async def begin_player_turn(
    s: Sitting, events: Sequence[Event] = (), notes: Sequence[Line] = ()
) -> None:
    s.match.opening = s.match.position
    for seat in s.match.seats:
        seat.computer = seat.user_id is None
    deadlines.enter(s, Phase.LIVE)
    await board.show(s, events, turn_passed=True, notes=notes)
    if s.match.result:
        await ending.finish(s, s.match.result)


async def _after_battle_choice(
    s: Sitting, events: Sequence[Event], fronts_before: Mapping[str, str]
) -> None:
    public = seen_by(PUBLIC, events)
    stirred = {event.topic for event in public}
    fronts = {
        topic: seat
        for topic, seat in s.campaign.fronts(await s.view(PUBLIC)).items()
        if topic in stirred or fronts_before.get(topic) != seat
    }
    publication.post_topics(s, s.match.turn, public, fronts)
    if news := [event for event in public if not event.topic]:
        s.post(Post(section_lines(sections(news))))
    if not s.match.acting:
        resolution.lock(s)


async def finish_fronts(s: Sitting) -> None:
    saved, dice = await s.saved(), await seals.dice(s)
    done = await s.think(jobs.finish_fronts, s.campaign, saved, dice)
    await s.reach(done.reached)
    await seals.log_rolls(s, Deed.FINISH_FRONTS, done.rolls, events=done.events)
    await _after_battle_choice(s, done.events, {})


async def play_computer(referee: Referee, match_id: int) -> None:
    """The match stays free while the computer thinks. If anyone changes it, the move is `Stale`."""
    async with referee.reading(match_id) as s:
        if s.computer_to_move is None or s.match.pause:
            return
        version, seat, saved = s.match.version, s.computer_to_move.name, await s.saved()
        chance, dice = await seals.chance(s, seat), await seals.dice(s)
        step = await s.think(jobs.play_computer, s.game, saved, seat, chance, dice)
    async with referee.writing(match_id, seen_version=version) as s:
        s.match.failures = 0
        await _keep(s, seat, [step])
