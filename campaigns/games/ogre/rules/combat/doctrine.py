"""Choosing shots: for the computer, and for overruns that a player leaves to the referee."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from campaigns.core.errors import Illegal
from campaigns.games.ogre.model.chart import MISSILES, Hit, Trait, Weapon
from campaigns.games.ogre.model.terms import Goal
from campaigns.games.ogre.model.units import Unit
from campaigns.games.ogre.rules.combat.gunnery import Shot, firepower, ready
from campaigns.games.ogre.rules.combat.salvos import Salvo, aim, hindrance
from campaigns.games.ogre.rules.combat.targets import AtUnit, enemy_targets
from campaigns.games.ogre.view import View

# What each thing is worth destroying, in the same coin as victory points.
_PARTS = {
    Weapon.MAIN: 9.0,
    Weapon.SECONDARY: 4.0,
    Weapon.AP: 0.5,
    Weapon.MISSILE: 7.0,
    Weapon.RACK: 10.0,
    Weapon.ARM: 3.0,
}
# Where an Ogre must reach a post, slowing it matters more.
_TREAD = {"points": 1.0, "command-post": 1.5}
_POST = 80
_WORTH_A_MISSILE = 3.0
_MOST_COMBINED = 12


def value(view: View, unit: Unit) -> float:
    """Of destroying it."""
    goals = view.terms.victory.objectives
    prize = sum(it.points for it in goals if it.unit == unit.id and it.goal is Goal.DESTROY)
    return unit.worth + prize + _POST * unit.has(Trait.POST)


def best_salvo(view: View) -> Salvo | None:
    """The attack that does the most for the firepower that it uses."""
    best, best_score = None, 0.0
    for target, salvo in salvos(view):
        if (score := merit(view, target, salvo)) > best_score:
            best, best_score = salvo, score
    return best


def salvos(view: View) -> Iterator[tuple[AtUnit, Salvo]]:
    """The attacks on units that are worth weighing."""
    arsenal = [
        Shot(unit, weapon, count)
        for unit in view.force(view.side)
        for weapon, count in ready(view, unit).items()
    ]
    for target in enemy_targets(view) if arsenal else ():
        near = [it for it in arsenal if it.unit.at.distance(target.unit.at) <= it.gun.range]
        able = [shot for shot in near if not hindrance(view, shot, target)]
        for shots in _bundles(view, target, able):
            with suppress(Illegal):
                yield target, aim(view, target, shots)


def _bundles(view: View, target: AtUnit, able: list[Shot]) -> Iterator[tuple[Shot, ...]]:
    """Each kind of weapon by itself, then ever more of them together."""
    alike = {(it.unit.type, it.weapon, it.count): it for it in reversed(able)}
    yield from ((shot,) for shot in alike.values())
    if target.unit.is_ogre and target.weapon is None:
        return
    singles = {(it.unit.type, it.weapon): Shot(it.unit, it.weapon) for it in able if it.count > 1}
    yield from ((shot,) for shot in singles.values())
    guns = sorted(
        (shot for shot in able if shot.weapon not in MISSILES),
        key=lambda shot: firepower(view, shot) / shot.count,
    )
    taken: Counter[int] = Counter()
    for place in [n for n, shot in enumerate(guns) for _ in range(shot.count)][:_MOST_COMBINED]:
        taken[place] += 1
        if taken.total() > 1:
            yield tuple(Shot(guns[n].unit, guns[n].weapon, count) for n, count in taken.items())


def merit(view: View, target: AtUnit, salvo: Salvo) -> float:
    """What the attack may be expected to destroy, for each point of its `expense`."""
    unit = target.unit
    if not unit.is_ogre:
        whole = value(view, unit)
    elif target.weapon:
        whole = _PARTS[target.weapon]
    else:
        whole = _TREAD[view.terms.victory.by] * treads_at_stake(view, unit, salvo)
    gain, missiles = harm(unit, salvo) * whole, missiles_in(salvo)
    if missiles and not view.overrun and gain < missiles * _wanted_of(salvo.shots[0]):
        return 0
    return gain / expense(salvo)


def harm(unit: Unit, salvo: Salvo) -> float:
    """The share of the unit, or of an Ogre's part, that the attack may be expected to destroy."""
    hits = salvo.strikes[0].hits
    kills, wounds = hits.count(Hit.X) / len(hits), hits.count(Hit.D) / len(hits)
    if unit.is_ogre:
        return kills
    share = 1.0 if unit.is_disabled else 1 / unit.squads if unit.is_infantry else 0.4
    return kills + wounds * share


def treads_at_stake(view: View, ogre: Unit, salvo: Salvo) -> float:
    return min(ogre.treads, sum(firepower(view, shot) for shot in salvo.shots))


def missiles_in(salvo: Salvo) -> int:
    return sum(shot.count for shot in salvo.shots if shot.weapon in MISSILES)


def expense(salvo: Salvo) -> float:
    """In points of attack. AP guns have little else to do, and a missile is gone for good."""
    used = sum(
        shot.gun.attack * shot.count * (0.05 if shot.weapon is Weapon.AP else 1)
        for shot in salvo.shots
    )
    return used + 0.5 + 6 * missiles_in(salvo)


def _wanted_of(missile: Shot) -> float:
    """A rack has missiles to spare, and a team's is small."""
    return _WORTH_A_MISSILE if missile.weapon is Weapon.MISSILE else 1
