"""The nations over time."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from campaigns.core.names import counted
from campaigns.games.return_to_olympus.view import NationView, View
from renderers.kit import theme
from renderers.kit.alt import describe
from renderers.kit.canvas import Align, Canvas
from renderers.kit.drawing import Drawing
from renderers.kit.frame import ICON_SIZE, TITLE_HEIGHT, Key, Legend, title_bar
from renderers.kit.geometry import Box, Point
from renderers.kit.labels import stacked
from renderers.kit.sprites import emblem
from renderers.kit.text import Style
from renderers.kit.theme import MARGIN, WIDTH
from renderers.return_to_olympus.scenery import side_of

_MOST_NAMED = 8
_PANEL_HEIGHT = 440
_GAP = 24
_EMBLEM = 38
_LINE = 6
_AXIS = Style(30, theme.MUTED)


class _Measure(NamedTuple):
    title: str
    of: Callable[[NationView], Sequence[int]]
    """A figure for each turn of the nation's history."""


_PUBLIC = (
    _Measure("Output a turn", lambda nation: [then.output for then in nation.history]),
    _Measure("Planets", lambda nation: [then.planets for then in nation.history]),
    _Measure("Fleet, in hull points", lambda nation: [then.tonnage for then in nation.history]),
)


def draw(view: View) -> Drawing:
    return compose(view).drawing("chart.png", describe(_sentences(view)))


def _stockpile(view: View) -> _Measure:
    """Only for turns that opened: the closing figure has had no income, so would seem a crash."""

    def figures(nation: NationView) -> list[int]:
        stocks = zip(nation.history, nation.stock_history or (), strict=False)
        return [stock for then, stock in stocks if then.turn <= view.turn]

    return _Measure("Stockpile", figures)


def compose(view: View) -> Canvas:
    ranked = _ranked(view)
    named = ranked[:_MOST_NAMED]
    keys = [Key(emblem(side_of(view, it.name), ICON_SIZE), it.name, strong=True) for it in named]
    if others := len(ranked) - len(named):
        keys.append(Key(None, f"and {counted(others, 'other')} in grey"))
    legend = Legend(keys)
    measures = (*_PUBLIC, _stockpile(view)) if view.result else _PUBLIC
    top = TITLE_HEIGHT + _GAP
    canvas = Canvas(WIDTH, top + len(measures) * (_PANEL_HEIGHT + _GAP) + legend.height)
    for number, measure in enumerate(measures):
        box = Box.at(_GAP, top + number * (_PANEL_HEIGHT + _GAP), WIDTH - 2 * _GAP, _PANEL_HEIGHT)
        _draw_panel(canvas, view, box, measure, ranked)
    subtitle = view.result.reason if view.result else "Public figures, as each turn opened"
    title_bar(canvas, "The nations over time", subtitle, f"Turn {view.turn}")
    legend.draw(canvas)
    return canvas


def _ranked(view: View) -> list[NationView]:
    """By output, but a reader's own nation is always among those named."""
    nations = [nation for nation in view.nations.values() if nation.history]
    nations.sort(key=lambda nation: (-nation.history[-1].output, nation.index))
    if own := next((it for it in nations[_MOST_NAMED:] if it.name == view.seat), None):
        nations.remove(own)
        nations.insert(_MOST_NAMED - 1, own)
    return nations


def tick_step(highest: int, most: int) -> int:
    """The least round number that reaches `highest` in `most` steps.

    >>> tick_step(3, 4), tick_step(17, 4), tick_step(900, 4)
    (1, 5, 500)
    """
    scale = 1
    while True:
        for step in (scale, 2 * scale, 5 * scale):
            if step * most >= highest:
                return step
        scale *= 10


def _draw_panel(
    canvas: Canvas, view: View, box: Box, measure: _Measure, ranked: Sequence[NationView]
) -> None:
    canvas.box(box, theme.PANEL, 22)
    canvas.text(Point(MARGIN, box.top + 46), measure.title, Style(42, bold=True))
    highest = max((figure for nation in ranked for figure in measure.of(nation)), default=0)
    step = tick_step(highest, 5)
    ceiling = step * max(1, math.ceil(highest / step))
    left = MARGIN + max(64, _AXIS.width(str(ceiling))) + 16
    plot = Box(left, box.top + 100, box.right - 210, box.bottom - 64)
    last_turn = max([2, *(nation.history[-1].turn for nation in ranked)])

    def plotted(turn: int, figure: int) -> Point:
        x = plot.left + plot.width * (turn - 1) / (last_turn - 1)
        return Point(x, plot.bottom - plot.height * figure / ceiling)

    for figure in range(0, ceiling + 1, step):
        y = plotted(1, figure).y
        canvas.box(
            Box(plot.left, y - 1, plot.right, y + 1), theme.RAISED if figure else theme.FAINT
        )
        canvas.text(Point(plot.left - 16, y), str(figure), _AXIS, Align.RIGHT)
    every = tick_step(last_turn, 12)
    for turn in range(every, last_turn + 1, every):
        canvas.text(plotted(turn, 0).moved(0, 36), str(turn), _AXIS, Align.CENTRE)
    canvas.text(Point(box.right - 28, plot.bottom + 36), "turn", _AXIS, Align.RIGHT)

    lines = {
        nation.name: [
            plotted(then.turn, figure)
            for then, figure in zip(nation.history, measure.of(nation), strict=False)
        ]
        for nation in ranked
    }
    _draw_lines(canvas, view, plot, measure, ranked, lines)


def _draw_lines(
    canvas: Canvas,
    view: View,
    plot: Box,
    measure: _Measure,
    ranked: Sequence[NationView],
    lines: dict[str, list[Point]],
) -> None:
    """Each ends in its nation's emblem and latest figure, and bears the emblem once on its way."""
    for nation in ranked[_MOST_NAMED:]:
        canvas.line(lines[nation.name], theme.RULE, 2)
    named = [nation for nation in ranked[:_MOST_NAMED] if lines[nation.name]]
    lines = _side_by_side({nation.name: lines[nation.name] for nation in named})
    for nation in reversed(named):
        canvas.line(lines[nation.name], side_of(view, nation.name).colour, _LINE)
    for place, nation in enumerate(named):
        line = lines[nation.name]
        for point in line[1 + place * len(line) // (len(named) + 1) : -1][:1]:
            canvas.stamp(emblem(side_of(view, nation.name), 30), point)
    named.sort(key=lambda nation: -measure.of(nation)[-1])
    ends = [lines[nation.name][-1] for nation in named]
    heights = stacked([end.y for end in ends], _EMBLEM + 3, plot.bottom)
    for nation, end, y in zip(named, ends, heights, strict=True):
        side, tag = side_of(view, nation.name), Point(plot.right + 62, y)
        canvas.line([end, tag], side.shade, 2)
        canvas.disc(end, 7, side.colour)
        canvas.stamp(emblem(side, _EMBLEM), tag)
        latest = str(measure.of(nation)[-1])
        canvas.text(tag.moved(30, 0), latest, Style(34, bold=True).shrunk(latest, 110, 16))


def _side_by_side(lines: Mapping[str, Sequence[Point]]) -> dict[str, list[Point]]:
    """Where nations are level, their lines run alongside each other, so that none is hidden."""
    level = defaultdict(list)
    for name, line in lines.items():
        for point in line:
            level[point].append(name)

    def parted(name: str, point: Point) -> Point:
        names = level[point]
        gap = min(_LINE, 18 / len(names))
        return point.moved(0, gap * (names.index(name) - (len(names) - 1) / 2))

    return {name: [parted(name, point) for point in line] for name, line in lines.items()}


def _sentences(view: View) -> Iterator[str]:
    yield f"Line charts of each nation's output, planets and fleet, up to turn {view.turn}."
    for nation in _ranked(view):
        first, last = nation.history[0], nation.history[-1]
        yield (
            f"{nation.name}: output from {first.output} to {last.output}, "
            f"{counted(last.planets, 'planet')}, {last.tonnage} hull points."
        )
