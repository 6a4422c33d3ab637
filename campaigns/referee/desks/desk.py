"""Whose desk is whose, and what a tap on it does."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from campaigns.core.desk import Answers, Note, Page, Path
from campaigns.core.errors import Stale
from campaigns.core.events import BOARD
from campaigns.core.game import Campaign
from campaigns.core.menus import chosen
from campaigns.referee import status
from campaigns.referee.controls import Action, Button, Form
from campaigns.referee.desks import board, gm, lobby, menus, more, pages, player, post_room, story
from campaigns.referee.desks.pages import Leaf, Move, Step
from campaigns.referee.gm import approval, leading
from campaigns.referee.messages import Line, Reply, plain
from campaigns.referee.queries import reports
from campaigns.referee.sitting import Sitting
from campaigns.referee.story import letters
from campaigns.store.values import Phase

FRONT_PAGE = Step()
GM_PAGE = Step(path=(more.GM,))
_MOVED_ON = "That page was out of date, so nothing was done."


async def show(s: Sitting, at: Step = FRONT_PAGE, news: Sequence[Line] = ()) -> Reply:
    """If the page is gone, the nearest one above it."""
    if not (isinstance(s.game, Campaign) or (s.seat_held and s.match.position)):
        return Reply(news) if news else await reports.panel(s)
    while True:
        s.led = None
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


async def play(s: Sitting, front: str = "") -> Reply:
    """A campaign's menus, or a board game's desk."""
    if isinstance(s.game, Campaign):
        return await show(s, Step(path=await menus.entrance(s, front)))
    s.own_seat()
    s.require_started()
    return await show(s)


async def is_about_to_change(s: Sitting) -> bool:
    return s.match.phase is Phase.LOCKED or bool(s.computer_to_move)


async def is_new_turn(s: Sitting) -> bool:
    return s.match.phase is Phase.OPEN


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
    return step.path if tap.to is None else leaf.root + tap.to, news


async def lead(s: Sitting, name: str) -> Reply:
    leading.lead(s, seat := s.seat(name))
    return await show(s, Step(path=gm.desk_of(seat)))


async def _leaf(s: Sitting, path: Path) -> Leaf:
    if not isinstance(s.game, Campaign):
        return await board.leaf(s, path)
    if s.match.phase is Phase.LOBBY:
        return await lobby.leaf(s, path)
    s.require_started()
    match path:
        case (letters.LETTERS, *rest):
            return await post_room.leaf(s, tuple(rest))
        case (more.GM, story.STORY, *rest):
            return await story.leaf(s, tuple(rest))
        case (more.GM, *rest):
            return await gm.leaf(s, tuple(rest))
        case (gm.AS, word, *rest):
            seats = {gm.desk_of(seat): seat for seat in leading.leaderless(s)}
            leading.lead(s, chosen(seats, (gm.AS, word)))
            return replace(await _leaf(s, tuple(rest)), root=path[:2])
        case (menus.EVERY_ORDER, *rest) if s.seat_held:
            return await menus.every_order(s, tuple(rest))
        case (menus.FIGHT, *rest) if s.seat_held:
            return await menus.fight(s, tuple(rest))
        case (more.MORE,) if s.seat_held or s.led:
            return more.leaf(s)
    if s.seat_held or s.led:
        return await player.leaf(s, path)
    if path:
        raise Stale("You have no seat in this game.")
    return await (gm.leaf(s, ()) if s.actor.is_gm_of(s.match) else _onlooker(s))


async def _onlooker(s: Sitting) -> Leaf:
    view = await s.view(s.viewer)
    page = Page(s.match.name, [BOARD, Note(", ".join(s.campaign.standings(view)), "Standings:")])
    buttons = [Button("In full", Action.PANEL, "all"), Button("Chronicle", Action.CHRONICLE)]
    door = Step(path=(letters.LETTERS,)).button("Letters")
    buttons.append(door if s.match.result else Button("Ask to join", Action.JOIN))
    return Leaf(
        page, "", None, partial(s.illustration, view), [plain(status.line(s, view))], buttons
    )
