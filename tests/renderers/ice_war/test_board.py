"""Ice War's views as scenes and pictures."""

from campaigns.core.events import BOARD, PUBLIC, Subject
from campaigns.wargame.hexes import Hex
from renderers.ice_war import draw, scene
from tests.campaigns.games.ice_war.positions import new_game, position, stack
from tests.renderers.checks import assert_postable


def raid():
    units = *stack("0503", "S sled-transport", "M missile-sled missiles=2"), "esa T tank aboard=S"
    return position(*units, "us O outpost 0509", "us F infantry 1010 hidden", at="esa missile")


def test_only_the_esa_sees_its_stack_cargo_missiles_and_aim():
    game = raid().play("esa: launch M at 0506")
    own, public = scene(game.view("esa")), scene(game.view(PUBLIC))
    assert [(it.id, it.cargo) for it in own.counters if it.concealed] == [
        ("CS", ()),
        ("M", ()),
        ("S", ("tank",)),
    ]
    assert [trace.label for trace in own.traces] == ["aimed"]
    assert [(it.id, it.symbol) for it in public.counters] == [("O", "outpost"), ("", "")]
    assert (list(public.traces), [card.title for card in public.panels]) == ([], ["Oilfields"])


def test_a_launch_leaves_a_track_and_a_clue():
    public = scene(raid().play("esa: launch M at 0506; done").view(PUBLIC))
    assert public.traces[0].hexes == (Hex(5, 3), Hex(5, 6))
    assert [(marker.kind, marker.at) for marker in public.markers] == [("last-seen", Hex(5, 3))]


def test_the_stacks_reach_marks_where_it_would_be_located():
    board = scene(raid().play("esa: done").view("esa"), Subject("unit", "stack"))
    assert (Hex(5, 6) in board.reach, list(board.risky)) == (True, [Hex(5, 7)])


def test_the_standard_board_and_a_close_up_can_be_posted():
    game = new_game().play("us: force pickets; done\nesa: force spearhead; done; move stack 1204")
    for subject in (BOARD, Subject("board", "deadhorse")):
        for picture in draw(game.view("esa"), subject):
            assert_postable(picture, kibibytes=600)
