"""The four kinds of work in a nation's queue, which is paid from first to last."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Discriminator

from campaigns.games.return_to_olympus.model.designs import Design
from campaigns.games.return_to_olympus.model.resources import Price, Resource, Resources


@dataclass(frozen=True, slots=True, kw_only=True)
class _Work:
    planet: str
    price: Price
    """Due in every turn of a construction, and once for any other work."""
    pay: Resource | None = None
    paid: Resources | None = None
    """What was taken for the price now due, or None while it is owed."""
    turns: int = 1
    turns_done: int = 0

    @property
    def turns_left(self) -> int:
        return self.turns - self.turns_done


@dataclass(frozen=True, slots=True, kw_only=True)
class Construction(_Work):
    kind: Literal["construction"] = "construction"
    ship: str
    registry: str
    design: Design
    repeats: bool = False
    """Another is laid down when this one is done."""

    def __str__(self) -> str:
        return f"{self.ship} ({self.design.label}) at {self.planet}"


@dataclass(frozen=True, slots=True, kw_only=True)
class Upgrade(_Work):
    kind: Literal["upgrade"] = "upgrade"
    skydock: int
    """The level being built."""

    def __str__(self) -> str:
        return f"Skydock {self.skydock} at {self.planet}"


@dataclass(frozen=True, slots=True, kw_only=True)
class Colony(_Work):
    kind: Literal["colony"] = "colony"
    ship: str

    def __str__(self) -> str:
        return f"Colony on {self.planet}"


@dataclass(frozen=True, slots=True, kw_only=True)
class Repair(_Work):
    kind: Literal["repair"] = "repair"
    ship: str
    hull_points: int

    def __str__(self) -> str:
        return f"Repair of {self.ship} at {self.planet}"


Work = Annotated[Construction | Upgrade | Colony | Repair, Discriminator("kind")]
Job = Construction | Repair | Colony
"""Work that goes by a ship's name."""


def anchoring(queue: Iterable[Work], ship: str) -> Colony | Repair | None:
    """The work that keeps a ship frozen or in dock."""
    return next((w for w in queue if isinstance(w, Colony | Repair) and w.ship == ship), None)
