"""Which weapons may fire, and how hard they hit (rules 3.02.2, 7, 8 and 15.02.5).

An attacker is written `HT1` for a whole unit, `O1.main` for one weapon, `O1.ap*3` for several.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from campaigns.core.errors import Illegal, Unreadable
from campaigns.core.names import counted, find, fold, listing, shorten
from campaigns.games.ogre.model.chart import GUNS, MISSILES, Gun, Mover, Trait, Weapon
from campaigns.games.ogre.model.state import Overrun, Position
from campaigns.games.ogre.model.units import Berth, Unit
from campaigns.games.ogre.rules.combat.damage import finish_off
from campaigns.games.ogre.rules.play import Play
from campaigns.games.ogre.view import View

HELPLESS_ROUNDS = 2
FIRST_ROUNDS = 2
"""One for each side."""
_ATTACKER = re.compile(r"([^.*×]+)(?:\.([^.*×]+))?(?:[*×]([1-9][0-9]?))?")
_OTHER_NAMES = {"mb": Weapon.MAIN, "sb": Weapon.SECONDARY, "msl": Weapon.MISSILE} | {
    fold(title): weapon for weapon, gun in GUNS.items() for title in (gun.title, gun.plural)
}
_POST_GUARD = Gun(title="guard", plural="guards", attack=1, range=0)


@dataclass(frozen=True, slots=True)
class Shot:
    unit: Unit
    weapon: Weapon
    count: int = 1

    @property
    def gun(self) -> Gun:
        unarmed_post = self.unit.has(Trait.POST) and not self.unit.kind.attack
        return _POST_GUARD if unarmed_post else self.unit.kind.gun(self.weapon)

    @property
    def title(self) -> str:
        """As a report has it: "HT1", "O1's main battery" or "O1's 3 AP guns"."""
        if str(self) == self.unit.id:
            return self.unit.id
        gun = self.gun
        return f"{self.unit.id}'s " + (
            f"{self.count} {gun.plural}" if self.count > 1 else gun.title
        )

    def __str__(self) -> str:
        guns = {it: count for it, count in self.unit.guns.items() if it not in MISSILES}
        if self.weapon in _OWN and guns in ({}, {self.weapon: self.count}):
            return self.unit.id
        return f"{self.unit.id}.{self.weapon}" + (f"*{self.count}" if self.count > 1 else "")


_OWN = (Weapon.GUN, Weapon.SQUAD)


def read_weapon(typed: str, among: Iterable[Weapon], what: str) -> Weapon:
    names = {str(weapon): weapon for weapon in among}
    word = fold(typed)
    word = _OTHER_NAMES.get(word, word if word in names else word.removesuffix("s"))
    if word == Weapon.MISSILE and Weapon.HEAVY in names:
        return Weapon.HEAVY
    return names[find(word, names, what)]


def has_dropped_out(state: Position, unit: Unit) -> bool:
    return bool(state.overrun and state.overrun.exposed.count(unit.id) > HELPLESS_ROUNDS)


def silenced(state: Position, unit: Unit) -> str | None:
    """Why the unit cannot fire at all."""
    if unit.hex is None:
        return "is not on the map"
    if unit.unfinished:
        return "is not yet assembled (rule 15.02.2)"
    if unit.unpacking:
        return "is still setting up, and can fire next turn (rule 14.01)"
    if unit.is_aboard and not _has_field_of_fire(state, unit):
        return f"cannot fire from inside {unit.carrier} (rule 5.11)"
    if state.is_submerged(unit):
        return "is submerged (rule 7.14)"
    if unit.kind.mover is Mover.INFANTRY and not unit.is_aboard and state.ground.is_afloat(unit.at):
        return "cannot fire from the water, as only Marines can (rule 7.14)"
    return _silenced_in(state.overrun, unit) if state.overrun else _spent(unit)


def _silenced_in(fight: Overrun, unit: Unit) -> str | None:
    if unit.hex != fight.hex:
        return "is not in the overrun (rule 8)"
    if unit.id in fight.rammers and fight.round <= FIRST_ROUNDS:
        return "has ended its fire round by ramming (rule 8)"
    return None


def _spent(unit: Unit) -> str | None:
    if unit.is_disabled:
        return "is disabled (rule 7)"
    if unit.activity.worked:
        return "has spent this turn's attack on a task (rule 15.03)"
    return None


def ready(state: Position, unit: Unit) -> dict[Weapon, int]:
    """The weapons that could fire now."""
    guns = unit.guns
    if state.overrun and unit.has(Trait.POST):
        guns = guns or {Weapon.GUN: 1}
    if not guns or silenced(state, unit):
        return {}
    done = unit.activity
    fired = done.volley if state.overrun else done.fired
    for weapon in guns:
        if weapon is Weapon.RACK:
            guns[weapon] = min(guns[weapon] - done.fired.get(weapon, 0), unit.missiles)
        elif weapon is Weapon.HEAVY:
            guns[weapon] *= not (fired or unit.is_aboard or done.dismounted)
        elif weapon is not Weapon.MISSILE:
            guns[weapon] -= fired.get(weapon, 0) + fired.get(Weapon.HEAVY, 0)
        guns[weapon] -= done.fitted.count(weapon)
    return {weapon: count for weapon, count in guns.items() if count > 0}


def read_attacker(view: View, word: str) -> tuple[list[Shot], bool]:
    """Its shots, and whether it names a whole unit, which then fires only what can bear."""
    if not (parts := _ATTACKER.fullmatch(word)):
        raise Unreadable(f'Write an attacker as HT1, O1.main or O1.ap*3, not "{shorten(word)}".')
    unit = view.own(parts[1])
    if reason := silenced(view, unit):
        raise Illegal(f"{unit.id} {reason}.")
    left = ready(view, unit)
    if not parts[2] and not parts[3]:
        if shots := [Shot(unit, it, count) for it, count in left.items() if it not in MISSILES]:
            return shots, True
        if left:
            raise Illegal(f"A missile must be named, as in {Shot(unit, next(iter(left)))}.")
        raise Illegal(f"{unit.id} has nothing left to fire. A weapon fires once a turn (rule 7).")
    mounted = [Weapon.SQUAD] * unit.is_infantry + [*unit.kind.armament]
    if not (mounted := [weapon for weapon in mounted if weapon is not Weapon.ARM]):
        raise Illegal(f"{unit.id} has no weapons.")
    weapon = read_weapon(parts[2], mounted, f"weapon of {unit.id}") if parts[2] else mounted[0]
    shot = Shot(unit, weapon, int(parts[3] or 1))
    if shot.count > left.get(weapon, 0):
        raise Illegal(_not_ready(shot, left))
    return [shot], False


def firepower(state: Position, shot: Shot) -> float:
    """Before anything that depends on the target."""
    unit, fight = shot.unit, state.overrun
    strength: float = shot.gun.attack * shot.count
    if fight and (unit.is_ogre or shot.weapon in (Weapon.SQUAD, Weapon.AP)):
        strength *= 2
    if unit.is_disabled or (unit.is_duckling and not (fight and unit.id in fight.guided)):
        strength /= 2
    return strength


def spend(play: Play, shots: Iterable[Shot]) -> None:
    for shot in shots:
        unit, weapon, done = shot.unit, shot.weapon, shot.unit.activity
        if play.state.overrun:
            done.volley[weapon] = done.volley.get(weapon, 0) + shot.count
        if not play.state.overrun or weapon is Weapon.RACK:
            done.fired[weapon] = done.fired.get(weapon, 0) + shot.count
        if weapon is Weapon.RACK:
            unit.missiles -= shot.count
        elif weapon in MISSILES:
            unit.weapons[weapon] -= shot.count
            unit.launched += shot.count * (weapon is Weapon.MISSILE)


def bury_the_spent(play: Play, shots: Iterable[Shot]) -> None:
    """A treadless Ogre dies with its last missile."""
    for shot in shots:
        finish_off(play, shot.unit)


def _has_field_of_fire(state: Position, rider: Unit) -> bool:
    carrier = state.units[rider.carrier or ""]
    is_inside = rider.berth is Berth.HOLD or carrier.has(Trait.TRUCK)
    return rider.is_infantry and not is_inside and not state.is_submerged(carrier)


def _not_ready(shot: Shot, left: dict[Weapon, int]) -> str:
    unit = shot.unit
    if shot.weapon is Weapon.HEAVY and unit.weapons[Weapon.HEAVY]:
        return (
            f"{unit.id} has one heavy weapon, and cannot fire it while mounted, in the turn that"
            " it dismounts, or after its other attack (rule 3.02.2)."
        )
    has = counted(left.get(shot.weapon, 0), shot.gun.title, shot.gun.plural)
    others = listing(str(Shot(unit, weapon, count)) for weapon, count in left.items())
    return f"{unit.id} has {has} ready to fire (rule 7). It can still fire: {others}."
