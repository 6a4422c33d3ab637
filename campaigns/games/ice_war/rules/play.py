"""One order being carried out: the state, the dice, and what each side is told."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import count, product
from string import ascii_lowercase
from typing import Any

from campaigns.core.dice import Dice
from campaigns.core.events import Event
from campaigns.core.names import fold, listing
from campaigns.games.ice_war.model.chart import Side, Spec
from campaigns.games.ice_war.model.state import Loss, State, Unit
from campaigns.games.ice_war.view import RELEASE_AT
from campaigns.wargame.combat import DIE
from campaigns.wargame.hexes import Hex
from campaigns.wargame.secrets import private, public
from campaigns.wargame.traces import Trace, TraceKind
from campaigns.wargame.units import free_id, id_order


@dataclass
class Play:
    state: State
    dice: Dice
    events: list[Event] = field(default_factory=list)
    could_reveal: bool = False
    revealed: bool = False

    def say(self, text: str, notable: bool = False) -> None:
        self.events.append(public(text, notable))

    def tell(self, side: Side, text: str) -> None:
        self.events.append(private(side, text))

    def roll(self, stream: str) -> int:
        return self.dice.roll(DIE, stream)

    def trace(self, kind: TraceKind, side: Side, hexes: Iterable[Hex], label: str = "") -> None:
        if self.state.traces_are_old:
            self.state.traces, self.state.traces_are_old = [], False
        self.state.traces.append(Trace(kind, str(side), tuple(hexes), label))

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
                self.tell(side, f"{listing(changes)}.")

    def count(self, unit: Unit) -> None:
        """Count an ESA unit, once, towards the release of US reinforcements (17.3)."""
        if unit.side is Side.ESA and not unit.counted and not self.state.terms.options.learning:
            unit.counted = True
            self.state.located = min(RELEASE_AT, self.state.located + 1)

    def eliminate(self, units: Iterable[Unit], how: str = "Eliminated") -> None:
        """A passenger is lost with its transport (10.5), and stays as secret as it was."""
        doomed = list(units)
        self.show(doomed)
        doomed.sort(key=lambda unit: (unit.side, id_order(unit.id)))
        known = [it.cargo for it in doomed if it.cargo and it.cargo_seen]
        if doomed:
            self.say(f"{how}: {self.titled([*doomed, *known])}.")
        for unit in doomed:
            self.state.remove(unit)
            if unit.hex:
                self.trace(TraceKind.LOSS, unit.side, [unit.hex], unit.id)
            if unit.cargo and not unit.cargo_seen:
                self.tell(unit.side, f"{self.titled([unit.cargo])} is lost with {unit.id}.")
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
    return f"{text[:1].upper()}{text[1:]}."
