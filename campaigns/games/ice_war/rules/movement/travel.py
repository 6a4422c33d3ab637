"""Carrying out a move hex by hex, with all that it may uncover (13.2) or bring down (18.3)."""

from collections.abc import Sequence

from campaigns.core.errors import Illegal
from campaigns.core.names import counted, listing
from campaigns.games.ice_war.model.chart import Kind, Side
from campaigns.games.ice_war.model.state import Unit
from campaigns.games.ice_war.orders import Act, Verb
from campaigns.games.ice_war.rules import secrecy
from campaigns.games.ice_war.rules.movement import detours, mobility, vertols
from campaigns.games.ice_war.rules.play import Play, record, sentence
from campaigns.games.ice_war.view import View
from campaigns.wargame.hexes import Hex
from campaigns.wargame.orders import Move
from campaigns.wargame.secrets import private, public
from campaigns.wargame.traces import TraceKind
from campaigns.wargame.units import id_order


def move(play: Play, view: View, order: Move) -> None:
    group = mobility.party(view, order.unit)
    path = detours.path_of(view, group, order)
    units = [play.state.unit(piece.id) for piece in group.pieces]
    play.could_reveal |= view.raid_hidden if view.side is Side.US else bool(view.face_down)
    if group.unseen:
        _creep(play, units, path)
        return
    if view.side is Side.ESA:
        for unit in units:
            if unit.hidden:
                secrecy.split_off(play, unit)
        play.show(units)
    _go_openly(play, units, path)


def leave_map(play: Play, view: View, order: Act) -> None:
    piece = view.mine(order.unit)
    if fault := mobility.exit_fault(view, piece):
        raise Illegal(fault)
    unit = play.state.unit(piece.id)
    if piece in view.stack:
        secrecy.split_off(play, unit)
    play.eliminate([unit], f"Off the map at {unit.hex} for good")


def answer_vertol(play: Play, view: View, order: Act) -> None:
    """The ESA's reply when asked about a VERTOL. One that is spared flies on."""
    assert view.question
    piece = view.piece(order.unit)
    if piece.id not in view.question.units:
        raise Illegal(f"The VERTOL in question is {view.question.units[0]} (rule 18.3).")
    state = play.state
    vertol, rest = state.unit(piece.id), state.flight
    state.question, state.flight = None, []
    if order.verb is Verb.SHOOT:
        vertols.destroy(play, vertol)
        return
    play.say(f"The ESA lets {vertol.id} pass.")
    if rest:
        _go_openly(play, [vertol], rest)


def _creep(play: Play, stack: list[Unit], path: Sequence[Hex]) -> None:
    """Move the hidden stack. Only what follows its being located is made public."""
    state, start, told = play.state, stack[0].hex, len(play.events)
    if not stack[0].activity.moved:
        state.trail = [start] if start else []
    rest = list(path)
    while rest and state.stack:
        state.trail.append(hex := rest.pop(0))
        _step(play, stack, hex)
    ending = ", unseen" if state.stack else ""
    origin = f"moves from {start}" if start else "enters from the north and moves"
    play.events.insert(told, private(Side.ESA, f"The stack {origin} to {stack[0].hex}{ending}."))
    if rest:
        _go_openly(play, stack, rest)


def _go_openly(play: Play, units: list[Unit], path: Sequence[Hex]) -> None:
    state, leader, told = play.state, units[0], len(play.events)
    start, who = leader.hex, _names(play, units)
    # The path is drawn before any loss on the way, and cut short if the move is.
    play.trace(TraceKind.MOVE, leader.side, [])
    drawn = len(state.traces) - 1
    entered = []
    for hex in path:
        entered.append(hex)
        if not _step(play, units, hex):
            break
    rest = path[len(entered) :]
    state.flight = list(rest) if state.question else []
    play.trace(TraceKind.MOVE, leader.side, [start, *entered] if start else entered)
    state.traces[drawn] = state.traces.pop()
    s = "s" if len(units) == 1 else ""
    went = f"move{s} from {start} to" if start else f"enter{s} from the north and move{s} to"
    short = f", short of {rest[-1]}" if rest and not state.question else ""
    play.events.insert(told, public(sentence(f"{who} {went} {entered[-1]}{short}")))


def _step(play: Play, units: list[Unit], hex: Hex) -> bool:
    """Enter one hex. Says whether the move may go on."""
    state, leader = play.state, units[0]
    flying = leader.type is Kind.VERTOL
    stopped = not flying and secrecy.is_controlled(state, hex, leader.side.enemy)
    for unit in units:
        unit.hex = hex
        record(unit, moved=unit.activity.moved + 1, stopped=stopped)
    if flying:
        return vertols.fly_past(play, leader)
    secrecy.make_contact(play)
    if leader.side is Side.ESA:
        if leader.hidden:
            secrecy.notice_entry(play, hex)
        if hex == state.stack_hex:
            secrecy.notice_company(play)
        vertols.overrun(play, leader, hex)
    return not stopped


def _names(play: Play, units: list[Unit]) -> str:
    names = sorted((unit.id for unit in units if not unit.hidden), key=id_order)
    if backs := len(units) - len(names):
        names.append("a face-down unit" if backs == 1 else counted(backs, "face-down unit"))
    return listing(names)
