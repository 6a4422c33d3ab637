"""The fire that a unit may give and take in a hex, and the mines that may lie on its way."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from campaigns.games.ogre.computer.race import FIRE_TO_KILL, usual_range
from campaigns.games.ogre.model.chart import MISSILES, Weapon
from campaigns.games.ogre.model.ground import Terrain
from campaigns.games.ogre.model.state import Stage
from campaigns.games.ogre.model.units import Unit
from campaigns.games.ogre.rules.combat import doctrine
from campaigns.games.ogre.rules.deployment import placing
from campaigns.games.ogre.rules.movement.routes import Leg
from campaigns.games.ogre.view import View
from campaigns.wargame.hexes import Hex

_COVER = (Terrain.TOWN, Terrain.FOREST)
_RAM = 4
_LIKELIEST_KILL = 0.8


@dataclass(frozen=True, slots=True)
class Threat:
    hex: Hex
    reach: int
    strength: int


@dataclass(frozen=True, slots=True)
class Ambush:
    guns: list[Threat]
    """Those that would fire at this unit, if they could."""
    mined: list[Hex]


def threats_to(view: View) -> list[Threat]:
    return [threat for enemy in view.fielded(view.side.enemy) for threat in _threats(enemy)]


def has_cover(view: View, hex: Hex) -> bool:
    return view.ground.terrain(hex) in _COVER or hex in view.entrenchments


class Exchange:
    def __init__(self, view: View, unit: Unit, threats: list[Threat]) -> None:
        self._view, self._unit = view, unit
        friends = [it.at for it in view.fielded(unit.side) if it is not unit]
        self._choices = {
            it: 1 + sum(hex.distance(it.hex) <= it.reach for hex in friends) for it in threats
        }
        self._range = usual_range(unit) * (view.stage is Stage.MOVE)
        self._prizes = [(it.at, self._gain(it)) for it in view.fielded(unit.side.enemy)]
        enemy = unit.side.enemy
        self._mines = max(0, view.army(enemy).mines - sum(it.side is enemy for it in view.mines))
        zone = placing.zone(view, enemy) if self._mines else ()
        self._roads = [hex for hex in zone if view.ground.lines(hex)]

    def imagine(self, chance: Random) -> Ambush:
        guns = [it for it, choices in self._choices.items() if chance.random() * choices < 1]
        return Ambush(guns, chance.choices(self._roads, k=self._mines) if self._roads else [])

    def foresee(self, hex: Hex, route: Sequence[Leg], ambush: Ambush) -> float:
        """In victory points."""
        view, unit, guns = self._view, self._unit, ambush.guns
        if any(leg.by_line and leg.hex in ambush.mined for leg in route):
            return -unit.kind.worth
        gains = (gain for at, gain in self._prizes if hex.distance(at) <= self._range)
        fire = sum(it.strength for it in guns if hex.distance(it.hex) <= it.reach)
        is_covered = view.ground.terrain(hex) is Terrain.TOWN or (
            unit.is_infantry and has_cover(view, hex)
        )
        return max(gains, default=0) - unit.worth * _kill(fire / (1 + is_covered), unit)

    def _gain(self, enemy: Unit) -> float:
        if enemy.is_ogre:
            return self._unit.strength / FIRE_TO_KILL
        return doctrine.value(self._view, enemy) * _kill(self._unit.strength, enemy)


def _kill(fire: float, unit: Unit) -> float:
    return min(_LIKELIEST_KILL, fire / FIRE_TO_KILL / max(0.5, unit.kind.defence * unit.squads))


def _threats(enemy: Unit) -> Iterator[Threat]:
    speed = 0 if enemy.stuck else enemy.speed
    guns = enemy.guns if not enemy.is_disabled and not enemy.unfinished else {}
    for weapon, count in guns.items():
        if weapon not in MISSILES and weapon is not Weapon.AP:
            gun = enemy.kind.gun(weapon)
            yield Threat(enemy.at, speed + gun.range, gun.attack * count)
    if enemy.is_ogre:
        yield Threat(enemy.at, speed, _RAM)
