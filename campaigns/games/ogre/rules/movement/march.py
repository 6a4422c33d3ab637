"""Moves as they happen: mines, terrain rolls, rams and overruns on the way (rules 4.02 and 5)."""

from campaigns.core.errors import Illegal
from campaigns.core.names import listing
from campaigns.games.ogre.model.state import MOVING, State, View
from campaigns.games.ogre.model.terrain import Halt
from campaigns.games.ogre.model.units import Unit
from campaigns.games.ogre.orders import Exit, OffRoad, Ram, Storm
from campaigns.games.ogre.rules import mines
from campaigns.games.ogre.rules.combat import damage, overrun, ramming
from campaigns.games.ogre.rules.movement import detours, stacking
from campaigns.games.ogre.rules.movement.routes import (
    Contact,
    Leg,
    Legs,
    allowance,
    immobile,
    next_victim,
)
from campaigns.games.ogre.rules.play import Deed, Play
from campaigns.wargame.orders import Move
from campaigns.wargame.traces import TraceKind

MISHAP = 2
"""A terrain roll of this or less disables a unit, or sticks it."""


def move(view: View, order: Move) -> Deed:
    view.require("Moving", *MOVING)
    unit = view.own(order.unit)
    legs = Legs(view, unit, use_lines=not isinstance(order, OffRoad))
    route = legs.route(order.path)
    stacking.check_room(view, [unit], route[-1].hex, legs.has_more(route))
    if len(order.path) == 1:
        detours.check(view, order, [route], move)
    return lambda play: _advance(play, unit, route)


def ram(view: View, order: Ram) -> Deed:
    if order.via and view.own(order.unit).hex == view.unit(order.target).hex:
        raise Illegal('A ram within one hex has no path (rule 6). Leave out "via" and its hexes.')
    if view.overrun:
        return overrun.ram(view, order)
    view.require("Ramming", *MOVING)
    if view.options.overruns:
        raise Illegal(
            "This game uses overruns, so a unit rams only at the end of its first fire round in"
            " one (rule 8). Move into the enemy's hex."
        )
    unit, victim = view.own(order.unit), view.unit(order.target)
    ramming.check(view, unit, victim)
    if unit.hex != victim.hex:
        legs = Legs(view, unit, victim=victim)
        route = legs.route((*order.via, victim.at))
        if ramming.survives(unit) and not victim.is_ogre:
            stacking.check_room(view, [unit], victim.at, legs.has_more(route))
        if not order.via:
            detours.check(view, order, [route], ram)
        return lambda play: _advance(play, unit, route, victim)
    _check_spare_point(view, unit, "ram in place (rule 6)")

    def deed(play: Play) -> None:
        unit.activity.spent += 1
        unit.activity.off_road = unit.activity.moved = True
        if victim.is_infantry:
            ramming.trample(play, unit, victim, is_entering=False)
        else:
            ramming.collide(play, unit, victim)

    return deed


def storm(view: View, order: Storm) -> Deed:
    """Several units of one stack make an overrun together (rule 8)."""
    view.require("An overrun", *MOVING)
    if not view.options.overruns:
        raise Illegal("This game uses ramming, not overruns (rule 6).")
    units = [view.own(id) for id in order.units]
    if any(unit.hex != units[0].hex for unit in units):
        raise Illegal("Units that overrun together must start from one hex (rule 8).")
    routes = [Legs(view, unit).route((*order.via, order.hex)) for unit in units]
    if all(route[-1].contact is not Contact.OVERRUN for route in routes):
        raise Illegal(f"There is nothing in {order.hex} to overrun (rule 8).")
    stacking.check_room(view, units, order.hex)
    if not order.via:
        detours.check(view, order, routes, storm)

    def deed(play: Play) -> None:
        arrived = []
        for unit, route in zip(units, routes, strict=True):
            if _walk(play, unit, route):
                arrived.append(unit)
            # The others' routes were laid before anything on the way was found or blown up.
            if unit.hex != order.hex or play.state.ground != view.ground:
                break
        for unit in arrived:
            terrain_roll(play, unit)
        if arrived:
            overrun.begin(play, order.hex)

    return deed


def leave(view: View, order: Exit) -> Deed:
    view.require("Leaving the map", *MOVING)
    unit, army = view.own(order.unit), view.army(view.side)
    if not army.exit or (army.exit_for == "ogres" and not unit.is_ogre):
        raise Illegal(f"This scenario does not let {unit.id} leave the map.")
    if unit.hex not in view.ground.map.zone(army.exit):
        raise Illegal(f"{unit.id} can leave the map only from the {army.exit} zone.")
    _check_spare_point(view, unit, "leave the map (rule 5)")

    def deed(play: Play) -> None:
        party = _with_load(play.state, unit)
        play.say(f"{listing(it.id for it in party)} left the map at {unit.hex}.", unit.is_ogre)
        for leaver in party:
            damage.remove(play.state, leaver)
            play.state.departed[leaver.id] = leaver

    return deed


def terrain_roll(play: Play, unit: Unit) -> None:
    hazard, unit.activity.hazard = unit.activity.hazard, None
    if hazard and play.alive(unit):
        die, fate = play.roll(), "is unharmed"
        if die <= MISHAP and hazard is Halt.STICK:
            unit.stuck, fate = True, "is stuck"
        elif die <= MISHAP:
            unit.bogged, fate = True, "is disabled"
        terrain = play.state.ground.terrain(unit.at)
        play.say(f"{unit.id} rolls {die} for the {terrain} in {unit.hex}, and {fate}.")


def _check_spare_point(view: View, unit: Unit, purpose: str) -> None:
    if reason := immobile(view, unit):
        raise Illegal(f"{unit.id} {reason}.")
    if unit.activity.spent >= allowance(view, unit):
        raise Illegal(f"{unit.id} needs 1 movement point to {purpose}.")


def _with_load(state: State, unit: Unit) -> list[Unit]:
    return [unit, *(it for carried in state.load(unit) for it in _with_load(state, carried))]


def _advance(play: Play, unit: Unit, route: list[Leg], victim: Unit | None = None) -> None:
    state, last = play.state, route[-1]
    came_from = route[-2].hex if len(route) > 1 else unit.hex
    if not _walk(play, unit, route) or not last.contact:
        return
    enemies = state.combatants(last.hex, unit.side.enemy)
    if not enemies or (victim and not play.alive(victim)):
        return
    terrain_roll(play, unit)
    if last.contact is Contact.OVERRUN:
        overrun.begin(play, last.hex)
        return
    infantry = [enemy for enemy in enemies if enemy.is_infantry]
    if infantry:
        raked = victim if victim and victim.is_infantry else infantry[-1]
        ramming.trample(play, unit, raked, is_entering=True)
    if last.contact is Contact.RAM and len(infantry) < len(enemies):
        rammed = victim if victim and not victim.is_infantry else next_victim(enemies)
        ramming.collide(play, unit, rammed)
        if rammed.is_ogre and play.alive(unit) and came_from and not unit.stuck:
            state.put(unit, came_from)
            play.then(f"{unit.id} recoils to {came_from}.")


def _walk(play: Play, unit: Unit, route: list[Leg]) -> bool:
    """Go as far as nothing hidden interrupts. True if the unit gets to the end."""
    state, start = play.state, unit.hex
    play.could_reveal |= state.has_secrets
    told, events = len(play.events), play.events
    entered = []
    for leg in route:
        if mines.warns(play, unit, leg.hex):
            break
        _step(state, unit, leg)
        entered.append(leg.hex)
        if mines.enter(play, unit, leg.hex, leg.by_line):
            break
    if entered:
        on_the_way, events[told:] = events[told:], []
        way = [start, *entered] if start else entered
        play.say(f"{unit.id} {'moves' if start else 'comes on at'} {' → '.join(map(str, way))}.")
        play.trace(TraceKind.MOVE, unit.side, *way)
        events += on_the_way
    return len(entered) == len(route) and play.alive(unit)


def _step(state: State, unit: Unit, leg: Leg) -> None:
    done = unit.activity
    state.put(unit, leg.hex)
    for mover in _with_load(state, unit):
        mover.activity.moved, mover.approach = True, None
    done.spent += leg.cost
    done.off_road = not leg.on_road
    if leg.halt:
        done.stopped = done.grounded = True
        done.hazard = None if leg.halt is Halt.STOP else leg.halt
