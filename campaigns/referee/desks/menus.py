"""A campaign's menus as pages of the desk: every order a blank at a time, and live battles."""

from functools import partial

from campaigns.core.desk import Note, Page, Path, Tap, named_by, token
from campaigns.core.errors import Stale
from campaigns.core.menu_pages import MenuPages, controls
from campaigns.core.menus import gone
from campaigns.referee.desks import player
from campaigns.referee.desks.pages import Leaf
from campaigns.referee.flows import moves
from campaigns.referee.flows.secret_orders import sheets
from campaigns.referee.sitting import Sitting
from campaigns.store.values import Phase

EVERY_ORDER, FIGHT = "every", "fight"


async def entrance(s: Sitting, front: str) -> Path:
    """To one live battle, or else to whatever menus there are now."""
    seat, is_live = s.own_seat(), s.match.phase is Phase.BATTLES
    s.require_running()
    if not front:
        return (FIGHT if is_live else EVERY_ORDER,)
    if not is_live or front not in s.campaign.fronts(await s.view(seat.name)):
        raise Stale(f"The battle at {front} is over.")
    return FIGHT, token(front)


async def every_order(s: Sitting, steps: Path) -> Leaf:
    if not player.is_writing(s):
        raise gone()
    sheet = await sheets.briefing(s, s.own_seat().name)
    view = await s.compute(sheet.planned)
    pages = MenuPages(partial(s.game.menu, view), (EVERY_ORDER,), after=(EVERY_ORDER,))
    page = await s.compute(pages.page, "Every order", steps)
    return Leaf(page, player.stamp(s, sheet), partial(player.carry_out, s))


async def fight(s: Sitting, path: Path) -> Leaf:
    """A battle is named in the path, since its place in the list moves as others end."""
    if s.match.phase is not Phase.BATTLES:
        raise gone()
    view = await s.view(s.own_seat().name)
    if not path:
        menu = s.game.menu(view, ())
        taps = [(it, Tap(it.label, (FIGHT, token(it.value)), (), it.detail)) for it in menu.choices]
        if not taps:
            raise gone()
        return Leaf(Page("Live battles", [Note(menu.prompt), *controls(taps)]), "")
    front, here = named_by(path[0], s.campaign.fronts(view)), (FIGHT, path[0])
    pages = MenuPages(lambda values: s.game.menu(view, [front, *values]), here, after=here)
    page = await s.compute(pages.page, f"The battle at {front}", path[1:])
    stamp = s.game.stamp(view, [front])[:6]
    return Leaf(page, stamp, partial(moves.tapped, s), partial(s.illustration, view))
