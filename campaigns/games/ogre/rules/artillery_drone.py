"""The Light Artillery Drone's pallet: hidden, carried by hand and set up (rule 14.01).

Unloading and repacking are in `tasks/cargo.py`.
"""

from campaigns.core.errors import Illegal
from campaigns.core.names import lookup
from campaigns.games.ogre.model.chart import ARTILLERY_DRONE, PALLET, PLATOON
from campaigns.games.ogre.model.state import HiddenPallet, Stage, State, View
from campaigns.games.ogre.model.units import Unit
from campaigns.games.ogre.orders import Unpack
from campaigns.games.ogre.rules.mines import uncover_pallet
from campaigns.games.ogre.rules.movement import stacking
from campaigns.games.ogre.rules.play import Deed, Play
from campaigns.wargame.hexes import Hex, is_hex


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


def unpack(view: View, order: Unpack) -> Deed:
    view.require("Setting up a drone", Stage.MOVE, Stage.FIRE)
    pallet = own_pallet(view, order.unit)
    if pallet.hex and stacking.crowds(view, view.side)[pallet.hex] + PLATOON > stacking.limit(view):
        raise Illegal(f"{pallet.hex} has no room for a drone. {stacking.rule(view)}.")

    def deed(play: Play) -> None:
        drone = pallet if isinstance(pallet, Unit) else uncover_pallet(play.state, pallet)
        convert(play.state, drone, ARTILLERY_DRONE)
        play.say(f"{drone.name} sets itself up in {drone.hex}, and can fire next turn.")
        play.could_reveal |= drone is not pallet

    return deed
