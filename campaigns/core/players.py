"""A game's players without a person. They see only their seat's view, and keep no memory."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from typing import ClassVar, Generic

from campaigns.core.rules import Order, View


class Players(ABC, Generic[Order, View]):
    levels: ClassVar[Sequence[str]] = ()
    """The values of the option `computer`, if the game has it, the strongest last."""

    @abstractmethod
    def computer_order(self, view: View, chance: Random) -> Order:
        """The computer's next order for the acting seat whose view this is."""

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
    def suggested_orders(
        self, view: View, pending: Sequence[Order], chance: Random
    ) -> Sequence[Order]:
        """What it would add to a player's orders. It starts no war and makes no deal."""

    @abstractmethod
    def random_orders(self, view: View, chance: Random) -> Sequence[Order]: ...
