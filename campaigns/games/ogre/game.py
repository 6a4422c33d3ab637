"""Ogre as the referee sees it."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import ClassVar

from campaigns.core.dice import Dice
from campaigns.core.events import Event, Section, Viewer
from campaigns.core.game import Game
from campaigns.core.menus import Choice, Menu
from campaigns.core.rules import Outcome, Result, Seating, Setup
from campaigns.games.ogre import completion, edits, orders
from campaigns.games.ogre.computer.player import computer_order
from campaigns.games.ogre.computer.random_play import random_order
from campaigns.games.ogre.model.chart import Side
from campaigns.games.ogre.model.state import State, View, view_of
from campaigns.games.ogre.orders import Order
from campaigns.games.ogre.rules import gate
from campaigns.games.ogre.screens import menus, wording
from campaigns.games.ogre.setup import scenario


class Ogre(Game[State, Order, View]):
    id = scenario.GAME_ID
    title = "Ogre"
    rules_version = 2
    default_scenario = "mark-iii-attack"
    notation = orders.NOTATION
    edit_notation = edits.NOTATION
    option_hints: ClassVar[Mapping[str, str]] = {
        "close_combat=overrun": "Fight it out within a hex, in place of ramming",
        "close_combat=ramming": "Ram as on the classic map, in place of overruns",
        "stacking=5": "Five vehicles or fifteen squads to a hex",
        "terrain_damage=false": "Fire leaves towns, forests and roads whole",
        "bridge_damage=false": "Bridges cannot be attacked",
        "turns=20": "End the game after this turn",
    }
    seat_titles: ClassVar[Mapping[str, str]] = {side.value: f"the {side}" for side in Side}
    state_type = State
    view_type = View

    def seating(self, setup: Setup) -> Seating:
        scenario.begin(setup)
        return Seating(tuple(side.value for side in Side))

    def terms(self, setup: Setup) -> Sequence[str]:
        return wording.terms(scenario.begin(setup))

    def start(self, setup: Setup) -> State:
        return scenario.begin(setup)

    def turn(self, state: State) -> int:
        return state.moment.turn

    def acting(self, state: State) -> tuple[str, ...]:
        return () if state.result else (state.acting.value,)

    def result(self, state: State) -> Result | None:
        return state.result

    def view(self, state: State, viewer: Viewer) -> View:
        return view_of(state, viewer)

    def parse(self, text: str) -> Order:
        return orders.parse(text)

    def apply(self, state: State, seat: str, order: Order, dice: Dice) -> Outcome:
        return gate.apply(state, seat, order, dice)

    def edit(self, state: State, text: str) -> Sequence[Event]:
        return edits.edit(state, text)

    def status(self, view: View) -> str:
        return wording.status(view)

    def panel(self, view: View) -> Sequence[Section]:
        return wording.panel(view)

    def house_rules(self, view: View) -> Mapping[str, str]:
        return view.terms.house_rules

    def choices(self, view: View, words: Sequence[str]) -> Sequence[Choice]:
        return completion.choices(view, words)

    def places(self, view: View) -> Sequence[str]:
        units = [unit.id for unit in view.units.values() if unit.hex]
        sites = [site.name for site in view.ground.map.sites]
        return [*units, *sites, *map(str, view.ground.map)]

    def menu(self, view: View, path: Sequence[str]) -> Menu:
        return menus.menu(view, path)

    def computer_order(self, view: View, chance: Random) -> Order:
        return computer_order(view, chance)

    def random_order(self, view: View, chance: Random) -> Order:
        return random_order(view, chance)


GAME = Ogre()
