"""The GM's pages for prepared events and contests."""

from collections.abc import Sequence
from functools import partial

from campaigns.core.desk import (
    Answers,
    Buttons,
    Field,
    Item,
    Note,
    Page,
    Part,
    Path,
    Pick,
    Tap,
    Tone,
    one_of,
)
from campaigns.core.errors import Illegal, Unreadable
from campaigns.core.events import PUBLIC
from campaigns.core.game import Campaign
from campaigns.core.menus import chosen, gone
from campaigns.core.names import shorten
from campaigns.games import GAME_IDS, find_game
from campaigns.referee.controls import Action, Button, Form, long_text
from campaigns.referee.desks.more import GM
from campaigns.referee.desks.pages import Leaf, Step, asking
from campaigns.referee.flows.secret_orders import interludes
from campaigns.referee.messages import Line
from campaigns.referee.sitting import Sitting
from campaigns.referee.story import contests, prepared
from campaigns.store.tables import Contest, PreparedEvent
from campaigns.store.values import Verdict

STORY = "story"
_HERE = (GM, STORY)
FRONT_PAGE = Step(path=_HERE)
_EVENT, _CONTEST, _FOR_A_PRIZE = "event", "contest", "prize"


async def leaf(s: Sitting, path: Path) -> Leaf:
    s.require_gm()
    if s.match.result:
        raise gone()
    events = {} if s.seat_held else {str(it.number): it for it in await prepared.waiting(s)}
    running = {str(it.number): it for it in await interludes.open_contests(s)}
    carry_out = partial(_carry_out, s)
    if path[1:] and path[0] == _EVENT:
        return Leaf(_event_page(s, chosen(events, path[1])), "", carry_out)
    if path[1:] and path[0] == _CONTEST:
        return await _contest_leaf(s, chosen(running, path[1]))
    if path:
        raise gone()
    waiting = [
        Tap(f"Turn {it.turn}: {it.words or it.edits[0]}", (*_HERE, _EVENT, n))
        for n, it in events.items()
    ]
    parts: list[Part] = [
        Note("An event is secret until its turn. A contest is a board game with a stake here."),
        Pick("Prepared events…", waiting),
        Pick(
            "Contests…",
            [Tap(interludes.title(it), (*_HERE, _CONTEST, n)) for n, it in running.items()],
        ),
        Buttons([] if s.seat_held else [_event_form(s, "Prepare an event", None)]),
    ]
    closing = [Button("Open a contest", Action.CONTEST)]
    if s.campaign.prizes(await s.view(PUBLIC)):
        closing.append(Button("Contest a siege", Action.CONTEST, _FOR_A_PRIZE))
    closing += [] if s.seat_held else [Button("Save as a scenario", Action.SCENARIO)]
    return Leaf(Page("Story", parts, (GM,)), "", carry_out, closing=closing)


def _edits_field(s: Sitting, key: str, label: str, edits: Sequence[str] = ()) -> Field:
    return long_text(label, "\n".join(edits), s.game.edit_notation[0], key=key)


def _event_form(s: Sitting, label: str, event: PreparedEvent | None) -> Tap:
    turn, words, edits = (event.turn, event.words, event.edits) if event else (s.match.turn, "", ())
    fields = [
        Field("turn", "At the end of turn", preset=(str(turn),), max_length=5),
        long_text("What everyone will read", words, max_length=prepared.MAX_WORDS_LENGTH),
        _edits_field(s, "edits", "Any edits, one a line", edits),
    ]
    return asking(label, fields, "prepare", str(event.number) if event else "")


def _event_page(s: Sitting, event: PreparedEvent) -> Page:
    parts: list[Part] = [Note(line) for line in event.words.splitlines() if line]
    parts += [Note(shorten("; ".join(event.edits), 1000), "Edits:")] if event.edits else []
    cancel = Tap("Cancel it", _HERE, ("cancel", str(event.number)), tone=Tone.DANGER)
    taps = [_event_form(s, "Change it", event), cancel]
    return Page(f"Event {event.number}, for turn {event.turn}", [*parts, Buttons(taps)], _HERE)


async def _contest_leaf(s: Sitting, contest: Contest) -> Leaf:
    stakes, number = contest.terms.stakes, str(contest.number)
    if await interludes.verdict_of(s, contest):
        state = "It is over, and comes into the next draft."
    else:
        state = f"It is game {contest.board_id}." if contest.board_id else "It has no board here."
    winners = {
        Verdict.WON: stakes.challenger,
        Verdict.LOST: stakes.holder,
        Verdict.DRAWN: "Neither",
    }
    deciding = [Tap(name, _HERE, ("decide", number, it)) for it, name in winners.items()]
    page = Page(
        f"Contest {number}", [Note(state), Pick("Decide it yourself, for…", deciding)], _HERE
    )
    return Leaf(page, "", partial(_carry_out, s), opening=contests.describe(contest))


async def contest_form(s: Sitting, sort: str) -> Form:
    s.require_gm()
    s.require_running()
    boards = (game for game in map(find_game, GAME_IDS) if not isinstance(game, Campaign))
    fields = [Field("game", "The board game", tuple(Item(it.id, it.title) for it in boards))]
    if sort == _FOR_A_PRIZE:
        if not (prizes := s.campaign.prizes(await s.view(PUBLIC))):
            raise Illegal("No siege is open to a contest.")
        fields.append(one_of("prize", "It falls, or its besiegers withdraw", prizes))
    else:
        seats = [seat.name for seat in s.match.seats if not s.is_out(seat)]
        fields += [
            one_of("challenger", "The challenger, who attacks", seats),
            one_of("holder", "The defender", seats),
            _edits_field(s, "if_won", "Edits if the challenger wins"),
            _edits_field(s, "if_lost", "Edits if the defender wins"),
        ]
    return Form("A contest", Action.CONTEST, sort, fields)


def contest_wanted(answers: Answers) -> contests.Wanted:
    given = {
        key: answers.one(key) for key in ("prize", "challenger", "holder", "if_won", "if_lost")
    }
    return contests.Wanted(find_game(answers.one("game")), **given)


async def _carry_out(s: Sitting, orders: Sequence[str]) -> Sequence[Line]:
    match orders:
        case ["prepare", number, turn, words, edits]:
            if not turn.isdecimal():
                raise Unreadable(f'The turn is a number, not "{turn}".')
            done = await prepared.prepare(
                s, int(number) if number else None, int(turn), words, edits
            )
            return done.lines
        case ["cancel", number]:
            return (await prepared.cancel(s, int(number))).lines
        case ["decide", number, verdict]:
            return (await contests.decide(s, int(number), Verdict(verdict))).lines
    raise gone()
