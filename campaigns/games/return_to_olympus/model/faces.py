"""How a nation presents itself. All of it is public, and none of it affects play."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

Colour = StrEnum("Colour", "BLUE AMBER GREEN PINK YELLOW INDIGO ORANGE SILVER")
Emblem = StrEnum(
    "Emblem", "TRIANGLE SQUARE STAR DIAMOND CROSS RING CRESCENT HOURGLASS BOLT CHEVRON BARS"
)
LONGEST = {"leader": 60, "motto": 100, "factbook": 600}
LONGEST_DESCRIPTION = 300
_COLOURS, _EMBLEMS = tuple(Colour), tuple(Emblem)


class Look(NamedTuple):
    colour: Colour
    emblem: Emblem | None
    """None stands for the nation's number, once the pairs have run out."""


@dataclass(frozen=True, slots=True)
class Face:
    colour: Colour | None = None
    emblem: Emblem | None = None
    leader: str = ""
    motto: str = ""
    factbook: str = ""

    def look(self, index: int) -> Look:
        """What has not been chosen follows from the nation's place in the list."""
        usual = _EMBLEMS[index % len(_EMBLEMS)] if index < len(_COLOURS) * len(_EMBLEMS) else None
        return Look(self.colour or _COLOURS[index % len(_COLOURS)], self.emblem or usual)


def why_taken(wanted: Look, now: Look | None, others: Collection[Look]) -> str | None:
    """Nations differ in colour and in emblem for as long as there are enough, and then in one."""
    for place, choices in enumerate((_COLOURS, _EMBLEMS)):
        used = {look[place] for look in others}
        is_new = now is None or wanted[place] != now[place]
        if is_new and wanted[place] in used and not used.issuperset(choices):
            return f"Another nation has {wanted[place]}."
    if wanted.emblem and wanted in others:
        return f"Another nation has the {wanted.colour} {wanted.emblem}."
    return None


def newcomers_face(index: int, others: Collection[Look]) -> Face:
    """It is blank, unless another nation has chosen the look that would have been its own."""
    if not why_taken(Face().look(index), None, others):
        return Face()
    looks = (Look(colour, emblem) for colour in _COLOURS for emblem in _EMBLEMS)
    return next((Face(*look) for look in looks if not why_taken(look, None, others)), Face())
