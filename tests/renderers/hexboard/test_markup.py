"""Offers, drafts and marks, on maps and in places that are chosen at random."""

from random import Random

import pytest

from campaigns.core.events import Subject
from campaigns.wargame.hexes import Hex
from campaigns.wargame.screens.markup import Arrow, Mark, Markup
from renderers.hexboard import Counter
from renderers.kit import theme
from tests.renderers.checks import assert_legible, written
from tests.renderers.hexboard.drawing import drawn, labels_in, picture
from tests.renderers.hexboard.scenes import at, empty, hexes, trace

SIZES = [(26, 23), (24, 22), (15, 22), (15, 16)]


def skirmish(seed, radius):
    """A map with counters in a third of the hexes round some place, and those hexes."""
    chance = Random(seed)
    size = chance.choice(SIZES)
    ground = empty(*size).map
    near = ground.within(chance.choice(list(ground)), radius)
    held = chance.sample(near, len(near) // 3)
    counters = [Counter(hex, "un", "lifter", f"L{n}", "10-2-3") for n, hex in enumerate(held)]
    return empty(*size, counters=counters), near


@pytest.mark.parametrize("seed", range(21))
def test_every_hex_within_seven_has_its_whole_number_at_nine_pixels(seed):
    scene, offered = skirmish(seed, radius=1 + seed % 7)
    canvas, grid = drawn(scene, Markup(hexes=tuple(offered)))
    assert_legible(canvas)
    for hex in offered:
        assert grid.shows(hex)
        assert labels_in(canvas, grid, hex)[str(hex)] >= 9


@pytest.mark.parametrize("seed", range(16))
def test_any_offer_is_in_the_frame_and_can_be_read_by_column_and_row(seed):
    scene, anywhere = skirmish(seed, radius=30)
    ground = scene.map
    column = [hex for hex in ground if hex.column == anywhere[0].column]
    strip = [hex for hex in ground if hex.row <= 2]
    offered = [column, strip, ground.edge(3), Random(seed).sample(anywhere, 50)][seed % 4]
    canvas, grid = drawn(scene, Markup(hexes=tuple(offered)))
    assert_legible(canvas)
    for hex in offered:
        sizes = labels_in(canvas, grid, hex)
        assert grid.shows(hex)
        assert max(sizes.get(str(hex), 0), sizes.get(f"{hex.row:02}", 0)) >= 8
        assert f"{hex.column:02}" in written(canvas)


def test_a_units_reach_is_numbered_when_the_screen_names_no_offer():
    scene = empty(selected=hexes("0505"), reach=hexes("0506"), risky=hexes("0605"))
    canvas, grid = drawn(scene, Subject("unit"))
    assert all(labels_in(canvas, grid, hex)[str(hex)] >= 9 for hex in scene.destinations)
    assert {"In reach", "In reach, at a risk"} <= set(written(canvas))


def test_an_entry_by_columns_shows_the_whole_edge():
    edge = [hex for hex in empty().map if hex.row <= 3]
    _, grid = drawn(empty(reach=edge), Markup(over=Subject("unit"), columns=tuple(range(1, 27))))
    assert all(map(grid.shows, edge))


@pytest.mark.parametrize("seed", range(12))
def test_a_draft_is_in_the_frame_with_its_labels_and_the_marks_apart(seed):
    scene, near = skirmish(seed, radius=3 + seed % 4)
    held = [it.hex for it in scene.counters]
    free = [hex for hex in near if hex not in held]
    moves = tuple(
        Arrow(it.hex, to, it.id) for it, to in zip(scene.counters[2:], free, strict=False)
    )
    attack, marks = Arrow(*held[:2], "3-1"), (Mark(held[0], "A"), Mark(free[0], "7"))
    canvas, grid = drawn(scene, Markup(moves=moves, attacks=(attack,), marks=marks))
    assert_legible(canvas)
    assert all(grid.shows(hex) for arrow in (*moves, attack) for hex in arrow.hexes)
    assert all(labels_in(canvas, grid, mark.hex)[mark.label] >= 9 for mark in marks)
    assert {"3-1", *(it.label for it in moves)} <= set(written(canvas))


def test_a_planned_move_runs_by_its_path_in_place_of_what_has_happened():
    scene = empty(traces=[trace("loss", "un", "0606", "L9")])
    move = Arrow(at("0505"), at("0707"), via=hexes("0506 0507 0608"))
    canvas, grid = drawn(scene, Markup(moves=(move,)))
    image = canvas.image.convert("RGB")
    assert {image.getpixel(grid.centre(hex)) for hex in move.via} == {theme.INK}
    assert "L9" not in written(canvas)


def test_an_arrow_that_goes_nowhere_keeps_its_label():
    canvas, _ = drawn(empty(), Markup(attacks=(Arrow(at("0505"), at("0505"), "1-1"),)))
    assert "1-1" in written(canvas)


def test_marks_widen_the_frame_of_a_position_but_not_of_a_choice():
    scene, marks = empty(counters=[Counter(at("0505"), "un")]), (Mark(Hex(20, 20), "A"),)
    assert drawn(scene, Markup(marks=marks))[1].shows(Hex(20, 20))
    assert not drawn(scene, Markup(marks=marks, hexes=hexes("0506")))[1].shows(Hex(20, 20))


def test_the_alt_text_tells_the_draft_and_the_marks():
    move, attack = Arrow(*hexes("0505 0507"), "T1"), Arrow(*hexes("0507 0509"))
    markup = Markup(moves=(move,), attacks=(attack,), marks=(Mark(at("0606"), "A"),))
    told = "Planned move from 0505 to 0507: T1. Planned attack from 0507 at 0509. Mark A at 0606."
    assert told in picture(empty(), markup).alt


def test_an_empty_hex_under_attack_is_numbered():
    canvas, grid = drawn(empty(selected=hexes("0505"), targets=hexes("0506")), Subject("attack"))
    assert labels_in(canvas, grid, at("0506"))["0506"] >= 9


def test_a_stack_that_gives_way_to_a_number_is_spread_out_under_the_map():
    scene = empty(counters=[Counter(at("0505"), "un", "lifter", id) for id in ("L1", "L2")])
    canvas, grid = drawn(scene, Markup(hexes=at("0505").within(4)))
    assert "0505" in [text for text, box in canvas.lettering if box.top > grid.window.bottom]
