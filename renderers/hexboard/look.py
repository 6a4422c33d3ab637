"""How one game's board looks. Each look is a file in `looks/`, whose drawings are `glyphs`."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from campaigns.core.files import read_data
from renderers.hexboard.glyphs import Glyph
from renderers.kit import theme
from renderers.kit.palette import Palette
from renderers.kit.theme import Colour

_GREY = Colour.of("#787474")


class Livery(NamedTuple):
    """A side's counters. One side's are dark with cut corners, the other's light and square."""

    fill: Colour
    ink: Colour
    edge: Colour
    line: Colour
    """For its paths on the map."""
    cut: bool

    @property
    def faded(self) -> Colour:
        return self.fill.mixed(_GREY, 0.55)


@dataclass(frozen=True, eq=False)
class Terrain:
    title: str
    fill: Colour
    shades: tuple[Colour, ...]
    """Slight variations of the fill."""
    grid: Colour
    number: Colour
    glyphs: tuple[Glyph, ...]
    """Variants, of which each hex takes one."""
    rim: Colour | None
    """Outlines it where it meets terrain with another rim, or none."""
    bridged: bool
    landmark: bool
    """It always has its number, and no caption covers it."""


@dataclass(frozen=True, eq=False)
class Sign:
    """A symbol, badge, marker or kind of hexside. Without a title it is left out of the legend."""

    title: str
    glyph: Glyph
    wide: bool = False
    """A marker that shows round a counter. Any other moves to the corner of a hex that has one."""
    joins: Colour | None = None
    """Links a marker to those in neighbouring hexes that have the same colour here."""
    bridged: bool = False


class Stroke(NamedTuple):
    colour: Colour
    width: float
    dashes: int = 0
    """How many there are to a hex."""


@dataclass(frozen=True, eq=False)
class Way:
    """A kind of route."""

    title: str
    strokes: tuple[Stroke, ...]


@dataclass(frozen=True, eq=False)
class Look:
    liveries: tuple[Livery, ...] = ()
    terrain: Mapping[str, Terrain] = field(default_factory=dict)
    routes: Mapping[str, Way] = field(default_factory=dict)
    hexsides: Mapping[str, Sign] = field(default_factory=dict)
    symbols: Mapping[str, Sign] = field(default_factory=dict)
    badges: Mapping[str, Sign] = field(default_factory=dict)
    markers: Mapping[str, Sign] = field(default_factory=dict)
    parts: Mapping[str, Glyph] = field(default_factory=dict)

    def extended(self, package: str, name: str) -> "Look":
        """With what a package's `NAME.toml` adds or replaces. Call it once, at module level."""
        file = read_data(package, name)
        parts = dict(self.parts)
        for key, text in file.get("parts", {}).items():
            parts[key] = Glyph.read(text, parts)

        def read(section: str, reader: Any) -> dict[str, Any]:
            tables = file.get(section, {}).items()
            added = {key: reader(_titled(key, table), parts) for key, table in tables}
            return {**getattr(self, section), **added}

        return replace(
            self,
            liveries=tuple(map(_livery, file.get("liveries", ()))) or self.liveries,
            terrain=read("terrain", _terrain),
            routes=read("routes", _way),
            hexsides=read("hexsides", _sign),
            symbols=read("symbols", _sign),
            badges=read("badges", _sign),
            markers=read("markers", _sign),
            parts=parts,
        )

    @cached_property
    def palette(self) -> Palette:
        fills = [it.fill for it in self.terrain.values()] + [it.fill for it in self.liveries]
        return Palette(self._inks(), [theme.NIGHT, theme.PANEL, theme.INK, *fills])

    def _inks(self) -> Iterator[Colour]:
        yield from (theme.RAISED, theme.RULE, theme.FAINT, theme.MUTED)
        yield from (theme.GOLD, theme.DANGER, theme.GOOD, theme.PENCIL)
        for livery in self.liveries:
            yield from (livery.ink, livery.edge, livery.line, livery.faded)
        for terrain in self.terrain.values():
            yield from (terrain.grid, terrain.number, terrain.rim or terrain.grid, *terrain.shades)
            yield from (colour for glyph in terrain.glyphs for colour in glyph.colours)
        yield from (stroke.colour for way in self.routes.values() for stroke in way.strokes)
        for signs in (self.hexsides, self.symbols, self.badges, self.markers):
            for sign in signs.values():
                yield from (*sign.glyph.colours, sign.joins or theme.NIGHT)


def _titled(key: str, table: Mapping[str, Any]) -> dict[str, Any]:
    return {"title": key.replace("-", " ").capitalize(), **table}


def _optional(code: str | None) -> Colour | None:
    return Colour.of(code) if code else None


def _livery(table: Mapping[str, Any]) -> Livery:
    fill, ink, edge, line = (Colour.of(table[key]) for key in ("fill", "ink", "edge", "line"))
    return Livery(fill, ink, edge, line, table.get("cut", False))


def _terrain(table: Mapping[str, Any], parts: Mapping[str, Glyph]) -> Terrain:
    fill, grid, number = (Colour.of(table[key]) for key in ("fill", "grid", "number"))
    glyphs = tuple(Glyph.read(text, parts) for text in table.get("draw", [""]))
    rim = _optional(table.get("rim"))
    shades = tuple(map(Colour.of, table.get("shades", [table["fill"]])))
    bridged, landmark = table.get("bridged", False), table.get("landmark", False)
    return Terrain(table["title"], fill, shades, grid, number, glyphs, rim, bridged, landmark)


def _way(table: Mapping[str, Any], parts: Mapping[str, Glyph]) -> Way:
    strokes = (Stroke(Colour.of(code), *numbers) for code, *numbers in table["strokes"])
    return Way(table["title"], tuple(strokes))


def _sign(table: Mapping[str, Any], parts: Mapping[str, Glyph]) -> Sign:
    return Sign(
        table["title"],
        Glyph.read(table["draw"], parts),
        table.get("wide", False),
        _optional(table.get("joins")),
        table.get("bridged", False),
    )


_COMMON = Look().extended(__package__, "looks/common")
MARS = _COMMON.extended(__package__, "looks/mars")
ARCTIC = _COMMON.extended(__package__, "looks/arctic")
BATTLEFIELD = _COMMON.extended(__package__, "looks/battlefield").extended(
    __package__, "looks/battlefield-units"
)
