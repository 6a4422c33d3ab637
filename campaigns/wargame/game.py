"""What the referee asks of a wargame, answered once."""

from abc import abstractmethod
from collections.abc import Sequence
from enum import StrEnum
from random import Random
from typing import Any, ClassVar, Generic

from campaigns.core.desk import Jottings, Page, Path
from campaigns.core.dice import Dice, LoadedDice
from campaigns.core.events import BOARD, Event, Subject
from campaigns.core.game import Game
from campaigns.core.menus import Menu
from campaigns.core.names import capitalized
from campaigns.core.orders.grammar import Grammar
from campaigns.core.players import Level
from campaigns.core.rules import Outcome, Result, Seating, Setup
from campaigns.players.random_play import random_order
from campaigns.wargame.desk import drafts, notes
from campaigns.wargame.desk.hand import Hand
from campaigns.wargame.desk.pages import Desk
from campaigns.wargame.edits import Edit
from campaigns.wargame.gate import AnyWargameOrder, View
from campaigns.wargame.hexes import Hex
from campaigns.wargame.play import BasePlay, State
from campaigns.wargame.screens.markup import showing_offer


class Wargame(Game[State, AnyWargameOrder, View], Generic[State, View]):
    takes_notes = True
    levels = tuple(Level)
    sides: ClassVar[type[StrEnum]]
    play_type: type[BasePlay[State]]
    edits: Grammar[Edit[Any]]

    def seating(self, setup: Setup) -> Seating:
        self.start(setup)
        return Seating(tuple(side.value for side in self.sides))

    def turn(self, state: State) -> int:
        return state.now.turn

    def phasing(self, state: State) -> tuple[str, ...]:
        return (state.now.side,)

    def result(self, state: State) -> Result | None:
        return state.result

    def context(self, view: View) -> View | None:
        return view if view.seat else None

    def menu(self, view: View, path: Sequence[str]) -> Menu:
        """The first menu lists units, some perhaps by their hex, and shows the whole position."""
        menu = super().menu(view, path)
        return menu if not path and menu.picture in (BOARD, None) else showing_offer(menu)

    @abstractmethod
    def hand(self, view: View) -> Hand: ...

    def board_desk(self, view: View, jottings: Jottings, path: Path) -> Page:
        title = self.seat_titles[view.seat or ""]
        return Desk(self, view, jottings, capitalized(title)).page(path)

    def redraft(
        self, view: View, draft: Sequence[str], request: Sequence[str], chance: Random
    ) -> Sequence[str]:
        return drafts.redraft(self, view, draft, request, chance)

    def noted(self, subject: Subject, jottings: Jottings) -> Subject:
        return notes.written_on(subject, jottings)

    def note_place(self, view: View, typed: str) -> str:
        self.hand(view).require(hex := Hex.parse(typed.strip()))
        return str(hex)

    def occasion(self, view: View) -> str:
        return f"{view.now.turn} {view.now.side} {view.now.phase}"

    def apply(self, state: State, seat: str, order: AnyWargameOrder, dice: Dice) -> Outcome:
        effect = order.vet(self.sight(state, seat))
        effect(play := self.play_type(state, dice))
        if not order.at_any_time:
            self.settle(play)
        return play.outcome

    def sight(self, state: State, seat: str) -> View:
        """The view that an order is checked against. It may share parts with the state."""
        return self.view(state, seat)

    @abstractmethod
    def settle(self, play: Any) -> None:
        """After an order: do what needs no player, and see whether the game is over."""

    def edit(self, state: State, text: str) -> Sequence[Event]:
        self.require_editable(state)
        edit = self.edits.parse(text)
        edit.make(play := self.play_type(self.load(self.dump(state)), LoadedDice()))
        self.settle_edit(play)
        for name in type(state).__dataclass_fields__:  # type: ignore[attr-defined]
            setattr(state, name, getattr(play.state, name))
        return play.events

    def require_editable(self, state: State) -> None:
        """Refuse if the position cannot be changed now."""

    @abstractmethod
    def settle_edit(self, play: Any) -> None: ...

    def random_order(self, view: View, chance: Random) -> AnyWargameOrder:
        return random_order(self.orders.kinds, view, chance)
