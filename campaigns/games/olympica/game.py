"""Olympica, as the referee sees it."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import ClassVar

from campaigns.core.dice import Dice
from campaigns.core.events import Event, Section, Viewer
from campaigns.core.game import Game
from campaigns.core.menus import Choice, Menu
from campaigns.core.rules import Outcome, Result, Seating, Setup
from campaigns.games.olympica import edits, orders
from campaigns.games.olympica.computer import player
from campaigns.games.olympica.computer.random_play import random_order
from campaigns.games.olympica.model.pieces import Side
from campaigns.games.olympica.model.state import State
from campaigns.games.olympica.model.terms import OPTION_TEXTS
from campaigns.games.olympica.orders import Order
from campaigns.games.olympica.rules import gate, victory
from campaigns.games.olympica.rules.play import Play
from campaigns.games.olympica.screens import menus, wording
from campaigns.games.olympica.setup import scenario
from campaigns.games.olympica.view import View, view_of


class Olympica(Game[State, Order, View]):
    id = scenario.GAME_ID
    title = "Olympica"
    rules_version = 2
    default_scenario = "introductory"
    notation = orders.NOTATION
    edit_notation = edits.NOTATION
    option_hints: ClassVar[Mapping[str, str]] = {
        f"{key}=true": text for key, text in OPTION_TEXTS.items()
    }
    seat_titles: ClassVar[Mapping[str, str]] = {side.value: f"the {side.label}" for side in Side}
    state_type = State
    view_type = View

    def seating(self, setup: Setup) -> Seating:
        scenario.begin(setup)
        return Seating(tuple(side.value for side in Side))

    def terms(self, setup: Setup) -> Sequence[str]:
        terms = scenario.begin(setup).terms
        options = [f"{key}: {OPTION_TEXTS[key]}." for key, on in terms.options if on]
        return [*victory.conditions(terms), *options]

    def start(self, setup: Setup) -> State:
        return scenario.begin(setup)

    def turn(self, state: State) -> int:
        return state.now.turn

    def acting(self, state: State) -> tuple[str, ...]:
        return () if state.result else (state.acting.value,)

    def result(self, state: State) -> Result | None:
        return state.result

    def view(self, state: State, viewer: Viewer) -> View:
        return view_of(state, viewer)

    def parse(self, text: str) -> Order:
        return orders.parse(text)

    def apply(self, state: State, seat: str, order: Order, dice: Dice) -> Outcome:
        play = Play(state, dice)
        gate.carry_out(play, Side(seat), order)
        return Outcome(play.events, play.revealed or play.probed, play.revealed)

    def edit(self, state: State, text: str) -> Sequence[Event]:
        return edits.edit(state, text)

    def status(self, view: View) -> str:
        return wording.status(view)

    def panel(self, view: View) -> Sequence[Section]:
        return wording.panel(view)

    def house_rules(self, view: View) -> Mapping[str, str]:
        return {key: "true" for key, on in view.terms.options if on}

    def choices(self, view: View, words: Sequence[str]) -> Sequence[Choice]:
        return menus.complete(view, words)

    def places(self, view: View) -> Sequence[str]:
        return [*view.units, *map(str, view.ground)]

    def menu(self, view: View, path: Sequence[str]) -> Menu:
        return menus.menu(view, path)

    def computer_order(self, view: View, chance: Random) -> Order:
        return player.next_order(view, chance)

    def random_order(self, view: View, chance: Random) -> Order:
        return random_order(view, chance)


GAME = Olympica()
