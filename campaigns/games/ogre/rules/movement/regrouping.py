"""Splitting and joining infantry counters (rule 3.02)."""

from collections.abc import Iterable
from typing import Annotated, Self

from campaigns.core.errors import Illegal
from campaigns.core.names import counted
from campaigns.core.orders.blanks import Number
from campaigns.core.orders.order import order
from campaigns.games.ogre.model.chart import PLATOON
from campaigns.games.ogre.model.state import Stage
from campaigns.games.ogre.model.units import Unit
from campaigns.games.ogre.rules.combat import damage
from campaigns.games.ogre.rules.gate import UnitId, UnitOrder
from campaigns.games.ogre.rules.play import Play
from campaigns.games.ogre.view import View
from campaigns.wargame.play import Effect


@order("split {unit} {squads}", rule="3.02", frequency=0.2, on_screen=True)
class Split(UnitOrder):
    unit: UnitId
    squads: Annotated[int, Number("squads")]
    doing, stages = "Regrouping", (Stage.MOVE, Stage.SETUP, Stage.FIRE)

    @classmethod
    def of(cls, view: View, unit: Unit) -> Iterable[Self]:
        return (cls(unit.id, squads) for squads in range(1, unit.squads))

    def caption(self, view: View) -> tuple[str, str]:
        return f"Split off {counted(self.squads, 'squad')}", ""

    def check(self, view: View) -> Effect[Play]:
        unit = view.own_infantry(self.unit)
        if not 0 < self.squads < unit.squads:
            raise Illegal(f"{unit.name} can split off only fewer squads than it has (rule 3.02).")
        if unit.activity.fired:
            raise Illegal(f"{unit.id} has fired. Its other squads can fire as {unit.id}.")
        id = view.new_id(unit.type)

        def effect(play: Play) -> None:
            part = play.state.units[id] = unit.copy()
            part.id, part.squads = id, self.squads
            unit.squads -= self.squads
            play.work(unit, f"{part.name} splits off from {unit.id}.")

        return effect


@order("join {unit} {other}", rule="3.02", frequency=0.2, on_screen=True)
class Join(UnitOrder):
    unit: UnitId
    other: UnitId
    doing, stages = "Regrouping", (Stage.MOVE, Stage.SETUP)

    @classmethod
    def of(cls, view: View, unit: Unit) -> Iterable[Self]:
        force = view.force(unit.side) if unit.is_infantry else ()
        return (cls(unit.id, it.id) for it in force if (it.hex, it.type) == (unit.hex, unit.type))

    def caption(self, view: View) -> tuple[str, str]:
        return f"Take in {view.unit(self.other).name}", ""

    def check(self, view: View) -> Effect[Play]:
        unit, other = view.own_infantry(self.unit), view.own_infantry(self.other)
        alike = [(it.type, it.hex, it.carrier, it.berth, it.bought) for it in (unit, other)]
        if (
            unit is other
            or alike[0] != alike[1]
            or unit.squads + other.squads > unit.kind.most_squads
        ):
            raise Illegal(
                f"Two counters join if they are of one type, in one place, and {PLATOON} squads at"
                " most (rule 3.02). Heavy Weapons Teams stay single."
            )
        if any(goal.unit == other.id for goal in view.terms.victory.objectives):
            raise Illegal(f"{other.id} is an objective, and keeps its own counter.")

        def effect(play: Play) -> None:
            done, theirs = unit.activity, other.activity
            done.spent = max(done.spent, theirs.spent)
            for flag in (
                "off_road",
                "stopped",
                "moved",
                "mounted",
                "dismounted",
                "worked",
                "guiding",
            ):
                setattr(done, flag, getattr(done, flag) or getattr(theirs, flag))
            unit.squads += other.squads
            unit.claim = max(unit.claim, other.claim)
            damage.remove(play.state, other)
            play.work(unit, f"{other.id} joins {unit.name}.")

        return effect
