"""Choosing shots: for the computer, and for overruns that a player leaves to the referee."""

from collections import Counter
from collections.abc import Iterator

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
    arsenal = [
        Shot(unit, weapon, count)
        for unit in view.force(view.side)
        for weapon, count in ready(view, unit).items()
    ]
    best, best_score = None, 0.0
    for target in enemy_targets(view) if arsenal else ():
        near = [it for it in arsenal if it.unit.at.distance(target.unit.at) <= it.gun.range]
        able = [shot for shot in near if not hindrance(view, shot, target)]
        for shots in _bundles(view, target, able):
            try:
                salvo = aim(view, target, shots)
            except Illegal:
                continue
            if (score := _score(view, target, salvo)) > best_score:
                best, best_score = salvo, score
    return best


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


def _score(view: View, target: AtUnit, salvo: Salvo) -> float:
    unit, hits = target.unit, salvo.strikes[0].hits
    kills, wounds = hits.count(Hit.X) / len(hits), hits.count(Hit.D) / len(hits)
    if unit.is_ogre:
        strength = sum(firepower(view, shot) for shot in salvo.shots)
        treads = _TREAD[view.terms.victory.by] * min(strength, unit.treads)
        whole = _PARTS[target.weapon] if target.weapon else treads
        gain = kills * whole
    else:
        share = 1.0 if unit.is_disabled else 1 / unit.squads if unit.is_infantry else 0.4
        gain = value(view, unit) * (kills + wounds * share)
    missiles = sum(shot.count for shot in salvo.shots if shot.weapon in MISSILES)
    if missiles and not view.overrun and gain < missiles * _wanted_of(salvo.shots[0]):
        return 0
    used = sum(
        shot.gun.attack * shot.count * (0.05 if shot.weapon is Weapon.AP else 1)
        for shot in salvo.shots
    )
    return gain / (used + 0.5 + 6 * missiles)


def _wanted_of(missile: Shot) -> float:
    """A rack has missiles to spare, and a team's is small."""
    return _WORTH_A_MISSILE if missile.weapon is Weapon.MISSILE else 1
