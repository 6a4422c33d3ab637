"""The bar above the map. Its second line has the whole width, to say whose phase it is."""

from renderers.hexboard.grid import MARGIN, READABLE, WIDTH
from renderers.hexboard.scene import Scene
from renderers.kit import theme
from renderers.kit.cache import cached
from renderers.kit.canvas import Align, Canvas, Inset
from renderers.kit.geometry import ORIGIN, Box, Point
from renderers.kit.text import Style

HEADING_HEIGHT = 132
_TITLE = Style(52, bold=True)
_SUBTITLE = Style(READABLE, theme.MUTED)
_CORNER = Style(42, theme.NIGHT, bold=True)


def draw_heading(canvas: Canvas, scene: Scene) -> None:
    canvas.inlay(_drawn(scene.title, scene.subtitle, scene.corner), ORIGIN)


@cached
def _drawn(title: str, subtitle: str, corner: str) -> Inset:
    canvas, right = Canvas(WIDTH, HEADING_HEIGHT, theme.PANEL), WIDTH - MARGIN
    canvas.box(Box(0, HEADING_HEIGHT - 3, WIDTH, HEADING_HEIGHT), theme.RULE)
    room: float = right - MARGIN
    canvas.text(Point(MARGIN, 99), subtitle, _SUBTITLE.shrunk(subtitle, room, 28), within=room)
    if corner:
        width = min(_CORNER.width(corner), WIDTH / 3)
        plate = Box(right - width - 44, 14, right, 74)
        canvas.box(plate, theme.GOLD, 16)
        canvas.text(plate.centre, corner, _CORNER, Align.CENTRE, width)
        room = plate.left - 2 * MARGIN
    canvas.text(Point(MARGIN, 44), title, _TITLE.shrunk(title, room, 40), within=room)
    return Inset.of(canvas)
