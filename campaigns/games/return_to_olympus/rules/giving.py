"""Giving orders: the one check that every order meets, when typed and again when resolved."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple, Self

from campaigns.core.errors import Illegal, Refusal
from campaigns.core.names import lookup
from campaigns.core.sheet import Sheet
from campaigns.games.return_to_olympus.rules.battle.siege_forecast import idle_sieges
from campaigns.games.return_to_olympus.rules.economy.blueprints import Adopt
from campaigns.games.return_to_olympus.rules.economy.forecast import Commitments, Forecast, forecast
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
    _foreseen: tuple[Commitments, Forecast] | None = None
    """The last forecast, which may have been made for the sheet that this one grew from."""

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
                return self._grown(others, order)
        return self._grown(self, order)

    def _grown(self, stem: Self, order: CampaignOrder) -> Self:
        plan = stem.plan.fork()
        grown = self.holding([*stem.orders, order.draw_in(plan)])
        grown._drawn, grown._foreseen = stem._drawn._replace(plan=plan), self._foreseen
        return grown

    def decides_the_same(self, other: Self) -> bool:
        return self.plan.decisions() == other.plan.decisions()

    def _forecast(self) -> Forecast:
        made = Commitments.of(self.plan)
        if not self._foreseen or self._foreseen[0] != made:
            self._foreseen = made, forecast(self.view, made)
        return self._foreseen[1]

    def warnings(self) -> list[str]:
        if why_no_orders(self.view):
            return []
        plan = self.plan
        return [
            *(f"{order} will fail: {reason}" for order, reason in self._drawn.failures),
            *self._forecast().troubles(),
            *idle_sieges(plan),
            *(
                f"Your offer to {deal.receiver} is more than you now have."
                for deal in plan.offers.values()
                if plan.secrets.stock.lacks(deal.given.resources)
            ),
            *(
                f"{name} replaces your blueprint of that name. Ships already laid down keep theirs."
                for order in self.orders
                if isinstance(order, Adopt)
                and (name := lookup(order.name, plan.secrets.blueprints))
                and plan.blueprints.get(name) != plan.secrets.blueprints[name]
            ),
        ]

    def planned(self) -> View:
        if not self.orders or why_no_orders(self.view):
            return self.view
        return self.plan.planned_view()
