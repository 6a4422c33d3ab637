"""What lies on the ground besides counters: areas, markers, highlights and traces."""

from collections.abc import Collection, Iterable
from itertools import cycle, pairwise

from campaigns.wargame.hexes import Hex, Hexside
from campaigns.wargame.traces import Trace, TraceKind
from renderers.hexboard import glyphs
from renderers.hexboard.arrows import Arrowhead
from renderers.hexboard.grid import Grid
from renderers.hexboard.ground import edge
from renderers.hexboard.routes import stamp_across
from renderers.hexboard.scene import Scene
from renderers.hexboard.stacks import counter_size
from renderers.kit import theme
from renderers.kit.canvas import Canvas
from renderers.kit.geometry import Point, curve
from renderers.kit.masks import Dash
from renderers.kit.theme import Colour

_AREA_COLOURS = (theme.INK, theme.GOLD, theme.GOOD)
_CASING = 3


def area_colours(scene: Scene) -> dict[str, Colour]:
    return dict(zip(dict.fromkeys(area.title for area in scene.areas), cycle(_AREA_COLOURS)))


class Overlays:
    def __init__(
        self,
        canvas: Canvas,
        scene: Scene,
        grid: Grid,
        occupied: Collection[Hex],
        labelled: Collection[Hex],
    ) -> None:
        self._labelled = labelled
        self._canvas, self._scene, self._grid, self._occupied = canvas, scene, grid, occupied
        self._width = round(1 + grid.cell.pitch / 18)
        self._head = Arrowhead(2.8 * self._width, 1.8 * self._width, _CASING)
        self._heads: list[tuple[tuple[Point, Point], Colour, Colour]] = []
        self._muzzles: list[tuple[Point, Colour, Colour]] = []

    def under_counters(self) -> None:
        scene = self._scene
        for area in scene.areas:
            self._fence(area.hexes, area_colours(scene)[area.title], dashed=True)
        self._draw_links()
        for marker in scene.markers:
            sign = scene.look.markers[marker.kind]
            if isinstance(marker.at, Hexside):
                stamp_across(self._canvas, self._grid, sign, marker.at)
            elif sign.wide or marker.at not in self._occupied:
                self._mark(marker.kind, [marker.at])
        self._fence([*scene.reach, *scene.risky, *scene.selected] * bool(scene.reach), theme.GOOD)
        free = set(scene.reach).difference(scene.risky, self._occupied, self._labelled)
        self._mark("reach", sorted(free))
        self._mark("risky", [hex for hex in scene.risky if hex not in self._labelled])
        for trace in dict.fromkeys(scene.traces):
            self._draw_trail(trace)
        self._mark("selected", scene.selected)
        self._mark("target", scene.targets)

    def over_counters(self) -> None:
        scene, cell = self._scene, self._grid.cell
        cornered: list[Hex] = []
        for marker in scene.markers:
            sign = scene.look.markers[marker.kind]
            if isinstance(marker.at, Hex) and marker.at in self._occupied and not sign.wide:
                down = (0, -0.3, 0.3)[cornered.count(marker.at) % 3] * cell.pitch
                at = self._grid.centre(marker.at).moved(-0.54 * cell.pitch, down)
                self._canvas.stamp(glyphs.sprite(sign.glyph, 0.42 * cell.width), at)
                cornered.append(marker.at)
        for trace in scene.traces:
            if trace.kind is TraceKind.LOSS:
                for hex in self._grid.touching(trace.hexes):
                    self._draw_loss(hex)
        for at, ink, casing in dict.fromkeys(self._muzzles):
            self._canvas.disc(at, 1.1 * self._width + _CASING / 2, casing)
            self._canvas.disc(at, 1.1 * self._width, ink)
        for path, ink, casing in dict.fromkeys(self._heads):
            self._head.draw(self._canvas, path, ink, casing)

    def _mark(self, kind: str, hexes: Iterable[Hex], ink: Colour = theme.INK) -> None:
        for hex in self._grid.touching(hexes):
            sprite = glyphs.sprite(self._scene.look.markers[kind].glyph, self._grid.cell.width, ink)
            self._canvas.stamp(sprite, self._grid.centre(hex))

    def _fence(self, hexes: Collection[Hex], colour: Colour, dashed: bool = False) -> None:
        sides = list(self._grid.boundary(hexes))
        gap = 0.18 if dashed else 0
        for ink, width in ((theme.NIGHT, 0.6 * self._width + 2), (colour, 0.6 * self._width)):
            for centre, way in sides:
                self._canvas.fill(edge(self._grid.cell, way, width, gap), centre, ink)

    def _draw_links(self) -> None:
        signs = self._scene.look.markers
        joins = {
            marker.at: colour
            for marker in self._scene.markers
            if isinstance(marker.at, Hex) and (colour := signs[marker.kind].joins)
        }
        for hex, colour in joins.items():
            for other in hex.neighbours():
                if hex < other and joins.get(other) == colour:
                    ends = self._grid.centre(hex), self._grid.centre(other)
                    self._canvas.line(ends, colour, 0.3 * self._grid.cell.pitch)

    def _draw_trail(self, trace: Trace) -> None:
        colour = self._scene.forces.livery(trace.side).line
        match trace.kind:
            case TraceKind.MOVE | TraceKind.FORCED:
                self._draw_path(trace, colour)
            case TraceKind.SHOT if trace.hexes:
                self._draw_shot(trace.hexes[0], trace.hexes[-1], lobbed=False)
            case TraceKind.MISSILE | TraceKind.TRACK if trace.hexes:
                self._mark("impact", trace.hexes[-1:] if trace.kind is TraceKind.MISSILE else ())
                self._draw_shot(trace.hexes[0], trace.hexes[-1], lobbed=True)
            case TraceKind.SEARCH:
                self._fence(trace.hexes, colour)
                self._mark("search", trace.hexes, colour)
            case TraceKind.DROP:
                self._mark("arrival", trace.hexes, colour)

    def _draw_path(self, trace: Trace, colour: Colour) -> None:
        legs = [[a, b] for a, b in pairwise(map(self._grid.centre, trace.hexes)) if a != b]
        if not legs:
            return
        start, end = legs.pop()
        tip = end.towards(start, self._clearance(trace.hexes[-1]))
        dash = Dash(self._width, 2 * self._width) if trace.kind is TraceKind.FORCED else None
        for ink, extra in ((theme.NIGHT, _CASING), (colour, 0)):
            self._canvas.disc(self._grid.centre(trace.hexes[0]), 1.4 * self._width + extra / 2, ink)
            for leg in [*legs, [start, self._head.neck([start, tip])]]:
                self._canvas.line(leg, ink, self._width + extra, dash)
        self._heads.append(((start, tip), colour, theme.NIGHT))

    def _draw_shot(self, first: Hex, last: Hex, lobbed: bool) -> None:
        start, end = self._grid.centre(first), self._grid.centre(last)
        pitch = self._grid.cell.pitch
        if lobbed and first == last:
            start = end.moved(1.6 * pitch, -2.2 * pitch)
        if start == end:
            return
        tip = end.towards(start, 0.46 * counter_size(self._grid.cell))
        path = curve(start, tip, (start.x - end.x) / 8, steps=8) if lobbed else [start, tip]
        dash = Dash(2.5 * self._width, 2.2 * self._width) if lobbed else None
        colour, casing = (theme.GOLD, theme.NIGHT) if lobbed else (theme.DANGER, theme.INK)
        for ink, extra in ((casing, _CASING), (colour, 0)):
            self._canvas.line([*path[:-1], self._head.neck(path)], ink, self._width + extra, dash)
        self._heads.append(((path[-2], tip), colour, casing))
        if first != last and first in self._occupied:
            self._muzzles.append((start.towards(path[1], self._clearance(first)), colour, casing))

    def _draw_loss(self, hex: Hex) -> None:
        cell, at = self._grid.cell, self._grid.centre(hex)
        glyph = self._scene.look.markers["loss"].glyph
        if hex in self._occupied:
            at = at.moved(0.46 * cell.pitch, -0.36 * cell.pitch)
        size = cell.width * (0.5 if hex in self._occupied else 1)
        self._canvas.stamp(glyphs.sprite(glyph, size), at)

    def _clearance(self, hex: Hex) -> float:
        return 0.52 * counter_size(self._grid.cell) if hex in self._occupied else 0
