"""A scenario's systems, Gates and planets."""

from collections import Counter
from dataclasses import replace

from campaigns.core.errors import Illegal
from campaigns.core.names import fold, near_miss
from campaigns.games.return_to_olympus.model.gates import link
from campaigns.games.return_to_olympus.model.naming import named
from campaigns.games.return_to_olympus.model.state import State
from campaigns.games.return_to_olympus.rules.economy.development import one_only, skydock_holder
from campaigns.games.return_to_olympus.rules.holdings import transfer_planet
from campaigns.games.return_to_olympus.setup import galaxy
from campaigns.games.return_to_olympus.setup.layout import Point
from campaigns.games.return_to_olympus.setup.scenario_file import PlanetEntry, Scenario


def positions_in(scenario: Scenario) -> dict[str, Point]:
    return {
        fold(entry.name): Point(entry.x, entry.y)
        for entry in scenario.systems
        if entry.x is not None and entry.y is not None
    }


def add_systems(state: State, scenario: Scenario) -> None:
    """A system exists once any table mentions it."""
    spellings: dict[str, str] = {}
    for entry in scenario.systems:
        if fold(entry.name) in spellings:
            raise Illegal(f"{entry.name} is listed twice.")
        if (entry.x is None) != (entry.y is None):
            raise Illegal(f"{entry.name} needs both x and y.")
        spellings[fold(entry.name)] = entry.name
    ends = [end for gate in scenario.gates for end in gate]
    for name in (*ends, *(planet.system for planet in scenario.planets)):
        spellings.setdefault(fold(name), name)
    _refuse_misspelt_systems(scenario, ends, list(spellings.values()))
    positions = positions_in(scenario)
    for key, name in spellings.items():
        if positions and key not in positions:
            raise Illegal(f"{name} has no x and y. Give them for every system, or for none.")
        galaxy.add_system(state, name, positions.get(key, Point(0.0, 0.0)))
    if len(set(positions.values())) < len(positions):
        raise Illegal("Two systems have the same x and y.")
    for one, other in scenario.gates:
        if fold(one) == fold(other):
            raise Illegal(f"A Gate joins two systems, but one joins {one} to itself.")
        link(state.systems, spellings[fold(one)], spellings[fold(other)])


def _refuse_misspelt_systems(scenario: Scenario, ends: list[str], systems: list[str]) -> None:
    """A system exists once it is named, so a slip of the finger would quietly make another."""
    homes = [planet.system for planet in scenario.planets]
    listed = {fold(entry.name) for entry in scenario.systems}
    mentions = Counter(map(fold, [*ends, *homes]))
    for name in systems:
        if mentions[fold(name)] == 1 and fold(name) not in listed:
            others = [one for one in systems if _letters(one) != _letters(name)]
            if meant := near_miss(name, others):
                raise Illegal(
                    f'The system "{name}" is named only once. Did you mean {meant}? '
                    "If it is a system of its own, list it under [[systems]]."
                )


def _letters(name: str) -> str:
    return fold(name).rstrip("0123456789 ")


def add_planet(state: State, entry: PlanetEntry) -> None:
    galaxy.check_new_place(state, entry.name)
    system = named(entry.system, state.systems, "system")
    planet = galaxy.add_planet(state, entry.name, system, entry.resources)
    state.planets[planet.name] = planet = replace(
        planet,
        contested=entry.contested,
        description=entry.description,
        former_names=tuple(entry.former_names),
    )
    if entry.owner is None:
        if entry.skydock:
            raise Illegal("A planet with a Skydock needs an owner.")
        return
    owner = named(entry.owner, state.nations, "nation")
    if entry.skydock == 0:
        raise Illegal("An owned planet has at least Skydock 1 (rule 2).")
    skydock = entry.skydock or 1
    if holder := skydock_holder(skydock, state.realm(owner)):
        raise Illegal(one_only(skydock, holder))
    transfer_planet(state, planet, owner, skydock)
