"""What every page is drawn from, and the paths by which pages lead to each other."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from functools import cached_property

from campaigns.core.desk import Path, Tap, Tone, token
from campaigns.core.names import counted, listing
from campaigns.games.return_to_olympus.computer.sheet import Budget
from campaigns.games.return_to_olympus.computer.survey import Survey
from campaigns.games.return_to_olympus.model.resources import Price
from campaigns.games.return_to_olympus.rules.economy.forecast import Commitments, Forecast, forecast
from campaigns.games.return_to_olympus.rules.gate import CampaignOrder
from campaigns.games.return_to_olympus.rules.giving import TurnSheet
from campaigns.games.return_to_olympus.view import ShipView


class Room(StrEnum):
    """The first word of a path. Old messages keep these, so never reuse one."""

    PLANETS = "planets"
    FLEETS = "fleets"
    ATTACK = "attack"
    MANAGE = "manage"
    SCRAP = "scrap"
    YARDS = "yards"
    WORK = "work"
    DESIGNS = "designs"
    BUILDER = "builder"
    NATIONS = "nations"
    WAR = "war"
    TREATIES = "treaties"
    FACE = "face"

    def __call__(self, *names: str) -> Path:
        return (self.value, *map(token, names))


class Desk:
    def __init__(self, sheet: TurnSheet, *, is_open: bool) -> None:
        self.view, self.plan, self.is_open = sheet.view, sheet.plan, is_open

    @cached_property
    def budget(self) -> Budget:
        return Budget(self.plan.planned_view(), keeps_blueprints=True)

    @cached_property
    def survey(self) -> Survey:
        return Survey(self.plan)

    @cached_property
    def forecast(self) -> Forecast:
        return forecast(self.view, Commitments.of(self.plan))

    def cost(self, price: Price, turns: int = 1) -> str:
        each = f" a turn for {turns} turns" if turns > 1 else ""
        verdict = "affordable" if self.budget.affords(price, turns) else "beyond your means"
        return f"{price}{each}, {verdict}"

    def if_legal(
        self, label: str, order: CampaignOrder, to: Path | None = None, tone: Tone = Tone.PLAIN
    ) -> list[Tap]:
        return [giving(label, order, to=to, tone=tone)] if order.is_legal(self.plan) else []


def giving(
    label: str,
    *orders: CampaignOrder,
    to: Path | None = None,
    detail: str = "",
    tone: Tone = Tone.PLAIN,
) -> Tap:
    return Tap(label, to, tuple(map(str, orders)), detail, tone)


def by_class(ships: Iterable[ShipView]) -> str:
    """As in "2 Corvettes and 1 Cruiser"."""
    labels = Counter(ship.label for ship in ships)
    return listing(counted(number, label) for label, number in labels.items())
