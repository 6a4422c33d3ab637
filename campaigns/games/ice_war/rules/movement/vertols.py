"""Shooting down VERTOLs (18.3, 18.4)."""

from campaigns.core.errors import Illegal
from campaigns.games.ice_war.model.chart import Kind, Side
from campaigns.games.ice_war.model.doctrine import Policy, Topic
from campaigns.games.ice_war.model.state import Question, State, Unit
from campaigns.games.ice_war.orders import Act
from campaigns.games.ice_war.rules.play import Play
from campaigns.games.ice_war.rules.secrecy import locate, make_contact
from campaigns.games.ice_war.view import Piece, View
from campaigns.wargame.hexes import Hex
from campaigns.wargame.units import id_order


def gunners(state: State, vertol: Unit) -> list[Unit]:
    """The ESA units in or beside its hex."""
    return state.near(vertol.hex, Side.ESA) if vertol.hex else []


def destroy(play: Play, vertol: Unit) -> None:
    """Located units do it if they can, which keeps the stack hidden."""
    if all(unit.hidden for unit in gunners(play.state, vertol)):
        locate(play, "as it fires on a VERTOL (rule 13.2 E)")
        make_contact(play)
    play.eliminate([vertol], f"Shot down at {vertol.hex}")
    play.revealed = True


def fly_past(play: Play, vertol: Unit) -> bool:
    """A VERTOL has entered a hex. Says whether it may fly on."""
    state = play.state
    near, policy = gunners(state, vertol), state.doctrines[Side.ESA].vertols
    in_sight = any(not unit.hidden for unit in near)
    # What the ESA's standing order does is itself a secret, so the move cannot be taken back.
    play.could_reveal |= in_sight
    if in_sight and policy is Policy.ASK:
        state.question = Question(Topic.VERTOLS, Side.ESA, (vertol.id,))
        play.say(f"{vertol.id} is in range at {vertol.hex}. The ESA may shoot it down.")
        return False
    if near and _shoots(policy, hidden=not in_sight):
        destroy(play, vertol)
        return False
    return True


def overrun(play: Play, mover: Unit, hex: Hex) -> None:
    """An ESA unit has entered a hex, perhaps beside VERTOLs. It may go on afterwards."""
    near = [unit for unit in play.state.near(hex, Side.US) if unit.type is Kind.VERTOL]
    for vertol in sorted(near, key=lambda unit: id_order(unit.id)):
        if _shoots(play.state.doctrines[Side.ESA].vertols, mover.hidden):
            destroy(play, vertol)


def in_range(view: View) -> list[Piece]:
    hexes = {beside for piece in view.own if piece.hex for beside in piece.hex.within(1)}
    return [it for it in view.having(view.side.enemy, Kind.VERTOL) if it.hex in hexes]


def shoot(play: Play, view: View, order: Act) -> None:
    piece = view.piece(order.unit)
    if piece not in in_range(view):
        raise Illegal(f"{piece.id} is not an enemy VERTOL in or beside a hex of yours (rule 18.3).")
    destroy(play, play.state.unit(piece.id))


def _shoots(policy: Policy, hidden: bool) -> bool:
    return policy is Policy.ALWAYS or (policy is Policy.LOCATED and not hidden)
