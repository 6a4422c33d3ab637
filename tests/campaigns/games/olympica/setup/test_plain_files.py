"""Files with only a start, a map and units."""

import pytest

from campaigns.core.errors import Refusal
from tests.campaigns.games.olympica.positions import Match, position

PLAIN = """
game = "olympica"
start = {{ turn = {turn}, side = "un", phase = "{phase}" }}
map = {{ columns = 12, rows = 12 }}
units = [
    {{ id = "U1", type = "{type}", side = "un" {place} }},
    {{ id = "G", type = "generator", side = "web", hex = "1111", hidden = true }},
]
"""


@pytest.mark.parametrize(
    ("turn", "type", "last_turn", "level"),
    [(1, "laser-tank", 4, None), (5, "laser-tank", 8, "major"), (1, "Lifter", 8, "major")],
)
def test_4_0_what_only_the_advanced_game_has_implies_its_terms(turn, type, last_turn, level):
    match = Match(PLAIN.format(turn=turn, phase="move", type=type, place=', hex = "0101"'))
    assert (match.finish(), match.state.now.turn) == (("web", level), last_turn)


@pytest.mark.parametrize(("hex", "is_asked"), [("1109", True), ("1108", False)])
def test_14_2_without_a_zone_the_web_is_asked_only_near_face_down_counters(hex, is_asked):
    match = Match(PLAIN.format(turn=1, phase="drop", type="laser-tank", place=""))
    match.do(f"drop U1 {hex}", "done")
    assert bool(match.state.question) is is_asked


def test_5_2_a_face_down_generator_is_in_the_zone_where_drops_can_be_compelled():
    with pytest.raises(Refusal, match=r"dotted zone.*5\.2"):
        position("un drop", "H1, G 0202 hidden, D1 1413 hidden")
