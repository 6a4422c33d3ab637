"""What a yard does without being told again: builds that repeat, and where new ships go."""

from collections.abc import Container, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Annotated

from campaigns.core.errors import Illegal
from campaigns.core.events import Event
from campaigns.core.names import fold, lookup
from campaigns.core.orders.blanks import FreeText, Name, OneOf
from campaigns.core.orders.order import order
from campaigns.games.return_to_olympus.model.gates import distances, shortest_path
from campaigns.games.return_to_olympus.model.limits import MAX_FLEETS, MAX_SHIPS_PER_NATION
from campaigns.games.return_to_olympus.model.naming import (
    folded,
    free_registry,
    ship_names,
    untaken,
)
from campaigns.games.return_to_olympus.model.records import Fleet, Rally
from campaigns.games.return_to_olympus.model.state import Nation, Ship, State
from campaigns.games.return_to_olympus.model.work import Construction, Work
from campaigns.games.return_to_olympus.rules.economy.shipyard import lay_down, supports
from campaigns.games.return_to_olympus.rules.fleets.formation import fleets_to_join
from campaigns.games.return_to_olympus.rules.fleets.movement import plot
from campaigns.games.return_to_olympus.rules.gate import CampaignOrder
from campaigns.games.return_to_olympus.rules.news import Kind, private
from campaigns.games.return_to_olympus.rules.plan import Plan


def _rally_points(plan: Plan, planet: str) -> Iterator[str]:
    for system in distances(plan.view.systems, plan.view.planets[planet].system):
        yield from (name for name in plan.view.systems[system].planets if name != planet)
        yield system


@order(
    "rally {planet} [to {place}] [fleet {fleet}]",
    rule="on standing orders",
    help=["rally PLANET [to PLANET_OR_SYSTEM] [fleet NAME]"],
    frequency=0.2,
)
class SetRally(CampaignOrder):
    decides = "rally"
    planet: Annotated[str, Name("a planet", lambda plan: plan.nation.planets, sure=True)]
    place: Annotated[str | None, Name("a planet or system", _rally_points, sure=True)] = None
    fleet: Annotated[str | None, FreeText("a fleet's name", fleets_to_join, of="fleet")] = None

    def check(self, plan: Plan) -> "SetRally":
        planet, fleet = plan.own_planet(self.planet), self.fleet
        if self.place is None and fleet is None:
            raise Illegal("Name a place for new ships to go to, a fleet to join, or both.")
        if fleet is None and (fleet := lookup(self.place or "", plan.fleets)):
            return SetRally(planet.name, None, fleet)
        place = self.place and plan.place(self.place)
        if (
            place
            and shortest_path(plan.view.systems, planet.system, plan.view.system_of(place)) is None
        ):
            raise Illegal(f"No Gates lead from {planet.name} to {place}.")
        if fleet and not lookup(fleet, plan.fleets):
            plan.check_unused(fleet)
        return SetRally(planet.name, place, fleet and (lookup(fleet, plan.fleets) or fleet))

    def draw_in(self, plan: Plan) -> "SetRally":
        spelt = self.check(plan)
        plan.rallies[spelt.planet] = Rally(spelt.place, spelt.fleet)
        return spelt


def _standing_at(plan: Plan, what: str) -> list[str]:
    repeating = (work.planet for work in plan.constructions() if work.repeats)
    return list(dict.fromkeys(repeating) if what == "repeat" else plan.rallies)


@order("stop {what} at {planet}", rule="on standing orders", frequency=0.2)
class Stop(CampaignOrder):
    what: Annotated[str, OneOf("standing order", among=("repeat", "rally"))]
    planet: Annotated[str, Name("a planet", _standing_at, sure=True)]

    def check(self, plan: Plan) -> str:
        planet = plan.own_planet(self.planet).name
        if planet not in _standing_at(plan, self.what):
            raise Illegal(f"{planet} has no order to {self.what}.")
        return planet

    def draw_in(self, plan: Plan) -> "Stop":
        planet = self.check(plan)
        if self.what == "rally":
            del plan.rallies[planet]
        else:
            plan.queue = list(_without_repeats(plan, planet))
        return Stop(self.what, planet)


def _without_repeats(plan: Plan, planet: str) -> Iterator[Work]:
    """A hull that is begun, or was ordered this turn, is still finished."""
    for work in plan.queue:
        if not (isinstance(work, Construction) and work.repeats and work.planet == planet):
            yield work
        elif work.turns_done or work not in plan.secrets.queue:
            yield replace(work, repeats=False)


def repeat(state: State, nation: Nation, done: Construction, afloat: Container[str]) -> list[Event]:
    """Lay down the next, from the blueprint as it now stands. `afloat` holds folded names."""
    design = nation.blueprints.get(done.design.name)
    building = [work for work in nation.queue if isinstance(work, Construction)]
    navy = [ship for ship in state.ships.values() if ship.nation == nation.name]
    if design is None or design.faults(state.options):
        reason = "You have no legal blueprint of that name."
    elif not supports(state.planets[done.planet], design.hull_class):
        reason = "The Skydock cannot build it (rule 3a)."
    elif len(navy) + len(building) >= MAX_SHIPS_PER_NATION:
        reason = f"A nation may have {MAX_SHIPS_PER_NATION} ships."
    else:
        taken = folded((*nation.fleets, *(work.ship for work in building)))
        names = ship_names(
            nation.index, len(state.nations), len(state.ships), seed=done.registry + done.ship
        )
        name = next(name for name in untaken(names, taken) if fold(name) not in afloat)
        nation.hulls_laid_down += 1
        registries = folded([*(it.registry for it in navy), *(it.registry for it in building)])
        registry = free_registry(
            design.hull_class, design.defense, nation.hulls_laid_down, registries
        )
        work = lay_down(design, done.planet, name, registry)
        nation.queue.append(replace(work, pay=done.pay, repeats=True))
        return []
    text = f"{done.planet} has stopped building {done.design.name}. {reason}"
    return [private(Kind.FAILURE, text, nation.name, place=done.planet)]


def rally(state: State, nation: Nation, ship: Ship, first_turn: int) -> None:
    """Give a new ship its yard's orders. It sets off in `first_turn`."""
    orders = nation.rallies.get(ship.at or "")
    if orders is None or ship.design.defense:
        return
    place = orders.place or _whereabouts(state, nation.fleets.get(orders.fleet or ""))
    if orders.fleet:
        _join(nation, ship, orders.fleet)
    if place and place != ship.at:
        with suppress(Illegal):
            route = plot(state, ship, place, ship.design.stats.speed)
            ship.route = replace(route, arrival=route.arrival + first_turn - state.turn)


def _whereabouts(state: State, fleet: Fleet | None) -> str | None:
    """Where its oldest member is, or is bound for."""
    if fleet is None:
        return None
    leader = state.ships[fleet.ships[0]]
    if leader.route:
        return leader.route.destination
    return leader.jump.destination if leader.jump else leader.at


def _join(nation: Nation, ship: Ship, typed: str) -> None:
    """A fleet that has ended is formed again, if there is room for it."""
    name = lookup(typed, nation.fleets) or typed
    fleet = nation.fleets.get(name, Fleet(()))
    if fleet.ships or len(nation.fleets) < MAX_FLEETS:
        nation.fleets[name] = replace(fleet, ships=(*fleet.ships, ship.name))
        ship.doctrine = fleet.doctrine or ship.doctrine
