"""The gate that every order passes: the game is not over, and it is the giver's move."""

from abc import abstractmethod

from campaigns.core.errors import Illegal
from campaigns.core.orders.order import Order
from campaigns.games.battle_for_olympus.model.state import Turn
from campaigns.games.battle_for_olympus.rules.victory import require_play
from campaigns.games.battle_for_olympus.view import View


class TurnOrder(Order[View]):
    """Each order is a side's whole turn."""

    @abstractmethod
    def check(self, view: View, /) -> Turn: ...

    @classmethod
    def admit(cls, view: View, /) -> None:
        require_play(view.result)
        if not view.may_act:
            raise Illegal(f"It is the {view.position.to_move}' move: the sides take turns (Play).")
