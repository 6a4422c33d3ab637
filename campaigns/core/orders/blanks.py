"""What may stand in an order: how it is read and written, and which values are on offer."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from enum import EnumType
from functools import cache
from typing import Any, NamedTuple

from campaigns.core.errors import Unreadable
from campaigns.core.names import MAX_NAME_LENGTH, fold, new_name, new_text, shorten
from campaigns.core.orders.words import Words, always_quote, quote

Filled = Mapping[str, Any]
"""The values of an order's blanks so far, by name."""


@dataclass(frozen=True, slots=True)
class Offer:
    """A value for a blank, with words for the player. A bare value may stand for one."""

    value: Any
    label: str = ""
    detail: str = ""
    weight: float = 1
    """How likely random play is to take it, beside the blank's other offers."""


class Surroundings(NamedTuple):
    stops: tuple[str, ...]
    """The keywords that may follow the blank."""
    filled: Filled


def call_with(function: Callable[..., Any], filled: Filled, *first: object) -> Any:
    """Its further parameters name the blanks whose values it wants."""
    return function(*first, *(filled[name] for name in _parameters(function)[len(first) :]))


@cache
def _parameters(function: Callable[..., Any]) -> tuple[str, ...]:
    return tuple(inspect.signature(function).parameters)


@dataclass(frozen=True, eq=False)
class Blank(ABC):
    what: str
    """As refusals and prompts name it: "a planet"."""
    offers: Callable[..., Iterable[Any]] | None = None
    """Given the context, then any earlier blanks that it names (or `cls`), the values to try."""
    _: KW_ONLY
    sure: bool = False
    """Each offer is known to lead to a legal order, which spares the check."""
    shown: str = ""
    """How help writes it, if not as its field's name in capitals."""

    @abstractmethod
    def read(self, words: Words, around: Surroundings) -> Any: ...

    def write(self, value: Any, keywords: Collection[str]) -> str:
        return str(value)

    def plain(self, value: Any) -> str:
        """The value as a player says it, without quotes."""
        return str(value)

    def help(self, name: str) -> str:
        return self.shown or name.upper()

    def is_next(self, words: Words, around: Surroundings) -> bool:
        """Asked where the blank may be left out."""
        return bool(words) and not words.at(*around.stops)

    @property
    def keywords(self) -> tuple[str, ...]:
        """The words that always begin it, and so end a name before it."""
        return ()

    def offered(self, context: Any, filled: Filled) -> Iterable[Any]:
        return call_with(self.offers, filled, context) if self.offers else ()


class Word(Blank):
    """One word, such as a unit's id. It is kept as typed, for the rule to look up."""

    def read(self, words: Words, around: Surroundings) -> Any:
        return words.word(self.what)

    def write(self, value: Any, keywords: Collection[str]) -> str:
        return quote(value, keywords)


class Name(Blank):
    """The name of something in the game, in as many words as it has."""

    def read(self, words: Words, around: Surroundings) -> Any:
        return words.name(self.what, until=around.stops)

    def write(self, value: Any, keywords: Collection[str]) -> str:
        return quote(value)


@dataclass(frozen=True, eq=False)
class FreeText(Name):
    """A name that the player makes up. Its offers are only suggestions."""

    of: str = field(kw_only=True)
    """What it names: "ship"."""
    limit: int = field(default=MAX_NAME_LENGTH, kw_only=True)

    def read(self, words: Words, around: Surroundings) -> Any:
        return new_name(super().read(words, around), self.of)


@dataclass(frozen=True, eq=False)
class Passage(FreeText):
    """A player's own words, with their punctuation."""

    of: str = field(default="", kw_only=True)

    def read(self, words: Words, around: Surroundings) -> Any:
        return new_text(words.passage(self.what, around.stops), self.what, self.limit)

    def write(self, value: Any, keywords: Collection[str]) -> str:
        return always_quote(value)

    def help(self, name: str) -> str:
        return '"TEXT"'


@dataclass(frozen=True, eq=False)
class Number(Blank):
    within: range | None = field(default=None, kw_only=True)

    def read(self, words: Words, around: Surroundings) -> Any:
        number = words.number(self.what)
        if self.within and number not in self.within:
            least, most = self.within[0], self.within[-1]
            raise Unreadable(f"Give from {least} to {most} for {self.what}, not {number}.")
        return number

    def is_next(self, words: Words, around: Surroundings) -> bool:
        return words.at_number


@dataclass(frozen=True, eq=False)
class OneOf(Blank):
    """One of a fixed set of keywords, all of which are offered unless `offers` says otherwise.

    Its `what` takes no article, and may name earlier blanks: "policy for {topic}".
    """

    among: Iterable[str] | Callable[..., Iterable[str]] = field(kw_only=True)
    """The keywords, or a function from earlier blanks to them."""
    spellings: Mapping[str, str] = field(default_factory=dict, kw_only=True)
    """Other words for them."""

    def read(self, words: Words, around: Surroundings) -> Any:
        known = {str(one): one for one in self._among(around.filled)} | dict(self.spellings)
        return known[words.keyword(known, self.what.format_map(around.filled))]

    def help(self, name: str) -> str:
        return self.shown or "|".join(self._fixed) or name.upper()

    def is_next(self, words: Words, around: Surroundings) -> bool:
        # Where nothing else could follow, a wrong word is taken for a slip, and gets a suggestion.
        return words.at(*self.keywords) if around.stops else bool(words)

    @property
    def keywords(self) -> tuple[str, ...]:
        spelt = (*self._fixed, *self.spellings)
        return tuple(dict.fromkeys([*spelt, *(fold(one).split()[0] for one in spelt)]))

    def offered(self, context: Any, filled: Filled) -> Iterable[Any]:
        return super().offered(context, filled) if self.offers else self._among(filled)

    @property
    def _fixed(self) -> tuple[str, ...]:
        return () if _is_function(self.among) else tuple(self._among({}))

    def _among(self, filled: Filled) -> Any:
        among: Any = self.among
        return call_with(among, filled) if _is_function(among) else among


def _is_function(among: object) -> bool:
    return callable(among) and not isinstance(among, EnumType)


@dataclass(frozen=True, eq=False)
class Flag(Blank):
    """True if the word `what` is there."""

    spellings: tuple[str, ...] = field(default=(), kw_only=True)

    def read(self, words: Words, around: Surroundings) -> Any:
        return bool(words.keyword(self.keywords, "word"))

    def write(self, value: Any, keywords: Collection[str]) -> str:
        return self.what

    def plain(self, value: Any) -> str:
        return self.what

    def help(self, name: str) -> str:
        return self.what

    def is_next(self, words: Words, around: Surroundings) -> bool:
        return words.at(*self.keywords)

    @property
    def keywords(self) -> tuple[str, ...]:
        return (self.what, *self.spellings)

    def offered(self, context: Any, filled: Filled) -> Iterable[Any]:
        return super().offered(context, filled) if self.offers else [True]


class Several(Blank):
    """A tuple of one or more of `item`, which are offered one at a time.

    With `whole`, each of the item's offers is a whole tuple, such as a path.
    With `distinct`, none may be named twice, and "and" may stand between them.
    Only with `repeats` is a value offered again once it has been taken.
    """

    def __init__(
        self, item: Blank, *, whole: bool = False, distinct: bool = False, repeats: bool = False
    ) -> None:
        super().__init__(item.what, item.offers, sure=item.sure, shown=item.shown)
        self.item, self.whole, self.distinct, self.repeats = item, whole, distinct, repeats

    def read(self, words: Words, around: Surroundings) -> Any:
        items = [self.item.read(words, around)]
        while self.item.is_next(words, around):
            if self.distinct:
                words.accept("and")
            items.append(self.item.read(words, around))
            if self.distinct and fold(str(items[-1])) in (fold(str(it)) for it in items[:-1]):
                noun = self.what.split()[-1]
                twice = shorten(str(items[-1]))
                raise Unreadable(f"{twice} is named twice. Name each {noun} once.")
        return tuple(items)

    def write(self, value: Any, keywords: Collection[str]) -> str:
        reserved = (*keywords, "and") if self.distinct else keywords
        return " ".join(self.item.write(one, reserved) for one in value)

    def plain(self, value: Any) -> str:
        return " ".join(map(self.item.plain, value))

    def help(self, name: str) -> str:
        one = self.item.help(name.removesuffix("s"))
        return f"{one} [{one} ...]"

    def offered(self, context: Any, filled: Filled) -> Iterator[Offer]:
        for offer in map(as_offer, self.item.offered(context, filled)):
            yield offer if self.whole else replace(offer, value=(offer.value,))


def as_offer(offered: Any) -> Offer:
    return offered if isinstance(offered, Offer) else Offer(offered)


def weighed(offers: Iterable[Offer], weight: Callable[[Any], float]) -> Iterator[Offer]:
    return (replace(offer, weight=weight(offer.value)) for offer in offers)
