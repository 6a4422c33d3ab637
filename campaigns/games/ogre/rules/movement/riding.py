"""Infantry getting on and off a carrier (rule 5.11)."""

from collections.abc import Iterable
from typing import Annotated, Self

from campaigns.core.errors import Illegal
from campaigns.core.orders.blanks import OneOf, Word
from campaigns.core.orders.order import order
from campaigns.games.ogre.model.state import MOVING, Stage
from campaigns.games.ogre.model.units import VULCAN_BERTHS, Berth, Unit
from campaigns.games.ogre.rules.combat import damage
from campaigns.games.ogre.rules.gate import BareUnitOrder, UnitId, UnitOrder
from campaigns.games.ogre.rules.movement import capacity, stacking
from campaigns.games.ogre.rules.movement.routes import immobile
from campaigns.games.ogre.rules.play import Play
from campaigns.games.ogre.view import View
from campaigns.wargame.play import Effect


@order("dismount {unit}", rule="5.11", frequency=0.5, on_screen=True)
class Dismount(BareUnitOrder):
    doing, stages = "Dismounting", MOVING

    def caption(self, view: View) -> tuple[str, str]:
        return f"Dismount from {view.unit(self.unit).carrier}", "It cannot move further"

    def check(self, view: View) -> Effect[Play]:
        unit = view.own_infantry(self.unit)
        if not unit.is_aboard or unit.hex is None:
            raise Illegal(f"{unit.id} is not riding on the map (rule 5.11).")
        if unit.activity.mounted:
            raise Illegal(
                f"{unit.id} mounted in this turn, and gets off in a later one (rule 5.11)."
            )
        stacking.check_room(view, [unit], unit.hex)

        def effect(play: Play) -> None:
            play.work(unit, f"{unit.id} dismounts from {unit.carrier} in {unit.hex}.")
            damage.set_down(unit)
            play.state.is_recovery_over = True

        return effect


@order("mount {unit} {carrier} [{berth}]", rule="5.11", frequency=0.5, on_screen=True)
class Mount(UnitOrder):
    unit: UnitId
    carrier: Annotated[str, Word("a carrier")]
    berth: Annotated[Berth | None, OneOf("berth", among=VULCAN_BERTHS)] = None
    doing, stages = "Mounting", (Stage.MOVE,)

    @classmethod
    def of(cls, view: View, unit: Unit) -> Iterable[Self]:
        stack = view.stack(unit.hex, unit.side) if unit.hex and unit.is_infantry else ()
        return (cls(unit.id, it.id, berth) for it in stack for berth in capacity.berths(it))

    def caption(self, view: View) -> tuple[str, str]:
        where = capacity.berth_name(view.unit(self.carrier), self.berth)
        return f"Mount {where}", "Takes its whole move"

    def check(self, view: View) -> Effect[Play]:
        unit, carrier = view.own_infantry(self.unit), view.own(self.carrier)
        if unit.hex is None or unit.hex != carrier.hex or carrier.carrier:
            raise Illegal(
                f"{carrier.id} must start in {unit.id}'s hex or pass through it (rule 5.11)."
            )
        if immobile(view, unit) or unit.activity.moved:
            raise Illegal(
                f"Mounting takes a squad's whole move, which {unit.id} has not (rule 5.11)."
            )
        berth = capacity.berth_for(view, carrier, unit, self.berth)

        def effect(play: Play) -> None:
            unit.carrier, unit.berth = carrier.id, berth
            unit.activity.mounted = unit.activity.stopped = play.state.is_recovery_over = True
            play.work(unit, f"{unit.id} mounts {carrier.id}.")

        return effect
