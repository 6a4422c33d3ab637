"""The colours of a file, chosen in advance.

Choosing a palette for each picture takes longer than drawing it, and full colour takes longer
still. A renderer knows its colours, and a smooth edge only ever blends two of them.
"""

import math
from collections.abc import Iterable
from functools import cached_property

from PIL import Image

from renderers.kit import theme
from renderers.kit.theme import Colour

_ENTRIES = 256
_BLEND_STEPS = 24
# Pillow looks colours up at six bits a channel, so an entry this near could stand in for another.
_LEAST_DISTANCE = 8


class Palette:
    """Holds `inks` and `grounds` exactly, and spends the rest on each of them over each ground.

    Any other colour is drawn as its nearest entry, so name every colour that fills an area.
    Make a palette once, at module level: it gets quicker with use.
    """

    def __init__(self, inks: Iterable[Colour], grounds: Iterable[Colour]) -> None:
        self.grounds = tuple(dict.fromkeys(grounds))
        self.inks = tuple(dict.fromkeys([*self.grounds, *inks]))
        if len(self.inks) > _ENTRIES // 2:
            raise ValueError(f"{len(self.inks)} colours leave too few entries for smooth edges.")

    def extended(self, inks: Iterable[Colour] = (), grounds: Iterable[Colour] = ()) -> "Palette":
        return Palette([*self.inks, *inks], [*self.grounds, *grounds])

    def indexed(self, image: Image.Image) -> Image.Image:
        """At a byte a pixel."""
        return image.quantize(palette=self._entries, dither=Image.Dither.NONE)

    def blank(self, size: tuple[int, int]) -> Image.Image:
        """To paste `indexed` images on."""
        return self._entries.crop((0, 0, *size))

    @cached_property
    def _entries(self) -> Image.Image:
        holder = Image.new("P", (1, 1))
        holder.putpalette([part for colour in (*self.inks, *self._blends()) for part in colour])
        return holder

    def _blends(self) -> list[Colour]:
        wanted = dict.fromkeys(
            ground.mixed(ink, step / _BLEND_STEPS)
            for ground in self.grounds
            for ink in self.inks
            for step in range(1, _BLEND_STEPS)
        )
        samples = bytes(part for colour in wanted for part in colour)
        chosen = Image.frombytes("RGB", (len(wanted), 1), samples).quantize(
            _ENTRIES - len(self.inks), Image.Quantize.MAXCOVERAGE, kmeans=1
        )
        parts = chosen.getpalette() or []
        blends = (Colour(*parts[start : start + 3]) for start in range(0, len(parts), 3))
        return [
            blend
            for blend in blends
            if all(math.dist(blend, ink) >= _LEAST_DISTANCE for ink in self.inks)
        ]


def themed(sides: int) -> Palette:
    """The theme's colours and those of the first few sides. A board adds its terrain:

    >>> board = themed(sides=2).extended(grounds=[Colour.of("#d8e4f0"), Colour.of("#a05030")])
    """
    looks = [theme.side(index) for index in range(min(sides, len(theme.SIDE_COLOURS)))]
    return Palette(
        inks=[
            *(theme.RAISED, theme.RULE, theme.FAINT, theme.MUTED),
            *(theme.GOLD, theme.DANGER, theme.GOOD),
            *(ink for it in looks for ink in (it.colour, it.tint, it.shade, it.deep, it.light)),
        ],
        grounds=[theme.NIGHT, theme.PANEL, theme.INK],
    )


PALETTE = themed(len(theme.SIDE_COLOURS))
