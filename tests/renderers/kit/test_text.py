import pytest
from hypothesis import given
from hypothesis import strategies as st

from renderers.kit.alt import describe
from renderers.kit.canvas import Canvas
from renderers.kit.frame import Key, Legend, title_bar
from renderers.kit.geometry import Point
from renderers.kit.text import Style, drawable
from tests.renderers.checks import assert_legible, written

STYLE = Style(32)


@given(st.text(max_size=40), st.integers(40, 600))
def test_any_text_is_drawn_within_its_width(name, width):
    assert Canvas(700, 100).text(Point(10, 50), name, STYLE, within=width).width <= width


@given(st.text("Wi l", max_size=80))
def test_wrapped_text_fits_its_lines(words):
    lines = STYLE.wrapped(words, 200, most=2)
    assert len(lines) <= 2
    assert all(STYLE.width(line) <= 200 for line in lines)


def test_a_shortened_name_keeps_its_number():
    assert STYLE.shortened("The Indefatigable Owl 12", 200).endswith("…12")
    assert STYLE.shortened("The Indefatigable Owl IV", 200).endswith("…IV")


@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("北京", "BeiJing"),
        ("さくら", "Sakura"),
        ("서울", "SeoUl"),
        ("مصر", "Msr"),
        ("भारत", "Bhart"),
    ],
)
def test_a_script_that_the_font_lacks_is_romanised(name, read):
    assert drawable(name)[:-2] == read


def test_names_that_sound_alike_stay_different():
    names = ["韩", "汉", "漢", "魏", "卫", "さくら", "サクラ", "Han", "Sakura"]
    assert len(set(map(drawable, names))) == len(names)


def test_they_stay_different_when_shortened():
    one, other = (STYLE.shortened(name, 150) for name in ("大韩帝国", "大汉帝国"))
    assert one.startswith("DaH")
    assert "…" in one
    assert one != other


def test_emoji_are_left_out_and_letters_that_the_font_has_are_kept():
    assert drawable("🚀 Москва ❄️🇯🇵 Åland 👩‍🚀") == "Москва Åland"


def test_a_frame_holds_long_titles_and_many_keys():
    keys = [Key(None, f"{'W' * 36} {number}", strong=True) for number in range(9)]
    legend, canvas = Legend(keys), Canvas(1600, 800)
    title_bar(canvas, "W" * 90, "W" * 200, "Turn 1000")
    legend.draw(canvas)
    assert_legible(canvas)
    assert len(written(canvas)) == 3 + 9


def test_alt_text_ends_after_a_whole_sentence():
    alt = describe(f"Ship {number} is lost." for number in range(500))
    assert 1000 < len(alt) <= 1024
    assert alt.endswith(" is lost. And more.")


def test_alt_text_is_measured_as_discord_measures_it():
    assert len(describe(["🚀" * 600]).encode("utf-16-le")) <= 2 * 1024
