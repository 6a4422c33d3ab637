"""A scenario's `[map]` table, and how it becomes a `HexMap`."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from importlib import resources
from itertools import pairwise
from typing import Annotated

from pydantic import BeforeValidator, Field, model_validator

from campaigns.core.errors import Unreadable
from campaigns.core.files import FileModel, faults_at, read_data, validate
from campaigns.core.names import find, fold, listing
from campaigns.wargame.hexes import Hex, Hexside
from campaigns.wargame.maps import NO_HEX, Border, HexMap, Route, Site, Zone

MAX_SIDE = 60
MAX_NAMES = 50
MAX_ROUTE_HEXES = 4000


def _split(value: object) -> object:
    return value.replace(",", " ").split() if isinstance(value, str) else value


Hexes = Annotated[tuple[Hex, ...], BeforeValidator(_split)]
"""A list of hexes, or one text that holds them all."""
_Hexsides = Annotated[tuple[Hexside, ...], BeforeValidator(_split)]
_Length = Annotated[int, Field(ge=1, le=MAX_SIDE, strict=True)]
_Name = Annotated[str, Field(min_length=1, max_length=40)]


class ZoneEntry(FileModel):
    """Listed hexes, a circle, a band of rows and columns, or all of these together."""

    hexes: Hexes = ()
    centre: Hex | None = None
    radius: Annotated[int, Field(ge=0, le=MAX_SIDE)] = 0
    rows: tuple[_Length, _Length] | None = None
    columns: tuple[_Length, _Length] | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_list(cls, value: object) -> object:
        return {"hexes": value} if isinstance(value, str | list) else value

    def on(self, ground: HexMap) -> tuple[Hex, ...]:
        found = {ground.require(hex) for hex in self.hexes}
        if self.centre:
            centre = ground.require(self.centre)
            found.update(hex for hex in ground if centre.distance(hex) <= self.radius)
        if self.rows or self.columns:
            north, south = sorted(self.rows or (1, ground.rows))
            west, east = sorted(self.columns or (1, ground.columns))
            found.update(
                hex for hex in ground if north <= hex.row <= south and west <= hex.column <= east
            )
        if not found:
            raise Unreadable("It holds no hex of the map.")
        return tuple(sorted(found))


class MapFile(FileModel):
    """`map = "NAME"` is short for a table that holds only `base`."""

    base: str | None = None
    """One of the game's own maps, which the other keys then add to."""
    columns: _Length | None = None
    rows: _Length | None = None
    fill: str | None = None
    drawing: str | None = None
    terrain: dict[str, Hexes] = Field(default_factory=dict)
    zones: dict[_Name, ZoneEntry] = Field(default_factory=dict, max_length=MAX_NAMES)
    sites: dict[_Name, Hex] = Field(default_factory=dict, max_length=MAX_NAMES)
    hexsides: dict[str, _Hexsides] = Field(default_factory=dict)
    routes: dict[str, tuple[Hexes, ...]] = Field(default_factory=dict)

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, value: object) -> object:
        return {"base": value} if isinstance(value, str) else value


@dataclass(frozen=True, eq=False)
class Atlas:
    """What one game's maps may hold. Names of zones and sites are kept as `generator-zone`."""

    terrain: Mapping[str, str]
    """Each kind and its letter in a drawing. The first kind is the default `fill`."""
    hexsides: Sequence[str] = ()
    routes: Sequence[str] = ()
    package: str | None = None
    """The game's package, if it has maps of its own as `maps/NAME.toml`."""

    def build(self, file: MapFile) -> HexMap:
        """Refuses a faulty map, with the place and the cause."""
        ground = self._painted(self._ground(file), file.terrain)
        zones = {zone.name: zone for zone in ground.zones}
        for typed, entry in file.zones.items():
            with faults_at("map", "zones", typed):
                zones[_key(typed)] = Zone(_key(typed), entry.on(ground))
        sites = {site.name: site for site in ground.sites}
        for typed, hex in file.sites.items():
            with faults_at("map", "sites", typed):
                sites[_key(typed)] = Site(_key(typed), ground.require(hex))
        return replace(
            ground,
            zones=tuple(zones.values()),
            sites=tuple(sites.values()),
            borders=self._borders(ground, file.hexsides),
            routes=(*ground.routes, *self._routes(ground, file.routes)),
        )

    def named(self, name: str) -> HexMap:
        """One of the game's own maps."""
        if self.package is None:
            raise Unreadable("This game has no named maps. Give columns and rows, or a drawing.")
        files = (resources.files(self.package) / "data" / "maps").iterdir()
        known = sorted(file.name.removesuffix(".toml") for file in files)
        return _own_map(self, self.package, find(name, known, "map"))

    def _ground(self, file: MapFile) -> HexMap:
        if file.base is not None:
            with faults_at("map", "base"):
                if file.columns or file.rows or file.fill or file.drawing:
                    raise Unreadable("A base map has its own columns, rows, fill and drawing.")
                return self.named(file.base)
        with faults_at("map", "fill"):
            fill = find(file.fill or next(iter(self.terrain)), self.terrain, "terrain")
        if file.drawing is not None:
            with faults_at("map", "drawing"):
                lines = self._lines(file.drawing, file.columns, file.rows)
        elif file.columns and file.rows:
            lines = (self.terrain[fill] * file.columns,) * file.rows
        else:
            raise Unreadable("Scenario, map: Give its columns and rows, or a drawing.")
        return HexMap(lines, "".join(self.terrain.values()), tuple(map(str, self.terrain)))

    def _lines(self, drawing: str, columns: int | None, rows: int | None) -> tuple[str, ...]:
        lines = ["".join(line.split()) for line in drawing.splitlines() if line.strip()]
        if not 0 < len(lines) <= MAX_SIDE or len(lines[0]) > MAX_SIDE:
            raise Unreadable(f"A map has 1 to {MAX_SIDE} rows and as many columns.")
        if rows and len(lines) != rows:
            raise Unreadable(f"It has {len(lines)} rows, not {rows}.")
        letters = {letter.swapcase(): letter for letter in self.terrain.values()}
        letters |= {letter: letter for letter in (*self.terrain.values(), NO_HEX)}
        columns = columns or len(lines[0])
        for number, line in enumerate(lines, start=1):
            if len(line) != columns:
                raise Unreadable(f"Row {number} has {len(line)} hexes, not {columns}.")
            if strange := [letter for letter in line if letter not in letters]:
                key = [f'"{letter}" for {kind}' for kind, letter in self.terrain.items()]
                raise Unreadable(f'Row {number} has "{strange[0]}". Use {listing(key, "or")}.')
        if set("".join(lines)) == {NO_HEX}:
            raise Unreadable("It has no hexes.")
        return tuple("".join(letters[letter] for letter in line) for line in lines)

    def _painted(self, ground: HexMap, terrain: Mapping[str, Iterable[Hex]]) -> HexMap:
        changes: dict[Hex, str] = {}
        for typed, hexes in terrain.items():
            with faults_at("map", "terrain", typed):
                kind = find(typed, self.terrain, "terrain")
                for hex in hexes:
                    if changes.setdefault(ground.require(hex), kind) != kind:
                        raise Unreadable(f"{hex} is also listed as {changes[hex]}.")
        return ground.with_terrain(changes)

    def _borders(self, ground: HexMap, given: Mapping[str, _Hexsides]) -> tuple[Border, ...]:
        sides = {border.kind: set(border.sides) for border in ground.borders}
        for typed, listed in given.items():
            with faults_at("map", "hexsides", typed):
                kind = str(find(typed, self.hexsides, "kind of hexside"))
                for side in listed:
                    sides.setdefault(kind, set()).add(Hexside(*map(ground.require, side)))
        return tuple(Border(kind, tuple(sorted(sides[kind]))) for kind in sorted(sides))

    def _routes(self, ground: HexMap, given: Mapping[str, Sequence[Hexes]]) -> Iterator[Route]:
        if sum(len(chain) for chains in given.values() for chain in chains) > MAX_ROUTE_HEXES:
            raise Unreadable(f"Scenario, map, routes: They may list {MAX_ROUTE_HEXES} hexes.")
        for typed, chains in given.items():
            for number, chain in enumerate(chains, start=1):
                with faults_at("map", "routes", f"{typed} {number}"):
                    kind = str(find(typed, self.routes, "kind of route"))
                    if len(chain) < 2:
                        raise Unreadable('A route is a chain of hexes, as in "0101 0102 0103".')
                    for here, there in pairwise(map(ground.require, chain)):
                        if here.distance(there) != 1:
                            raise Unreadable(f"{here} and {there} are not neighbours.")
                yield Route(kind, chain)


@cache
def _own_map(atlas: Atlas, package: str, name: str) -> HexMap:
    return atlas.build(validate(MapFile, read_data(package, f"data/maps/{name}"), f"Map {name}"))


def _key(name: str) -> str:
    return fold(name).replace(" ", "-")
