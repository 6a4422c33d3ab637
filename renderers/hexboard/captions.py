"""Words on the map: the names of places, and the results of shots."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from campaigns.wargame.hexes import Hex
from campaigns.wargame.traces import TraceKind
from renderers.hexboard.grid import LEAST_READABLE, READABLE, Grid
from renderers.hexboard.plates import Plate, notes
from renderers.hexboard.scene import Scene
from renderers.kit import theme
from renderers.kit.canvas import Align, Canvas
from renderers.kit.geometry import Box, Point, Size
from renderers.kit.labels import Placer
from renderers.kit.text import Style
from renderers.kit.theme import Colour

_WIDEST = 320
_STRIKES = (TraceKind.SHOT, TraceKind.MISSILE, TraceKind.LOSS)


class Caption(NamedTuple):
    words: str
    style: Style
    edge: Colour
    anchor: Point
    box: Box

    def draw_leader(self, canvas: Canvas) -> None:
        ends = self.anchor.between(self.box.nearest(self.anchor), 0.35), self.box.centre
        canvas.line(ends, theme.NIGHT, 7)
        canvas.line(ends, self.edge, 3)

    def draw(self, canvas: Canvas) -> None:
        canvas.panel(self.box, theme.NIGHT, self.edge, 8, 2)
        canvas.text(self.box.centre, self.words, self.style, Align.CENTRE)


def captions(
    scene: Scene, grid: Grid, occupied: Collection[Hex], plates: Sequence[Plate]
) -> list[Caption]:
    """Each beside its hex, clear of counters and of the others. One with no room is left out."""
    plated = {(plate.hex, plate.words) for plate in plates}
    left_over = [
        (hex, words, it.fill) for hex, words, it in notes(scene) if (hex, words) not in plated
    ]
    wanted = [each for each in dict.fromkeys([*left_over, *_wanted(scene)]) if grid.shows(each[0])]
    if not wanted:
        return []
    cell = grid.cell
    placer = Placer(grid.window)
    for plate in plates:
        placer.block(plate.box)
    marked = (it.at for it in scene.markers if isinstance(it.at, Hex))
    for hex in {*occupied, *marked, *scene.landmarks, *(hex for hex, *_ in wanted)}:
        placer.block(Box.around(grid.centre(hex), 0.95 * cell.pitch, 0.95 * cell.pitch))
    style = Style(READABLE if cell.is_roomy else LEAST_READABLE, bold=True)
    placed = []
    for hex, words, edge in wanted:
        words = style.shortened(words, _WIDEST)
        size = Size(style.width(words) + 18, style.size + 10)
        anchor = grid.centre(hex)
        if box := placer.beside(anchor, 0.5 * cell.pitch, size, reach=max(1.5 * cell.pitch, 120)):
            placed.append(Caption(words, style, edge, anchor, box))
    return placed


def _wanted(scene: Scene) -> Iterator[tuple[Hex, str, Colour]]:
    for trace in reversed(scene.traces):
        if trace.label and trace.hexes:
            edge = theme.DANGER if trace.kind in _STRIKES else theme.MUTED
            yield trace.hexes[-1], trace.label, edge
    for marker in scene.markers:
        if marker.label:
            yield marker.hex, marker.label, theme.MUTED
