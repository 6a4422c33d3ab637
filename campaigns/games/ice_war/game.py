"""Ice War, as the referee sees it."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import ClassVar

from campaigns.core.errors import Illegal
from campaigns.core.events import Section, Viewer
from campaigns.core.files import changed_options
from campaigns.core.menus import Choice, Menu
from campaigns.core.orders.grammar import Grammar
from campaigns.core.players import LEVEL_HINTS, Level
from campaigns.core.rules import Setup
from campaigns.games.ice_war import edits
from campaigns.games.ice_war.computer import player
from campaigns.games.ice_war.model.chart import Side
from campaigns.games.ice_war.model.state import State
from campaigns.games.ice_war.model.upgrades import gather_the_agenda
from campaigns.games.ice_war.orders import ORDERS
from campaigns.games.ice_war.rules import agenda, victory
from campaigns.games.ice_war.rules.gate import IceWarOrder
from campaigns.games.ice_war.rules.play import Play
from campaigns.games.ice_war.screens import firing, menus, wording
from campaigns.games.ice_war.screens.hand import IceWarHand
from campaigns.games.ice_war.setup import scenario
from campaigns.games.ice_war.view import View, acting, build_view
from campaigns.players.search import Search
from campaigns.wargame.desk.hand import Hand
from campaigns.wargame.game import Wargame
from campaigns.wargame.screens.markup import WHOLE_MAP


class IceWar(Wargame[State, View]):
    id = scenario.GAME_ID
    title = "Ice War"
    rules_version = 2
    default_scenario = "standard"
    upgrades = (gather_the_agenda,)
    orders = ORDERS
    edits = Grammar(edits, what="edit")
    option_hints: ClassVar[Mapping[str, str]] = {
        "missile_types=true": "Small and improved missiles, and MIRVs (rule 19.0)",
        "us_secrecy=true": "US units move face-down (rule 20.0)",
        "points=40": "Larger forces for both sides",
        "turns=12": "A shorter raid",
        **LEVEL_HINTS,
    }
    seat_titles: ClassVar[Mapping[str, str]] = {"esa": "the ESA", "us": "the US"}
    sides = Side
    state_type = State
    view_type = View
    play_type = Play

    def terms(self, setup: Setup) -> Sequence[str]:
        return wording.terms(scenario.opening(setup))

    def start(self, setup: Setup) -> State:
        return scenario.opening(setup)

    def acting(self, state: State) -> tuple[str, ...]:
        return tuple(side.value for side in acting(state))

    def phasing(self, state: State) -> tuple[str, ...]:
        return tuple(side.value for side in Side) if state.preparing else super().phasing(state)

    def view(self, state: State, viewer: Viewer) -> View:
        return build_view(state, viewer)

    def settle(self, play: Play) -> None:
        agenda.work_through(play)
        victory.check_sudden_end(play)

    def require_editable(self, state: State) -> None:
        if state.result:
            raise Illegal("The game is over. Roll it back before changing the position.")
        if state.preparing or state.question:
            raise Illegal(
                "Wait until the players have made the choice that the game is waiting for."
            )

    def settle_edit(self, play: Play) -> None:
        scenario.settle(play)

    def status(self, view: View) -> str:
        return wording.status(view)

    def panel(self, view: View) -> Sequence[Section]:
        return wording.panel(view)

    def house_rules(self, view: View) -> Mapping[str, str]:
        return changed_options(view.terms.options)

    def choices(self, view: View, words: Sequence[str]) -> Sequence[Choice]:
        return super().choices(view, firing.aimed_at_a_hex(view, words))

    def places(self, view: View) -> Sequence[str]:
        return [WHOLE_MAP.name, *view.places]

    def hand(self, view: View) -> Hand:
        return IceWarHand(view)

    def screen(self, view: View, path: Sequence[str]) -> Menu:
        return menus.menu(view, path)

    def computer_order(self, view: View, chance: Random, level: str = "") -> IceWarOrder:
        return player.computer_order(
            view, Search(Level(level or view.terms.options.computer), chance)
        )


GAME = IceWar()
