import re
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot import text
from campaigns.core.errors import Refusal
from campaigns.referee.queries.free_dice import roll


class Highest(Random):
    def randint(self, low, high):
        return high


class Fixed(Random):
    def __init__(self, faces):
        self.faces = iter(faces)

    def randint(self, low, high):
        return next(self.faces)


def shown(dice, chance):
    return [text.markdown(line) for line in roll(dice, chance)]


def test_the_working_is_shown():
    assert shown("2D6 + d% − 3", Highest()) == ["2d6 (6, 6) + d100 (100) − 3 = 109"]
    assert shown("4d6dl1", Fixed([3, 1, 6, 4])) == ["4d6dl1 (3, ~~1~~, 6, 4) = 13"]
    assert shown("3d10>=7", Fixed([7, 6, 10])) == ["3d10>=7 (**7**, 6, **10**) = 2"]


@pytest.mark.parametrize(
    ("dice", "faces", "total"),
    [
        ("6d10H4", [1, 9, 5, 3, 10, 2], 27),
        ("6d10L4", [1, 9, 5, 3, 10, 2], 11),
        ("#6D10H", [1, 9, 5, 3, 10, 2], 29),
        ("2d20kh1", [4, 17], 17),
        ("2d20kl1+5", [4, 17], 9),
        ("2 d 20 kl 1 + 5", [4, 17], 9),
        ("4d6k3", [3, 1, 6, 4], 13),
        ("4d6dh1", [3, 1, 6, 4], 8),
        ("3d6!", [6, 2, 1, 6, 3], 18),
        ("4dF+1", [-1, 0, 1, 1], 2),
        ("1-dF", [-1], 2),
        ("4d6e4", [3, 1, 6, 4], 2),
        ("4d6>4", [3, 1, 6, 4], 1),
        ("2+3*(1d4+1)", [2], 11),
        ("-1d4*2", [3], -6),
        ("3d6/2", [1, 2, 4], 3),
    ],
)
def test_the_forms_of_other_rollers(dice, faces, total):
    assert shown(dice, Fixed(faces))[-1].endswith(f" = {total}")


@pytest.mark.parametrize(
    ("dice", "lines"),
    [
        ("1d20+6 dex save", ["dex save: 1d20 (20) + 6 = 26"]),
        ("1d20 please hold", ["please hold: 1d20 (20) = 20"]),
        ("1d20 hold", ["hold: 1d20 (20) = 20"]),
        ("1d20 - sneak attack", ["sneak attack: 1d20 (20) = 20"]),
        (
            "d20 to hit; 2d6 damage # *k3*",
            [r"\*k3\*", "to hit: d20 (20) = 20", "damage: 2d6 (6, 6) = 12"],
        ),
    ],
)
def test_comments_and_several_rolls(dice, lines):
    assert shown(dice, Highest()) == lines


@pytest.mark.parametrize(
    ("dice", "reading"), [("4d6L3", "keeps the lowest"), ("4d6>4", "above"), ("4d6e6", "counts")]
)
def test_a_form_on_which_rollers_disagree_says_how_it_was_read(dice, reading):
    assert reading in shown(dice, Highest())[0]


def test_explosions_come_to_an_end():
    assert shown("d6!", Highest())[0].endswith(" = 1200")


@pytest.mark.parametrize(
    "dice", ["4d6 r1", "4d6k5", "4d6dl4", "(1d6", "1d6/0", "1d20+dex", "60d6;41d6", "(" * 99]
)
def test_what_cannot_be_rolled_as_meant_is_refused(dice):
    with pytest.raises(Refusal):
        roll(dice, Highest())


@pytest.mark.parametrize("dice", ["", "d", "0d6", "d1", "60d6+41d6", "d1001", "2d6 3", "9" * 30])
def test_impossible_dice_are_refused(dice):
    with pytest.raises(Refusal):
        roll(dice, Random(0))


@given(st.text("0123456789dD+- %", max_size=12) | st.text(max_size=8))
def test_any_text_is_refused_or_rolled(typed):
    try:
        working = shown(typed, Random(0))[-1]
    except Refusal:
        return
    assert re.search(r" = -?\d+$", working)
