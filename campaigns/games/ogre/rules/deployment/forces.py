"""Buying a force (rules 3.01, 3.02, 13.03, 14.03, 15.01 and 15.03.6)."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import ceil
from typing import Annotated, Self

from campaigns.core.errors import Illegal
from campaigns.core.names import counted, find, listing
from campaigns.core.orders.blanks import Name, Number
from campaigns.core.orders.order import order
from campaigns.core.orders.words import Words
from campaigns.games.ogre.model.chart import (
    ARMOR_UNIT,
    CHART,
    CRATE,
    SQUAD,
    Mover,
    Side,
    Trait,
    type_named,
)
from campaigns.games.ogre.model.state import Position, Stage
from campaigns.games.ogre.model.units import Unit
from campaigns.games.ogre.rules.combat import damage
from campaigns.games.ogre.rules.gate import BareUnitOrder, OgreOrder
from campaigns.games.ogre.rules.movement import capacity
from campaigns.games.ogre.rules.play import Play
from campaigns.games.ogre.view import View, view_of
from campaigns.wargame.play import Effect, Fact
from campaigns.wargame.units import MAX_UNITS

TEAM_MISSILES = "team-missiles"
"""In a ready-made force: reloads, which fill its trucks."""
_MISSILES_A_FREE_TRUCK = 10
_MOST_AT_ONCE = 99


@dataclass(frozen=True, slots=True)
class Purse:
    """What is left to spend, in victory points."""

    armor: int
    infantry: int

    def __str__(self) -> str:
        units, points = divmod(self.armor, ARMOR_UNIT)
        armor = counted(units, "armor unit") + f" and {counted(points, 'point')}" * bool(points)
        return f"{armor}, {counted(self.infantry // SQUAD, 'squad')}"


def purse(state: Position, side: Side) -> Purse:
    army, force = state.army(side), state.force(side)
    bought = [unit for unit in force if unit.bought]
    infantry = sum(unit.kind.cost * unit.squads for unit in bought if unit.is_infantry)
    armor = sum(unit.kind.cost for unit in bought if not unit.is_infantry)
    armor += sum(unit.stocked for unit in force) - _free_trucks(force)
    return Purse(army.armor * ARMOR_UNIT - armor, army.squads * SQUAD - infantry)


def price(state: Position, type: str) -> str:
    kind = state.terms.kind(type)
    if kind.is_infantry:
        return counted(kind.cost // SQUAD, "squad")
    units, points = divmod(kind.cost, ARMOR_UNIT)
    if 2 * kind.cost == ARMOR_UNIT:
        return "half an armor unit"
    return counted(kind.cost, "point") if points or not units else counted(units, "armor unit")


@order("force {name}", rule="1", on_screen=True)
class Force(OgreOrder):
    name: Annotated[str, Name("a force")]
    doing, stages = "Choosing a force", (Stage.SETUP,)

    @classmethod
    def candidates(cls, view: View) -> Iterable[Self]:
        return map(cls, view.army(view.side).forces)

    def caption(self, view: View) -> tuple[str, str]:
        force = view.army(view.side).forces[self.name]
        contents = ", ".join(f"{number} {type.replace('-', ' ')}" for type, number in force.items())
        return self.name.replace("-", " ").capitalize(), contents

    def check(self, view: View) -> Effect[Play]:
        forces = view.army(view.side).forces
        force = forces[find(self.name, forces, "ready-made force")]
        replace_bought(view_of(view, view.side), view.side, force)
        return lambda play: take(play, view.side, force)


@order("buy {number} {type}", rule="3.01", help=["buy [NUMBER] TYPE"], on_screen=True)
class Buy(OgreOrder):
    number: Annotated[int, Number("how many", lambda view: (1, 2, 3))]
    type: Annotated[str, Name("a unit type", lambda view: view.army(view.side).for_sale)]
    doing, stages = "Buying", (Stage.SETUP,)

    @classmethod
    def read(cls, words: Words) -> Self:
        number = words.number("how many") if words.at_number else 1
        return cls(number, find(type_named(words.name("a unit type")), CHART, "unit type"))

    def caption(self, view: View) -> tuple[str, str]:
        return f"{self.number} × {view.terms.kind(self.type).title}", ""

    def check(self, view: View) -> Effect[Play]:
        on_sale = view.army(view.side).for_sale
        if self.type not in on_sale:
            raise Illegal(f"This scenario does not sell you that. It sells: {listing(on_sale)}.")
        if not 0 < self.number <= _MOST_AT_ONCE:
            raise Illegal(f"Buy from 1 to {_MOST_AT_ONCE} at a time.")
        trial = view_of(view, view.side)
        enlist(trial, view.side, self.type, self.number)
        check(trial, view.side, before=view)

        def effect(play: Play) -> None:
            ids = listing(unit.id for unit in enlist(play.state, view.side, self.type, self.number))
            title = view.terms.kind(self.type).title
            play.say(Fact.SETUP, f"The {view.side} buys {self.number} × {title}: {ids}.", view.side)

        return effect


@order("sell {unit}", rule="3.01", frequency=0.3, on_screen=True)
class Sell(BareUnitOrder):
    doing, stages = "Selling", (Stage.SETUP,)

    def caption(self, view: View) -> tuple[str, str]:
        return "Send it back", f"Refunds {price(view, view.unit(self.unit).type)} each"

    def check(self, view: View) -> Effect[Play]:
        unit = view.own(self.unit)
        if not unit.bought:
            raise Illegal(f"{unit.id} comes with the scenario, and cannot be sold.")
        trial = view_of(view, view.side)
        _dismiss(trial, trial.units[unit.id])
        check(trial, view.side, before=view)

        def effect(play: Play) -> None:
            _dismiss(play.state, unit)
            play.say(Fact.SETUP, f"The {view.side} sends back {unit.name}.", view.side)

        return effect


def default_force(state: Position, side: Side) -> Mapping[str, int]:
    """What to suggest to a side that has bought nothing.

    It is the scenario's first ready-made force or, failing that, each armed type in turn.
    """
    army, left = state.army(side), purse(state, side)
    if any(unit.bought for unit in state.force(side)):
        return {}
    if army.forces:
        return next(iter(army.forces.values()))
    funds = {True: left.infantry, False: left.armor}
    force: Counter[str] = Counter()
    for type in army.for_sale * _MOST_AT_ONCE:
        kind = state.terms.kind(type)
        has_room = len(state.units) + force.total() < MAX_UNITS
        if (kind.attack or kind.treads) and has_room and 0 < kind.cost <= funds[kind.is_infantry]:
            funds[kind.is_infantry] -= kind.cost
            force[type] += 1
    return force


def take(play: Play, side: Side, force: Mapping[str, int]) -> None:
    replace_bought(play.state, side, force)
    bought = [unit for unit in play.state.force(side) if unit.bought]
    play.say(Fact.SETUP, f"The {side} takes {roll_call(bought)}.", side)


def replace_bought(state: Position, side: Side, force: Mapping[str, int]) -> None:
    """Put a ready-made force in place of whatever was bought."""
    for unit in state.force(side):
        unit.missiles, unit.stocked = unit.missiles - unit.stocked, 0
        if unit.bought:
            _dismiss(state, unit)
    for type, number in force.items():
        if type != TEAM_MISSILES:
            enlist(state, side, type, number)
    missiles = force.get(TEAM_MISSILES, 0)
    stores = [it for it in state.force(side) if it.has(Trait.TRUCK) and not it.has(Trait.GEAR)]
    for store in [*stores, *(unit for unit in state.force(side) if unit.has(Trait.POST))]:
        store.stocked = max(0, min(missiles, capacity.most_missiles(state, store) - store.missiles))
        store.missiles, missiles = store.missiles + store.stocked, missiles - store.stocked


def enlist(state: Position, side: Side, type: str, number: int) -> list[Unit]:
    """Squads come three to a counter."""
    most, units = state.terms.kind(type).most_squads, []
    for enlisted in range(0, number, most):
        units.append(unit := state.add(type, side, None))
        unit.squads, unit.bought = min(most, number - enlisted), True
    return units


def check(state: Position, side: Side, before: Position | None = None) -> None:
    left, force = purse(state, side), state.force(side)
    if min(left.armor, left.infantry) < 0:
        raise Illegal(
            f"That costs more than you have: {purse(before, side) if before else 'the budget'}."
            " An armor unit is 6 points, and specialists cost two or three squads (rule 3.02)."
        )
    engineers = sum(unit.squads for unit in force if unit.has(Trait.ENGINEER))
    supplies = [unit for unit in force if unit.has(Trait.GEAR)]
    if len(supplies) > engineers and any(unit.bought for unit in supplies):
        raise Illegal("You may have one supply truck for each squad of engineers (rule 15.03.6).")
    if not state.has_secrets and any(it.bought and it.has(Trait.DETECTOR) for it in force):
        raise Illegal("A mine detector is for games that use mines (rule 14.03).")


def roll_call(units: Iterable[Unit]) -> str:
    counts: Counter[str] = Counter()
    for unit in units:
        counts[unit.kind.title] += unit.squads
    return listing(f"{number} × {title}" for title, number in counts.items())


def _dismiss(state: Position, unit: Unit) -> None:
    for carried in state.load(unit):
        carried.carrier = carried.berth = carried.hex = None
    damage.remove(state, unit)


def _free_trucks(force: list[Unit]) -> int:
    """What they would have cost. Each stocked Hovertruck takes the place of one (rule 3.02.2)."""
    due = ceil(sum(it.stocked for it in force if it.type != CRATE) / _MISSILES_A_FREE_TRUCK)
    trucks = [it for it in force if it.bought and it.has(Trait.TRUCK) and not it.has(Trait.GEAR)]
    due -= sum(unit.kind.mover is Mover.GEV and bool(unit.stocked) for unit in trucks)
    wheeled = [unit.kind.cost for unit in trucks if unit.kind.mover is Mover.WHEELED]
    return sum(wheeled[: max(0, due)])
