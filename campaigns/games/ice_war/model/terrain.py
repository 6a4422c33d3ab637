"""Terrain, who may enter it (7.4), and what conversion makes of it (11.1)."""

from enum import StrEnum

from campaigns.games.ice_war import PACKAGE
from campaigns.wargame.hexes import Hex
from campaigns.wargame.map_files import Atlas
from campaigns.wargame.maps import HexMap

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
