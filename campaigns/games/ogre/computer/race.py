"""An Ogre's run at the Command Post, forecast turn by turn with average dice.

The Ogre follows a course and shoots at what follows it. Every defender that can catch up fires at
its treads.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import inf
from random import Random
from typing import NamedTuple

from campaigns.games.ogre.computer.objectives import slope
from campaigns.games.ogre.model.chart import MISSILES, Side, Trait, Weapon
from campaigns.games.ogre.model.units import Unit
from campaigns.games.ogre.view import View
from campaigns.wargame.hexes import Hex

Course = list[Hex]

TREAD_HIT = 1 / 3
FIRE_TO_KILL = 2.4
"""The attack strength that destroys one point of defence, on average."""
_IN_RANGE = 100
_TREADS_A_HEX = 4
_TREADS_A_TURN = 0.5
"""So that an Ogre with time to spare still gets on."""
_LONGEST = 12
_BEARING = 0.6
"""The share of an Ogre's guns that find a target among defenders who have seen it coming."""


@dataclass(frozen=True, slots=True)
class Damage:
    """What is supposed to happen before the run goes on."""

    treads: float = 0
    weapons: Mapping[Weapon, int] = field(default_factory=dict)
    defenders: Mapping[str, float] = field(default_factory=dict)
    """The share of each that is lost."""


class _Defender(NamedTuple):
    id: str
    hex: Hex
    attack: int
    range: int
    move: int
    second_move: int
    toughness: float
    is_infantry: bool
    idle: int


class Race:
    def __init__(self, view: View, ogre: Unit, post: Unit) -> None:
        self.ogre, self.post = ogre, post
        self._slope = slope(view.ground, ogre.kind.mover, (post.at,))
        armed = (it for it in view.fielded(post.side) if it.strength)
        self._defenders = sorted(map(_defender, armed), key=lambda it: it.toughness / it.attack)

    def course(self, start: Hex, chance: Random) -> Course:
        """One of the shortest ways to the post."""
        course = [start]
        while lower := [
            hex for hex in course[-1].neighbours() if self.way(hex) < self.way(course[-1])
        ]:
            course.append(lower[int(chance.random() * len(lower))])
        return course

    def way(self, hex: Hex) -> float:
        return self._slope.get(hex, inf)

    def margin(self, course: Course, damage: Damage, fires_first: bool = False) -> float:
        """The treads that are left when the post comes in range; below 0, how far short it stops.

        The run starts with the Ogre's next move or, if it `fires_first`, with its fire.
        """
        kind, treads = self.ogre.kind, self.ogre.treads - damage.treads
        guns = {it: count - damage.weapons.get(it, 0) for it, count in self.ogre.guns.items()}
        reach = max((kind.gun(it).range for it, count in guns.items() if count > 0), default=0)
        gaps = (hex.distance(self.post.at) for hex in course)
        arrival = next((n for n, gap in enumerate(gaps) if gap <= reach), len(course))
        if fires_first and not arrival:
            return _IN_RANGE + treads
        alive = [1 - damage.defenders.get(it.id, 0) for it in self._defenders]
        engaged = [not fires_first and it.hex.distance(course[0]) <= 3 for it in self._defenders]
        gone, toll = 0.0, 0.0
        for turn in range(_LONGEST):
            if turn or not fires_first:
                if treads <= 0:
                    return treads / _TREADS_A_HEX - _TREADS_A_HEX * max(0, arrival - gone)
                speed = max(1, min(kind.move, kind.move * treads / kind.treads + 0.5))
                if gone + speed >= arrival:
                    # A part of the last volley, so that every hex counts for something.
                    spared = (gone + speed - max(gone, arrival)) / speed
                    return treads + spared * toll / 2 - _TREADS_A_TURN * turn
                gone += speed
            here = course[min(round(gone), len(course) - 1)]
            distances = [it.hex.distance(here) for it in self._defenders]
            self._shoot(guns, distances, engaged, alive, is_aimed=fires_first and not turn)
            engaged = [
                turn + 1 >= it.idle
                and away <= it.range + it.move + turn * (it.move + it.second_move)
                for it, away in zip(self._defenders, distances, strict=True)
            ]
            toll = TREAD_HIT * sum(
                it.attack * alive[n] for n, it in enumerate(self._defenders) if engaged[n]
            )
            treads -= toll
        return min(treads, 0) - _TREADS_A_HEX * (arrival - gone)

    def _shoot(
        self,
        guns: dict[Weapon, int],
        distances: list[int],
        engaged: list[bool],
        alive: list[float],
        is_aimed: bool,
    ) -> None:
        for weapon, count in guns.items():
            gun = self.ogre.kind.gun(weapon)
            if weapon in MISSILES:
                guns[weapon] = self._silence_artillery(count, gun.range, distances, alive)
                continue
            fire = gun.attack * count * (1 if is_aimed else _BEARING)
            for n, it in enumerate(self._defenders):
                if fire <= 0:
                    break
                follows = engaged[n] and it.range <= gun.range and not it.second_move
                is_near = distances[n] <= gun.range and (is_aimed or not it.second_move)
                if (follows or is_near) and (it.is_infantry or weapon is not Weapon.AP):
                    lost = min(alive[n] * 0.8, fire / it.toughness)
                    alive[n] -= lost
                    fire -= lost * it.toughness

    def _silence_artillery(
        self, missiles: int, reach: int, distances: list[int], alive: list[float]
    ) -> int:
        """The last missile is kept for the post. Returns how many are left."""
        for n, it in enumerate(self._defenders):
            if missiles > 1 and distances[n] <= reach < it.range and alive[n] > 0.5:
                alive[n], missiles = 0, missiles - 1
        return missiles


def race_of(view: View, ogre: Unit) -> Race | None:
    """If the game turns on whether this Ogre gets to a post."""
    if view.terms.victory.by != "command-post" or ogre.side is not Side.ATTACKER:
        return None
    post = next((it for it in view.fielded(Side.DEFENDER) if it.has(Trait.POST)), None)
    return Race(view, ogre, post) if post and ogre.is_ogre and ogre.treads else None


def nearest_race(view: View) -> Race | None:
    races = [race for unit in view.fielded(Side.ATTACKER) if (race := race_of(view, unit))]
    return min(races, key=lambda race: race.way(race.ogre.at), default=None)


def _defender(unit: Unit) -> _Defender:
    kind, speed = unit.kind, 0 if unit.stuck else unit.speed
    return _Defender(
        unit.id,
        unit.at,
        unit.strength,
        usual_range(unit),
        speed,
        kind.second_move * bool(speed),
        toughness(unit),
        unit.is_infantry,
        unit.disabled,
    )


def toughness(unit: Unit) -> float:
    """The attack strength that destroys it, on average."""
    return FIRE_TO_KILL * max(1, unit.kind.defence) * unit.squads


def usual_range(unit: Unit) -> int:
    """Of the guns that it can fire turn after turn."""
    return max((unit.kind.gun(it).range for it in unit.guns if it not in MISSILES), default=0)
