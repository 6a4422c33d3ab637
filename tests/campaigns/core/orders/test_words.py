import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns.core.errors import UnknownName, Unreadable
from campaigns.core.names import find, new_name, straighten_quotes
from campaigns.core.orders.words import Words, order_lines, quote


def test_orders_are_parted_by_lines_and_semicolons_but_not_inside_quotes():
    text = "# plan\r\n\r\nmove Owl to Delos; war “A; #1” # why\nbuild No#1"
    assert list(order_lines(text)) == [
        (3, "move Owl to Delos"),
        (3, 'war "A; #1"'),
        (4, "build No#1"),
    ]


@given(st.text(min_size=1, max_size=40).filter(str.isprintable))
def test_any_name_survives_quoting(name):
    [(_, line)] = order_lines(f"move {quote(name, ['to'])} to Delos")
    words = Words(line)
    words.expect("move")
    assert words.name("a ship", until=["to"]) == straighten_quotes(name)
    words.expect("to")


def test_a_hyphenated_keyword_may_be_typed_as_two_words():
    assert Words("Light Cruiser").keyword(["cruiser", "light-cruiser"], "class") == "light-cruiser"


def test_an_open_quote_is_refused():
    with pytest.raises(Unreadable, match="never closed"):
        Words('build "Swift')


def test_a_near_miss_is_suggested_and_not_guessed():
    with pytest.raises(UnknownName, match="Did you mean Delos"):
        find("Delso", ["Athens", "Delos"], "planet")


@pytest.mark.parametrize("name", ["", "***", "x" * 41, "a\u202eb"])
def test_unusable_names_are_refused(name):
    with pytest.raises(Unreadable):
        new_name(name, "ship")


def test_joined_emoji_are_allowed_but_make_no_name_distinct():
    assert new_name("Crew 👩\u200d🚀", "ship") == "Crew 👩\u200d🚀"
    assert find("Ath\u200dens", ["Athens"], "planet") == "Athens"


def test_a_keyword_does_not_swallow_a_dash_after_it():
    words = Words("force - x")
    assert (words.keyword(["force"], "order"), words.rest()) == ("force", ["-", "x"])
