"""Giving orders: the one check that every order meets, when typed and again when resolved."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple, Self

from campaigns.core.errors import Illegal, Refusal
from campaigns.core.sheet import Sheet
from campaigns.games.return_to_olympus.rules.economy import forecast
from campaigns.games.return_to_olympus.rules.gate import CampaignOrder, why_no_orders
from campaigns.games.return_to_olympus.rules.plan import Plan
from campaigns.games.return_to_olympus.view import View

TurnSheet = Sheet[CampaignOrder, View, Plan]


class Drawn(NamedTuple):
    plan: Plan
    failures: list[tuple[CampaignOrder, str]]


def plan_for(view: View, orders: Iterable[CampaignOrder]) -> Drawn:
    plan, failures = Plan(view), []
    for order in orders:
        try:
            order.draw_in(plan)
        except Refusal as refusal:
            failures.append((order, str(refusal)))
    return Drawn(plan, failures)


class NationSheet(TurnSheet):
    @cached_property
    def _drawn(self) -> Drawn:
        return plan_for(self.view, self.orders)

    @property
    def plan(self) -> Plan:
        return self._drawn.plan

    @property
    def faults(self) -> Mapping[CampaignOrder, str]:
        return dict(self._drawn.failures)

    def given(self, order: CampaignOrder) -> Self:
        """It replaces any on the same matter, unless another order stands on that one."""
        if reason := why_no_orders(self.view):
            raise Illegal(reason)
        matter = order.matter
        others = self.holding(it for it in self.orders if matter is None or it.matter != matter)
        if len(others.orders) < len(self.orders) and not others.faults_beyond(self):
            # It may itself stand on the earlier one, as does a move back to where a ship is.
            with suppress(Refusal):
                return others._followed_by(order)
        return self._followed_by(order)

    def _followed_by(self, order: CampaignOrder) -> Self:
        plan = self.plan.fork()
        longer = self.holding([*self.orders, order.draw_in(plan)])
        longer._drawn = self._drawn._replace(plan=plan)
        return longer

    def warnings(self) -> list[str]:
        if why_no_orders(self.view):
            return []
        doomed = [f"{order} will fail: {reason}" for order, reason in self._drawn.failures]
        return doomed + forecast.warnings(self.plan, self.orders)

    def planned(self) -> View:
        if not self.orders or why_no_orders(self.view):
            return self.view
        return self.plan.planned_view()
