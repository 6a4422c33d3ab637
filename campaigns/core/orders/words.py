"""The words of an order. Every blank is read through `Words`."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from campaigns.core.errors import Unreadable
from campaigns.core.names import find, fold, shorten, straighten_quotes

MAX_ORDER_LENGTH = 1000

_QUOTED = r'"(?:[^"]|"")*"'
_WORD = re.compile(rf'{_QUOTED}|[^\s",]+|"')
_ORDER = re.compile(rf"(?:{_QUOTED}|[^;#]|(?<=\S)#)+|(?P<comment>#.*)")
_BARE_WORD = re.compile(r'[^\s",;#:]+')
_CODE_FENCE = re.compile(r"\s*```\w*\s*")
_SEAT_PREFIX = re.compile(rf'({_QUOTED}|[^":]+?)\s*:\s*(.*)')


class _Word(NamedTuple):
    text: str
    quoted: bool
    start: int


def quote(name: str, keywords: Iterable[str] = ()) -> str:
    """Write a name so that it reads back as one word, and never as one of `keywords`.

    >>> print(quote("Owl"), quote("Swift Justice"), quote("At", ["at"]))
    Owl "Swift Justice" "At"
    """
    name = straighten_quotes(name)
    if _BARE_WORD.fullmatch(name) and fold(name) not in map(fold, keywords):
        return name
    return always_quote(name)


def always_quote(name: str) -> str:
    return '"' + straighten_quotes(name).replace('"', '""') + '"'


def typed_lines(text: str) -> list[str]:
    """Lines as people paste them, less curly quotes, hard spaces and Discord's code fences."""
    lines = straighten_quotes(text).replace("\N{NO-BREAK SPACE}", " ").splitlines()
    return ["" if _CODE_FENCE.fullmatch(line) else line for line in lines]


def order_lines(text: str) -> Iterator[tuple[int, str]]:
    """Each order in a pasted text, with its line number. `;` parts orders; `#` starts a comment."""
    for number, line in enumerate(typed_lines(text), start=1):
        for part in _ORDER.finditer(line):
            if not part["comment"] and (order := part[0].strip()):
                yield number, order


def split_seat(line: str) -> tuple[str | None, str]:
    """
    >>> split_seat("New Athens: move Owl to Delos"), split_seat("resolve")
    (('New Athens', 'move Owl to Delos'), (None, 'resolve'))
    """
    if len(line) <= MAX_ORDER_LENGTH and (found := _SEAT_PREFIX.fullmatch(line)):
        return " ".join(Words(found[1]).rest()), found[2]
    return None, line


def _word(found: re.Match[str]) -> _Word:
    word = found[0]
    if word == '"':
        raise Unreadable("A quotation mark is opened and never closed.")
    is_quoted = word[0] == '"'
    return _Word(word[1:-1].replace('""', '"') if is_quoted else word, is_quoted, found.start())


class Words:
    """A cursor over one order. A quoted word is always a name, never a keyword.

    >>> words = Words('BUILD Lancer at New Athens name "Swift Justice"')
    >>> words.keyword(["build", "move"], "order"), words.name("a blueprint", until=["at"])
    ('build', 'Lancer')
    >>> words.accept("at"), words.name("a planet", until=["name"])
    (True, 'New Athens')
    """

    def __init__(self, order: str) -> None:
        if len(order) > MAX_ORDER_LENGTH:
            raise Unreadable(f"An order may have {MAX_ORDER_LENGTH} characters.")
        self._order = straighten_quotes(order)
        self._words = [_word(found) for found in _WORD.finditer(self._order)][::-1]

    def __bool__(self) -> bool:
        """Whether any word is left."""
        return bool(self._words)

    def at(self, *keywords: str) -> bool:
        """Whether one of the keywords comes next."""
        if not self._words or self._words[-1].quoted:
            return False
        return fold(self._words[-1].text) in map(fold, keywords)

    @property
    def at_number(self) -> bool:
        return self.at_like(r"[+-]?[0-9]{1,9}")

    def at_like(self, pattern: str) -> bool:
        return bool(self._words and re.fullmatch(pattern, self._words[-1].text))

    def accept(self, *keywords: str) -> bool:
        """Step over the next word if it is one of the keywords."""
        if found := self.at(*keywords):
            self._words.pop()
        return found

    def expect(self, keyword: str, *other_spellings: str) -> None:
        if not self.accept(keyword, *other_spellings):
            raise self._expected(f'"{keyword}"')

    def word(self, what: str) -> str:
        if not self._words:
            raise self._expected(what)
        return self._words.pop().text

    def keyword(self, keywords: Iterable[str], what: str) -> str:
        """One of `keywords`. `light-cruiser` may also be typed as two words."""
        known = list(keywords)
        first = self.word(f"the {what}")
        if self._words and not self._words[-1].quoted and fold(self._words[-1].text):
            both = fold(f"{first} {self._words[-1].text}")
            for keyword in known:
                if fold(keyword) == both:
                    self._words.pop()
                    return keyword
        return find(first, known, what)

    def number(self, what: str) -> int:
        if not self.at_number:
            raise self._expected(f"a number for {what}")
        return int(self._words.pop().text)

    def count(self, until: Iterable[str]) -> int | None:
        """A number before a name, as in `3 Picket`. If it is quoted or alone, it is the name."""
        if not self.at_number or self._words[-1].quoted:
            return None
        number = self._words.pop()
        if self._words and not self.at(*until):
            return int(number.text)
        self._words.append(number)
        return None

    def name(self, what: str, until: Iterable[str] = ()) -> str:
        """A quoted name, or the bare words up to the next of the keywords `until`."""
        if self._words and self._words[-1].quoted:
            return self._words.pop().text
        stops = tuple(until)
        parts = [self.word(what)]
        while self._words and not self._words[-1].quoted and not self.at(*stops):
            parts.append(self._words.pop().text)
        return " ".join(parts)

    def passage(self, what: str, until: Iterable[str] = ()) -> str:
        """Words in quotes, or else the rest of the order as it was typed.

        >>> Words('"No," we say, "never"').passage("a motto")
        '"No," we say, "never"'
        """
        if not self._words:
            raise self._expected(what)
        first = self._words.pop()
        if first.quoted and (not self._words or self.at(*until)):
            return first.text
        self._words.clear()
        return self._order[first.start :]

    def rest(self) -> list[str]:
        return [self._words.pop().text for _ in range(len(self._words))]

    def end(self) -> None:
        if self._words:
            raise self._expected("the end of the order")

    def _expected(self, what: str) -> Unreadable:
        if not self._words:
            return Unreadable(f"The order ends where {what} should follow.")
        return Unreadable(f'Expected {what}, but found "{shorten(self._words[-1].text)}".')
