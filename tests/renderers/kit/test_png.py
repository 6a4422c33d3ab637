import io
from random import Random

import pytest
from PIL import Image

from renderers.kit import png
from renderers.kit.palette import PALETTE


@pytest.mark.parametrize("small_enough", [png.SMALL_ENOUGH, 1])
@pytest.mark.parametrize("size", [(1, 1), (301, 256), (40, 777)])
def test_a_file_holds_its_image_exactly_whichever_library_packs_it(small_enough, size):
    noise = Random(0).randbytes(3 * size[0] * size[1])
    image = PALETTE.indexed(Image.frombytes("RGB", size, noise))
    data = png.encode(image, small_enough)
    Image.open(io.BytesIO(data)).verify()
    assert Image.open(io.BytesIO(data)).convert("RGB") == image.convert("RGB")
