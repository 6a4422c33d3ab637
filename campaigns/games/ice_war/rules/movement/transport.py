"""Loading and unloading (7.5, 18.2)."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Annotated, Self

from campaigns.core.errors import Illegal
from campaigns.core.names import listing
from campaigns.core.orders.order import order
from campaigns.games.ice_war.model.chart import PASSENGERS, Kind, Side
from campaigns.games.ice_war.model.state import Stage, State, Unit
from campaigns.games.ice_war.model.terms import LEARNING_STACK
from campaigns.games.ice_war.model.terrain import terrain_name
from campaigns.games.ice_war.rules import secrecy
from campaigns.games.ice_war.rules.blanks import AUnit
from campaigns.games.ice_war.rules.describing import label
from campaigns.games.ice_war.rules.gate import IceWarOrder, UnitOrder, require_room
from campaigns.games.ice_war.rules.movement import mobility, vertols
from campaigns.games.ice_war.rules.play import Play, record, sentence
from campaigns.games.ice_war.view import Piece, View
from campaigns.wargame.play import Effect, Fact


@order("load {passenger} on|onto? {transport}", rule="7.5", frequency=0.5, on_screen=True)
class Load(IceWarOrder):
    passenger: Annotated[str, AUnit("a passenger")]
    transport: Annotated[str, AUnit("a transport")]
    stages = (Stage.MOVE, Stage.PREPARE)
    makes_room = True

    @classmethod
    def candidates(cls, view: View) -> Iterator[Self]:
        for transport in view.having(view.side, *PASSENGERS):
            for passenger in view.having(view.side, *PASSENGERS[transport.type]):
                yield cls(passenger.id, transport.id)

    def check(self, view: View) -> Effect[Play]:
        passenger, transport = view.mine(self.passenger), view.mine(self.transport)
        require_room(view, transport.hex)
        if fault := _loading_fault(view, passenger, transport):
            raise Illegal(fault)
        return partial(_load, view=view, pieces=(passenger, transport))

    def caption(self, view: View) -> tuple[str, str]:
        if view.stage is Stage.PREPARE:
            return f"Load {self.passenger} on {self.transport}", ""
        return f"Load {label(view, view.mine(self.passenger))}", ""


@order("unload {unit}", rule="7.5", frequency=0.5, on_screen=True)
class Unload(UnitOrder):
    """It may name the transport or its passenger."""

    stages = (Stage.MOVE, Stage.PREPARE)
    makes_room = True

    @classmethod
    def candidates(cls, view: View) -> Iterable[Self]:
        return (cls(it.id) for it in view.own if it.cargo or view.stage is Stage.PREPARE)

    def check(self, view: View) -> Effect[Play]:
        piece = view.mine(self.unit)
        transport = view.units[piece.aboard or piece.id]
        require_room(view, transport.hex)
        if fault := _unloading_fault(view, transport):
            raise Illegal(fault)
        return partial(_unload, view=view, piece=transport)

    def caption(self, view: View) -> tuple[str, str]:
        passenger = view.mine(view.mine(self.unit).cargo or self.unit)
        if view.stage is Stage.PREPARE:
            return f"Unload {passenger.id}", ""
        return f"Unload {label(view, passenger)} here", ""


def _loading_fault(view: View, passenger: Piece, transport: Piece) -> str | None:
    if not (carried := PASSENGERS.get(transport.type)):
        return f"{view.spec(transport).title} {transport.id} is not a transport (rule 7.5)."
    if passenger.type not in carried:
        return f"{transport.id} can carry only {listing(carried, 'or')} units (rule 7.5.4)."
    if transport.cargo:
        return f"{transport.id} already carries {transport.cargo}, and takes one unit (rule 7.5.1)."
    if passenger.aboard:
        return f"{passenger.id} is already aboard {passenger.aboard}. Unload it first (rule 7.5.3)."
    if passenger.reinforcement or transport.reinforcement:
        return "Reinforcements load only after they have arrived (rule 17.4)."
    return None if view.stage is Stage.PREPARE else _boarding_fault(passenger, transport)


def _boarding_fault(passenger: Piece, transport: Piece) -> str | None:
    if not passenger.hex or passenger.hex != transport.hex:
        return f"{transport.id} must be in the same hex as {passenger.id} to load it (rule 7.5.1)."
    if passenger.activity.delayed or transport.activity.delayed:
        return "A unit that arrived on a 3 can do nothing until next turn (rule 17.4)."
    if not mobility.is_ready_to_board(passenger):
        return f"{passenger.id} has moved or been unloaded this turn, so cannot board (rule 7.5.1)."
    if passenger.side is Side.ESA and passenger.hidden != transport.hidden:
        return "A hidden unit and a located one cannot join (rule 13.5). Detach the hidden one."
    return None


def embark(state: State, passenger: Unit, transport: Unit) -> None:
    state.remove(passenger)
    transport.cargo, passenger.hex, passenger.hidden = passenger, None, False


def disembark(state: State, transport: Unit) -> Unit:
    passenger, transport.cargo, transport.cargo_seen = transport.cargo, None, False
    assert passenger
    state.units.append(passenger)
    return passenger


def _load(play: Play, view: View, pieces: Sequence[Piece]) -> None:
    passenger, transport = (play.state.unit(piece.id) for piece in pieces)
    if view.stage is Stage.PREPARE or (view.side is Side.ESA and transport.hidden):
        play.tell(view.side, Fact.WORK, f"{transport.id} loads {play.titled([passenger])}.")
    else:
        carrier, cargo = play.known_as(transport), play.known_as(passenger)
        text = sentence(f"{carrier} loads {cargo} at {transport.hex}")
        play.say(Fact.WORK, text, view.side, transport.hex)
        transport.cargo_seen = not (transport.hidden or passenger.hidden)
    if view.stage is not Stage.PREPARE:
        record(passenger, boarded=True)
    embark(play.state, passenger, transport)


def _unloading_fault(view: View, transport: Piece) -> str | None:
    if not transport.cargo:
        return f"{transport.id} carries no passenger (rule 7.5.3)."
    passenger = view.units[transport.cargo]
    if view.stage is Stage.PREPARE:
        return None
    if not transport.hex:
        return f"{transport.id} must enter the map before it unloads (rule 4.6)."
    if passenger.activity.boarded and transport.type is not Kind.VERTOL:
        return f"{passenger.id} boarded this turn, so it stays aboard until the next (rule 7.5.3)."
    if not view.spec(passenger).may_enter(view.map[transport.hex]):
        terrain = terrain_name(view.map, transport.hex)
        return f"{passenger.id} cannot be unloaded on {terrain} (rule 7.4)."
    if not mobility.has_room_to_unload(view, transport):
        return f"{transport.hex} would be left with more than {LEARNING_STACK} units (rule 9.0)."
    return None


def _unload(play: Play, view: View, piece: Piece) -> None:
    state = play.state
    transport = state.unit(piece.id)
    if view.stage is Stage.PREPARE:
        passenger = disembark(state, transport)
        play.tell(view.side, Fact.WORK, f"{transport.id} unloads {passenger.id}.")
        return
    if transport.type is Kind.VERTOL:
        play.could_reveal = view.raid_hidden
        if vertols.gunners(state, transport):
            text = f"{transport.id} tries to unload at {transport.hex}, under ESA guns."
            play.say(Fact.WORK, text, view.side, transport.hex)
            vertols.destroy(play, transport)
            return
    _set_down(play, transport)


def _set_down(play: Play, transport: Unit) -> None:
    state, was_seen = play.state, transport.cargo_seen
    passenger = disembark(state, transport)
    passenger.hex = transport.hex
    record(passenger, unloaded=True)
    if transport.side is Side.ESA and transport.hidden:
        passenger.hidden = True
        text = f"{transport.id} unloads {passenger.id}, which stays in the stack."
        play.tell(Side.ESA, Fact.WORK, text)
        return
    passenger.hidden = state.terms.starts_face_down(passenger) and not was_seen
    if not passenger.hidden:
        play.show([passenger])
    cargo = play.known_as(passenger) if passenger.hidden else play.titled([passenger])
    text = sentence(f"{play.known_as(transport)} unloads {cargo} at {transport.hex}")
    play.say(Fact.WORK, text, transport.side, transport.hex)
    secrecy.make_contact(play)
