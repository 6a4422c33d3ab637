"""Locating the hidden stack (13.2), satellites (14.0), outposts (15.0) and US secrecy (20.0)."""

from functools import partial
from typing import Annotated

from campaigns.core.errors import Illegal
from campaigns.core.orders.order import order
from campaigns.games.ice_war.model.chart import Kind, Side
from campaigns.games.ice_war.model.state import END_PHASE, Clue, Stage, State, Unit
from campaigns.games.ice_war.model.terrain import Terrain, beside_oilfields
from campaigns.games.ice_war.rules.describing import label
from campaigns.games.ice_war.rules.gate import IceWarOrder, UnitOrder
from campaigns.games.ice_war.rules.play import Play, record
from campaigns.games.ice_war.view import Piece, View
from campaigns.wargame.blanks import AHex
from campaigns.wargame.hexes import Hex
from campaigns.wargame.play import Effect, Fact
from campaigns.wargame.traces import TraceKind
from campaigns.wargame.units import id_order

DETECTION_RANGE = 2


@order("search {hex}", rule="14.0", frequency=4, on_screen=True)
class Search(IceWarOrder):
    hex: Annotated[Hex, AHex(offers=lambda view: view.map if idle_satellites(view) else ())]
    stages = (Stage.SEARCH,)

    def check(self, view: View) -> Effect[Play]:
        view.map.require(self.hex)
        if not (satellites := idle_satellites(view)):
            raise Illegal(
                "You have no satellite left to search with this turn (rule 14.0). Say done."
            )
        return partial(self._search, satellite=satellites[0].id)

    def caption(self, view: View) -> tuple[str, str]:
        return f"Around {self.hex}", ""

    def _search(self, play: Play, satellite: str) -> None:
        state, area = play.state, play.state.map.within(self.hex, 1)
        record(state.unit(satellite), searched=True)
        state.searched.append(self.hex)
        play.trace(TraceKind.SEARCH, Side.US, area)
        play.could_reveal = True
        found = state.stack_hex in area
        text = f"A US satellite searches around {self.hex}{'' if found else ' and finds nothing'}."
        play.say(Fact.WORK, text, Side.US, self.hex)
        if found:
            locate(play, "by satellite (rule 13.2 G)")
        if not state.stack:
            state.agenda.append(END_PHASE)


@order("detach {unit}", rule="13.3", frequency=0.1, on_screen=True)
class Detach(UnitOrder):
    stages = (Stage.MOVE,)

    def check(self, view: View) -> Effect[Play]:
        piece = view.mine(self.unit)
        if piece not in view.stack:
            raise Illegal(
                f"{piece.id} is not in a hidden stack, so it cannot leave one (rule 13.3)."
            )
        if piece.leads_stack:
            raise Illegal(
                "The stack is wherever the Command Sled is (rule 13.1). Detach the others."
            )

        def effect(play: Play) -> None:
            split_off(play, play.state.unit(piece.id))
            warning = "Move it or the stack, or the stack is located when the phase ends."
            entry = f"{piece.id} will enter the map by itself, in plain sight."
            play.tell(Side.ESA, Fact.WORK, warning if piece.hex else entry)

        return effect

    def caption(self, view: View) -> tuple[str, str]:
        return "Leave the stack", "It stays here, in plain sight"


@order("reveal {unit}", rule="20.3", frequency=0.05, on_screen=True)
class Reveal(UnitOrder):
    """An outpost may turn up in the enemy's turn too."""

    at_any_time = True

    def check(self, view: View) -> Effect[Play]:
        piece = view.mine(self.unit)
        if piece.side is not Side.US or not piece.hidden or not piece.hex:
            raise Illegal(f"{piece.id} is not a face-down US unit on the map (rule 20.3).")
        if piece.activity.delayed and not view.terms.options.us_secrecy:
            raise Illegal(f"{piece.id} arrived on a 3, and turns up as your turn ends (rule 17.4).")
        is_own_move = view.may_act and not view.question
        if not is_own_move and (piece.type is not Kind.OUTPOST or view.stage is Stage.PREPARE):
            raise Illegal(
                "Only an outpost turns up while you wait, once the raid has begun (rule 20.3)."
            )

        def effect(play: Play) -> None:
            unit = play.state.unit(piece.id)
            if view.stage is Stage.PREPARE:
                unit.hidden = False
                play.tell(Side.US, Fact.SETUP, f"{unit.id} will start face-up.")
            else:
                turn_up(play, unit)
                play.revealed = not is_own_move

        return effect

    def caption(self, view: View) -> tuple[str, str]:
        piece = view.mine(self.unit)
        return label(view, piece), f"at {piece.hex}"


@order("conceal {unit}", rule="20.1", frequency=0.3, on_screen=True)
class Conceal(UnitOrder):
    stages = (Stage.MOVE, Stage.PREPARE)

    def check(self, view: View) -> Effect[Play]:
        piece = view.mine(self.unit)
        if piece.side is not Side.US or not view.terms.options.us_secrecy:
            raise Illegal(
                "Only US units turn face-down, and only with the option us_secrecy (rule 20.0)."
            )
        if piece.type is Kind.VERTOL:
            raise Illegal("A VERTOL is always face-up (rule 20.1).")
        if piece.hidden or not piece.hex:
            raise Illegal(f"{piece.id} is not face-up on the map (rule 20.1).")
        done = piece.activity
        if piece.hex in view.controlled or ((done.moved or done.unloaded) and not done.began_clear):
            raise Illegal(
                f"{piece.id} may turn down only if it began this phase clear of the ESA, and is"
                " clear of it now (rule 20.1)."
            )

        def effect(play: Play) -> None:
            unit = play.state.unit(piece.id)
            unit.hidden, unit.cargo_seen = True, False
            if view.stage is Stage.PREPARE:
                play.tell(Side.US, Fact.SETUP, f"{unit.id} will start face-down.")
            else:
                play.say(Fact.WORK, f"{unit.id} turns face-down at {unit.hex}.", Side.US, unit.hex)

        return effect

    def caption(self, view: View) -> tuple[str, str]:
        return "Start face-down" if view.stage is Stage.PREPARE else "Turn face-down", ""


def locate(play: Play, how: str) -> None:
    """Put the whole stack on the map, for good (13.5)."""
    state = play.state
    stack, hex = state.stack, state.stack_hex
    play.show(stack)
    stack.sort(key=lambda unit: id_order(unit.id))
    text = f"The ESA stack is located at {hex}, {how}: {play.titled(stack)}."
    play.say(Fact.DISCOVERY, text, Side.ESA, hex, notable=True)
    state.clue, state.trail = None, []
    play.revealed = True


def is_controlled(state: State, hex: Hex, by: Side) -> bool:
    """Whether the hex is in a zone of control of this side's (8.0)."""
    return any(unit.type is not Kind.VERTOL for unit in state.near(hex, by))


def note_who_begins_clear(state: State) -> None:
    """A passenger begins where its transport does. The hidden stack must not count (20.1)."""
    is_moving = state.now.side == Side.US and state.now.phase == Stage.MOVE
    if not (is_moving and state.terms.options.us_secrecy):
        return
    for unit in state.army(Side.US):
        if unit.hex and all(enemy.hidden for enemy in state.near(unit.hex, Side.ESA)):
            for one in filter(None, (unit, unit.cargo)):
                record(one, began_clear=True)


def make_contact(play: Play) -> None:
    """Whatever stands beside an enemy is seen (13.2 A, 20.1)."""
    state = play.state
    if (hex := state.stack_hex) and is_controlled(state, hex, Side.US):
        locate(play, "beside a US unit (rule 13.2 A)")
    for unit in state.army(Side.US):
        if unit.hidden and unit.hex and state.near(unit.hex, Side.ESA):
            turn_up(play, unit)
            play.revealed = True


def notice_entry(play: Play, hex: Hex) -> None:
    """Test the hex that the stack has just entered (13.2 B and C)."""
    state = play.state
    watchers = state.near(hex, Side.US, DETECTION_RANGE)
    if any(unit.type is Kind.OUTPOST and not unit.hidden for unit in watchers):
        locate(play, "by an outpost (rule 13.2 B)")
    elif any(state.map[it] == Terrain.OILFIELD for it in state.map.within(hex, 1)):
        locate(play, "beside an oilfield (rule 13.2 C)")


def notice_company(play: Play) -> None:
    """A located unit in the stack's hex gives it away (13.2 D)."""
    state = play.state
    if (hex := state.stack_hex) and any(not it.hidden for it in state.near(hex, Side.ESA, 0)):
        locate(play, "with a located unit (rule 13.2 D)")


def exposure(view: View) -> dict[Hex, str]:
    """Each hex in which the ESA can foresee that its stack would be located, and by what."""
    causes = dict.fromkeys(beside_oilfields(view.map), "an oilfield")
    for piece in view.units.values():
        if piece.hex and not piece.hidden and piece.type is Kind.OUTPOST:
            causes |= dict.fromkeys(piece.hex.within(DETECTION_RANGE), "an outpost")
        elif piece.hex and not piece.hidden and piece.side is Side.ESA:
            causes[piece.hex] = "your located unit"
    return causes | dict.fromkeys(view.controlled, "a US unit")


def split_off(play: Play, unit: Unit) -> None:
    """The unit appears where it leaves the stack (13.3), or will as it enters the map."""
    unit.hidden = False
    if unit.hex:
        play.show([unit])
        text = f"{play.titled([unit])} leaves the hidden stack at {unit.hex}."
        play.say(Fact.DISCOVERY, text, Side.ESA, unit.hex)
        play.state.clue = Clue(unit.hex, play.state.now.turn)


def idle_satellites(view: View) -> list[Piece]:
    return [it for it in view.having(Side.US, Kind.SATELLITE) if not it.activity.searched]


def turn_outposts_up(play: Play) -> None:
    outposts = [it for it in play.state.having(Kind.OUTPOST) if it.hidden and it.hex]
    for unit in sorted(outposts, key=lambda unit: str(unit.hex)):
        turn_up(play, unit)
        play.revealed = True


def turn_up(play: Play, unit: Unit) -> None:
    play.show([unit])
    text = f"A face-down unit at {unit.hex} turns up: {play.titled([unit])}."
    play.say(Fact.DISCOVERY, text, Side.US, unit.hex)
