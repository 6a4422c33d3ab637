"""A GM's edits are declared as orders are. These are the ones that every wargame has."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Annotated

from campaigns.core.orders.blanks import Word
from campaigns.core.orders.order import Order
from campaigns.wargame.blanks import AHex
from campaigns.wargame.hexes import Hex
from campaigns.wargame.play import Play


class Edit(Order[Play]):
    """It is made on a copy of the state, so it may be refused half-way."""

    @abstractmethod
    def make(self, play: Play, /) -> None: ...

    def check(self, play: Play, /) -> None:
        """An edit is never offered, so it is checked by being made."""


# A game's subclass declares itself with the pattern, and so may add blanks of its own.
MOVE, REMOVE = "move {unit} (to|at) {hex}", "remove {unit}"


@dataclass(frozen=True)
class MoveUnit(Edit[Play]):
    unit: Annotated[str, Word("a unit")]
    hex: Annotated[Hex, AHex()]


@dataclass(frozen=True)
class RemoveUnit(Edit[Play]):
    unit: Annotated[str, Word("a unit")]
