"""A picture in words, for its alt text."""

from collections.abc import Iterator

from campaigns.core.names import counted
from campaigns.wargame.screens.markup import Markup
from campaigns.wargame.traces import Trace, TraceKind
from renderers.hexboard.grid import Grid
from renderers.hexboard.scene import Counter, Purpose, Scene

_TRACES_TOLD = 3
_TELLING = {
    TraceKind.MOVE: "Move from {first} to {last}",
    TraceKind.FORCED: "Forced move from {first} to {last}",
    TraceKind.SHOT: "Shot from {first} at {last}",
    TraceKind.MISSILE: "Missile at {last}",
    TraceKind.TRACK: "Missile towards {last}",
    TraceKind.DROP: "Arrival at {last}",
    TraceKind.SEARCH: "Search around {first}",
    TraceKind.LOSS: "Loss at {last}",
}


def sentences(scene: Scene, grid: Grid) -> Iterator[str]:
    """The most important first."""
    yield from (f"{it.rstrip('.')}." for it in (scene.title, scene.corner, scene.subtitle) if it)
    columns, rows = (f"{it[0]:02} to {it[-1]:02}" for it in (grid.columns, grid.rows))
    yield f"Columns {columns}, rows {rows}."
    yield from _markup(scene.markup)
    yield from (_trace(trace) for trace in scene.traces[-_TRACES_TOLD:] if trace.hexes)
    shown = [it for it in scene.counters if scene.purpose is Purpose.POSITION or grid.shows(it.hex)]
    armies = {it.title: [each for each in shown if each.side == it.side] for it in scene.armies}
    yield "Counters shown: " + ", ".join(f"{name} {len(its)}" for name, its in armies.items()) + "."
    for name, counters in armies.items():
        for number, counter in enumerate(counters):
            end = "." if number == len(counters) - 1 else ","
            yield f"{name}: " * (number == 0) + _counter(scene, counter) + end


def _markup(markup: Markup) -> Iterator[str]:
    for what, arrows in (
        ("move from {} to {}", markup.moves),
        ("attack from {} at {}", markup.attacks),
    ):
        for arrow in arrows:
            told = f"Planned {what.format(arrow.start, arrow.end)}"
            yield f"{told}: {arrow.label}." if arrow.label else f"{told}."
    yield from (f"Mark {mark.label} at {mark.hex}." for mark in markup.marks)
    if markup.hexes:
        yield f"{counted(len(markup.hexes), 'hex', 'hexes')} on offer."


def _trace(trace: Trace) -> str:
    told = _TELLING[trace.kind].format(first=trace.hexes[0], last=trace.hexes[-1])
    return f"{told}: {trace.label}." if trace.label else f"{told}."


def _counter(scene: Scene, counter: Counter) -> str:
    kind = scene.look.symbols[counter.symbol].title if counter.symbol else "face-down"
    return f"{counter.id or kind} {'under' if counter.underground else 'at'} {counter.hex}"
