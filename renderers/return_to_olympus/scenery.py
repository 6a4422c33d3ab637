"""What the campaign's pictures share: the stars, the worlds and each nation's look."""

from functools import lru_cache
from random import Random

from campaigns.games.return_to_olympus.model.faces import Colour, Look
from campaigns.games.return_to_olympus.view import View
from renderers.kit import theme
from renderers.kit.cache import cached
from renderers.kit.canvas import Canvas
from renderers.kit.geometry import ORIGIN, Point, arc
from renderers.kit.sprites import Sketch, Sprite
from renderers.kit.theme import Side

_COLOURS = dict(zip(Colour, theme.SIDE_COLOURS, strict=True))
_PIXELS_PER_STAR = 8000
_SKY_HEIGHT = 700
_STARS = (
    ((1.2, theme.RULE),) * 5 + ((1.6, theme.RULE),) * 3 + ((1.5, theme.FAINT), (2, theme.FAINT))
)


def side_of(view: View, nation: str) -> Side:
    own = view.nations[nation]
    return _side(own.look, own.index)


@lru_cache(maxsize=1024)
def _side(look: Look, index: int) -> Side:
    colour, emblem = look
    return Side(_COLOURS[colour], theme.Shape[emblem.name] if emblem else index + 1)


def space(height: int) -> Canvas:
    """A canvas of stars, the same ones in every picture."""
    canvas = Canvas(theme.WIDTH, height)
    for top in range(0, height, _SKY_HEIGHT):
        canvas.overlay(_stars(top))
    return canvas


@cached
def _stars(top: int) -> Canvas:
    canvas = Canvas(theme.WIDTH, top + _SKY_HEIGHT)
    chance = Random(0)
    for number in range(1, theme.WIDTH * _SKY_HEIGHT // _PIXELS_PER_STAR):
        at = Point(chance.random() * theme.WIDTH, top + number * _PIXELS_PER_STAR / theme.WIDTH)
        canvas.disc(at, *chance.choice(_STARS))
    return canvas


@cached
def world(radius: int, owner: Side | None) -> Sprite:
    """A planet, lit from the top left. One that is owned bears its nation's colour and mark."""
    sketch = Sketch(2 * radius, 2 * radius)
    lit, dark = (owner.colour, owner.shade) if owner else (theme.FAINT, theme.RULE)
    sketch.disc(ORIGIN, radius, lit)
    terminator = arc(ORIGIN.polar(0.36 * radius, 225), 1.063 * radius, 115, -25)
    sketch.polygon(arc(ORIGIN, radius - 0.2, -45, 135) + terminator, dark)
    if owner:
        sketch.mark(ORIGIN, 1.1 * radius, owner, theme.NIGHT)
    else:
        for x, y, size in ((-0.36, -0.26, 0.2), (0.24, -0.44, 0.11), (0.06, 0.24, 0.15)):
            sketch.disc(Point(x * radius, y * radius), size * radius, dark)
    return sketch.sprite()
