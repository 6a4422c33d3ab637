"""The base of Olympica's orders, which says why this is not the moment for one (6.0)."""

from typing import TypeVar

from campaigns.core.names import listing
from campaigns.games.olympica.model import phases
from campaigns.games.olympica.model.agenda import (
    Question,
    WhereToRetreat,
    WhetherToCompel,
    WhetherToRetreat,
    WhichToLose,
)
from campaigns.games.olympica.rules.play import Play
from campaigns.games.olympica.view import View
from campaigns.wargame.gate import WargameOrder

Asked = TypeVar("Asked", bound=Question)

_USAGE = {
    WhereToRetreat: "Write retreat HEX, or retreat alone to let the referee pick (rule 12.3).",
    WhetherToRetreat: "Write stay or retreat; the enemy picks the hex (rule 12.3.2).",
    WhichToLose: "Write lose UNIT [UNIT ...] (rule 12.6).",
    WhetherToCompel: "Write compel UNIT HEX, or done to let the drops land (rule 14.2).",
}


class OlympicaOrder(WargameOrder[View, Play]):
    @classmethod
    def not_your_move(cls, view: View) -> str:
        task = demand(view.question) if view.question else "finish it"
        return (
            f"It is the {phases.title(view.now)}, and the {view.acting.label} must {task}"
            " (rule 6.0). Meanwhile you can change your standing orders."
        )

    @classmethod
    def answer_first(cls, view: View) -> str:
        assert view.question
        return f"First {demand(view.question)}. {_USAGE[type(view.question)]}"

    @classmethod
    def out_of_phase(cls, view: View) -> str:
        now, verb = f"It is the {phases.title(view.now)}", cls.form.verb
        homes = [
            phase.title
            for phase in (*phases.OPENING.phases, *phases.GAME_TURN.phases)
            if phase.side == view.side and phase.name in cls.stages
        ]
        if not homes:
            return f"{now}, and nothing calls for the {view.side.label} to {verb} (rule 6.0)."
        return (
            f"{now}, and {verb} belongs in your {listing(homes, 'or')} (rule 6.0)."
            " End this phase with done."
        )


def open_question(view: View, kind: type[Asked]) -> Asked:
    """For an answer that has passed the gate."""
    assert isinstance(view.question, kind)
    return view.question


def demand(question: Question) -> str:
    match question:
        case WhereToRetreat():
            return f"choose where {question.unit} retreats"
        case WhetherToRetreat():
            return f"choose whether {question.unit} stays underground or retreats"
        case WhichToLose():
            return f"choose {question.owed} strength to lose from {listing(question.units)}"
        case WhetherToCompel():
            return "choose whether to compel a drop"
