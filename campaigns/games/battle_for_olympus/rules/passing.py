"""Only a side with no ordinary move may pass (ruling)."""

from typing import Self

from campaigns.core.errors import Illegal, Unreadable
from campaigns.core.orders.order import order
from campaigns.core.orders.words import Words
from campaigns.games.battle_for_olympus.model.state import Trace, Turn
from campaigns.games.battle_for_olympus.rules.figure_orders import written
from campaigns.games.battle_for_olympus.rules.gate import TurnOrder
from campaigns.games.battle_for_olympus.rules.movement import first_move
from campaigns.games.battle_for_olympus.view import View


@order("pass", rule="Play", on_screen=True)
class Pass(TurnOrder):
    def check(self, view: View, /) -> Turn:
        position = view.position
        if move := first_move(position):
            raise Illegal(
                "Only a side with no ordinary move may pass (ruling). "
                f'You have one: "{written(position, move)}".'
            )
        told = f"The {position.to_move} have no ordinary move, and pass."
        return Turn(position.passed(), Trace(told), is_pass=True)

    def caption(self, view: View, /) -> tuple[str, str]:
        return "Pass", "You have no ordinary move."

    @classmethod
    def read(cls, words: Words) -> Self:
        if words:
            raise Unreadable('To pass, write "pass" and nothing more.')
        return cls()
