"""A picture made of strips, so that those which have not changed are not drawn again."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from renderers.kit.canvas import Canvas, Lettering
from renderers.kit.geometry import Box
from renderers.kit.palette import Palette


class Strip(NamedTuple):
    """A finished canvas in a palette's colours, which takes a quarter of the room in a cache."""

    image: Image.Image
    lettering: Sequence[Lettering]

    @classmethod
    def of(cls, canvas: Canvas, palette: Palette) -> "Strip":
        return cls(canvas.indexed(palette), canvas.lettering)

    @property
    def nbytes(self) -> int:
        return self.image.width * self.image.height

    @property
    def bounds(self) -> Box:
        return Box(0, 0, *self.image.size)


def joined(strips: Sequence[Strip]) -> Strip:
    """From the top down. They share one width and one palette."""
    first, *rest = strips
    width, top = first.image.size
    image = first.image.crop((0, 0, width, sum(strip.image.height for strip in strips)))
    lettering = list(first.lettering)
    for strip in rest:
        image.paste(strip.image, (0, top))
        lettering += [it.moved(0, top) for it in strip.lettering]
        top += strip.image.height
    return Strip(image, lettering)
