"""The GM's changes to a game."""

import logging
from collections.abc import Sequence
from typing import Any

from campaigns.core.errors import Illegal, Refusal, Unreadable
from campaigns.core.events import PUBLIC, Event, sections
from campaigns.core.names import shorten
from campaigns.referee.flows import batches
from campaigns.referee.flows.flow import BeforeEdit
from campaigns.referee.flows.secret_orders import preview
from campaigns.referee.gm import preparations
from campaigns.referee.messages import (
    Code,
    Line,
    Post,
    Reply,
    as_told_to,
    reply,
    say,
    section_lines,
)
from campaigns.referee.seats import lobby
from campaigns.referee.sitting import Sitting
from campaigns.referee.states import Reached
from campaigns.store.values import Deed, Phase

log = logging.getLogger(__name__)

_WITHHELD = "That edit cannot be made. The reason could tell a secret."


async def edit(s: Sitting, text: str, reason: str = "") -> Reply:
    s.require_gm()
    is_early = s.match.phase is Phase.LOBBY and s.flow.needs_gm
    changes = _changes(s, text, is_early=is_early)
    state = await (preview.state(s) if is_early else s.state())
    try:
        reached, events = await s.compute(_apply, s, state, changes)
    except Exception as error:
        if not s.seat_held:
            raise
        # Success or failure of any kind can tell a secret, so a player's attempt leaves a trace.
        s.announce(say("{} tried an edit that failed: {}", s.actor.person, Code(text)))
        if isinstance(error, Refusal):
            return reply("{}", str(error))
        log.exception("Game %s: an edit failed", s.match.id)
        return reply(_WITHHELD)
    if is_early:
        await preparations.keep(s, state)
        if reason or s.seat_held:
            s.post(Post(_notice(s, changes, reason)))
    else:
        await _keep(s, changes, reached, events, reason)
    return Reply([say("The change is made."), *_receipt(s, events)])


async def make_for_request(s: Sitting, text: str, reason: str, request: int) -> list[Line]:
    changes = _changes(s, text)
    reached, events = await s.compute(_apply, s, await s.state(), changes)
    await _keep(s, changes, reached, events, reason, (request,))
    return _receipt(s, events)


def read(s: Sitting, text: str) -> tuple[str, ...]:
    """Edits that are to be made later, and so can only be checked for their notation."""
    changes = tuple(line for _, line in batches.numbered_lines(text))
    for change in changes:
        try:
            s.game.edits.parse(change)
        except Refusal as refusal:
            raise Unreadable(f'"{shorten(change)}": {refusal}') from None
    return changes


def _changes(s: Sitting, text: str, *, is_early: bool = False) -> list[str]:
    if not is_early:
        s.require_running()
    if changes := [line for _, line in batches.numbered_lines(text)]:
        return changes
    raise Illegal("There is no edit in that. /help lists the edit notation.")


def _apply(s: Sitting, state: Any, changes: Sequence[str]) -> tuple[Reached, list[Event]]:
    """Every line of an edit, or none."""
    events: list[Event] = []
    for number, change in enumerate(changes):
        try:
            events += s.game.edit(state, change)
        except Refusal as refusal:
            # That a later line was even reached says that the ones before it would work.
            if s.seat_held and (number or not isinstance(refusal, Unreadable)):
                raise Illegal(_WITHHELD) from None
            raise Illegal(f'Nothing was changed. "{shorten(change)}": {refusal}') from None
    reached = Reached.of(s.game, state)
    if s.flow.needs_gm and s.match.position and reached.turn != s.match.turn:
        raise Illegal("The turn can be set only before the start.")
    return reached, events


def _receipt(s: Sitting, events: Sequence[Event]) -> list[Line]:
    return section_lines(sections(as_told_to(s.viewer, events)))


def _notice(s: Sitting, changes: Sequence[str], reason: str) -> list[Line]:
    made = say("{} made a change: {}" if reason else "{} made a change.{}", s.actor.person, reason)
    return [made, *(say("- In full: {}", Code(change)) for change in changes if s.seat_held)]


async def _keep(
    s: Sitting,
    changes: Sequence[str],
    reached: Reached,
    events: Sequence[Event],
    reason: str,
    requests: tuple[int, ...] = (),
) -> None:
    before = BeforeEdit(s.match.acting, s.at_opening)
    await s.reach(reached)
    notice = _notice(s, changes, reason)
    told = (*(Event(str(line).removeprefix("- "), PUBLIC) for line in notice), *events)
    s.log(Deed.EDIT, text="\n".join(changes), events=told, requests=requests)
    s.match.offer, s.board_changed = None, True
    await s.flow.after_edit(s, before, notice, events, loud=bool(reason or s.seat_held))


async def change_options(s: Sitting, options: dict[str, str]) -> Reply:
    s.require_gm()
    if not options:
        raise Illegal("Name at least one option, as KEY=VALUE.")
    if s.match.phase is Phase.LOBBY:
        return await lobby.set_options(s, options)
    changes = s.flow.rule_edits(s, options)
    return await edit(s, "\n".join(changes), "a house rule, from next turn")
