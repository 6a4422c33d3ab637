"""What every game's pictures must satisfy."""

import io
from itertools import combinations

from PIL import Image

from renderers.hexboard.grid import PHONE_WIDTH
from renderers.kit.drawing import Drawing


def encoded(picture):
    return picture.picture() if isinstance(picture, Drawing) else picture


def opened(picture):
    return Image.open(io.BytesIO(encoded(picture).data))


def written(canvas):
    return [text for text, _ in canvas.lettering]


def assert_legible(canvas):
    """No text lies over other text, or runs off the picture."""
    assert canvas.lettering
    assert [it for it in canvas.lettering if not canvas.bounds.encloses(it.box)] == []
    pairs = combinations(canvas.lettering, 2)
    assert [(one, other) for one, other in pairs if one.box.overlaps(other.box)] == []


def assert_postable(picture, kibibytes=300):
    picture = encoded(picture)
    image = opened(picture)
    assert image.format == "PNG"
    assert image.width >= 4 * PHONE_WIDTH
    assert picture.filename.isascii()
    assert len(picture.data) <= kibibytes * 1024
    assert 0 < len(picture.alt.encode("utf-16-le")) // 2 <= 1024
