"""The computer's next order, whatever the phase."""

from campaigns.games.ice_war.computer import (
    barrage,
    barrier,
    defender,
    gunnery,
    orbit,
    raider,
    tracking,
)
from campaigns.games.ice_war.model.chart import PASSENGERS, Kind, Side
from campaigns.games.ice_war.model.doctrine import Policy, Topic
from campaigns.games.ice_war.model.state import Question, Stage
from campaigns.games.ice_war.rules import sequence
from campaigns.games.ice_war.rules.combat import attacks, missiles
from campaigns.games.ice_war.rules.combat.interception import Intercept
from campaigns.games.ice_war.rules.forces import deployment, purchase, ready_made
from campaigns.games.ice_war.rules.forces.deployment import Deploy
from campaigns.games.ice_war.rules.forces.purchase import Buy, Sell
from campaigns.games.ice_war.rules.forces.ready_made import Force
from campaigns.games.ice_war.rules.gate import IceWarOrder
from campaigns.games.ice_war.rules.movement.transport import Load
from campaigns.games.ice_war.rules.movement.travel import Move
from campaigns.games.ice_war.rules.movement.vertols import Shoot
from campaigns.games.ice_war.rules.sequence import Done
from campaigns.games.ice_war.rules.standing import Standing
from campaigns.games.ice_war.view import View
from campaigns.players.random_play import random_order
from campaigns.players.search import Search

_STRONGEST = ("swarm", "breakwater", "vigil")
"""Of the ready-made forces, in the computer's hands."""
_WAYS_ON = (Move, Load, Buy)
"""Where the phase cannot end and no plan helps, one of these does."""


def computer_order(view: View, search: Search) -> IceWarOrder:
    if view.question:
        return _answer(view, view.question)
    if not view.crowded and (planned := _plan(view, search)):
        return planned
    return random_order(_WAYS_ON, view, search.chance) if sequence.unfinished(view) else Done()


def _plan(view: View, search: Search) -> IceWarOrder | None:
    raiding = view.side is Side.ESA
    match view.stage:
        case Stage.PREPARE:
            return _prepare(view, search)
        case Stage.MISSILE:
            return barrage.launch(view) if raiding else orbit.launch(view, search.looks_ahead)
        case Stage.SEARCH:
            return tracking.search(view, search.chance)
        case Stage.MOVE:
            return raider.move(view, search) if raiding else defender.move(view, search)
    builds = search.looks_ahead and not raiding
    return gunnery.best_attack(view) or (barrier.melt(view) if builds else None)


def _answer(view: View, question: Question) -> IceWarOrder:
    if question.topic is Topic.LOSSES:
        return attacks.cheapest_losses(view)
    if question.topic is Topic.VERTOLS:
        return Shoot(question.units[0])
    threatened = [hex for hex in question.hexes if view.own_at(hex)]
    return Intercept(tuple(hex for hex in threatened if missiles.batteries(view, hex)))


def _prepare(view: View, search: Search) -> IceWarOrder | None:
    forces = ready_made.ready_forces(view)
    if forces and not view.own:
        best = [name for name in forces if name in _STRONGEST and search.looks_ahead]
        return Force(search.chance.choice(best or list(forces)))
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
