"""A player that tries every kind of order at random, to find what the rules have overlooked."""

from collections.abc import Iterator
from random import Random

from campaigns.games.return_to_olympus import orders
from campaigns.games.return_to_olympus.computer.player import OrderSheet
from campaigns.games.return_to_olympus.model.designs import (
    MAX_SYSTEM_RATING,
    Design,
    Equipment,
    fit,
)
from campaigns.games.return_to_olympus.model.doctrine import ASPECTS
from campaigns.games.return_to_olympus.model.hulls import HullClass
from campaigns.games.return_to_olympus.model.naming import NAMES
from campaigns.games.return_to_olympus.model.options import Battles
from campaigns.games.return_to_olympus.model.records import Goods, Stance
from campaigns.games.return_to_olympus.model.resources import Resource, Resources
from campaigns.games.return_to_olympus.orders import Order
from campaigns.games.return_to_olympus.rules.plan import Plan
from campaigns.games.return_to_olympus.view import NationView, View

_SHORT_QUEUE = 4


def random_orders(view: View, chance: Random) -> list[Order]:
    sheet = OrderSheet(view)
    for ideas in (_economy, _navy, _statecraft):
        for odds, order in ideas(sheet.plan, chance):
            if chance.random() < odds:
                sheet.attempt(order)
    return sheet.given


def random_design(
    name: str, hull_class: HullClass, chance: Random, defense: bool = False
) -> Design:
    """One that spends its whole Rating, or as much as it can."""
    left = Design(name, hull_class, defense=defense).rating
    ratings = {}
    for equipment in chance.sample(list(Equipment), len(Equipment)):
        if left:
            ratings[equipment] = min(left, chance.randint(1, MAX_SYSTEM_RATING))
            left -= ratings[equipment]
    return Design(name, hull_class, fit(ratings), defense)


def _economy(plan: Plan, chance: Random) -> Iterator[tuple[float, Order]]:
    """Each idea, and the odds of trying it."""
    hull_class = chance.choice(list(HullClass)[: chance.choice((2, 4, 8))])
    name = chance.choice(NAMES["designs"])
    yield 0.4, orders.Draft(random_design(name, hull_class, chance, chance.random() < 0.25))
    for planet in plan.nation.planets:
        yield 0.25, orders.Develop(planet)
        if plan.blueprints and len(plan.constructions()) < _SHORT_QUEUE:
            pay = chance.choice((None, None, *Resource))
            yield 0.5, orders.Build(chance.choice(list(plan.blueprints)), planet, pay=pay)
    for work in plan.constructions():
        yield 0.05, orders.Cancel(work.ship)
        yield 0.1, orders.Prioritize(work.ship)
    yield 0.05, orders.Retire(chance.choice(NAMES["designs"]))


def _navy(plan: Plan, chance: Random) -> Iterator[tuple[float, Order]]:
    view = plan.view
    for name in plan.nation.ships:
        ship, fleet = view.ships[name], f"Fleet {chance.randint(1, 3)}"
        if ship.at is not None and ship.at in view.planets:
            yield 0.8, orders.Colonize(ship.at, name)
            yield 0.5, orders.Besiege(ship.at)
        yield 0.4, orders.Mend(name)
        yield 0.1, orders.Enlist(fleet, (name,))
        yield 0.1, orders.Detach(fleet, (name,))
        yield 0.02, orders.Rename(name, chance.choice(NAMES["ships"]))
    for force in (*plan.fleets, *plan.nation.ships):
        for aspect, settings in ASPECTS.items():
            for setting in settings:
                yield 0.02, orders.SetDoctrine(force, aspect, setting)
        if any(map(plan.route, plan.force(force)[1])):
            yield 0.05, orders.Hold(force)
            continue
        place = chance.choice(list(view.planets if chance.random() < 0.9 else view.systems))
        via = (chance.choice(list(view.systems)),) if chance.random() < 0.1 else ()
        hostile = place in view.planets and view.planets[place].owner not in (None, plan.seat)
        yield 0.6, orders.Travel(force, place, via, siege=hostile)
    for fleet in list(plan.fleets):
        yield 0.05, orders.Disband(fleet)
    for planet in list(plan.sieges):
        yield 0.02, orders.Lift(planet)


def _statecraft(plan: Plan, chance: Random) -> Iterator[tuple[float, Order]]:
    other = chance.choice(list(plan.view.nations.values()))
    yield 0.5, orders.Declare(chance.choice((Stance.WAR, *Stance)), other.name)
    yield 0.1, orders.Give(other.name, _goods(plan.nation, chance))
    yield 0.2, orders.Offer(other.name, _goods(plan.nation, chance), _goods(other, chance))
    yield 0.1, orders.Prefer(chance.choice(list(Battles)))
    for deal in plan.secrets.offers:
        yield 0.8, orders.Answer(deal.sender, chance.random() < 0.7)
    for proposal in plan.secrets.proposals:
        if proposal.sender not in plan.stances:
            yield 0.4, orders.Declare(proposal.stance, proposal.sender)


def _goods(nation: NationView, chance: Random) -> Goods:
    def some(names: tuple[str, ...]) -> tuple[str, ...]:
        return (chance.choice(names),) if names and chance.random() < 0.2 else ()

    resources = Resources(chance.randint(1, 8), chance.randint(0, 8))
    return Goods(resources, some(nation.ships), some(nation.planets))
