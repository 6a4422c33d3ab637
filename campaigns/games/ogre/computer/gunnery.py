"""The computer's next attack. In a race to the post, a target is worth what it changes in that."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from random import Random

from campaigns.games.ogre.computer.race import Course, Damage, Race, nearest_race
from campaigns.games.ogre.model.chart import MISSILES, Trait, Weapon
from campaigns.games.ogre.rules.combat import doctrine
from campaigns.games.ogre.rules.combat.attack import Attack
from campaigns.games.ogre.rules.combat.salvos import Salvo
from campaigns.games.ogre.rules.combat.targets import AtUnit
from campaigns.games.ogre.view import View
from campaigns.players.search import Search

_WORTH_A_MISSILE = 3
"""The least attack strength of a vehicle that a spare missile is spent on."""
_SOME_TREADS = 6
"""A tread's worth is averaged over so many, since speed falls in steps."""


@dataclass(frozen=True, slots=True)
class _Option:
    target: AtUnit
    salvo: Salvo
    merit: float


@dataclass(frozen=True, slots=True)
class _Run:
    course: Course
    margin: float


def best_attack(view: View, search: Search) -> Attack | None:
    if not (options := _options(view)):
        return None
    best, race = options[0], nearest_race(view)
    if race and not best.target.unit.has(Trait.POST):
        options = [it for it in options if view.side is race.ogre.side or it.target.unit.is_ogre]
        best = search.best(options or [best], _runs(race), partial(_foresee, view, race))
    return Attack(str(best.target), tuple(map(str, best.salvo.shots)))


def _options(view: View) -> list[_Option]:
    """The most economical attack on each target, the best first."""
    found: dict[str, _Option] = {}
    for target, salvo in doctrine.salvos(view):
        merit, known = doctrine.merit(view, target, salvo), found.get(str(target))
        if merit > (known.merit if known else 0) and not _wastes_a_missile(view, target, salvo):
            found[str(target)] = _Option(target, salvo, merit)
    return sorted(found.values(), key=lambda it: -it.merit)


def _wastes_a_missile(view: View, target: AtUnit, salvo: Salvo) -> bool:
    """An Ogre keeps one for each post and howitzer."""
    shot, victim = salvo.shots[0], target.unit
    if shot.weapon is not Weapon.MISSILE:
        return False
    if victim.has(Trait.POST) or victim.has(Trait.ARTILLERY):
        return False
    enemies = view.fielded(victim.side)
    kept = sum(it.has(Trait.POST) or it.has(Trait.ARTILLERY) for it in enemies)
    is_small = victim.is_infantry or victim.strength < _WORTH_A_MISSILE
    return (is_small and not victim.is_ogre) or shot.unit.guns[shot.weapon] - shot.count < kept


def _runs(race: Race) -> Callable[[Random], _Run]:
    def imagine(chance: Random) -> _Run:
        course = race.course(race.ogre.at, chance)
        return _Run(course, race.margin(course, Damage()))

    return imagine


def _foresee(view: View, race: Race, option: _Option, run: _Run) -> float:
    """What the attack changes in the race, for each point of its expense."""
    unit, weapon, salvo = option.target.unit, option.target.weapon, option.salvo
    if unit.side is race.post.side:
        gain = race.margin(run.course, Damage(defenders={unit.id: 1})) - run.margin
    elif unit is not race.ogre:
        return option.merit
    elif weapon:
        # Only the last missile changes the Ogre's reach, so each has a share in that.
        count = unit.weapons[weapon] if weapon in MISSILES else 1
        gain = (run.margin - race.margin(run.course, Damage(weapons={weapon: count}))) / count
    else:
        some = min(_SOME_TREADS, unit.treads)
        lost = run.margin - race.margin(run.course, Damage(treads=some))
        gain = doctrine.treads_at_stake(view, unit, salvo) * max(1, lost / some)
    return doctrine.harm(unit, salvo) * gain / doctrine.expense(salvo)
