"""Sends an order to its rule, if this is the seat's moment to give it."""

from collections.abc import Callable, Mapping
from typing import Any

from campaigns.core.errors import Illegal
from campaigns.core.names import listing
from campaigns.games.olympica import orders
from campaigns.games.olympica.model import phases
from campaigns.games.olympica.model.agenda import EndPhase, Land, WhetherToCompel
from campaigns.games.olympica.model.phases import DROPPING, Stage
from campaigns.games.olympica.model.pieces import Side
from campaigns.games.olympica.model.terms import POLICIES
from campaigns.games.olympica.rules import (
    agenda,
    compulsion,
    drops,
    lifters,
    movement,
    reinforcements,
    stacking,
    tunnels,
)
from campaigns.games.olympica.rules.combat import combat_results
from campaigns.games.olympica.rules.play import Play
from campaigns.games.olympica.setup import deployment, suggestions
from campaigns.games.olympica.view import View
from campaigns.wargame.orders import Attack, Done

_Rules = Mapping[type, Callable[[Play, View, Any], None]]

_DROPS: _Rules = {
    orders.Suggest: suggestions.aim_drops,
    orders.Declare: drops.declare,
    orders.Recall: drops.recall,
}
_RULES: Mapping[Stage, _Rules] = {
    Stage.FORCES: {orders.Substitute: deployment.substitute},
    Stage.SETUP: {
        orders.Suggest: suggestions.set_up,
        orders.Place: deployment.place,
        orders.Recall: deployment.recall,
        orders.Dig: tunnels.dig,
        orders.Substitute: deployment.substitute,
    },
    Stage.INITIAL_DROP: _DROPS,
    Stage.COMPULSION: {orders.Compel: compulsion.compel},
    Stage.TUNNEL: {orders.Dig: tunnels.dig},
    Stage.REINFORCEMENT: {orders.Enter: reinforcements.enter},
    Stage.DROP: _DROPS,
    Stage.MOVE: {
        orders.Move: movement.move,
        orders.Leave: movement.leave,
        orders.Lift: lifters.lift,
        orders.Evacuate: lifters.evacuate,
        orders.Drill: tunnels.drill,
        orders.Reveal: deployment.reveal,
    },
    Stage.FIRE: {Attack: combat_results.attack, orders.Demolish: tunnels.demolish},
    Stage.SECOND_MOVE: {orders.Move: movement.move, orders.Leave: movement.leave},
}


def carry_out(play: Play, seat: Side, order: orders.Order) -> None:
    view = play.view(seat)
    if view.result:
        raise Illegal(f"The game is over. {view.result.reason}")
    if isinstance(order, orders.SetStanding):
        _set_standing(play, view, seat, order)
        return
    if seat is not view.acting:
        task = agenda.wording(view.question) if view.question else "finish it"
        raise Illegal(
            f"It is the {phases.title(view.now)}, and the {view.acting.label} must {task}"
            " (rule 6.0). Meanwhile you can change your standing orders."
        )
    if view.question:
        agenda.answer(play, view, view.question, order)
    elif isinstance(order, Done):
        _finish(play, view)
    elif rule := _RULES[view.stage].get(type(order)):
        rule(play, view, order)
    else:
        raise Illegal(_out_of_phase(view, order))
    agenda.run(play)


def _set_standing(play: Play, view: View, seat: Side, order: orders.SetStanding) -> None:
    if order.matter not in view.standing:
        raise Illegal("Only the Web compels drops (rule 14.2).")
    play.state.standing[seat][order.matter] = order.policy
    play.whisper(seat, f"Standing order: {POLICIES[order.matter][order.policy]}.")


def _finish(play: Play, view: View) -> None:
    if view.stage is Stage.SETUP:
        deployment.require_complete(view)
    stacking.enforce(play, view)
    play.first(EndPhase())
    if view.stage in DROPPING and view.drops:
        play.first(Land())
        if drops.may_be_compelled(play.view()):
            play.probed = True
            play.first(WhetherToCompel())


def _out_of_phase(view: View, order: orders.Order) -> str:
    verb = str(order).split()[0]
    now = f"It is the {phases.title(view.now)}"
    sequence = (*phases.OPENING.phases, *phases.GAME_TURN.phases)
    homes = [
        phase.title
        for phase in sequence
        if phase.side == view.side and type(order) in _RULES[Stage(phase.name)]
    ]
    if not homes:
        return f"{now}, and nothing calls for the {view.side.label} to {verb} (rule 6.0)."
    return (
        f"{now}, and {verb} belongs in your {listing(homes, 'or')} (rule 6.0)."
        " End this phase with done."
    )
