"""Hull Classes and Die Steps (rule 3)."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from pydantic import TypeAdapter

from campaigns.games.return_to_olympus.model.tables import read_table

HULL_POINTS_PER_DIE_STEP = 2


@dataclass(frozen=True, slots=True)
class Die:
    count: int
    sides: int

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}"

    @property
    def highest(self) -> int:
        return self.count * self.sides


@dataclass(frozen=True, slots=True)
class Hull:
    """One row of the hull table."""

    size: int
    """1 to 8: the turns it takes to build, and its own share of each turn's cost."""
    code: str
    die: Die
    integrity: int
    rating: int
    speed: float
    """The turns that one jump takes."""
    logistics: int

    def steps_lost(self, hull_points: int) -> int:
        return (self.integrity - hull_points) // HULL_POINTS_PER_DIE_STEP

    def die_at(self, hull_points: int) -> Die:
        """The die of a ship with this many hull points left, which must be at least one."""
        return _DIE_STEPS[self.size - self.steps_lost(hull_points)]


class HullClass(StrEnum):
    CORVETTE = "corvette"
    FRIGATE = "frigate"
    DESTROYER = "destroyer"
    LIGHT_CRUISER = "light-cruiser"
    CRUISER = "cruiser"
    BATTLECRUISER = "battlecruiser"
    BATTLESHIP = "battleship"
    DREADNAUGHT = "dreadnaught"

    @classmethod
    def _missing_(cls, value: object) -> "HullClass | None":
        """The rulebook's spelling is not the dictionary's."""
        return cls.DREADNAUGHT if value == "dreadnought" else None

    @cached_property
    def label(self) -> str:
        return self.replace("-", " ").title()

    @cached_property
    def stats(self) -> Hull:
        return _HULLS[self]


_HULLS = TypeAdapter(dict[HullClass, Hull]).validate_python(read_table("hulls"))
_DIE_STEPS = {hull.size: hull.die for hull in _HULLS.values()}
