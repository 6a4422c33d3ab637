"""One ship in the picture of a battle. The smaller its berth, the less is written."""

from typing import NamedTuple

from campaigns.games.return_to_olympus.model.records import Fate
from campaigns.games.return_to_olympus.view import CombatantView
from renderers.kit import theme
from renderers.kit.cache import cached
from renderers.kit.canvas import Align, Canvas
from renderers.kit.geometry import ORIGIN, Box, Point
from renderers.kit.sprites import Sketch, Sprite, burst, points
from renderers.kit.text import Style
from renderers.kit.theme import Side
from renderers.return_to_olympus import ships
from renderers.return_to_olympus.ships import Livery

_NAMED_FROM = 160
CAPTIONED_FROM = 220
_LONGEST_SHIP = 440
_LEAVING = (Fate.RETREATING, Fate.RETREATED, Fate.WITHDREW)


class Berth(NamedTuple):
    ship: CombatantView
    box: Box
    leftwards: bool

    @staticmethod
    def height(width: float) -> float:
        lines = (width >= _NAMED_FROM) + (width >= CAPTIONED_FROM)
        return _stage(width) + 2.4 * _bar(width) + lines * 1.2 * _type_size(width)

    @property
    def centre(self) -> Point:
        """Of the silhouette."""
        return Point(self.box.centre.x, self.box.top + _stage(self.box.width) / 2 + 2)


def _longest(width: float) -> float:
    return min(0.82 * width, _LONGEST_SHIP)


def _stage(width: float) -> float:
    return ships.BEAM * _longest(width) + 14


def _bar(width: float) -> int:
    return round(min(22, max(8, width / 16)))


def _type_size(width: float) -> int:
    return round(min(46, 18 + width / 18))


def draw_combatant(canvas: Canvas, berth: Berth, colours: Side) -> None:
    ship, box, leftwards = berth
    longest = _longest(box.width)
    # Small ships are drawn larger than life, to be recognised on a phone.
    length = round(longest * (0.3 + 0.7 * ships.relative_length(ship.design.hull_class)))
    livery = Livery.of_wreck(colours) if ship.fate is Fate.DESTROYED else Livery.of(colours)
    heading = leftwards != (ship.fate in _LEAVING)
    sprite = ships.ship(ship.design.hull_class, ship.design.defense, livery, length, heading)
    canvas.stamp(sprite, berth.centre)
    if ship.fate is Fate.DESTROYED:
        canvas.stamp(burst(round(0.36 * length) + 8), berth.centre.moved(-0.06 * length, 0))
    elif ship.fate is not Fate.FIGHTING:
        size = round(0.14 * longest) + 16
        corner = Point(berth.centre.x + longest / 2 - size / 3, box.top + size / 2 + 6)
        canvas.stamp(fate_icon(ship.fate, size), corner)

    thickness = _bar(box.width)
    bar = Box.at(box.centre.x - longest / 2, box.top + _stage(box.width), longest, thickness)
    _draw_hull_bar(canvas, bar, ship)
    _draw_captions(canvas, berth, bar.bottom + thickness / 3)


def _draw_hull_bar(canvas: Canvas, bar: Box, ship: CombatantView) -> None:
    """One block for each hull point, where there is room to count them."""
    step = min(bar.width / ship.max_hull, 3.4 * bar.height)
    left = bar.centre.x - step * ship.max_hull / 2
    if step >= 9:
        gap = max(2, round(step / 9))
        spans = [(point, point + 1) for point in range(ship.max_hull)]
    else:
        gap = 0
        spans = [(0, ship.hull), (ship.hull, ship.hull_before), (ship.hull_before, ship.max_hull)]
    for start, end in spans:
        lost = theme.DANGER if start < ship.hull_before else theme.RULE
        block = Box(left + start * step + gap / 2, bar.top, left + end * step - gap / 2, bar.bottom)
        canvas.box(block, theme.INK if start < ship.hull else lost)


def _draw_captions(canvas: Canvas, berth: Berth, top: float) -> None:
    ship, box, _ = berth
    if box.width < _NAMED_FROM:
        return
    size, room = _type_size(box.width), box.width - 16
    gone = ship.fate is Fate.DESTROYED
    name = Style(size, theme.MUTED if gone else theme.INK, bold=True, halo=theme.NIGHT)
    at = Point(box.centre.x, top + 0.65 * size)
    canvas.text(at, ship.name, name.shrunk(ship.name, room, size * 3 // 4), Align.CENTRE, room)
    if box.width >= CAPTIONED_FROM:
        colour = theme.MUTED if ship.fate is Fate.FIGHTING else theme.GOLD
        style = Style(round(0.84 * size), theme.DANGER if gone else colour, halo=theme.NIGHT)
        state = ship.die if ship.fate is Fate.FIGHTING else ship.fate
        caption = f"{ship.design.label} · {state}"
        if style.shrunk(caption, room, least=28).width(caption) > room:
            caption = ship.design.label
        style = style.shrunk(caption, room, least=22)
        canvas.text(at.moved(0, 1.12 * size), caption, style, Align.CENTRE, room)


@cached
def fate_icon(fate: Fate, size: int) -> Sprite:
    """A flag for a prize, and a double chevron for a ship that leaves."""
    if fate is Fate.CAPTURED:
        parts = ["-.26,-.3 -.18,-.3 -.18,.32 -.26,.32", "-.18,-.3 .32,-.11 -.18,.08"]
    else:
        parts = [
            "-.33,0 -.08,-.26 .05,-.26 -.19,0 .05,.26 -.08,.26",
            "-.08,0 .17,-.26 .3,-.26 .06,0 .3,.26 .17,.26",
        ]
    sketch = Sketch(size, size)
    sketch.disc(ORIGIN, size / 2, theme.GOLD)
    for part in parts:
        sketch.polygon([Point(x * size, y * size) for x, y in points(part)], theme.NIGHT)
    return sketch.sprite()
