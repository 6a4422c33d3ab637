from random import Random

import pytest
from PIL import Image, ImageChops

from renderers.kit import theme
from renderers.kit.canvas import Canvas
from renderers.kit.drawing import Drawing
from renderers.kit.geometry import Point
from renderers.kit.palette import PALETTE
from renderers.kit.text import Style
from renderers.replay import animate
from tests.renderers.checks import opened


def frame(step, height=300):
    canvas = Canvas(800, height)
    canvas.disc(Point(50 + 100 * step, 150), 40, theme.GOLD)
    return canvas.drawing("board.png", f"Step {step}.")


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
        image = Image.frombytes("RGB", (400, 50), Random(seed).randbytes(60_000))
        return Drawing("noise.png", PALETTE.indexed(image), "Noise.")

    replay = animate(map(noise, range(30)), limit=200_000)
    assert len(replay.data) < 200_000
    assert 2 <= opened(replay).n_frames < 30


def test_one_frame_is_a_replay_and_none_is_not():
    assert opened(animate([frame(0)])).n_frames == 1
    with pytest.raises(ValueError, match="at least one frame"):
        animate([])


@pytest.mark.parametrize("width", [1600, 1240])
def test_each_frame_is_its_whole_picture_shrunk_as_it_grows_and_shortens(width):
    def picture(step, height):
        canvas = Canvas(width, height)
        canvas.text(Point(137 * step, 50 + 61 * step), f"Step {step}", Style(60))
        return canvas.drawing("board.png", "A step.")

    drawings = [picture(*it) for it in enumerate([620, 620, 930, 434, 434, 682])]
    image = opened(animate(drawings))
    for number, drawing in enumerate(drawings):
        whole = Image.new("RGB", (width, 930), theme.PANEL)
        whole.paste(drawing.image)
        whole = whole.resize(image.size, Image.Resampling.HAMMING, reducing_gap=1)
        image.seek(number)
        errors = ImageChops.difference(image.convert("RGB"), whole)
        assert max(most for _, most in errors.getextrema()) < 32
