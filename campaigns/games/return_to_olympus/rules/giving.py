"""Giving orders: the one check that every order meets, when typed and again when resolved."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from campaigns.core.errors import Illegal, Refusal
from campaigns.games.return_to_olympus.rules.gate import CampaignOrder, why_no_orders
from campaigns.games.return_to_olympus.rules.plan import Plan
from campaigns.games.return_to_olympus.view import View


class Failure(NamedTuple):
    order: CampaignOrder
    reason: str


def plan_for(view: View, pending: Iterable[CampaignOrder]) -> tuple[Plan, list[Failure]]:
    plan, failures = Plan(view), []
    for order in pending:
        try:
            order.draw_in(plan)
        except Refusal as refusal:
            failures.append(Failure(order, str(refusal)))
    return plan, failures


def give(view: View, pending: Sequence[CampaignOrder], order: CampaignOrder) -> list[CampaignOrder]:
    """A new order replaces any on the same matter, unless another order stands on that one."""
    if reason := why_no_orders(view):
        raise Illegal(reason)
    matter = order.matter
    others = [earlier for earlier in pending if matter is None or earlier.matter != matter]
    if len(others) < len(pending):
        reduced, broken = plan_for(view, others)
        if not broken or dict(broken).keys() <= dict(plan_for(view, pending)[1]).keys():
            # It may itself stand on the earlier one, as does a move back to where a ship is.
            with suppress(Refusal):
                return [*others, order.draw_in(reduced)]
    return [*pending, order.draw_in(plan_for(view, pending)[0])]


def planned(view: View, pending: Sequence[CampaignOrder]) -> View:
    if not pending or why_no_orders(view):
        return view
    return plan_for(view, pending)[0].planned_view()
