"""A silhouette for each Hull Class."""

import tomllib
from dataclasses import dataclass
from importlib import resources
from typing import NamedTuple

from pydantic import TypeAdapter

from campaigns.games.return_to_olympus.model.hulls import HullClass
from renderers.kit import theme
from renderers.kit.cache import cached
from renderers.kit.geometry import ORIGIN, Box, Point, regular
from renderers.kit.sprites import Sketch, Sprite, points
from renderers.kit.theme import Colour, Side

BEAM = 0.7
"""No ship is wider than this share of its length."""


@dataclass(frozen=True, slots=True)
class _Silhouette:
    scale: float
    wings: tuple[str, ...]
    hull: tuple[str, ...]
    decks: tuple[str, ...]
    vents: tuple[str, ...]
    engines: str
    nozzle: float
    turrets: str = ""


_SILHOUETTES = TypeAdapter(dict[HullClass, _Silhouette]).validate_python(
    tomllib.loads((resources.files(__package__) / "silhouettes.toml").read_text("utf-8"))
)


class Livery(NamedTuple):
    light: Colour
    colour: Colour
    shade: Colour
    deep: Colour
    under_power: bool = True

    @classmethod
    def of(cls, side: Side) -> "Livery":
        return cls(side.light, side.colour, side.shade, side.deep)

    @classmethod
    def of_wreck(cls, side: Side) -> "Livery":
        return cls(side.shade, side.deep, side.deep, side.tint, under_power=False)


def relative_length(hull_class: HullClass) -> float:
    return _SILHOUETTES[hull_class].scale


@cached
def ship(
    hull_class: HullClass, defense: bool, livery: Livery, length: int, leftwards: bool = False
) -> Sprite:
    """A Planetary Defense is its hull without engines, in a frame that holds it in orbit."""
    plan = _SILHOUETTES[hull_class]
    sketch = Sketch(1.12 * length, BEAM * length + 2)
    unit = length / 100
    if defense:
        _draw_frame(sketch, livery, unit)
        unit *= 0.66

    def placed(corners: list[Point], half: int) -> list[Point]:
        return [Point((-x if leftwards else x) * unit, half * y * unit) for x, y in corners]

    # The light comes from above, so the lower half of each part is a tone darker.
    layers = (
        (plan.wings, livery.shade, livery.deep),
        (plan.hull, livery.colour, livery.shade),
        (plan.decks, livery.light, livery.colour),
        (plan.vents, theme.NIGHT, theme.NIGHT),
    )
    if livery.under_power and not defense:
        for nozzle in points(plan.engines):
            for colour, size in ((theme.GOLD, 1.0), (theme.INK, 0.55)):
                flame = _flame(nozzle, size * plan.nozzle, size * 13)
                sketch.polygon(placed(flame, -1), colour)
                sketch.polygon(placed(flame, 1), colour)
    for parts, upper, lower in layers:
        for part in parts:
            sketch.polygon(placed(points(part), 1), lower)
            sketch.polygon(placed(points(part), -1), upper)
    for turret in points(plan.turrets):
        for half in (-1, 1):
            mount, muzzle = placed([turret, turret.moved(7.5, 0)], half)
            sketch.line([mount, muzzle], livery.deep, 1.7 * unit)
            sketch.disc(mount, 3.3 * unit, livery.deep)
            sketch.disc(mount, 1.6 * unit, livery.light)
    return sketch.sprite()


def _flame(nozzle: Point, half_width: float, length: float) -> list[Point]:
    return [
        nozzle.moved(1, -half_width),
        nozzle.moved(-length / 4, -half_width),
        nozzle.moved(-length, 0),
        nozzle.moved(-length / 4, half_width),
        nozzle.moved(1, half_width),
    ]


def _draw_frame(sketch: Sketch, livery: Livery, unit: float) -> None:
    sketch.box(Box.around(ORIGIN, 3 * unit, 62 * unit), livery.deep)
    sketch.box(Box.around(ORIGIN, 84 * unit, 3 * unit), livery.deep)
    corners = [Point(1.2 * x, 0.94 * y) for x, y in regular(ORIGIN, 37 * unit, 6, first=0)]
    sketch.outline(corners, livery.shade, 3.4 * unit)
    for corner in corners:
        sketch.disc(corner, 4.6 * unit, livery.colour)
        sketch.disc(corner, 2 * unit, theme.NIGHT)
