"""Where the star map's names go. They keep their places from turn to turn."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from campaigns.games.return_to_olympus.records import StarSystem
from renderers.kit import theme
from renderers.kit.geometry import Box, Point, Size
from renderers.kit.labels import Placer, around
from renderers.kit.text import Style
from renderers.return_to_olympus.layout import Layout
from renderers.return_to_olympus.symbols import ALARM_REACH

_WIDEST_FIGURES = "8/8 ×8"
_MOST_EXITS_NAMED = 3


class Label(NamedTuple):
    lines: tuple[str, ...]
    style: Style
    box: Box
    figures: Style | None = None
    """For a last line with a planet's resources, if there is room for one."""


@dataclass(frozen=True, slots=True, eq=False)
class Names:
    planets: Mapping[str, Label]
    others: tuple[Label, ...]
    placer: Placer
    """What room is left. Copy it before use."""


def gate_lines(layout: Layout) -> Iterator[tuple[Point, Point]]:
    for system in layout.systems:
        for other in system.gates:
            if exit_point := layout.exits.get((system.name, other)):
                yield layout.places[system.name], exit_point
            elif system.name < other:
                yield layout.places[system.name], layout.places[other]


@lru_cache(maxsize=64)
def place_names(layout: Layout) -> Names:
    placer = Placer(layout.field.grown(-8))
    for line in gate_lines(layout):
        placer.avoid(line, 4)
    for system in layout.systems:
        placer.block_disc(layout.places[system.name], layout.gate_radius)
        for planet in system.planets:
            placer.block_disc(layout.places[planet], _clearance(layout))
    if not layout.detailed:
        return Names({}, (), placer)
    planets = {
        planet: label
        for system in layout.systems
        for planet in system.planets
        if (label := _planet_label(placer, layout, planet, system))
    }
    others = (*_system_labels(placer, layout), *_exit_labels(placer, layout))
    return Names(planets, others, placer)


def _clearance(layout: Layout) -> float:
    return 0.86 * ALARM_REACH * layout.planet_radius


def _planet_label(placer: Placer, layout: Layout, name: str, system: StarSystem) -> Label | None:
    """In full if it can be, then smaller and shorter."""
    at, gate = layout.places[name], layout.places[system.name]
    prefer = -90.0 if at.y < gate.y - 1.5 * layout.planet_radius else 90.0
    if len(system.planets) > 3:
        prefer = gate.bearing(at)
    for size, room, most_lines in ((35, 230, 2), (30, 170, 2), (26, 130, 1)):
        width = layout.sized(room, least=96)
        style = Style(layout.sized(size, least=size * 2 // 3), bold=True, halo=theme.NIGHT)
        figures = Style(round(0.88 * style.size), theme.MUTED, halo=theme.NIGHT)
        lines = tuple(style.wrapped(name, width, most_lines))
        needed = Size(
            max(figures.width(_WIDEST_FIGURES), *map(style.width, lines), 0),
            len(lines) * style.height + figures.size,
        )
        if box := placer.beside(at, _clearance(layout), needed, prefer):
            return Label(lines, style, box, figures)
    return None


def _system_labels(placer: Placer, layout: Layout) -> Iterator[Label]:
    style = Style(layout.sized(26, least=18), theme.FAINT, bold=True, halo=theme.NIGHT)
    for system in layout.systems:
        name = style.shortened(system.name.upper(), layout.sized(250))
        at, orbit = layout.places[system.name], layout.orbits[system.name]
        size = Size(style.width(name), style.size)
        radii = (layout.gate_radius, 0.6 * orbit, orbit, 1.3 * orbit, 1.7 * orbit)
        places = (box for radius in radii for box in around(at, radius, size, prefer=-90))
        if box := placer.first(places):
            yield Label((name,), style, box)


def _exit_labels(placer: Placer, layout: Layout) -> Iterator[Label]:
    style = Style(layout.sized(24, least=18), theme.FAINT, halo=theme.NIGHT)
    for system in layout.systems:
        exits = [other for other in system.gates if (system.name, other) in layout.exits]
        for other in exits if len(exits) <= _MOST_EXITS_NAMED else ():
            end = layout.exits[system.name, other]
            text = style.shortened(f"to {other}", layout.sized(220))
            onward = layout.places[system.name].bearing(end)
            if box := placer.beside(end, 2, Size(style.width(text), style.size), onward):
                yield Label((text,), style, box)
