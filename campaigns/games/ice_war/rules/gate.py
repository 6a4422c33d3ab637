"""Which order is allowed when, and which rule carries it out."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from campaigns.core.dice import Dice
from campaigns.core.errors import Illegal
from campaigns.core.names import listing
from campaigns.core.rules import Outcome
from campaigns.games.ice_war import orders
from campaigns.games.ice_war.model.chart import Side
from campaigns.games.ice_war.model.doctrine import POLICIES, Topic, topics
from campaigns.games.ice_war.model.state import SEQUENCE, Stage, State
from campaigns.games.ice_war.orders import Act, Order, Verb
from campaigns.games.ice_war.rules import secrecy, sequence, victory
from campaigns.games.ice_war.rules.combat import attacks, missiles
from campaigns.games.ice_war.rules.forces import deployment, purchase
from campaigns.games.ice_war.rules.movement import detours, mobility, transport, travel, vertols
from campaigns.games.ice_war.rules.play import Play
from campaigns.games.ice_war.view import View, build_view
from campaigns.wargame.orders import Done, Move

Handler = Callable[[Play, View, Any], None]


@dataclass(frozen=True)
class _Rule:
    carry_out: Handler
    stages: tuple[Stage, ...]


def _call_off(play: Play, view: View, order: orders.CallOff) -> None:
    if view.side is not Side.ESA:
        raise Illegal("Only the ESA can call off the raid (rule 5.0).")
    victory.finish(play, "The ESA calls off the raid.")


def _move(play: Play, view: View, order: Move) -> None:
    """Before play, moving a unit is placing it."""
    if view.stage is Stage.PREPARE:
        deployment.place(play, view, orders.Place(order.unit, order.path[-1]))
    else:
        travel.move(play, view, order)


def _search(play: Play, view: View, order: orders.Search) -> None:
    secrecy.search(play, view, order)
    if not play.state.stack:
        sequence.advance(play)


_IN_PLAY = (Stage.MISSILE, Stage.SEARCH, Stage.MOVE, Stage.FIRE)
_BEFORE_PLAY = (Stage.PREPARE,)
_MOVING = (Stage.MOVE,)
_RULES: dict[object, _Rule] = {
    orders.Buy: _Rule(purchase.buy, _BEFORE_PLAY),
    orders.Sell: _Rule(purchase.sell, _BEFORE_PLAY),
    orders.Force: _Rule(deployment.take_force, _BEFORE_PLAY),
    orders.Deploy: _Rule(deployment.deploy, _BEFORE_PLAY),
    orders.Place: _Rule(deployment.place, _BEFORE_PLAY),
    orders.Launch: _Rule(missiles.launch, (Stage.MISSILE,)),
    Verb.CANCEL: _Rule(missiles.cancel, (Stage.MISSILE,)),
    orders.Transfer: _Rule(missiles.transfer, (Stage.MISSILE, *_MOVING, *_BEFORE_PLAY)),
    orders.Search: _Rule(_search, (Stage.SEARCH,)),
    Move: _Rule(_move, (*_MOVING, *_BEFORE_PLAY)),
    orders.Load: _Rule(transport.load, (*_MOVING, *_BEFORE_PLAY)),
    Verb.UNLOAD: _Rule(transport.unload, (*_MOVING, *_BEFORE_PLAY)),
    Verb.DETACH: _Rule(secrecy.detach, _MOVING),
    Verb.EXIT: _Rule(travel.leave_map, _MOVING),
    Verb.SHOOT: _Rule(vertols.shoot, _MOVING),
    Verb.CONCEAL: _Rule(secrecy.conceal, (*_MOVING, *_BEFORE_PLAY)),
    Verb.REVEAL: _Rule(secrecy.reveal, (*_IN_PLAY, *_BEFORE_PLAY)),
    orders.Assault: _Rule(attacks.attack, (Stage.FIRE,)),
    orders.CallOff: _Rule(_call_off, _IN_PLAY),
    Done: _Rule(sequence.done, (*_IN_PLAY, *_BEFORE_PLAY)),
}
_WHEN = {
    Stage.PREPARE: "the choice of forces (rule 4.0)",
    Stage.MISSILE: "your Missile Phase (rule 6.0)",
    Stage.SEARCH: "the Satellite Search Phase, while the ESA is hidden (rule 6.0)",
    Stage.MOVE: "your Movement Phase (rule 6.0)",
    Stage.FIRE: "your Combat Phase (rule 6.0)",
}


def _intercept(play: Play, view: View, order: orders.Intercept) -> None:
    missiles.intercept(play, view, order)
    sequence.advance(play)


_ANSWERS: dict[Topic, dict[object, Handler]] = {
    Topic.LOSSES: {orders.Lose: attacks.lose},
    Topic.ANTIMISSILES: {orders.Intercept: _intercept},
    Topic.VERTOLS: {Verb.SHOOT: travel.answer_vertol, Verb.SPARE: travel.answer_vertol},
}
_HOW_TO_ANSWER = {
    Topic.LOSSES: 'choose your losses (rule 10.1), with "lose" and their names',
    Topic.ANTIMISSILES: 'answer the missiles (rule 12.3.3), with "intercept" and hexes, or "none"',
    Topic.VERTOLS: 'decide about the VERTOL (rule 18.3), with "shoot" or "spare" and its name',
}


def phase_title(view: View) -> str:
    return "Choice of forces" if view.stage is Stage.PREPARE else SEQUENCE.phase(view.now).title


def standing_topics(view: View) -> list[Topic]:
    return topics(view.side, view.terms.options.learning, view.terms.options.us_secrecy)


def apply(state: State, seat: str, order: Order, dice: Dice) -> Outcome:
    if state.result:
        raise Illegal(f"The game is over. {state.result.reason}")
    view, play = build_view(state, seat), Play(state, dice)
    if isinstance(order, Move) and sequence.may_go_straight_to_moving(state, view):
        # A faulty move is refused before any phase has passed.
        detours.path_of(view, mobility.party(view, order.unit), order)
        while state.now.phase != Stage.MOVE:
            sequence.advance(play)
        view = build_view(state, seat)
    _handler(view, order)(play, view, order)
    victory.check_sudden_end(play)
    return Outcome(play.events, play.could_reveal, play.revealed)


def _handler(view: View, order: Order) -> Handler:
    if isinstance(order, orders.Standing):
        return _set_standing
    key = order.verb if isinstance(order, Act) else type(order)
    if view.side not in view.acting:
        raise Illegal(
            f"The game is waiting for the {view.side.enemy.name} (rule 6.0)."
            " Until then you can only change your standing orders."
        )
    if view.question:
        if key not in _ANSWERS[view.question.topic]:
            raise Illegal(f"First {_HOW_TO_ANSWER[view.question.topic]}.")
        return _ANSWERS[view.question.topic][key]
    if key not in _RULES:
        raise Illegal("That order answers a question, and none is being asked (rule 6.0).")
    if view.stage not in (stages := _RULES[key].stages):
        raise Illegal(
            f"That order belongs in {_WHEN[stages[0]]}. This is the {phase_title(view)};"
            ' "done" ends it.'
        )
    _require_room_first(view, order)
    return _RULES[key].carry_out


def _require_room_first(view: View, order: Order) -> None:
    """A hex over the stacking limit is put right before anything else happens (9.0)."""
    if not (hex := mobility.crowded(view)):
        return
    if isinstance(order, Move) and mobility.party(view, order.unit).hex == hex:
        return
    if not (isinstance(order, orders.Load) and view.mine(order.transport).hex == hex):
        raise Illegal(f"{hex} is over the limit of three (rule 9.0). Load a unit or move one out.")


def _set_standing(play: Play, view: View, order: orders.Standing) -> None:
    if order.topic not in (allowed := standing_topics(view)):
        raise Illegal(f"In this game your standing orders cover only {listing(allowed)}.")
    doctrines = play.state.doctrines
    doctrines[view.side] = doctrines[view.side].changed(order.topic, order.policy)
    play.tell(view.side, f"Standing order: {POLICIES[order.topic][order.policy]}.")
