import renderers
from campaigns.games import DEFAULT_GAME
from renderers.kit.canvas import Canvas
from tests.renderers.return_to_olympus.views import galaxy


def test_a_map_and_its_close_up_are_each_drawn_only_when_asked_for(monkeypatch):
    view = galaxy(8)
    whole, close_up = renderers.draw(DEFAULT_GAME, view)
    encode, encoded = Canvas.drawing, []

    def watched(canvas, filename, *rest):
        encoded.append(filename)
        return encode(canvas, filename, *rest)

    monkeypatch.setattr(Canvas, "drawing", watched)
    assert renderers.overview(DEFAULT_GAME, view) == whole
    assert encoded == ["star-map.png"]
    assert renderers.closest(DEFAULT_GAME, view) == close_up
    assert encoded == ["star-map.png", "close-up.png"]
