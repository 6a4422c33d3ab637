"""Former names, and a planet's new one everywhere that the old one stands."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from campaigns.games.return_to_olympus.model.records import Goods, Planet
from campaigns.games.return_to_olympus.model.state import Ship, State

Place = TypeVar("Place", str, str | None)
_NAMES_REMEMBERED = 5


def names_given_up(renamed: Planet | Ship) -> tuple[str, ...]:
    return (*renamed.former_names, renamed.name)[-_NAMES_REMEMBERED:]


def rename_planet(state: State, old: str, new: str) -> None:
    def one(place: Place) -> Place:
        return new if place == old else place

    def each(places: Iterable[str]) -> tuple[str, ...]:
        return tuple(map(one, places))

    def in_goods(goods: Goods) -> Goods:
        return replace(goods, planets=tuple(sorted(each(goods.planets))))

    planet, system = state.planets[old], state.systems[state.planets[old].system]
    state.planets[old] = replace(planet, name=new, former_names=names_given_up(planet))
    state.planets = {it.name: it for it in state.planets.values()}
    state.systems[system.name] = replace(system, planets=each(system.planets))
    for ship in state.ships.values():
        ship.at = one(ship.at)
        if ship.route and ship.route.destination == old:
            ship.route = replace(ship.route, destination=new)
    for nation in state.nations.values():
        nation.sieges = each(nation.sieges)
        nation.queue = [replace(work, planet=one(work.planet)) for work in nation.queue]
        nation.rallies = {
            one(yard): replace(it, place=one(it.place)) for yard, it in nation.rallies.items()
        }
    state.offers = [
        replace(deal, given=in_goods(deal.given), wanted=in_goods(deal.wanted))
        for deal in state.offers
    ]
    state.moves = [replace(it, origin=one(it.origin), end=one(it.end)) for it in state.moves]
