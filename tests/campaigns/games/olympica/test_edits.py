"""A GM's changes."""

import pytest

from campaigns.core.errors import Refusal
from campaigns.games.olympica.game import GAME
from tests.campaigns.games.olympica.positions import position


@pytest.fixture
def match():
    return position("un fire", "T1 0502, B1 0909, W1 0506, W2 0707u, G 1413 hidden", mouth="0707")


def test_any_piece_or_terrain_can_be_changed(match):
    edits = [
        "place heavy infantry 0505",
        "place dummy 0808 as Decoy hidden",
        "move W1 to 0507",
        "remove B1",
        "set W1 dust on",
        "set W2 type light-infantry",
        "terrain 0502 cliff",
        "tunnel 0708 deep",
        "turns 6",
        "compulsion off",
    ]
    for text in edits:
        GAME.edit(match.state, text)
    view = match.view("un")
    assert list(view.units) == ["H1", "T1", "W1", "W2"]
    assert (view.units["W2"].side, len(view.tunnels), len(view.unknown)) == ("un", 2, 2)
    assert (view.terms.turns, view.disabled) == (6, True)
    assert "23 to 4" in match.do("attack W1 with T1 H1")


def test_a_change_to_a_face_down_counter_is_told_only_to_the_web(match):
    assert [event.audience for event in GAME.edit(match.state, "move G 1414")] == [("web",)]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("move T1 0506", "may not stack"),
        ("move B1 0707u", "cannot be underground"),
        ("place generator 0101", "only one Generator"),
        ("place dummy 0101 as t1", "Another unit"),
        ("place dummy 0101 as 7", "cannot be an id"),
        ("terrain 0909 incline", "cannot stand"),
        ("tunnel 0707 none", "W2 is in that tunnel"),
        ("set T1 hidden on", "Only Web"),
        ("remove T1 now", "end of the order"),
        ("turns 0", "1 to 99"),
    ],
)
def test_an_impossible_change_is_refused_whole(match, text, reason):
    before = GAME.dump(match.state)
    with pytest.raises(Refusal, match=reason):
        GAME.edit(match.state, text)
    assert GAME.dump(match.state) == before


def test_a_change_carries_only_the_facts_that_it_tells(match):
    (moved,), (removed,) = (GAME.edit(match.state, it) for it in ("move W1 0507", "remove B1"))
    assert (moved.kind, moved.nations, moved.place) == ("edit", ("web",), "0507")
    assert (removed.nations, removed.place) == (("un",), "")
