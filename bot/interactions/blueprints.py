"""Return to Olympus's blueprints by slash command."""

from collections.abc import Sequence
from dataclasses import replace

from discord import app_commands

from campaigns.core.errors import Illegal, Unreadable
from campaigns.core.events import Subject
from campaigns.core.menus import Choice
from campaigns.core.names import lookup
from campaigns.core.orders.words import always_quote
from campaigns.games.return_to_olympus.model.designs import Design
from campaigns.games.return_to_olympus.model.hulls import HullClass
from campaigns.games.return_to_olympus.screens.desk import builder
from campaigns.games.return_to_olympus.view import View
from campaigns.referee.desks import desk
from campaigns.referee.desks.pages import Step
from campaigns.referee.flows.secret_orders import sheets
from campaigns.referee.messages import Reply
from campaigns.referee.queries import reports
from campaigns.referee.sitting import Sitting

HULL_CHOICES = [app_commands.Choice(name=hull.label, value=hull.value) for hull in HullClass]


async def _view(s: Sitting) -> View:
    s.own_seat()
    view = await reports.own_view(s)
    if not isinstance(view, View):
        raise Illegal(f"{s.game.title} has no ships to design.")
    return view


async def open_builder(s: Sitting, hull: str | None, *, defense: bool) -> Reply:
    await _view(s)
    bare = Design("", HullClass(hull or HullClass.CORVETTE), (), defense)
    return await desk.show(s, Step(path=builder.path_of(bare)))


async def save_typed(
    s: Sitting, name: str | None, hull: str | None, systems: str, *, defense: bool
) -> Reply:
    if not (name and hull):
        raise Unreadable("With systems, give the name and the hull too. /design alone has menus.")
    kind = f"{hull} defense" if defense else hull
    saved = await sheets.give(s, f"design {always_quote(name)} {kind} {systems}")
    view = await _view(s)
    card = Subject("blueprint", lookup(name, view.designs()) or name)
    return replace(saved, illustrations=[s.illustration(view, card)])


async def known(s: Sitting) -> Sequence[Choice]:
    return [Choice(name, name) for name in (await _view(s)).designs()]
