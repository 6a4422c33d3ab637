"""One order being carried out: the state, the dice, and what each side is told."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count, product
from string import ascii_lowercase
from typing import Any

from campaigns.core.names import capitalized, fold, listing
from campaigns.games.ice_war.model.chart import Side, Spec
from campaigns.games.ice_war.model.state import Loss, State, Unit
from campaigns.games.ice_war.view import RELEASE_AT
from campaigns.wargame.hexes import Hex
from campaigns.wargame.play import BasePlay, Fact
from campaigns.wargame.traces import TraceKind
from campaigns.wargame.units import free_id, id_order


class Play(BasePlay[State]):
    def backdate(self, place: int) -> None:
        """Put the latest event, which sums up, before those that it caused."""
        self.events.insert(place, self.events.pop())

    def recruit(self, spec: Spec) -> Unit:
        """A new unit, under the first private name of its type that is free."""
        taken = {fold(name) for it in self.state.everyone() for name in (it.id, it.alias)}
        names = (
            f"{spec.code}-{''.join(letters)}"
            for length in count(1)
            for letters in product(ascii_lowercase, repeat=length)
        )
        name = next(name for name in names if fold(name) not in taken)
        self.state.units.append(unit := Unit(name, spec.side, spec.type, alias=name))
        return unit

    def show(self, units: Iterable[Unit]) -> None:
        """Put units in plain sight, numbered as first seen so that no name counts the unseen."""
        state, renamed = self.state, {side: list[str]() for side in Side}
        for unit in sorted(units, key=lambda unit: (unit.hex or Hex(0, 0), unit.id)):
            unit.hidden = False
            if unit.id == unit.alias:
                taken = [*(it.id for it in state.everyone()), *(it.id for it in state.losses)]
                unit.id = free_id(state.terms.spec(unit).code, taken)
                renamed[unit.side].append(f"{unit.alias} is now {unit.id}")
            self.count(unit)
        for side, changes in renamed.items():
            if changes:
                self.tell(side, Fact.DISCOVERY, f"{listing(changes)}.")

    def count(self, unit: Unit) -> None:
        """Count an ESA unit, once, towards the release of US reinforcements (17.3)."""
        if unit.side is Side.ESA and not unit.counted and not self.state.terms.options.learning:
            unit.counted = True
            self.state.located = min(RELEASE_AT, self.state.located + 1)

    def eliminate(
        self, units: Iterable[Unit], how: str = "Eliminated", at: Hex | None = None
    ) -> None:
        """A passenger is lost with its transport (10.5), and stays as secret as it was."""
        doomed = list(units)
        self.show(doomed)
        doomed.sort(key=lambda unit: (unit.side, id_order(unit.id)))
        known = [it.cargo for it in doomed if it.cargo and it.cargo_seen]
        if doomed:
            side = doomed[0].side if doomed[0].side is doomed[-1].side else ""
            self.say(Fact.LOSS, f"{how}: {self.titled([*doomed, *known])}.", side, at)
        for unit in doomed:
            self.state.remove(unit)
            if unit.hex:
                self.trace(TraceKind.LOSS, unit.side, [unit.hex], unit.id)
            if unit.cargo and not unit.cargo_seen:
                self.tell(
                    unit.side, Fact.LOSS, f"{self.titled([unit.cargo])} is lost with {unit.id}."
                )
        self.state.losses += [Loss(it.id, it.side, it.type) for it in (*doomed, *known)]

    def titled(self, units: Iterable[Unit]) -> str:
        """Such as "Tank T1 and Infantry I2"."""
        return listing(f"{self.state.terms.spec(unit).title} {unit.id}" for unit in units)

    def known_as(self, unit: Unit) -> str:
        """What both sides may call a unit on the map."""
        return "a face-down unit" if unit.hidden else unit.id


def record(unit: Unit, **done: Any) -> None:
    unit.activity = replace(unit.activity, **done)


def sentence(text: str) -> str:
    return f"{capitalized(text)}."
