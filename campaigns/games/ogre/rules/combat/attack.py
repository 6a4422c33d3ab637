"""The order to attack, and the attacks that are open to a seat (rule 7)."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from campaigns.core.errors import Illegal, Refusal
from campaigns.core.menus import Choice
from campaigns.core.names import capitalized, counted
from campaigns.core.orders.blanks import Offer, weighed
from campaigns.core.orders.order import order
from campaigns.games.ogre.model.chart import MISSILES, Weapon
from campaigns.games.ogre.model.state import Stage
from campaigns.games.ogre.model.units import Unit
from campaigns.games.ogre.rules.combat import salvos
from campaigns.games.ogre.rules.combat.gunnery import Shot, firepower, read_attacker, ready
from campaigns.games.ogre.rules.combat.salvos import Salvo
from campaigns.games.ogre.rules.combat.strikes import Strike
from campaigns.games.ogre.rules.combat.targets import (
    AtUnit,
    Target,
    enemy_targets,
    ground_targets,
    read_target,
)
from campaigns.games.ogre.rules.gate import OgreOrder
from campaigns.games.ogre.rules.play import Play
from campaigns.games.ogre.view import OVERRUN, View
from campaigns.wargame import blanks
from campaigns.wargame.play import Effect
from campaigns.wargame.screens.firing import Aim, attacker_offers, target_offers


class Guns:
    def __init__(self, view: View, only: str = "", *, spares_terrain: bool = False) -> None:
        """Once the target is chosen, naming it as the `only` one saves weighing the others."""
        everything = (*enemy_targets(view), *(() if spares_terrain else ground_targets(view)))
        self._view, self._everything = view, [it for it in everything if only in ("", str(it))]
        shots = (
            Shot(unit, weapon, count)
            for unit in view.force(view.side)
            for weapon, most in ready(view, unit).items()
            for count in range(most, 0, -1)
        )
        self._shots = {str(shot): shot for shot in shots}

    def attackers(self) -> Sequence[Choice]:
        return [choice for unit in self._view.force(self._view.side) for choice in self.of(unit)]

    def of(self, unit: Unit) -> list[Choice]:
        choices = []
        for word, shot in self._shots.items():
            if shot.unit is unit and any(self._bearing(shot)):
                label = f"{unit.id}: {counted(shot.count, shot.gun.title, shot.gun.plural)}"
                detail = f"attack {firepower(self._view, shot):g}, range {shot.gun.range}"
                choices.append(Choice(word, unit.name if word == unit.id else label, detail))
        return choices

    def enemies_of(self, unit: Unit) -> list[str]:
        """The ids of those that it can fire at."""
        shots = (shot for shot in self._shots.values() if shot.unit is unit)
        targets = (salvo.target for shot in shots for salvo in self._bearing(shot))
        return list(dict.fromkeys(it.unit.id for it in targets if isinstance(it, AtUnit)))

    def targets(self, attacker: str) -> Sequence[Choice]:
        choices = []
        for salvo in self._bearing(self._shots[attacker]):
            title, odds = salvo.target.title, _summary(salvo.strikes[0])
            choices.append(Choice(str(salvo.target), capitalized(title), odds))
        return choices

    def may_join(self, attack: Aim, attacker: str) -> bool:
        shots = tuple(self._shots[word] for word in (*attack.units, attacker))
        is_new = len({(shot.unit.id, shot.weapon) for shot in shots}) == len(shots)
        return is_new and bool(self._salvo(read_target(self._view, attack.target), shots))

    def preview(self, attack: Aim) -> Sequence[str]:
        view = self._view
        shots = tuple(shot for word in attack.units for shot in read_attacker(view, word)[0])
        salvo = salvos.aim(view, read_target(view, attack.target), shots)
        first, *others = salvo.strikes
        lines = [_summary(first), *(first.chances() if first.meanings else ())]
        for strike in (*others, *salvos.side_effects(view, salvo)):
            lines.append(f"{strike.name}: {_summary(strike)}")
        return lines

    def _bearing(self, shot: Shot) -> Iterator[Salvo]:
        """Its salvo at each target that it can help to harm."""
        distance, reach = shot.unit.at.distance, shot.gun.range
        near = (it for it in self._everything if min(map(distance, it.hexes)) <= reach)
        return filter(None, (self._salvo(target, (shot,)) for target in near))

    def _salvo(self, target: Target, shots: tuple[Shot, ...]) -> Salvo | None:
        """None if these cannot fire together, or no more guns could make it worth a roll."""
        first = whole = self._aimed(target, shots)
        for more in self._shots.values():
            if not whole or not whole.is_futile:
                break
            if all(it.unit is not more.unit or it.weapon is not more.weapon for it in whole.shots):
                whole = self._aimed(target, (*whole.shots, more)) or whole
        return first if whole and not whole.is_futile else None

    def _aimed(self, target: Target, shots: tuple[Shot, ...]) -> Salvo | None:
        try:
            return salvos.aim(self._view, target, shots)
        except Refusal:
            return None


def _joiners(view: View, target: str, units: tuple[str, ...]) -> Iterator[Offer]:
    return attacker_offers(Guns(view, target), target, units)


def _targets(view: View) -> Iterator[Offer]:
    """Hexes in range far outnumber enemies, and would draw nearly all random fire."""
    return weighed(target_offers(Guns(view)), lambda it: 200 if it.split()[0] in view.units else 1)


_TARGET = blanks.Target("a target", _targets, sure=True)
_HELP = (
    "attack TARGET with UNIT [UNIT ...]",
    "attack O1 treads|main|secondary|ap|missile|rack|arm with HT1",
    "attack HT1 with O1.main O1.secondary*2 O1.missile",
    "attack HEX [road|rail|bridge|revetment|entrenchment] with UNIT",
)


@order("attack {target} with {units}", rule="7", help=_HELP, frequency=20, on_screen=True)
class Attack(OgreOrder):
    target: Annotated[str, _TARGET]
    units: Annotated[tuple[str, ...], blanks.some_units(_joiners, sure=True)]
    doing, stages, answers = "Firing", (Stage.FIRE,), (OVERRUN,)

    def check(self, view: View) -> Effect[Play]:
        target = read_target(view, self.target)
        shots: dict[tuple[str, Weapon], Shot] = {}
        for word in self.units:
            named, is_whole_unit = read_attacker(view, word)
            for shot in _brought_to_bear(view, named, target) if is_whole_unit else named:
                if shots.setdefault((shot.unit.id, shot.weapon), shot) is not shot:
                    raise Illegal(
                        f"{shot.unit.id}'s {shot.gun.plural} are named twice. For several, write"
                        f" {shot.unit.id}.{shot.weapon}*2."
                    )
        salvo = salvos.aim(view, target, tuple(shots.values()))
        if salvo.is_futile:
            raise Illegal(
                f"No roll could have an effect at {salvo.strikes[0].odds} (rule 7). Add more"
                " attackers, or choose another target."
            )
        return lambda play: salvos.fire(play, salvo)


def _brought_to_bear(view: View, guns: list[Shot], target: Target) -> list[Shot]:
    """What a whole unit fires. A team uses its missile when nothing else of its own can bear."""
    if able := [shot for shot in guns if not salvos.hindrance(view, shot, target)]:
        return able
    unit = guns[0].unit
    missiles = [Shot(unit, weapon) for weapon in ready(view, unit) if weapon in MISSILES]
    able = [shot for shot in missiles if not salvos.hindrance(view, shot, target)]
    if able and unit.is_ogre:
        raise Illegal(
            f"Only {unit.id}'s missiles can bear on {target.title} (rule 7), and a missile must be"
            f" named, as in {able[0]}."
        )
    return able or guns


def _summary(strike: Strike) -> str:
    """The odds, the modifiers, and the chance of doing anything."""
    if not strike.meanings:
        return "spillover only"
    notes = f" ({', '.join(strike.notes)})" if strike.notes else ""
    hits = strike.hits
    chances: dict[str, int] = {}
    for hit, meaning in strike.meanings.items():
        chances[meaning] = chances.get(meaning, 0) + hits.count(hit)
    told = [f"{faces / len(hits):.0%} {meaning}" for meaning, faces in chances.items() if faces]
    return f"{strike.odds}{notes}: {', '.join(told) or 'no effect'}"
