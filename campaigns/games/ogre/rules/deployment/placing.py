"""Setting up: placing units, laying mines and hiding pallets (rules 1, 13.04 and 14.01)."""

from dataclasses import replace

from campaigns.core.errors import Illegal
from campaigns.core.names import counted, listing
from campaigns.games.ogre.model.chart import Mover, Side, Trait
from campaigns.games.ogre.model.state import HiddenPallet, Mine, Stage, State, View
from campaigns.games.ogre.model.terrain import may_stand
from campaigns.games.ogre.model.units import Unit
from campaigns.games.ogre.orders import Hide, LayMine, Lift, Place
from campaigns.games.ogre.rules import mines
from campaigns.games.ogre.rules.deployment import forces
from campaigns.games.ogre.rules.movement import capacity, stacking
from campaigns.games.ogre.rules.play import Deed, Play
from campaigns.wargame.hexes import Hex, is_hex


def has_choices(state: State, side: Side) -> bool:
    army = state.army(side)
    return bool(army.armor or army.squads or army.mines or army.pallets or unplaced(state, side))


def unplaced(state: State, side: Side) -> list[Unit]:
    """Those that must be put on the map, since they cannot come on later."""
    can_enter = state.army(side).enter is not None
    waiting = [unit for unit in state.force(side) if not unit.hex and not unit.carrier]
    return [unit for unit in waiting if not (can_enter and unit.kind.move)]


def zone(state: State, side: Side) -> list[Hex]:
    names = state.army(side).deploy
    return sorted({hex for name in names for hex in state.ground.map.zone(name)})


def sites(state: State, unit: Unit) -> list[Hex]:
    """Where a unit might be placed. In the classic scenarios a Command Post may go anywhere."""
    is_free = unit.has(Trait.POST) and state.terms.victory.by == "command-post"
    return list(state.ground.map) if is_free else zone(state, unit.side)


def objection(state: State, unit: Unit, hex: Hex) -> str | None:
    """Why a unit may not be placed in one of its `sites`."""
    if not may_stand(state.ground, unit.kind.mover, hex):
        return f"{unit.id} cannot stand in the {state.ground.terrain(hex)} in {hex} (rule 5)."
    stack = [other for other in state.stack(hex) if other is not unit]
    if any(other.side is not unit.side for other in stack):
        return f"The enemy is in {hex}."
    if stacking.bulk([*stack, unit]) > stacking.limit(state):
        return f"{hex} is full. {stacking.rule(state)}."
    return _over_limit(state, [unit, *state.load(unit)], hex)


def place(view: View, order: Place) -> Deed:
    view.require("Placing units", Stage.SETUP)
    unit = view.own(order.unit)
    if unit.is_fixed:
        raise Illegal(f"The scenario says where {unit.id} starts.")
    if not is_hex(order.where):
        return _embark(view, unit, order)
    hex = view.ground.map.require(Hex.parse(order.where))
    if hex not in sites(view, unit):
        raise Illegal(f"{hex} is outside your set-up area: {_area(view)}.")
    if reason := objection(view, unit, hex):
        raise Illegal(reason)

    def deed(play: Play) -> None:
        unit.carrier = unit.berth = None
        play.state.put(unit, hex)
        play.say(f"{unit.name} sets up in {hex}.")

    return deed


def lay_mine(view: View, order: LayMine) -> Deed:
    _check_hiding(view, order.hex, view.reserves[view.side].mines, "mines", "13.04")
    mines.check_site(view, order.hex, order.on_road)

    def deed(play: Play) -> None:
        conceal(play.state, Mine(order.hex, view.side, order.on_road))
        where = f"{'on the road in' if order.on_road else 'in'} {order.hex}"
        play.whisper(view.side, f"You lay a mine {where}. {_left(play.state, view.side)}")

    return deed


def hide(view: View, order: Hide) -> Deed:
    _check_hiding(view, order.hex, view.reserves[view.side].pallets, "pallets", "14.01")
    if not any(order.hex in view.ground.map.zone(it) for it in view.army(view.side).deploy):
        raise Illegal(f"{order.hex} is outside your set-up area: {_area(view)}.")
    if not may_stand(view.ground, Mover.FIXED, order.hex):
        raise Illegal(
            f"A pallet cannot lie in the {view.ground.terrain(order.hex)} in {order.hex}."
        )

    def deed(play: Play) -> None:
        conceal(play.state, HiddenPallet(order.hex, view.side))
        play.whisper(view.side, f"You hide a pallet in {order.hex}. {_left(play.state, view.side)}")

    return deed


def lift(view: View, order: Lift) -> Deed:
    view.require("Taking back mines and pallets", Stage.SETUP)
    side, hex = view.side, order.hex
    laid = [it for it in view.mines if it.hex == hex and it.side is side and not it.found]
    hidden = [pallet for pallet in view.pallets if pallet.hex == hex]
    if not laid and not hidden:
        raise Illegal(f"You have hidden nothing in {hex}.")

    def deed(play: Play) -> None:
        state, kept = play.state, play.state.reserves[side]
        state.mines = tuple(mine for mine in state.mines if mine not in laid)
        state.pallets = tuple(pallet for pallet in state.pallets if pallet not in hidden)
        state.reserves[side] = replace(
            kept, mines=kept.mines + len(laid), pallets=kept.pallets + len(hidden)
        )
        play.whisper(side, f"You take back what you hid in {hex}. {_left(state, side)}")

    return deed


def conceal(state: State, thing: Mine | HiddenPallet) -> None:
    """Move it from its side's reserve to the map."""
    kept = state.reserves[thing.side]
    if isinstance(thing, Mine):
        state.mines += (thing,)
        state.reserves[thing.side] = replace(kept, mines=kept.mines - 1)
    else:
        state.pallets += (thing,)
        state.reserves[thing.side] = replace(kept, pallets=kept.pallets - 1)


def check_complete(view: View) -> None:
    hint = '"suggest" does it for you.'
    if forces.default_force(view, view.side):
        raise Illegal(f"You have bought no force yet. {hint}")
    waiting = [
        unit
        for unit in unplaced(view, view.side)
        if any(not objection(view, unit, hex) for hex in sites(view, unit))
    ]
    if waiting:
        raise Illegal(f"Place {listing(unit.id for unit in waiting)} first. {hint}")


def _area(view: View) -> str:
    names = view.army(view.side).deploy
    return f"the {listing(names)} zone{'s' * (len(names) > 1)}" if names else "you have none"


def _over_limit(state: State, party: list[Unit], hex: Hex | None) -> str | None:
    limit = state.army(party[0].side).limit
    if not limit or hex not in (hexes := state.ground.map.zone(limit.zone)):
        return None
    ids = [unit.id for unit in party]
    others = [it for it in state.force(party[0].side) if it.id not in ids and it.hex in hexes]
    if (total := sum(unit.strength for unit in (*others, *party))) <= limit.attack:
        return None
    return f"The {limit.zone} zone may hold {limit.attack} attack strength, not {total} (rule 1)."


def _embark(view: View, unit: Unit, order: Place) -> Deed:
    carrier = view.own(order.where)
    berth = capacity.berth_for(view, carrier, unit, order.berth)
    if carrier.is_aboard:
        raise Illegal(f"{carrier.id} is itself carried.")
    if reason := _over_limit(view, [unit], carrier.hex):
        raise Illegal(reason)

    def deed(play: Play) -> None:
        unit.carrier, unit.berth, unit.hex = carrier.id, berth, carrier.hex
        play.say(f"{unit.name} starts aboard {carrier.id}.")

    return deed


def _check_hiding(view: View, hex: Hex, left: int, what: str, rule: str) -> None:
    view.require(f"Hiding {what}", Stage.SETUP)
    if not left:
        raise Illegal(f'You have no {what} left (rule {rule}). "lift HEX" takes one back.')
    if view.stack(view.ground.map.require(hex), view.side.enemy):
        raise Illegal(f"The enemy is in {hex}.")


def _left(state: State, side: Side) -> str:
    kept = state.reserves[side]
    return f"In reserve: {counted(kept.mines, 'mine')} and {counted(kept.pallets, 'pallet')}."
