"""What the GM's edits share: matching names against the state, and telling the right people."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

from campaigns.core.errors import Illegal, Unreadable
from campaigns.core.events import Event
from campaigns.core.names import lookup
from campaigns.core.orders.blanks import Blank, Name, Surroundings
from campaigns.core.orders.order import Order
from campaigns.core.orders.words import Words
from campaigns.games.return_to_olympus.model.limits import MAX_SHIPS_PER_NATION
from campaigns.games.return_to_olympus.model.naming import named
from campaigns.games.return_to_olympus.model.records import Planet
from campaigns.games.return_to_olympus.model.resources import Resources
from campaigns.games.return_to_olympus.model.state import Nation, Ship, State
from campaigns.games.return_to_olympus.rules.blanks import ReadBy
from campaigns.games.return_to_olympus.rules.holdings import (
    defenses,
    remove_ship,
    transfer_planet,
    transfer_ship,
)
from campaigns.games.return_to_olympus.rules.news import Kind, private, public
from campaigns.games.return_to_olympus.setup.drawn_forces import place_named
from campaigns.games.return_to_olympus.setup.scenario_file import YIELD_FORMAT, read_yield


class Edit(Order[State]):
    safe_in_battle: ClassVar[bool] = False
    """It touches nothing that a battle, a route or a queue stands on."""

    @abstractmethod
    def make(self, state: State, /) -> list[Event]:
        """It refuses before it changes anything."""

    def check(self, state: State, /) -> None:
        """An edit is never offered, so it is checked by being made."""


@dataclass(frozen=True, eq=False)
class Depending(Blank):
    """Read as the blank that the edit's `fact` calls for."""

    blanks: Mapping[str, Blank] = field(kw_only=True)

    def read(self, words: Words, around: Surroundings) -> Any:
        return self.blanks[around.filled["fact"]].read(words, around)


def _read_yield(words: Words) -> Resources:
    if (resources := read_yield(" ".join(words.rest()))) is None:
        raise Unreadable(YIELD_FORMAT)
    return resources


NATION = Name("a nation", shown="NATION")
PLANET, SYSTEM, PLACE = Name("a planet"), Name("a system"), Name("a planet or system")
YIELD = ReadBy("resources", shown="M/V", reader=_read_yield)


def announce(text: str, *nations: str, place: str = "", kind: Kind = Kind.EDIT) -> list[Event]:
    """Whatever its kind, it is told among the GM's edits."""
    event = public(Kind.EDIT, text, *nations, place=place, notable=kind is Kind.NEW_NATION)
    return [replace(event, kind=kind)]


def tell(nation: Nation, text: str, place: str = "") -> list[Event]:
    return [private(Kind.EDIT, text, nation.name, place=place)]


def find_nation(state: State, typed: str) -> Nation:
    nation = state.nations[named(typed, state.nations, "nation")]
    if nation.eliminated:
        raise Illegal(f"The game is over for {nation.name}. Roll back, or add a new nation.")
    return nation


def find_ship(state: State, typed: str) -> Ship:
    """An edit may have been prepared, or made a stake, before its ship got a new name."""
    renamed = (it.name for it in state.ships.values() if lookup(typed, it.former_names))
    name = lookup(typed, state.ships) or next(renamed, typed)
    return state.ships[named(name, state.ships, "ship")]


def find_planet(state: State, typed: str) -> Planet:
    return state.planets[named(_renamed(state, typed), state.planets, "planet")]


def find_place(state: State, typed: str) -> str:
    return place_named(state, _renamed(state, typed))


def _renamed(state: State, typed: str) -> str:
    """An edit may have been prepared before its planet got a new name."""
    planets = (it.name for it in state.planets.values() if lookup(typed, it.former_names))
    return lookup(typed, [*state.planets, *state.systems]) or next(planets, typed)


def find_gate(state: State, *ends: str) -> tuple[str, str]:
    one, other = (named(end, state.systems, "system") for end in ends)
    if one == other:
        raise Illegal("A Gate joins two different systems.")
    return one, other


def within(number: int, what: str, least: int, most: int) -> int:
    if not least <= number <= most:
        raise Illegal(f"The number for {what} must be from {least} to {most}.")
    return number


def check_room(state: State, nation: Nation) -> None:
    if len(state.navies()[nation.name]) >= MAX_SHIPS_PER_NATION:
        raise Illegal(f"A nation may have {MAX_SHIPS_PER_NATION} ships.")


def hand_over(state: State, planet: Planet, owner: str | None) -> None:
    for ship in defenses(state.ships.values(), planet.name):
        if owner is None:
            remove_ship(state, ship)
        else:
            transfer_ship(state, ship, owner)
    transfer_planet(state, planet, owner, max(1, planet.skydock) if owner else 0)
