"""Paints the emblems that `emblems.toml` describes."""

import tomllib
from dataclasses import dataclass
from importlib import resources

from pydantic import TypeAdapter

from campaigns.games.battle_for_olympus.model.figures import Figure
from renderers.kit.geometry import Point
from renderers.kit.sprites import Sketch, points
from renderers.kit.theme import Colour

_UNITS_ACROSS = 100
_CURVE_STEPS = 10


@dataclass(frozen=True, slots=True)
class _Stroke:
    path: str
    width: float | None = None
    cut: bool = False
    twin: bool = False


_EMBLEMS = TypeAdapter(dict[Figure, list[_Stroke]]).validate_python(
    tomllib.loads((resources.files(__package__) / "emblems.toml").read_text("utf-8"))
)


def paint(
    sketch: Sketch, figure: Figure, centre: Point, size: float, ink: Colour, ground: Colour
) -> None:
    scale = size / _UNITS_ACROSS
    for stroke in _EMBLEMS[figure]:
        colour = ground if stroke.cut else ink
        for facing in (1, -1) if stroke.twin else (1,):
            path = [centre.moved(facing * x * scale, y * scale) for x, y in _curve(stroke.path)]
            if stroke.width:
                sketch.line(path, colour, stroke.width * scale)
            else:
                sketch.polygon(path, colour)


def _curve(path: str) -> list[Point]:
    """Quadratic curves, as in TrueType: between two pulls, the curve passes half-way."""
    pulls = [word.endswith("~") for word in path.split()]
    corners = points(path.replace("~", ""))
    curve: list[Point] = []
    for index, corner in enumerate(corners):
        if not pulls[index]:
            curve.append(corner)
            continue
        start = curve[-1]
        end = corner.between(corners[index + 1]) if pulls[index + 1] else corners[index + 1]
        shares = [step / _CURVE_STEPS for step in range(1, _CURVE_STEPS + 1)]
        curve += [start.between(corner, it).between(corner.between(end, it), it) for it in shares]
    return curve
