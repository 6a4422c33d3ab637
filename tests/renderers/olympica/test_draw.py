import pytest

import renderers
from campaigns.core.errors import UnknownName
from campaigns.core.events import BOARD, PUBLIC, Subject
from campaigns.wargame.hexes import Hex, labels
from campaigns.wargame.screens.markup import Markup
from renderers.olympica import scene
from renderers.olympica.highlights import highlighted
from tests.campaigns.games.olympica.positions import position
from tests.renderers.checks import assert_postable


def shown(match, subject=None, viewer=None):
    view = match.view(viewer or match.acting)
    return highlighted(scene(view), view, Markup.of(subject or BOARD).over)


def test_the_board_and_a_zoom_can_be_posted():
    units = "T1 1408 dust, H1 1410, W1 1410u, W2 1411u hidden, G 1413 hidden, H2, H3, H4"
    match = position("un drop", units, mouth="1410", deep="1411", drilled="1412")
    match.do("drop H2 1609 H3 1610 H4 1709")
    (board,) = renderers.draw("olympica", match.view(PUBLIC))
    (zoomed,) = renderers.draw("olympica", match.view(PUBLIC), Subject("board", "t1"))
    assert_postable(board)
    assert_postable(zoomed)
    assert "around 1408" in zoomed.alt
    with pytest.raises(UnknownName, match='no place called "Atlantis"'):
        renderers.draw("olympica", match.view(PUBLIC), Subject("board", "Atlantis"))


@pytest.mark.parametrize(("viewer", "face"), [("web", ("G", "generator")), ("un", ("", ""))])
def test_only_the_web_sees_the_faces_of_its_hidden_counters(viewer, face):
    (counter,) = shown(position("un move", "G 1413 hidden"), viewer=viewer).counters
    assert (counter.id, counter.symbol) == face


def test_counters_carry_strength_range_and_move():
    counters = shown(position("un move", "B1 0101, T1 0505 dust")).counters
    assert [(it.strength, it.badges) for it in counters] == [("(21)-2", ()), ("25-6-2", ("dust",))]


def test_a_selected_unit_shows_its_reach_risks_and_targets():
    match = position("un move", "T1 0101, W1 0202, W2 0909", cliff="0102")
    picture = shown(match, match.menu("T1").picture)
    assert (labels(picture.reach), labels(picture.risky)) == ("0201 0301", "0102 0202")
    assert labels(picture.targets) == "0202"


def test_an_attack_shows_its_lines_of_fire_and_then_the_retreats_open():
    match = position("un fire", "T1 0502, W1 0506", dice=[3])
    (shot,) = shown(match, match.menu("T1", "W1").picture).traces
    assert labels(shot.hexes) == "0502 0506"
    match.do("attack W1 with T1")
    assert set(shown(match).reach) == set(Hex(5, 6).ring(2))
