"""The blanks of hex games. Ids are kept as typed, for a rule to look up in a view."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import Any

from campaigns.core.orders.blanks import Blank, Several, Surroundings, Word
from campaigns.core.orders.words import Words, quote
from campaigns.wargame.hexes import Hex

Offers = Callable[..., Iterable[Any]] | None


@dataclass(frozen=True, eq=False)
class AHex(Blank):
    what: str = "a hex"

    def read(self, words: Words, around: Surroundings) -> Any:
        return Hex.parse(words.word(self.what))

    def help(self, name: str) -> str:
        return self.shown or "HEX"


class Target(Blank):
    """A unit or a hex, or several words such as `O1 treads`."""

    def read(self, words: Words, around: Surroundings) -> Any:
        parts = [words.word(self.what)]
        while self.is_next(words, around):
            parts.append(words.word(self.what))
        return " ".join(" ".join(parts).split())

    def write(self, value: Any, keywords: Collection[str]) -> str:
        return " ".join(quote(word, keywords) for word in value.split(" "))


def a_path(offers: Offers = None, *, sure: bool = False) -> Several:
    """Every hex entered, or only the last: the way is then chosen from public facts."""
    return Several(AHex(offers=offers, sure=sure), whole=True)


def some_units(offers: Offers = None, *, sure: bool = False) -> Several:
    return Several(Word("a unit", offers, sure=sure, shown="UNIT"), distinct=True)
