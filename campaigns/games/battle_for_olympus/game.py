"""Battle for Olympus as the referee sees it."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import ClassVar

from campaigns.core.dice import Dice
from campaigns.core.errors import Illegal
from campaigns.core.events import PUBLIC, Event, Section, Viewer
from campaigns.core.game import Game
from campaigns.core.menus import Choice, Menu
from campaigns.core.rules import Outcome, Result, Seating, Setup
from campaigns.games.battle_for_olympus import computer, edits, orders
from campaigns.games.battle_for_olympus import setup as scenario
from campaigns.games.battle_for_olympus.model.board import TOKENS
from campaigns.games.battle_for_olympus.model.figures import Side
from campaigns.games.battle_for_olympus.model.state import MOVE_LIMIT, State, Trace, View, view_of
from campaigns.games.battle_for_olympus.orders import Order, Pass
from campaigns.games.battle_for_olympus.rules.figure_orders import action_for, legal_actions
from campaigns.games.battle_for_olympus.rules.movement import may_pass
from campaigns.games.battle_for_olympus.screens import menus, wording


class BattleForOlympus(Game[State, Order, View]):
    id = scenario.GAME_ID
    title = "Battle for Olympus"
    rules_version = 1
    default_scenario = "standard"
    notation = ("move a2 a4", *orders.PATTERNS.values(), "pass")
    edit_notation = edits.NOTATION
    option_hints: ClassVar[Mapping[str, str]] = {
        "size=5": "A quick game: 5 figures and 9 tokens a side.",
        "size=7": "7 figures and 20 tokens a side.",
        "size=8": "The large board: all 8 figures and 27 tokens a side.",
        "abilities=false": "The basic game, in which all figures are alike.",
    }
    seat_titles: ClassVar[Mapping[str, str]] = {
        "heroes": "the heroes",
        "creatures": "the creatures",
    }
    state_type = State
    view_type = View

    def seating(self, setup: Setup) -> Seating:
        scenario.opening(setup)
        return Seating(tuple(side.value for side in Side))

    def terms(self, setup: Setup) -> Sequence[str]:
        position = scenario.opening(setup)
        size = position.size
        return [
            f"A {size}×{size} board. The {position.to_move} move first.",
            "The extended game: each figure may use its ability once."
            if position.abilities
            else "The basic game: no abilities.",
            f"The first side with all its {TOKENS[size]} tokens on the board wins.",
            f"Two passes running, a position's third appearance or {MOVE_LIMIT} moves draw.",
        ]

    def start(self, setup: Setup) -> State:
        return State(scenario.opening(setup))

    def turn(self, state: State) -> int:
        return state.moves + 1

    def acting(self, state: State) -> tuple[str, ...]:
        return () if state.result else (state.position.to_move.value,)

    def result(self, state: State) -> Result | None:
        return state.result

    def view(self, state: State, viewer: Viewer) -> View:
        return view_of(state, Side(viewer) if isinstance(viewer, str) else None)

    def parse(self, text: str) -> Order:
        return orders.parse(text)

    def apply(self, state: State, seat: str, order: Order, dice: Dice) -> Outcome:
        _require_play(state)
        position, side = state.position, state.position.to_move
        if seat != side:
            raise Illegal(f"It is the {side}' move: the sides take turns (Play).")
        if not isinstance(order, Pass):
            action = action_for(position, order)
            trace = wording.trace(position, action)
            state.advance(position.after(action), trace)
        elif may_pass(position):
            trace = Trace(f"The {side} have no ordinary move, and pass.")
            state.advance(position.passed(), trace, passing=True)
        else:
            move = next(action for action in legal_actions(position) if not action.ability)
            raise Illegal(
                "Only a side with no ordinary move may pass (ruling). "
                f'You have one: "{orders.order_for(position, move)}".'
            )
        return Outcome([Event(trace.text, PUBLIC)])

    def edit(self, state: State, text: str) -> Sequence[Event]:
        _require_play(state)
        state.position, told = edits.edit(state.position, text)
        # Play starts afresh from here, so an edit never brings about a draw.
        state.passes, state.history, state.last = 0, [], None
        return [Event(told, PUBLIC)]

    def status(self, view: View) -> str:
        return wording.status(view)

    def panel(self, view: View) -> Sequence[Section]:
        return wording.panel(view)

    def house_rules(self, view: View) -> Mapping[str, str]:
        options = scenario.Options(size=view.position.size, abilities=view.position.abilities)
        changed = options.model_dump(exclude_defaults=True)
        return {key: str(value).lower() for key, value in changed.items()}

    def choices(self, view: View, words: Sequence[str]) -> Sequence[Choice]:
        return menus.choices(view, words)

    def places(self, view: View) -> Sequence[str]:
        """The board needs no close-up, so a figure's name shows where it could go instead."""
        return sorted(piece.figure.value for piece in view.position.pieces.values())

    def menu(self, view: View, path: Sequence[str]) -> Menu:
        return menus.menu(view, path)

    def computer_order(self, view: View, chance: Random) -> Order:
        return computer.best_order(view, chance)

    def random_order(self, view: View, chance: Random) -> Order:
        return computer.random_order(view, chance)


def _require_play(state: State) -> None:
    if result := state.result:
        raise Illegal(f"The game is over. {result.reason}")


GAME = BattleForOlympus()
