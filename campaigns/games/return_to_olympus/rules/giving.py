"""Giving orders: the one check that every order meets, when typed and again when resolved."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from campaigns.core.errors import Illegal, Refusal
from campaigns.core.names import fold
from campaigns.games.return_to_olympus import orders
from campaigns.games.return_to_olympus.orders import Order
from campaigns.games.return_to_olympus.rules.battle import siege
from campaigns.games.return_to_olympus.rules.diplomacy import stances, trade
from campaigns.games.return_to_olympus.rules.economy import development, shipyard
from campaigns.games.return_to_olympus.rules.fleets import formation, movement
from campaigns.games.return_to_olympus.rules.plan import Plan
from campaigns.games.return_to_olympus.view import View

_RULES: dict[type, Callable[[Plan, Any], Order]] = {
    orders.Draft: shipyard.draft,
    orders.Retire: shipyard.retire,
    orders.Build: shipyard.build,
    orders.Cancel: shipyard.cancel,
    orders.Prioritize: shipyard.prioritize,
    orders.Mend: shipyard.repair,
    orders.Rename: shipyard.rename,
    orders.Develop: development.upgrade,
    orders.Colonize: development.colonize,
    orders.Travel: movement.travel,
    orders.Hold: movement.hold,
    orders.Besiege: siege.besiege,
    orders.Lift: siege.lift,
    orders.Enlist: formation.enlist,
    orders.Detach: formation.detach,
    orders.Disband: formation.disband,
    orders.SetDoctrine: formation.set_doctrine,
    orders.Prefer: formation.prefer,
    orders.Declare: stances.declare,
    orders.Give: trade.give,
    orders.Offer: trade.offer,
    orders.Answer: trade.answer,
}


class Failure(NamedTuple):
    order: Order
    reason: str


def why_no_orders(view: View) -> str | None:
    if view.result is not None:
        return "The game is over."
    if view.seat is None:
        return "Only a nation can give orders."
    if view.nations[view.seat].eliminated:
        return "Your nation is out of the game."
    return "This turn's orders are fixed while its battles are fought." if view.live else None


def draw_in(plan: Plan, order: Order) -> Order:
    """Add an order to a plan, or refuse it and leave the plan as it was."""
    if type(order) not in _RULES:
        raise Illegal("That order is for a live battle. For other battles, set a doctrine.")
    return _RULES[type(order)](plan, order)


def is_legal(plan: Plan, order: Order) -> bool:
    try:
        draw_in(plan.fork(), order)
    except Refusal:
        return False
    return True


def plan_for(view: View, pending: Iterable[Order]) -> tuple[Plan, list[Failure]]:
    plan, failures = Plan(view), []
    for order in pending:
        try:
            draw_in(plan, order)
        except Refusal as refusal:
            failures.append(Failure(order, str(refusal)))
    return plan, failures


def give(view: View, pending: Sequence[Order], order: Order) -> list[Order]:
    """A new order replaces any on the same matter, unless another order stands on that one."""
    if reason := why_no_orders(view):
        raise Illegal(reason)
    plan, failures = plan_for(view, pending)
    matter = _matter(order)
    others = [earlier for earlier in pending if matter is None or _matter(earlier) != matter]
    if len(others) < len(pending):
        reduced, broken = plan_for(view, others)
        if {failure.order for failure in broken} <= {failure.order for failure in failures}:
            return [*others, draw_in(reduced, order)]
    return [*pending, draw_in(plan, order)]


def _matter(order: Order) -> object:
    match order:
        case orders.Draft(design):
            return "design", fold(design.name)
        case orders.Travel(force) | orders.Hold(force):
            return "move", fold(force)
        case orders.SetDoctrine(force, aspect):
            return aspect, fold(force)
        case orders.Mend(ship) | orders.Rename(ship) | orders.Prioritize(ship):
            return type(order), fold(ship)
        case orders.Colonize(planet) | orders.Besiege(planet):
            return type(order), fold(planet)
        case orders.Declare(_, nation) | orders.Offer(nation) | orders.Answer(nation):
            return type(order), fold(nation)
        case orders.Prefer():
            return orders.Prefer
        case _:
            return None


def planned(view: View, pending: Sequence[Order]) -> View:
    if not pending or why_no_orders(view):
        return view
    return plan_for(view, pending)[0].planned_view()
