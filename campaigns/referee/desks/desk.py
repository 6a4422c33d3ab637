"""Whose desk is whose, and what a tap on it does."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from campaigns.core.desk import Answers, Note, Page, Path, Pick, Tap, Tone
from campaigns.core.errors import Stale
from campaigns.core.events import BOARD
from campaigns.core.game import Campaign
from campaigns.core.names import counted
from campaigns.referee import status
from campaigns.referee.controls import Action, Button, Form
from campaigns.referee.desks import gm, pages, player
from campaigns.referee.desks.pages import Leaf, Move, Step
from campaigns.referee.gm import approval
from campaigns.referee.messages import Line, Reply, plain
from campaigns.referee.queries import header, menus, reports
from campaigns.referee.seats import lobby
from campaigns.referee.sitting import Sitting
from campaigns.store.values import Phase

FRONT_PAGE = Step()
GM_PAGE = Step(path=(player.GM,))
_MOVED_ON = "That page was out of date, so nothing was done."
_MOST_COMPUTERS_OFFERED = 7


async def show(s: Sitting, at: Step = FRONT_PAGE, news: Sequence[Line] = ()) -> Reply:
    """If the page is gone, the nearest one above it. A board game's desk is its menu."""
    if not isinstance(s.game, Campaign):
        if s.seat_held and s.match.phase.takes_moves:
            return await menus.open_menu(s, news=news)
        return Reply(news) if news else await reports.panel(s)
    while True:
        try:
            return Reply(news, page=await s.compute(pages.blocks, await _leaf(s, at.path), at))
        except Stale:
            if not at.path:
                raise
            at = Step(path=at.path[:-1])


async def panel(s: Sitting) -> Reply:
    return await show(s) if isinstance(s.game, Campaign) else await reports.panel(s)


async def review(s: Sitting) -> Reply:
    return await show(s, GM_PAGE) if isinstance(s.game, Campaign) else await approval.review(s)


async def is_resolving(s: Sitting) -> bool:
    return s.match.phase is Phase.LOCKED


async def is_locked(s: Sitting) -> bool:
    return s.match.phase in (Phase.LOCKED, Phase.DRAFT)


async def question(s: Sitting, step: Step) -> Form:
    leaf = await _leaf(s, step.path)
    tap = leaf.tap_for(step.key)
    if tap is None or tap.form is None:
        raise Stale(_MOVED_ON)
    return Form(tap.form.title, Action.DESK, str(replace(step, stamp=leaf.stamp)), tap.form.fields)


async def take(s: Sitting, step: Step, answers: Answers) -> tuple[Path, Sequence[Line]]:
    """Do what was tapped, or asked in a form. Returns the page to show next, and its news."""
    leaf = await _leaf(s, step.path)
    tap = leaf.tap_for(step.key)
    # What was typed in a form is not thrown away because something else has changed meanwhile.
    if not (tap and leaf.carry_out) or (step.move is Move.DO and step.stamp != leaf.stamp):
        raise Stale(_MOVED_ON)
    tap = tap.form.then(answers) if tap.form else tap
    news = await leaf.carry_out(tap.orders) if tap.orders else ()
    return step.path if tap.to is None else tap.to, news


async def _leaf(s: Sitting, path: Path) -> Leaf:
    if s.match.phase is Phase.LOBBY:
        return await _lobby(s)
    s.require_started()
    if path[:1] == (player.GM,):
        return await gm.leaf(s, path[1:])
    if s.seat_held:
        return await player.leaf(s, path)
    if path:
        raise Stale("You have no seat in this game.")
    return await (gm.leaf(s, ()) if s.actor.is_gm_of(s.match) else _onlooker(s))


async def _onlooker(s: Sitting) -> Leaf:
    view = await s.view(s.viewer)
    page = Page(s.match.name, [BOARD, Note(", ".join(s.campaign.standings(view)), "Standings:")])
    buttons = [Button("In full", Action.PANEL, "all"), Button("Chronicle", Action.CHRONICLE)]
    buttons += [] if s.match.result else [Button("Ask to join", Action.JOIN)]
    return Leaf(
        page, "", None, partial(s.illustration, view), [plain(status.line(s, view))], buttons
    )


async def _lobby(s: Sitting) -> Leaf:
    _, *opening = (await header.report(s)).lines
    join = [] if s.seat_held else [Button("Join", Action.JOIN, tone=Tone.MAIN)]
    if not s.actor.is_gm_of(s.match):
        return Leaf(Page(s.match.name, []), "", opening=opening, closing=join)
    room = (await s.compute(s.game.seating, s.match.setup)).open
    counts = [
        n for n in range(_MOST_COMPUTERS_OFFERED + 1) if room and len(s.match.seats) + n in room
    ]
    starts = [Tap(f"Start with {counted(n, 'computer')}", orders=(str(n),)) for n in counts]
    start = Pick(
        "Start the game…",
        starts or [Tap("Start, with the computer in any empty seat", orders=("0",))],
    )

    async def begin(computers: Sequence[str]) -> Sequence[Line]:
        return (await lobby.start(s, int(computers[0]))).lines

    return Leaf(Page(s.match.name, [start]), "", begin, opening=opening, closing=join)
