"""A GM's changes to the position. Each is reported only to those who could see what it touches."""

from dataclasses import replace
from typing import Annotated

from campaigns.core.errors import Illegal, Unreadable
from campaigns.core.names import find
from campaigns.core.orders.blanks import Name, Number, OneOf, Word
from campaigns.core.orders.order import order
from campaigns.games.ice_war.model.chart import Kind, Side, unit_types
from campaigns.games.ice_war.model.state import IDLE, Unit
from campaigns.games.ice_war.model.terrain import Terrain
from campaigns.games.ice_war.rules import reinforcements, secrecy
from campaigns.games.ice_war.rules.blanks import MOST_AT_ONCE
from campaigns.games.ice_war.rules.combat import missiles
from campaigns.games.ice_war.rules.play import Play
from campaigns.games.ice_war.setup.units import footing_fault, missile_type
from campaigns.wargame.blanks import AHex
from campaigns.wargame.edits import MOVE, REMOVE, Edit, MoveUnit, RemoveUnit
from campaigns.wargame.hexes import Hex
from campaigns.wargame.play import Fact


@order("place {side} {type} [{hex}]")
class PlaceEdit(Edit[Play]):
    side: Annotated[Side, OneOf("side", among=Side, shown="SIDE")]
    type: Annotated[str, OneOf("type", among=unit_types)]
    hex: Annotated[Hex | None, AHex()] = None

    def make(self, play: Play) -> None:
        state, hex = play.state, self.hex
        spec = state.terms.types(self.side)[self.type]
        if spec.has_counter and not hex:
            raise Unreadable("The order ends where a hex should follow.")
        if spec.type is Kind.COMMAND_SLED and state.having(spec.type):
            raise Illegal("The ESA has only one Command Sled (rule 4.3).")
        newcomer = Unit(spec.code, spec.side, spec.type)
        if fault := state.terms.exclusion(spec) or (hex and footing_fault(state, newcomer, hex)):
            raise Illegal(fault)
        unit = play.recruit(spec)
        unit.hex, unit.hidden = hex, spec.side is Side.ESA and hex == state.stack_hex
        if hex and not unit.hidden:
            play.show([unit])
        where = f"at {hex}" if hex else "in orbit"
        _report(play, unit, f"The GM places {play.titled([unit])} {where}.", hex)


@order(MOVE)
class MoveEdit(MoveUnit[Play]):
    """A hidden ESA unit takes its whole stack with it."""

    def make(self, play: Play) -> None:
        state, unit = play.state, _unit(play, self.unit)
        if not unit.hex:
            raise Illegal(f"{unit.id} is not on the map. Remove it and place another.")
        party = state.stack if unit in state.stack else [unit]
        for member in party:
            if fault := footing_fault(state, member, self.hex):
                raise Illegal(fault)
        if unit in state.stack:
            state.trail = []
        for member in party:
            member.hex = self.hex
        _report(play, unit, f"The GM moves {play.titled(party)} to {self.hex}.", self.hex)


@order(REMOVE)
class RemoveEdit(RemoveUnit[Play]):
    def make(self, play: Play) -> None:
        state, unit = play.state, _unit(play, self.unit)
        _report(play, unit, f"The GM removes {play.titled([unit])}.")
        state.remove(unit)
        for carrier in state.units:
            if carrier.cargo is unit:
                carrier.cargo, carrier.cargo_seen = None, False
        if unit.type is Kind.COMMAND_SLED and state.stack_hex:
            secrecy.locate(play, "having no Command Sled (rule 13.2 H)")
        elif unit.type is Kind.COMMAND_SLED:
            for waiting in state.stack:
                waiting.hidden = False


@order("terrain {hex} {terrain}")
class TerrainEdit(Edit[Play]):
    hex: Annotated[Hex, AHex()]
    terrain: Annotated[Terrain, OneOf("terrain", among=Terrain)]

    def make(self, play: Play) -> None:
        state, hex = play.state, play.state.map.require(self.hex)
        state.map = state.map.with_terrain({hex: self.terrain})
        for unit in state.at(hex):
            if fault := footing_fault(replace(state, units=[]), unit, hex):
                raise Illegal(f"{fault} Move or remove it first.")
        play.say(Fact.EDIT, f"The GM makes {hex} {self.terrain.replace('-', ' ')}.", at=hex)


@order("missiles {launcher} {count} [{type}]")
class MissilesEdit(Edit[Play]):
    launcher: Annotated[str, Word("a unit")]
    count: Annotated[int, Number("the missiles", shown="N")]
    type: Annotated[str, Name("a missile type")] = Kind.MISSILE

    def make(self, play: Play) -> None:
        unit = _unit(play, self.launcher)
        kind = missile_type(play.state.terms, unit, self.type)
        if not 0 <= self.count <= MOST_AT_ONCE:
            raise Illegal(f"A launcher may be given 0 to {MOST_AT_ONCE} missiles.")
        missiles.stock(unit, kind, self.count - unit.missiles.get(kind, 0))
        text = f"The GM sets {unit.id}'s stock of the {kind} to {self.count}."
        play.tell(unit.side, Fact.EDIT, text)


@order("refresh {unit}")
class RefreshEdit(Edit[Play]):
    unit: Annotated[str, Word("a unit")]

    def make(self, play: Play) -> None:
        unit = _unit(play, self.unit)
        if unit.activity.aim:
            missiles.stock(unit, unit.activity.aim.missile, 1)
        reinforcements.finish_arriving(play, [unit])
        unit.activity = IDLE
        _report(play, unit, f"The GM lets {unit.id} act again this turn.")


@order("locate")
class LocateEdit(Edit[Play]):
    def make(self, play: Play) -> None:
        if not play.state.stack_hex:
            raise Illegal("There is no hidden stack on the map.")
        secrecy.locate(play, "by the GM")


def _unit(play: Play, typed: str) -> Unit:
    return play.state.unit(find(typed, (unit.id for unit in play.state.everyone()), "unit"))


def _report(play: Play, unit: Unit, text: str, at: Hex | None = None) -> None:
    if unit.hex and not unit.hidden:
        play.say(Fact.EDIT, text, unit.side, at)
    else:
        play.tell(unit.side, Fact.EDIT, text, at)
