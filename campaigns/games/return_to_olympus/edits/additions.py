"""What the GM can `add`."""

from typing import Annotated

from campaigns.core.errors import Illegal
from campaigns.core.events import Event
from campaigns.core.names import lookup
from campaigns.core.orders.blanks import FreeText, Name, Number
from campaigns.core.orders.order import order
from campaigns.games.return_to_olympus.edits.edit import (
    NATION,
    PLACE,
    PLANET,
    SYSTEM,
    YIELD,
    Edit,
    announce,
    check_room,
    find_gate,
    find_nation,
    find_place,
    find_planet,
    find_ship,
    tell,
    within,
)
from campaigns.games.return_to_olympus.model.designs import Design
from campaigns.games.return_to_olympus.model.gates import link
from campaigns.games.return_to_olympus.model.hulls import HullClass
from campaigns.games.return_to_olympus.model.limits import MAX_BLUEPRINTS
from campaigns.games.return_to_olympus.model.naming import named
from campaigns.games.return_to_olympus.model.resources import NOTHING, Resources
from campaigns.games.return_to_olympus.model.state import State
from campaigns.games.return_to_olympus.rules.blanks import ReadBy
from campaigns.games.return_to_olympus.rules.economy.blueprints import read_design
from campaigns.games.return_to_olympus.rules.holdings import launch
from campaigns.games.return_to_olympus.rules.news import Kind
from campaigns.games.return_to_olympus.setup.drawn_forces import add_work, blueprint_of
from campaigns.games.return_to_olympus.setup.galaxy import (
    add_nation,
    add_planet,
    add_system,
    check_defense_site,
    check_new_place,
    launch_unnamed,
    settle,
    starter_blueprints,
)
from campaigns.games.return_to_olympus.setup.layout import free_spot
from campaigns.games.return_to_olympus.setup.scenario_file import WorkEntry

_PIRATE_DESIGN = "Escort"
_MOST_PIRATES = 20
_TURNS_DONE = Number("turns done", shown="TURNS", within=range(HullClass.DREADNAUGHT.stats.size))
_DESIGN = ReadBy(
    "a design", shown="NAME CLASS [defense] SYSTEM N ...", reader=lambda it: read_design(it, "for")
)


@order("ship {design} for {nation} at {place}")
class AddShip(Edit):
    design: Annotated[Design, _DESIGN]
    nation: Annotated[str, NATION]
    place: Annotated[str, PLACE]

    def make(self, state: State) -> list[Event]:
        design = self.design
        nation, place = find_nation(state, self.nation), find_place(state, self.place)
        design.check(state.options)
        if lookup(design.name, state.ships):
            raise Illegal(f"There is already a ship called {design.name}.")
        if design.defense:
            check_defense_site(state, nation.name, place)
        check_room(state, nation)
        launch(state, nation, design, design.name, place)
        seen = f"{nation.name} gained the {design.label} {design.name} at {place}."
        told = f"{design.name} carries {design.loadout}."
        return announce(seen, nation.name, place=place) + tell(nation, told)


@order("blueprint {design} for {nation}")
class AddBlueprint(Edit):
    design: Annotated[Design, _DESIGN]
    nation: Annotated[str, NATION]

    def make(self, state: State) -> list[Event]:
        design, nation = self.design, find_nation(state, self.nation)
        design.check(state.options)
        if lookup(design.name, nation.blueprints) or len(nation.blueprints) >= MAX_BLUEPRINTS:
            raise Illegal(
                "The nation has a blueprint of that name already, or no room for another."
            )
        nation.blueprints[design.name] = design
        return tell(nation, f"The GM gave you the blueprint {design.name}: {design.loadout}.")


@order("hull {blueprint} for {nation} at {planet} [name {name}] [done {done}]")
class AddHull(Edit):
    blueprint: Annotated[str, Name("a blueprint")]
    nation: Annotated[str, NATION]
    planet: Annotated[str, PLANET]
    name: Annotated[str | None, FreeText("a name", of="ship")] = None
    done: Annotated[int, _TURNS_DONE] = 0

    def make(self, state: State) -> list[Event]:
        nation, yard = find_nation(state, self.nation), find_planet(state, self.planet)
        blueprint = blueprint_of(nation, self.blueprint).name
        entry = WorkEntry(
            nation=nation.name,
            at=yard.name,
            blueprint=blueprint,
            name=self.name,
            turns_done=self.done,
        )
        return _begin(state, entry)


@order("repair {ship} [done {done}]")
class AddRepair(Edit):
    ship: Annotated[str, Name("a ship")]
    done: Annotated[int, _TURNS_DONE] = 0

    def make(self, state: State) -> list[Event]:
        ship = find_ship(state, self.ship)
        return _begin(state, WorkEntry(nation=ship.nation, repair=ship.name, turns_done=self.done))


def _begin(state: State, entry: WorkEntry) -> list[Event]:
    work = add_work(state, entry)
    told = f"The GM added {work}, with {work.turns_done} of {work.turns} turns done."
    return tell(state.nations[entry.nation], told, work.planet)


@order("planet {name} in {system} resources {resources}")
class AddPlanet(Edit):
    name: Annotated[str, FreeText("a name", of="planet")]
    system: Annotated[str, SYSTEM]
    resources: Annotated[Resources, YIELD]

    def make(self, state: State) -> list[Event]:
        system = named(self.system, state.systems, "system")
        check_new_place(state, self.name)
        add_planet(state, self.name, system, self.resources)
        text = f"A planet has been found in {system}: {self.name} ({self.resources})."
        return announce(text, place=self.name)


@order("system {name} near {system}")
class AddSystem(Edit):
    name: Annotated[str, FreeText("a name", of="system")]
    system: Annotated[str, SYSTEM]

    def make(self, state: State) -> list[Event]:
        name, beside = self.name, named(self.system, state.systems, "system")
        check_new_place(state, name)
        add_system(state, name, free_spot(state.systems, beside))
        link(state.systems, name, beside)
        return announce(f"A Gate has opened from {beside} to a new system, {name}.", place=name)


@order("gate {one} to {other}", help=["gate SYSTEM to SYSTEM"])
class OpenGate(Edit):
    one: Annotated[str, SYSTEM]
    other: Annotated[str, SYSTEM]

    def make(self, state: State) -> list[Event]:
        one, other = find_gate(state, self.one, self.other)
        if other in state.systems[one].gates:
            raise Illegal(f"A Gate already joins {one} and {other}.")
        link(state.systems, one, other)
        return announce(f"A Gate has opened between {one} and {other}.", place=one)


@order("nation {name} at {free_planet}")
class AddNation(Edit):
    name: Annotated[str, FreeText("a name", of="nation")]
    free_planet: Annotated[str, PLANET]

    def make(self, state: State) -> list[Event]:
        home = find_planet(state, self.free_planet)
        if home.owner is not None:
            raise Illegal(f"{home.name} belongs to {home.owner}. A new nation needs a free planet.")
        settle(state, self.name, home).credit("Income", state.planets[home.name].output)
        text = f"A new nation has appeared: {self.name}, on {home.name}."
        return announce(text, self.name, place=home.name, kind=Kind.NEW_NATION)


@order("pirates {name} at {place} [ships {ships}]")
class AddPirates(Edit):
    name: Annotated[str, FreeText("a name", of="nation")]
    place: Annotated[str, PLACE]
    ships: Annotated[int, Number("ships", shown="N")] = 2

    def make(self, state: State) -> list[Event]:
        place, ships = find_place(state, self.place), within(self.ships, "ships", 1, _MOST_PIRATES)
        pirates = add_nation(state, self.name, NOTHING, pirate=True)
        pirates.blueprints = starter_blueprints()
        launch_unnamed(state, pirates, [pirates.blueprints[_PIRATE_DESIGN]] * ships, place)
        text = f"Pirates have appeared at {place}: {self.name}, at war with all."
        return announce(text, self.name, place=place, kind=Kind.NEW_NATION)
