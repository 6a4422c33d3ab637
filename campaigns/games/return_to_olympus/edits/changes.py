"""The GM's edits to a ship, a queue, a planet or a system."""

from dataclasses import replace
from math import isfinite
from typing import Annotated, Any

from campaigns.core.errors import Illegal, Unreadable
from campaigns.core.events import Event
from campaigns.core.names import find, lookup
from campaigns.core.orders.blanks import FreeText, Name, Number, OneOf
from campaigns.core.orders.order import order
from campaigns.core.orders.words import Words
from campaigns.games.return_to_olympus.edits.edit import (
    NATION,
    PLACE,
    PLANET,
    SYSTEM,
    YIELD,
    Depending,
    Edit,
    announce,
    check_room,
    find_nation,
    find_place,
    find_planet,
    find_ship,
    hand_over,
    tell,
    within,
)
from campaigns.games.return_to_olympus.model.designs import Design
from campaigns.games.return_to_olympus.model.limits import MAX_COORDINATE
from campaigns.games.return_to_olympus.model.naming import folded, named
from campaigns.games.return_to_olympus.model.records import MAX_SKYDOCK, Planet
from campaigns.games.return_to_olympus.model.state import Nation, Ship, State
from campaigns.games.return_to_olympus.model.work import Construction, Repair
from campaigns.games.return_to_olympus.rules.blanks import ReadBy
from campaigns.games.return_to_olympus.rules.economy.development import one_only, skydock_holder
from campaigns.games.return_to_olympus.rules.economy.finished_work import finish
from campaigns.games.return_to_olympus.rules.holdings import transfer_ship
from campaigns.games.return_to_olympus.setup.drawn_forces import add_fleet, blueprint_of
from campaigns.games.return_to_olympus.setup.galaxy import check_defense_site
from campaigns.games.return_to_olympus.setup.layout import Point, position
from campaigns.games.return_to_olympus.setup.scenario_file import FleetEntry

_SHIP_FACTS = {
    "hull": Number("hull"),
    "logistics": Number("Logistics"),
    "at": PLACE,
    "owner": NATION,
    "fleet": FreeText("a fleet's name", of="fleet"),
    "blueprint": Name("a blueprint"),
}


@order(
    "ship {ship} {fact} {value}",
    help=[
        "ship NAME hull N | logistics N | at PLACE | owner NATION",
        "ship NAME fleet FLEET | blueprint BLUEPRINT",
    ],
)
class ChangeShip(Edit):
    ship: Annotated[str, Name("a ship")]
    fact: Annotated[str, OneOf("fact about a ship", among=_SHIP_FACTS)]
    value: Annotated[Any, Depending("its value", blanks=_SHIP_FACTS)]

    def make(self, state: State) -> list[Event]:
        ship = find_ship(state, self.ship)
        owner, stats = state.nations[ship.nation], ship.design.stats
        if self.fact == "hull":
            ship.hull = within(self.value, "hull", 1, stats.integrity)
            return tell(owner, f"{ship.name} now has hull {ship.hull}/{stats.integrity}.")
        if self.fact == "logistics":
            ship.logistics = within(self.value, "Logistics", 0, stats.logistics)
            return tell(owner, f"{ship.name} now has Logistics {ship.logistics}.")
        if self.fact == "fleet":
            add_fleet(state, FleetEntry(name=self.value, nation=owner.name, ships=[ship.name]))
            return tell(owner, f"{ship.name} is now in {self.value}.")
        if self.fact == "blueprint":
            return _refit(ship, owner, blueprint_of(owner, self.value))
        if self.fact == "at":
            place = find_place(state, self.value)
            if ship.design.defense:
                check_defense_site(state, ship.nation, place)
            ship.at, ship.arrived = place, state.turn
            ship.route, ship.jump, ship.jump_time_left = None, None, 0.0
            text = f"{ship.name} ({ship.nation}) is now at {place}."
            return announce(text, ship.nation, place=place)
        nation = find_nation(state, self.value)
        if ship.design.defense:
            raise Illegal("A Planetary Defense goes with its planet: change the planet's owner.")
        check_room(state, nation)
        transfer_ship(state, ship, nation.name)
        text = f"{ship.name} passed from {owner.name} to {nation.name}."
        return announce(text, *dict.fromkeys([owner.name, nation.name]))


def _refit(ship: Ship, owner: Nation, design: Design) -> list[Event]:
    if design.label != ship.design.label:
        raise Illegal(f"{ship.name} is a {ship.design.label}, and {design.name} is not.")
    ship.design, ship.has_fought = design, False
    return tell(owner, f"{ship.name} is now of the {design.name} class: {design.loadout}.")


def _read_progress(words: Words) -> tuple[str, int]:
    ship = words.name("a ship", until=["to"])
    words.expect("to")
    return ship, words.number("turns done")


_QUEUE_EDITS = {
    "finish": Name("a ship"),
    "cancel": Name("a ship"),
    "progress": ReadBy("a ship", reader=_read_progress),
}


@order(
    "queue {nation} {fact} {value}",
    help=["queue NATION finish|cancel SHIP", "queue NATION progress SHIP to TURNS_DONE"],
)
class ChangeQueue(Edit):
    nation: Annotated[str, NATION]
    fact: Annotated[str, OneOf("edit to a queue", among=_QUEUE_EDITS)]
    value: Annotated[Any, Depending("a ship", blanks=_QUEUE_EDITS)]

    def make(self, state: State) -> list[Event]:
        nation = find_nation(state, self.nation)
        ship, done = self.value if self.fact == "progress" else (self.value, 0)
        jobs = {work.ship: work for work in nation.queue if isinstance(work, Construction | Repair)}
        # A GM may also play, so the refusal lists no other names from the queue.
        work = jobs[lookup(ship, jobs) or find(ship, [], "ship under construction or repair")]
        if self.fact == "finish":
            return finish(state, nation, work, folded(state.ships), state.turn)
        if self.fact == "cancel":
            nation.queue.remove(work)
            return tell(nation, f"The GM cancelled {work}.", work.planet)
        done = within(done, "turns done", 0, work.turns - 1)
        nation.queue[nation.queue.index(work)] = replace(work, turns_done=done)
        return tell(nation, f"{work} now has {done} of {work.turns} turns done.", work.planet)


def _read_owner(words: Words) -> str | None:
    return None if words.accept("none", "nobody") else words.name("a nation")


_PLANET_FACTS = {
    "owner": ReadBy("a nation", reader=_read_owner),
    "skydock": Number("a Skydock"),
    "resources": YIELD,
}


@order(
    "planet {planet} {fact} {value}",
    help=["planet NAME owner NATION|none | skydock N | resources M/V"],
)
class ChangePlanet(Edit):
    planet: Annotated[str, PLANET]
    fact: Annotated[str, OneOf("fact about a planet", among=_PLANET_FACTS)]
    value: Annotated[Any, Depending("its value", blanks=_PLANET_FACTS)]

    def make(self, state: State) -> list[Event]:
        planet = find_planet(state, self.planet)
        owner = planet.owner
        if self.fact == "resources":
            state.planets[planet.name] = replace(planet, resources=self.value)
            news = f"now has resources {self.value}"
        elif self.fact == "skydock":
            level = within(self.value, "a Skydock", 1, MAX_SKYDOCK)
            if owner is None:
                raise Illegal(f"{planet.name} needs an owner before it can have a Skydock.")
            _check_skydock(state, planet, owner, level)
            state.planets[planet.name] = replace(planet, skydock=level)
            news = f"now has Skydock {level}"
        else:
            owner = None if self.value is None else find_nation(state, self.value).name
            if owner is not None:
                _check_skydock(state, planet, owner, planet.skydock)
            hand_over(state, planet, owner)
            news = f"now belongs to {owner or 'nobody'}"
        owners = filter(None, dict.fromkeys([owner, planet.owner]))
        return announce(f"{planet.name} {news}.", *owners, place=planet.name)


def _check_skydock(state: State, planet: Planet, owner: str, level: int) -> None:
    others = (other for other in state.realm(owner) if other.name != planet.name)
    if holder := skydock_holder(level, others):
        raise Illegal(one_only(level, holder))


def _read_point(words: Words) -> Point:
    try:
        x, y = map(float, words.rest())
    except ValueError:
        raise Unreadable("A position is two numbers, such as: position 1.5 -2") from None
    return Point(x, y)


@order("system {name} position {point}")
class MoveSystem(Edit):
    name: Annotated[str, SYSTEM]
    point: Annotated[Point, ReadBy("a position", shown="X Y", reader=_read_point)]

    def make(self, state: State) -> list[Event]:
        name = named(self.name, state.systems, "system")
        if not all(isfinite(value) and abs(value) <= MAX_COORDINATE for value in self.point):
            raise Illegal(f"A coordinate must lie within {MAX_COORDINATE:,} of zero.")
        if any(position(system) == self.point for system in state.systems.values()):
            raise Illegal("A system is already there.")
        state.systems[name] = replace(state.systems[name], x=self.point.x, y=self.point.y)
        return announce(f"{name} has a new place on the map.", place=name)
