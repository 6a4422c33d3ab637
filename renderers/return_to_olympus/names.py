"""Where the star map's names go. They keep their places from turn to turn."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from campaigns.games.return_to_olympus.model.records import StarSystem
from renderers.kit import theme
from renderers.kit.canvas import Align
from renderers.kit.geometry import Box, Size
from renderers.kit.labels import Placer, around
from renderers.kit.text import Style
from renderers.return_to_olympus.layout import Layout

_WIDEST_FIGURES = "8/8 ×8"
_MOST_EXITS_NAMED = 3
_SPACE = 10
"""Kept clear on each side of a name, so that two do not read as one."""


class _Attempt(NamedTuple):
    size: int
    width: int
    lines: int
    reach: int = 0


_ATTEMPTS = (
    _Attempt(size=35, width=230, lines=2),
    _Attempt(size=30, width=170, lines=2),
    _Attempt(size=26, width=130, lines=1),
    _Attempt(size=26, width=130, lines=1, reach=200),
)


class Label(NamedTuple):
    place: str
    lines: tuple[str, ...]
    style: Style
    box: Box
    align: Align = Align.CENTRE
    figures: Style | None = None
    """For a last line with a planet's resources, if there is room for one."""


@dataclass(frozen=True, slots=True, eq=False)
class Names:
    planets: Mapping[str, Label]
    others: tuple[Label, ...]
    placer: Placer
    """What room is left. Copy it before use."""


@lru_cache(maxsize=64)
def place_names(layout: Layout) -> Names:
    placer = Placer(layout.field.grown(-8))
    for start, _, end in layout.lanes():
        placer.avoid((layout.places[start], end), 4)
    for system in layout.systems:
        placer.block_disc(layout.places[system.name], layout.gate_radius)
        for planet in system.planets:
            placer.block_disc(layout.places[planet], layout.clearance)
    if not layout.detailed:
        return Names({}, (), placer)
    planets = {
        planet: label
        for system in sorted(layout.systems, key=lambda system: -len(system.planets))
        for planet in system.planets
        if (label := _planet_label(placer, layout, planet, system))
    }
    # Lesser names keep out of the best place for a fleet at each planet.
    reserved, pennant = placer.copy(), Size(layout.sized(84), layout.tag_height)
    for planet in planets:
        reserved.beside(layout.places[planet], layout.clearance, pennant, prefer=-90)
    others = (*_system_labels(reserved, layout), *_exit_labels(reserved, layout))
    for label in others:
        placer.block(label.box)
    return Names(planets, others, placer)


def _planet_label(placer: Placer, layout: Layout, name: str, system: StarSystem) -> Label | None:
    """In full if it can be, then smaller and shorter, and at last further off."""
    at, gate = layout.places[name], layout.places[system.name]
    outward = gate.bearing(at)
    upright = -90 if at.y < gate.y - layout.planet_radius else 90
    # A name straight under, over or beside its planet is the hardest to mistake for another's.
    ways = [] if len(system.planets) > 4 else [upright, 0 if at.x > gate.x else 180, -upright]
    for size, room, most_lines, reach in _ATTEMPTS:
        width = layout.sized(room, least=96)
        style = Style(layout.sized(size, least=size * 2 // 3), bold=True, halo=theme.NIGHT)
        figures = Style(round(0.88 * style.size), theme.MUTED, halo=theme.NIGHT)
        lines = tuple(style.wrapped(name, width, most_lines))
        needed = Size(
            max(figures.width(_WIDEST_FIGURES), *map(style.width, lines), 0),
            len(lines) * style.height + figures.size,
        )
        square = (next(around(at, layout.clearance, needed, way)) for way in ways)
        if box := placer.first(square) or placer.beside(
            at, layout.clearance, needed, outward, layout.sized(reach)
        ):
            placer.block(box._replace(left=box.left - _SPACE, right=box.right + _SPACE))
            align = Align.LEFT if box.left > at.x else Align.CENTRE
            return Label(
                name, lines, style, box, Align.RIGHT if box.right < at.x else align, figures
            )
    return None


def _system_labels(placer: Placer, layout: Layout) -> Iterator[Label]:
    style = Style(layout.sized(26, least=18), theme.MUTED, bold=True, halo=theme.NIGHT)
    for system in layout.systems:
        name = style.shortened(system.name.upper(), layout.sized(250))
        at, orbit = layout.places[system.name], layout.orbits[system.name]
        size = Size(style.width(name), style.size)
        radii = (layout.gate_radius, *(share * orbit for share in (0.6, 0.9, 1.2, 1.5, 1.8, 2.1)))
        rings = [list(around(at, radius, size, prefer=-90)) for radius in radii]
        # Better across a Gate's line than so far out that it seems to be another system's.
        if box := placer.first(chain(*rings[:3])) or placer.first(chain(*rings[3:])):
            yield Label(system.name, (name,), style, box)


def _exit_labels(placer: Placer, layout: Layout) -> Iterator[Label]:
    style = Style(layout.sized(24, least=18), theme.FAINT, halo=theme.NIGHT)
    for system in layout.systems:
        exits = [other for other in system.gates if (system.name, other) in layout.exits]
        for other in exits if len(exits) <= _MOST_EXITS_NAMED else ():
            end = layout.exits[system.name, other]
            text = style.shortened(f"to {other}", layout.sized(220))
            onward = layout.places[system.name].bearing(end)
            if box := placer.beside(end, 2, Size(style.width(text), style.size), onward):
                yield Label(other, (text,), style, box)
