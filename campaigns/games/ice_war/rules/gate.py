"""Which order is allowed when. Names are kept as typed, to be looked up in the seat's view."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, ClassVar, Self

from campaigns.core.errors import Illegal
from campaigns.games.ice_war.model.doctrine import Topic
from campaigns.games.ice_war.model.state import Stage
from campaigns.games.ice_war.model.terms import LEARNING_STACK
from campaigns.games.ice_war.rules.blanks import AUnit
from campaigns.games.ice_war.rules.play import Play
from campaigns.games.ice_war.view import View
from campaigns.wargame.gate import WargameOrder
from campaigns.wargame.hexes import Hex

IN_PLAY = (Stage.MISSILE, Stage.SEARCH, Stage.MOVE, Stage.FIRE)
_WHEN: dict[str, str] = {
    Stage.PREPARE: "the choice of forces (rule 4.0)",
    Stage.MISSILE: "your Missile Phase (rule 6.0)",
    Stage.SEARCH: "the Satellite Search Phase, while the ESA is hidden (rule 6.0)",
    Stage.MOVE: "your Movement Phase (rule 6.0)",
    Stage.FIRE: "your Combat Phase (rule 6.0)",
}
_HOW_TO_ANSWER: dict[object, str] = {
    Topic.LOSSES: 'choose your losses (rule 10.1), with "lose" and their names',
    Topic.ANTIMISSILES: 'answer the missiles (rule 12.3.3), with "intercept" and hexes, or "none"',
    Topic.VERTOLS: 'decide about the VERTOL (rule 18.3), with "shoot" or "spare" and its name',
}


class IceWarOrder(WargameOrder[View, Play]):
    makes_room: ClassVar[bool] = False
    """It may relieve a crowded hex, so its own check calls `require_room`."""

    @classmethod
    def admit(cls, view: View) -> None:
        super().admit(view)
        if not cls.at_any_time and not cls.makes_room:
            require_room(view)

    @classmethod
    def not_your_move(cls, view: View) -> str:
        return (
            f"The game is waiting for the {view.side.enemy.name} (rule 6.0)."
            " Until then you can only change your standing orders."
        )

    @classmethod
    def answer_first(cls, view: View) -> str:
        return f"First {_HOW_TO_ANSWER[view.asked]}."

    @classmethod
    def out_of_phase(cls, view: View) -> str:
        if not cls.stages:
            return "That order answers a question, and none is being asked (rule 6.0)."
        when = _WHEN[next(iter(cls.stages))]
        return f'That order belongs in {when}. This is the {view.phase_title}; "done" ends it.'


@dataclass(frozen=True)
class UnitOrder(IceWarOrder):
    """A verb and a unit, by default any of the seat's own."""

    unit: Annotated[str, AUnit("a unit")]

    @classmethod
    def candidates(cls, view: View) -> Iterable[Self]:
        return (cls(piece.id) for piece in view.own)


def crowding_fault(view: View, relieved: Hex | None = None) -> str | None:
    if view.crowded in (None, relieved):
        return None
    is_one_over = len(view.own_at(view.crowded)) == LEARNING_STACK + 1
    remedy = "Load a unit or move one out" if is_one_over else "Load a unit, then move one out"
    return f"{view.crowded} is over the limit of three (rule 9.0). {remedy}."


def require_room(view: View, relieved: Hex | None = None) -> None:
    """A hex over the stacking limit is put right before anything else happens (9.0)."""
    if fault := crowding_fault(view, relieved):
        raise Illegal(fault)
