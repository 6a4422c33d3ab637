"""What comes into a turn besides its orders: contests' results, and the GM's prepared events."""

from collections.abc import Sequence

from campaigns.core.events import PUBLIC, Event
from campaigns.referee.flows.secret_orders import contest_boards
from campaigns.referee.messages import Line, plain, prose, say
from campaigns.referee.sitting import Sitting
from campaigns.store.tables import Contest
from campaigns.store.values import Deed, Interlude, Verdict


def title(contest: Contest) -> str:
    terms = contest.terms
    prize = f" for {terms.prize}" if terms.prize else ""
    return f"{terms.game_title}{prize}, {terms.stakes.challenger} against {terms.stakes.holder}"


async def open_contests(s: Sitting) -> list[Contest]:
    return [contest for contest in await s.history.contests() if contest.settled_on is None]


async def verdict_of(s: Sitting, contest: Contest) -> Verdict | None:
    if contest.verdict or contest.board_id is None:
        return contest.verdict
    if (result := await s.history.result_of(contest.board_id)) is None:
        return None
    if result.winner is None:
        return Verdict.DRAWN
    return Verdict.WON if result.winner == contest.terms.challengers_side else Verdict.LOST


async def results(s: Sitting) -> list[Interlude]:
    """They open the turn. A prize is put back in play even if the stake cannot be paid."""
    found = []
    for contest in await open_contests(s):
        if verdict := await verdict_of(s, contest):
            stakes, number = contest.terms.stakes, contest.number
            outcome, edits = {
                Verdict.WON: (f"victory for {stakes.challenger}", stakes.if_won),
                Verdict.LOST: (f"victory for {stakes.holder}", stakes.if_lost),
                Verdict.DRAWN: ("no winner", stakes.if_drawn),
            }[verdict]
            words = f"The contest is over. {title(contest)}: {outcome}."
            found.append(Interlude("", stakes.in_any_case, contest=number, verdict=verdict))
            found.append(Interlude(words, edits, contest=number, verdict=verdict))
    return found


async def prepared(s: Sitting) -> list[Interlude]:
    """They close the turn, so that they spoil no order."""
    due = (event for event in await s.history.prepared_events() if event.turn == s.match.turn)
    return [Interlude(event.words, event.edits, prepared_event=event.number) for event in due]


async def are_outdated(s: Sitting) -> bool:
    """Whether a board game whose result is in the draft has since been rolled back."""
    draft = await s.history.draft()
    drafted = {it.contest: it.verdict for it in (draft.interludes if draft else ()) if it.contest}
    contests = [it for it in await open_contests(s) if it.number in drafted]
    return any([await verdict_of(s, it) != drafted[it.number] for it in contests])


def edits_made(interludes: Sequence[Interlude], *, of_contests: bool) -> tuple[str, ...]:
    made = (it for it in interludes if not it.failure and bool(it.contest) == of_contests)
    return tuple(edit for interlude in made for edit in interlude.edits)


def told(interludes: Sequence[Interlude]) -> list[Line]:
    """What everyone reads. A prepared event that no longer fits stays the GM's secret."""
    lines = []
    for it in interludes:
        if it.contest and it.words:
            lines.append(plain(it.words + " Its stake could not be paid." * bool(it.failure)))
        elif not it.failure:
            lines += prose(it.words)
    return lines


def for_review(interludes: Sequence[Interlude]) -> list[str]:
    found = []
    for it in (it for it in interludes if it.words or it.prepared_event):
        what = (
            f"Prepared event {it.prepared_event}" if it.prepared_event else f"Contest {it.contest}"
        )
        words = " ".join(map(str, prose(it.words))) if it.prepared_event else it.words
        found.append(f"{what} fails: {it.failure}" if it.failure else f"{what}: {words}")
    return found


async def publish(s: Sitting, turn: int, interludes: Sequence[Interlude]) -> None:
    for contest in await open_contests(s) if interludes else ():
        if any(it.contest == contest.number for it in interludes):
            contest.settled_on = turn
    if texts := list(filter(None, map(str, told(interludes)))):
        s.log(Deed.NOTE, turn=turn, events=tuple(Event(it, PUBLIC, notable=True) for it in texts))


async def unsettle_contests(s: Sitting, *, voiding: bool) -> list[Line]:
    """On going back to the start of a turn."""
    lines = []
    for contest in await s.history.contests():
        if voiding and contest.opened_on >= s.match.turn:
            s.history.drop(contest)
            contest_boards.call_off(s, contest, "the campaign was rolled back")
            lines.append(say("This contest no longer counts: {}.", title(contest)))
        elif contest.settled_on is not None and contest.settled_on >= s.match.turn:
            contest.settled_on = None
            lines.append(
                say("This contest's result will come into the draft again: {}.", title(contest))
            )
        elif contest.settled_on is None and not (contest.board_id or contest.verdict):
            lines.append(
                say("This contest has no board, so the GM decides it: {}.", title(contest))
            )
    return lines
