"""Which rule answers each order, and the road that every order takes."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from campaigns.core.dice import Dice
from campaigns.core.errors import Illegal, Refusal
from campaigns.core.rules import Outcome
from campaigns.games.ogre import orders
from campaigns.games.ogre.model.state import STAGE_TITLES, Policy, Riders, State, View, sight
from campaigns.games.ogre.orders import Order, Standing
from campaigns.games.ogre.rules import artillery_drone, drones, mines, sequence, victory
from campaigns.games.ogre.rules.combat import overrun, salvos
from campaigns.games.ogre.rules.deployment import forces, placing, suggestion
from campaigns.games.ogre.rules.movement import march, regrouping
from campaigns.games.ogre.rules.play import Deed, Play
from campaigns.games.ogre.rules.tasks import catalogue
from campaigns.wargame.dilemmas import Dilemma
from campaigns.wargame.orders import Attack, Done, Move

POLICIES: dict[Policy | Riders, str] = {
    Policy.ASK: "you fire every round of every overrun yourself",
    Policy.DEFEND: "the referee fights overruns for you in the enemy's turn",
    Policy.AUTO: "the referee fights all overruns for you",
    Riders.DISMOUNT: "your riders get off when an overrun begins",
    Riders.STAY: "your riders stay aboard in an overrun",
}


def _standing(view: View, order: Standing) -> Deed:
    def deed(play: Play) -> None:
        kept, policy = play.state.reserves[view.side], order.policy
        play.state.reserves[view.side] = (
            replace(kept, riders=policy)
            if isinstance(policy, Riders)
            else replace(kept, policy=policy)
        )
        play.whisper(view.side, f"From now on, {POLICIES[order.policy]}.")

    return deed


_RULES: dict[type, Callable[[View, Any], Deed]] = {
    orders.Suggest: suggestion.suggest,
    orders.Force: forces.choose,
    orders.Buy: forces.buy,
    orders.Sell: forces.sell,
    orders.Stock: forces.stock,
    orders.Place: placing.place,
    orders.LayMine: placing.lay_mine,
    orders.Hide: placing.hide,
    orders.Lift: placing.lift,
    Move: march.move,
    orders.OffRoad: march.move,
    orders.Exit: march.leave,
    orders.Ram: march.ram,
    orders.Storm: march.storm,
    orders.Fight: overrun.fight_out,
    orders.Mount: regrouping.mount,
    orders.Dismount: regrouping.dismount,
    orders.Split: regrouping.split,
    orders.Join: regrouping.join,
    orders.Haul: regrouping.haul,
    orders.Unpack: artillery_drone.unpack,
    orders.Safe: mines.make_safe,
    orders.Control: drones.control,
    orders.Release: drones.release,
    Attack: salvos.attack,
    orders.Task: catalogue.task,
    Standing: _standing,
    Done: sequence.done,
}


def check(view: View, order: Order) -> Deed:
    if view.result:
        raise Illegal(f"The game is over. {view.result.reason}")
    if not view.may_act and not isinstance(order, Standing):
        what = "fire round in an overrun" if view.overrun else STAGE_TITLES[view.stage]
        raise Illegal(
            f"It is the {view.acting}'s {what} (rule 4.02). Meanwhile you can give only standing"
            " orders."
        )
    return _RULES[type(order)](view, order)


def is_legal(view: View, order: Order) -> bool:
    try:
        check(view, order)
    except Refusal:
        return False
    return True


def dilemma(view: View, order: Order) -> Dilemma | None:
    """The choice of ways that the order would be answered with, if any."""
    if mines.has_secret_mines(view, view.side):
        try:
            check(view, order)
        except Refusal as refusal:
            return refusal if isinstance(refusal, Dilemma) else None
    return None


def apply(state: State, seat: str, order: Order, dice: Dice) -> Outcome:
    deed = check(sight(state, seat), order)
    deed(play := Play(state, dice))
    if not isinstance(order, Standing):
        settle(play)
    return Outcome(play.events, play.could_reveal, play.revealed)


def settle(play: Play) -> None:
    """Fight what needs no player, and see whether the game is over."""
    overrun.proceed(play)
    play.state.result = play.state.result or victory.verdict(play.state)
