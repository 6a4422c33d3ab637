"""The computer player. It sees only its seat's view, and remembers nothing between orders."""

from random import Random

from campaigns.games.ice_war.computer import defender, gunnery, raider
from campaigns.games.ice_war.computer.wanderer import random_order
from campaigns.games.ice_war.model.chart import PASSENGERS, Kind, Side
from campaigns.games.ice_war.model.doctrine import Policy, Topic
from campaigns.games.ice_war.model.state import Question, Stage
from campaigns.games.ice_war.orders import (
    Act,
    Buy,
    Deploy,
    Force,
    Intercept,
    Lose,
    Order,
    Sell,
    Standing,
    Verb,
)
from campaigns.games.ice_war.rules import sequence
from campaigns.games.ice_war.rules.combat import attacks, missiles
from campaigns.games.ice_war.rules.forces import deployment, purchase
from campaigns.games.ice_war.rules.movement import mobility
from campaigns.games.ice_war.view import View
from campaigns.wargame.orders import Done


def computer_order(view: View, chance: Random) -> Order:
    if view.question:
        return _answer(view, view.question)
    if mobility.crowded(view):
        return random_order(view, chance)
    if order := _plan(view, chance):
        return order
    return random_order(view, chance) if sequence.unfinished(view) else Done()


def _plan(view: View, chance: Random) -> Order | None:
    raiding = view.side is Side.ESA
    match view.stage:
        case Stage.PREPARE:
            return _prepare(view, chance)
        case Stage.MISSILE:
            return raider.launch(view) if raiding else defender.launch(view)
        case Stage.SEARCH:
            return defender.search(view, chance)
        case Stage.MOVE:
            return raider.move(view, chance) if raiding else defender.move(view)
    return gunnery.best_attack(view)


def _answer(view: View, question: Question) -> Order:
    if question.topic is Topic.LOSSES:
        pieces = [view.units[id] for id in question.units]
        return Lose(tuple(attacks.cheapest(view.terms, pieces, question.strength)))
    if question.topic is Topic.VERTOLS:
        return Act(Verb.SHOOT, question.units[0])
    threatened = [hex for hex in question.hexes if view.own_at(hex)]
    return Intercept(tuple(hex for hex in threatened if missiles.defenders(view, hex)))


def _prepare(view: View, chance: Random) -> Order | None:
    forces = purchase.ready_forces(view)
    if forces and not view.own:
        return Force(chance.choice(list(forces)))
    if not forces and (order := _shop(view)):
        return order
    if deployment.can_deploy(view):
        return Deploy()
    if stranded := deployment.unready(view):
        return Sell(stranded[0].id)
    blind = view.terms.options.us_secrecy and view.side is Side.US
    if blind and view.doctrine and view.doctrine.outposts is not Policy.UP:
        return Standing(Topic.OUTPOSTS, Policy.UP)
    return None


def _shop(view: View) -> Buy | None:
    """Where no ready-made force fits: the most strength for the points that needs no transport."""
    riders = PASSENGERS[Kind.SLED_TRANSPORT] if view.side is Side.ESA else ()
    offered = [
        spec
        for spec in view.terms.types(view.side).values()
        if spec.strength and spec.type not in riders and purchase.most(view, spec)
    ]
    best = max(offered, key=lambda spec: spec.strength * spec.movement / spec.cost, default=None)
    return Buy(best.type, purchase.most(view, best)) if best else None
