"""What the contracts of board games and of campaigns check alike."""

import re

import pytest
from hypothesis import strategies as st

import renderers
from renderers.picture import MAX_ALT_LENGTH
from tests.renderers.checks import opened

SAMPLES = 5
MENU_DEPTH = 20
LABEL_LENGTH = 100
SECRET = "0" * 64


def case(game, name, *, is_slow):
    """One worker takes all of its tests, since they share a record of its play."""
    marks = [pytest.mark.xdist_group(game.id + name), *[pytest.mark.slow] * is_slow]
    return pytest.param(game, name, id=f"{game.id}-{name}", marks=marks)


def spread(steps):
    """A few, evenly spaced, with the first and the last."""
    return [steps[number * (len(steps) - 1) // (SAMPLES - 1)] for number in range(SAMPLES)]


def walk(game, view, chance, start=()):
    """Tap at random. Returns the menus passed, and the order reached, if any."""
    path, menus = list(start), []
    while len(path) < MENU_DEPTH:
        menus.append(menu := game.menu(view, path))
        assert menu.prompt
        assert_fit_discord(menu.choices)
        if not menu.choices:
            assert not path, f"{path} is a dead end"
            return menus, None
        choice = chance.choice(menu.choices)
        if choice.order is not None:
            return menus, f"{choice.order} Nonesuch" if choice.asks else choice.order
        path.append(choice.value)
    pytest.fail(f"{path} is deeper than a button's id can hold")


def assert_fit_discord(choices):
    assert len({choice.value for choice in choices}) == len(choices)
    for choice in choices:
        assert 0 < len(choice.value) <= LABEL_LENGTH
        assert 0 < len(choice.label) <= LABEL_LENGTH
        assert len(choice.detail) <= LABEL_LENGTH


def assert_has_facts(event, seats):
    assert event.kind, event
    assert set(event.nations) <= set(seats), event
    assert event.place in event.text, event


def assert_drawn(game, view, subject):
    pictures = renderers.draw(game.id, view, subject)
    assert pictures
    for picture in pictures:
        assert opened(picture).format == "PNG"
        assert 0 < len(picture.alt) <= MAX_ALT_LENGTH


ODD_WORDS = (
    *("", " ", "0", "-1", "99", "9999", "9" * 30, "1.5", "nan", "²", "٣", "ß", "İ", "\x00"),
    *('"', '""', "'", "[]", "{}", "=", ",", "-", "\n", "true", "a0", "z99", "to", "with"),
)


def pieces_of(text):
    return re.findall(r"[\w-]+|\W", text)


@st.composite
def mutated(draw, texts):
    """One of `texts`, with a few of its words dropped, doubled or swapped for others."""
    pieces = pieces_of(draw(st.sampled_from(texts)))
    known = sorted({piece for text in texts for piece in pieces_of(text)})
    word = st.sampled_from(known) | st.sampled_from(ODD_WORDS) | st.text(max_size=4)
    for _ in range(draw(st.integers(1, 3))):
        words = [at for at, piece in enumerate(pieces) if not piece.isspace()]
        at = draw(st.sampled_from(words or [0]))
        old, new = pieces[at : at + 1], draw(word)
        pieces[at : at + 1] = draw(
            st.sampled_from([[new], [], [*old, " ", new], [*old, " ", *old]])
        )
    return "".join(pieces)
