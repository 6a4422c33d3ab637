import io
import math
from random import Random
from string import ascii_letters

import pytest
from PIL import ImageChops, ImageFilter

from renderers.kit import theme
from renderers.kit.canvas import Align, Canvas
from renderers.kit.geometry import Box, Point
from renderers.kit.masks import Dash
from renderers.kit.palette import PALETTE, themed
from renderers.kit.sprites import emblem
from renderers.kit.text import Style
from renderers.kit.theme import Colour
from tests.renderers.checks import opened

BLACK, WHITE = Colour(0, 0, 0), Colour(255, 255, 255)
SLANT = [Point(20, 20), Point(320, 420)]


def inked_area(canvas):
    return sum(canvas.image.convert("L").tobytes()) / 255


@pytest.mark.parametrize(
    ("paint", "area"),
    [
        (lambda it: it.disc(Point(200, 200), 50, WHITE), math.pi * 50**2),
        (lambda it: it.ring(Point(200, 200), 90, WHITE, 10), math.pi * (90**2 - 80**2)),
        (lambda it: it.box(Box(10, 10, 210, 110), WHITE, 40), 200 * 100 - (4 - math.pi) * 40**2),
        (lambda it: it.polygon([Point(0, 0), Point(300, 0), Point(0, 200)], WHITE), 30_000),
        (lambda it: it.band(Point(90, 90), Point(270, 330), WHITE, WHITE, 80), 300 * 80),
        (lambda it: it.line(SLANT, WHITE, 10), 500 * 10 + math.pi * 5**2),
        (lambda it: it.line(SLANT, WHITE, 10, Dash(20, 30)), 10 * (200 + math.pi * 5**2)),
    ],
)
def test_a_shape_covers_its_area_and_has_a_smooth_edge(paint, area):
    canvas = Canvas(450, 450, BLACK)
    paint(canvas)
    assert inked_area(canvas) == pytest.approx(area, rel=0.04)
    assert len(canvas.image.getcolors()) > 3


def test_a_pie_runs_clockwise_from_east():
    canvas = Canvas(450, 450, BLACK)
    canvas.pie(Point(200, 200), 100, 0, 90, WHITE)
    assert inked_area(canvas) == pytest.approx(math.pi * 100**2 / 4, rel=0.04)
    assert canvas.image.getpixel((250, 250)) == WHITE


@pytest.mark.parametrize("way", range(0, 360, 35))
def test_a_rule_of_stock_facets_lies_where_an_exact_line_does(way):
    ends = Point(225, 225).polar(-190, way), Point(225, 225).polar(190, way)
    exact, stock = Canvas(450, 450, BLACK), Canvas(450, 450, BLACK)
    exact.line(ends, WHITE, 6)
    stock.rule(*ends, WHITE, 6)
    for one, other in ((exact, stock), (stock, exact)):
        nearby = one.image.convert("L").filter(ImageFilter.MaxFilter(5))
        assert ImageChops.subtract(other.image.convert("L"), nearby).getextrema()[1] < 128
    assert inked_area(stock) == pytest.approx(inked_area(exact), rel=0.08)


def test_a_picture_too_large_for_the_quickest_encoding_is_packed_harder():
    canvas, chance = Canvas(1600, 1750), Random(0)
    for y in range(20, 1750, 39):
        canvas.text(Point(0, y), "".join(chance.choices(ascii_letters, k=90)), Style(30))
    quickest = io.BytesIO()
    PALETTE.indexed(canvas.image).save(quickest, "PNG", compress_level=2)
    assert len(canvas.drawing("page.png", "A page.").picture().data) <= 300 * 1024 < quickest.tell()


def test_shapes_without_size_or_off_the_picture_draw_nothing():
    canvas = Canvas(100, 100, BLACK)
    canvas.arrow([Point(5, 5), Point(5, 5)], WHITE, 4)
    canvas.line([Point(5, 5)], WHITE, 4)
    canvas.box(Box(10, 10, 10, 50), WHITE, 8)
    canvas.disc(Point(-500, 40), 20, WHITE)
    canvas.text(Point(10, 10), "", Style(20, halo=WHITE))
    assert inked_area(canvas) == 0


@pytest.mark.parametrize("align", Align)
def test_text_is_where_it_is_said_to_be(align):
    canvas = Canvas(600, 100, BLACK)
    box = canvas.text(Point(300, 50), "HELIOS", Style(40), align)
    assert box.encloses(Box(*canvas.image.getbbox()))
    assert box.left + box.width * align.value == 300


def test_drawing_on_a_copy_leaves_the_original():
    original = Canvas(100, 100, BLACK)
    original.copy().text(Point(10, 50), "Owl", Style(40))
    assert (inked_area(original), original.lettering) == (0, [])


@pytest.mark.parametrize(
    "palette", [PALETTE, themed(2).extended(grounds=[Colour(217, 229, 243), Colour(161, 83, 50)])]
)
def test_named_colours_are_encoded_exactly(palette):
    canvas = Canvas(len(palette.inks), 1)
    for x, colour in enumerate(palette.inks):
        canvas.box(Box.at(x, 0, 1, 1), colour)
    decoded = opened(canvas.drawing("inks.png", "Inks.", palette)).convert("RGB")
    assert decoded.tobytes() == canvas.image.tobytes()


def test_encoding_keeps_edges_smooth():
    canvas = Canvas(800, 200)
    for index in range(8):
        canvas.stamp(emblem(theme.side(index), 80), Point(50 + 100 * index, 50))
        canvas.text(Point(100 * index, 150), "Owl", Style(40, theme.side(index).colour))
    decoded = opened(canvas.drawing("edges.png", "Edges.")).convert("RGB")
    errors = [abs(a - b) for a, b in zip(decoded.tobytes(), canvas.image.tobytes(), strict=True)]
    assert max(errors) < 32


def test_no_two_sides_look_alike():
    assert len({emblem(theme.side(index), 40).image.tobytes() for index in range(200)}) == 200


def test_the_first_eight_sides_differ_in_shape_as_well_as_in_colour():
    colours, marks = zip(*map(theme.side, range(8)), strict=True)
    assert len(set(colours)) == len(set(marks)) == 8
