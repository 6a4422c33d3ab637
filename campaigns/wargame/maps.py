"""The ground of a game, as one unchanging value."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import pairwise

from campaigns.core.errors import Illegal
from campaigns.wargame.hexes import Hex, Hexside

NO_HEX = "-"
"""In a drawing, a place that is not part of the map."""


@dataclass(frozen=True, slots=True)
class Zone:
    name: str
    hexes: tuple[Hex, ...]


@dataclass(frozen=True, slots=True)
class Site:
    name: str
    hex: Hex


@dataclass(frozen=True, slots=True)
class Border:
    """All hexsides of one kind, such as ridges."""

    kind: str
    sides: tuple[Hexside, ...]


@dataclass(frozen=True, slots=True)
class Route:
    """One road or railway, as a chain of neighbours."""

    kind: str
    hexes: tuple[Hex, ...]


@dataclass(frozen=True)
class HexMap:
    """Small to store, hashable, and safe to share between a state and its views.

    Kinds are plain strings, which equal the members of a game's `StrEnum`.
    """

    drawing: tuple[str, ...]
    """A line for each row, with a letter for each hex."""
    letters: str
    kinds: tuple[str, ...]
    """The terrain that each of `letters` stands for."""
    zones: tuple[Zone, ...] = ()
    sites: tuple[Site, ...] = ()
    borders: tuple[Border, ...] = ()
    routes: tuple[Route, ...] = ()

    @property
    def columns(self) -> int:
        return len(self.drawing[0])

    @property
    def rows(self) -> int:
        return len(self.drawing)

    @cached_property
    def terrain(self) -> Mapping[Hex, str]:
        """Every hex of the map, in order of label."""
        return _terrain(self.drawing, self.letters, self.kinds)

    def __contains__(self, hex: object) -> bool:
        return hex in self.terrain

    def __getitem__(self, hex: Hex) -> str:
        return self.terrain[hex]

    def __iter__(self) -> Iterator[Hex]:
        return iter(self.terrain)

    def __deepcopy__(self, memo: object) -> "HexMap":
        return self

    def require(self, hex: Hex) -> Hex:
        if hex not in self.terrain:
            raise Illegal(
                f"{hex} is not on the map, which has columns 01 to {self.columns:02}"
                f" and rows 01 to {self.rows:02}."
            )
        return hex

    def neighbours(self, hex: Hex) -> list[Hex]:
        terrain = self.terrain
        return [other for other in hex.neighbours() if other in terrain]

    def within(self, hex: Hex, radius: int) -> list[Hex]:
        return [other for other in hex.within(radius) if other in self.terrain]

    def having(self, *kinds: str) -> list[Hex]:
        return [hex for hex, kind in self.terrain.items() if kind in kinds]

    def edge(self, direction: int) -> list[Hex]:
        """The hexes from which a step in this `Direction` leaves the map."""
        return [hex for hex in self if hex.neighbours()[direction] not in self.terrain]

    def zone(self, name: str) -> tuple[Hex, ...]:
        """Empty if the map has no such zone."""
        return next((zone.hexes for zone in self.zones if zone.name == name), ())

    def site(self, name: str) -> Hex | None:
        return next((site.hex for site in self.sites if site.name == name), None)

    def between(self, one: Hex, other: Hex) -> tuple[str, ...]:
        """The kinds of border on the hexside between two hexes, and of route across it."""
        return self._features.get((one, other), ())

    def hexsides(self, kind: str) -> list[Hexside]:
        """Every hexside that has this kind of border, or that this kind of route crosses."""
        found = (pair for pair, kinds in self._features.items() if kind in kinds)
        return sorted(Hexside(one, other) for one, other in found if one < other)

    def with_terrain(self, changes: Mapping[Hex, str]) -> "HexMap":
        rows = [list(line) for line in self.drawing]
        for hex, kind in changes.items():
            self.require(hex)
            rows[hex.row - 1][hex.column - 1] = self.letters[self.kinds.index(kind)]
        return replace(self, drawing=tuple(map("".join, rows)))

    def with_border(self, kind: str, side: Hexside, present: bool = True) -> "HexMap":
        sides = {border.kind: set(border.sides) for border in self.borders}
        kept = sides.get(kind, set())
        sides[str(kind)] = kept | {side} if present else kept - {side}
        borders = (Border(name, tuple(sorted(sides[name]))) for name in sorted(sides))
        return replace(self, borders=tuple(border for border in borders if border.sides))

    def with_route(self, kind: str, side: Hexside, present: bool = True) -> "HexMap":
        """The map with one link of a route laid or taken up."""
        routes = [
            part
            for route in self.routes
            for part in (_parted(route, side) if route.kind == kind else [route])
        ]
        return replace(self, routes=(*routes, *[Route(str(kind), tuple(side))] * present))

    @cached_property
    def _features(self) -> Mapping[tuple[Hex, Hex], tuple[str, ...]]:
        links = [(border.kind, *side) for border in self.borders for side in border.sides]
        links += [(route.kind, *pair) for route in self.routes for pair in pairwise(route.hexes)]
        features: dict[tuple[Hex, Hex], tuple[str, ...]] = {}
        for kind, one, other in links:
            if kind not in (known := features.get((one, other), ())):
                features[one, other] = features[other, one] = (*known, kind)
        return features


def _parted(route: Route, gap: Hexside) -> list[Route]:
    chains = [[route.hexes[0]]]
    for here, there in pairwise(route.hexes):
        if Hexside.between(here, there) == gap:
            chains.append([])
        chains[-1].append(there)
    return [Route(route.kind, tuple(chain)) for chain in chains if len(chain) > 1]


@lru_cache(maxsize=64)
def _terrain(drawing: tuple[str, ...], letters: str, kinds: tuple[str, ...]) -> Mapping[Hex, str]:
    kind_of = dict(zip(letters, kinds, strict=True))
    return {
        Hex(column, row): kind_of[letter]
        for column, line in enumerate(zip(*drawing, strict=True), start=1)
        for row, letter in enumerate(line, start=1)
        if letter != NO_HEX
    }
