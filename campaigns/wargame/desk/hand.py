"""What the desk must know of a game, beyond its menus."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any

from campaigns.wargame.hexes import Hex
from campaigns.wargame.screens.firing import Volleys
from campaigns.wargame.screens.moving import Movement


class Hand(ABC):
    """One seat's view, as the counters that its player can pick up."""

    @property
    @abstractmethod
    def is_in_play(self) -> bool:
        """The set-up is over, and it is the seat's own phase, with no question to answer."""

    @abstractmethod
    def movement(self) -> Movement | None:
        """None unless units may move now."""

    @abstractmethod
    def unmoved(self) -> Mapping[str, Hex | None]:
        """The movers that have yet to move, and where they are."""

    def is_unmoved(self, unit: str) -> bool:
        return unit in self.unmoved()

    @abstractmethod
    def roll_call(self) -> Sequence[str]:
        """All of the seat's units, in an order that lasts the phase."""

    @abstractmethod
    def volleys(self) -> Volleys | None:
        """None unless units may fire now."""

    @abstractmethod
    def landmarks(self) -> Mapping[Hex, str]:
        """The places that units might make for, the likeliest first."""

    @abstractmethod
    def mock_up(self) -> Any:
        """A state that holds no more than the view does, in which to try orders out."""

    @abstractmethod
    def require(self, hex: Hex) -> None:
        """Refuse a hex that is not on the map."""

    def quiet_hexes(self, unit: str) -> list[Hex]:
        """Where a unit can go with no die rolled."""
        movement = self.movement()
        assert movement, "only a mover has destinations"
        hazards = movement.hazards(unit)
        return sorted(hex for hex in movement.destinations(unit) if hex not in hazards)
