"""Working through the steps of an order, by standing orders, until a player must be asked."""

from campaigns.core.errors import Illegal
from campaigns.core.names import listing
from campaigns.games.olympica.model.agenda import (
    Arrive,
    EndPhase,
    Land,
    Question,
    Settle,
    Volley,
    WhereToRetreat,
    WhetherToCompel,
    WhetherToRetreat,
    WhichToLose,
)
from campaigns.games.olympica.model.terms import Matter, Policy
from campaigns.games.olympica.orders import Compel, Lose, Order, Retreat, Stay
from campaigns.games.olympica.rules import drops, sequence
from campaigns.games.olympica.rules.combat import close_assault, combat_results, retreats
from campaigns.games.olympica.rules.play import Play
from campaigns.games.olympica.view import View
from campaigns.wargame.orders import Done


def run(play: Play) -> None:
    agenda = play.state.agenda
    while agenda:
        if question := play.state.question:
            if _is_moot(play, question):
                agenda.pop(0)
                continue
            view = play.view(question.side)
            if (order := _standing_answer(view, question)) is None:
                return
            answer(play, view, question, order)
            continue
        match task := agenda.pop(0):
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


def _is_moot(play: Play, question: Question) -> bool:
    """An earlier retreat of the same attack can end in an assault that kills the next in line."""
    if isinstance(question, WhereToRetreat | WhetherToRetreat):
        return question.unit not in play.state.units
    return False


def _standing_answer(view: View, question: Question) -> Order | None:
    """What the seat's standing orders say, or None if it has a real choice and wants to make it."""
    standing = view.standing
    match question:
        case WhereToRetreat():
            policy = standing[Matter.RETREATS]
            asks = policy is Policy.ASK or (policy is Policy.MY_TURN and view.side is view.seat)
            asks = asks and len(retreats.ranked(view, view.units[question.unit])) > 1
        case WhetherToRetreat():
            if not retreats.routes(view, view.units[question.unit]):
                return Stay()
            if standing[Matter.TUNNELS] is Policy.RETREAT:
                return Retreat()
            asks = standing[Matter.TUNNELS] is Policy.ASK
        case WhichToLose():
            spare = len(_least_losses(view, question).units) < len(question.units)
            asks = standing[Matter.LOSSES] is Policy.ASK and spare
        case WhetherToCompel():
            if standing[Matter.DROPS] is Policy.NEVER:
                return Done()
            asks = standing[Matter.DROPS] is Policy.ASK
    return None if asks else usual_answer(view, question)


def usual_answer(view: View, question: Question) -> Order:
    match question:
        case WhereToRetreat():
            return Retreat()
        case WhetherToRetreat():
            return Stay()
        case WhichToLose():
            return _least_losses(view, question)
        case WhetherToCompel():
            return drops.worst_shift(view) or Done()


def _least_losses(view: View, question: WhichToLose) -> Lose:
    units = [view.units[id] for id in question.units]
    return Lose(tuple(it.id for it in combat_results.least_losses(view, units, question.owed)))


def answer(play: Play, view: View, question: Question, order: Order) -> None:
    """Each case checks the answer before it takes the question off the agenda."""
    agenda = play.state.agenda
    match question, order:
        case WhereToRetreat() as asked, Retreat(typed):
            path = retreats.chosen(view, view.units[asked.unit], typed)
            agenda.pop(0)
            retreats.carry_out(play, asked, path)
        case WhetherToRetreat() as asked, Stay() | Retreat(()):
            agenda.pop(0)
            retreats.decide(play, asked, goes=isinstance(order, Retreat))
        case WhichToLose() as asked, Lose(ids):
            lost = combat_results.chosen_losses(view, asked, ids)
            agenda.pop(0)
            for unit in lost:
                play.eliminate(unit)
        case WhetherToCompel(), Compel() as compel:
            drops.shift(play, *drops.compelled(view, compel))
            agenda.pop(0)
        case WhetherToCompel(), Done():
            agenda.pop(0)
        case _:
            raise Illegal(f"First {wording(question)}. {_usage(question)}")


def wording(question: Question) -> str:
    match question:
        case WhereToRetreat():
            return f"choose where {question.unit} retreats"
        case WhetherToRetreat():
            return f"choose whether {question.unit} stays underground or retreats"
        case WhichToLose():
            return f"choose {question.owed} strength to lose from {listing(question.units)}"
        case WhetherToCompel():
            return "choose whether to compel a drop"


def _usage(question: Question) -> str:
    return {
        WhereToRetreat: "Write retreat HEX, or retreat alone to let the referee pick (rule 12.3).",
        WhetherToRetreat: "Write stay or retreat; the enemy picks the hex (rule 12.3.2).",
        WhichToLose: "Write lose UNIT [UNIT ...] (rule 12.6).",
        WhetherToCompel: "Write compel UNIT HEX, or done to let the drops land (rule 14.2).",
    }[type(question)]
