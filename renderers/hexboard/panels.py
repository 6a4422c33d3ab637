"""Cards beside or under the map, such as an Ogre's record sheet."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from renderers.hexboard.counters import Face, bare_face, face
from renderers.hexboard.scene import Panel, Row, Scene
from renderers.kit import theme
from renderers.kit.cache import cached
from renderers.kit.canvas import Align, Canvas
from renderers.kit.geometry import Box, Point
from renderers.kit.sprites import Sprite
from renderers.kit.text import Style

CARD_WIDTH = 512
GAP = 16
MOST_PANELS = 9
_CARDS_ACROSS = 3
_GUTTER = 56
_MOST_ROWS = 24
_MOST_BOXES = 120
_PADDING = 20
_HEADING = 84
_LINE = 44
_BOX = 30
_BOXES_IN_A_LINE = 15
_BOXES_IN_A_SHORT_ROW = 6
_SHORT_LABEL = 160
_SHORT_VALUE = 108
_FEW_ROWS = 3
_TITLE = Style(36, bold=True)
_LABEL = Style(30)
_VALUE = Style(28, theme.MUTED)


class Card(NamedTuple):
    panel: Panel
    box: Box
    columns: tuple[tuple[Row, ...], ...]


def lay_out(panels: Sequence[Panel], beside: Box, below: float) -> list[Card]:
    """Down the space `beside` the map while they fit, and the rest across the page from `below`."""
    cards, rest = [], []
    corner = Point(beside.left, beside.top + GAP)
    for panel in panels[:MOST_PANELS]:
        card = _card(panel, corner, beside.width - GAP, 1)
        if card.box.width >= CARD_WIDTH and card.box.bottom <= beside.bottom:
            cards.append(card)
            corner = Point(corner.x, card.box.bottom + GAP)
        else:
            rest.append(panel)
    for start in range(0, len(rest), _CARDS_ACROSS):
        shelf = rest[start : start + _CARDS_ACROSS]
        slots = 2 if len(shelf) == 1 and len(shelf[0].rows) <= _FEW_ROWS else len(shelf)
        step = (theme.WIDTH - GAP) // slots
        placed = [
            _card(panel, Point(GAP + place * step, below), step - GAP, _CARDS_ACROSS // slots)
            for place, panel in enumerate(shelf)
        ]
        below = max(card.box.bottom for card in placed) + GAP
        cards += [card._replace(box=card.box._replace(bottom=below - GAP)) for card in placed]
    return cards


def _card(panel: Panel, corner: Point, width: float, columns: int) -> Card:
    rows = panel.rows[:_MOST_ROWS]
    share = max(1, math.ceil(len(rows) / columns))
    split = tuple(rows[start : start + share] for start in range(0, len(rows), share))
    height = max((sum(map(_height, column)) for column in split), default=0)
    return Card(panel, Box.at(*corner, width, _HEADING + height + _PADDING), split)


def draw_card(canvas: Canvas, scene: Scene, card: Card) -> None:
    panel, box = card.panel, card.box
    icon = bare_face(scene, panel.side, panel.symbol) if panel.side and panel.symbol else None
    at_origin = card._replace(box=Box.at(0, 0, box.width, box.height))
    canvas.inlay(_drawn(at_origin, icon), Point(box.left, box.top))


@cached
def _drawn(card: Card, icon: Face | None) -> Canvas:
    canvas = Canvas(round(card.box.width), round(card.box.height))
    panel, inside = card.panel, card.box.grown(-_PADDING)
    canvas.panel(card.box, theme.PANEL, theme.RULE, 16)
    at = Point(inside.left, card.box.top + _HEADING / 2 + 2)
    if icon:
        canvas.stamp(face(icon, 56), at.moved(28, 0))
        at = at.moved(72, 0)
    room = inside.right - at.x
    canvas.text(at, panel.title, _TITLE.shrunk(panel.title, room, 26), within=room)
    step = (inside.width + _GUTTER) / max(1, len(card.columns))
    for place, rows in enumerate(card.columns):
        top = card.box.top + _HEADING
        if place:
            x = inside.left + place * step - _GUTTER / 2
            canvas.box(Box(x - 1, top, x + 1, inside.bottom), theme.RULE)
        for row in rows:
            _draw_row(canvas, row, Box.at(inside.left + place * step, top, step - _GUTTER, _LINE))
            top += _height(row)
    return canvas


def _is_short(row: Row) -> bool:
    """Whether its boxes fit between its label and its value."""
    words_fit = _LABEL.width(row.label) < _SHORT_LABEL and _VALUE.width(row.value) < _SHORT_VALUE
    return row.total <= _BOXES_IN_A_SHORT_ROW and words_fit


def _height(row: Row) -> int:
    boxes = 0 if _is_short(row) else min(row.total, _MOST_BOXES)
    return _LINE + math.ceil(boxes / _BOXES_IN_A_LINE) * _BOX


def _draw_row(canvas: Canvas, row: Row, line: Box) -> None:
    y = line.centre.y + 2
    first = Point(line.left, line.bottom)
    if _is_short(row):
        first = Point(line.left + _SHORT_LABEL + 8, y - _BOX / 2 + 3)
    label = _LABEL.coloured(theme.FAINT) if row.total and not row.left else _LABEL
    room = max(line.width - label.width(row.label) - GAP, line.width / 2)
    style = _VALUE.shrunk(row.value, room, 20)
    value = canvas.text(Point(line.right, y), row.value, style, Align.RIGHT, room)
    room = value.left - line.left - GAP * bool(row.value)
    canvas.text(Point(line.left, y), row.label, label.shrunk(row.label, room, 22), within=room)
    for number in range(min(row.total, _MOST_BOXES)):
        down, across = divmod(number, _BOXES_IN_A_LINE)
        left = first.x + across * _BOX + across // 5 * 10
        canvas.stamp(_tick_box(whole=number < row.left), Point(left, first.y + down * _BOX))


@cached
def _tick_box(whole: bool) -> Sprite:
    """Stamped at its top left corner."""
    box = Box.at(0, 0, _BOX - 5, _BOX - 5)
    canvas = Canvas(_BOX - 5, _BOX - 5, theme.GOOD if whole else theme.RAISED)
    if not whole:
        west, north, east, south = box.grown(-6)
        canvas.line([Point(west, north), Point(east, south)], theme.DANGER, 3)
        canvas.line([Point(west, south), Point(east, north)], theme.DANGER, 3)
    return Sprite(canvas.image, 0, 0)
