"""The stack, groups and single units that can still move, and where to."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from campaigns.core.errors import Illegal
from campaigns.core.menus import Choice
from campaigns.core.names import counted, listing
from campaigns.games.ice_war.model.chart import Side
from campaigns.games.ice_war.model.terrain import terrain_name
from campaigns.games.ice_war.rules.describing import label, whereabouts
from campaigns.games.ice_war.rules.movement import mobility
from campaigns.games.ice_war.rules.movement.detours import Routes
from campaigns.games.ice_war.rules.movement.mobility import STACK, Party
from campaigns.games.ice_war.view import View
from campaigns.wargame.dilemmas import Dilemma
from campaigns.wargame.hexes import Hex


@dataclass(frozen=True)
class Movers:
    view: View

    @cached_property
    def parties(self) -> dict[str, Party]:
        view, found = self.view, {}
        if view.side is Side.ESA and view.stack:
            with suppress(Illegal):
                found[STACK] = mobility.party(view, STACK)
        able = [it for it in view.own if not it.leads_stack and not mobility.hindrance(view, it)]
        open_hexes = [it.hex for it in able if it.hex and it not in view.stack]
        for hex in sorted({hex for hex in open_hexes if open_hexes.count(hex) > 1}):
            with suppress(Illegal):
                if len((group := mobility.party(view, str(hex))).pieces) > 1:
                    found[str(hex)] = group
        found |= {piece.id: Party(piece.id, (piece,)) for piece in able}
        return {
            name: group
            for name, group in found.items()
            if mobility.relieves_crowding(view, group) and mobility.can_go(view, group)
        }

    def movers(self) -> Sequence[Choice]:
        return [self._choice(name, group) for name, group in self.parties.items()]

    def destinations(self, unit: str) -> Mapping[Hex, str]:
        view, group = self.view, self.parties[unit]
        hazards, notes = mobility.hazards(view, group), {}
        for hex, way in mobility.ways(view, group).items():
            facts = [terrain_name(view.map, hex), counted(len(way.path), "hex", "hexes")]
            facts += ["beside the enemy"] * way.stopped
            facts += [hazards[it] for it in way.path if it in hazards][:1]
            notes[hex] = ", ".join([*facts, "unseen"] if group.unseen and not way.risk else facts)
        return notes

    def hazards(self, unit: str) -> Mapping[Hex, str]:
        view, group = self.view, self.parties[unit]
        if not (hazards := mobility.hazards(view, group)):
            return {}
        notes, ways = self.destinations(unit), mobility.ways(view, group).items()
        return {
            hex: f"{notes[hex]}." for hex, way in ways if not hazards.keys().isdisjoint(way.path)
        }

    def dilemmas(self, unit: str) -> Mapping[Hex, Dilemma]:
        return Routes(self.view, self.parties[unit]).dilemmas(unit)

    def _choice(self, name: str, group: Party) -> Choice:
        view, first = self.view, group.pieces[0]
        left = f"{mobility.allowance(view, group)} to move"
        if name == first.id:
            leaves = "leaves the stack, " * (first in view.stack)
            detail = f"{leaves}{left}, {whereabouts(view, first)}"
            return Choice(name, label(view, first), detail)
        title = "The hidden stack" if group.unseen else f"All at {name}"
        return Choice(name, title, f"{left}: {listing(it.id for it in group.pieces)}")
