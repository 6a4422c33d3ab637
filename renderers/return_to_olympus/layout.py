"""Where each system and planet lies in a star map. It depends on the galaxy alone."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from campaigns.games.return_to_olympus.model.records import StarSystem
from renderers.kit.frame import TITLE_HEIGHT
from renderers.kit.geometry import Box, Point
from renderers.kit.theme import WIDTH
from renderers.return_to_olympus.spacing import closest, eased, fitted

_FULL_SPACING = 390
"""The distance between systems that leaves room to draw everything at scale 1."""
_LARGEST_SCALE, _CLOSE_UP_SCALE = 1.45, 1.25
_LEAST_HEIGHT, _MOST_HEIGHT = 640, 1540
_ORBIT, _WIDE_ORBIT, _CENTRE_ORBIT = 80, 98, 116
_ROOM_PER_PLANET = 110
_USUAL_PLANETS = 4


@dataclass(frozen=True, slots=True, eq=False)
class Layout:
    systems: tuple[StarSystem, ...]
    """Those in the picture. Their Gates may lead to others."""
    field: Box
    scale: float
    """Of planets and labels. At 1, a phone can read them."""
    places: Mapping[str, Point]
    """Each system's Gate and each planet."""
    orbits: Mapping[str, float]
    exits: Mapping[tuple[str, str], Point]
    """Where the Gate from a system in the picture to one outside it is cut off."""

    def lanes(self) -> Iterator[tuple[str, str, Point]]:
        """Each once: a system in the picture, the one that it leads to, and where it ends."""
        for system in self.systems:
            for other in system.gates:
                if cut := self.exits.get((system.name, other)):
                    yield system.name, other, cut
                elif system.name < other:
                    yield system.name, other, self.places[other]

    def sized(self, pixels: float, least: int = 1) -> int:
        return max(least, round(pixels * self.scale))

    @property
    def planet_radius(self) -> int:
        return self.sized(29, least=5)

    @property
    def clearance(self) -> float:
        """How far labels keep from a planet's centre."""
        return 1.34 * self.planet_radius

    @property
    def tag_height(self) -> int:
        return self.sized(42, least=26)

    @property
    def gate_radius(self) -> int:
        return self.sized(17, least=3)

    @property
    def readable(self) -> bool:
        """On a phone, without zooming."""
        return self.scale >= 0.85

    @property
    def detailed(self) -> bool:
        """Whether there is room for planets' names and for fleets."""
        return self.scale >= 0.48


def neighbourhood(galaxy: Mapping[str, StarSystem], centre: str, most: int) -> set[str]:
    """A system and the nearest others: those one jump away, and more if these are few."""
    middle = galaxy[centre]
    found = [centre]
    rim = [centre]
    while rim and len(found) < min(4, most):
        reached = {name for system in rim for name in galaxy[system].gates} - set(found)
        rim = sorted(reached, key=lambda name: (_distance(middle, galaxy[name]), name))
        found += rim
    return set(found[:most])


def _distance(one: StarSystem, other: StarSystem) -> float:
    return round(math.hypot(one.x - other.x, one.y - other.y), 6)


@lru_cache(maxsize=64)
def lay_out(
    systems: tuple[StarSystem, ...], beyond: tuple[StarSystem, ...] = (), centre: str | None = None
) -> Layout:
    """Fit `systems` to the picture. Gates to those `beyond` are drawn as short exits.

    The `centre` of a close-up gets a wider orbit, to hold the fleets that have gathered there.
    """
    charted = {system.name: Point(system.x, system.y) for system in (*systems, *beyond)}
    field = _field([charted[system.name] for system in systems])
    room = min(math.sqrt(field.width * field.height / len(systems)), _FULL_SPACING * _LARGEST_SCALE)
    busiest = max(len(system.planets) for system in systems)
    crowding = 1 if busiest <= _USUAL_PLANETS else (_orbit(busiest) + 160) / (_FULL_SPACING / 2)
    inner = field.grown(-(0.46 if centre or crowding > 1 else 0.44) * room)
    numbers = {system.name: number for number, system in enumerate(systems)}
    gates = [
        (numbers[system.name], numbers[other])
        for system in systems
        for other in system.gates
        if system.name < other and other in numbers
    ]
    spread = eased(fitted([charted[name] for name in numbers], inner), gates, inner, 1.15 * room)
    scale = round(max(room / 2, closest(spread, room)) / _FULL_SPACING / crowding, 2)

    scale = min(scale, _CLOSE_UP_SCALE) if centre else scale

    places = {system.name: at.rounded() for system, at in zip(systems, spread, strict=True)}
    orbits = {system.name: round(_orbit(len(system.planets)) * scale) for system in systems}
    if centre:
        orbits[centre] = max(orbits[centre], round(_CENTRE_ORBIT * scale))
    exits = {
        (system.name, other): field.grown(-24).nearest(
            places[system.name].polar(205 * scale, charted[system.name].bearing(charted[other]))
        )
        for system in systems
        for other in system.gates
        if other not in places
    }
    for system in systems:
        gate = places[system.name]
        ways = [gate.bearing(exits.get((system.name, it)) or places[it]) for it in system.gates]
        edge = field.grown(-(orbits[system.name] + _ROOM_PER_PLANET * scale))
        cramped = [] if (inside := edge.nearest(gate)) == gate else [inside.bearing(gate)]
        angles = _angles(len(system.planets), ways, cramped)
        for planet, angle in zip(system.planets, angles, strict=True):
            places[planet] = gate.polar(orbits[system.name], angle).rounded()
    return Layout(systems, field, scale, places, orbits, exits)


def _orbit(planets: int) -> float:
    return _ORBIT if planets <= 3 else max(_WIDE_ORBIT, planets * _ROOM_PER_PLANET / math.tau)


def _field(charted: Sequence[Point]) -> Box:
    """As tall as the galaxy's shape asks, and as its number of systems needs."""
    extent = Box.holding(charted)
    shape = min(1, extent.height / extent.width) if extent.width else float(extent.height > 0)
    needed = len(charted) * 2.15 * _FULL_SPACING**2 / WIDTH
    height = max(_LEAST_HEIGHT, needed, 520 + shape * 780)
    return Box.at(0, TITLE_HEIGHT, WIDTH, round(min(_MOST_HEIGHT, height)))


def _angles(planets: int, gates: Sequence[float], edges: Sequence[float]) -> list[float]:
    """Planets evenly round their orbit: side by side, and clear of Gates and the picture's edge."""

    def clearance(angles: list[float], ways: Sequence[float], enough: float) -> float:
        gaps = (abs((angle - way + 180) % 360 - 180) for angle in angles for way in ways)
        return min([enough, *gaps])

    def merit(angles: list[float]) -> float:
        level = sum(abs(math.cos(math.radians(angle))) for angle in angles) / planets
        return round(
            clearance(angles, gates, 30) + clearance(angles, edges, 60) / 3 + 14 * level, 3
        )

    if not planets:
        return []
    choices = (
        [180 + turn + 360 * step / planets for step in range(planets)]
        for turn in sorted(range(-90, 270, 6), key=abs)
    )
    return max(choices, key=merit)
