"""Orders to colonise (rule 2) and to upgrade Skydocks (rule 2a)."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated

from campaigns.core.errors import Illegal
from campaigns.core.events import Event
from campaigns.core.names import listing
from campaigns.core.orders.blanks import Name, Offer
from campaigns.core.orders.order import order
from campaigns.core.orders.words import quote
from campaigns.games.return_to_olympus.model.naming import spelt_out
from campaigns.games.return_to_olympus.model.options import Options
from campaigns.games.return_to_olympus.model.records import MAX_SKYDOCK, Planet
from campaigns.games.return_to_olympus.model.resources import Price, Resources
from campaigns.games.return_to_olympus.model.state import State
from campaigns.games.return_to_olympus.model.work import Colony, Upgrade, Work
from campaigns.games.return_to_olympus.rules.blanks import Names, described, forces
from campaigns.games.return_to_olympus.rules.gate import CampaignOrder
from campaigns.games.return_to_olympus.rules.news import Kind, private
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


@order("upgrade {planets}", rule="2a", help=["upgrade PLANET, ..."], frequency=0.6)
class Develop(CampaignOrder):
    planets: Annotated[tuple[str, ...], Names("a planet", _upgrades)]

    def check(self, plan: Plan) -> list[Upgrade]:
        works: list[Upgrade] = []
        for typed in spelt_out(self.planets, plan.view.planets):
            works.append(_next_level(plan, plan.own_planet(typed), [*plan.queue, *works]))
        return works

    def draw_in(self, plan: Plan) -> "Develop":
        plan.queue += (works := self.check(plan))
        return Develop(tuple(work.planet for work in works))


def _next_level(plan: Plan, planet: Planet, queue: Sequence[Work]) -> Upgrade:
    if planet.besieged:
        raise Illegal(f"{planet.name} is under siege, so work there is paused (rule 4b).")
    realm = (plan.view.planets[each] for each in plan.nation.planets)
    return upgrade_of(planet, realm, queue, plan.view.options)


def upgrade_of(
    planet: Planet, realm: Iterable[Planet], queue: Sequence[Work], options: Options
) -> Upgrade:
    name, level = planet.name, planet.skydock + 1
    if level > MAX_SKYDOCK:
        raise Illegal(f"{name} has Skydock {MAX_SKYDOCK}, the highest there is (rule 2a).")
    if any(isinstance(work, Upgrade) and work.planet == name for work in queue):
        raise Illegal(f"{name} is already being upgraded: one level a turn (rule 2a).")
    if holder := skydock_holder(level, realm, queue):
        hint = f" Raising {holder} to {MAX_SKYDOCK} would free it."
        raise Illegal(one_only(level, holder) + (hint if level < MAX_SKYDOCK else ""))
    return Upgrade(planet=name, price=Price(upgrade_cost(planet, options)), skydock=level)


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
        plan.check_free(planet.name)
        if ship.at != planet.name:
            there = [other.name for other in plan.navy() if other.at == planet.name]
            going = f"Order: move {quote(ship.name)} to {quote(planet.name)} colonize"
            remedy = f"Use {listing(there[:4], 'or')}." if there else going
            raise Illegal(
                f"{ship.name} must be in orbit of {planet.name} when the turn opens (rule 2). "
                + remedy
            )
        if any(isinstance(work, Colony) and work.planet == planet.name for work in plan.queue):
            raise Illegal(f"You are already colonising {planet.name}.")
        plan.check_staying(ship)
        return colony_on(planet, ship.name)

    def draw_in(self, plan: Plan) -> "Colonize":
        plan.queue.append(work := self.check(plan))
        return Colonize(work.planet, work.ship)


def colony_on(planet: Planet, ship: str) -> Colony:
    return Colony(planet=planet.name, price=Price(colony_cost(planet)), ship=ship)


def begin_colonies(state: State) -> list[Event]:
    """Ships that have come to colonise do so in the next turn, as if ordered when it opens."""
    events, begun = [], set()
    for ship in (ship for ship in state.ships.values() if ship.has_come_to_colonize):
        ship.has_come_to_colonize = False
        planet = state.planets.get(ship.at or "")
        if planet is None or (ship.nation, planet.name) in begun:
            continue
        begun.add((ship.nation, planet.name))
        if planet.owner is None:
            state.nations[ship.nation].queue.append(colony_on(planet, ship.name))
            kind, news = Kind.PROGRESS, f"will colonise it next turn, for {colony_cost(planet)}"
        else:
            kind, news = Kind.FAILURE, f"cannot colonise it: it belongs to {planet.owner}"
        text = f"{ship.name} has reached {planet.name}, and {news}."
        events.append(private(kind, text, ship.nation, place=planet.name))
    return events
