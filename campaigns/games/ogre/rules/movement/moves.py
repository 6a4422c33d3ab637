"""Moving and ramming, and the moves that are open to a seat (rules 5 and 6)."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Self

from campaigns.core.errors import Illegal
from campaigns.core.menus import Choice
from campaigns.core.names import counted, listing
from campaigns.core.orders.blanks import Flag, Offer, Word
from campaigns.core.orders.order import order
from campaigns.games.ogre.model.chart import Weapon
from campaigns.games.ogre.model.terrain import Halt
from campaigns.games.ogre.model.units import Unit
from campaigns.games.ogre.rules import mines
from campaigns.games.ogre.rules.combat import overrun, ramming
from campaigns.games.ogre.rules.combat.cover import most_exposed
from campaigns.games.ogre.rules.gate import UnitId
from campaigns.games.ogre.rules.movement import detours, march, stacking
from campaigns.games.ogre.rules.movement.detours import Assault, Journey
from campaigns.games.ogre.rules.movement.routes import (
    Contact,
    Leg,
    Legs,
    allowance,
    immobile,
    next_victim,
)
from campaigns.games.ogre.rules.play import Play
from campaigns.games.ogre.view import OVERRUN, View
from campaigns.wargame.blanks import a_path
from campaigns.wargame.dilemmas import Dilemma
from campaigns.wargame.hexes import Hex
from campaigns.wargame.play import Effect
from campaigns.wargame.screens.moving import mover_offers, path_offers

_HALTS = {
    Halt.STOP: "must stop",
    Halt.DISABLE: "disabled on 1–2",
    Halt.STICK: "stuck on 1–2",
}


def destinations(view: View, unit: Unit, off_road: bool = False) -> dict[Hex, list[Leg]]:
    """The way to each hex in which the unit may end a move."""
    legs, crowd = Legs(view, unit, not off_road), stacking.crowds(view, unit.side)
    found = {hex: legs.way(hex) for hex in legs.ways}
    return {
        hex: route
        for hex, route in found.items()
        if not crowd[hex] or stacking.may_stop(view, [unit], hex, legs.has_more(route))
    }


def unmoved_first(units: Iterable[Unit]) -> list[Unit]:
    return sorted(units, key=lambda unit: bool(unit.activity.spent))


class Moves:
    def __init__(self, view: View, off_road: bool = False) -> None:
        self._view, self._off_road = view, off_road
        self._crowd = stacking.crowds(view, view.side)
        self._found: dict[str, dict[Hex, list[Leg]]] = {}

    def movers(self) -> Sequence[Choice]:
        return [*filter(None, map(self.mover, unmoved_first(self._view.force(self._view.side))))]

    def mover(self, unit: Unit) -> Choice | None:
        view = self._view
        if immobile(view, unit):
            return None
        room, near = stacking.limit(view) - stacking.bulk([unit]), Legs(view, unit).first_steps
        if not any(self._crowd[hex] <= room for hex in near) and not destinations(view, unit):
            return None
        left = allowance(view, unit) - unit.activity.spent
        points = counted(left, "movement point") if left > 0 else "the road bonus"
        return Choice(unit.id, unit.name, f"{unit.whereabouts}, with {points}")

    def destinations(self, unit: str) -> Mapping[Hex, str]:
        mover = self._view.units[unit]
        return {hex: self._note(mover, route) for hex, route in self._routes(unit).items()}

    def hazards(self, unit: str) -> Mapping[Hex, str]:
        mover = self._view.units[unit]
        return {
            hex: f"{self._note(mover, route)}."
            for hex, route in self._routes(unit).items()
            if self._view.combatants(hex, mover.side.enemy)
            or any(leg.mine or leg.is_treacherous for leg in route)
        }

    def dilemmas(self, unit: str) -> Mapping[Hex, Dilemma]:
        view = self._view
        if not mines.has_secret_mines(view, view.side):
            return {}
        return {
            hex: dilemma
            for hex, route in self._routes(unit).items()
            if any(leg.risk for leg in route)
            and (dilemma := Move(unit, (hex,), self._off_road).dilemma(view))
        }

    def _routes(self, unit: str) -> dict[Hex, list[Leg]]:
        if unit not in self._found:
            self._found[unit] = destinations(self._view, self._view.units[unit], self._off_road)
        return self._found[unit]

    def _note(self, unit: Unit, route: list[Leg]) -> str:
        view, last = self._view, route[-1]
        notes = [f"{view.ground.terrain(last.hex)}, {sum(leg.cost for leg in route)} MP"]
        notes += [f"MINES in {leg.hex}" for leg in route if leg.mine]
        enemies = view.combatants(last.hex, unit.side.enemy)
        if last.contact is Contact.RAM:
            notes.append(f"rams: {ramming.outlook(view, unit, next_victim(enemies))}")
        elif last.contact is Contact.OVERRUN:
            notes.append(f"overruns {listing(enemy.id for enemy in enemies)}")
        infantry = [enemy for enemy in enemies if enemy.is_infantry]
        if infantry and not view.options.overruns and unit.weapons.get(Weapon.AP):
            notes.append(f"rakes {most_exposed(view, infantry).id}")
        if last.halt:
            notes.append(_HALTS[last.halt])
        if stacking.would_overfill(view, unit, last.hex):
            notes.append("full: someone must move on")
        return "; ".join(notes)


def _paths(view: View, unit: str) -> Iterator[Offer]:
    return path_offers(Moves(view), unit)


@order("move {unit} (to) {path} [{off_road}]", rule="5", frequency=12, on_screen=True)
class Move(Journey):
    unit: Annotated[str, Word("a unit", lambda view: mover_offers(Moves(view)), sure=True)]
    path: Annotated[tuple[Hex, ...], a_path(_paths, sure=True)]
    off_road: Annotated[bool, Flag("offroad", spellings=("off-road",))] = False
    """It uses no road or railway, and so sets off no mine that is laid on one."""
    doing = "Moving"

    def legs(self, view: View) -> list[Legs]:
        return [Legs(view, view.own(self.unit), use_lines=not self.off_road)]

    def by(self, path: tuple[Hex, ...]) -> Self:
        return replace(self, path=path)

    def modes(self) -> dict[str, Self]:
        return super().modes() | {"Keep off the road": replace(self, off_road=True)}

    def check(self, view: View) -> Effect[Play]:
        (legs,) = self.legs(view)
        route = legs.route(self.path)
        stacking.check_room(view, [legs.unit], route[-1].hex, legs.has_more(route))
        if len(self.path) == 1:
            detours.check(view, self, [route])
        return lambda play: march.advance(play, legs.unit, route)


@order(
    "ram {target} with {unit} [via {via}]",
    rule="6",
    help=["ram TARGET with UNIT [via HEX ...]"],
    on_screen=True,
)
class Ram(Assault):
    target: UnitId
    unit: UnitId
    doing, answers = "Ramming", (OVERRUN,)

    @classmethod
    def of(cls, view: View, unit: Unit) -> Iterable[Self]:
        can_ram = view.overrun or not (view.options.overruns or immobile(view, unit))
        if unit.is_infantry or not unit.hex or not can_ram:
            return []
        reach, enemies = 0 if view.overrun else unit.kind.move + 1, view.fielded(unit.side.enemy)
        return [cls(it.id, unit.id) for it in enemies if unit.at.distance(it.at) <= reach]

    def caption(self, view: View) -> tuple[str, str]:
        enemy = view.unit(self.target)
        label = f"{'Rake' if enemy.is_infantry else 'Ram'} {enemy.name} in {enemy.hex}"
        return label, ramming.outlook(view, view.unit(self.unit), enemy)

    def legs(self, view: View) -> list[Legs]:
        return [Legs(view, view.own(self.unit), victim=view.unit(self.target))]

    def check(self, view: View) -> Effect[Play]:
        if view.options.overruns and not view.overrun:
            raise Illegal(
                "This game uses overruns, so a unit rams only at the end of its first fire round in"
                " one (rule 8). Move into the enemy's hex."
            )
        unit, victim = view.own(self.unit), view.unit(self.target)
        if self.via and unit.hex == victim.hex:
            raise Illegal(
                'A ram within one hex has no path (rule 6). Leave out "via" and its hexes.'
            )
        if view.overrun:
            return overrun.ram(view, unit, victim)
        ramming.check(view, unit, victim)
        if unit.hex != victim.hex:
            (legs,) = self.legs(view)
            route = legs.route((*self.via, victim.at))
            if ramming.survives(unit) and not victim.is_ogre:
                stacking.check_room(view, [unit], victim.at, legs.has_more(route))
            if not self.via:
                detours.check(view, self, [route])
            return lambda play: march.advance(play, unit, route, victim)
        march.check_spare_point(view, unit, "ram in place (rule 6)")

        def effect(play: Play) -> None:
            unit.activity.spent += 1
            unit.activity.off_road = unit.activity.moved = play.state.is_recovery_over = True
            if victim.is_infantry:
                ramming.trample(play, unit, victim, is_entering=False)
            else:
                ramming.collide(play, unit, victim)

        return effect
