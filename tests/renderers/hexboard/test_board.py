from dataclasses import replace

import pytest

from campaigns.core.errors import Illegal
from campaigns.core.events import BOARD, Subject
from campaigns.wargame.screens.markup import WHOLE_MAP, Markup
from renderers.hexboard import ARCTIC, BATTLEFIELD, MARS, Counter, Marker, Panel, Row, glyphs
from renderers.kit.geometry import Box
from tests.renderers.checks import assert_legible, assert_postable, opened, written
from tests.renderers.hexboard import scenes
from tests.renderers.hexboard.drawing import drawn, on_a_phone, picture
from tests.renderers.hexboard.scenes import at, empty, hexes, trace


def whole(scene):
    return drawn(scene, WHOLE_MAP)[0]


@pytest.mark.parametrize("make", [scenes.mars, scenes.arctic, scenes.battlefield])
@pytest.mark.parametrize("subject", [BOARD, WHOLE_MAP, Subject("unit"), Subject("board", "0808")])
def test_a_busy_board_is_legible_and_small(make, subject):
    assert_postable(picture(make(), subject), kibibytes=400)
    assert_legible(drawn(make(), subject)[0])


def test_drawing_leaves_no_mark_on_what_is_cached():
    quiet = replace(scenes.mars(), counters=(), traces=())
    before = picture(quiet)
    assert picture(scenes.mars()) != before
    assert picture(quiet) == before


@pytest.mark.parametrize(("columns", "rows"), [(1, 1), (1, 30), (30, 1), (60, 60)])
def test_any_size_of_map_is_drawn(columns, rows):
    scene = empty(columns, rows, counters=[Counter(at("0101"), "un", "lifter", "L1", "25")] * 2)
    assert_legible(whole(scene))
    assert_postable(picture(scene, WHOLE_MAP))
    assert_postable(picture(scene))


@pytest.mark.parametrize("label", ["0101", "2623", "1312"])
def test_a_zoom_shows_its_hex(label):
    alt = picture(empty(counters=[Counter(at(label), "un", "boar", "B1")]), Subject(name=label)).alt
    assert f"around {label}" in alt
    assert f"B1 at {label}" in alt


def test_a_zoom_off_the_map_is_refused():
    with pytest.raises(Illegal, match="not on the map"):
        picture(empty(), Subject(name="2701"))


def crowd():
    return [Counter(hex, "un", "lifter", f"L{n}") for n, hex in enumerate(at("1312").within(2))]


def test_the_board_is_framed_on_its_counters_and_traces():
    scene = empty(counters=crowd(), traces=[trace("move", "un", "0912 1012 1112")])
    _, grid = drawn(scene)
    assert all(map(grid.shows, [at("0912"), *(it.hex for it in scene.counters)]))
    assert len(grid.columns) <= 9


def test_a_straggler_is_listed_under_the_map_unless_it_is_in_the_latest_action():
    scene = empty(counters=[*crowd(), Counter(at("0102"), "web", "infantry", "W1")])
    canvas, grid = drawn(scene)
    assert not grid.shows(at("0102"))
    assert {"Outside this frame:", "0102"} <= set(written(canvas))
    assert "W1 at 0102" in picture(scene).alt
    assert drawn(replace(scene, traces=[trace("drop", "web", "0102")]))[1].shows(at("0102"))


def test_a_record_sheet_lies_under_the_map_and_can_be_read_on_a_phone():
    sheet = Panel("O1 Mark V", (Row("Main", "4/3 D4", 1, 2), Row("Treads", "60, move 3", 60, 60)))
    canvas, grid = drawn(empty(15, 22, panels=[sheet]))
    for words in ("O1 Mark V", "Main", "4/3 D4", "Treads", "60, move 3"):
        box = dict(canvas.lettering)[words]
        assert box.top > grid.window.bottom
        assert on_a_phone(canvas, box) >= 9


def test_a_choice_shows_only_the_record_sheets_that_it_is_about():
    sheets = [
        Panel(id, (Row("Main"),), hex=at(hex)) for id, hex in (("O1", "0505"), ("O2", "0507"))
    ]
    canvas, _ = drawn(empty(panels=sheets, targets=hexes("0505")), Subject("unit"))
    assert {"O1", "O2"} & set(written(canvas)) == {"O1"}


def test_a_counter_is_drawn_in_its_hex_in_its_sides_colour():
    scene = empty(
        counters=[Counter(at("0507"), "web", "blank"), Counter(at("0607"), "un", "blank")]
    )
    image, grid = opened(picture(scene)).convert("RGB"), drawn(scene)[1]
    colours = [image.getpixel(grid.centre(counter.hex)) for counter in scene.counters]
    assert colours == [livery.fill for livery in MARS.liveries]


@pytest.mark.parametrize("subject", [WHOLE_MAP, Markup(columns=(9, 15))])
def test_the_ground_has_no_gap_between_its_hexes(subject):
    canvas, grid = drawn(empty(), subject)
    inland = Box.holding(map(grid.centre, hexes("1010 1414")))
    darkest_red, _ = canvas.image.crop(inland).convert("RGB").getextrema()[0]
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
    piled = [Counter(hex, "un", "lifter", f"L{n}") for hex in at("0909").ring(2) for n in range(9)]
    canvas = whole(empty(counters=piled, focus=at("1110")))
    assert_legible(canvas)
    assert "1110" in written(canvas)
    assert any(text.startswith("More stacks") for text in written(canvas))


def test_a_caption_keeps_off_an_oilfield():
    scene = replace(scenes.arctic(), markers=[Marker(at("1321"), "deadhorse", "Deadhorse")])
    box = dict(whole(scene).lettering)["Deadhorse"]
    assert not box.holds(drawn(scene, WHOLE_MAP)[1].centre(at("1322")))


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
