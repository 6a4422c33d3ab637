"""Carrying out a move hex by hex, with all that it may uncover (13.2) or bring down (18.3)."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Annotated

from campaigns.core.errors import Illegal
from campaigns.core.names import counted, listing
from campaigns.core.orders.blanks import Offer, Word, weighed
from campaigns.core.orders.order import order
from campaigns.games.ice_war.model.chart import Kind, Side
from campaigns.games.ice_war.model.state import Flight, Stage, Unit
from campaigns.games.ice_war.rules import secrecy, sequence
from campaigns.games.ice_war.rules.forces import deployment
from campaigns.games.ice_war.rules.forces.deployment import Place
from campaigns.games.ice_war.rules.gate import IceWarOrder, UnitOrder, require_room
from campaigns.games.ice_war.rules.movement import detours, mobility, vertols
from campaigns.games.ice_war.rules.movement.mobility import Party
from campaigns.games.ice_war.rules.movement.movers import Movers
from campaigns.games.ice_war.rules.play import Play, record, sentence
from campaigns.games.ice_war.view import View, build_view
from campaigns.wargame.blanks import a_path
from campaigns.wargame.hexes import Direction, Hex
from campaigns.wargame.play import Effect, Fact
from campaigns.wargame.screens.moving import mover_offers, path_offers
from campaigns.wargame.traces import TraceKind
from campaigns.wargame.units import id_order


def _movers(view: View) -> Iterable[Offer]:
    if view.stage is Stage.PREPARE:
        return deployment.placeable_offers(view)
    return weighed(mover_offers(Movers(view)), lambda it: 100 if it == mobility.STACK else 1)


def _paths(view: View, unit: str) -> Iterable[object]:
    if view.stage is Stage.PREPARE:
        return [(hex,) for hex in deployment.sites(view, view.units[unit])]
    # Without a drift towards the coast, a random raid would seldom meet the enemy.
    drift = 2 if view.side is Side.ESA else 1
    offers = path_offers(Movers(view), unit)
    return weighed(offers, lambda path: drift ** path[-1].row)


@order("move {unit} (to) {path}", rule="7.1", frequency=4, on_screen=True)
class Move(IceWarOrder):
    """Before play, moving a unit is placing it."""

    unit: Annotated[str, Word("a unit", _movers, sure=True, shown="UNIT|stack|HEX")]
    path: Annotated[tuple[Hex, ...], a_path(_paths, sure=True)]
    stages = (Stage.MOVE, Stage.PREPARE)
    makes_room = True

    @classmethod
    def admit(cls, view: View) -> None:
        if not sequence.may_go_straight_to_moving(view):
            super().admit(view)

    def check(self, view: View) -> Effect[Play]:
        if view.stage is Stage.PREPARE:
            return Place(self.unit, self.path[-1]).check(view)
        group = mobility.party(view, self.unit)
        if not mobility.relieves_crowding(view, group):
            require_room(view)
        path = detours.path_of(view, group, self.unit, self.path)
        if view.stage is not Stage.MOVE:
            return partial(self._after_the_empty_phases, side=view.side)
        return partial(_move, view=view, group=group, path=path)

    def _after_the_empty_phases(self, play: Play, side: Side) -> None:
        """The way is found afresh, since outposts may turn up as the phase opens."""
        while play.state.now.phase != Stage.MOVE:
            sequence.advance(play)
        self.check(build_view(play.state, side))(play)


@order("exit {unit}", rule="7.1", frequency=0.02, on_screen=True)
class Exit(UnitOrder):
    stages = (Stage.MOVE,)

    def check(self, view: View) -> Effect[Play]:
        piece = view.mine(self.unit)
        if reason := mobility.hindrance(view, piece):
            raise Illegal(reason)
        if not piece.hex or len(view.map.neighbours(piece.hex)) == len(Direction):
            raise Illegal(f"{piece.id} can leave the map only from a hex on its edge (rule 7.1).")
        if piece.leads_stack:
            raise Illegal(
                "The hidden Command Sled stays with its stack (rule 13.1). To give up: call-off."
            )

        def effect(play: Play) -> None:
            unit = play.state.unit(piece.id)
            if piece in view.stack:
                secrecy.split_off(play, unit)
            play.eliminate([unit], f"Off the map at {unit.hex} for good", unit.hex)

        return effect

    def caption(self, view: View) -> tuple[str, str]:
        return "Leave the map", "It is lost for good"


def _move(play: Play, view: View, group: Party, path: Sequence[Hex]) -> None:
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
    go_openly(play, units, path)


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
    play.tell(Side.ESA, Fact.MOVE, f"The stack {origin} to {stack[0].hex}{ending}.", stack[0].hex)
    play.backdate(told)
    if rest:
        go_openly(play, stack, rest)


def go_openly(play: Play, units: list[Unit], path: Sequence[Hex]) -> None:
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
    if rest and state.question:
        state.agenda.append(Flight(leader.id, tuple(rest)))
    play.trace(TraceKind.MOVE, leader.side, [start, *entered] if start else entered)
    state.traces[drawn] = state.traces.pop()
    s = "s" if len(units) == 1 else ""
    went = f"move{s} from {start} to" if start else f"enter{s} from the north and move{s} to"
    short = f", short of {rest[-1]}" if rest and not state.question else ""
    play.say(Fact.MOVE, sentence(f"{who} {went} {entered[-1]}{short}"), leader.side, entered[-1])
    play.backdate(told)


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
