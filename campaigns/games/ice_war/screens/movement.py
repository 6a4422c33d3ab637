"""The menu of a Movement Phase."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from campaigns.core.errors import Illegal
from campaigns.core.events import Subject
from campaigns.core.menus import Choice, Menu
from campaigns.core.names import counted, listing
from campaigns.games.ice_war.model.chart import Kind, Side
from campaigns.games.ice_war.model.terrain import terrain_name
from campaigns.games.ice_war.orders import Act, Load, Verb
from campaigns.games.ice_war.rules import secrecy, sequence
from campaigns.games.ice_war.rules.movement import mobility, transport, vertols
from campaigns.games.ice_war.rules.movement.detours import Routes
from campaigns.games.ice_war.rules.movement.mobility import STACK, Party
from campaigns.games.ice_war.screens import wording
from campaigns.games.ice_war.screens.common import chosen, fitted, giving, unit_choice
from campaigns.games.ice_war.screens.missiles import transfers
from campaigns.games.ice_war.view import Piece, View
from campaigns.wargame.dilemmas import Dilemma
from campaigns.wargame.hexes import Hex
from campaigns.wargame.menus import done, move_menu


@dataclass(frozen=True)
class Movers:
    """The stack, groups and single units that can still move."""

    view: View

    @cached_property
    def parties(self) -> dict[str, Party]:
        view, found = self.view, {}
        if view.side is Side.ESA and view.stack:
            with suppress(Illegal):
                found[STACK] = mobility.party(view, STACK)
        able = [it for it in view.own if not _leads_stack(it) and not mobility.hindrance(view, it)]
        open_hexes = [it.hex for it in able if it.hex and it not in view.stack]
        for hex in sorted({hex for hex in open_hexes if open_hexes.count(hex) > 1}):
            with suppress(Illegal):
                if len((group := mobility.party(view, str(hex))).pieces) > 1:
                    found[str(hex)] = group
        found |= {piece.id: Party(piece.id, (piece,)) for piece in able}
        crowded = mobility.crowded(view)
        return {
            name: group
            for name, group in found.items()
            if crowded in (None, group.hex) and mobility.can_go(view, group)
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

    def dilemmas(self, unit: str) -> Mapping[Hex, Dilemma]:
        return Routes(self.view, self.parties[unit]).dilemmas(unit)

    def _choice(self, name: str, group: Party) -> Choice:
        view, first = self.view, group.pieces[0]
        left = f"{mobility.allowance(view, group)} to move"
        if name == first.id:
            leaves = "leaves the stack, " * (first in view.stack)
            detail = f"{leaves}{left}, {wording.whereabouts(view, first)}"
            return Choice(name, wording.label(view, first), fitted(detail))
        title = "The hidden stack" if group.unseen else f"All at {name}"
        return Choice(name, title, fitted(f"{left}: {listing(it.id for it in group.pieces)}"))


def menu(view: View, path: Sequence[str]) -> Menu:
    movers = Movers(view)
    if not path:
        return _root(view, movers)
    piece = view.units.get(path[0])
    extras = actions(view, piece) if piece in view.own and piece else []
    if path[0] in movers.parties:
        found = move_menu(movers, path, extras, movers.dilemmas)
        if piece in view.stack and path[0] != STACK:
            warning = "Moving alone, it leaves the stack, and the US sees where from (rule 13.3)."
            return replace(found, prompt=f"{found.prompt}\n{warning}")
        return found
    piece = chosen({piece.id: piece for piece in view.own}, path[0])
    return Menu(f"{wording.label(view, piece)}: do what?", extras, Subject("unit", piece.id))


def actions(view: View, piece: Piece) -> list[Choice]:
    """What the unit can do besides moving."""
    crowded = mobility.crowded(view)
    choices = [
        giving(Load(rider.id, piece.id), f"Load {wording.label(view, rider)}")
        for rider in transport.passengers_for(view, piece)
        if crowded in (None, piece.hex)
    ]
    if crowded:
        return choices
    if piece.cargo and not transport.unloading_fault(view, piece):
        rider = wording.label(view, view.units[piece.cargo])
        choices.append(giving(Act(Verb.UNLOAD, piece.id), f"Unload {rider} here"))
    if piece in view.stack and not _leads_stack(piece):
        detach = Act(Verb.DETACH, piece.id)
        choices.append(giving(detach, "Leave the stack", "It stays here, in plain sight"))
    if not secrecy.concealment_fault(view, piece):
        choices.append(giving(Act(Verb.CONCEAL, piece.id), "Turn face-down"))
    if piece.hex and not mobility.exit_fault(view, piece):
        choices.append(giving(Act(Verb.EXIT, piece.id), "Leave the map", "It is lost for good"))
    return [*choices, *transfers(view, piece)]


def _leads_stack(piece: Piece) -> bool:
    return piece.hidden and piece.type is Kind.COMMAND_SLED


def _root(view: View, movers: Movers) -> Menu:
    choices = list(movers.movers())
    choices += [
        unit_choice(view, piece)
        for piece in view.own
        if piece.id not in movers.parties and actions(view, piece)
    ]
    for vertol in vertols.in_range(view):
        choices.append(giving(Act(Verb.SHOOT, vertol.id), f"Shoot down {vertol.id}"))
    if fault := sequence.unfinished(view):
        return Menu(fault, choices)
    company = [it for it in view.own_at(view.stack[0].hex) if not it.hidden] if view.stack else []
    warning = (
        "A located unit is with your stack, which is located if the phase ends so (rule 13.2)."
    )
    return Menu(warning if company else "", [*choices, done()])
