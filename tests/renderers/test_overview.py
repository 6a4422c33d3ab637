import renderers
from campaigns.games import DEFAULT_GAME
from renderers.kit.canvas import Canvas
from tests.renderers.return_to_olympus.views import galaxy


def test_a_close_up_is_drawn_only_when_it_is_asked_for(monkeypatch):
    view = galaxy(8)
    whole, _ = renderers.draw(DEFAULT_GAME, view)
    encode, encoded = Canvas.drawing, []

    def watched(canvas, filename, *rest):
        encoded.append(filename)
        return encode(canvas, filename, *rest)

    monkeypatch.setattr(Canvas, "drawing", watched)
    assert renderers.overview(DEFAULT_GAME, view) == whole
    assert encoded == ["star-map.png"]
