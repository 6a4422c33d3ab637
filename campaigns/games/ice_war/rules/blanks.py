"""The blanks that several orders share."""

from collections.abc import Collection
from typing import Any

from campaigns.core.errors import Unreadable
from campaigns.core.orders.blanks import Number, OneOf, Surroundings, Word
from campaigns.core.orders.words import Words, quote
from campaigns.games.ice_war.model.chart import MISSILES, SYNONYMS, Kind
from campaigns.wargame.blanks import Offers

MOST_AT_ONCE = 600
_SINGULARS = {str(kind): kind for kind in Kind} | SYNONYMS
TYPE_NAMES = {f"{name}{s}": kind for name, kind in _SINGULARS.items() for s in ("", "s")}
MISSILE_NAMES = {name: kind for name, kind in TYPE_NAMES.items() if kind in MISSILES}
RESERVED = ("stack", "then", "attack")
"""Words that an order could not tell from a unit's name."""
_KEYWORDS = (*RESERVED, "from", "with", "and", *MISSILE_NAMES)


class AUnit(Word):
    def write(self, value: Any, keywords: Collection[str]) -> str:
        return quoted(value)


def quoted(id: str) -> str:
    return quote(id, _KEYWORDS)


def a_missile(offers: Offers = None) -> OneOf:
    return OneOf(
        "missile type", offers, among=MISSILE_NAMES, spellings=MISSILE_NAMES, shown="MISSILE"
    )


def read_count(words: Words, default: int = 1) -> int:
    """A number, if one comes next."""
    if not words.at_number:
        return default
    if not 1 <= (count := words.number("the count")) <= MOST_AT_ONCE:
        raise Unreadable(f"A count runs from 1 to {MOST_AT_ONCE}, not {count}.")
    return count


class Count(Number):
    def read(self, words: Words, around: Surroundings) -> Any:
        return read_count(words)
