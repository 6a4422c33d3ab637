"""Ice War, as the referee sees it."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import ClassVar

from campaigns.core.dice import Dice
from campaigns.core.events import Event, Section, Viewer
from campaigns.core.game import Game
from campaigns.core.menus import Choice, Menu
from campaigns.core.rules import Outcome, Result, Seating, Setup
from campaigns.games.ice_war import edits, orders
from campaigns.games.ice_war.computer import player, wanderer
from campaigns.games.ice_war.model.chart import Side
from campaigns.games.ice_war.model.state import State
from campaigns.games.ice_war.orders import Order
from campaigns.games.ice_war.rules import gate
from campaigns.games.ice_war.screens import completion, menus, wording
from campaigns.games.ice_war.setup import scenario
from campaigns.games.ice_war.view import View, acting, build_view


class IceWar(Game[State, Order, View]):
    id = scenario.GAME_ID
    title = "Ice War"
    rules_version = 2
    default_scenario = "standard"
    notation = (
        "force NAME",
        "buy [N] TYPE [as reinforcement | for LAUNCHER]",
        "sell UNIT | sell N MISSILE from LAUNCHER",
        "place UNIT HEX | deploy",
        "launch LAUNCHER [MISSILE] at HEX [HEX HEX] | cancel LAUNCHER",
        "transfer N [MISSILE] from SLED to SLED",
        "search HEX",
        "move UNIT|stack|HEX HEX [HEX ...]",
        "load PASSENGER on TRANSPORT | unload UNIT",
        "detach UNIT | exit UNIT | reveal UNIT | conceal UNIT",
        "attack TARGET with UNIT [UNIT ...] [then TARGET with UNIT ...]",
        "lose UNIT ... | intercept HEX ...|none | shoot VERTOL | spare VERTOL",
        "standing losses|antimissiles|vertols|outposts POLICY",
        "call-off",
        "done",
    )
    edit_notation = edits.NOTATION
    option_hints: ClassVar[Mapping[str, str]] = {
        "missile_types=true": "Small and improved missiles, and MIRVs (rule 19.0)",
        "us_secrecy=true": "US units move face-down (rule 20.0)",
        "points=40": "Larger forces for both sides",
        "turns=12": "A shorter raid",
    }
    seat_titles: ClassVar[Mapping[str, str]] = {"esa": "the ESA", "us": "the US"}
    state_type = State
    view_type = View

    def seating(self, setup: Setup) -> Seating:
        scenario.opening(setup)
        return Seating(tuple(side.value for side in Side))

    def terms(self, setup: Setup) -> Sequence[str]:
        return wording.terms(scenario.opening(setup))

    def start(self, setup: Setup) -> State:
        return scenario.opening(setup)

    def turn(self, state: State) -> int:
        return state.now.turn

    def acting(self, state: State) -> tuple[str, ...]:
        return tuple(side.value for side in acting(state))

    def result(self, state: State) -> Result | None:
        return state.result

    def view(self, state: State, viewer: Viewer) -> View:
        return build_view(state, viewer)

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
        changed = view.terms.options.model_dump(exclude_defaults=True)
        return {key: str(value).lower() for key, value in changed.items()}

    def choices(self, view: View, words: Sequence[str]) -> Sequence[Choice]:
        return completion.choices(view, words)

    def places(self, view: View) -> Sequence[str]:
        return list(view.places)

    def menu(self, view: View, path: Sequence[str]) -> Menu:
        return menus.menu(view, path)

    def computer_order(self, view: View, chance: Random) -> Order:
        return player.computer_order(view, chance)

    def random_order(self, view: View, chance: Random) -> Order:
        return wanderer.random_order(view, chance)


GAME = IceWar()
