"""Finding, suggesting and telling apart the names of ships, places and nations."""

from collections.abc import Collection, Container, Iterable, Iterator, Sequence
from functools import cache
from itertools import count
from random import Random

from campaigns.core.names import MAX_NAME_LENGTH, find, fold, lookup
from campaigns.core.orders.words import Words
from campaigns.games.return_to_olympus.model.designs import Design
from campaigns.games.return_to_olympus.model.hulls import HullClass
from campaigns.games.return_to_olympus.model.tables import read_table

NAMES: dict[str, list[str]] = read_table("names")

_NUMERALS = {
    **{"M": 1000, "CM": 900, "D": 500, "CD": 400, "C": 100, "XC": 90, "L": 50, "XL": 40},
    **{"X": 10, "IX": 9, "V": 5, "IV": 4, "I": 1},
}
_LONGEST_NAME_IN_WORDS = 6
_MOST_SHARES = 12


def named(typed: str, names: Collection[str], what: str) -> str:
    """`find`, at no cost for a name that is already spelt right."""
    return typed if typed in names else find(typed, names, what)


def folded(names: Iterable[str]) -> set[str]:
    return {fold(name) for name in names}


def numbered(name: str, number: int) -> str:
    """
    >>> numbered("Owl", 1), numbered("Owl", 14)
    ('Owl', 'Owl XIV')
    """
    if number == 1:
        return name
    numeral = _roman(number)
    return f"{name[: MAX_NAME_LENGTH - len(numeral) - 1].rstrip()} {numeral}"


@cache
def _roman(number: int) -> str:
    numeral = ""
    for letters, value in _NUMERALS.items():
        times, number = divmod(number, value)
        numeral += letters * times
    return numeral


def distinct(name: str, *taken: Container[str]) -> str:
    """The name, with a numeral, or a higher one, if it is among the folded names `taken`.

    >>> distinct("Owl", {"owl"}), distinct("Owl IV", {"owl iv"})
    ('Owl II', 'Owl V')
    """
    stem, first = name.rpartition(" ")[0], 1
    if name.rpartition(" ")[2].strip("IVXL") == "" and stem:
        first = next((n for n in range(2, 90) if numbered(stem, n) == name), 1)
    spellings = (numbered(stem if first > 1 else name, number) for number in count(first))
    return next(each for each in spellings if all(fold(each) not in names for names in taken))


def blueprint_name(design: Design, taken: Iterable[str]) -> str:
    """A suggestion that tells its class."""
    names = NAMES["defenses" if design.defense else "designs"]
    return distinct(names[design.stats.size - 1], folded(taken))


def endless(names: Sequence[str], first_numeral: int = 1) -> Iterator[str]:
    return (numbered(name, number) for number in count(first_numeral) for name in names)


def untaken(names: Iterable[str], taken: Container[str]) -> Iterator[str]:
    """Those that are not among the folded names `taken`."""
    return (name for name in names if fold(name) not in taken)


def ship_names(nation_index: int, nations: int, afloat: int, seed: str) -> Iterator[str]:
    """Suggestions, shuffled so that a name does not tell how many hulls were laid down before it.

    Each nation draws first on its own share of the list, so that few names need a numeral.
    """
    names = NAMES["ships"]
    shares = min(nations, _MOST_SHARES)
    own = set(names[nation_index % shares :: shares])
    shuffled = sorted(Random(seed).sample(names, len(names)), key=lambda name: name not in own)
    # In a crowded galaxy the low numerals are all taken, and not worth searching.
    return endless(shuffled, first_numeral=1 + afloat // len(names))


def free_registry(hull_class: HullClass, defense: bool, serial: int, taken: Container[str]) -> str:
    code = "PD" if defense else hull_class.stats.code
    registries = (f"{code}-{number:02}" for number in count(serial))
    return next(untaken(registries, taken))


def regroup(words: Sequence[str], names: Collection[str]) -> list[str]:
    """Read a list in which names of several words may have been typed without quotes.

    >>> regroup(["swift", "justice", "Owl"], ["Owl", "Swift Justice"])
    ['Swift Justice', 'Owl']
    """
    if all(word in names or lookup(word, names) for word in words):
        return list(words)
    found, start = [], 0
    while start < len(words):
        name, length = words[start], 1
        for size in range(min(_LONGEST_NAME_IN_WORDS, len(words) - start), 0, -1):
            if match := lookup(" ".join(words[start : start + size]), names):
                name, length = match, size
                break
        found.append(name)
        start += length
    return found


def spelt_out(typed: Sequence[str], names: Collection[str]) -> list[str]:
    """The names in a list. Commas do not outlive reading, and "and" may be part of a name.

    >>> spelt_out(["owl Swift Justice", "Lark"], ["Owl", "Lark", "Swift Justice"])
    ['Owl', 'Swift Justice', 'Lark']
    >>> spelt_out(["Fire", "Ice"], ["Fire and Ice"])
    ['Fire and Ice']
    """

    def is_known(name: str) -> bool:
        return name in names or lookup(name, names) is not None

    def parted(text: str) -> list[str]:
        parts = [it for it in regroup(Words(text).rest(), names) if fold(it) != "and"]
        return parts if 2 * sum(map(is_known, parts)) > len(parts) else [text]

    if all(map(is_known, typed)):
        return list(typed)
    if is_known(whole := " and ".join(typed)):
        return [whole]
    return [name for text in typed for name in ([text] if is_known(text) else parted(text))]
