"""Olympica, as the referee sees it."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import ClassVar

from campaigns.core.errors import Illegal
from campaigns.core.events import ALL_SEEING, Section, Viewer
from campaigns.core.files import changed_options
from campaigns.core.menus import Menu
from campaigns.core.orders.grammar import Grammar
from campaigns.core.players import LEVEL_HINTS, Level
from campaigns.core.rules import Setup
from campaigns.games.olympica import edits
from campaigns.games.olympica.computer import player
from campaigns.games.olympica.model.phases import Stage
from campaigns.games.olympica.model.pieces import Side
from campaigns.games.olympica.model.state import State
from campaigns.games.olympica.model.terms import OPTION_TEXTS
from campaigns.games.olympica.orders import ORDERS
from campaigns.games.olympica.rules import victory
from campaigns.games.olympica.rules.agenda import AGENDA
from campaigns.games.olympica.rules.gate import OlympicaOrder, demand
from campaigns.games.olympica.rules.play import Play
from campaigns.games.olympica.screens import menus, wording
from campaigns.games.olympica.screens.hand import OlympicaHand
from campaigns.games.olympica.setup import scenario
from campaigns.games.olympica.view import View, view_of
from campaigns.players.search import Search
from campaigns.wargame.desk.hand import Hand
from campaigns.wargame.game import Wargame
from campaigns.wargame.screens.markup import WHOLE_MAP


class Olympica(Wargame[State, View]):
    id = scenario.GAME_ID
    title = "Olympica"
    attacker = "un"
    rules_version = 2
    default_scenario = "introductory"
    option_hints: ClassVar[Mapping[str, str]] = {
        f"{key}=true": text for key, text in OPTION_TEXTS.items()
    } | LEVEL_HINTS
    seat_titles: ClassVar[Mapping[str, str]] = {side.value: f"the {side.label}" for side in Side}
    sides = Side
    orders = ORDERS
    edits = Grammar(edits, what="edit")
    state_type = State
    view_type = View
    play_type = Play

    def terms(self, setup: Setup) -> Sequence[str]:
        terms = scenario.begin(setup).terms
        options = [
            f"{key}: {it}." for key, it in OPTION_TEXTS.items() if getattr(terms.options, key)
        ]
        return [*victory.conditions(terms), *options]

    def start(self, setup: Setup) -> State:
        return scenario.begin(setup)

    def acting(self, state: State) -> tuple[str, ...]:
        return () if state.result else (state.acting.value,)

    def reshuffling(self, state: State, secret: str) -> Sequence[str]:
        is_setting_up = state.now.phase in (Stage.FORCES, Stage.SETUP)
        return [str(edits.Reseed(secret))] if is_setting_up else ()

    def view(self, state: State, viewer: Viewer) -> View:
        return view_of(state, viewer)

    def settle(self, play: Play) -> None:
        AGENDA.run(play)

    def require_editable(self, state: State) -> None:
        if state.question:
            raise Illegal(
                f"The {state.acting.label} must first {demand(state.question)}. Edit then."
            )

    def settle_edit(self, play: Play) -> None:
        play.state.reached |= victory.is_held(play.view(ALL_SEEING))

    def status(self, view: View) -> str:
        return wording.status(view)

    def panel(self, view: View) -> Sequence[Section]:
        return wording.panel(view)

    def house_rules(self, view: View) -> Mapping[str, str]:
        return changed_options(view.terms.options)

    def places(self, view: View) -> Sequence[str]:
        return [WHOLE_MAP.name, *view.units, *map(str, view.ground)]

    def hand(self, view: View) -> Hand:
        return OlympicaHand(view)

    def screen(self, view: View, path: Sequence[str]) -> Menu:
        return menus.menu(view, path)

    def computer_order(self, view: View, chance: Random, level: str = "") -> OlympicaOrder:
        return player.next_order(view, Search(Level(level or view.terms.options.computer), chance))


GAME = Olympica()
