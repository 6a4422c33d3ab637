"""Where the computer moves: down a slope to its goal, into range, and out of the worst fire."""

from collections.abc import Iterator
from functools import partial
from random import Random

from campaigns.games.ogre.computer import objectives
from campaigns.games.ogre.computer.exchange import Exchange, Threat, has_cover, threats_to
from campaigns.games.ogre.computer.objectives import DELAYS, FAR
from campaigns.games.ogre.computer.pursuit import Pursuit
from campaigns.games.ogre.computer.race import Damage, Race, nearest_race, race_of
from campaigns.games.ogre.model.chart import Mover, Trait, Weapon
from campaigns.games.ogre.model.state import Stage
from campaigns.games.ogre.model.terrain import Halt
from campaigns.games.ogre.model.units import Unit
from campaigns.games.ogre.orders import ORDERS
from campaigns.games.ogre.rules.combat import doctrine
from campaigns.games.ogre.rules.gate import OgreOrder
from campaigns.games.ogre.rules.movement import detours, stacking
from campaigns.games.ogre.rules.movement.march import Exit
from campaigns.games.ogre.rules.movement.moves import Move
from campaigns.games.ogre.rules.movement.routes import (
    Contact,
    Leg,
    Legs,
    allowance,
    immobile,
    next_victim,
)
from campaigns.games.ogre.view import View
from campaigns.players.search import Search
from campaigns.wargame.hexes import Hex

_WORTH_MOVING = 0.3
_RAMMED = 0.7
"""The share of a vehicle that a ram may be expected to destroy."""
_POINTS_A_VOLLEY = 10


def moves(view: View, search: Search) -> Iterator[OgreOrder]:
    """Units go in order. Any before the last that moved have most likely chosen to stay."""
    # Infantry need the hexes next to the enemy.
    force = sorted(view.force(view.side), key=lambda unit: (not unit.is_ogre, not unit.is_infantry))
    last = max((place for place, unit in enumerate(force) if unit.activity.spent), default=0)
    threats = threats_to(view)
    for unit in [*force[last:], *(it for it in force[:last] if not it.activity.spent)]:
        if immobile(view, unit):
            continue
        if objectives.is_leaving(view, unit):
            yield Exit(unit.id)
        # Only a ram, an overrun or a mine cuts a move short.
        may_go_on = unit.is_ogre or view.options.overruns or view.has_secrets
        if may_go_on or not unit.activity.spent:
            yield from _Driver(view, unit, threats).best(search)


class _Driver:
    """Scores each hex that one unit could end in."""

    def __init__(self, view: View, unit: Unit, threats: list[Threat]) -> None:
        self._view, self._unit, self._threats = view, unit, threats
        self._goals = tuple(objectives.goals_of(view, unit))
        self._slope = objectives.slope(view.ground, unit.kind.mover, self._goals)
        self._enemies = list(view.fielded(unit.side.enemy))
        self._crowd = stacking.crowds(view, unit.side)
        ranges = [unit.kind.gun(it).range for it in unit.guns if it is not Weapon.RACK]
        self._range = max(ranges, default=0) if not unit.is_ogre else 2
        self._is_working = unit.has(Trait.VULCAN) or unit.has(Trait.DRONE)
        legs, room = Legs(view, unit), stacking.limit(view) - stacking.bulk([unit])
        self._routes = {hex: legs.way(hex) for hex in legs.ways if self._crowd[hex] <= room}

    def best(self, search: Search) -> Iterator[OgreOrder]:
        unit = self._unit
        is_waiting = unit.approach and self._view.moment.turn < unit.approach.turn
        if self._is_working and (unit.hex in self._goals or is_waiting):
            return
        scores = {
            hex: self._score(hex) + self._journey(route) + search.chance.random() / 5
            for hex, route in self._routes.items()
        }
        if unit.hex:
            scores[unit.hex] = self._score(unit.hex) + _WORTH_MOVING
        while scores and (hex := self._choose(scores, search)) != unit.hex:
            if order := self._discreet_move(hex):
                yield order
                return
            del scores[hex]

    def _choose(self, scores: dict[Hex, float], search: Search) -> Hex:
        view, unit = self._view, self._unit
        hexes = sorted(scores, key=scores.__getitem__, reverse=True)
        if not search.looks_ahead or self._is_working:
            return hexes[0]
        if race := race_of(view, unit):
            return search.best(hexes, Random.random, partial(self._run, race))
        if unit.is_ogre or not unit.strength:
            return hexes[0]
        if (race := nearest_race(view)) and race.post.side is unit.side:
            return self._pursue(Pursuit(view, race, unit), hexes, search)
        exchange = Exchange(view, unit, self._threats)
        return search.best(
            hexes,
            exchange.imagine,
            lambda hex, it: scores[hex] + exchange.foresee(hex, self._routes.get(hex, ()), it),
        )

    def _pursue(self, pursuit: Pursuit, hexes: list[Hex], search: Search) -> Hex:
        journeys = {hex: self._journey(it) / _POINTS_A_VOLLEY for hex, it in self._routes.items()}
        first = pursuit.imagine(search.chance)
        return search.best(
            sorted(hexes, key=lambda hex: -pursuit.foresee(hex, first)),
            pursuit.imagine,
            lambda hex, run: pursuit.foresee(hex, run) + journeys.get(hex, 0),
        )

    def _run(self, race: Race, hex: Hex, seed: float) -> float:
        """The race's margin, if the Ogre goes to this hex."""
        course, damage = race.course(hex, Random(seed)), Damage()
        if not (route := self._routes.get(hex)):
            return race.margin(course, damage, fires_first=True)
        enemies, last = self._view.combatants(hex, self._unit.side.enemy), route[-1]
        if last.contact is Contact.RAM and not (victim := next_victim(enemies)).is_ogre:
            damage = Damage(victim.kind.crush, defenders={victim.id: _RAMMED})
        elif last.contact is Contact.TRAMPLE:
            raked = bool(self._unit.weapons.get(Weapon.AP)) / enemies[-1].squads
            damage = Damage(defenders={enemies[-1].id: raked})
        elif last.contact and self._journey(route) < -FAR / 2:
            return -FAR * FAR
        if last.contact:
            course = course[min(max(0, self._spare(route)), len(course) - 1) :]
        hazard = sum(leg.risk for leg in route) + 3 * DELAYS[last.halt]
        return race.margin(course, damage, fires_first=True) - hazard

    def _discreet_move(self, hex: Hex) -> OgreOrder | None:
        """None if the best way there is a detour, which would point at its side's mines."""
        order = Move(self._unit.id, (hex,))
        if not (dilemma := order.dilemma(self._view)):
            return order
        labels = [way.label for way in dilemma.options]
        return ORDERS.parse(dilemma.options[0].order) if labels == [detours.THROUGH] else None

    def _score(self, hex: Hex) -> float:
        view, unit = self._view, self._unit
        away = min((hex.distance(goal) for goal in self._goals), default=0)
        distance = self._slope.get(hex, FAR + away) if self._goals else 0
        danger = sum(it.strength for it in self._threats if hex.distance(it.hex) <= it.reach)
        nearest = min((hex.distance(enemy.at) for enemy in self._enemies), default=FAR)
        in_range = nearest <= self._range and not (view.ground.is_afloat(hex) and self._is_doused)
        if unit.is_ogre or self._is_working:
            return -3 * distance - 0.05 * danger + in_range
        if view.stage is Stage.SECOND_MOVE:
            return -0.3 * distance - 0.5 * danger
        friends = self._crowd[hex] - stacking.bulk([unit]) * (hex == unit.hex)
        # In range, it is better to be as far off as the gun allows.
        place = 10 + 0.5 * nearest - 0.2 * distance if in_range else -distance
        shelter = 0.8 * bool(danger and has_cover(view, hex))
        return place - min(3, 0.08 * danger) + shelter - 0.3 * friends

    @property
    def _is_doused(self) -> bool:
        return self._unit.kind.mover in (Mover.OGRE, Mover.INFANTRY)

    def _spare(self, route: list[Leg]) -> int:
        """The movement points with which the unit can go on after a ram or an overrun."""
        spent = self._unit.activity.spent + sum(leg.cost for leg in route)
        return allowance(self._view, self._unit) - spent

    def _journey(self, route: list[Leg]) -> float:
        view, unit, last = self._view, self._unit, route[-1]
        if self._is_working and last.halt:
            # It waits for a prepared way into a swamp.
            return -FAR * (last.halt is Halt.STICK)
        score = -2.0 * sum(leg.risk for leg in route) - DELAYS[last.halt]
        if not last.contact:
            return score
        enemies = view.combatants(last.hex, unit.side.enemy)
        score += 3 * self._spare(route) * unit.is_ogre
        if last.contact is Contact.TRAMPLE:
            return score + bool(unit.weapons.get(Weapon.AP))
        if last.contact is Contact.RAM:
            victim = next_victim(enemies)
            gain = _RAMMED * doctrine.value(view, victim) - 1.5 * victim.kind.crush
            return score + (-FAR if victim.is_ogre else gain)
        theirs = sum(map(_close_fire, enemies))
        prize = min(10, sum(doctrine.value(view, enemy) for enemy in enemies) / 2)
        is_easy = _close_fire(unit) >= 3 * theirs and not any(it.is_ogre for it in enemies)
        return score + (prize - theirs / 2 if is_easy and not self._is_working else -FAR)


def _close_fire(unit: Unit) -> float:
    doubled = unit.is_ogre or unit.is_infantry
    return unit.strength * (2 if doubled else 0.5 if unit.is_disabled else 1)
