"""Terrain, who may enter it (7.4), and what conversion makes of it (11.1)."""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from functools import lru_cache

from campaigns.games.ice_war import PACKAGE
from campaigns.wargame.hexes import Hex
from campaigns.wargame.map_files import Atlas
from campaigns.wargame.maps import HexMap
from campaigns.wargame.paths import Step, costs

DEADHORSE = "deadhorse"


class Terrain(StrEnum):
    ICE = "ice"
    TUNDRA = "tundra"
    WATER = "water"
    MUD = "mud"
    OILFIELD = "oilfield"
    """Tundra, with oil wells."""
    DESTROYED_OILFIELD = "destroyed-oilfield"
    """Mud, where they were."""


class Mobility(StrEnum):
    HOVERCRAFT = "H"
    SLED = "S"
    TANK = "T"
    INFANTRY = "I"
    VERTOL = "V"


ATLAS = Atlas(
    terrain={
        Terrain.ICE: ".",
        Terrain.TUNDRA: "t",
        Terrain.WATER: "w",
        Terrain.MUD: "m",
        Terrain.OILFIELD: "O",
        Terrain.DESTROYED_OILFIELD: "X",
    },
    package=PACKAGE,
)

TUNDRA = frozenset[str]({Terrain.TUNDRA, Terrain.OILFIELD})
_MUD = frozenset[str]({Terrain.MUD, Terrain.DESTROYED_OILFIELD})

PASSABLE = {
    Mobility.HOVERCRAFT: frozenset[str](Terrain),
    Mobility.SLED: TUNDRA | {Terrain.ICE},
    Mobility.TANK: TUNDRA | _MUD,
    Mobility.INFANTRY: TUNDRA | _MUD | {Terrain.ICE},
    Mobility.VERTOL: frozenset[str](Terrain),
}

CONVERTED: dict[str, Terrain] = {
    Terrain.ICE: Terrain.WATER,
    Terrain.TUNDRA: Terrain.MUD,
    Terrain.OILFIELD: Terrain.DESTROYED_OILFIELD,
}


def terrain_name(ground: HexMap, hex: Hex) -> str:
    name = ground[hex].replace("-", " ")
    return f"{name}, Deadhorse" if hex == ground.site(DEADHORSE) else name


def airfield(ground: HexMap) -> Hex | None:
    """Deadhorse, for as long as reinforcements can land there (17.4)."""
    town = ground.site(DEADHORSE)
    return town if town and ground[town] in TUNDRA else None


def beside_oilfields(ground: HexMap) -> set[Hex]:
    return {hex for field in ground.having(Terrain.OILFIELD) for hex in ground.neighbours(field)}


def oilfields_lost(ground: HexMap) -> tuple[int, int]:
    """How many are destroyed, and of how many."""
    lost = len(ground.having(Terrain.DESTROYED_OILFIELD))
    return lost, lost + len(ground.having(Terrain.OILFIELD))


@lru_cache(maxsize=128)
def distances(ground: HexMap, mobility: Mobility, goals: tuple[Hex, ...]) -> Mapping[Hex, float]:
    """From each hex to the nearest goal, over terrain open to this mobility."""
    passable = set(ground.having(*PASSABLE[mobility]))

    def steps(here: Hex, spent: float) -> Iterator[Step[Hex]]:
        return (Step(there) for there in here.neighbours() if there in passable)

    return costs(goals, steps)
