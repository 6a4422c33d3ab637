"""A whole game as one animation."""

import io
import math
from collections.abc import Iterable, Iterator, Sequence

from PIL import GifImagePlugin, Image, ImageChops

from campaigns.core.names import counted
from renderers import overview
from renderers.kit import theme
from renderers.kit.alt import describe
from renderers.picture import Picture

MAX_BYTES = 8 * 2**20

_WIDTH = 800
_LEAST_WIDTH = 480
_MOST_FRAMES = 400
_MOST_PIXELS = 120_000_000
_UNCHANGED = 255
_PALETTE_SAMPLES = 6
_RUNNING_TIME_MS = 60_000
_SHORTEST_FRAME_MS = 200
_LONGEST_FRAME_MS = 900
_LAST_FRAME_MS = 4000


def film(game_id: str, views: Iterable[object]) -> Picture:
    return animate(overview(game_id, view) for view in views)


def animate(frames: Iterable[Picture], limit: int = MAX_BYTES) -> Picture:
    """A looping GIF of the frames, under `limit` bytes, that lingers on the last.

    A game that would not fit is first drawn smaller, then loses frames evenly.
    """
    pictures = list(frames)
    if not pictures:
        raise ValueError("A replay needs at least one frame.")
    shown = _spread(pictures, _MOST_FRAMES)
    tallness = max(height / width for width, height in (_open(each).size for each in shown))
    width = min(_WIDTH, int(math.sqrt(_MOST_PIXELS / len(shown) / tallness)))
    while len(data := _gif(shown, (width, math.ceil(width * tallness)))) >= limit:
        share = 0.9 * limit / len(data)
        if width > _LEAST_WIDTH:
            width = max(_LEAST_WIDTH, int(width * share))
        elif len(shown) > 2:
            shown = _spread(shown, max(2, int(len(shown) * share)))
        else:
            raise ValueError(f"No replay fits in {limit} bytes.")
    opening = f"A replay of the game in {counted(len(shown), 'frame')}. The last shows:"
    last = (f"{sentence.removesuffix('.')}." for sentence in shown[-1].alt.split(". "))
    return Picture("replay.gif", data, describe([opening, *last]))


def _spread(pictures: Sequence[Picture], most: int) -> Sequence[Picture]:
    """Up to `most`, evenly spaced, with the first and the last."""
    if len(pictures) <= most:
        return pictures
    return [pictures[step * (len(pictures) - 1) // (most - 1)] for step in range(most)]


def _open(picture: Picture) -> Image.Image:
    return Image.open(io.BytesIO(picture.data))


def _fitted(picture: Picture, size: tuple[int, int]) -> Image.Image:
    image = _open(picture).convert("RGB")
    height = round(image.height * size[0] / image.width)
    frame = Image.new("RGB", size, theme.PANEL)
    frame.paste(image.resize((size[0], height), Image.Resampling.HAMMING, reducing_gap=1))
    return frame


def _indexed(pictures: Sequence[Picture], size: tuple[int, int]) -> Iterator[Image.Image]:
    """The frames in one palette, so that what does not change costs nothing and never flickers."""
    width, height = size
    samples = _spread(pictures, _PALETTE_SAMPLES)
    strip = Image.new("RGB", (width, height * len(samples)))
    for number, picture in enumerate(samples):
        strip.paste(_fitted(picture, size), (0, height * number))
    palette = strip.quantize(_UNCHANGED, Image.Quantize.FASTOCTREE)
    for picture in pictures:
        yield _fitted(picture, size).quantize(palette=palette, dither=Image.Dither.NONE)


def _gif(pictures: Sequence[Picture], size: tuple[int, int]) -> bytes:
    pace = min(max(_RUNNING_TIME_MS // len(pictures), _SHORTEST_FRAME_MS), _LONGEST_FRAME_MS)
    durations = [pace] * (len(pictures) - 1) + [_LAST_FRAME_MS]
    chunks: list[bytes] = []
    before = None
    # `Image.save` would hold every frame until the last, and this holds two.
    for frame, duration in zip(_indexed(pictures, size), durations, strict=True):
        indices = Image.frombytes("L", size, frame.tobytes())
        if before is None:
            frame.putpalette(bytes(frame.getpalette() or ()).ljust(3 * 256, b"\0"))
            chunks += GifImagePlugin.getheader(frame, info={"loop": 0})[0]
        changed, corner = _changes(before, indices)
        chunks += GifImagePlugin.getdata(
            changed, corner, duration=duration, transparency=_UNCHANGED, disposal=1
        )
        before = indices
    return b"".join([*chunks, b";"])


def _changes(before: Image.Image | None, now: Image.Image) -> tuple[Image.Image, tuple[int, int]]:
    """The part of a frame that differs from the last, and where it goes."""
    if before is None:
        return now, (0, 0)
    difference = ImageChops.difference(before, now)
    box = difference.getbbox() or (0, 0, 1, 1)
    changed = now.crop(box)
    changed.paste(_UNCHANGED, mask=difference.crop(box).point(lambda step: 0 if step else 255))
    return changed, box[:2]
