"""Moves as they happen: mines, terrain rolls, rams, overruns and leaving the map (rule 5)."""

from campaigns.core.errors import Illegal
from campaigns.core.names import listing
from campaigns.core.orders.order import order
from campaigns.games.ogre.model.state import MOVING, Position, State
from campaigns.games.ogre.model.terrain import Halt
from campaigns.games.ogre.model.units import Unit
from campaigns.games.ogre.rules import mines
from campaigns.games.ogre.rules.combat import damage, overrun, ramming
from campaigns.games.ogre.rules.combat.cover import most_exposed
from campaigns.games.ogre.rules.gate import BareUnitOrder
from campaigns.games.ogre.rules.movement.routes import (
    Contact,
    Leg,
    allowance,
    drag,
    immobile,
    next_victim,
)
from campaigns.games.ogre.rules.play import Play
from campaigns.games.ogre.view import View
from campaigns.wargame.play import Effect, Fact
from campaigns.wargame.traces import TraceKind

MISHAP = 2
"""A terrain roll of this or less disables a unit, or sticks it."""


@order("exit {unit}", rule="5", on_screen=True)
class Exit(BareUnitOrder):
    doing, stages = "Leaving the map", MOVING

    def caption(self, view: View) -> tuple[str, str]:
        return "Leave the map", "It cannot come back"

    def check(self, view: View) -> Effect[Play]:
        unit, army = view.own(self.unit), view.army(view.side)
        if not army.exit or (army.exit_for == "ogres" and not unit.is_ogre):
            raise Illegal(f"This scenario does not let {unit.id} leave the map.")
        if unit.hex not in view.ground.map.zone(army.exit):
            raise Illegal(f"{unit.id} can leave the map only from the {army.exit} zone.")
        check_spare_point(view, unit, "leave the map (rule 5)")

        def effect(play: Play) -> None:
            party, play.state.is_recovery_over = _with_load(play.state, unit), True
            text = f"{listing(it.id for it in party)} left the map at {unit.hex}."
            play.say(Fact.MOVE, text, unit.side, unit.hex, notable=unit.is_ogre)
            for leaver in party:
                damage.remove(play.state, leaver)
                play.state.departed[leaver.id] = leaver

        return effect


def terrain_roll(play: Play, unit: Unit) -> None:
    hazard, unit.activity.hazard = unit.activity.hazard, None
    if hazard and play.alive(unit):
        die, fate = play.roll(), "is unharmed"
        if die <= MISHAP and hazard is Halt.STICK:
            unit.stuck, fate = True, "is stuck"
        elif die <= MISHAP:
            unit.bogged, fate = True, "is disabled"
        terrain = play.state.ground.terrain(unit.at)
        text = f"{unit.id} rolls {die} for the {terrain} in {unit.hex}, and {fate}."
        play.say(Fact.MOVE, text, unit.side, unit.hex)


def check_spare_point(view: View, unit: Unit, purpose: str) -> None:
    if reason := immobile(view, unit):
        raise Illegal(f"{unit.id} {reason}.")
    if unit.activity.spent >= allowance(view, unit):
        raise Illegal(f"{unit.id} needs 1 movement point to {purpose}.")


def _with_load(state: Position, unit: Unit) -> list[Unit]:
    return [unit, *(it for carried in state.load(unit) for it in _with_load(state, carried))]


def advance(play: Play, unit: Unit, route: list[Leg], victim: Unit | None = None) -> None:
    state, last = play.state, route[-1]
    came_from = route[-2].hex if len(route) > 1 else unit.hex
    if not walk(play, unit, route) or not last.contact:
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
        raked = victim if victim and victim.is_infantry else most_exposed(state, infantry)
        ramming.trample(play, unit, raked, is_entering=True)
    if last.contact is Contact.RAM and len(infantry) < len(enemies):
        rammed = victim if victim and not victim.is_infantry else next_victim(enemies)
        ramming.collide(play, unit, rammed)
        if rammed.is_ogre and play.alive(unit) and came_from and not unit.stuck:
            state.put(unit, came_from)
            play.then(f"{unit.id} recoils to {came_from}.")


def walk(play: Play, unit: Unit, route: list[Leg]) -> bool:
    """Go as far as nothing hidden interrupts. True if the unit gets to the end."""
    state, start = play.state, unit.hex
    play.could_reveal |= state.has_secrets
    state.is_recovery_over = True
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
        text = f"{unit.id} {'moves' if start else 'comes on at'} {' → '.join(map(str, way))}."
        play.say(Fact.MOVE if start else Fact.ARRIVAL, text, unit.side, way[-1])
        play.trace(TraceKind.MOVE, unit.side, way)
        events += on_the_way
    return len(entered) == len(route) and play.alive(unit)


def _step(state: State, unit: Unit, leg: Leg) -> None:
    done = unit.activity
    state.put(unit, leg.hex)
    for mover in _with_load(state, unit):
        mover.activity.moved, mover.approach = True, None
    done.spent += leg.cost
    done.drag = drag(state, unit)
    done.off_road = not leg.on_road
    if leg.halt:
        done.stopped = done.grounded = True
        done.hazard = None if leg.halt is Halt.STOP else leg.halt
