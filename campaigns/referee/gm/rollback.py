"""Going back to an earlier position. Nothing is deleted: the log simply goes on from there."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.core.desk import Tone
from campaigns.core.errors import Illegal, Refusal, Stale
from campaigns.core.events import PUBLIC, Event
from campaigns.core.names import shorten
from campaigns.referee import seals
from campaigns.referee.controls import Action, Payload
from campaigns.referee.messages import Line, Reply, reply, say
from campaigns.referee.sitting import Sitting
from campaigns.referee.workers.jobs import edit_all
from campaigns.store.values import Deed, Entry, Phase

_SECRETS_ARE_OUT = say("⚠️ The game had ended, so anyone may have read all its secrets.")


@dataclass(frozen=True)
class Rollback(Payload):
    action = Action.ROLLBACK
    turn: int
    seen_turn: int
    seen_secret: int
    reason: str


async def position_of_turn(s: Sitting, turn: int) -> int:
    """The position in which a turn opened."""
    s.require_started()
    lineage = await s.history.lineage(s.match.position)
    if found := next((position for position in lineage if position.turn == turn), None):
        return found.number
    raise Illegal(f"Choose a turn from {lineage[0].turn} to {s.match.turn}.")


async def propose(s: Sitting, turn: int, reason: str) -> Reply:
    s.require_gm()
    position = await position_of_turn(s, turn)
    lines = [
        say("### Roll {} back to the start of turn {}?", s.match.name, turn),
        say("Everything since is undone, but stays in the log. New dice are sealed."),
        say("Everyone will be told, with your reason: {}", reason),
        *([_SECRETS_ARE_OUT] if s.match.phase is Phase.OVER else []),
    ]
    asked = Rollback(turn, s.match.turn, s.match.secret, reason)
    confirm = asked.button(f"Roll back to turn {turn}", Tone.DANGER)
    return Reply(lines, [confirm], [s.illustration(await s.view(PUBLIC, position))])


async def confirm(s: Sitting, asked: Rollback) -> Reply:
    s.require_gm()
    turn, reason = asked.turn, asked.reason
    if (asked.seen_turn, asked.seen_secret) != (s.match.turn, s.match.secret):
        raise Stale("The game has moved on since you asked. Use /gm rollback again.")
    news = say("{} rolled the game back to turn {}: {}", s.actor.person, turn, reason)
    await restore(s, await position_of_turn(s, turn), news)
    return reply("The game is back at turn {}.", turn)


async def restore(s: Sitting, position: int, news: Line, *, keep_edits: bool = False) -> None:
    match, left_turn, left = s.match, s.match.turn, s.match.position
    told = [news, _SECRETS_ARE_OUT] if match.phase is Phase.OVER else [news]
    rulings = await s.standing_entries(deeds=[Deed.EDIT, Deed.ANSWER])
    abandoned = {sheet.seat: sheet.orders for sheet in await s.history.sheets(left_turn)}
    await s.stand_at(position)
    events = [Event(str(news), PUBLIC)]
    if match.turn < left_turn and not keep_edits:
        events.append(Event(f"All from the start of turn {match.turn} is undone.", PUBLIC))
        if match.narration:
            events.append(Event(f"The narration of turn {left_turn} was: {match.narration}", ()))
        match.narration = ""
    answers = [e for e in rulings if e.deed is Deed.ANSWER and e.turn >= match.turn]
    await _log_restore(s, events, [] if keep_edits else answers, abandoned)
    match.offer, match.idle_turns, s.board_changed = None, 0, True
    for edit in rulings if keep_edits else ():
        if edit.deed is Deed.EDIT and edit.position > position and not edit.silent:
            told.append(await _edit_again(s, edit))
    told += await s.flow.carry_back(s, left, is_rejection=keep_edits)
    await s.flow.reopen(s, told, seals.commit_secret(s))


async def _log_restore(
    s: Sitting,
    events: Sequence[Event],
    rulings: Sequence[Entry],
    abandoned: dict[str, tuple[str, ...]],
) -> None:
    """A request waits again once the GM's answer to it, or its reward, is taken back."""
    numbers = tuple(number for entry in rulings for number in entry.requests)
    events = list(events)
    for request in await s.history.requests():
        if request.number in numbers:
            request.answered = False
            waits = f'The answer to "{shorten(request.text, 200)}" is undone. It waits for another.'
            events.append(Event(waits, (request.seat,), "Requests"))
    s.log(Deed.RESTORE, orders=abandoned, events=tuple(events), requests=numbers)


async def _edit_again(s: Sitting, edit: Entry) -> Line:
    state = await s.state()
    try:
        events = edit_all(s.game, state, edit.text.splitlines())
    except Refusal:
        if edit.requests:
            await _log_restore(s, (), [edit], {})
        return say("A change that the GM made during the turn no longer fits, and is undone.")
    await s.advance(state)
    notice = say("A change that the GM made during the turn still stands.")
    told = (Event(str(notice), PUBLIC), *events)
    s.log(Deed.EDIT, text=edit.text, events=told, requests=edit.requests)
    return notice
