"""A scene's pictures: the whole board, and a close-up."""

from collections.abc import Iterator
from dataclasses import replace

from campaigns.wargame.hexes import Hex
from campaigns.wargame.traces import TraceKind
from renderers.hexboard import panels
from renderers.hexboard.captions import captions
from renderers.hexboard.grid import READABLE_PITCH, Grid, close_up, whole_board
from renderers.hexboard.ground import ground
from renderers.hexboard.legend import legend
from renderers.hexboard.overlays import Overlays
from renderers.hexboard.scene import Scene
from renderers.hexboard.stacks import Stack, Tray, draw_stacks, stacks
from renderers.hexboard.words import sentences
from renderers.kit import theme
from renderers.kit.alt import describe
from renderers.kit.canvas import Canvas
from renderers.kit.frame import title_bar
from renderers.kit.geometry import Box
from renderers.picture import Picture

MOST_TRACES = 60
_NEARBY = 3


def pictures(scene: Scene, zoom: Hex | None = None) -> Iterator[Picture]:
    """The whole board and a close-up of the action or, with `zoom`, only a close-up of that hex."""
    if zoom:
        yield draw_close_up(scene, scene.map.require(zoom))
        return
    yield draw_board(scene)
    if board_grid(scene).cell.pitch < READABLE_PITCH:
        yield draw_close_up(scene)


def draw_board(scene: Scene) -> Picture:
    return _picture("board.png", scene, board_grid(scene))


def draw_close_up(scene: Scene, zoom: Hex | None = None) -> Picture:
    action = [zoom] if zoom else _action(scene)
    scene = replace(scene, title=f"{scene.title} · around {action[0]}", focus=action[0])
    return _picture("zoom.png" if zoom else "close-up.png", scene, close_up(scene.map, action))


def board_grid(scene: Scene) -> Grid:
    return whole_board(scene.map, leave=panels.CARD_WIDTH + panels.GAP if scene.panels else 0)


def compose(scene: Scene, grid: Grid) -> Canvas:
    scene = replace(scene, traces=scene.traces[-MOST_TRACES:])
    window = grid.window
    shown = stacks(scene, grid)
    tray = Tray(shown, grid, scene.focus)
    beside = Box(window.right, window.top, theme.WIDTH, window.bottom)
    cards = panels.lay_out(scene.panels if grid.whole else (), beside, window.bottom + tray.height)
    bottom = max([window.bottom + tray.height, *(card.box.bottom + panels.GAP for card in cards)])
    keys = legend(scene, grid, with_ground=grid.whole)

    canvas = _draw_map(scene, grid, shown, int(bottom) + keys.height)
    canvas.box(Box(0, window.bottom, theme.WIDTH, bottom), theme.NIGHT)
    tray.draw(canvas, scene, window.bottom)
    for card in cards:
        panels.draw_card(canvas, scene, card)
    title_bar(canvas, scene.title, scene.subtitle, scene.corner)
    keys.draw(canvas)
    return canvas


def _draw_map(scene: Scene, grid: Grid, shown: list[Stack], height: int) -> Canvas:
    base = ground(scene.look, scene.map, grid)
    canvas = base.canvas(height)
    occupied = {stack.hex for stack in shown}
    words = captions(scene, grid, occupied)
    lost = {hex for trace in scene.traces if trace.kind is TraceKind.LOSS for hex in trace.hexes}
    covered = set() if grid.cell.is_roomy else occupied | lost
    for caption in words:
        covered.update(it for it in grid.near(caption.box) if base.number_under(it, caption.box))
    for hex in covered:
        base.rub_out(canvas, hex)
    overlays = Overlays(canvas, scene, grid, occupied)
    overlays.under_counters()
    for hex in sorted(overlays.crossed - covered):
        base.rewrite(canvas, hex)
    for caption in words:
        caption.draw_leader(canvas)
    draw_stacks(canvas, scene, grid, shown)
    overlays.over_counters()
    for caption in words:
        caption.draw(canvas)
    return canvas


def _picture(filename: str, scene: Scene, grid: Grid) -> Picture:
    alt = describe(sentences(scene, grid))
    return compose(scene, grid).picture(filename, alt, scene.look.palette)


def _action(scene: Scene) -> list[Hex]:
    """What the close-up should hold, most important first."""
    return [hex for hex in _candidates(scene) if hex in scene.map] or [next(iter(scene.map))]


def _candidates(scene: Scene) -> Iterator[Hex]:
    if lit := [*scene.selected, *scene.targets, *scene.reach, *scene.risky]:
        yield from sorted(lit, key=lit[0].distance)
    elif traces := [trace for trace in scene.traces if trace.hexes]:
        end = traces[-1].hexes[-1]
        yield from reversed(traces[-1].hexes)
        for trace in traces:
            if trace.kind is TraceKind.SHOT and trace.hexes[-1] == end:
                yield trace.hexes[0]
    elif scene.focus:
        yield scene.focus
    elif hexes := [counter.hex for counter in scene.counters]:
        yield max(hexes, key=lambda hex: sum(hex.distance(it) <= _NEARBY for it in hexes))
    else:
        yield Hex((scene.map.columns + 1) // 2, (scene.map.rows + 1) // 2)
