"""The U.N.'s plan: find the Generator, shoot its guard away, walk on, and fly it out."""

from collections.abc import Iterator, Mapping
from random import Random

from campaigns.games.olympica.computer.gunnery import WORTH, hideouts
from campaigns.games.olympica.model.phases import Stage
from campaigns.games.olympica.model.pieces import FRAGILE, INFANTRY, Kind, Side, Spot, Terrain, Unit
from campaigns.games.olympica.rules import lifters, movement, tunnels, victory
from campaigns.games.olympica.rules.combat import ranged_combat
from campaigns.games.olympica.rules.gate import OlympicaOrder
from campaigns.games.olympica.rules.lifters import Evacuate
from campaigns.games.olympica.rules.movement import Move
from campaigns.games.olympica.rules.tunnels import Drill
from campaigns.games.olympica.view import View
from campaigns.wargame.paths import Step, costs

_FAR = 99
_HORIZON = 14
"""Beyond this many hexes from the goal, a unit just heads straight for it."""
_TANK_STAND_OFF = 4


def move(view: View, chance: Random) -> OlympicaOrder | None:
    if view.stage is Stage.MOVE:
        for lifter in lifters.evacuators(view):
            return Evacuate(lifter.id)
        for boar in tunnels.drillers(view):
            if any(boar.hex.distance(goal.hex) <= 1 for goal in hideouts(view)):
                return Drill(boar.id)
    goals = hideouts(view) or [Spot(view.centre)]
    movers = [unit for unit in movement.movers(view) if unit.spot not in goals]
    movers.sort(key=lambda it: (it.type is not Kind.BOAR, _distance(it.spot, goals)))
    return _seize(view, movers, goals) or _approach(view, movers, goals, chance)


def _distance(spot: Spot, goals: list[Spot]) -> int:
    return min(goal.hex.distance(spot.hex) for goal in goals)


def _seize(view: View, movers: list[Unit], goals: list[Spot]) -> Move | None:
    """Walk onto an unguarded Generator. Assault a guard that fire cannot, or did not, remove."""
    last_chance = view.stage is Stage.SECOND_MOVE and view.now.turn == view.terms.turns
    for goal in goals:
        out_of_fire = goal.underground and ranged_combat.is_sealed(view, goal)
        if view.may_defend(goal, Side.WEB) and not (last_chance or out_of_fire):
            continue
        for unit in sorted(movers, key=lambda unit: WORTH[unit.type]):
            near = unit.hex.distance(goal.hex) <= movement.allowance(view, unit)
            if near and unit.type not in FRAGILE and goal in movement.destinations(view, unit):
                return Move(unit.id, (goal,))
    return None


def _approach(view: View, movers: list[Unit], goals: list[Spot], chance: Random) -> Move | None:
    slope: Mapping[Spot, float] = {}
    for unit in movers:
        if unit.type is Kind.LIFTER and not victory.is_held(view):
            continue
        slope = slope or _slope(view, unit, goals)
        options = {
            spot: _effort(view, unit, spot, goals, slope) + chance.random() / 10
            for spot in movement.destinations(view, unit)
            if _may_end(view, unit, spot)
        }
        best = min(options, key=options.__getitem__, default=None)
        if best and options[best] < _effort(view, unit, unit.spot, goals, slope) - 0.3:
            return Move(unit.id, (best,))
    return None


def _may_end(view: View, unit: Unit, spot: Spot) -> bool:
    if unit.type in FRAGILE and view.is_rough(spot):
        return False
    # In a tunnel there is no other way to clear a path.
    storming = spot.underground and unit.type in INFANTRY and spot not in hideouts(view)
    return storming or not view.holds(spot, Side.WEB)


def _effort(
    view: View, unit: Unit, spot: Spot, goals: list[Spot], slope: Mapping[Spot, float]
) -> float:
    """How far a place leaves a unit from where it is wanted."""
    distance = _distance(spot, goals)
    cliff = 3 * (view.terrain(spot) is Terrain.CLIFF)
    if unit.type is Kind.LASER_TANK:
        return max(distance, _TANK_STAND_OFF) + cliff + _FAR * spot.underground
    if unit.type is Kind.LIFTER:
        mouths = [Spot(hex) for hex, tunnel in view.tunnels.items() if tunnel.is_open]
        return max(1, _distance(spot, _linked(view, mouths, goals[0]) or goals))
    if unit.type is Kind.BOAR:
        return distance if goals[0].underground else max(distance, _TANK_STAND_OFF)
    # The hex over a buried Generator is kept for the BOAR.
    in_the_way = spot.below in goals and not spot.underground
    return slope.get(spot, _FAR + distance) + cliff + 3 * in_the_way


def _linked(view: View, mouths: list[Spot], goal: Spot) -> list[Spot]:
    free = tunnels.clear_of_web(view, goal.hex) if goal.underground else set()
    return [mouth for mouth in mouths if mouth.hex in free]


def _slope(view: View, unit: Unit, goals: list[Spot]) -> Mapping[Spot, float]:
    """How hard it is for infantry to get from each place to a goal."""
    walker = Unit(unit.id, Kind.HEAVY_INFANTRY, Side.UN, unit.hex)
    boar = any(other.type is Kind.BOAR for other in view.units.values())

    def steps(here: Spot, spent: float) -> Iterator[Step[Spot]]:
        if spent <= _HORIZON:
            toll = 1 + view.is_rough(here) + 2 * view.may_defend(here, Side.WEB)
            yield from (Step(there, toll) for there in movement.adjoining(view, walker, here))

    # While the BOAR lives, it is worth waiting over a buried goal for the way that it will open.
    return costs([*goals, *(goal.surface for goal in goals if boar)], steps)
