"""Orders to colonise (rule 2) and to upgrade Skydocks (rule 2a)."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from campaigns.core.errors import Illegal
from campaigns.core.names import listing
from campaigns.core.orders.blanks import Name, Offer
from campaigns.core.orders.order import order
from campaigns.games.return_to_olympus.model.options import Options
from campaigns.games.return_to_olympus.model.records import MAX_SKYDOCK, Planet
from campaigns.games.return_to_olympus.model.resources import Price, Resources
from campaigns.games.return_to_olympus.model.work import Colony, Upgrade, Work
from campaigns.games.return_to_olympus.rules.blanks import described, forces
from campaigns.games.return_to_olympus.rules.gate import CampaignOrder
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


def _upgrades(plan: Plan) -> Iterator[Offer]:
    for planet in plan.realm():
        cost = upgrade_cost(planet, plan.view.options)
        yield described(planet.name, f"to Skydock {planet.skydock + 1} for {cost}")


@order("upgrade {planet}", rule="2a", frequency=0.6)
class Develop(CampaignOrder):
    planet: Annotated[str, Name("a planet", _upgrades)]

    def check(self, plan: Plan) -> Upgrade:
        planet = plan.own_planet(self.planet)
        name, level = planet.name, planet.skydock + 1
        if planet.besieged:
            raise Illegal(f"{name} is under siege, so work there is paused (rule 4b).")
        if level > MAX_SKYDOCK:
            raise Illegal(f"{name} has Skydock {MAX_SKYDOCK}, the highest there is (rule 2a).")
        if any(isinstance(work, Upgrade) and work.planet == name for work in plan.queue):
            raise Illegal(f"{name} is already being upgraded: one level a turn (rule 2a).")
        realm = (plan.view.planets[each] for each in plan.nation.planets)
        if holder := skydock_holder(level, realm, plan.queue):
            hint = f" Raising {holder} to {MAX_SKYDOCK} would free it."
            raise Illegal(one_only(level, holder) + (hint if level < MAX_SKYDOCK else ""))
        return Upgrade(
            planet=name, price=Price(upgrade_cost(planet, plan.view.options)), skydock=level
        )

    def draw_in(self, plan: Plan) -> "Develop":
        plan.queue.append(work := self.check(plan))
        return Develop(work.planet)


def _free_planets(plan: Plan) -> Iterator[Offer]:
    for place in dict.fromkeys(ship.at or "" for ship in plan.navy()):
        if (planet := plan.view.planets.get(place)) and planet.owner is None:
            yield described(place, f"yields {planet.resources}, costs {colony_cost(planet)}")


def _settlers(plan: Plan, planet: str) -> Iterator[Offer]:
    return forces(plan, (ship.name for ship in plan.navy() if ship.at == planet))


@order("colonize|colonise {planet} with {ship}", rule="2", frequency=10)
class Colonize(CampaignOrder):
    decides = "colony"
    planet: Annotated[str, Name("a planet", _free_planets)]
    ship: Annotated[str, Name("a ship", _settlers)]

    def check(self, plan: Plan) -> Colony:
        planet, ship = plan.planet(self.planet), plan.ship(self.ship)
        if planet.owner is not None:
            raise Illegal(
                f"{planet.name} already belongs to {planet.owner}; "
                "only a free planet can be colonised (rule 2)."
            )
        if ship.at != planet.name:
            there = [other.name for other in plan.navy() if other.at == planet.name]
            remedy = f"Use {listing(there[:4], 'or')}." if there else "Move it there first."
            raise Illegal(
                f"{ship.name} must be in orbit of {planet.name} when the turn opens (rule 2). "
                + remedy
            )
        if any(isinstance(work, Colony) and work.planet == planet.name for work in plan.queue):
            raise Illegal(f"You are already colonising {planet.name}.")
        plan.check_staying(ship)
        return Colony(planet=planet.name, price=Price(colony_cost(planet)), ship=ship.name)

    def draw_in(self, plan: Plan) -> "Colonize":
        plan.queue.append(work := self.check(plan))
        return Colonize(work.planet, work.ship)
