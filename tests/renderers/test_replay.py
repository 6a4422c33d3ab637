import io
from random import Random

import pytest
from PIL import Image

from renderers.kit import theme
from renderers.kit.canvas import Canvas
from renderers.kit.geometry import Point
from renderers.picture import Picture
from renderers.replay import animate
from tests.renderers.checks import opened


def frame(step, height=300):
    canvas = Canvas(800, height)
    canvas.disc(Point(50 + 100 * step, 150), 40, theme.GOLD)
    return canvas.picture("board.png", f"Step {step}.")


def test_a_replay_shows_every_frame_in_order_and_lingers_on_the_last():
    replay = animate(frame(step, height=300 + 20 * step) for step in range(5))
    image, durations = opened(replay), []
    assert (image.format, image.n_frames, image.size) == ("GIF", 5, (800, 380))
    for step in range(5):
        image.seek(step)
        durations.append(image.info["duration"])
        row = [image.convert("RGB").getpixel((50 + 100 * place, 150)) for place in range(5)]
        assert [red > 200 for red, _, _ in row] == [place == step for place in range(5)]
    assert durations[-1] > 2 * durations[0]
    assert replay.alt.endswith("Step 4.")


def test_a_replay_that_would_be_too_large_is_cut_down_to_the_limit():
    def noise(seed):
        file = io.BytesIO()
        Image.frombytes("L", (400, 50), Random(seed).randbytes(20_000)).save(file, "PNG")
        return Picture("noise.png", file.getvalue(), "Noise.")

    replay = animate(map(noise, range(30)), limit=200_000)
    assert len(replay.data) < 200_000
    assert 2 <= opened(replay).n_frames < 30


def test_one_frame_is_a_replay_and_none_is_not():
    assert opened(animate([frame(0)])).n_frames == 1
    with pytest.raises(ValueError, match="at least one frame"):
        animate([])
