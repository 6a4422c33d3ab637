"""Adding systems, planets and nations to a galaxy, for files, the generator and the GM alike."""

from collections.abc import Iterable
from dataclasses import replace

from campaigns.core.errors import Illegal
from campaigns.core.names import lookup, new_name
from campaigns.games.return_to_olympus.model.designs import Design
from campaigns.games.return_to_olympus.model.faces import newcomers_face
from campaigns.games.return_to_olympus.model.limits import MAX_NATIONS, MAX_PLANETS, MAX_SYSTEMS
from campaigns.games.return_to_olympus.model.naming import folded, ship_names, untaken
from campaigns.games.return_to_olympus.model.records import Ledger, Planet, Stance, StarSystem
from campaigns.games.return_to_olympus.model.resources import Resources
from campaigns.games.return_to_olympus.model.state import Nation, Ship, State
from campaigns.games.return_to_olympus.model.tables import read_table
from campaigns.games.return_to_olympus.rules.holdings import launch, transfer_planet
from campaigns.games.return_to_olympus.setup.layout import Point
from campaigns.games.return_to_olympus.setup.scenario_file import Start

START = Start.model_validate(read_table("start"))


def check_new_place(state: State, name: str) -> None:
    """Orders name planets and systems alike, so no two may share a name."""
    if lookup(name, state.planets) or lookup(name, state.systems):
        raise Illegal(f"There is already a planet or system called {name}.")


def check_defense_site(state: State, nation: str, place: str) -> None:
    if place not in state.planets or state.planets[place].owner != nation:
        raise Illegal("A Planetary Defense must be at one of its nation's planets (rule 2b).")


def add_system(state: State, name: str, at: Point) -> None:
    if len(state.systems) >= MAX_SYSTEMS:
        raise Illegal(f"A galaxy may have {MAX_SYSTEMS} systems.")
    state.systems[name] = StarSystem(name, at.x, at.y)


def add_planet(state: State, name: str, system: str, resources: Resources) -> Planet:
    if len(state.planets) >= MAX_PLANETS:
        raise Illegal(f"A galaxy may have {MAX_PLANETS} planets.")
    holder = state.systems[system]
    state.systems[system] = replace(holder, planets=(*holder.planets, name))
    state.planets[name] = Planet(name, system, resources)
    return state.planets[name]


def check_new_nation(state: State, name: str) -> None:
    new_name(name, "nation")
    if lookup(name, state.nations):
        raise Illegal(f"There is already a nation called {name}.")
    if len(state.nations) >= MAX_NATIONS:
        raise Illegal(f"A galaxy may have {MAX_NATIONS} nations.")


def add_nation(state: State, name: str, stock: Resources, *, pirate: bool = False) -> Nation:
    check_new_nation(state, name)
    others = [nation for nation in state.nations.values() if not nation.eliminated]
    nation = Nation(name, len(state.nations), stock, pirate, ledger=Ledger(stock))
    nation.face = newcomers_face(nation.index, state.looks())
    state.nations[name] = nation
    for other in others:
        if pirate or other.pirate:
            state.set_stance(name, other.name, Stance.WAR)
    return nation


def starter_blueprints() -> dict[str, Design]:
    return {entry.name: entry.design() for entry in START.blueprints}


def settle(state: State, name: str, home: Planet) -> Nation:
    """A new nation with the usual start."""
    nation = add_nation(state, name, Resources(START.metals, START.volatiles))
    nation.blueprints = starter_blueprints()
    transfer_planet(state, home, name, START.skydock)
    launch_unnamed(state, nation, [nation.blueprints[ship] for ship in START.ships], home.name)
    return nation


def launch_unnamed(state: State, nation: Nation, designs: Iterable[Design], at: str) -> list[Ship]:
    taken = folded(state.ships)
    suggestions = ship_names(nation.index, len(state.nations), len(state.ships), seed=at)
    names = untaken(suggestions, taken)
    return [launch(state, nation, design, next(names), at) for design in designs]
