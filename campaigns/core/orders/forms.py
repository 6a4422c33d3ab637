"""An order's pattern: its verb, then its blanks, each perhaps after a joining word.

| In a pattern | Means |
|---|---|
| `colonize|colonise` | Spellings of a verb or joining word. The first is printed. |
| `with {ship}` | The joining word is required |
| `at? {hex}` | It is printed, but may be left out |
| `(to) {hex}` | It is accepted, but not printed |
| `[pay {pay}]` | The whole part may be left out. Such parts in a row come in any order. |
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import Any

from campaigns.core.orders.blanks import Blank, Filled, Surroundings
from campaigns.core.orders.words import Words

_PART = re.compile(
    r" (?P<optional>\[)?(?:(?P<silent>\()?(?P<joint>[\w|-]+)(?P<loose>[?)])? )?\{(?P<name>\w+)\}\]?"
)
_ANYTHING = ""
"""Among a blank's stops, it says that more follows, which no keyword announces."""


@dataclass(frozen=True, slots=True)
class Part:
    name: str
    blank: Blank
    optional: bool
    joints: tuple[str, ...]
    needs_joint: bool
    printed_joint: str
    stops: tuple[str, ...] = ()

    @property
    def is_clause(self) -> bool:
        """Its joining word is what tells that it is there."""
        return self.optional and self.needs_joint

    @property
    def openers(self) -> tuple[str, ...]:
        return self.joints if self.needs_joint else (*self.joints, *self.blank.keywords)

    def is_next(self, words: Words, filled: Filled) -> bool:
        if words.at(*self.joints) or self.needs_joint:
            return words.at(*self.joints)
        return self.blank.is_next(words, Surroundings(self.stops, filled))

    def read(self, words: Words, filled: Filled) -> Any:
        if self.needs_joint:
            words.expect(*self.joints)
        else:
            words.accept(*self.joints)
        return self.blank.read(words, Surroundings(self.stops, filled))

    def after_joint(self, text: str) -> str:
        return f"{self.printed_joint} {text}".lstrip()


class Form:
    def __init__(self, pattern: str, blanks: Mapping[str, Blank], defaults: Filled) -> None:
        verbs = pattern.partition(" ")[0]
        if _PART.sub("", pattern) != verbs:
            raise ValueError(f"{pattern!r} is not a verb and blanks.")
        self.verb, *self.other_verbs = verbs.split("|")
        self.defaults = defaults
        parts = [_part(found, blanks[found["name"]]) for found in _PART.finditer(pattern)]
        self.parts = [replace(part, stops=_stops(parts, at)) for at, part in enumerate(parts)]

    def read(self, words: Words) -> dict[str, Any]:
        """The values in the words after the verb."""
        filled = dict(self.defaults)
        for optional, run in groupby(self.parts, key=lambda part: part.optional):
            left = list(run)
            while part := next(
                (it for it in left if not optional or it.is_next(words, filled)), None
            ):
                filled[part.name] = part.read(words, filled)
                left.remove(part)
        return filled

    def write(self, order: object) -> str:
        values = ((part, getattr(order, part.name)) for part in self.parts)
        written = (
            part.after_joint(part.blank.write(value, self.keywords))
            for part, value in values
            if value or not part.optional
        )
        return " ".join([self.verb, *written])

    def __str__(self) -> str:
        shown = ((part, part.after_joint(part.blank.help(part.name))) for part in self.parts)
        return " ".join([self.verb, *(f"[{text}]" if it.optional else text for it, text in shown)])

    def open_parts(self, given: Filled) -> Iterator[Part]:
        """Those that may be filled next, after the ones `given`."""
        required = [at for at, it in enumerate(self.parts) if it.name in given and not it.optional]
        for part in self.parts[max(required, default=-1) + 1 :]:
            if part.name not in given:
                yield part
            if not part.optional:
                return

    def is_complete(self, given: Filled) -> bool:
        return all(part.optional or part.name in given for part in self.parts)

    @cached_property
    def keywords(self) -> tuple[str, ...]:
        """A word that is spelt like one of these is written in quotes."""
        return tuple(word for part in self.parts for word in part.openers)


def _part(found: re.Match[str], blank: Blank) -> Part:
    joints = tuple(found["joint"].split("|")) if found["joint"] else ()
    printed = joints[0] if joints and not found["silent"] else ""
    needed = bool(joints) and not found["loose"]
    return Part(found["name"], blank, bool(found["optional"]), joints, needed, printed)


def _stops(parts: list[Part], at: int) -> tuple[str, ...]:
    first = at
    while parts[at].optional and first and parts[first - 1].optional:
        first -= 1
    stops = [word for part in parts[first:at] for word in part.openers]
    for part in parts[at + 1 :]:
        stops += part.openers or [_ANYTHING]
        if not part.optional:
            break
    return tuple(stops)
