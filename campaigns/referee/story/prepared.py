"""Events that a GM prepares in secret, for the end of a chosen turn."""

from collections.abc import Sequence

from campaigns.core.errors import Illegal, Refusal
from campaigns.core.names import counted
from campaigns.referee.flows.secret_orders import resolution
from campaigns.referee.gm import edits
from campaigns.referee.messages import Line, Reply, reply, say
from campaigns.referee.sitting import Sitting
from campaigns.referee.workers import jobs
from campaigns.store.tables import PreparedEvent
from campaigns.store.values import Phase

MAX_WORDS_LENGTH = 1000
_MOST_WAITING = 50
_FURTHEST_AHEAD = 1000


async def waiting(s: Sitting) -> list[PreparedEvent]:
    _ = s.campaign
    s.require_unseated_gm()
    s.require_running()
    events = [it for it in await s.history.prepared_events() if it.turn >= s.match.turn]
    return sorted(events, key=lambda it: it.turn)


async def prepare(
    s: Sitting, number: int | None, turn: int | None, words: str | None, changes: str | None
) -> Reply:
    """A new event, or with a number, what is given of an old one."""
    event = await (_new(s) if number is None else _numbered(s, number))
    was_due, now = number is not None and event.turn == s.match.turn, s.match.turn
    event.turn = event.turn if turn is None else turn
    event.words = event.words if words is None else words.strip()
    event.edits = event.edits if changes is None else edits.read(s, changes)
    if not now <= event.turn <= now + _FURTHEST_AHEAD:
        raise Illegal(f"Choose a turn from {now} to {now + _FURTHEST_AHEAD}.")
    if not (event.words or event.edits):
        raise Illegal("An event needs words, edits or both.")
    s.history.add(event)
    _redraft(s, was_due or event.turn == now)
    kept = say(
        "Event {} fires at the end of turn {}, in secret until then.", event.number, event.turn
    )
    return Reply([kept, *await doubts(s, event.edits)])


async def cancel(s: Sitting, number: int) -> Reply:
    event = await _numbered(s, number)
    s.history.drop(event)
    _redraft(s, event.turn == s.match.turn)
    return reply("Event {} is cancelled.", number)


async def _new(s: Sitting) -> PreparedEvent:
    if len(await waiting(s)) >= _MOST_WAITING:
        raise Illegal(f"The limit is {counted(_MOST_WAITING, 'waiting event')}.")
    number = 1 + max((it.number for it in await s.history.prepared_events()), default=0)
    return PreparedEvent(match_id=s.match.id, number=number, turn=s.match.turn, words="", edits=())


async def _numbered(s: Sitting, number: int) -> PreparedEvent:
    if event := next((it for it in await waiting(s) if it.number == number), None):
        return event
    raise Illegal(f"No event {number} is waiting. /story prepare alone lists those that are.")


def _redraft(s: Sitting, is_affected: bool) -> None:
    if is_affected and s.match.phase is Phase.DRAFT:
        resolution.lock(s)


async def doubts(s: Sitting, changes: Sequence[str]) -> list[Line]:
    try:
        await s.compute(jobs.edit_all, s.game, await s.state(s.match.opening), changes)
    except Refusal as refusal:
        return [say("⚠️ As things stand now, it would fail: {}", str(refusal))]
    return []
