"""The one picture of a subject."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from campaigns.core.events import Subject
from campaigns.wargame.hexes import Hex
from campaigns.wargame.screens.markup import WHOLE_MAP, Markup
from campaigns.wargame.traces import TraceKind
from renderers.hexboard import framing
from renderers.hexboard.captions import captions
from renderers.hexboard.draft import Draft
from renderers.hexboard.grid import WIDTH, Grid
from renderers.hexboard.ground import draw_ground
from renderers.hexboard.heading import draw_heading
from renderers.hexboard.legend import legend
from renderers.hexboard.overlays import Overlays
from renderers.hexboard.panels import cards
from renderers.hexboard.plates import Plate, draw_plates, plates
from renderers.hexboard.rulers import column_ruler, rulers
from renderers.hexboard.scene import Purpose, Scene
from renderers.hexboard.stacks import Stack, berths, draw_stacks, stacks
from renderers.hexboard.tray import tray
from renderers.hexboard.words import sentences
from renderers.kit.alt import describe
from renderers.kit.canvas import Canvas
from renderers.kit.drawing import Drawing
from renderers.kit.geometry import Box
from renderers.kit.strips import Strip, joined

MOST_TRACES = 60

SceneOf = Callable[[Subject], Scene]
PlaceOf = Callable[[str], Hex]


def picture(subject: Subject, scene_of: SceneOf, place_of: PlaceOf) -> Drawing:
    """A game gives the scene of a plain subject, and the hex of a place that a player names."""
    scene, grid = staged(subject, scene_of, place_of)
    return Drawing("board.png", compose(scene, grid).image, describe(sentences(scene, grid)))


def staged(subject: Subject, scene_of: SceneOf, place_of: PlaceOf) -> tuple[Scene, Grid]:
    markup = Markup.of(subject)
    scene = scene_of(markup.over)
    is_draft = markup.moves or markup.attacks
    scene = replace(scene, markup=markup, traces=() if is_draft else scene.traces[-MOST_TRACES:])
    place = markup.over.name if markup.over.kind == "board" else None
    if place and place.casefold() == WHOLE_MAP.name:
        return replace(scene, purpose=Purpose.SURVEY), framing.whole_map(scene.map)
    about = framing.highlighted(scene) if place is None else []
    if place:
        hex = place_of(place)
        about = framing.surroundings(scene, hex)
        scene = replace(scene, title=f"{scene.title} · around {hex}", selected=[hex])
    if grid := framing.choice(scene, about):
        return replace(scene, purpose=Purpose.CHOICE), grid
    return scene, framing.position(scene)


def compose(scene: Scene, grid: Grid) -> Strip:
    shown = stacks(scene, grid)
    occupied = {stack.hex for stack in shown}
    labels = plates(scene, grid, occupied)
    room = berths(scene, grid, occupied, {plate.hex: plate.box for plate in reversed(labels)})
    top = Strip.of(_draw_map(scene, grid, shown, room, labels), scene.look.palette)
    under = *tray(scene, grid, shown, room), *cards(scene), legend(scene, grid, labels)
    return joined([top, *under])


def _draw_map(
    scene: Scene,
    grid: Grid,
    shown: Sequence[Stack],
    room: Mapping[Hex, Box],
    labels: Sequence[Plate],
) -> Canvas:
    occupied, labelled = room.keys(), {plate.hex for plate in labels}
    words = captions(scene, grid, occupied, labels)
    draft = Draft(scene, grid, [*room.items(), *((it.hex, it.box) for it in labels)])
    traced = (hex for it in scene.traces if it.kind is not TraceKind.SEARCH for hex in it.hexes)
    covered = {*occupied, *labelled, *traced, *(marker.hex for marker in scene.markers)}
    written = [*(it.box for it in words), *(it.box for it in labels)]

    height = int(grid.window.bottom) + column_ruler(grid.cell)
    canvas = Canvas(WIDTH, height)
    draw_ground(canvas, scene, grid, covered, written)
    overlays = Overlays(canvas, scene, grid, occupied, labelled)
    overlays.under_counters()
    draft.under_counters(canvas)
    for caption in words:
        caption.draw_leader(canvas)
    draw_stacks(canvas, scene, grid, shown, room)
    overlays.over_counters()
    draft.over_counters(canvas)
    offered = {*scene.markup.columns, *(it.hex.column for it in labels if it.is_row)}
    canvas.overlay(rulers(grid, frozenset(offered)))
    draw_heading(canvas, scene)
    draw_plates(canvas, scene, grid, labels)
    for caption in words:
        caption.draw(canvas)
    return canvas
