"""Battle for Olympus as the referee sees it."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import ClassVar

from campaigns.core.dice import Dice
from campaigns.core.events import PUBLIC, Event, Section, Viewer
from campaigns.core.files import changed_options
from campaigns.core.game import Game
from campaigns.core.menus import Choice, Menu
from campaigns.core.names import fold
from campaigns.core.orders.grammar import Grammar
from campaigns.core.players import LEVEL_HINTS, Level
from campaigns.core.rules import Outcome, Result, Seating, Setup
from campaigns.games.battle_for_olympus import computer, edits
from campaigns.games.battle_for_olympus.model.board import Square
from campaigns.games.battle_for_olympus.model.figures import Side
from campaigns.games.battle_for_olympus.model.position import require_playable
from campaigns.games.battle_for_olympus.model.state import State
from campaigns.games.battle_for_olympus.orders import ORDERS, plain_words, tidied
from campaigns.games.battle_for_olympus.rules.gate import TurnOrder
from campaigns.games.battle_for_olympus.rules.victory import require_play, result_of
from campaigns.games.battle_for_olympus.screens import menus, wording
from campaigns.games.battle_for_olympus.setup import GAME_ID, Options, opening
from campaigns.games.battle_for_olympus.view import View, view_of
from campaigns.players.random_play import random_order

EDITS = Grammar[edits.Edit](edits, what="edit")


class BattleForOlympus(Game[State, TurnOrder, View]):
    id = GAME_ID
    title = "Battle for Olympus"
    rules_version = 1
    default_scenario = "standard"
    orders = ORDERS
    edits = EDITS
    option_hints: ClassVar[Mapping[str, str]] = {
        "size=5": "A quick game: 5 figures and 9 tokens a side.",
        "size=7": "7 figures and 20 tokens a side.",
        "size=8": "The large board: all 8 figures and 27 tokens a side.",
        "abilities=false": "The basic game, in which all figures are alike.",
        **LEVEL_HINTS,
    }
    levels = tuple(Level)
    seat_titles: ClassVar[Mapping[str, str]] = {
        "heroes": "the heroes",
        "creatures": "the creatures",
    }
    state_type = State
    view_type = View

    def seating(self, setup: Setup) -> Seating:
        opening(setup)
        return Seating(tuple(side.value for side in Side))

    def terms(self, setup: Setup) -> Sequence[str]:
        return wording.terms(opening(setup).position)

    def start(self, setup: Setup) -> State:
        return opening(setup)

    def turn(self, state: State) -> int:
        return state.moves + 1

    def acting(self, state: State) -> tuple[str, ...]:
        return () if result_of(state) else (state.position.to_move.value,)

    def result(self, state: State) -> Result | None:
        return result_of(state)

    def view(self, state: State, viewer: Viewer) -> View:
        return view_of(state, Side(viewer) if isinstance(viewer, str) else None)

    def parse(self, text: str) -> TurnOrder:
        return self.orders.parse(tidied(text, self.orders))

    def apply(self, state: State, seat: str, order: TurnOrder, dice: Dice) -> Outcome:
        order.admit(view := self.view(state, seat))
        state.advance(turn := order.check(view))
        return Outcome([_event(order.form.verb, turn.trace.text, Side(seat), turn.place)])

    def edit(self, state: State, text: str) -> Sequence[Event]:
        require_play(result_of(state))
        position, told, side, place = EDITS.parse(text).check(state.position)
        require_playable(position)
        state.position = position.offering(position.mirror)
        # Play starts afresh from here, so an edit never brings about a draw.
        state.passes, state.history, state.last = 0, [], None
        return [_event("edit", told, side, place)]

    def status(self, view: View) -> str:
        return wording.status(view)

    def panel(self, view: View) -> Sequence[Section]:
        return wording.panel(view)

    def house_rules(self, view: View) -> Mapping[str, str]:
        size, abilities = view.position.size, view.position.abilities
        return changed_options(Options(size=size, abilities=abilities, computer=view.computer))

    def context(self, view: View) -> View | None:
        return view if view.seat else None

    def choices(self, view: View, words: Sequence[str]) -> Sequence[Choice]:
        squares = {fold(piece.figure): str(at) for at, piece in view.position.pieces.items()}
        words = [squares.get(fold(word), word) for word in plain_words(words)]
        offered = super().choices(view, words)
        return offered if words else menus.captioned(view, offered)

    def places(self, view: View) -> Sequence[str]:
        """The board needs no close-up, so a figure's name shows where it could go instead."""
        return sorted(piece.figure.value for piece in view.position.pieces.values())

    def screen(self, view: View, path: Sequence[str]) -> Menu:
        return menus.menu(view, path)

    def computer_order(self, view: View, chance: Random, level: str = "") -> TurnOrder:
        return computer.best_order(view, chance, computer.BUDGETS[Level(level or view.computer)])

    def random_order(self, view: View, chance: Random) -> TurnOrder:
        return random_order(self.orders.kinds, view, chance)


def _event(kind: str, text: str, side: Side, place: Square | None) -> Event:
    return Event(text, PUBLIC, kind=kind, nations=(side.value,), place=str(place or ""))


GAME = BattleForOlympus()
