"""Cards under the map, such as an Ogre's record sheet."""

import math
from collections.abc import Iterator, Sequence

from renderers.hexboard.counters import Face, bare_face, face
from renderers.hexboard.grid import READABLE, WIDTH
from renderers.hexboard.scene import Panel, Purpose, Row, Scene
from renderers.kit import theme
from renderers.kit.cache import cached
from renderers.kit.canvas import Canvas
from renderers.kit.geometry import Box, Point
from renderers.kit.palette import Palette
from renderers.kit.strips import Strip
from renderers.kit.text import Style

MOST_PANELS = 9
_MOST_ROWS = 24
_MOST_BOXES = 120
_GAP = 12
_PADDING = 18
_INSIDE = WIDTH - 2 * (_GAP + _PADDING)
_SLOTS = 12
_GUTTER = 28
_LINE = 50
_BOX = 24
_GROUP_GAP = 6
_ICON = 44
_TITLE = Style(READABLE + 4, bold=True)
_LABEL = Style(READABLE)
_VALUE = Style(READABLE, theme.MUTED)


def cards(scene: Scene) -> list[Strip]:
    """A picture of a choice has only the cards of the units that it is about."""
    about = {*scene.selected, *scene.targets}
    shown = [it for it in scene.panels if scene.purpose is not Purpose.CHOICE or it.hex in about]
    return [
        _card(panel.title, panel.rows, _icon(scene, panel), scene.look.palette)
        for panel in shown[:MOST_PANELS]
    ]


def _icon(scene: Scene, panel: Panel) -> Face | None:
    return (
        bare_face(scene.forces, panel.side, panel.symbol) if panel.side and panel.symbol else None
    )


@cached
def _card(title: str, rows: tuple[Row, ...], icon: Face | None, palette: Palette) -> Strip:
    indent = _ICON + _GAP if icon else 0
    rows = rows[:_MOST_ROWS]
    heading, *places = _flow([indent + _TITLE.width(title), *map(_width, rows)])
    bottom = int(max(it.bottom for it in (heading, *places))) + _GAP
    canvas = Canvas(WIDTH, bottom + _GAP)
    canvas.panel(Box(_GAP, 0, WIDTH - _GAP, bottom), theme.PANEL, theme.RULE, 16)
    at = Point(heading.left, heading.centre.y)
    if icon:
        canvas.stamp(face(icon, _ICON), at.moved(_ICON / 2, 0))
    canvas.text(at.moved(indent, 0), title, _TITLE, within=heading.width - indent)
    for row, place in zip(rows, places, strict=True):
        _draw_row(canvas, row, place)
    return Strip.of(canvas, palette)


def _flow(widths: Sequence[float]) -> Iterator[Box]:
    """Each on the first line with room, starting at one of a few stops so that they line up."""
    step = (_INSIDE + _GUTTER) / _SLOTS
    taken = [0] * len(widths)
    for width in widths:
        span = min(_SLOTS, math.ceil((width + _GUTTER) / step))
        line = next(line for line, slots in enumerate(taken) if slots + span <= _SLOTS)
        left = _GAP + _PADDING + taken[line] * step
        yield Box.at(left, _GAP + line * _LINE, span * step - _GUTTER, _LINE)
        taken[line] += span


def _width(row: Row) -> float:
    parts = _LABEL.width(row.label), _boxes_width(row), _VALUE.width(row.value)
    return sum(part + _GAP for part in parts if part) - _GAP


def _boxes_width(row: Row) -> float:
    boxes = min(row.total, _MOST_BOXES)
    return boxes * _BOX + max(0, boxes - 1) // 5 * _GROUP_GAP


def _draw_row(canvas: Canvas, row: Row, place: Box) -> None:
    """Its label, boxes and value. A long run of boxes is narrowed to fit."""
    style = _LABEL.coloured(theme.FAINT) if row.total and not row.left else _LABEL
    most = math.inf if _width(row) <= place.width else place.width * 0.4
    value = _VALUE.shortened(row.value, most)
    at = Point(place.left, place.centre.y)
    x = canvas.text(at, row.label, style, within=most).right + _GAP
    if wanted := _boxes_width(row):
        scale = min(1, (place.right - x - _GAP - _VALUE.width(value)) / wanted)
        for number in range(min(row.total, _MOST_BOXES)):
            left = x + scale * (number * _BOX + number // 5 * _GROUP_GAP)
            _draw_box(canvas, Box.at(left, at.y - 14, scale * (_BOX - 5), 28), number < row.left)
        x += scale * wanted + _GAP
    canvas.text(Point(x, at.y), value, _VALUE)


def _draw_box(canvas: Canvas, box: Box, is_whole: bool) -> None:
    """One that is lost is a stump, so that it differs in shape too."""
    if is_whole:
        canvas.box(box, theme.GOOD)
    else:
        canvas.box(box, theme.RAISED)
        canvas.box(box._replace(top=box.bottom - 8), theme.DANGER)
