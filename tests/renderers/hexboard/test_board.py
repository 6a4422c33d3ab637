from dataclasses import replace

import pytest

from campaigns.core.errors import Illegal
from renderers import hexboard
from renderers.hexboard import ARCTIC, BATTLEFIELD, MARS, Counter, Marker, Panel, Row, glyphs
from renderers.hexboard.board import board_grid, compose
from renderers.hexboard.grid import close_up
from renderers.kit.geometry import Box
from tests.renderers.checks import assert_legible, assert_postable, opened, written
from tests.renderers.hexboard import scenes
from tests.renderers.hexboard.scenes import at, hexes, trace

SCENES = [scenes.mars, scenes.arctic, scenes.battlefield]


def draw(scene, zoom=None):
    return list(hexboard.pictures(scene, zoom))


def whole(scene):
    return compose(scene, board_grid(scene))


def empty(columns=26, rows=23, **more):
    ground = scenes.ground(MARS, columns=columns, rows=rows)
    bare = replace(scenes.mars(), map=ground, counters=(), markers=(), areas=(), traces=())
    return replace(bare, **more)


@pytest.mark.parametrize("make", SCENES)
def test_a_busy_board_and_its_close_up_are_legible_and_small(make):
    scene = make()
    pictures = draw(scene)
    assert [picture.filename for picture in pictures] == ["board.png", "close-up.png"]
    for picture in pictures:
        assert_postable(picture)
    assert_legible(whole(scene))
    assert_legible(compose(scene, close_up(scene.map, [scene.counters[-1].hex])))


def test_drawing_leaves_no_mark_on_what_is_cached():
    quiet = replace(scenes.mars(), counters=(), traces=())
    before = draw(quiet)
    assert draw(scenes.mars()) != before
    assert draw(quiet) == before


@pytest.mark.parametrize(("columns", "rows"), [(1, 1), (1, 30), (30, 1), (60, 60)])
def test_any_size_of_map_is_drawn(columns, rows):
    scene = empty(columns, rows, counters=[Counter(at("0101"), "un", "lifter", "L1", "25")] * 2)
    assert_legible(whole(scene))
    for picture in draw(scene):
        assert_postable(picture)


@pytest.mark.parametrize("label", ["0101", "2623", "1312"])
def test_a_zoom_shows_its_hex(label):
    [picture] = draw(empty(counters=[Counter(at(label), "un", "boar", "B1")]), at(label))
    assert f"around {label}" in picture.alt
    assert f"B1 at {label}" in picture.alt


def test_a_zoom_off_the_map_is_refused():
    with pytest.raises(Illegal, match="not on the map"):
        draw(empty(), at("2701"))


def test_the_close_up_holds_both_ends_of_the_last_shot():
    counters = [
        Counter(hex, "un", "laser-tank", f"T{hex.column}") for hex in hexes("0302 2015 2121")
    ]
    traces = [trace("move", "un", "0301 0302"), trace("shot", "un", "2015 2121", "DR2")]
    alt = draw(empty(counters=counters, traces=traces))[1].alt
    assert [id in alt for id in ("T3 ", "T20 ", "T21 ")] == [False, True, True]


def test_a_counter_is_drawn_in_its_hex_in_its_sides_colour():
    scene = empty(
        counters=[Counter(at("0507"), "web", "blank"), Counter(at("0607"), "un", "blank")]
    )
    image, grid = opened(draw(scene)[0]).convert("RGB"), board_grid(scene)
    colours = [image.getpixel(grid.centre(counter.hex)) for counter in scene.counters]
    assert colours == [livery.fill for livery in MARS.liveries]


@pytest.mark.parametrize("grid_of", [board_grid, lambda scene: close_up(scene.map, [at("1212")])])
def test_the_ground_has_no_gap_between_its_hexes(grid_of):
    scene = empty()
    grid = grid_of(scene)
    inland = Box.holding(map(grid.centre, hexes("1010 1414")))
    darkest_red, _ = compose(scene, grid).image.crop(inland).getextrema()[0]
    clear = MARS.terrain["clear"]
    inks = [
        clear.grid,
        clear.number,
        *clear.shades,
        *(it for art in clear.glyphs for it in art.colours),
    ]
    assert darkest_red >= min(ink.red for ink in inks) - 8


def test_the_legend_explains_only_what_is_shown():
    scene = empty(counters=[Counter(at("0507"), "web")], markers=[Marker(at("0101"), "dust")])
    words = set(written(whole(scene)))
    assert {"Web", "U.N.", "Face-down", "DUST", "Clear"} <= words
    assert not {"Cliff", "Generator", "Dummy", "Cargo"} & words


def test_stacks_are_spread_out_under_the_map_as_far_as_there_is_room():
    crowd = [Counter(hex, "un", "lifter", f"L{n}") for hex in at("0909").ring(2) for n in range(9)]
    canvas = whole(empty(counters=crowd, focus=at("1110")))
    assert_legible(canvas)
    assert "1110" in written(canvas)
    assert any(text.startswith("Zoom in") for text in written(canvas))


def test_a_caption_keeps_off_an_oilfield():
    scene = replace(scenes.arctic(), markers=[Marker(at("1321"), "deadhorse", "Deadhorse")])
    box = dict(whole(scene).lettering)["Deadhorse"]
    assert not box.holds(board_grid(scene).centre(at("1322")))


def test_long_words_and_crowded_captions_cover_nothing():
    long = "Very long words " * 20
    panel = Panel(long, (Row(long, long, 3, 500),), "un", "boar")
    traces = [trace("loss", "un", "0101", f"{n} {long}") for n in range(30)]
    assert_legible(whole(empty(title=long, panels=[panel] * 4, traces=traces, notes=[long])))


@pytest.mark.parametrize("look", [MARS, ARCTIC, BATTLEFIELD])
def test_no_two_symbols_of_a_look_are_alike_and_all_fit_a_counter(look):
    images = [glyphs.sprite(sign.glyph, 100).image for sign in look.symbols.values()]
    assert len({image.tobytes() for image in images}) == len(images)
    assert [image.size for image in images if image.width > 108 or image.height > 66] == []


def test_a_game_adds_signs_from_its_own_file(tmp_path, monkeypatch):
    (tmp_path / "moonbase").mkdir()
    (tmp_path / "moonbase" / "__init__.py").touch()
    (tmp_path / "moonbase" / "signs.toml").write_text('symbols.moon-buggy.draw = "use tank 1 0,0"')
    monkeypatch.syspath_prepend(tmp_path)
    look = MARS.extended("moonbase", "signs")
    scene = empty(look=look, counters=[Counter(at("0101"), "un", "moon-buggy")])
    assert "Moon buggy" in written(whole(scene))
    assert "moon-buggy" not in MARS.symbols
