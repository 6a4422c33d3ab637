"""The U.N.'s moves: close on the Generator, walk on, and fly it out."""

from collections.abc import Iterator, Mapping
from functools import cached_property

from campaigns.games.olympica.computer import guesses
from campaigns.games.olympica.computer.gunnery import WORTH
from campaigns.games.olympica.model.phases import Stage
from campaigns.games.olympica.model.pieces import (
    FRAGILE,
    Kind,
    Side,
    Spot,
    Terrain,
    Tunnel,
    Unit,
)
from campaigns.games.olympica.rules import lifters, movement, tunnels, victory
from campaigns.games.olympica.rules.combat import ranged_combat
from campaigns.games.olympica.rules.gate import OlympicaOrder
from campaigns.games.olympica.rules.lifters import Evacuate
from campaigns.games.olympica.rules.movement import Move
from campaigns.games.olympica.rules.tunnels import Drill
from campaigns.games.olympica.view import View
from campaigns.players.search import Search
from campaigns.wargame.hexes import Hex
from campaigns.wargame.paths import Step, costs

_FAR = 99
_HORIZON = 9
"""Beyond this many hexes from the goal, a unit just heads straight for it."""
_TANK_STAND_OFF = 4
_WORTH_MOVING = 0.3


def move(view: View, search: Search) -> OlympicaOrder | None:
    if view.stage is Stage.MOVE:
        for lifter in lifters.evacuators(view):
            return Evacuate(lifter.id)
        for boar in tunnels.drillers(view):
            if boar.hex in drilling_sites(view):
                return Drill(boar.id)
    raid = _Raid(view)
    return raid.seize() or raid.approach(search)


def drilling_sites(view: View) -> list[Hex]:
    """The Deep Tunnels at and beside a buried Generator, while nobody has got to it."""
    buried = [it.hex for it in guesses.likeliest(guesses.suspects(view)) if it.underground]
    return [
        hex
        for hex, tunnel in view.tunnels.items()
        if tunnel is Tunnel.DEEP
        and not view.is_rough(Spot(hex))
        and any(hex.distance(it) <= 1 for it in buried)
        and not victory.is_held(view)
    ]


def pickups(view: View) -> list[Hex]:
    """The hexes beside which a Lifter could be handed the Generator."""
    goal = next(iter(guesses.suspects(view)))
    linked = tunnels.clear_of_web(view, goal.hex) if goal.underground else set()
    return [hex for hex in sorted(linked) if view.tunnels[hex].is_open] or [goal.hex]


class _Raid:
    def __init__(self, view: View) -> None:
        self._view, self._chances = view, guesses.suspects(view)
        self._goals = guesses.likeliest(self._chances)
        self._movers = [unit for unit in movement.movers(view) if unit.spot not in self._goals]
        self._movers.sort(key=lambda it: (it.type not in FRAGILE, self._distance(it.spot)))
        self._pickups = pickups(view)
        kinds = [it.type for it in view.force(Side.UN)] + [it.type for it in view.reserve]
        self._awaits_a_lifter = Kind.LIFTER in kinds and victory.is_held(view)

    def seize(self) -> Move | None:
        """Walk onto an unguarded Generator. Assault a guard that fire cannot remove in time."""
        view = self._view
        is_last_turn = view.now.turn >= view.terms.turns
        goals = self._chances if is_last_turn and view.stage is Stage.SECOND_MOVE else self._goals
        for goal in sorted(goals, key=lambda it: view.may_defend(it, Side.WEB)):
            out_of_fire = goal.underground and ranged_combat.is_sealed(view, goal)
            if view.may_defend(goal, Side.WEB) and not (is_last_turn or out_of_fire):
                continue
            for unit in sorted(self._movers, key=lambda unit: WORTH[unit.type]):
                is_needed = unit.type is not Kind.HEAVY_INFANTRY and view.stage is Stage.MOVE
                if unit.type in FRAGILE or (is_needed and view.may_defend(goal, Side.WEB)):
                    continue
                near = unit.hex.distance(goal.hex) <= movement.allowance(view, unit)
                if near and goal in movement.destinations(view, unit):
                    return Move(unit.id, (goal,))
        return None

    def approach(self, search: Search) -> Move | None:
        for unit in self._movers:
            if (spot := self._best_place(unit, search)) != unit.spot:
                return Move(unit.id, (spot,))
        return None

    def _best_place(self, unit: Unit, search: Search) -> Spot:
        view = self._view
        if unit.type is Kind.LIFTER and not view.disabled and not victory.is_held(view):
            return unit.spot
        efforts = {
            spot: self._effort(unit, spot) + search.chance.random() / 10
            for spot in movement.destinations(view, unit)
            if self._may_end(unit, spot)
        }
        efforts[unit.spot] = self._effort(unit, unit.spot) - _WORTH_MOVING
        return search.best(
            sorted(efforts, key=efforts.__getitem__),
            lambda chance: guesses.guess(self._chances, chance),
            lambda spot, goal: self._bearing(unit, spot, goal) - efforts[spot],
        )

    def _bearing(self, unit: Unit, spot: Spot, goal: Spot) -> float:
        """What the unit could do from there in this turn, if the Generator is at `goal`."""
        view, away = self._view, spot.hex.distance(goal.hex)
        if view.stage is not Stage.MOVE or goal.underground or self._awaits_a_lifter:
            return 0
        if unit.type is Kind.LIGHT_INFANTRY:
            return 3 * (away <= view.stats(unit).movement)
        return 1.5 * (away <= view.stats(unit).range)

    def _distance(self, spot: Spot) -> int:
        return min(goal.hex.distance(spot.hex) for goal in self._goals)

    def _may_end(self, unit: Unit, spot: Spot) -> bool:
        if unit.type in FRAGILE and self._view.is_rough(spot):
            return False
        # In a tunnel there is no other way to clear a path.
        is_stormer = unit.type is Kind.HEAVY_INFANTRY
        storming = spot.underground and is_stormer and spot not in self._goals
        return storming or not self._view.holds(spot, Side.WEB)

    def _effort(self, unit: Unit, spot: Spot) -> float:
        """How far a place leaves a unit from where it is wanted."""
        view, distance = self._view, self._distance(spot)
        to_pickup = min(map(spot.hex.distance, self._pickups))
        if unit.type is Kind.LIFTER:
            return max(1, to_pickup) + _FAR * (spot in self._goals)
        crowding = 4 * (self._awaits_a_lifter and to_pickup <= 1 and not spot.underground)
        cliff = 3 * (view.terrain(spot) is Terrain.CLIFF)
        if unit.type is Kind.LASER_TANK:
            return max(distance, _TANK_STAND_OFF) + cliff + _FAR * spot.underground
        if unit.type is Kind.BOAR:
            ways = (spot.hex.distance(hex) + distance / 10 for hex in drilling_sites(view))
            return min(ways, default=max(distance, _TANK_STAND_OFF)) + crowding
        # The hex over a buried Generator is kept for the BOAR.
        in_the_way = self._has_boar and spot.below in self._goals and not spot.underground
        return self._slope.get(spot, _FAR + distance) + cliff + 3 * in_the_way + crowding

    @cached_property
    def _has_boar(self) -> bool:
        return any(unit.type is Kind.BOAR for unit in self._view.units.values())

    @cached_property
    def _slope(self) -> Mapping[Spot, float]:
        """How hard it is for infantry to get from each place to a goal."""
        view, walker = self._view, Unit("", Kind.HEAVY_INFANTRY, Side.UN, self._view.centre)

        def steps(here: Spot, spent: float) -> Iterator[Step[Spot]]:
            if spent <= _HORIZON:
                toll = 1 + view.is_rough(here) + 2 * view.may_defend(here, Side.WEB)
                yield from (Step(there, toll) for there in movement.adjoining(view, walker, here))

        # It is worth waiting over a buried goal for the way that the BOAR will open.
        return costs([*self._goals, *(it.surface for it in self._goals if self._has_boar)], steps)
