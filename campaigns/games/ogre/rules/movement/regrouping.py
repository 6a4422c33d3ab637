"""Infantry regrouping, riding, and carrying a pallet by hand (rules 3.02, 5.11 and 14.01)."""

from campaigns.core.errors import Illegal
from campaigns.games.ogre.model.chart import PLATOON
from campaigns.games.ogre.model.state import MOVING, Stage, View
from campaigns.games.ogre.model.units import Unit
from campaigns.games.ogre.orders import Dismount, Haul, Join, Mount, Split
from campaigns.games.ogre.rules import artillery_drone
from campaigns.games.ogre.rules.combat import damage
from campaigns.games.ogre.rules.mines import uncover_pallet
from campaigns.games.ogre.rules.movement import capacity, march, stacking
from campaigns.games.ogre.rules.movement.routes import Legs, immobile
from campaigns.games.ogre.rules.play import Deed, Play
from campaigns.wargame.hexes import Hex
from campaigns.wargame.orders import Move


def split(view: View, order: Split) -> Deed:
    view.require("Regrouping", Stage.MOVE, Stage.SETUP, Stage.FIRE)
    unit = _infantry(view, order.unit)
    if not 0 < order.squads < unit.squads:
        raise Illegal(f"{unit.name} can split off only fewer squads than it has (rule 3.02).")
    if unit.activity.fired:
        raise Illegal(f"{unit.id} has fired. Its other squads can fire as {unit.id}.")
    id = view.new_id(unit.type)

    def deed(play: Play) -> None:
        part = play.state.units[id] = unit.copy()
        part.id, part.squads = id, order.squads
        unit.squads -= order.squads
        play.say(f"{part.name} splits off from {unit.id}.")

    return deed


def join(view: View, order: Join) -> Deed:
    view.require("Regrouping", Stage.MOVE, Stage.SETUP)
    unit, other = _infantry(view, order.unit), _infantry(view, order.other)
    alike = [(it.type, it.hex, it.carrier, it.berth, it.bought) for it in (unit, other)]
    if unit is other or alike[0] != alike[1] or unit.squads + other.squads > unit.kind.most_squads:
        raise Illegal(
            f"Two counters join if they are of one type, in one place, and {PLATOON} squads at"
            " most (rule 3.02). Heavy Weapons Teams stay single."
        )
    if any(goal.unit == other.id for goal in view.terms.victory.objectives):
        raise Illegal(f"{other.id} is an objective, and keeps its own counter.")

    def deed(play: Play) -> None:
        done, theirs = unit.activity, other.activity
        done.spent = max(done.spent, theirs.spent)
        for flag in ("off_road", "stopped", "moved", "mounted", "dismounted", "worked", "guiding"):
            setattr(done, flag, getattr(done, flag) or getattr(theirs, flag))
        unit.squads += other.squads
        damage.remove(play.state, other)
        play.say(f"{other.id} joins {unit.name}.")

    return deed


def mount(view: View, order: Mount) -> Deed:
    view.require("Mounting", Stage.MOVE)
    unit, carrier = _infantry(view, order.unit), view.own(order.carrier)
    if unit.hex is None or unit.hex != carrier.hex or carrier.carrier:
        raise Illegal(f"{carrier.id} must start in {unit.id}'s hex or pass through it (rule 5.11).")
    if immobile(view, unit) or unit.activity.moved:
        raise Illegal(f"Mounting takes a squad's whole move, which {unit.id} has not (rule 5.11).")
    berth = capacity.berth_for(view, carrier, unit, order.berth)

    def deed(play: Play) -> None:
        unit.carrier, unit.berth = carrier.id, berth
        unit.activity.mounted = unit.activity.stopped = True
        play.say(f"{unit.id} mounts {carrier.id}.")

    return deed


def dismount(view: View, order: Dismount) -> Deed:
    view.require("Dismounting", *MOVING)
    unit = _infantry(view, order.unit)
    if not unit.is_aboard or unit.hex is None:
        raise Illegal(f"{unit.id} is not riding on the map (rule 5.11).")
    if unit.activity.mounted:
        raise Illegal(f"{unit.id} mounted in this turn, and gets off in a later one (rule 5.11).")
    stacking.check_room(view, [unit], unit.hex)

    def deed(play: Play) -> None:
        play.say(f"{unit.id} dismounts from {unit.carrier} in {unit.hex}.")
        damage.set_down(unit)

    return deed


def haul(view: View, order: Haul) -> Deed:
    view.require("Carrying a pallet", Stage.MOVE)
    unit, pallet = _infantry(view, order.unit), artillery_drone.own_pallet(view, order.pallet)
    if unit.hex != pallet.hex or unit.activity.moved or not _is_open(view, unit, order.hex):
        raise Illegal(
            "A squad that starts in a pallet's hex can carry it one hex, onto land that the enemy"
            " does not hold, as its whole move (rule 14.01)."
        )
    stacking.check_room(view, [unit], order.hex)
    walk = march.move(view, Move(unit.id, (unit.at, order.hex)))

    def deed(play: Play) -> None:
        cargo = pallet if isinstance(pallet, Unit) else uncover_pallet(play.state, pallet)
        cargo.hex, cargo.activity.moved, unit.activity.stopped = order.hex, True, True
        play.say(f"{unit.id} picks up {cargo.name}.")
        walk(play)

    return deed


def _is_open(view: View, unit: Unit, hex: Hex) -> bool:
    is_near = hex in Legs(view, unit).ways and unit.at.distance(hex) == 1
    return is_near and not view.ground.is_afloat(hex) and not view.stack(hex, unit.side.enemy)


def _infantry(view: View, typed: str) -> Unit:
    unit = view.own(typed)
    if not unit.is_infantry:
        raise Illegal(f"{unit.name} is not infantry.")
    return unit
