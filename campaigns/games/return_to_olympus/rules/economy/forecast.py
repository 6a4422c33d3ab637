"""What a nation's orders will bring if nobody interferes.

The forecast runs the turn's own rules of payment and completion on a galaxy that holds only this
nation, so it cannot disagree with them.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from campaigns.core.names import lookup
from campaigns.games.return_to_olympus.model.resources import NOTHING, Resources
from campaigns.games.return_to_olympus.model.state import Nation, Ship, State
from campaigns.games.return_to_olympus.model.work import Colony, Construction, Repair, Upgrade, Work
from campaigns.games.return_to_olympus.rules.battle.siege import bound_for
from campaigns.games.return_to_olympus.rules.diplomacy.trade import (
    describe,
    halves,
    public_obstacle,
)
from campaigns.games.return_to_olympus.rules.economy.blueprints import Adopt
from campaigns.games.return_to_olympus.rules.economy.finished_work import complete_work
from campaigns.games.return_to_olympus.rules.economy.payment import (
    Setback,
    collect_income,
    pay_for_work,
)
from campaigns.games.return_to_olympus.rules.gate import CampaignOrder, why_no_orders
from campaigns.games.return_to_olympus.rules.giving import plan_for
from campaigns.games.return_to_olympus.rules.holdings import reconcile
from campaigns.games.return_to_olympus.rules.plan import Plan
from campaigns.games.return_to_olympus.view import View

HORIZON = 20


@dataclass(frozen=True, slots=True)
class Outlook:
    """One turn to come."""

    turn: int
    setbacks: tuple[Setback, ...]
    completed: tuple[Work, ...]
    stock: Resources
    """When the turn after it opens."""


@dataclass(frozen=True, slots=True)
class Forecast:
    turns: tuple[Outlook, ...]
    broken_deals: tuple[str, ...]
    """Why each of its gifts and trades that cannot be settled will fail."""
    forfeited: tuple[Work, ...]
    """Work that the others put an end to."""
    unfinished: tuple[Work, ...]

    def troubles(self) -> Iterator[str]:
        yield from self.broken_deals
        for work in self.forfeited:
            yield f"{work} will be called off by this turn's gifts or trades."
        stalled = set()
        for outlook in self.turns:
            for setback in outlook.setbacks:
                work = setback.work
                if not isinstance(work, Construction):
                    yield f"{work} fails on turn {outlook.turn}: {setback.reason}."
                elif work.ship not in stalled:
                    stalled.add(work.ship)
                    yield f"{work.ship} stalls on turn {outlook.turn}, {setback.reason}."


def forecast(plan: Plan) -> Forecast:
    state, nation = _solitary(plan)
    broken_deals = _keep_promises(state, nation, plan)
    reconcile(state)
    forfeited = tuple(work for work in plan.queue if work not in nation.queue)
    turns: list[Outlook] = []
    while not turns or (nation.queue and len(turns) < HORIZON):
        setbacks = pay_for_work(state, nation, list(state.realm(nation.name)))
        under_way = list(nation.queue)
        complete_work(state)
        collect_income(state)
        left = set(map(_identity, nation.queue))
        completed = tuple(work for work in under_way if _identity(work) not in left)
        turns.append(Outlook(state.turn, tuple(setbacks), completed, nation.stock))
        state.turn += 1
    return Forecast(tuple(turns), tuple(broken_deals), forfeited, tuple(nation.queue))


def _identity(work: Work) -> tuple[str, str]:
    return work.kind, work.planet if isinstance(work, Upgrade) else work.ship


def _solitary(plan: Plan) -> tuple[State, Nation]:
    view = plan.view
    nation = Nation(plan.seat, plan.nation.index, plan.secrets.stock, queue=list(plan.queue))
    state = State(view.options, nations={plan.seat: nation}, turn=view.turn)
    for work in plan.queue:
        if isinstance(work, Colony | Repair) and (design := view.ships[work.ship].design):
            state.ships[work.ship] = Ship(work.ship, plan.seat, design, "", work.planet, 1, 0)
    return state, nation


def _keep_promises(state: State, nation: Nation, plan: Plan) -> list[str]:
    """Settle the deals that can be settled, and say why the others cannot."""
    broken, received = [], NOTHING
    planets = dict(plan.view.planets)
    for deal in plan.promised():
        sent, got = deal.given, deal.wanted
        if deal.sender != plan.seat:
            sent, got = got, sent
        obstacles = (public_obstacle(half, plan.view.ships, planets) for half in halves(deal))
        if nation.stock.lacks(sent.resources):
            broken.append(f"You cannot pay your part of the {describe(deal)}.")
        elif obstacle := next(filter(None, obstacles), None):
            broken.append(f"The {describe(deal)} cannot go through. {obstacle}")
        else:
            nation.stock -= sent.resources
            received += got.resources
            for ship in sent.ships:
                state.ships.pop(ship, None)
            for half in halves(deal):
                for name in half.given.planets:
                    planets[name] = replace(planets[name], owner=half.receiver)
    nation.stock += received
    state.planets = {name: p for name, p in planets.items() if p.owner in (None, plan.seat)}
    return broken


def warnings(view: View, pending: Sequence[CampaignOrder]) -> list[str]:
    if why_no_orders(view):
        return []
    plan, failures = plan_for(view, pending)
    return [
        *(f"{order} will fail: {reason}" for order, reason in failures),
        *forecast(plan).troubles(),
        *_idle_sieges(plan),
        *(
            f"Your offer to {deal.receiver} is more than you now have."
            for deal in plan.offers.values()
            if plan.secrets.stock.lacks(deal.given.resources)
        ),
        *(
            f"{name} replaces your blueprint of that name. Ships already laid down keep theirs."
            for order in pending
            if isinstance(order, Adopt)
            and (name := lookup(order.name, plan.secrets.blueprints))
            and plan.blueprints.get(name) != plan.secrets.blueprints[name]
        ),
    ]


def _idle_sieges(plan: Plan) -> Iterator[str]:
    for planet in plan.sieges:
        owner, ships = plan.view.planets[planet].owner, bound_for(plan, planet)
        if owner is None or not ships:
            continue
        if not plan.at_war(owner):
            yield f"The siege of {planet} cannot begin until you are at war with {owner}."
        elif not any(ship.logistics for ship in ships):
            yield f"The siege of {planet} needs a ship with Logistics left."
