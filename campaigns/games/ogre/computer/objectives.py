"""Where each of the computer's units is wanted, and how far off that is."""

from collections.abc import Iterator
from functools import lru_cache

from campaigns.games.ogre.model.chart import Mover, Side, Trait
from campaigns.games.ogre.model.ground import Ground
from campaigns.games.ogre.model.terms import Goal
from campaigns.games.ogre.model.terrain import Halt, going
from campaigns.games.ogre.model.units import Berth, Unit
from campaigns.games.ogre.view import View
from campaigns.wargame.hexes import Hex
from campaigns.wargame.paths import Step, costs

DELAYS = {None: 0, Halt.STOP: 1, Halt.DISABLE: 3, Halt.STICK: 6}
FAR = 40
_GUARD_RADIUS = 7


def must_escape(view: View, unit: Unit) -> bool:
    victory = view.terms.victory
    if victory.by == "command-post" and unit.side is Side.ATTACKER:
        return not any(it.has(Trait.POST) for it in view.force(Side.DEFENDER))
    return any(it.unit == unit.id and it.goal is Goal.ESCAPE for it in victory.objectives)


def is_leaving(view: View, unit: Unit) -> bool:
    return must_escape(view, unit) or any(it.berth is Berth.TOW for it in view.load(unit))


def goals_of(view: View, unit: Unit) -> list[Hex]:
    """Empty if it has nowhere to be."""
    army, enemies = view.army(unit.side), list(view.fielded(unit.side.enemy))
    if is_leaving(view, unit) and army.exit:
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
def slope(ground: Ground, mover: Mover, goals: tuple[Hex, ...]) -> dict[Hex, float]:
    table = going(ground, mover)

    def steps(here: Hex, spent: float) -> Iterator[Step[Hex]]:
        for there, stride in table[here].items():
            if not isinstance(stride, str):
                yield Step(there, stride.cost + DELAYS[stride.halt] + stride.first_only)

    return costs(goals, steps)
