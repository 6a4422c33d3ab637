"""What the games agree on about hidden units.

A view lists only the units that its viewer `knows` or that are face-up, and shows the rest, if at
all, as `Unknown` counters. Orders look ids up in the view, so a hidden unit and no unit at all get
the same refusal.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from campaigns.core.events import ALL_SEEING, Viewer
from campaigns.wargame.hexes import Hex


@dataclass(frozen=True, slots=True)
class Unknown:
    """Face-down counters in one hex. They have no ids, which could be followed from hex to hex."""

    hex: Hex
    side: str
    count: int


def knows(viewer: Viewer, side: str) -> bool:
    """Whether the viewer may know this side's secrets."""
    return viewer is ALL_SEEING or viewer == side


def unknowns(side: str, hexes: Iterable[Hex]) -> tuple[Unknown, ...]:
    """In order of hex, since the order in which counters were placed could tell them apart."""
    return tuple(Unknown(hex, str(side), count) for hex, count in sorted(Counter(hexes).items()))
