"""What a player's screen adds to a picture of the map: an offer, a draft and private marks."""

import re
from dataclasses import dataclass, replace

from campaigns.core.events import BOARD, Subject
from campaigns.core.menus import Menu
from campaigns.wargame.hexes import Hex

WHOLE_MAP = Subject("board", "all")
"""Every hex, where `BOARD` leaves out the empty ground round the position."""

_HEX = re.compile(r"\b([0-9]{4})u?\b")
_COLUMN = re.compile(r"^Column ([0-9]{2})$")


@dataclass(frozen=True, slots=True)
class Arrow:
    start: Hex
    end: Hex
    label: str = ""
    """A few letters for its end, such as the mover's id or the odds."""
    via: tuple[Hex, ...] = ()
    """The hexes between, if it is not to run straight."""

    @property
    def hexes(self) -> tuple[Hex, ...]:
        return (self.start, *self.via, self.end)


@dataclass(frozen=True, slots=True)
class Mark:
    hex: Hex
    label: str
    """A letter, or a number up to 99."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Markup(Subject):
    """Another subject, written on. The picture is framed on the offer and the draft."""

    kind: str = "markup"
    over: Subject = BOARD
    hexes: tuple[Hex, ...] = ()
    """On offer, and so numbered large."""
    columns: tuple[int, ...] = ()
    """On offer, where there are too many hexes for one list."""
    moves: tuple[Arrow, ...] = ()
    attacks: tuple[Arrow, ...] = ()
    marks: tuple[Mark, ...] = ()

    @classmethod
    def of(cls, subject: Subject) -> "Markup":
        return subject if isinstance(subject, Markup) else cls(over=subject)


def showing_offer(menu: Menu) -> Menu:
    """The menu, with a picture of whichever hexes and columns its choices name."""
    named = [found for choice in menu.choices if (found := _HEX.findall(choice.value))]
    columns = tuple(int(word) for it in menu.choices for word in _COLUMN.findall(it.label))
    subject = menu.picture or BOARD
    # A list of units may name a stack by its hex, and is still about the whole position.
    fewest = len(menu.choices) / 2 if subject == BOARD else 0
    if not columns and len(named) <= fewest:
        return menu
    hexes = tuple(dict.fromkeys(Hex.parse(word) for words in named for word in words))
    return replace(menu, picture=replace(Markup.of(subject), hexes=hexes, columns=columns))
