"""The orders that a player without a person has written so far, and what it has left to spend."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from campaigns.core.errors import Refusal
from campaigns.games.return_to_olympus.model.designs import Design
from campaigns.games.return_to_olympus.model.hulls import HullClass
from campaigns.games.return_to_olympus.model.limits import MAX_BLUEPRINTS, MAX_COPIES
from campaigns.games.return_to_olympus.model.naming import blueprint_name
from campaigns.games.return_to_olympus.model.records import Planet
from campaigns.games.return_to_olympus.model.resources import NOTHING, Price, Resource, Resources
from campaigns.games.return_to_olympus.model.work import Construction
from campaigns.games.return_to_olympus.orders import ORDERS
from campaigns.games.return_to_olympus.rules.economy.blueprints import Retire, adopting
from campaigns.games.return_to_olympus.rules.economy.shipyard import Build
from campaigns.games.return_to_olympus.rules.gate import CampaignOrder
from campaigns.games.return_to_olympus.rules.plan import Plan
from campaigns.games.return_to_olympus.view import View
from campaigns.players.random_play import random_order

_TURNS_AHEAD = HullClass.DREADNAUGHT.stats.size


class OrderSheet:
    """Collects the orders that turn out to be legal."""

    def __init__(self, view: View) -> None:
        self.plan = Plan(view)
        self.given: list[CampaignOrder] = []

    def attempt(self, order: CampaignOrder) -> bool:
        try:
            self.given.append(order.draw_in(self.plan))
        except Refusal:
            return False
        return True


def random_orders(view: View, chance: Random) -> list[CampaignOrder]:
    """More for a larger nation, and none that would replace another."""
    sheet = OrderSheet(view)
    for _ in range(2 + len(sheet.plan.nation.planets) + len(sheet.plan.nation.ships) // 2):
        order = random_order(ORDERS.kinds, sheet.plan, chance)
        if order.matter is None or all(order.matter != given.matter for given in sheet.given):
            sheet.attempt(order)
    return sheet.given


class Budget(OrderSheet):
    """Buys nothing that would stall other work, in this turn or a later one."""

    def __init__(self, view: View, *, keeps_blueprints: bool) -> None:
        super().__init__(view)
        self._keeps_blueprints = keeps_blueprints
        stock, income = self.plan.secrets.stock, self.plan.nation.output
        for deal in self.plan.promised():
            if deal.sender == self.plan.seat:
                stock -= deal.given.resources
            elif not deal.has_planet:
                stock += deal.given.resources - deal.wanted.resources
        self._left = [stock + income * turns for turns in range(_TURNS_AHEAD)]
        """The stock after each coming turn's payments."""
        for work in self.plan.queue:
            if work.paid is None and not view.planets[work.planet].besieged:
                turns = 1
                if isinstance(work, Construction):
                    turns = _TURNS_AHEAD if work.repeats else work.turns_left
                self._left = _paying(self._left, work.price, turns, work.pay)

    def spare(self, turns: int = 1) -> Resources:
        """What could be spent in each of so many turns."""
        shares = [(left, min(turn, turns)) for turn, left in enumerate(self._left, start=1)]
        return Resources(
            max(0, min(left.metals // times for left, times in shares)),
            max(0, min(left.volatiles // times for left, times in shares)),
        )

    def set_aside(self, amount: Resources, *, in_turns: int = 0) -> None:
        self._left[in_turns:] = [left - amount for left in self._left[in_turns:]]

    def affords(self, price: Price, turns: int = 1) -> bool:
        return self._is_sound(_paying(self._left, price, turns))

    def buy(self, order: CampaignOrder, price: Price) -> bool:
        after = _paying(self._left, price, 1)
        if bought := self._is_sound(after) and self.attempt(order):
            self._left = after
        return bought

    def build(self, design: Design, yard: Planet, most: int = 1) -> int:
        """As many as can be paid for and have a slipway. Returns how many that is."""
        if slipways := self.plan.view.options.slipways:
            most = min(
                most, slipways - sum(it.planet == yard.name for it in self.plan.constructions())
            )
        price, left, copies = design.cost_per_turn, self._left, 0
        while copies < min(most, MAX_COPIES):
            if not self._is_sound(after := _paying(left, price, design.build_turns)):
                break
            left, copies = after, copies + 1
        name = self._blueprint(design) if copies else None
        if not (name and self.attempt(Build(name, yard.name, copies=copies))):
            return 0
        self._left = left
        return copies

    def _is_sound(self, after: Sequence[Resources]) -> bool:
        return all(
            then.metals >= min(0, now.metals) and then.volatiles >= min(0, now.volatiles)
            for now, then in zip(self._left, after, strict=True)
        )

    def _blueprint(self, design: Design) -> str | None:
        blueprints = self.plan.blueprints
        for name, known in blueprints.items():
            if replace(design, name=name) == known:
                return name
        if len(blueprints) >= MAX_BLUEPRINTS and not self._keeps_blueprints:
            any(self.attempt(Retire(name)) for name in list(blueprints))
        name = blueprint_name(design, blueprints)
        return name if self.attempt(adopting(replace(design, name=name))) else None


def _paying(
    stocks: Sequence[Resources], price: Price, turns: int, pay: Resource | None = None
) -> list[Resources]:
    paid, after = NOTHING, []
    for turn, stock in enumerate(stocks):
        if turn < turns:
            paid += price.charge(stock - paid, pay)
        after.append(stock - paid)
    return after
