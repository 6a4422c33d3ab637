"""PNG files of images that are already in a palette's colours."""

import io
import struct

from isal import isal_zlib
from PIL import Image, PngImagePlugin

SMALL_ENOUGH = 300 * 1024
"""For a board, which is posted after every move."""

_QUICKEST = 2
# Pillow's slower levels, and each one's file beside the quickest. The last takes twice the time.
_EFFORTS = {3: 0.95, 4: 0.87, 5: 0.83}
_ROWS_AT_ONCE = 256
_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_DEPTH, _INDEXED = 8, 3


def encode(image: Image.Image, small_enough: int = SMALL_ENOUGH) -> bytes:
    """With the least effort that makes the file small enough, or else the most."""
    png = _quickly(image)
    promising = [it for it, share in _EFFORTS.items() if len(png) * share <= small_enough]
    for effort in promising or [max(_EFFORTS)]:
        if len(png) > small_enough:
            png = _by_pillow(image, effort)
    return png


def _quickly(image: Image.Image) -> bytes:
    """ISA-L packs as tightly as Pillow's quickest level, in a fifth of the time."""
    packer, packed = isal_zlib.compressobj(_QUICKEST), []
    for top in range(0, image.height, _ROWS_AT_ONCE):
        # Each row starts with a zero, which says that it is not filtered.
        rows = image.crop((-1, top, image.width, min(top + _ROWS_AT_ONCE, image.height)))
        packed.append(packer.compress(rows.tobytes()))
    chunks = {
        b"IHDR": struct.pack(">IIBB3x", *image.size, _DEPTH, _INDEXED),
        b"PLTE": bytes(image.getpalette() or ()),
        b"IDAT": b"".join([*packed, packer.flush()]),
        b"IEND": b"",
    }
    file = io.BytesIO()
    file.write(_SIGNATURE)
    for kind, data in chunks.items():
        PngImagePlugin.putchunk(file, kind, data)
    return file.getvalue()


def _by_pillow(image: Image.Image, effort: int) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=effort)
    return file.getvalue()
