"""A defender's place in the hunt: in range now and in the turns to come, and out of harm's way."""

from dataclasses import dataclass
from math import inf
from random import Random

from campaigns.games.ogre.computer.objectives import FAR, slope
from campaigns.games.ogre.computer.race import Race, toughness, usual_range
from campaigns.games.ogre.model.chart import MISSILES, Weapon
from campaigns.games.ogre.model.state import Stage
from campaigns.games.ogre.model.units import Unit
from campaigns.games.ogre.view import View
from campaigns.wargame.hexes import Hex

_TURNS = 4
_LAST_STRETCH = 11
"""Once the Ogre is so near to the post, nobody waits."""
_FADING = 0.8
_SWERVING = 0.35
"""How often the Ogre is expected to leave the shortest way."""
_WORST_RISK = 0.7
_ENGAGED, _WARY = 0.8, 2.6
"""The volleys that a unit's life is worth: in a general attack, and while it waits for one."""
_MASS = 0.4
"""The share of the defence that must be in reach for a general attack."""
_PULL = 0.06


@dataclass(frozen=True, slots=True)
class Run:
    """Where the Ogre ends each of its next moves."""

    stops: list[Hex]
    bystanders: int
    """The other defenders that draw its fire at the first."""


class Pursuit:
    def __init__(self, view: View, race: Race, unit: Unit) -> None:
        self._race, self._unit, ogre = race, unit, race.ogre
        self._range, self._may_fire = usual_range(unit), view.stage is Stage.MOVE
        self._toughness = toughness(unit)
        self._slope = slope(view.ground, unit.kind.mover, (ogre.at,))
        self._friends = [it.at for it in view.fielded(unit.side) if it is not unit]
        self._swerves = [it for it in ogre.at.within(ogre.speed) if race.way(it) < inf] or [ogre.at]
        is_early = race.way(ogre.at) > _LAST_STRETCH
        self._waits = is_early and self._may_fire and _share_in_reach(view, race) < _MASS
        self._guns = [
            (ogre.kind.gun(it).range, ogre.kind.gun(it).attack * count)
            for it, count in ogre.guns.items()
            if it not in MISSILES and (unit.is_infantry or it is not Weapon.AP)
        ]

    def imagine(self, chance: Random) -> Run:
        ogre = self._race.ogre
        swerves = chance.random() < _SWERVING
        course = self._race.course(chance.choice(self._swerves) if swerves else ogre.at, chance)
        gone, stops = 0.0 if swerves else ogre.speed, []
        for turn in range(_TURNS):
            stops.append(course[min(round(gone), len(course) - 1)])
            gone += max(1, ogre.speed - turn / 3)
        return Run(stops, sum(hex.distance(stops[0]) <= 2 for hex in self._friends))

    def foresee(self, hex: Hex, run: Run) -> float:
        """How many volleys the unit may expect to fire from here on."""
        kind, away = self._unit.kind, hex.distance(self._race.ogre.at)
        flees = kind.second_move * self._may_fire
        detour = min(3, self._slope.get(hex, FAR) - away) / 2 if away > self._range else 0
        later = 0.0
        for turn, stop in enumerate(run.stops):
            reach = self._range + flees + kind.move + turn * (kind.move + kind.second_move)
            slack = reach - hex.distance(stop) - detour
            certainty = 0.9 + 0.02 * min(slack, 5) if slack >= 0 else 0.5 * 0.7**-slack
            later += _FADING**turn * _FADING * certainty
        fire = sum(attack for reach, attack in self._guns if hex.distance(run.stops[0]) <= reach)
        risk = min(_WORST_RISK, fire / self._toughness / (1 + run.bystanders)) / (1 + flees)
        life = _WARY if self._waits or not self._may_fire else _ENGAGED
        lag = max(0, hex.distance(run.stops[0]) - self._range)
        return (self._may_fire and away <= self._range) + later - life * risk - _PULL * lag


def _share_in_reach(view: View, race: Race) -> float:
    """Of the defence's strength: what has come into range in this phase, or still could."""
    force = list(view.fielded(race.post.side))
    able = (
        it.strength
        for it in force
        if it.at.distance(race.ogre.at) <= usual_range(it) + it.speed * (not it.activity.moved)
    )
    return sum(able) / max(1, sum(it.strength for it in force))
