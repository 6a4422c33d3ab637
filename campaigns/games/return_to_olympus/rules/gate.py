"""What every order is, and when a nation may give one."""

from abc import abstractmethod
from collections.abc import Hashable
from functools import cached_property
from typing import ClassVar, Self

from campaigns.core.errors import Illegal
from campaigns.core.names import fold
from campaigns.core.orders.order import Order
from campaigns.games.return_to_olympus.rules.plan import Plan
from campaigns.games.return_to_olympus.view import View


def why_no_orders(view: View) -> str | None:
    if view.result is not None:
        return "The game is over."
    if view.seat is None:
        return "Only a nation can give orders."
    if view.nations[view.seat].eliminated:
        return "Your nation is out of the game."
    return "This turn's orders are fixed while its battles are fought." if view.live else None


class CampaignOrder(Order[Plan]):
    """Its names are kept as typed, until `check` matches them against a plan."""

    decides: ClassVar[str] = ""
    """What it settles for the thing that its first blank names, such as a ship's route."""

    @classmethod
    def admit(cls, plan: Plan, /) -> None:
        if reason := why_no_orders(plan.view):
            raise Illegal(reason)

    @abstractmethod
    def draw_in(self, plan: Plan, /) -> Self:
        """Change the plan as `check` says. Returns the order with its names spelt right."""

    @cached_property
    def matter(self) -> Hashable:
        """A later order on the same matter replaces this one."""
        if not self.decides:
            return None
        first = getattr(self, self.form.parts[0].name)
        names = first if isinstance(first, tuple) else (first,)
        return self.decides, frozenset(map(fold, names))
