"""Standing orders, and the answers that they give in a player's place."""

from collections.abc import Iterable, Sequence

from campaigns.core.errors import Illegal
from campaigns.core.names import capitalized
from campaigns.core.orders.order import order
from campaigns.games.olympica.model.agenda import (
    Question,
    WhereToRetreat,
    WhetherToCompel,
    WhetherToRetreat,
    WhichToLose,
)
from campaigns.games.olympica.model.pieces import Side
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

_WEB_ONLY = {
    Topic.DROPS: "Only the Web compels drops (rule 14.2).",
    Topic.IDLE: "The U.N.'s empty phases always pass by themselves (rule 6.0).",
}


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
            raise Illegal(_WEB_ONLY[self.topic])

        def keep(play: Play) -> None:
            play.state.standing[seat][self.topic] = self.policy
            play.tell(seat, Fact.STANDING_ORDER, f"Standing order: {self.meaning}.")

        return keep

    def caption(self, view: View) -> tuple[str, str]:
        return capitalized(self.meaning), ""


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
            least = _least_losses(view, question, question.units)
            asks = standing[Topic.LOSSES] is Policy.ASK and len(least.units) < len(question.units)
            asks = asks or not set(least.units) <= set(_expendable(view, question))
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
            return _least_losses(view, question, _expendable(view, question))
        case WhetherToCompel():
            return compulsion.worst_shift(view) or Done()


def _expendable(view: View, question: WhichToLose) -> Sequence[str]:
    """All but a raider that holds the Generator, if the others can pay without it."""
    held = view.generator.spot if view.generator and view.seat is Side.UN else None
    others = [id for id in question.units if view.units[id].spot != held]
    return others if combat_results.still_owed(view, others) <= 0 else question.units


def _least_losses(view: View, question: WhichToLose, among: Sequence[str]) -> Lose:
    units = [view.units[id] for id in among]
    return Lose(tuple(it.id for it in combat_results.least_losses(view, units, question.owed)))
