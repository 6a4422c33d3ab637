"""Working through the steps of an order, until a player must be asked."""

from campaigns.games.olympica.model.agenda import (
    Arrive,
    EndPhase,
    Land,
    Question,
    Settle,
    Task,
    Volley,
    WhereToRetreat,
    WhetherToRetreat,
)
from campaigns.games.olympica.rules import drops, sequence, standing
from campaigns.games.olympica.rules.combat import close_assault
from campaigns.games.olympica.rules.gate import OlympicaOrder
from campaigns.games.olympica.rules.play import Play
from campaigns.games.olympica.view import View
from campaigns.wargame.agenda import Agenda


class _Agenda(Agenda[View, Play, Task]):
    def tasks(self, play: Play) -> list[Task]:
        return play.state.agenda

    def asked_of(self, play: Play, task: Task) -> View | None:
        match task:
            case WhereToRetreat(unit=id) | WhetherToRetreat(unit=id) if id not in play.state.units:
                # An earlier retreat of the same attack ended in an assault that killed it.
                return None
        return play.view(task.side) if isinstance(task, Question) else None

    def standing_answer(self, view: View, question: Task) -> OlympicaOrder | None:
        assert isinstance(question, Question)
        return standing.standing_answer(view, question)

    def carry_out(self, play: Play, task: Task) -> None:
        match task:
            case Arrive():
                close_assault.arrive(play, task)
            case Volley():
                close_assault.volley(play, task)
            case Settle():
                close_assault.settle(play, task)
            case Land():
                drops.land(play)
            case EndPhase():
                sequence.end_phase(play)


AGENDA = _Agenda()
