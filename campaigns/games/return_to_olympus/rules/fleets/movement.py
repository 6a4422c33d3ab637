"""Movement (rule 3, Speed): plotting routes, and following them for one turn."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from campaigns.core.errors import Illegal
from campaigns.core.events import Event
from campaigns.core.names import listing
from campaigns.games.return_to_olympus.model.gates import ORBIT_TIME, arrival_turn, shortest_path
from campaigns.games.return_to_olympus.model.naming import named, regroup
from campaigns.games.return_to_olympus.model.records import Jump, Move, Route
from campaigns.games.return_to_olympus.model.state import Ship, State
from campaigns.games.return_to_olympus.orders import Hold, Travel
from campaigns.games.return_to_olympus.rules.news import Heading, failure, public
from campaigns.games.return_to_olympus.rules.plan import Plan
from campaigns.games.return_to_olympus.view import ShipView, View

_SHIPS_NAMED = 4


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
    arrival = arrival_turn(world.turn, ship.jump_time_left or 0, len(jumps), speed, to_orbit)
    return Route(place, tuple(jumps), speed, arrival)


def check_mobile(plan: Plan, ships: Sequence[ShipView]) -> None:
    for ship in ships:
        if ship.defense:
            raise Illegal(f"{ship.name} is a Planetary Defense, and cannot move (rule 2b).")
        plan.check_not_anchored(ship)


def travel(plan: Plan, order: Travel) -> Travel:
    view = plan.view
    name, ships = plan.force(order.force)
    place = plan.place(order.destination)
    via = tuple(named(stop, view.systems, "system") for stop in regroup(order.via, view.systems))
    check_mobile(plan, ships)
    speed = pace(ships)
    routes = {
        ship.name: None if ship.at == place and not via else plot(view, ship, place, speed, via)
        for ship in ships
    }
    if not (order.siege or any(routes.values()) or any(map(plan.route, ships))):
        raise Illegal(f"{name} is already at {place}.")
    if order.siege:
        plan.order_siege(place)
    plan.routes |= routes
    return Travel(name, place, via, order.siege)


def hold(plan: Plan, order: Hold) -> Hold:
    name, ships = plan.force(order.force)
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
    return [public(Heading.MOVEMENT, _describe(state, move)) for move in state.moves]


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


def _describe(state: State, move: Move) -> str:
    names = list(move.ships)
    if len(names) > _SHIPS_NAMED:
        names[_SHIPS_NAMED - 1 :] = [f"{len(names) - _SHIPS_NAMED + 1} more"]
    if move.end is None:
        went = f"in transit from {move.path[-2]} to {move.path[-1]}"
    elif move.end in state.planets:
        went = f"entered orbit of {move.end}"
    else:
        went = f"reached the {move.end} Gate"
    return f"{move.nation}: {listing(names)} {went}."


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
                events.append(failure(f"{ship.name} has stopped. {refusal}", ship.nation))
    return events
