"""Where the computer moves: down a slope to its goal, into range, and out of the worst fire."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from campaigns.games.ogre.model.chart import MISSILES, Mover, Side, Trait, Weapon
from campaigns.games.ogre.model.ground import Ground, Terrain
from campaigns.games.ogre.model.state import Stage
from campaigns.games.ogre.model.terms import Goal
from campaigns.games.ogre.model.terrain import Halt, going
from campaigns.games.ogre.model.units import Berth, Unit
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
from campaigns.wargame.hexes import Hex
from campaigns.wargame.paths import Step, costs

_DELAYS = {None: 0, Halt.STOP: 1, Halt.DISABLE: 3, Halt.STICK: 6}
_FAR = 40
_GUARD_RADIUS = 7
_WORTH_MOVING = 0.3
_COVER = (Terrain.TOWN, Terrain.FOREST)


@dataclass(frozen=True, slots=True)
class Threat:
    hex: Hex
    reach: int
    strength: int


def moves(view: View, chance: Random) -> Iterator[OgreOrder]:
    """Units go in order. Those before the last that moved have chosen to stay."""
    force = sorted(view.force(view.side), key=lambda unit: not unit.is_ogre)
    last = max((place for place, unit in enumerate(force) if unit.activity.spent), default=0)
    threats = [threat for enemy in view.fielded(view.side.enemy) for threat in _threats(enemy)]
    for unit in force[last:]:
        if immobile(view, unit):
            continue
        if _is_leaving(view, unit):
            yield Exit(unit.id)
        yield from _Driver(view, unit, threats).best(chance)


def must_escape(view: View, unit: Unit) -> bool:
    victory = view.terms.victory
    if victory.by == "command-post" and unit.side is Side.ATTACKER:
        return not any(it.has(Trait.POST) for it in view.force(Side.DEFENDER))
    return any(it.unit == unit.id and it.goal is Goal.ESCAPE for it in victory.objectives)


def _is_leaving(view: View, unit: Unit) -> bool:
    return must_escape(view, unit) or any(it.berth is Berth.TOW for it in view.load(unit))


def _threats(enemy: Unit) -> Iterator[Threat]:
    speed = 0 if enemy.stuck else enemy.speed
    for weapon, count in (
        enemy.guns.items() if not enemy.is_disabled and not enemy.unfinished else ()
    ):
        if weapon not in MISSILES and weapon is not Weapon.AP:
            gun = enemy.kind.gun(weapon)
            yield Threat(enemy.at, speed + gun.range, gun.attack * count)
    if enemy.is_ogre:
        yield Threat(enemy.at, speed, 4)


def _goals(view: View, unit: Unit) -> list[Hex]:
    """Empty if it has nowhere to be."""
    army, enemies = view.army(unit.side), list(view.fielded(unit.side.enemy))
    if _is_leaving(view, unit) and army.exit:
        return list(view.ground.map.zone(army.exit))
    if unit.link and (unit.is_duckling or unit.has(Trait.DRONE)):
        vulcan = view.units[unit.link.vulcan]
        return [vulcan.hex] if vulcan.hex else []
    if unit.has(Trait.VULCAN):
        return casualties(view, unit)
    if not unit.guns and not unit.is_ogre and unit.hex:
        return []
    mine = [it for it in view.terms.victory.objectives if it.side is unit.side]
    wanted = [objective.unit for objective in mine]
    prizes = [foe.at for foe in enemies if foe.has(Trait.POST) or foe.id in wanted]
    holds = [it.hex for it in mine if it.hex and it.goal is Goal.HOLD]
    if unit.side is Side.ATTACKER and (prizes or holds):
        return prizes or holds
    if army.base and view.terms.victory.by == "points":
        near = [it.at for it in enemies if it.at.distance(army.base) <= _GUARD_RADIUS]
        return holds if holds and unit.is_infantry else near
    return [enemy.at for enemy in enemies] or ([] if unit.hex else [army.base or Hex(1, 1)])


def casualties(view: View, vulcan: Unit) -> list[Hex]:
    """The first Ogre that needs it or, with none left to help, the way out."""
    for unit in view.fielded(vulcan.side):
        if (
            unit.is_ogre
            and unit is not vulcan
            and (unit.unfinished or unit.stuck or not unit.treads)
        ):
            return [unit.at]
    return list(view.ground.map.zone(view.army(vulcan.side).exit or ""))


@lru_cache(maxsize=64)
def _slope(ground: Ground, mover: Mover, goals: tuple[Hex, ...]) -> dict[Hex, float]:
    table = going(ground, mover)

    def steps(here: Hex, spent: float) -> Iterator[Step[Hex]]:
        for there, stride in table[here].items():
            if not isinstance(stride, str):
                yield Step(there, stride.cost + _DELAYS[stride.halt] + stride.first_only)

    return costs(goals, steps)


class _Driver:
    """Scores each hex that one unit could end in."""

    def __init__(self, view: View, unit: Unit, threats: list[Threat]) -> None:
        self._view, self._unit, self._threats = view, unit, threats
        self._goals = tuple(_goals(view, unit))
        self._slope = _slope(view.ground, unit.kind.mover, self._goals)
        self._enemies = list(view.fielded(unit.side.enemy))
        self._crowd = stacking.crowds(view, unit.side)
        ranges = [unit.kind.gun(it).range for it in unit.guns if it is not Weapon.RACK]
        self._range = max(ranges, default=0) if not unit.is_ogre else 2
        self._is_working = unit.has(Trait.VULCAN) or unit.has(Trait.DRONE)

    def best(self, chance: Random) -> Iterator[OgreOrder]:
        unit, legs = self._unit, Legs(self._view, self._unit)
        is_waiting = unit.approach and self._view.moment.turn < unit.approach.turn
        if self._is_working and (unit.hex in self._goals or is_waiting):
            return
        room = stacking.limit(self._view) - stacking.bulk([unit])
        scores = {
            hex: self._score(hex) + self._journey(legs.way(hex)) + chance.random() / 5
            for hex in legs.ways
            if self._crowd[hex] <= room
        }
        for hex in sorted(scores, key=scores.__getitem__, reverse=True):
            if unit.hex and scores[hex] <= self._score(unit.hex) + _WORTH_MOVING:
                return
            if order := self._discreet_move(hex):
                yield order
                return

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
        distance = self._slope.get(hex, _FAR + away) if self._goals else 0
        danger = sum(it.strength for it in self._threats if hex.distance(it.hex) <= it.reach)
        nearest = min((hex.distance(enemy.at) for enemy in self._enemies), default=_FAR)
        in_range = nearest <= self._range and not (view.ground.is_afloat(hex) and self._is_doused)
        if unit.is_ogre or self._is_working:
            return -3 * distance - 0.05 * danger + in_range
        if view.stage is Stage.SECOND_MOVE:
            return -0.3 * distance - 0.5 * danger
        cover = view.ground.terrain(hex) in _COVER or hex in view.entrenchments
        friends = self._crowd[hex] - stacking.bulk([unit]) * (hex == unit.hex)
        # In range, it is better to be as far off as the gun allows.
        place = 10 + 0.5 * nearest - 0.2 * distance if in_range else -distance
        return place - min(3, 0.08 * danger) + 0.8 * cover * bool(danger) - 0.3 * friends

    @property
    def _is_doused(self) -> bool:
        return self._unit.kind.mover in (Mover.OGRE, Mover.INFANTRY)

    def _journey(self, route: list[Leg]) -> float:
        view, unit, last = self._view, self._unit, route[-1]
        if self._is_working and last.halt:
            # It waits for a prepared way into a swamp.
            return -_FAR * (last.halt is Halt.STICK)
        score = -2.0 * sum(leg.risk for leg in route) - _DELAYS[last.halt]
        if not last.contact:
            return score
        enemies = view.combatants(last.hex, unit.side.enemy)
        # After a ram or an overrun, the unit can go on.
        spare = allowance(view, unit) - unit.activity.spent - sum(leg.cost for leg in route)
        score += 3 * spare * unit.is_ogre
        if last.contact is Contact.TRAMPLE:
            return score + bool(unit.weapons.get(Weapon.AP))
        if last.contact is Contact.RAM:
            victim = next_victim(enemies)
            gain = 0.7 * doctrine.value(view, victim) - 1.5 * victim.kind.crush
            return score + (-_FAR if victim.is_ogre else gain)
        theirs = sum(map(_close_fire, enemies))
        prize = min(10, sum(doctrine.value(view, enemy) for enemy in enemies) / 2)
        is_easy = _close_fire(unit) >= 3 * theirs and not any(it.is_ogre for it in enemies)
        return score + (prize - theirs / 2 if is_easy and not self._is_working else -_FAR)


def _close_fire(unit: Unit) -> float:
    doubled = unit.is_ogre or unit.is_infantry
    return unit.strength * (2 if doubled else 0.5 if unit.is_disabled else 1)
