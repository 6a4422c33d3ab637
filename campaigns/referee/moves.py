"""Orders that take effect at once: a board game's moves, and the choices of a live battle."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from campaigns.core.errors import Illegal, Refusal
from campaigns.core.events import PUBLIC, Event, sections, seen_by
from campaigns.core.names import counted, shorten
from campaigns.referee import board, deadlines, ending, fairness, orders, publication, resolution
from campaigns.referee.messages import Code, Line, Post, say, section_lines
from campaigns.referee.referee import Referee
from campaigns.referee.sitting import Sitting
from campaigns.store.values import Deed, Phase, Proposal, Seat


@dataclass(frozen=True, slots=True)
class Played:
    events: Sequence[Event]
    interrupts: bool
    """A roll, a discovery or the end of the turn: what was planned after it should wait."""


@dataclass(frozen=True, slots=True)
class Batch:
    lines: Sequence[Line]
    unplayed: Sequence[str]


def playing_seat(s: Sitting) -> Seat:
    seat = s.own_seat()
    s.require_running()
    if s.match.pause:
        raise Illegal("The GM has paused the game.")
    if s.match.phase is not Phase.LIVE:
        raise Illegal("The game is waiting for the GM's approval.")
    return seat


async def play_batch(s: Sitting, text: str) -> Batch:
    """Play orders in turn until one is refused or changes the situation."""
    seat = playing_seat(s)
    lines = [orders.own_order(line, seat.name) for _, line in orders.numbered_lines(text)]
    if not lines:
        raise Illegal("There is no order in that. /help shows the notation.")
    if len(lines) == 1:
        played = await _play_in_person(s, seat, s.game.parse(lines[0]))
        return Batch(_account(seat, played.events), ())
    if faults := _unreadable(s, lines):
        return Batch([say("**Nothing was played.**"), *faults], lines)

    events: list[Event] = []
    for done, line in enumerate(lines):
        try:
            played = await _play_in_person(s, seat, s.game.parse(line))
        except Refusal as refusal:
            stop = say("**Stopped at** {}: {}", Code(shorten(line)), str(refusal))
            return Batch([*_account(seat, events), stop], lines[done:])
        events += played.events
        if played.interrupts and (rest := lines[done + 1 :]):
            stop = say(
                "**The situation has changed.** {} kept to hand.", counted(len(rest), "order")
            )
            return Batch([*_account(seat, events), stop], rest)
    return Batch(_account(seat, events), ())


def _unreadable(s: Sitting, lines: Sequence[str]) -> list[Line]:
    faults = []
    for line in lines:
        try:
            s.game.parse(line)
        except Refusal as refusal:
            faults.append(say("- {}: {}", Code(shorten(line)), str(refusal)))
    return faults


def _account(seat: Seat, events: Sequence[Event]) -> list[Line]:
    return section_lines(sections(seen_by(seat.name, events)))


async def _play_in_person(s: Sitting, seat: Seat, order: Any) -> Played:
    played = await play(s, seat.name, order)
    if not s.is_campaign:
        seat.missed, seat.computer = 0, False
    return played


async def play(s: Sitting, seat: str, order: Any) -> Played:
    match, game = s.match, s.game
    turn, acting, public_before = match.turn, match.acting, await s.view(PUBLIC)
    state, dice = await s.state(), await fairness.dice(s)
    outcome = await asyncio.to_thread(game.apply, state, seat, order, dice)
    await s.advance(state)

    passed = (match.turn, match.acting) != (turn, acting) or match.result is not None
    silent = not (passed or dice.rolls or seen_by(PUBLIC, outcome.events))
    silent = silent and await s.view(PUBLIC) == public_before
    await fairness.log_rolls(
        s,
        Deed.ORDER,
        dice.rolls,
        turn=turn,
        seat=seat,
        actor=None if s.seat(seat).computer else s.seat(seat).person,
        text=str(order),
        events=tuple(outcome.events),
        binding=passed or outcome.could_reveal or outcome.revealed or bool(dice.rolls),
        silent=silent,
    )
    if s.is_campaign:
        await _after_battle_choice(s, outcome.events, s.campaign.fronts(public_before))
    elif not silent:
        await _after_move(s, seat, outcome.events, passed=passed)
    return Played(outcome.events, passed or outcome.revealed or bool(dice.rolls))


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
    state, dice = await s.state(), await fairness.dice(s)
    events = await asyncio.to_thread(s.campaign.finish_fronts, state, dice)
    await s.advance(state)
    await fairness.log_rolls(s, Deed.FINISH_FRONTS, dice.rolls, events=tuple(events))
    await _after_battle_choice(s, events, {})


async def play_computer(referee: Referee, match_id: int) -> None:
    """The computer thinks with no transaction open, and from its seat's view alone."""
    async with referee.reading(match_id) as s:
        if s.computer_to_move is None or s.match.pause:
            return
        seat = s.computer_to_move.name
        version, view, chance = s.match.version, await s.view(seat), await fairness.chance(s, seat)
    order = await asyncio.to_thread(s.game.computer_order, view, chance)
    async with referee.writing(match_id, seen_version=version) as s:
        s.match.failures = 0
        await play(s, seat, order)
