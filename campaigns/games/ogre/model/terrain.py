"""What one step over the ground costs: terrain, roads, rail, ridges, streams and water (rule 5)."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import lru_cache

from campaigns.core.files import read_data
from campaigns.games.ogre.model.chart import PACKAGE, Mover
from campaigns.games.ogre.model.ground import RIDGE, STREAM, Ground, Line, Terrain
from campaigns.wargame.hexes import Hex, Hexside

_ON_FOOT = (Mover.INFANTRY, Mover.MARINE)


class Halt(StrEnum):
    STOP = auto()
    DISABLE = auto()
    STICK = auto()


@dataclass(frozen=True, slots=True)
class Stride:
    cost: int
    halt: Halt | None = None
    by_line: bool = False
    """Along a road or railway."""
    keeps_bonus: bool = False
    first_only: bool = False
    """A stream or shore, which this mover may cross only with the first step of a phase."""


def _stride(entry: str) -> Stride:
    cost, _, halt = entry.partition(" ")
    return Stride(int(cost), Halt(halt) if halt else None)


_TABLE = {
    (Terrain(terrain), Mover(mover)): _stride(entry)
    for terrain, entries in read_data(PACKAGE, "data/terrain").items()
    for mover, entry in entries.items()
}


def entering(ground: Ground, mover: Mover, hex: Hex) -> Stride | None:
    """Across country, whatever lies on the hexside. None if the hex is barred."""
    if mover is Mover.WHEELED and ground.is_damaged(hex):
        return None
    return _TABLE.get((ground.terrain(hex), mover))


def may_stand(ground: Ground, mover: Mover, hex: Hex) -> bool:
    if ground.terrain(hex) is Terrain.CRATER:
        return False
    if ground.is_afloat(hex):
        return entering(ground, mover, hex) is not None
    return mover is Mover.FIXED or bool(entering(ground, mover, hex) or ground.lines(hex))


class Going:
    """Every step that one kind of mover could take. A step is a `Stride`, or what bars it."""

    def __init__(self, ground: Ground, mover: Mover, use_lines: bool) -> None:
        self._ground, self._mover, self._use_lines = ground, mover, use_lines
        self._known: dict[Hex, dict[Hex, Stride | str]] = {}

    def __getitem__(self, here: Hex) -> dict[Hex, Stride | str]:
        if here not in self._known:
            around = self._ground.map.neighbours(here)
            self._known[here] = {there: self._step(here, there) for there in around}
        return self._known[here]

    def _step(self, here: Hex, there: Hex) -> Stride | str:
        ground, mover = self._ground, self._mover
        lines = ground.links(here, there) if self._use_lines else []
        # A road that ends in the water is a ramp, and a road only to a GEV.
        is_ramp = ground.is_afloat(here) or ground.is_afloat(there)
        if lines and may_stand(ground, mover, there) and (mover is Mover.GEV or not is_ramp):
            quick = Line.ROAD in lines or mover is Mover.GEV or mover in _ON_FOOT
            return Stride(1, by_line=True, keeps_bonus=quick and mover is not Mover.WHEELED)
        stride = entering(ground, mover, there)
        if (Terrain.WATER, mover) not in _TABLE:
            if here in ground.bridges and not ground.crosses(here, there):
                return "the side of the bridge"
            if there in ground.bridges and ground.crosses(here, there):
                stride = Stride(1, by_line=True)
        if stride is None:
            return f"the {ground.map[there].replace('-', ' ')} in {there}"
        return self._across(here, there, stride)

    def _across(self, here: Hex, there: Hex, stride: Stride) -> Stride | str:
        ground, mover = self._ground, self._mover
        side, features = Hexside.between(here, there), ground.map.between(here, there)
        if RIDGE in features and mover is not Mover.OGRE and mover not in _ON_FOOT:
            return f"the ridge at {side}"
        if STREAM in features and side not in ground.bridges:
            if mover is Mover.WHEELED:
                return f"the stream at {side}"
            if mover in (Mover.GEV, Mover.LIGHT):
                return replace(stride, first_only=True)
        if mover is not Mover.GEV:
            return stride
        if side in ground.ramps or ground.terrain(here) is ground.terrain(there) is Terrain.WATER:
            return replace(stride, keeps_bonus=stride.halt is None)
        has_beach = Terrain.BEACH in (ground.map[here], ground.map[there])
        return replace(stride, first_only=ground.is_shore(here, there) and not has_beach)


@lru_cache(maxsize=128)
def going(ground: Ground, mover: Mover, use_lines: bool = True) -> Going:
    return Going(ground, mover, use_lines)
