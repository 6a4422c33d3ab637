"""What the GM can `remove`."""

from dataclasses import replace
from typing import Annotated

from campaigns.core.errors import Illegal
from campaigns.core.events import Event
from campaigns.core.names import listing
from campaigns.core.orders.blanks import Name
from campaigns.core.orders.order import order
from campaigns.games.return_to_olympus.edits.edit import (
    PLANET,
    SYSTEM,
    Edit,
    announce,
    find_gate,
    find_planet,
    find_ship,
    hand_over,
)
from campaigns.games.return_to_olympus.model.gates import unlink
from campaigns.games.return_to_olympus.model.naming import named
from campaigns.games.return_to_olympus.model.state import State
from campaigns.games.return_to_olympus.rules.holdings import remove_ship


@order("ship {name}", help=["ship|planet|system NAME"])
class RemoveShip(Edit):
    name: Annotated[str, Name("a ship")]

    def make(self, state: State) -> list[Event]:
        ship = find_ship(state, self.name)
        remove_ship(state, ship)
        return announce(f"{ship.nation} lost the {ship.design.label} {ship.name}.", ship.nation)


@order("planet {name}", help=[])
class RemovePlanet(Edit):
    name: Annotated[str, PLANET]

    def make(self, state: State) -> list[Event]:
        planet = find_planet(state, self.name)
        if len(state.planets) == 1:
            raise Illegal("A galaxy needs at least one planet.")
        hand_over(state, planet, None)
        del state.planets[planet.name]
        system = state.systems[planet.system]
        left = tuple(name for name in system.planets if name != planet.name)
        state.systems[system.name] = replace(system, planets=left)
        _forget(state, planet.name)
        for ship in state.ships.values():
            if ship.at == planet.name:
                ship.at = system.name
        text = f"{planet.name} is no more. Any ships there are at the {system.name} Gate."
        return announce(text, *filter(None, [planet.owner]), place=planet.name)


@order("system {name}", help=[])
class RemoveSystem(Edit):
    name: Annotated[str, SYSTEM]

    def make(self, state: State) -> list[Event]:
        name = named(self.name, state.systems, "system")
        ships = [s.name for s in state.ships.values() if s.at == name or name in (s.jump or ())]
        if contents := [*state.systems[name].planets, *ships]:
            raise Illegal(f"{name} is not empty. First move or remove {listing(contents[:10])}.")
        for other in state.systems[name].gates:
            unlink(state.systems, name, other)
        del state.systems[name]
        _forget(state, name)
        return announce(f"{name} and its Gates are no more.", place=name)


@order("gate {one} to {other}", help=["gate SYSTEM to SYSTEM"])
class CloseGate(Edit):
    one: Annotated[str, SYSTEM]
    other: Annotated[str, SYSTEM]

    def make(self, state: State) -> list[Event]:
        one, other = find_gate(state, self.one, self.other)
        if other not in state.systems[one].gates:
            raise Illegal(f"No Gate joins {one} and {other}.")
        unlink(state.systems, one, other)
        text = f"The Gate between {one} and {other} has closed. Jumps under way will finish."
        return announce(text, place=one)


def _forget(state: State, place: str) -> None:
    """Routes and last turn's news must not lead to a place that is gone."""
    for ship in state.ships.values():
        if ship.route and ship.route.destination == place:
            ship.route = None
    state.moves = [move for move in state.moves if place not in (move.origin, move.end, *move.path)]
    state.conquests = [conquest for conquest in state.conquests if conquest.planet != place]
    state.new_colonies = [planet for planet in state.new_colonies if planet != place]
    state.battles.pop(place, None)
