"""One order being carried out: the small changes that every rule is made of."""

from dataclasses import replace

from campaigns.core.events import PUBLIC, Viewer
from campaigns.core.names import listing
from campaigns.games.olympica.model.agenda import Task
from campaigns.games.olympica.model.pieces import Kind, Side, Spot, Unit
from campaigns.games.olympica.model.state import State
from campaigns.games.olympica.view import View, view_of
from campaigns.wargame.hexes import Hex
from campaigns.wargame.play import BasePlay, Fact
from campaigns.wargame.traces import TraceKind


class Play(BasePlay[State]):
    def view(self, viewer: Viewer = PUBLIC) -> View:
        return view_of(self.state, viewer)

    def first(self, *tasks: Task) -> None:
        """Do these next, before whatever is already waiting."""
        self.state.agenda[:0] = tasks

    def close_question(self) -> None:
        del self.state.agenda[0]

    def name(self, unit: Unit) -> str:
        return f"{self.state.terms.chart[unit.type].title} {unit.id}"

    def eliminate(self, unit: Unit, fate: str = "is eliminated", at: Hex | None = None) -> None:
        unit = self.state.units.pop(unit.id)
        if unit.type is Kind.INFANTRY:
            self.state.reserve.append(unit.counter)
        self.trace(TraceKind.LOSS, unit.side, [unit.hex], unit.id)
        self.say(Fact.LOSS, f"{self.name(unit)} {fate}.", unit.side, at)

    def show(self, unit: Unit) -> Unit:
        """Turn a unit face-up by its owner's act (5.2)."""
        if unit.hidden:
            text = f"{self.name(unit)} turns face-up at {unit.spot}."
            self.say(Fact.DISCOVERY, text, unit.side, unit.hex)
        return self.state.put(replace(unit, hidden=False))

    def uncover(self, spot: Spot) -> None:
        """A U.N. attack turns up all counters on one level, and removes dummies (5.2, 20.0)."""
        if hidden := [unit for unit in self.state.at(spot) if unit.hidden]:
            self.revealed = self.could_reveal = True
            names = listing(sorted(map(self.name, hidden)))
            self.say(Fact.DISCOVERY, f"Revealed at {spot}: {names}.", Side.WEB, spot.hex)
        for unit in sorted(self.state.at(spot), key=self.name):
            self.state.put(replace(unit, hidden=False))
            if unit.type is Kind.DUMMY:
                self.eliminate(unit, "is removed")
