"""The Light Artillery Drone's pallet: hidden, carried by hand and set up (rule 14.01).

Unloading and repacking are in `tasks/cargo.py`.
"""

from collections.abc import Iterable
from typing import Annotated, Self

from campaigns.core.errors import Illegal
from campaigns.core.names import lookup
from campaigns.core.orders.blanks import Word
from campaigns.core.orders.order import order
from campaigns.games.ogre.model.chart import ARTILLERY_DRONE, PALLET, PLATOON
from campaigns.games.ogre.model.state import HiddenPallet, Stage, State
from campaigns.games.ogre.model.units import Unit
from campaigns.games.ogre.rules.gate import BareUnitOrder, UnitId, UnitOrder
from campaigns.games.ogre.rules.mines import uncover_pallet
from campaigns.games.ogre.rules.movement import stacking
from campaigns.games.ogre.rules.movement.moves import Move
from campaigns.games.ogre.rules.movement.routes import Legs
from campaigns.games.ogre.rules.play import Play
from campaigns.games.ogre.view import View
from campaigns.wargame.blanks import AHex
from campaigns.wargame.hexes import Hex, is_hex
from campaigns.wargame.play import Effect


def convert(state: State, unit: Unit, type: str) -> None:
    """Turn a pallet into a drone, or back."""
    unit.type, unit.variant = type, state.terms.variants.get(type)
    unit.weapons = dict(unit.kind.armament)
    unit.unpacking = type == ARTILLERY_DRONE
    unit.disabled = 0


def own_pallet(view: View, typed: str) -> Unit | HiddenPallet:
    """By its id or, if it is hidden, by its hex."""
    hex = Hex.parse(typed) if is_hex(typed) else None
    for hidden in view.pallets:
        if hidden.hex == hex or (lookup(typed, [hidden.id]) and not lookup(typed, view.units)):
            return hidden
    units = view.stack(hex, view.side) if hex else [view.own(typed)]
    pallet = next((unit for unit in units if unit.type == PALLET), None)
    if pallet is None:
        raise Illegal(f"{typed} is not one of your drone pallets, nor the hex of one (rule 14.01).")
    if pallet.carrier or not pallet.hex or pallet.activity.moved or pallet.activity.dismounted:
        raise Illegal(
            f"{pallet.id} must have lain on the ground since the turn began (rule 14.01). Its"
            ' carrier sets it down with "task unload".'
        )
    return pallet


@order("unpack {unit}", rule="14.01", on_screen=True)
class Unpack(BareUnitOrder):
    unit: Annotated[str, Word("a pallet or its hex", shown="PALLET|HEX")]
    doing, stages = "Setting up a drone", (Stage.MOVE, Stage.FIRE)

    @classmethod
    def hidden(cls, view: View) -> list[Self]:
        """These belong to no counter."""
        return [cls(str(hex)) for hex in dict.fromkeys(pallet.hex for pallet in view.pallets)]

    @classmethod
    def candidates(cls, view: View) -> Iterable[Self]:
        return [*(super().candidates(view) or ()), *cls.hidden(view)]

    def caption(self, view: View) -> tuple[str, str]:
        drone = f"hidden drone in {self.unit}" if is_hex(self.unit) else "drone"
        return f"Set up the {drone}", "It fires next turn"

    def check(self, view: View) -> Effect[Play]:
        pallet = own_pallet(view, self.unit)
        if pallet.hex and stacking.crowds(view, view.side)[pallet.hex] + PLATOON > stacking.limit(
            view
        ):
            raise Illegal(f"{pallet.hex} has no room for a drone. {stacking.rule(view)}.")

        def effect(play: Play) -> None:
            drone = pallet if isinstance(pallet, Unit) else uncover_pallet(play.state, pallet)
            convert(play.state, drone, ARTILLERY_DRONE)
            play.work(drone, f"{drone.name} sets itself up in {drone.hex}, and can fire next turn.")
            play.could_reveal |= drone is not pallet

        return effect


@order("haul {pallet} {hex} with {unit}", rule="14.01", frequency=0.5, on_screen=True)
class Haul(UnitOrder):
    pallet: Annotated[str, Word("a unit")]
    hex: Annotated[Hex, AHex()]
    unit: UnitId
    doing, stages = "Carrying a pallet", (Stage.MOVE,)

    @classmethod
    def of(cls, view: View, unit: Unit) -> Iterable[Self]:
        if not unit.is_infantry or not unit.hex:
            return []
        pallets = [it.id for it in view.stack(unit.hex, unit.side) if it.type == PALLET]
        pallets += [str(unit.hex)] * any(hidden.hex == unit.hex for hidden in view.pallets)
        return [
            cls(it, hex, unit.id) for it in pallets for hex in view.ground.map.neighbours(unit.hex)
        ]

    def caption(self, view: View) -> tuple[str, str]:
        return f"Carry the pallet ({self.pallet}) to {self.hex}", ""

    def check(self, view: View) -> Effect[Play]:
        unit, pallet = view.own_infantry(self.unit), own_pallet(view, self.pallet)
        if unit.hex != pallet.hex or unit.activity.moved or not _is_open(view, unit, self.hex):
            raise Illegal(
                "A squad that starts in a pallet's hex can carry it one hex, onto land that the"
                " enemy does not hold, as its whole move (rule 14.01)."
            )
        stacking.check_room(view, [unit], self.hex)
        walk = Move(unit.id, (unit.at, self.hex)).check(view)

        def effect(play: Play) -> None:
            cargo = pallet if isinstance(pallet, Unit) else uncover_pallet(play.state, pallet)
            cargo.hex, cargo.activity.moved, unit.activity.stopped = self.hex, True, True
            play.work(unit, f"{unit.id} picks up {cargo.name}.")
            walk(play)

        return effect


def _is_open(view: View, unit: Unit, hex: Hex) -> bool:
    is_near = hex in Legs(view, unit).ways and unit.at.distance(hex) == 1
    return is_near and not view.ground.is_afloat(hex) and not view.stack(hex, unit.side.enemy)
