"""How far the computer's units are from where they want to be."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from campaigns.games.ice_war.model.terrain import PASSABLE, Mobility
from campaigns.wargame.hexes import Hex
from campaigns.wargame.maps import HexMap
from campaigns.wargame.paths import Step, costs

FAR = 99.0


@lru_cache(maxsize=128)
def distances(ground: HexMap, mobility: Mobility, goals: tuple[Hex, ...]) -> Mapping[Hex, float]:
    """From each hex to the nearest goal, over terrain open to this mobility."""
    passable = set(ground.having(*PASSABLE[mobility]))

    def steps(here: Hex, spent: float) -> Iterator[Step[Hex]]:
        return (Step(there) for there in here.neighbours() if there in passable)

    return costs(goals, steps)
