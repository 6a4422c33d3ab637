import re
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns.core.errors import Refusal
from campaigns.referee.queries.free_dice import roll


class Highest(Random):
    def randint(self, low, high):
        return high


def test_the_working_is_shown():
    assert roll("2D6 + d% − 3", Highest()) == "2d6 (6, 6) + d100 (100) − 3 = 109"


@pytest.mark.parametrize("dice", ["", "d", "0d6", "d1", "60d6+41d6", "d1001", "2d6 3", "9" * 30])
def test_impossible_dice_are_refused(dice):
    with pytest.raises(Refusal):
        roll(dice, Random(0))


@given(st.text("0123456789dD+- %", max_size=12) | st.text(max_size=8))
def test_any_text_is_refused_or_rolled(text):
    try:
        working = roll(text, Random(0))
    except Refusal:
        return
    assert re.search(r" = -?\d+$", working)
