"""Movement (rule 3, Speed): plotting routes, and following them for one turn."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Annotated

from campaigns.core.errors import Illegal
from campaigns.core.events import Event
from campaigns.core.menus import Choice
from campaigns.core.names import listing, lookup
from campaigns.core.orders.blanks import Flag, Name, Offer, Several, Word
from campaigns.core.orders.order import order
from campaigns.core.orders.words import quote
from campaigns.games.return_to_olympus.model.gates import (
    ORBIT_TIME,
    arrival_turn,
    distances,
    shortest_path,
)
from campaigns.games.return_to_olympus.model.naming import named, regroup
from campaigns.games.return_to_olympus.model.records import Jump, Move, Route
from campaigns.games.return_to_olympus.model.state import Ship, State
from campaigns.games.return_to_olympus.model.work import Colony, Repair
from campaigns.games.return_to_olympus.rules.blanks import described, forces
from campaigns.games.return_to_olympus.rules.gate import CampaignOrder
from campaigns.games.return_to_olympus.rules.news import Kind, private, public
from campaigns.games.return_to_olympus.rules.plan import Plan
from campaigns.games.return_to_olympus.view import ShipView, View

_SHIPS_NAMED = 4
_WAYPOINTS_OFFERED = 6


def next_system(world: State | View, ship: Ship | ShipView) -> str:
    """Where a new route starts: a jump cannot be turned back."""
    if ship.jump is not None:
        return ship.jump.destination
    return _system_of(world, ship.at or "")


def _system_of(world: State | View, place: str) -> str:
    return world.planets[place].system if place in world.planets else place


def pace(ships: Sequence[ShipView]) -> float:
    """A fleet moves at its slowest ship's Speed."""
    return max(ship.hull_class.stats.speed for ship in ships)


def plot(
    world: State | View, ship: Ship | ShipView, place: str, speed: float, via: Sequence[str] = ()
) -> Route:
    jumps: list[str] = []
    for start, goal in pairwise([next_system(world, ship), *via, _system_of(world, place)]):
        leg = shortest_path(world.systems, start, goal)
        if leg is None:
            raise Illegal(f"No Gates lead from {start} to {goal}.")
        jumps += leg
    to_orbit = place in world.planets
    time = (ship.jump_time_left or 0) + len(jumps) * speed
    return Route(place, tuple(jumps), speed, arrival_turn(world.turn, time, to_orbit))


def _mobile(plan: Plan) -> list[str]:
    fixed = {work.ship for work in plan.queue if isinstance(work, Colony | Repair)}
    fixed.update(ship.name for ship in plan.navy() if ship.defense)
    fixed.update([name for name, fleet in plan.fleets.items() if fixed.intersection(fleet.ships)])
    return [name for name in plan.forces if name not in fixed]


def _destinations(plan: Plan, force: str) -> Iterator[Offer]:
    """Nearest first, each with the turn in which the last ship would arrive."""
    view, ships = plan.view, plan.ships_of(force)
    starts = {(next_system(view, ship), ship.jump_time_left or 0): None for ship in ships}
    maps = [(distances(view.systems, system), under_way) for system, under_way in starts]
    speed, places = pace(ships), {ship.at for ship in ships}
    for system in maps[0][0]:
        if not all(system in jumps for jumps, _ in maps):
            continue
        time = max(under_way + jumps[system] * speed for jumps, under_way in maps)
        in_orbit, at_gate = (arrival_turn(view.turn, time, orbit) for orbit in (True, False))
        for name in view.systems[system].planets:
            if places != {name}:
                planet = view.planets[name]
                what = f"{planet.resources}, {planet.owner or 'free'}"
                yield described(name, f"{what}, arrives turn {in_orbit}")
        if places != {system}:
            yield described(system, f"Gate, arrives turn {at_gate}")


def destination_choices(plan: Plan, typed: str) -> list[Choice]:
    """What `completions` gives after `move FORCE`, without a draft for each of many hundreds."""
    force = lookup(typed, _mobile(plan)) if Travel.is_open(plan) else None
    offers = _destinations(plan, force) if force else ()
    return [Choice(it.value, it.label, typed=f"to {quote(it.value)}") for it in offers]


def _waypoints(plan: Plan, force: str, via: tuple[str, ...]) -> Iterable[str]:
    start = next_system(plan.view, plan.ships_of(force)[0])
    return distances(plan.view.systems, start) if len(via) < _WAYPOINTS_OFFERED else ()


class _Waypoint(Word):
    def write(self, value: str, keywords: Collection[str]) -> str:
        return quote(value, ["siege"])


@order(
    "move {force} to {destination} [via {via}] [{siege}]",
    rule="3",
    help=["move SHIP_OR_FLEET to PLANET_OR_SYSTEM [via SYSTEM ...] [siege]"],
    frequency=3,
)
class Travel(CampaignOrder):
    decides = "route"
    force: Annotated[str, Name("a ship or fleet", lambda it: forces(it, _mobile(it)), sure=True)]
    destination: Annotated[str, Name("a planet or system", _destinations, sure=True)]
    via: Annotated[tuple[str, ...], Several(_Waypoint("a system", _waypoints, sure=True))] = ()
    siege: Annotated[bool, Flag("siege")] = False

    def check(self, plan: Plan) -> tuple["Travel", dict[str, Route | None]]:
        view = plan.view
        name, ships = plan.force(self.force)
        place = plan.place(self.destination)
        via = tuple(named(stop, view.systems, "system") for stop in regroup(self.via, view.systems))
        for ship in ships:
            if ship.defense:
                raise Illegal(f"{ship.name} is a Planetary Defense, and cannot move (rule 2b).")
            plan.check_not_anchored(ship)
        speed = pace(ships)
        routes = {
            ship.name: None if ship.at == place and not via else plot(view, ship, place, speed, via)
            for ship in ships
        }
        if self.siege:
            plan.check_besiegeable(place)
        elif not (any(routes.values()) or any(map(plan.route, ships))):
            raise Illegal(f"{name} is already at {place}.")
        return Travel(name, place, via, self.siege), routes

    def draw_in(self, plan: Plan) -> "Travel":
        spelt, routes = self.check(plan)
        plan.routes |= routes
        if self.siege:
            plan.order_siege(spelt.destination)
        return spelt


def _moving_forces(plan: Plan) -> Iterator[Offer]:
    return forces(plan, (name for name in plan.forces if any(map(plan.route, plan.ships_of(name)))))


@order("hold {force}", rule="3", help=["hold SHIP_OR_FLEET"], frequency=0.1)
class Hold(CampaignOrder):
    decides = "route"
    force: Annotated[str, Name("a ship or fleet", _moving_forces, sure=True)]

    def check(self, plan: Plan) -> tuple[str, list[ShipView]]:
        return plan.force(self.force)

    def draw_in(self, plan: Plan) -> "Hold":
        name, ships = self.check(plan)
        plan.routes |= dict.fromkeys(ship.name for ship in ships)
        return Hold(name)


def move_ships(state: State) -> list[Event]:
    together = defaultdict(list)
    for ship in state.ships.values():
        if ship.route or ship.jump:
            origin = ship.at
            path = _advance(state, ship)
            together[Move(ship.nation, (), origin, ship.at, path)].append(ship.name)
    moves = (replace(move, ships=tuple(ships)) for move, ships in together.items())
    state.moves = sorted(moves, key=lambda move: state.nations[move.nation].index)
    return [_report(state, move) for move in state.moves]


def _advance(state: State, ship: Ship) -> tuple[str, ...]:
    """Spend one turn of time. Returns the systems passed."""
    path = list(ship.jump) if ship.jump else [next_system(state, ship)]
    ship.at = None if ship.jump else path[0]
    time = 1.0
    while time:
        if ship.jump:
            spent = min(time, ship.jump_time_left)
            time, ship.jump_time_left = time - spent, ship.jump_time_left - spent
            if not ship.jump_time_left:
                ship.at, ship.jump = ship.jump.destination, None
        elif ship.route and ship.route.jumps:
            ahead, *later = ship.route.jumps
            ship.at, ship.jump, ship.jump_time_left = None, Jump(path[-1], ahead), ship.route.speed
            ship.route = replace(ship.route, jumps=tuple(later))
            path.append(ahead)
        else:
            break
    if ship.route and not ship.route.jumps and not ship.jump:
        if ship.route.destination in state.planets and time >= ORBIT_TIME:
            ship.at, ship.arrived = ship.route.destination, state.turn
        if ship.at == ship.route.destination:
            ship.route = None
    return tuple(path)


def _report(state: State, move: Move) -> Event:
    names = list(move.ships)
    if len(names) > _SHIPS_NAMED:
        names[_SHIPS_NAMED - 1 :] = [f"{len(names) - _SHIPS_NAMED + 1} more"]
    if move.end is None:
        went = f"in transit from {move.path[-2]} to {move.path[-1]}"
    elif move.end in state.planets:
        went = f"entered orbit of {move.end}"
    else:
        went = f"reached the {move.end} Gate"
    text = f"{move.nation}: {listing(names)} {went}."
    return public(Kind.MOVE, text, move.nation, place=move.end or move.path[-1])


def reroute(state: State) -> list[Event]:
    """Mend the routes that a change to the map has broken."""
    events = []
    for ship in state.ships.values():
        if (route := ship.route) is None:
            continue
        stops = [next_system(state, ship), *route.jumps]
        if any(there not in state.systems[here].gates for here, there in pairwise(stops)):
            try:
                ship.route = plot(state, ship, route.destination, route.speed)
            except Illegal as refusal:
                ship.route = None
                text = f"{ship.name} has stopped. {refusal}"
                events.append(private(Kind.FAILURE, text, ship.nation))
    return events
