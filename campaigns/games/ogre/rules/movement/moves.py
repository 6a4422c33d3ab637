"""What a seat may move and fire now, as the wargame menus ask for it."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from campaigns.core.errors import Refusal
from campaigns.core.menus import Choice
from campaigns.core.names import counted, listing
from campaigns.games.ogre import offers
from campaigns.games.ogre.model.chart import Weapon
from campaigns.games.ogre.model.state import MOVING, Stage, View
from campaigns.games.ogre.model.terrain import Halt
from campaigns.games.ogre.model.units import Unit
from campaigns.games.ogre.orders import OffRoad
from campaigns.games.ogre.rules import gate, mines
from campaigns.games.ogre.rules.combat import ramming, salvos
from campaigns.games.ogre.rules.combat.gunnery import Shot, firepower, read_attacker, ready
from campaigns.games.ogre.rules.combat.strikes import Strike
from campaigns.games.ogre.rules.combat.targets import (
    Target,
    enemy_targets,
    ground_targets,
    read_target,
)
from campaigns.games.ogre.rules.movement import stacking
from campaigns.games.ogre.rules.movement.routes import (
    Contact,
    Leg,
    Legs,
    allowance,
    immobile,
    next_victim,
)
from campaigns.wargame.dilemmas import Dilemma
from campaigns.wargame.hexes import Hex
from campaigns.wargame.orders import Attack, Move

_HALTS = {
    Halt.STOP: "must stop",
    Halt.DISABLE: "disabled on 1–2",
    Halt.STICK: "stuck on 1–2",
}


def routes(view: View, unit: Unit, use_lines: bool = True) -> dict[Hex, list[Leg]]:
    """The way to each hex in which the unit may end a move."""
    legs, crowd = Legs(view, unit, use_lines), stacking.crowds(view, unit.side)
    found = {hex: legs.way(hex) for hex in legs.ways}
    return {
        hex: route
        for hex, route in found.items()
        if not crowd[hex] or stacking.may_stop(view, [unit], hex, legs.has_more(route))
    }


def _has_somewhere_to_go(view: View, unit: Unit) -> bool:
    crowd, room = stacking.crowds(view, unit.side), stacking.limit(view) - stacking.bulk([unit])
    return any(crowd[hex] <= room for hex in Legs(view, unit).ways) or bool(routes(view, unit))


def whereabouts(unit: Unit) -> str:
    return (
        f"aboard {unit.carrier}"
        if unit.is_aboard
        else f"in {unit.hex}"
        if unit.hex
        else "off the map"
    )


class Moves:
    def __init__(self, view: View, use_lines: bool = True) -> None:
        self._view, self._use_lines = view, use_lines

    def movers(self) -> Sequence[Choice]:
        """Those yet to move come first."""
        view = self._view
        if not view.may_act or view.stage not in MOVING or view.overrun:
            return []
        choices = []
        for unit in sorted(view.force(view.side), key=lambda it: bool(it.activity.spent)):
            left = allowance(view, unit) - unit.activity.spent
            if not immobile(view, unit) and _has_somewhere_to_go(view, unit):
                points = counted(left, "movement point") if left > 0 else "the road bonus"
                choices.append(Choice(unit.id, unit.name, f"{whereabouts(unit)}, with {points}"))
            elif offer := next(offers.of_unit(view, unit), None):
                choices.append(Choice(unit.id, unit.name, f"{whereabouts(unit)}: {offer.label}"))
        return choices

    def destinations(self, unit: str) -> Mapping[Hex, str]:
        mover = self._view.units[unit]
        found = routes(self._view, mover, self._use_lines)
        return {hex: self._note(mover, route) for hex, route in found.items()}

    def dilemmas(self, unit: str) -> Mapping[Hex, Dilemma]:
        view, move = self._view, Move if self._use_lines else OffRoad
        if not mines.has_secret_mines(view, view.side):
            return {}
        return {
            hex: dilemma
            for hex, route in routes(view, view.units[unit], self._use_lines).items()
            if any(leg.risk for leg in route)
            and (dilemma := gate.dilemma(view, move(unit, (hex,))))
        }

    def _note(self, unit: Unit, route: list[Leg]) -> str:
        view, last = self._view, route[-1]
        notes = [f"{view.ground.terrain(last.hex)}, {sum(leg.cost for leg in route)} MP"]
        notes += [f"MINES in {leg.hex}" for leg in route if leg.mine]
        enemies = view.combatants(last.hex, unit.side.enemy)
        if last.contact is Contact.RAM:
            notes.append(f"rams: {ramming.outlook(unit, next_victim(enemies))}")
        elif last.contact is Contact.OVERRUN:
            notes.append(f"overruns {listing(enemy.id for enemy in enemies)}")
        infantry = [enemy.id for enemy in enemies if enemy.is_infantry]
        if infantry and not view.options.overruns and unit.weapons.get(Weapon.AP):
            notes.append(f"rakes {infantry[-1]}")
        if last.halt:
            notes.append(_HALTS[last.halt])
        if stacking.bulk([unit, *view.stack(last.hex, unit.side)]) > stacking.limit(view):
            notes.append("full: someone must move on")
        return "; ".join(notes)


class Guns:
    def __init__(self, view: View) -> None:
        self._view = view
        self._targets: dict[str, list[Choice]] = {}

    def attackers(self) -> Sequence[Choice]:
        return self._attackers

    def of(self, unit: Unit) -> list[Choice]:
        return [it for it in self._attackers if self._shots[it.value].unit is unit]

    def enemies_of(self, unit: Unit) -> list[str]:
        """The ids of those that it can fire at."""
        named = (it.value.split()[0] for gun in self.of(unit) for it in self.targets(gun.value))
        return [id for id in dict.fromkeys(named) if id in self._view.units]

    def targets(self, attacker: str) -> Sequence[Choice]:
        if attacker not in self._targets:
            shot, found = self._shots[attacker], []
            for target in self._everything:
                is_near = min(map(shot.unit.at.distance, target.hexes)) <= shot.gun.range
                if is_near and (salvo := self._salvo(target, (shot,))):
                    label = target.title[0].upper() + target.title[1:]
                    found.append(Choice(str(target), label, _summary(salvo.strikes[0])))
            self._targets[attacker] = found
        return self._targets[attacker]

    def may_join(self, attack: Attack, attacker: str) -> bool:
        shots = tuple(self._shots[word] for word in (*attack.units, attacker))
        is_new = len({(shot.unit.id, shot.weapon) for shot in shots}) == len(shots)
        return is_new and bool(self._salvo(read_target(self._view, attack.target), shots))

    def preview(self, attack: Attack) -> Sequence[str]:
        view = self._view
        shots = tuple(shot for word in attack.units for shot in read_attacker(view, word)[0])
        salvo = salvos.aim(view, read_target(view, attack.target), shots)
        first, *others = salvo.strikes
        lines = [_summary(first), *(first.chances() if first.meanings else ())]
        for strike in (*others, *salvos.side_effects(view, salvo)):
            lines.append(f"{strike.name}: {_summary(strike)}")
        return lines

    def _salvo(self, target: Target, shots: tuple[Shot, ...]) -> salvos.Salvo | None:
        """None if these cannot fire together, or no more guns could make it worth a roll."""
        first = whole = self._aimed(target, shots)
        for more in self._shots.values():
            if not whole or not whole.is_futile:
                break
            if all(it.unit is not more.unit or it.weapon is not more.weapon for it in whole.shots):
                whole = self._aimed(target, (*whole.shots, more)) or whole
        return first if whole and not whole.is_futile else None

    def _aimed(self, target: Target, shots: tuple[Shot, ...]) -> salvos.Salvo | None:
        try:
            return salvos.aim(self._view, target, shots)
        except Refusal:
            return None

    @cached_property
    def _everything(self) -> list[Target]:
        return [*enemy_targets(self._view), *ground_targets(self._view)]

    @cached_property
    def _shots(self) -> dict[str, Shot]:
        view = self._view
        if not view.may_act or not (view.overrun or view.stage is Stage.FIRE):
            return {}
        shots = (
            Shot(unit, weapon, count)
            for unit in view.force(view.side)
            for weapon, most in ready(view, unit).items()
            for count in range(most, 0, -1)
        )
        return {str(shot): shot for shot in shots}

    @cached_property
    def _attackers(self) -> list[Choice]:
        choices = []
        for word, shot in self._shots.items():
            if self.targets(word):
                unit, gun = shot.unit, shot.gun
                label = f"{unit.id}: {counted(shot.count, gun.title, gun.plural)}"
                detail = f"attack {firepower(self._view, shot):g}, range {gun.range}"
                choices.append(Choice(word, unit.name if word == unit.id else label, detail))
        return choices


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
