"""The orders that every wargame has. Ids are kept as typed, for `apply` to look up in a view."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TypeVar

from campaigns.core.errors import Unreadable
from campaigns.core.names import fold, shorten
from campaigns.core.orders.words import Words, quote
from campaigns.wargame.hexes import Hex, labels

MOVE_NOTATION = "move UNIT HEX [HEX ...]"
ATTACK_NOTATION = "attack TARGET with UNIT [UNIT ...]"

Order = TypeVar("Order")


@dataclass(frozen=True, slots=True)
class Move:
    unit: str
    path: tuple[Hex, ...]
    """Every hex entered, or only the last: the way is then chosen from public facts."""

    @classmethod
    def read(cls, words: Words) -> "Move":
        unit = words.word("a unit")
        words.accept("to")
        return cls(unit, read_hexes(words))

    def __str__(self) -> str:
        return f"move {quote(self.unit)} {labels(self.path)}"


@dataclass(frozen=True, slots=True)
class Attack:
    target: str
    """A unit or a hex, or several words such as `O1 treads`."""
    units: tuple[str, ...]

    @classmethod
    def read(cls, words: Words) -> "Attack":
        target = [words.word("a target")]
        while words and not words.at("with"):
            target.append(words.word("a target"))
        words.expect("with")
        return cls(" ".join(" ".join(target).split()), read_units(words))

    def __str__(self) -> str:
        target = (quote(word, ["with"]) for word in self.target.split(" "))
        units = (quote(unit, ["and"]) for unit in self.units)
        return " ".join(["attack", *target, "with", *units])


@dataclass(frozen=True, slots=True)
class Done:
    @classmethod
    def read(cls, words: Words) -> "Done":
        return cls()

    def __str__(self) -> str:
        return "done"


def read_order(text: str, readers: Mapping[str, Callable[[Words], Order]]) -> Order:
    """Give the words after the verb to that verb's reader, which must use them all.

    >>> print(read_order("MOVE t1 to 0503, 0504", {"move": Move.read, "done": Done.read}))
    move t1 0503 0504
    """
    words = Words(text)
    order = readers[words.keyword(readers, "order")](words)
    words.end()
    return order


def read_hex(words: Words) -> Hex:
    return Hex.parse(words.word("a hex"))


def read_hexes(words: Words, until: tuple[str, ...] = ()) -> tuple[Hex, ...]:
    """One or more, up to the end or to one of the keywords `until`."""
    hexes = [read_hex(words)]
    while words and not words.at(*until):
        hexes.append(read_hex(words))
    return tuple(hexes)


def read_units(words: Words, until: tuple[str, ...] = ()) -> tuple[str, ...]:
    """One or more different ids, up to the end or to one of the keywords `until`."""
    units = [words.word("a unit")]
    while words and not words.at(*until):
        words.accept("and")
        unit = words.word("a unit")
        if fold(unit) in map(fold, units):
            raise Unreadable(f"{shorten(unit)} is named twice. Name each unit once.")
        units.append(unit)
    return tuple(units)
