"""Buying missiles for a truck, a post or a crate (rule 3.02.2)."""

from collections.abc import Iterable
from typing import Annotated, Self

from campaigns.core.errors import Illegal
from campaigns.core.names import counted
from campaigns.core.orders.blanks import Number
from campaigns.core.orders.order import order
from campaigns.games.ogre.model.chart import CRATE
from campaigns.games.ogre.model.state import Position, Stage
from campaigns.games.ogre.model.units import Unit
from campaigns.games.ogre.rules.deployment import forces
from campaigns.games.ogre.rules.gate import UnitId, UnitOrder
from campaigns.games.ogre.rules.movement import capacity
from campaigns.games.ogre.rules.play import Play
from campaigns.games.ogre.view import View, view_of
from campaigns.wargame.play import Effect, Fact

_MOST_OFFERED = 24


@order("stock {unit} {missiles}", rule="3.02.2", frequency=0.3, on_screen=True)
class Stock(UnitOrder):
    unit: UnitId
    missiles: Annotated[int, Number("missiles")]
    doing, stages = "Buying missiles", (Stage.SETUP,)

    @classmethod
    def of(cls, view: View, unit: Unit) -> Iterable[Self]:
        most = min(_MOST_OFFERED, capacity.most_missiles(view, unit))
        return (cls(unit.id, number) for number in range(most + 1) if number != unit.missiles)

    def caption(self, view: View) -> tuple[str, str]:
        return f"Stock {counted(self.missiles, 'missile')}", "1 point each"

    def check(self, view: View) -> Effect[Play]:
        unit = view.own(self.unit)
        given, most = unit.missiles - unit.stocked, capacity.most_missiles(view, unit)
        if unit.is_ogre or (unit.type == CRATE and not unit.bought) or most <= given:
            raise Illegal(
                f"{unit.id} has no room for missiles: trucks and posts have (rule 3.02.2)."
            )
        if not given <= self.missiles <= most:
            raise Illegal(f"{unit.id} can have {given} to {most} missiles (rule 3.02.2).")

        def fill(state: Position) -> None:
            store = state.units[unit.id]
            store.missiles, store.stocked = self.missiles, self.missiles - given

        fill(trial := view_of(view, view.side))
        forces.check(trial, view.side, before=view)

        def effect(play: Play) -> None:
            fill(play.state)
            text = f"{unit.id} is stocked with {counted(self.missiles, 'missile')}."
            play.say(Fact.SETUP, text, view.side)

        return effect
