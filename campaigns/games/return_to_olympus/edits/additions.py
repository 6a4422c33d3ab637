"""The GM's edits to planets, systems and Gates."""

from dataclasses import replace
from math import isfinite

from campaigns.core.errors import Illegal, Unreadable
from campaigns.core.events import Event
from campaigns.core.names import listing, new_name
from campaigns.core.orders.words import Words
from campaigns.games.return_to_olympus.edits.edit import announce, last_number, read_nation
from campaigns.games.return_to_olympus.model.gates import link, unlink
from campaigns.games.return_to_olympus.model.limits import MAX_COORDINATE
from campaigns.games.return_to_olympus.model.naming import named
from campaigns.games.return_to_olympus.model.records import MAX_SKYDOCK, Planet
from campaigns.games.return_to_olympus.model.resources import Resources
from campaigns.games.return_to_olympus.model.state import State
from campaigns.games.return_to_olympus.rules.economy.development import one_only, skydock_holder
from campaigns.games.return_to_olympus.rules.holdings import (
    defenses,
    remove_ship,
    transfer_planet,
    transfer_ship,
)
from campaigns.games.return_to_olympus.setup.galaxy import add_planet, add_system, check_new_place
from campaigns.games.return_to_olympus.setup.layout import free_spot, position
from campaigns.games.return_to_olympus.setup.scenario_file import YIELD_FORMAT, read_yield

_PLANET_FACTS = ("owner", "skydock", "resources")


def _planet(state: State, words: Words, *until: str) -> Planet:
    return state.planets[named(words.name("a planet", until), state.planets, "planet")]


def _system(state: State, words: Words, *until: str) -> str:
    return named(words.name("a system", until), state.systems, "system")


def _last_yield(words: Words) -> Resources:
    if (resources := read_yield(" ".join(words.rest()))) is None:
        raise Unreadable(YIELD_FORMAT)
    return resources


def new_planet(state: State, words: Words) -> list[Event]:
    name = new_name(words.name("a name", until=["in"]), "planet")
    words.expect("in")
    system = _system(state, words, "resources")
    words.expect("resources")
    resources = _last_yield(words)
    check_new_place(state, name)
    add_planet(state, name, system, resources)
    return announce(f"A planet has been found in {system}: {name} ({resources}).")


def change_planet(state: State, words: Words) -> list[Event]:
    planet = _planet(state, words, *_PLANET_FACTS)
    fact = words.keyword(_PLANET_FACTS, "fact about a planet")
    if fact == "resources":
        resources = _last_yield(words)
        state.planets[planet.name] = replace(planet, resources=resources)
        return announce(f"{planet.name} now has resources {resources}.")
    if fact == "skydock":
        level = last_number(words, "a Skydock", 1, MAX_SKYDOCK)
        if planet.owner is None:
            raise Illegal(f"{planet.name} needs an owner before it can have a Skydock.")
        _check_skydock(state, planet, planet.owner, level)
        state.planets[planet.name] = replace(planet, skydock=level)
        return announce(f"{planet.name} now has Skydock {level}.")
    owner = None if words.accept("none", "nobody") else read_nation(state, words).name
    words.end()
    if owner is not None:
        _check_skydock(state, planet, owner, planet.skydock)
    _hand_over(state, planet, owner)
    return announce(f"{planet.name} now belongs to {owner or 'nobody'}.")


def _check_skydock(state: State, planet: Planet, owner: str, level: int) -> None:
    others = (other for other in state.realm(owner) if other.name != planet.name)
    if holder := skydock_holder(level, others):
        raise Illegal(one_only(level, holder))


def _hand_over(state: State, planet: Planet, owner: str | None) -> None:
    for ship in defenses(state.ships.values(), planet.name):
        if owner is None:
            remove_ship(state, ship)
        else:
            transfer_ship(state, ship, owner)
    transfer_planet(state, planet, owner, max(1, planet.skydock) if owner else 0)


def remove_planet(state: State, words: Words) -> list[Event]:
    planet = _planet(state, words)
    words.end()
    if len(state.planets) == 1:
        raise Illegal("A galaxy needs at least one planet.")
    _hand_over(state, planet, None)
    del state.planets[planet.name]
    system = state.systems[planet.system]
    left = tuple(name for name in system.planets if name != planet.name)
    state.systems[system.name] = replace(system, planets=left)
    _forget(state, planet.name)
    for ship in state.ships.values():
        if ship.at == planet.name:
            ship.at = system.name
    return announce(f"{planet.name} is no more. Any ships there are at the {system.name} Gate.")


def _forget(state: State, place: str) -> None:
    """Routes and last turn's news must not lead to a place that is gone."""
    for ship in state.ships.values():
        if ship.route and ship.route.destination == place:
            ship.route = None
    state.moves = [move for move in state.moves if place not in (move.origin, move.end, *move.path)]
    state.conquests = [conquest for conquest in state.conquests if conquest.planet != place]
    state.new_colonies = [planet for planet in state.new_colonies if planet != place]
    state.battles.pop(place, None)


def new_system(state: State, words: Words) -> list[Event]:
    name = new_name(words.name("a name", until=["near"]), "system")
    words.expect("near")
    beside = _system(state, words)
    words.end()
    check_new_place(state, name)
    add_system(state, name, free_spot(state.systems, beside))
    link(state.systems, name, beside)
    return announce(f"A Gate has opened from {beside} to a new system, {name}.")


def change_system(state: State, words: Words) -> list[Event]:
    name = _system(state, words, "position")
    words.expect("position")
    try:
        x, y = map(float, words.rest())
    except ValueError:
        raise Unreadable("A position is two numbers, such as: position 1.5 -2") from None
    if not all(isfinite(value) and abs(value) <= MAX_COORDINATE for value in (x, y)):
        raise Illegal(f"A coordinate must lie within {MAX_COORDINATE:,} of zero.")
    if any(position(system) == (x, y) for system in state.systems.values()):
        raise Illegal("A system is already there.")
    state.systems[name] = replace(state.systems[name], x=x, y=y)
    return announce(f"{name} has a new place on the map.")


def remove_system(state: State, words: Words) -> list[Event]:
    name = _system(state, words)
    words.end()
    ships = [s.name for s in state.ships.values() if s.at == name or name in (s.jump or ())]
    if contents := [*state.systems[name].planets, *ships]:
        raise Illegal(f"{name} is not empty. First move or remove {listing(contents[:10])}.")
    for other in state.systems[name].gates:
        unlink(state.systems, name, other)
    del state.systems[name]
    _forget(state, name)
    return announce(f"{name} and its Gates are no more.")


def _gate(state: State, words: Words) -> tuple[str, str]:
    one = _system(state, words, "to")
    words.expect("to")
    other = _system(state, words)
    words.end()
    if one == other:
        raise Illegal("A Gate joins two different systems.")
    return one, other


def open_gate(state: State, words: Words) -> list[Event]:
    one, other = _gate(state, words)
    if other in state.systems[one].gates:
        raise Illegal(f"A Gate already joins {one} and {other}.")
    link(state.systems, one, other)
    return announce(f"A Gate has opened between {one} and {other}.")


def close_gate(state: State, words: Words) -> list[Event]:
    one, other = _gate(state, words)
    if other not in state.systems[one].gates:
        raise Illegal(f"No Gate joins {one} and {other}.")
    unlink(state.systems, one, other)
    return announce(f"The Gate between {one} and {other} has closed. Jumps under way will finish.")
