"""Ogre as the referee sees it."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import ClassVar

from campaigns.core.events import Section, Viewer
from campaigns.core.menus import Menu
from campaigns.core.orders.grammar import Grammar
from campaigns.core.players import LEVEL_HINTS, Level
from campaigns.core.rules import Setup
from campaigns.games.ogre import edits
from campaigns.games.ogre.computer.player import computer_order
from campaigns.games.ogre.model.chart import Side
from campaigns.games.ogre.model.state import State
from campaigns.games.ogre.orders import ORDERS
from campaigns.games.ogre.rules import victory
from campaigns.games.ogre.rules.combat import overrun
from campaigns.games.ogre.rules.gate import OgreOrder
from campaigns.games.ogre.rules.play import Play
from campaigns.games.ogre.screens import menus, wording
from campaigns.games.ogre.screens.hand import OgreHand
from campaigns.games.ogre.setup import scenario
from campaigns.games.ogre.view import View, sight, view_of
from campaigns.players.search import Search
from campaigns.wargame.desk.hand import Hand
from campaigns.wargame.game import Wargame
from campaigns.wargame.screens.markup import WHOLE_MAP


class Ogre(Wargame[State, View]):
    id = scenario.GAME_ID
    title = "Ogre"
    rules_version = 2
    default_scenario = "mark-iii-attack"
    sides = Side
    orders = ORDERS
    edits = Grammar(edits, what="edit")
    option_hints: ClassVar[Mapping[str, str]] = {
        "close_combat=overrun": "Fight it out within a hex, in place of ramming",
        "close_combat=ramming": "Ram as on the classic map, in place of overruns",
        "stacking=5": "Five vehicles or fifteen squads to a hex",
        "terrain_damage=false": "Fire leaves towns, forests and roads whole",
        "bridge_damage=false": "Bridges cannot be attacked",
        "turns=20": "End the game after this turn",
        **LEVEL_HINTS,
    }
    seat_titles: ClassVar[Mapping[str, str]] = {side.value: f"the {side}" for side in Side}
    state_type = State
    view_type = View
    play_type = Play

    def terms(self, setup: Setup) -> Sequence[str]:
        return wording.terms(scenario.begin(setup))

    def start(self, setup: Setup) -> State:
        return scenario.begin(setup)

    def acting(self, state: State) -> tuple[str, ...]:
        return () if state.result else (state.acting.value,)

    def view(self, state: State, viewer: Viewer) -> View:
        return view_of(state, viewer)

    def sight(self, state: State, seat: str) -> View:
        return sight(state, seat)

    def settle(self, play: Play) -> None:
        overrun.proceed(play)
        play.state.result = play.state.result or victory.verdict(play.state)

    def settle_edit(self, play: Play) -> None:
        state = play.state
        if not all(overrun.fighters(state, side) for side in Side):
            state.overrun = None
        state.result = state.result or victory.verdict(state)

    def status(self, view: View) -> str:
        return wording.status(view)

    def panel(self, view: View) -> Sequence[Section]:
        return wording.panel(view)

    def house_rules(self, view: View) -> Mapping[str, str]:
        return view.terms.house_rules

    def places(self, view: View) -> Sequence[str]:
        units = [unit.id for unit in view.units.values() if unit.hex]
        sites = [site.name for site in view.ground.map.sites]
        return [WHOLE_MAP.name, *units, *sites, *map(str, view.ground.map)]

    def hand(self, view: View) -> Hand:
        return OgreHand(view)

    def screen(self, view: View, path: Sequence[str]) -> Menu:
        return menus.menu(view, path)

    def computer_order(self, view: View, chance: Random, level: str = "") -> OgreOrder:
        return computer_order(view, Search(Level(level or view.terms.options.computer), chance))


GAME = Ogre()
