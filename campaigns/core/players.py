"""A game's players without a person. They see only their seat's view, and keep no memory."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from enum import StrEnum, auto
from random import Random
from typing import ClassVar, Generic

from campaigns.core.rules import Order, View
from campaigns.core.sheet import AnySheet


class Level(StrEnum):
    EASY = auto()
    NORMAL = auto()
    HARD = auto()


LEVEL_HINTS = {
    "computer=easy": "The computer plays by rule of thumb, and does not look ahead",
    "computer=hard": "The computer looks ahead for longer",
}
"""A board game's, for its `option_hints`."""


class Players(ABC, Generic[Order, View]):
    levels: ClassVar[Sequence[str]] = ()
    """The values of the option `computer`, if the game has it, the strongest last."""

    @abstractmethod
    def computer_order(self, view: View, chance: Random, level: str = "") -> Order:
        """The next order for the view's acting seat: at a level, or as the game's options say."""

    @abstractmethod
    def random_order(self, view: View, chance: Random) -> Order:
        """Any legal order, drawn so that games come to an end."""


class SecretOrderPlayers(Players[Order, View]):
    @abstractmethod
    def computer_orders(self, view: View, chance: Random, level: str = "") -> Sequence[Order]:
        """A whole turn's orders for the view's seat: at a level, or as the game's options say."""

    def caretaker_orders(self, view: View, chance: Random) -> Sequence[Order]:
        """The same for a player who is away, and should find no harm done on returning."""
        return self.computer_orders(view, chance)

    @abstractmethod
    def suggested_orders(self, sheet: AnySheet, chance: Random) -> Sequence[Order]:
        """What it would add to a player's orders. It starts no war and makes no deal."""

    @abstractmethod
    def random_orders(self, view: View, chance: Random) -> Sequence[Order]: ...
