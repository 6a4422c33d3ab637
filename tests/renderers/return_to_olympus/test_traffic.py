import math

import pytest

from campaigns.games.return_to_olympus.model.records import Move
from renderers.kit import theme
from renderers.kit.canvas import Canvas
from renderers.kit.geometry import Box
from renderers.return_to_olympus import board
from renderers.return_to_olympus.traffic import Traffic
from tests.renderers.return_to_olympus.played import turns
from tests.renderers.return_to_olympus.views import chain


def strokes(*moves):
    view = chain(["A", "B", "C"], moves=moves)
    layout = next(board.galaxy(view)).layout
    return Traffic(view, layout).strokes, layout.places


def test_a_nation_has_one_stroke_on_each_lane_that_it_used():
    drawn, _ = strokes(
        Move("A", ("x", "y"), "P00", "P20", ("S0", "S1", "S2")),
        Move("A", ("z",), "P10", "S0", ("S1", "S0")),
        Move("B", ("w",), "S0", "S1", ("S0", "S1")),
        Move("C", ("v",), "S2", "P20", ("S2",)),
    )
    assert [(it.side, it.lane, it.ships, len(it.heads)) for it in drawn] == [
        (theme.side(0), ("S0", "S1"), 3, 2),
        (theme.side(1), ("S0", "S1"), 1, 1),
        (theme.side(0), ("S1", "S2"), 2, 1),
    ]
    assert math.dist(drawn[0].ends[0], drawn[1].ends[0]) > 30


@pytest.mark.parametrize(("origin", "goal"), [("S0", "S1"), ("S1", "S0")])
@pytest.mark.parametrize("set_out_this_turn", [True, False])
def test_a_stroke_ends_at_a_fleet_in_transit(origin, goal, set_out_this_turn):
    move = Move("A", ("x",), origin if set_out_this_turn else None, None, (origin, goal))
    [stroke], places = strokes(move)
    [(tail, tip)] = stroke.heads
    share = math.dist(places[origin], tip) / math.dist(places[origin], places[goal])
    assert share == pytest.approx(0.46, abs=0.01)
    assert math.dist(tail, places[origin]) < math.dist(tip, places[origin])


def test_no_move_of_a_played_campaign_is_drawn_over_a_gate():
    moved = 0
    for view, _ in turns(8, last_turn=6):
        for framing in board.galaxy(view):
            layout, canvas = framing.layout, Canvas(1600, 1800)
            traffic = Traffic(view, layout)
            traffic.draw(canvas)
            moved += len(traffic.strokes)
            for system in layout.systems:
                gate = Box.around(layout.places[system.name], *[2 * layout.gate_radius] * 2)
                assert [it for _, it in canvas.image.crop(gate).getcolors()] == [theme.NIGHT]
    assert moved > 50
