"""Movement (rule 3, Speed): plotting routes, and following them for one turn."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Annotated

from campaigns.core.errors import Illegal, Refusal
from campaigns.core.events import Event
from campaigns.core.menus import Choice
from campaigns.core.names import counted, listing, some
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
from campaigns.games.return_to_olympus.rules.blanks import Names, described, forces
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
    world: State | View,
    ship: Ship | ShipView,
    place: str,
    speed: float,
    via: Sequence[str] = (),
    *,
    to_colonize: bool = False,
) -> Route:
    jumps: list[str] = []
    for start, goal in pairwise([next_system(world, ship), *via, _system_of(world, place)]):
        leg = shortest_path(world.systems, start, goal)
        if leg is None:
            raise Illegal(f"No Gates lead from {start} to {goal}.")
        jumps += leg
    to_orbit = place in world.planets
    time = (ship.jump_time_left or 0) + len(jumps) * speed
    return Route(
        place,
        tuple(jumps),
        speed,
        arrival_turn(world.turn, time, to_orbit),
        to_colonize=to_colonize,
    )


def _parties(plan: Plan) -> Iterator[Offer]:
    named_forces = set(plan.forces)
    for name, ships in plan.parties().items():
        if name in named_forces:
            yield from forces(plan, [name])
        else:
            yield described(name, counted(len(ships), "ship"))


def journey_times(view: View, ships: Sequence[ShipView]) -> dict[str, float]:
    """To each system that all can reach, nearest first, for the last of them."""
    starts = {(next_system(view, ship), ship.jump_time_left or 0): None for ship in ships}
    maps = [(distances(view.systems, system), under_way) for system, under_way in starts]
    speed = pace(ships)
    return {
        system: max(under_way + jumps[system] * speed for jumps, under_way in maps)
        for system in maps[0][0]
        if all(system in jumps for jumps, _ in maps)
    }


def _destinations(plan: Plan, party: Sequence[str]) -> Iterator[Offer]:
    """Nearest first, each with the turn in which the last ship would arrive."""
    view, (_, ships) = plan.view, plan.party(party)
    places = {ship.at for ship in ships}
    for system, time in journey_times(view, ships).items():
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
    try:
        Travel.admit(plan)
        _check_mobile(plan, plan.party([typed])[1])
    except Refusal:
        return []
    offers = _destinations(plan, [typed])
    return [Choice(it.value, it.label, typed=f"to {quote(it.value)}") for it in offers]


def _waypoints(plan: Plan, party: Sequence[str], via: tuple[str, ...]) -> Iterable[str]:
    start = next_system(plan.view, plan.party(party)[1][0])
    return distances(plan.view.systems, start) if len(via) < _WAYPOINTS_OFFERED else ()


class _Waypoint(Word):
    def write(self, value: str, keywords: Collection[str]) -> str:
        return quote(value, ["siege", "colonize", "colonise"])


def _check_mobile(plan: Plan, ships: Iterable[ShipView]) -> None:
    for ship in ships:
        if ship.defense:
            raise Illegal(f"{ship.name} is a Planetary Defense, and cannot move (rule 2b).")
        plan.check_not_anchored(ship)


@order(
    "move {party} to {destination} [via {via}] [{siege}] [{colonize}]",
    rule="3",
    help=["move SHIPS to PLANET_OR_SYSTEM [via SYSTEM ...] [siege|colonize]"],
    frequency=3,
)
class Travel(CampaignOrder):
    """All who move by one order keep the slowest one's Speed."""

    decides = "route"
    party: Annotated[tuple[str, ...], Names("a ship or fleet", _parties, sure=True)]
    destination: Annotated[str, Name("a planet or system", _destinations, sure=True)]
    via: Annotated[tuple[str, ...], Several(_Waypoint("a system", _waypoints, sure=True))] = ()
    siege: Annotated[bool, Flag("siege")] = False
    colonize: Annotated[bool, Flag("colonize", spellings=("colonise",))] = False

    def check(self, plan: Plan) -> tuple["Travel", dict[str, Route | None]]:
        view = plan.view
        names, ships = plan.party(self.party)
        place = plan.place(self.destination)
        via = tuple(named(stop, view.systems, "system") for stop in regroup(self.via, view.systems))
        _check_mobile(plan, ships)
        speed = pace(ships)
        routes: dict[str, Route | None] = {
            ship.name: plot(view, ship, place, speed, via, to_colonize=self.colonize)
            for ship in ships
            if ship.at != place or via
        }
        if self.colonize:
            plan.check_free(place)
            if not routes:
                order = f"colonize {quote(place)} with {quote(ships[0].name)}"
                raise Illegal(f"{ships[0].name} is already at {place}. Order: {order}")
        if self.siege:
            plan.check_besiegeable(place)
        elif not (routes or any(map(plan.route, ships))):
            raise Illegal(f"{listing(names)} {'are' if names[1:] else 'is'} already at {place}.")
        staying = dict.fromkeys(ship.name for ship in ships)
        return Travel(names, place, via, self.siege, self.colonize), staying | routes

    def draw_in(self, plan: Plan) -> "Travel":
        spelt, routes = self.check(plan)
        plan.routes |= routes
        if self.siege:
            plan.order_siege(spelt.destination)
        return spelt


def _moving_forces(plan: Plan) -> Iterator[Offer]:
    return forces(plan, (name for name in plan.forces if any(map(plan.route, plan.ships_of(name)))))


@order("hold {party}", rule="3", help=["hold SHIPS"], frequency=0.1)
class Hold(CampaignOrder):
    decides = "route"
    party: Annotated[tuple[str, ...], Names("a ship or fleet", _moving_forces, sure=True)]

    def check(self, plan: Plan) -> tuple[tuple[str, ...], list[ShipView]]:
        return plan.party(self.party)

    def draw_in(self, plan: Plan) -> "Hold":
        names, ships = self.check(plan)
        plan.routes |= dict.fromkeys(ship.name for ship in ships)
        return Hold(names)


def move_ships(state: State, given_notice: Collection[tuple[str, str]]) -> list[Event]:
    """`given_notice` says who has declared a war on whom that begins next turn."""
    together = defaultdict(list)
    turned_out: dict[tuple[str, str], None] = {}
    for ship in state.ships.values():
        origin = ship.at
        path = _advance(state, ship) if ship.route or ship.jump else ()
        planet = state.planets.get(ship.at or "")
        if planet and (ship.nation, planet.owner) in given_notice:
            ship.at, path = planet.system, path or (planet.system,)
            turned_out[ship.nation, planet.name] = None
        if path:
            together[Move(ship.nation, (), origin, ship.at, path)].append(ship.name)
    moves = (replace(move, ships=tuple(ships)) for move, ships in together.items())
    state.moves = sorted(moves, key=lambda move: state.nations[move.nation].index)
    return [_report(state, move) for move in state.moves] + [
        public(
            Kind.MOVE, f"{who} must keep clear of {where} until the war begins.", who, place=where
        )
        for who, where in turned_out
    ]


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
            ship.has_come_to_colonize = ship.route.to_colonize
        if ship.at == ship.route.destination:
            ship.route = None
    return tuple(path)


def _report(state: State, move: Move) -> Event:
    if move.end is None:
        went = f"in transit from {move.path[-2]} to {move.path[-1]}"
    elif move.end in state.planets:
        went = f"entered orbit of {move.end}"
    else:
        went = f"reached the {move.end} Gate"
    text = f"{move.nation}: {some(move.ships, _SHIPS_NAMED)} {went}."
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
                mended = plot(state, ship, route.destination, route.speed)
                ship.route = replace(mended, to_colonize=route.to_colonize)
            except Illegal as refusal:
                ship.route = None
                text = f"{ship.name} has stopped. {refusal}"
                events.append(private(Kind.FAILURE, text, ship.nation))
    return events
