"""A whole game as one animation."""

import io
from collections.abc import Iterable, Iterator
from itertools import groupby

from PIL import GifImagePlugin, Image

from campaigns.core.names import counted
from renderers import overview_drawing
from renderers.kit.alt import describe
from renderers.kit.drawing import Drawing
from renderers.kit.reel import Reel
from renderers.picture import Picture

MAX_BYTES = 8 * 2**20

_WIDTH = 800
_LEAST_WIDTH = 480
_WIDTH_STEP = 80
_RUNNING_TIME_MS = 60_000
_SHORTEST_FRAME_MS = 200
_LONGEST_FRAME_MS = 900
_LAST_FRAME_MS = 4000


def film(game_id: str, views: Iterable[object]) -> Picture:
    """A secret order changes nothing that the public sees, and gets no frame."""
    return animate(overview_drawing(game_id, view) for view, _ in groupby(views))


def animate(drawings: Iterable[Drawing], limit: int = MAX_BYTES) -> Picture:
    """A looping GIF of the drawings, under `limit` bytes, that lingers on the last.

    A game that would not fit is first drawn smaller, then loses frames evenly.
    """
    rest = iter(drawings)
    if not (last := next(rest, None)):
        raise ValueError("A replay needs at least one frame.")
    width = min(_WIDTH, last.image.width)
    reel = Reel(last.image, width)
    for last in rest:
        reel.add(last.image)
    whole = data = _gif(reel)
    while len(data) >= limit:
        share, count = 0.9 * limit / len(data), len(reel)
        if width > _LEAST_WIDTH:
            width = max(_LEAST_WIDTH, int(width * share) // _WIDTH_STEP * _WIDTH_STEP)
        elif count > 2:
            count = max(2, int(count * share))
        else:
            raise ValueError(f"No replay fits in {limit} bytes.")
        frames = _spread(whole, count)
        reel = Reel(next(frames), width)
        for frame in frames:
            reel.add(frame)
        data = _gif(reel)
    opening = f"A replay of the game in {counted(len(reel), 'frame')}. The last shows:"
    told = (f"{sentence.removesuffix('.')}." for sentence in last.alt.split(". "))
    return Picture("replay.gif", data, describe([opening, *told]))


def _gif(reel: Reel) -> bytes:
    pace = min(max(_RUNNING_TIME_MS // len(reel), _SHORTEST_FRAME_MS), _LONGEST_FRAME_MS)
    return reel.gif([pace] * (len(reel) - 1) + [_LAST_FRAME_MS])


def _spread(gif: bytes, count: int) -> Iterator[Image.Image]:
    """So many of its frames, evenly spaced, with the first and the last."""
    with GifImagePlugin.GifImageFile(io.BytesIO(gif)) as image:
        palette, last = image.copy(), image.n_frames - 1
        for step in range(count):
            image.seek(step * last // max(1, count - 1))
            yield image.convert("RGB").quantize(palette=palette, dither=Image.Dither.NONE)
