"""One order being carried out: the small changes that every rule is made of."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from campaigns.core.dice import Dice
from campaigns.core.events import PUBLIC, Event, Viewer
from campaigns.core.names import listing
from campaigns.games.olympica.model.agenda import Task
from campaigns.games.olympica.model.pieces import Kind, Side, Spot, Unit
from campaigns.games.olympica.model.state import State
from campaigns.games.olympica.view import View, view_of
from campaigns.wargame.combat import DIE
from campaigns.wargame.hexes import Hex
from campaigns.wargame.secrets import private, public
from campaigns.wargame.traces import Trace, TraceKind


@dataclass(slots=True)
class Play:
    state: State
    dice: Dice
    events: list[Event] = field(default_factory=list)
    revealed: bool = False
    """The U.N. has turned over a face-down counter."""
    probed: bool = False
    """What did not happen may have told the U.N. something."""

    def view(self, viewer: Viewer = PUBLIC) -> View:
        return view_of(self.state, viewer)

    def say(self, text: str, notable: bool = False) -> None:
        self.events.append(public(text, notable))

    def whisper(self, side: Side, text: str) -> None:
        self.events.append(private(side, text))

    def roll(self, purpose: str) -> int:
        return self.dice.roll(DIE, purpose)

    def first(self, *tasks: Task) -> None:
        """Do these next, before whatever is already waiting."""
        self.state.agenda[:0] = tasks

    def trace(self, kind: TraceKind, side: Side, hexes: Iterable[Hex], label: str = "") -> None:
        if self.state.traces_are_old:
            self.state.traces, self.state.traces_are_old = [], False
        self.state.traces.append(Trace(kind, side.value, tuple(hexes), label))

    def name(self, unit: Unit) -> str:
        return f"{self.state.terms.chart[unit.type].title} {unit.id}"

    def eliminate(self, unit: Unit, fate: str = "is eliminated") -> None:
        unit = self.state.units.pop(unit.id)
        if unit.type is Kind.INFANTRY:
            self.state.reserve.append(unit.counter)
        self.trace(TraceKind.LOSS, unit.side, [unit.hex], unit.id)
        self.say(f"{self.name(unit)} {fate}.")

    def show(self, unit: Unit) -> Unit:
        """Turn a unit face-up by its owner's act (5.2)."""
        if unit.hidden:
            self.say(f"{self.name(unit)} turns face-up at {unit.spot}.")
        return self.state.put(replace(unit, hidden=False))

    def uncover(self, spot: Spot) -> None:
        """A U.N. attack turns up all counters on one level, and removes dummies (5.2, 20.0)."""
        if hidden := [unit for unit in self.state.at(spot) if unit.hidden]:
            self.revealed = True
            self.say(f"Revealed at {spot}: {listing(sorted(map(self.name, hidden)))}.")
        for unit in sorted(self.state.at(spot), key=self.name):
            self.state.put(replace(unit, hidden=False))
            if unit.type is Kind.DUMMY:
                self.eliminate(unit, "is removed")
