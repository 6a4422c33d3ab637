"""Orders to colonise (rule 2) and to upgrade Skydocks (rule 2a)."""

from collections.abc import Iterable

from campaigns.core.errors import Illegal
from campaigns.core.names import listing
from campaigns.games.return_to_olympus.model.options import Options
from campaigns.games.return_to_olympus.model.records import MAX_SKYDOCK, Planet
from campaigns.games.return_to_olympus.model.resources import Price, Resources
from campaigns.games.return_to_olympus.model.work import Colony, Upgrade, Work
from campaigns.games.return_to_olympus.orders import Colonize, Develop
from campaigns.games.return_to_olympus.rules.plan import Plan

UNIQUE_SKYDOCKS = (5, 6)


def colony_cost(planet: Planet) -> Resources:
    return planet.resources * 2


def upgrade_cost(planet: Planet, options: Options) -> Resources:
    return planet.resources * planet.skydock * options.upgrade_cost


def skydock_holder(level: int, realm: Iterable[Planet], pending: Iterable[Work] = ()) -> str | None:
    """The planet that has, or will have, a nation's only Skydock of this level."""
    if level not in UNIQUE_SKYDOCKS:
        return None
    raised = {work.planet: work.skydock for work in pending if isinstance(work, Upgrade)}
    return next((p.name for p in realm if raised.get(p.name, p.skydock) == level), None)


def one_only(level: int, holder: str) -> str:
    return f"A nation may have only one Skydock {level} (rule 2a), and {holder} has that place."


def upgrade(plan: Plan, order: Develop) -> Develop:
    planet = plan.own_planet(order.planet)
    level = planet.skydock + 1
    if planet.besieged:
        raise Illegal(f"{planet.name} is under siege, so work there is paused (rule 4b).")
    if level > MAX_SKYDOCK:
        raise Illegal(f"{planet.name} has Skydock {MAX_SKYDOCK}, the highest there is (rule 2a).")
    if any(isinstance(work, Upgrade) and work.planet == planet.name for work in plan.queue):
        raise Illegal(f"{planet.name} is already being upgraded: one level a turn (rule 2a).")
    realm = (plan.view.planets[name] for name in plan.nation.planets)
    if holder := skydock_holder(level, realm, plan.queue):
        hint = f" Raising {holder} to {MAX_SKYDOCK} would free it." if level < MAX_SKYDOCK else ""
        raise Illegal(one_only(level, holder) + hint)
    price = Price(upgrade_cost(planet, plan.view.options))
    plan.queue.append(Upgrade(planet=planet.name, price=price, skydock=level))
    return Develop(planet.name)


def colonize(plan: Plan, order: Colonize) -> Colonize:
    planet, ship = plan.planet(order.planet), plan.ship(order.ship)
    if planet.owner is not None:
        raise Illegal(
            f"{planet.name} already belongs to {planet.owner}; "
            "only a free planet can be colonised (rule 2)."
        )
    if ship.at != planet.name:
        there = [name for name in plan.nation.ships if plan.view.ships[name].at == planet.name]
        remedy = f"Use {listing(there[:4], 'or')}." if there else "Move it there first."
        raise Illegal(
            f"{ship.name} must be in orbit of {planet.name} when the turn opens (rule 2). {remedy}"
        )
    if any(isinstance(work, Colony) and work.planet == planet.name for work in plan.queue):
        raise Illegal(f"You are already colonising {planet.name}.")
    plan.check_staying(ship)
    plan.queue.append(Colony(planet=planet.name, price=Price(colony_cost(planet)), ship=ship.name))
    return Colonize(planet.name, ship.name)
