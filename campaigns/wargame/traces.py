"""What has just happened on the map, for a picture to show."""

from dataclasses import dataclass
from enum import StrEnum, auto

from campaigns.wargame.hexes import Hex


class TraceKind(StrEnum):
    MOVE = auto()
    """`hexes` is the start and each hex entered."""
    FORCED = auto()
    """A retreat, compulsion or drift, with hexes as for a move."""
    SHOT = auto()
    """From the first hex to the last."""
    MISSILE = auto()
    """To the last hex: from the first or, if there is only one, from the sky."""
    TRACK = auto()
    """A missile that has not struck, being only aimed or else stopped. Hexes as for a missile."""
    DROP = auto()
    """An arrival in each hex."""
    SEARCH = auto()
    """Every hex searched."""
    LOSS = auto()
    """Something was destroyed in each hex."""


@dataclass(frozen=True, slots=True)
class Trace:
    kind: TraceKind
    side: str
    """Who moved, fired or searched, or whose loss it was."""
    hexes: tuple[Hex, ...]
    label: str = ""
    """A few letters for the last hex, such as a result or the id of a lost unit."""
