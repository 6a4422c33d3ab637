"""Standing orders, and the answers that they give in a player's place."""

from collections.abc import Iterable

from campaigns.core.errors import Illegal
from campaigns.core.orders.order import order
from campaigns.games.olympica.model.agenda import (
    Question,
    WhereToRetreat,
    WhetherToCompel,
    WhetherToRetreat,
    WhichToLose,
)
from campaigns.games.olympica.model.terms import POLICIES, Policy, Topic
from campaigns.games.olympica.rules import compulsion
from campaigns.games.olympica.rules.combat import combat_results, retreats
from campaigns.games.olympica.rules.combat.combat_results import Lose
from campaigns.games.olympica.rules.combat.retreats import Retreat, Stay
from campaigns.games.olympica.rules.gate import OlympicaOrder
from campaigns.games.olympica.rules.play import Play
from campaigns.games.olympica.rules.sequence import Done
from campaigns.games.olympica.view import View
from campaigns.wargame.play import Effect, Fact
from campaigns.wargame.standing import PATTERN, StandingOrder


@order(
    PATTERN, rule="6.0", help=[f"standing {'|'.join(Topic)} POLICY"], frequency=0.05, on_screen=True
)
class SetStanding(StandingOrder[View, Play], OlympicaOrder):
    policies = POLICIES

    @classmethod
    def topics(cls, view: View) -> Iterable[str]:
        return view.standing

    def check(self, view: View) -> Effect[Play]:
        seat = view.seat
        if seat is None or self.topic not in view.standing:
            raise Illegal("Only the Web compels drops (rule 14.2).")

        def keep(play: Play) -> None:
            play.state.standing[seat][self.topic] = self.policy
            play.tell(seat, Fact.STANDING_ORDER, f"Standing order: {self.meaning}.")

        return keep

    def caption(self, view: View) -> tuple[str, str]:
        return self.meaning[0].upper() + self.meaning[1:], ""


def standing_answer(view: View, question: Question) -> OlympicaOrder | None:
    """What the seat's standing orders say, or None if it has a real choice and wants to make it."""
    standing = view.standing
    match question:
        case WhereToRetreat():
            policy = standing[Topic.RETREATS]
            asks = policy is Policy.ASK or (policy is Policy.MY_TURN and view.side is view.seat)
            asks = asks and len(retreats.ranked(view, view.units[question.unit])) > 1
        case WhetherToRetreat():
            if not retreats.routes(view, view.units[question.unit]):
                return Stay()
            if standing[Topic.TUNNELS] is Policy.RETREAT:
                return Retreat()
            asks = standing[Topic.TUNNELS] is Policy.ASK
        case WhichToLose():
            spare = len(_least_losses(view, question).units) < len(question.units)
            asks = standing[Topic.LOSSES] is Policy.ASK and spare
        case WhetherToCompel():
            if standing[Topic.DROPS] is Policy.NEVER:
                return Done()
            asks = standing[Topic.DROPS] is Policy.ASK
    return None if asks else usual_answer(view, question)


def usual_answer(view: View, question: Question) -> OlympicaOrder:
    match question:
        case WhereToRetreat():
            return Retreat()
        case WhetherToRetreat():
            return Stay()
        case WhichToLose():
            return _least_losses(view, question)
        case WhetherToCompel():
            return compulsion.worst_shift(view) or Done()


def _least_losses(view: View, question: WhichToLose) -> Lose:
    units = [view.units[id] for id in question.units]
    return Lose(tuple(it.id for it in combat_results.least_losses(view, units, question.owed)))
