"""The GM's edits to the calendar, to sieges, and to what players have written."""

from collections.abc import Iterator
from dataclasses import asdict, replace
from typing import Annotated, Any

from campaigns.core.errors import Illegal
from campaigns.core.events import Event
from campaigns.core.orders.blanks import Number, OneOf
from campaigns.core.orders.order import order
from campaigns.core.orders.words import always_quote
from campaigns.core.story import Stakes
from campaigns.games.return_to_olympus.edits.edit import (
    NATION,
    PLANET,
    Depending,
    Edit,
    announce,
    find_nation,
    find_planet,
)
from campaigns.games.return_to_olympus.model.faces import LONGEST, why_taken
from campaigns.games.return_to_olympus.model.limits import MAX_TURN
from campaigns.games.return_to_olympus.model.records import Planet
from campaigns.games.return_to_olympus.model.state import State
from campaigns.games.return_to_olympus.rules.battle.siege import take
from campaigns.games.return_to_olympus.rules.heraldry import DESCRIPTION, FACETS, put_on
from campaigns.games.return_to_olympus.rules.holdings import defenses, remove_ship
from campaigns.games.return_to_olympus.setup.scenario import check_turn
from campaigns.games.return_to_olympus.view import View


@order("turn {turn}", help=["turn N"])
class SetTurn(Edit):
    turn: Annotated[int, Number("the turn", within=range(1, MAX_TURN + 1))]

    def make(self, state: State) -> list[Event]:
        if any(nation.history[1:] for nation in state.nations.values()):
            raise Illegal("The turn can only be set before the first is played.")
        if self.turn < (latest := _latest_date(state)):
            raise Illegal(f"The position tells of something that happened on turn {latest}.")
        check_turn(self.turn, state.options)
        later, state.turn = self.turn - state.turn, self.turn
        for nation in state.nations.values():
            nation.history, nation.stock_history = (), ()
        for ship in state.ships.values():
            ship.route = ship.route and replace(ship.route, arrival=ship.route.arrival + later)
        return announce(f"It is now turn {self.turn}.")


def _latest_date(state: State) -> int:
    stances = (turn for nation in state.nations.values() for turn in nation.stances_since.values())
    arrivals = (ship.arrived for ship in state.ships.values())
    return max([0, *stances, *arrivals, *(it.signed_on or 0 for it in state.treaties)])


@order("siege {planet} {fate}")
class DirectSiege(Edit):
    planet: Annotated[str, PLANET]
    fate: Annotated[str, OneOf("fate of a siege", among=("stayed", "resumed", "lifted"))]

    def make(self, state: State) -> list[Event]:
        planet = find_planet(state, self.planet)
        if self.fate == "lifted":
            return _withdraw(state, planet)
        state.planets[planet.name] = replace(planet, contested=self.fate == "stayed")
        if self.fate == "resumed":
            return []
        return announce(f"{planet.name} will not fall while it is contested.", place=planet.name)


def _withdraw(state: State, planet: Planet) -> list[Event]:
    for nation in map(state.nations.__getitem__, planet.besiegers):
        nation.sieges = tuple(name for name in nation.sieges if name != planet.name)
    for ship in state.orbits()[planet.name]:
        if ship.nation in planet.besiegers:
            ship.at = planet.system
    text = f"The besiegers of {planet.name} withdraw to the {planet.system} Gate."
    return announce(text, *planet.besiegers, place=planet.name) if planet.besieged else []


@order("conquer {planet} for {nation}")
class Conquer(Edit):
    planet: Annotated[str, PLANET]
    nation: Annotated[str, NATION]

    def make(self, state: State) -> list[Event]:
        planet, winner = find_planet(state, self.planet), find_nation(state, self.nation).name
        if planet.owner in (None, winner):
            raise Illegal(f"{planet.name} belongs to {planet.owner or 'nobody'}.")
        for guns in defenses(state.ships.values(), planet.name):
            remove_ship(state, guns)
        return [take(state, planet, winner)]


@order(
    "nation {nation} {fact} {value}",
    help=['nation NATION colour COLOUR | emblem EMBLEM | leader|motto|factbook "TEXT"'],
)
class ChangeFace(Edit):
    safe_in_battle = True
    nation: Annotated[str, NATION]
    fact: Annotated[str, OneOf("fact about a nation", among=FACETS)]
    value: Annotated[Any, Depending("its value", blanks=FACETS)]

    def make(self, state: State) -> list[Event]:
        nation = find_nation(state, self.nation)
        face = replace(nation.face, **{self.fact: self.value})
        reason = why_taken(face.look(nation.index), nation.look, state.looks(but=nation.name))
        if not reason or self.fact in LONGEST:
            return list(put_on(nation, face))
        others = (it for it in state.nations.values() if it is not nation and not it.eliminated)
        holder, *more = (it for it in others if getattr(it.look, self.fact) == self.value)
        if more:
            raise Illegal(reason)
        # They exchange, or else no run of edits could make two nations change places.
        traded = replace(holder.face, **{self.fact: getattr(nation.look, self.fact)})
        return [*put_on(nation, face), *put_on(holder, traded)]


@order("describe {planet} as {text}")
class DescribePlanet(Edit):
    safe_in_battle = True
    planet: Annotated[str, PLANET]
    text: Annotated[str, DESCRIPTION]

    def make(self, state: State) -> list[Event]:
        planet = find_planet(state, self.planet)
        state.planets[planet.name] = replace(planet, description=self.text)
        return []


def prizes(view: View) -> dict[str, Stakes]:
    """A besieged planet is played for against its besiegers' withdrawal."""
    return {
        name: Stakes(
            planet.besiegers[0],
            planet.owner,
            if_won=(str(Conquer(name, planet.besiegers[0])),),
            if_lost=(str(DirectSiege(name, "lifted")),),
            at_once=(str(DirectSiege(name, "stayed")),),
            in_any_case=(str(DirectSiege(name, "resumed")),),
        )
        for name, planet in view.planets.items()
        if planet.besiegers and planet.owner and not planet.contested
    }


def keepsakes(left: View, restored: View) -> Iterator[str]:
    for name, nation in restored.nations.items():
        before = asdict(nation.face)
        for facet, value in asdict(left.nations.get(name, nation).face).items():
            if value != before[facet] and (value or facet in LONGEST):
                yield f"nation {always_quote(name)} {facet} {FACETS[facet].write(value, ())}"
    for planet in left.planets.values():
        known = (it for it in (planet.name, *planet.former_names) if it in restored.planets)
        if (name := next(known, "")) and restored.planets[name].description != planet.description:
            yield str(DescribePlanet(name, planet.description))
