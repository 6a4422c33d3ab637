"""Shooting down VERTOLs (18.3, 18.4)."""

from collections.abc import Iterable
from typing import Self

from campaigns.core.errors import Illegal
from campaigns.core.orders.order import order
from campaigns.games.ice_war.model.chart import Kind, Side
from campaigns.games.ice_war.model.doctrine import Policy, Topic
from campaigns.games.ice_war.model.state import Question, Stage, State, Unit
from campaigns.games.ice_war.rules.gate import UnitOrder
from campaigns.games.ice_war.rules.play import Play
from campaigns.games.ice_war.rules.secrecy import locate, make_contact
from campaigns.games.ice_war.view import Piece, View
from campaigns.wargame.hexes import Hex
from campaigns.wargame.play import Effect, Fact
from campaigns.wargame.units import id_order


class _VertolOrder(UnitOrder):
    answers = (Topic.VERTOLS,)

    @classmethod
    def candidates(cls, view: View) -> Iterable[Self]:
        return (cls(piece.id) for piece in view.having(view.side.enemy, Kind.VERTOL))

    def vertol(self, view: View) -> Piece:
        piece = view.piece(self.unit)
        if view.question and piece.id not in view.question.units:
            raise Illegal(f"The VERTOL in question is {view.question.units[0]} (rule 18.3).")
        hexes = {beside for it in view.own if it.hex for beside in it.hex.within(1)}
        if piece not in view.having(view.side.enemy, Kind.VERTOL) or piece.hex not in hexes:
            raise Illegal(
                f"{piece.id} is not an enemy VERTOL in or beside a hex of yours (rule 18.3)."
            )
        return piece


@order("shoot {unit}", rule="18.3", help=["shoot VERTOL"], on_screen=True)
class Shoot(_VertolOrder):
    stages = (Stage.MOVE,)

    def check(self, view: View) -> Effect[Play]:
        vertol = self.vertol(view)

        def effect(play: Play) -> None:
            play.state.agenda.clear()  # The rest of its flight goes with any question.
            destroy(play, play.state.unit(vertol.id))

        return effect

    def caption(self, view: View) -> tuple[str, str]:
        return "Shoot it down" if view.question else f"Shoot down {self.unit}", ""


@order("spare {unit}", rule="18.3", help=["spare VERTOL"], on_screen=True)
class Spare(_VertolOrder):
    def check(self, view: View) -> Effect[Play]:
        vertol = self.vertol(view)

        def effect(play: Play) -> None:
            del play.state.agenda[0]
            play.say(Fact.QUESTION, f"The ESA lets {vertol.id} pass.", Side.ESA)

        return effect

    def caption(self, view: View) -> tuple[str, str]:
        return "Let it pass", ""


def gunners(state: State, vertol: Unit) -> list[Unit]:
    """The ESA units in or beside its hex."""
    return state.near(vertol.hex, Side.ESA) if vertol.hex else []


def destroy(play: Play, vertol: Unit) -> None:
    """Located units do it if they can, which keeps the stack hidden."""
    if all(unit.hidden for unit in gunners(play.state, vertol)):
        locate(play, "as it fires on a VERTOL (rule 13.2 E)")
        make_contact(play)
    play.eliminate([vertol], f"Shot down at {vertol.hex}", vertol.hex)
    play.revealed = True


def fly_past(play: Play, vertol: Unit) -> bool:
    """A VERTOL has entered a hex. Says whether it may fly on."""
    state = play.state
    near, policy = gunners(state, vertol), state.doctrines[Side.ESA].vertols
    in_sight = any(not unit.hidden for unit in near)
    # What the ESA's standing order does is itself a secret, so the move cannot be taken back.
    play.could_reveal |= in_sight
    if in_sight and policy is Policy.ASK:
        state.agenda.append(Question(Topic.VERTOLS, Side.ESA, (vertol.id,)))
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


def _shoots(policy: Policy, hidden: bool) -> bool:
    return policy is Policy.ALWAYS or (policy is Policy.LOCATED and not hidden)
