import pytest

from campaigns.core.events import BOARD
from renderers.return_to_olympus import battle, board, chart, draw
from tests.renderers.checks import assert_legible, assert_postable, written
from tests.renderers.return_to_olympus.played import turns


@pytest.mark.parametrize("nations", [2, 4, 8])
def test_every_picture_of_a_played_campaign_is_legible(nations):
    for public, planned in turns(nations, last_turn=10):
        whole, *close_ups = (framing.compose(planned) for framing in board.galaxy(planned))
        assert set(" ".join(public.planets).split()) <= set(" ".join(written(whole)).split())
        battles = (battle.compose(public, fought) for fought in public.battles)
        for canvas in (whole, *close_ups, *battles):
            assert_legible(canvas)
    assert_legible(chart.compose(public))
    for picture in draw(public, BOARD):
        assert_postable(picture, kibibytes=400)
