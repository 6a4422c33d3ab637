"""Suggestions for a player, which add to the player's own orders and undo none of them."""

from collections.abc import Iterator
from random import Random

from campaigns.games.return_to_olympus.computer.player import write_orders
from campaigns.games.return_to_olympus.computer.temperament import ADVISER
from campaigns.games.return_to_olympus.model.work import Colony
from campaigns.games.return_to_olympus.rules.economy.blueprints import Adopt
from campaigns.games.return_to_olympus.rules.economy.shipyard import Build
from campaigns.games.return_to_olympus.rules.gate import CampaignOrder
from campaigns.games.return_to_olympus.rules.giving import TurnSheet
from campaigns.games.return_to_olympus.rules.plan import Plan


def suggest(sheet: TurnSheet, chance: Random) -> list[CampaignOrder]:
    unprompted = write_orders(sheet.view, ADVISER, chance)
    if not sheet.orders:
        return unprompted
    plan = sheet.plan
    further = write_orders(plan.planned_view(), ADVISER, chance, set(_spoken_for(plan)))
    # Otherwise each request would spend what the one before it had chosen to save.
    if _cost_of_hulls(plan) >= _cost_of_hulls(sheet.holding(unprompted).plan):
        return [order for order in further if not isinstance(order, Build | Adopt)]
    return further


def _spoken_for(plan: Plan) -> Iterator[str]:
    """The ships and planets about which the player has made up their mind."""
    yield from (*plan.routes, *plan.scrapping)
    besieged = set(plan.sieges).difference(plan.secrets.sieges)
    # The odds that the player saw counted the ships that are there already.
    goals = {route.destination for route in plan.routes.values() if route}
    yield from (ship.name for ship in plan.navy() if ship.at in besieged | goals)
    for work in plan.secrets.queue:
        if isinstance(work, Colony) and work not in plan.queue:
            yield work.ship
    ours = [deal.given for deal in plan.offers.values()]
    ours += [deal.wanted for deal in plan.promised() if deal.sender != plan.seat]
    yield from (name for goods in ours for name in (*goods.ships, *goods.planets))


def _cost_of_hulls(plan: Plan) -> int:
    return sum(work.price.total for work in plan.constructions())
