"""The title bar above a picture and the legend below it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from renderers.kit import theme
from renderers.kit.cache import cached
from renderers.kit.canvas import Align, Canvas, Inset
from renderers.kit.geometry import Box, Point
from renderers.kit.sprites import Sprite
from renderers.kit.text import Style
from renderers.kit.theme import MARGIN

TITLE_HEIGHT = 148
ICON_SIZE = 44
"""The height for a legend's icons."""

_TITLE = Style(60, bold=True)
_SUBTITLE = Style(34, theme.MUTED)
_CORNER = Style(46, theme.NIGHT, bold=True)
_KEY = Style(32, theme.MUTED)
_STRONG_KEY = Style(36, bold=True)
_ROW = 58
_PADDING = 18
_ICON_GAP = 12
_KEY_GAP = 36
_WIDEST_KEY = 440


def title_bar(canvas: Canvas, title: str, subtitle: str = "", corner: str = "") -> None:
    """Covers the top `TITLE_HEIGHT` of the canvas. `corner` is short, such as "Turn 7"."""
    right = canvas.bounds.right - MARGIN
    canvas.box(Box(0, 0, canvas.bounds.right, TITLE_HEIGHT), theme.PANEL)
    canvas.box(Box(0, TITLE_HEIGHT - 3, canvas.bounds.right, TITLE_HEIGHT), theme.RULE)
    if corner:
        width = min(_CORNER.width(corner), right / 3)
        plate = Box(right - width - 56, 36, right, TITLE_HEIGHT - 38)
        canvas.box(plate, theme.GOLD, 18)
        canvas.text(plate.centre, corner, _CORNER, Align.CENTRE, width)
        right = plate.left - 28
    room = right - MARGIN
    at = Point(MARGIN, 52 if subtitle else TITLE_HEIGHT / 2)
    canvas.text(at, title, _TITLE.shrunk(title, room, least=40), within=room)
    canvas.text(Point(MARGIN, 110), subtitle, _SUBTITLE.shrunk(subtitle, room, 28), within=room)


class Key(NamedTuple):
    """One entry of a legend."""

    icon: Sprite | None
    text: str
    strong: bool = False
    """For a side's name, as against the meaning of a symbol."""
    note: str = ""
    """Follows the text, and is never shortened."""


class Legend:
    """Groups of keys, each starting on a new row. Lay it out first, to learn its `height`."""

    def __init__(
        self, *groups: Sequence[Key], width: int = theme.WIDTH, margin: int = MARGIN
    ) -> None:
        self._margin = margin
        self._rows = [tuple(row) for keys in groups for row in _rows(keys, width - 2 * margin)]
        self.height = len(self._rows) * _ROW + 2 * _PADDING

    def draw(self, canvas: Canvas) -> None:
        """Covers the bottom `height` of the canvas."""
        _, _, right, bottom = canvas.bounds
        top = bottom - self.height
        canvas.box(Box(0, top, right, bottom), theme.PANEL)
        canvas.box(Box(0, top, right, top + 3), theme.RULE)
        for number, row in enumerate(self._rows):
            canvas.inlay(
                _drawn(row, int(right), self._margin), Point(0, top + _PADDING + number * _ROW)
            )


@cached
def _drawn(row: tuple[Key, ...], width: int, margin: int) -> Inset:
    canvas, at = Canvas(width, _ROW, theme.PANEL), Point(margin, _ROW / 2 + 1)
    for key in row:
        _draw_key(canvas, key, at)
        at = at.moved(_key_width(key) + _KEY_GAP, 0)
    return Inset.of(canvas)


def _rows(keys: Sequence[Key], width: int) -> Iterator[list[Key]]:
    row: list[Key] = []
    for key in keys:
        if key.strong:
            key = key._replace(text=_STRONG_KEY.shortened(key.text, _WIDEST_KEY))
        if row and sum(_key_width(each) + _KEY_GAP for each in row) + _key_width(key) > width:
            yield row
            row = []
        row.append(key)
    if row:
        yield row


def _key_width(key: Key) -> int:
    icon = key.icon.width + _ICON_GAP if key.icon else 0
    note = _ICON_GAP + _KEY.width(key.note) if key.note else 0
    return icon + (_STRONG_KEY if key.strong else _KEY).width(key.text) + note


def _draw_key(canvas: Canvas, key: Key, at: Point) -> None:
    if key.icon:
        canvas.stamp(key.icon, at.moved(-key.icon.left, 0))
        at = at.moved(key.icon.width + _ICON_GAP, 0)
    written = canvas.text(at, key.text, _STRONG_KEY if key.strong else _KEY)
    canvas.text(Point(written.right + _ICON_GAP, at.y), key.note, _KEY)
