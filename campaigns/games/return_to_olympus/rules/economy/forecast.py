"""What a nation's orders will bring if nobody interferes.

The forecast runs the turn's own rules of payment and completion on a galaxy that holds only this
nation, so it cannot disagree with them.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from campaigns.games.return_to_olympus.model.designs import Design
from campaigns.games.return_to_olympus.model.records import Deal, Planet, Route
from campaigns.games.return_to_olympus.model.resources import NOTHING, Resources
from campaigns.games.return_to_olympus.model.state import Nation, Ship, State
from campaigns.games.return_to_olympus.model.work import Colony, Construction, Repair, Upgrade, Work
from campaigns.games.return_to_olympus.rules.diplomacy.trade import (
    describe,
    halves,
    public_obstacle,
)
from campaigns.games.return_to_olympus.rules.economy.development import begin_colonies
from campaigns.games.return_to_olympus.rules.economy.finished_work import complete_work
from campaigns.games.return_to_olympus.rules.economy.payment import (
    Setback,
    collect_income,
    pay_for_work,
)
from campaigns.games.return_to_olympus.rules.holdings import reconcile
from campaigns.games.return_to_olympus.rules.plan import Plan
from campaigns.games.return_to_olympus.view import ShipView, View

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


@dataclass(frozen=True, slots=True)
class Commitments:
    """All of a plan that its forecast depends on. Most moves leave them as they were."""

    seat: str
    stock: Resources
    queue: tuple[Work, ...]
    blueprints: Mapping[str, Design]
    promised: tuple[Deal, ...]
    settlers: tuple[tuple[ShipView, Route], ...]

    @classmethod
    def of(cls, plan: Plan) -> Self:
        settlers = tuple(
            (ship, route)
            for ship in plan.navy()
            if (route := plan.route(ship)) and route.to_colonize and ship.name not in plan.scrapping
        )
        queue, blueprints = tuple(plan.queue), dict(plan.blueprints)
        return cls(plan.seat, plan.secrets.stock, queue, blueprints, plan.promised(), settlers)


def forecast(view: View, made: Commitments) -> Forecast:
    """It runs until the present work is done, with the colonies that ships are sent to found."""
    state, nation = _solitary(view, made)
    planets, foreseen = dict(view.planets), set(map(_identity, made.queue))
    broken_deals: list[str] = []
    forfeited: list[Work] = []

    def settle(*, with_planets: bool) -> None:
        deals = [deal for deal in made.promised if deal.has_planet == with_planets]
        if deals:
            under_way = list(nation.queue)
            broken_deals.extend(_keep_promises(state, nation, deals, view, planets))
            reconcile(state)
            forfeited.extend(work for work in under_way if work not in nation.queue)

    def left() -> list[Work]:
        return [work for work in nation.queue if _identity(work) in foreseen]

    settle(with_planets=False)
    last_arrival = max((route.arrival for _, route in made.settlers), default=0)
    turns: list[Outlook] = []
    while not turns or ((left() or state.turn <= last_arrival) and len(turns) < HORIZON):
        setbacks = pay_for_work(state, nation, list(state.realm(nation.name)))
        setbacks = [it if _identity(it.work) in foreseen else _unnamed(it) for it in setbacks]
        under_way = left()
        complete_work(state)
        foreseen &= set(map(_identity, nation.queue))
        completed = tuple(work for work in under_way if _identity(work) not in foreseen)
        if not turns:
            planets |= state.planets
            settle(with_planets=True)
        for ship, route in made.settlers:
            if route.arrival == state.turn:
                _place(state, ship, route.destination).has_come_to_colonize = True
        begin_colonies(state)
        foreseen.update(_identity(work) for work in nation.queue if isinstance(work, Colony))
        collect_income(state)
        turns.append(Outlook(state.turn, tuple(setbacks), completed, nation.stock))
        state.turn += 1
    return Forecast(tuple(turns), tuple(broken_deals), tuple(forfeited), tuple(left()))


def _unnamed(setback: Setback) -> Setback:
    """A build that repeats has not yet named its later ships."""
    work = setback.work
    assert isinstance(work, Construction)
    return replace(
        setback, work=replace(work, ship=f"The next {work.design.name} at {work.planet}")
    )


def _place(state: State, ship: ShipView, planet: str) -> Ship:
    assert ship.design
    state.ships[ship.name] = Ship(ship.name, ship.nation, ship.design, "", planet, 1, 0)
    return state.ships[ship.name]


def _identity(work: Work) -> tuple[str, str]:
    return work.kind, work.planet if isinstance(work, Upgrade) else work.ship


def _solitary(view: View, made: Commitments) -> tuple[State, Nation]:
    nation = Nation(made.seat, view.nations[made.seat].index, made.stock, queue=list(made.queue))
    nation.blueprints = dict(made.blueprints)
    state = State(view.options, nations={made.seat: nation}, turn=view.turn)
    state.planets = _within_reach(view.planets, made.seat)
    for work in made.queue:
        if isinstance(work, Colony | Repair):
            _place(state, view.ships[work.ship], work.planet)
    return state, nation


def _within_reach(planets: Mapping[str, Planet], seat: str) -> dict[str, Planet]:
    return {name: planet for name, planet in planets.items() if planet.owner in (None, seat)}


def _keep_promises(
    state: State, nation: Nation, deals: Sequence[Deal], view: View, planets: dict[str, Planet]
) -> list[str]:
    """Settle the deals that can be settled, and say why the others cannot."""
    broken, received = [], NOTHING
    for deal in deals:
        sent, got = deal.given, deal.wanted
        if deal.sender != nation.name:
            sent, got = got, sent
        obstacles = (public_obstacle(half, view.ships, planets) for half in halves(deal))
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
    state.planets = _within_reach(planets, nation.name)
    return broken
