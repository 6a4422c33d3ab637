"""The map as battle and engineers have left it (rules 5, 13.01 and 13.02)."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cached_property

from campaigns.games.ogre.model.chart import PACKAGE
from campaigns.wargame.hexes import Hex, Hexside
from campaigns.wargame.map_files import Atlas
from campaigns.wargame.maps import HexMap


class Terrain(StrEnum):
    CLEAR = auto()
    CRATER = auto()
    TOWN = auto()
    FOREST = auto()
    SWAMP = auto()
    WATER = auto()
    BEACH = auto()
    RUBBLE = auto()
    DAMAGED_TOWN = "damaged-town"
    DAMAGED_FOREST = "damaged-forest"


class Line(StrEnum):
    ROAD = auto()
    RAIL = auto()


RIDGE = "ridge"
STREAM = "stream"
OCEAN = "ocean"
"""The zone, if a map has one, whose water is deep."""

DAMAGED = {Terrain.TOWN: Terrain.DAMAGED_TOWN, Terrain.FOREST: Terrain.DAMAGED_FOREST}
_ACTS_AS = {Terrain.BEACH: Terrain.CLEAR} | {hurt: whole for whole, hurt in DAMAGED.items()}

ATLAS = Atlas(
    terrain=dict(zip(Terrain, ".otfswbrxy", strict=True)),
    hexsides=(RIDGE, STREAM),
    routes=tuple(Line),
    package=PACKAGE,
)


@dataclass(frozen=True, slots=True, order=True)
class Cut:
    """A road or railway broken at one spot."""

    hex: Hex
    line: Line


@dataclass(frozen=True, slots=True)
class Bridge:
    at: Hex | Hexside
    """A river bridge's centre, or the stream that a small one crosses."""
    hexes: tuple[Hex, ...]
    """All that it lies in."""


@dataclass(frozen=True)
class Ground:
    map: HexMap
    cuts: tuple[Cut, ...] = ()
    cleared: tuple[Hex, ...] = ()
    """Damaged town or forest whose roads are open again."""
    fallen: tuple[Hex | Hexside, ...] = ()
    """Destroyed bridges."""
    spans: tuple[Hexside, ...] = ()
    """Stream bridges that Sappers have built."""
    ramps: tuple[Hexside, ...] = ()

    def terrain(self, hex: Hex) -> Terrain:
        """What the hex counts as for movement and defence."""
        return self._terrain[hex]

    def is_damaged(self, hex: Hex) -> bool:
        return self.map[hex] in DAMAGED.values()

    def is_afloat(self, hex: Hex) -> bool:
        """Whether a unit here is in the water, not on land or a bridge."""
        return self._terrain[hex] is Terrain.WATER and hex not in self.bridges

    def laid(self, hex: Hex) -> tuple[Line, ...]:
        """The lines that were built through a hex, cut or not."""
        return self._laid.get(hex, ())

    def lines(self, hex: Hex) -> list[Line]:
        """The lines that are open in a hex."""
        if self.map[hex] == Terrain.RUBBLE or hex in self.fallen:
            return []
        damaged = self.is_damaged(hex)
        return [
            line
            for line in self.laid(hex)
            if Cut(hex, line) not in self.cuts
            and (not damaged or (line is Line.ROAD and hex in self.cleared))
        ]

    def links(self, here: Hex, there: Hex) -> list[Line]:
        """The open lines that join two neighbours."""
        features = self.map.between(here, there)
        if not features:
            return []
        side = Hexside.between(here, there)
        return [
            line
            for line in self.lines(here)
            if line in features
            and line in self.lines(there)
            and (side not in self.fallen or (line is Line.ROAD and side in self.spans))
        ]

    def is_shore(self, here: Hex, there: Hex) -> bool:
        return (self._terrain[here] is Terrain.WATER) != (self._terrain[there] is Terrain.WATER)

    @cached_property
    def bridges(self) -> dict[Hex | Hexside, Bridge]:
        """Those that stand. A line that passes through a water hex is a river bridge."""
        found: dict[Hex | Hexside, Bridge] = {}
        for hex in self.map.having(Terrain.WATER):
            ends = [it for it in self.map.neighbours(hex) if self.crosses(hex, it)]
            if len(ends) > 1 and hex not in self.fallen:
                found[hex] = Bridge(hex, (hex, *ends))
        for side in self.map.hexsides(STREAM):
            if side in self.spans or (self.crosses(*side) and side not in self.fallen):
                found[side] = Bridge(side, tuple(side))
        return found

    def crosses(self, here: Hex, there: Hex) -> bool:
        """Whether a line, open or cut, crosses this hexside."""
        return any(line in self.map.between(here, there) for line in Line)

    def with_terrain(self, hex: Hex, terrain: Terrain) -> "Ground":
        cleared = tuple(it for it in self.cleared if it != hex)
        return replace(self, map=self.map.with_terrain({hex: terrain}), cleared=cleared)

    def with_cut(self, cut: Cut, present: bool = True) -> "Ground":
        others = [it for it in self.cuts if it != cut]
        return replace(self, cuts=tuple(sorted(others + [cut] * present)))

    def with_bridge(self, at: Hex | Hexside, standing: bool) -> "Ground":
        """The ground with a bridge destroyed, or as good as new."""
        fallen = [it for it in self.fallen if it != at] + [at] * (not standing)
        spans = tuple(side for side in self.spans if side != at)
        return replace(self, fallen=tuple(fallen), spans=spans)

    @cached_property
    def _terrain(self) -> dict[Hex, Terrain]:
        acts_as = {str(kind): _ACTS_AS.get(kind, kind) for kind in Terrain}
        return {
            hex: Terrain.SWAMP if hex in self.fallen else acts_as[kind]
            for hex, kind in self.map.terrain.items()
        }

    @cached_property
    def _laid(self) -> dict[Hex, tuple[Line, ...]]:
        laid: dict[Hex, tuple[Line, ...]] = {}
        for line in Line:
            for hex in sorted({hex for side in self.map.hexsides(line) for hex in side}):
                laid[hex] = (*laid.get(hex, ()), line)
        return laid
