"""The legend, which explains just what a picture shows."""

from collections.abc import Iterator, Sequence
from itertools import compress

from campaigns.wargame.traces import TraceKind
from renderers.hexboard import counters, glyphs, plates
from renderers.hexboard.counters import bare_face, face
from renderers.hexboard.grid import MARGIN, WIDTH, Cell, Grid
from renderers.hexboard.ground import tile
from renderers.hexboard.look import Sign, Terrain, Way
from renderers.hexboard.overlays import area_colours
from renderers.hexboard.routes import dashes
from renderers.hexboard.scene import Counter, Purpose, Scene
from renderers.hexboard.stacks import counter_size
from renderers.kit import theme
from renderers.kit.cache import cached
from renderers.kit.canvas import Canvas
from renderers.kit.frame import ICON_SIZE, Key, Legend
from renderers.kit.geometry import ORIGIN, Point
from renderers.kit.palette import Palette
from renderers.kit.sprites import Sketch, Sprite
from renderers.kit.strips import Strip
from renderers.kit.text import Style

_CELL = Cell(42)
_COUNTER = ICON_SIZE - 4
_LONGEST_NOTE = WIDTH - 2 * MARGIN
_SELF_EVIDENT = (TraceKind.MOVE, TraceKind.SHOT, TraceKind.LOSS)
_TRACE_MARKERS = {
    TraceKind.MOVE: "move",
    TraceKind.FORCED: "forced-move",
    TraceKind.SHOT: "shot",
    TraceKind.MISSILE: "impact",
    TraceKind.TRACK: "track",
    TraceKind.DROP: "arrival",
    TraceKind.SEARCH: "search",
    TraceKind.LOSS: "loss",
}


def legend(scene: Scene, grid: Grid, labels: Sequence[plates.Plate]) -> Strip:
    """A position has its counters explained and a choice its ground, to keep each one short."""
    keys = [
        Key(
            face(bare_face(scene.forces, army.side, "blank"), _COUNTER), army.title, True, army.note
        )
        for army in scene.armies
    ]
    if scene.purpose is not Purpose.CHOICE:
        keys += _unit_keys(scene, scene.counters)
    keys += _markup_keys(scene, labels)
    if scene.purpose is not Purpose.POSITION:
        keys += _ground_keys(scene, grid)
    keys += _marker_keys(scene, grid)
    if scene.strengths and counter_size(grid.cell) >= counters.SMALLEST_IN_FULL:
        keys.append(Key(None, f"Counters: {scene.strengths}"))
    keys += [Key(None, Style(32).shortened(note, _LONGEST_NOTE)) for note in scene.notes]
    firsts = {key.text: key for key in reversed(keys)}
    texts = dict.fromkeys(key.text for key in keys if key.text)
    return _drawn(tuple(firsts[text] for text in texts), scene.look.palette)


@cached
def _drawn(keys: tuple[Key, ...], palette: Palette) -> Strip:
    rows = Legend(keys, width=WIDTH, margin=MARGIN)
    rows.draw(canvas := Canvas(WIDTH, rows.height))
    return Strip.of(canvas, palette)


def _markup_keys(scene: Scene, labels: Sequence[plates.Plate]) -> Iterator[Key]:
    markup = scene.markup
    for kind in compress(("planned-move", "planned-attack"), (markup.moves, markup.attacks)):
        sign = scene.look.markers[kind]
        yield Key(_on_ground(sign, _plain(scene)), sign.title)
    finishes = {plate.finish for plate in labels}
    for finish, kind in ((plates.SAFE, "reach"), (plates.RISKY, "risky")):
        if finish in finishes and scene.destinations:
            yield Key(plates.blank(finish, 56, 28), scene.look.markers[kind].title)
    if any(plate.is_row for plate in labels):
        yield Key(None, "A hex on offer shows its row")
    if markup.marks:
        yield Key(plates.blank(plates.MARKED, 32, 32), "Your marks")


def _unit_keys(scene: Scene, shown: Sequence[Counter]) -> Iterator[Key]:
    symbols = {symbol for counter in shown for symbol in (counter.symbol, *counter.cargo)}
    for name, sign in scene.look.symbols.items():
        if name in symbols:
            yield Key(glyphs.sprite(sign.glyph, 60, theme.INK, theme.PANEL), sign.title)
    for counter in shown:
        if not counter.symbol:
            yield Key(face(bare_face(scene.forces, counter.side, ""), _COUNTER), "Face-down")
        blank = bare_face(scene.forces, counter.side, "blank")
        if counter.concealed:
            yield Key(face(blank._replace(concealed=True), _COUNTER), "Hidden from the enemy")
        if counter.spent:
            yield Key(face(blank._replace(spent=True), _COUNTER), "Has acted")
        if counter.cargo:
            yield Key(counters.cargo_tag(1, 32), "Cargo")
        for badge in counters.badges(scene.look, counter):
            yield Key(glyphs.sprite(badge.glyph, 36), badge.title)


def _ground_keys(scene: Scene, grid: Grid) -> Iterator[Key]:
    look, map = scene.look, scene.map
    kinds = {kind for hex, kind in map.terrain.items() if grid.shows(hex)}
    for kind, terrain in look.terrain.items():
        if kind in kinds:
            yield Key(tile(terrain, _CELL), terrain.title)
    for border in (it for it in map.borders if any(grid.shows(side.first) for side in it.sides)):
        sign = look.hexsides[border.kind]
        yield Key(_on_ground(sign, _plain(scene), zoom=1.7, turn=90), sign.title)
    for kind in dict.fromkeys(
        route.kind for route in map.routes if any(grid.shows(hex) for hex in route.hexes)
    ):
        yield Key(_route_icon(look.routes[kind], _plain(scene)), look.routes[kind].title)


def _marker_keys(scene: Scene, grid: Grid) -> Iterator[Key]:
    for title, colour in area_colours(scene).items():
        yield Key(glyphs.sprite(scene.look.markers["area"].glyph, 52, colour), title)
    lit = scene.selected, scene.reach, scene.risky, scene.targets
    kinds = [marker.kind for marker in scene.markers if grid.shows(marker.hex)]
    kinds += compress(("selected", "reach", "risky", "target"), lit)
    traced = (it.kind for it in scene.traces if any(map(grid.shows, it.hexes)))
    kinds += [
        _TRACE_MARKERS[it]
        for it in traced
        if it not in _SELF_EVIDENT or scene.purpose is Purpose.SURVEY
    ]
    for kind in dict.fromkeys(kinds):
        sign = scene.look.markers[kind]
        yield Key(_on_ground(sign, _plain(scene)), sign.title)


def _plain(scene: Scene) -> Terrain:
    return next(iter(scene.look.terrain.values()))


def _blank_hex(terrain: Terrain) -> Sketch:
    sketch = Sketch(_CELL.width + 4, 2 * _CELL.half_height + 4)
    sketch.polygon(_CELL.corners(), terrain.fill)
    return sketch


@cached
def _on_ground(sign: Sign, terrain: Terrain, zoom: float = 1, turn: int = 0) -> Sprite:
    sketch = _blank_hex(terrain)
    sign.glyph.draw(sketch, ORIGIN, zoom * _CELL.width, turn=turn)
    return sketch.sprite()


@cached
def _route_icon(way: Way, terrain: Terrain) -> Sprite:
    sketch = _blank_hex(terrain)
    for stroke in way.strokes:
        for part in dashes([Point(-20, 0), Point(20, 0)], stroke, 60):
            sketch.line(part, stroke.colour, 0.8 * stroke.width)
    return sketch.sprite()
