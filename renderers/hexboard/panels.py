"""Cards beside or under the map, such as an Ogre's record sheet."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from renderers.hexboard.counters import bare_face, face
from renderers.hexboard.scene import Panel, Row, Scene
from renderers.kit import theme
from renderers.kit.canvas import Align, Canvas
from renderers.kit.geometry import Box, Point
from renderers.kit.text import Style

CARD_WIDTH = 512
GAP = 16
MOST_PANELS = 9
_MOST_ROWS = 24
_MOST_BOXES = 120
_PADDING = 20
_HEADING = 84
_LINE = 44
_BOX = 30
_BOXES_IN_A_LINE = 15
_TITLE = Style(36, bold=True)
_LABEL = Style(30)
_VALUE = Style(28, theme.MUTED)


class Card(NamedTuple):
    panel: Panel
    box: Box


def lay_out(panels: Sequence[Panel], beside: Box, below: float) -> list[Card]:
    """Down the space `beside` the map while they fit, and the rest in columns from `below`."""
    cards = []
    top = beside.top + GAP
    columns = [below] * (theme.WIDTH // (CARD_WIDTH + GAP))
    for panel in panels[:MOST_PANELS]:
        height = _HEADING + sum(map(_height, panel.rows[:_MOST_ROWS])) + _PADDING
        if beside.width >= CARD_WIDTH + GAP and top + height <= beside.bottom:
            cards.append(Card(panel, Box.at(beside.left, top, beside.width - GAP, height)))
            top += height + GAP
        else:
            column = columns.index(min(columns))
            left = GAP + column * (CARD_WIDTH + GAP)
            cards.append(Card(panel, Box.at(left, columns[column], CARD_WIDTH, height)))
            columns[column] += height + GAP
    return cards


def draw_card(canvas: Canvas, scene: Scene, card: Card) -> None:
    panel, inside = card.panel, card.box.grown(-_PADDING)
    canvas.panel(card.box, theme.PANEL, theme.RULE, 16)
    at = Point(inside.left, card.box.top + _HEADING / 2 + 2)
    if panel.side and panel.symbol:
        canvas.stamp(face(bare_face(scene, panel.side, panel.symbol), 56), at.moved(28, 0))
        at = at.moved(72, 0)
    room = inside.right - at.x
    canvas.text(at, panel.title, _TITLE.shrunk(panel.title, room, 26), within=room)
    top = card.box.top + _HEADING
    for row in panel.rows[:_MOST_ROWS]:
        _draw_row(canvas, row, Box(inside.left, top, inside.right, top + _LINE))
        top += _height(row)


def _height(row: Row) -> int:
    return _LINE + math.ceil(min(row.total, _MOST_BOXES) / _BOXES_IN_A_LINE) * _BOX


def _draw_row(canvas: Canvas, row: Row, line: Box) -> None:
    y = line.centre.y + 2
    label = _LABEL.coloured(theme.FAINT) if row.total and not row.left else _LABEL
    room = max(line.width - label.width(row.label) - GAP, line.width / 2)
    style = _VALUE.shrunk(row.value, room, 20)
    value = canvas.text(Point(line.right, y), row.value, style, Align.RIGHT, room)
    room = value.left - line.left - GAP * bool(row.value)
    canvas.text(Point(line.left, y), row.label, label.shrunk(row.label, room, 22), within=room)
    for number in range(min(row.total, _MOST_BOXES)):
        down, across = divmod(number, _BOXES_IN_A_LINE)
        left = line.left + across * _BOX + across // 5 * 10
        box = Box.at(left, line.bottom + down * _BOX, _BOX - 5, _BOX - 5)
        canvas.box(box, theme.GOOD if number < row.left else theme.RAISED)
        if number >= row.left:
            west, north, east, south = box.grown(-6)
            canvas.line([Point(west, north), Point(east, south)], theme.DANGER, 3)
            canvas.line([Point(west, south), Point(east, north)], theme.DANGER, 3)
