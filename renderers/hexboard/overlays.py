"""What lies on the ground besides counters: areas, markers, highlights and traces."""

from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise

from campaigns.core.wargame.hexes import Hex, Hexside
from campaigns.core.wargame.traces import Trace, TraceKind
from renderers.hexboard import glyphs
from renderers.hexboard.counters import livery
from renderers.hexboard.grid import Grid
from renderers.hexboard.ground import stamp_across
from renderers.hexboard.scene import Scene
from renderers.hexboard.stacks import counter_size
from renderers.kit import theme
from renderers.kit.canvas import Canvas
from renderers.kit.geometry import Point, curve
from renderers.kit.masks import Dash
from renderers.kit.theme import Colour

AREA_COLOURS = (theme.INK, theme.GOLD, theme.GOOD)


class Overlays:
    def __init__(self, canvas: Canvas, scene: Scene, grid: Grid, occupied: Collection[Hex]) -> None:
        self._canvas, self._scene, self._grid, self._occupied = canvas, scene, grid, occupied
        self._width = round(2 + grid.cell.pitch / 20)

    def under_counters(self) -> None:
        scene = self._scene
        for number, area in enumerate(scene.areas):
            self._fence(area.hexes, AREA_COLOURS[number % len(AREA_COLOURS)], dashed=True)
        self._draw_links()
        for marker in scene.markers:
            sign = scene.look.markers[marker.kind]
            if isinstance(marker.at, Hexside):
                stamp_across(self._canvas, self._grid, sign, marker.at)
            elif sign.wide or marker.at not in self._occupied:
                self._mark(marker.kind, [marker.at])
        self._fence([*scene.reach, *scene.risky, *scene.selected] * bool(scene.reach), theme.GOOD)
        free = set(scene.reach).difference(scene.risky, self._occupied)
        self._mark("reach", sorted(free))
        self._mark("risky", scene.risky)
        for trace in scene.traces:
            self._draw_trail(trace)
        self._mark("selected", scene.selected)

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
        self._mark("target", scene.targets)
        for trace in scene.traces:
            self._draw_strike(trace)

    def _mark(self, kind: str, hexes: Iterable[Hex], ink: Colour = theme.INK) -> None:
        for hex in self._grid.touching(hexes):
            sprite = glyphs.sprite(self._scene.look.markers[kind].glyph, self._grid.cell.width, ink)
            self._canvas.stamp(sprite, self._grid.centre(hex))

    def _fence(self, hexes: Collection[Hex], colour: Colour, dashed: bool = False) -> None:
        sides = list(self._grid.boundary(hexes))
        if dashed:
            sides = [(a.between(b, 0.18), a.between(b, 0.82)) for a, b in sides]
        for ink, width in ((theme.NIGHT, self._width + 2), (colour, self._width - 1)):
            for side in sides:
                self._canvas.line(side, ink, width)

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
                    self._canvas.line(ends, colour, 0.36 * self._grid.cell.pitch)

    def _draw_trail(self, trace: Trace) -> None:
        colour = livery(self._scene, trace.side).line
        match trace.kind:
            case TraceKind.MOVE | TraceKind.FORCED:
                self._draw_path(trace, colour)
            case TraceKind.SEARCH:
                self._fence(trace.hexes, colour)
                self._mark("search", trace.hexes, colour)
            case TraceKind.DROP:
                self._mark("arrival", trace.hexes, colour)

    def _draw_path(self, trace: Trace, colour: Colour) -> None:
        legs = [[a, b] for a, b in pairwise(map(self._grid.centre, trace.hexes)) if a != b]
        if not legs:
            return
        last = legs.pop()
        last[1] = last[1].towards(last[0], self._clearance(trace.hexes[-1]))
        dash = Dash(self._width, 2 * self._width) if trace.kind is TraceKind.FORCED else None
        start = self._grid.centre(trace.hexes[0])
        for ink, extra in ((theme.NIGHT, 3), (colour, 0)):
            self._canvas.disc(start, 1.4 * self._width + extra / 2, ink)
            for leg in legs:
                self._canvas.line(leg, ink, self._width + extra, dash)
            self._arrow(last, ink, extra, dash)

    def _draw_strike(self, trace: Trace) -> None:
        if trace.kind is TraceKind.LOSS:
            for hex in self._grid.touching(trace.hexes):
                self._draw_loss(hex)
        elif trace.kind in (TraceKind.SHOT, TraceKind.MISSILE) and trace.hexes:
            first, last = trace.hexes[0], trace.hexes[-1]
            start, end = self._grid.centre(first), self._grid.centre(last)
            if trace.kind is TraceKind.MISSILE:
                self._mark("impact", [last])
                if first == last:
                    start = end.moved(1.6 * self._grid.cell.pitch, -2.2 * self._grid.cell.pitch)
            if start != end:
                near = 0.42 * counter_size(self._grid.cell)
                path = [start.towards(end, near), end.towards(start, near)]
                self._draw_shot(path, trace.kind is TraceKind.MISSILE)

    def _draw_shot(self, path: list[Point], lobbed: bool) -> None:
        dash = None
        if lobbed:
            start, end = path
            path = curve(start, end, (start.x - end.x) / 8)
            dash = Dash(2.5 * self._width, 2.2 * self._width)
        self._arrow(path, theme.NIGHT if lobbed else theme.INK, 3, dash)
        self._arrow(path, theme.GOLD if lobbed else theme.DANGER, 0, dash)

    def _draw_loss(self, hex: Hex) -> None:
        cell, at = self._grid.cell, self._grid.centre(hex)
        glyph = self._scene.look.markers["loss"].glyph
        if hex in self._occupied:
            at = at.moved(0.46 * cell.pitch, -0.36 * cell.pitch)
        size = cell.width * (0.5 if hex in self._occupied else 1)
        self._canvas.stamp(glyphs.sprite(glyph, size), at)

    def _arrow(self, path: Sequence[Point], ink: Colour, extra: int, dash: Dash | None) -> None:
        """With `extra`, the casing of the same arrow without."""
        tip = path[-1]
        heading, head = path[-2].bearing(tip), 3 * self._width
        neck = tip.polar(-head, heading)
        barbs = [tip, neck.polar(0.62 * head, heading + 90), neck.polar(0.62 * head, heading - 90)]
        self._canvas.line([*path[:-1], neck], ink, self._width + extra, dash)
        self._canvas.polygon(barbs, ink)
        if extra:
            self._canvas.outline(barbs, ink, extra)

    def _clearance(self, hex: Hex) -> float:
        return 0.52 * counter_size(self._grid.cell) if hex in self._occupied else 0
