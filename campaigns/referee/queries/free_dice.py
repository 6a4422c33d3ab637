"""`/roll`: dice for role-play, outside any game's sealed dice, as people type them elsewhere."""

import operator
import re
from collections.abc import Callable
from random import Random
from typing import NamedTuple

from campaigns.core.errors import Unreadable
from campaigns.core.names import shorten
from campaigns.referee.messages import Line, say

MAX_DICE = 100
MAX_SIDES = 1000
_MOST_TERMS = 20
_SIGNS = str.maketrans("−–×÷", "--*/")

_NUMBER = r"[0-9]{1,6}(?![0-9])"
_WORD_ENDS = r"(?![^\W\d])"
_DICE = rf"({_NUMBER})?\s*d\s*({_NUMBER}|%|f{_WORD_ENDS})"
_KEEPING = rf"(kh|kl|dh|dl|k|d|h|l){_WORD_ENDS}\s*({_NUMBER})?"
_COUNTING = rf"(?:cs\s*)?(>=|<=|≥|≤|>|<|=|e|t)\s*({_NUMBER})"
_COMMENT = re.compile(r"\s+(?:-\s*)?(?![a-z]{1,2}\s*[0-9<>=])([^\W\d].*)|\s*", re.IGNORECASE)

_ARITHMETIC: dict[str, tuple[str, Callable[[int, int], int]]] = {
    "+": ("+", operator.add),
    "-": ("−", operator.sub),
    "*": ("×", operator.mul),
    "/": ("÷", operator.floordiv),
}
_TESTS: dict[str, Callable[[int, int], bool]] = {
    **dict.fromkeys((">=", "≥", "e", "t"), operator.ge),
    **dict.fromkeys(("<=", "≤"), operator.le),
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}
_READINGS = {
    "h": "H keeps the highest dice, as on rolz.org. To drop them, write dh.",
    "l": "L keeps the lowest dice, as on rolz.org. To drop them, write dl.",
    "e": "E counts the dice that reach its number, as on rolz.org. To explode dice, write !.",
    ">": "The dice above the number were counted. To count it too, write >=.",
    "<": "The dice below the number were counted. To count it too, write <=.",
    "/": "A division is rounded down.",
}
"""For the forms on which rollers disagree."""


class _Worked(NamedTuple):
    total: int
    shown: str
    """Markdown that holds nothing of the user's but numbers."""


def roll(typed: str, chance: Random) -> list[Line]:
    """How any doubtful form was read, and then a line for each roll, which ends in its total."""
    rolls, _, comment = typed.translate(_SIGNS).strip().removeprefix("#").partition("#")
    roller = _Roller(chance)
    lines = [roller.line(text) for text in rolls.split(";") if text.strip()] or [roller.line("")]
    heading = [say("{}", comment.strip())] if comment.strip() else []
    return [*heading, *(say("-# {}", reading) for reading in roller.readings), *lines]


class _Roller:
    """Rolls as it reads. The limits hold for all its rolls together."""

    def __init__(self, chance: Random) -> None:
        self.readings: dict[str, None] = {}
        self._chance, self._dice, self._terms = chance, 0, 0
        self._text, self._at = "", 0

    def line(self, text: str) -> Line:
        self._text, self._at = text, 0
        total, shown = self._sum()
        if not (comment := _COMMENT.fullmatch(text, self._at)):
            raise self._unreadable()
        working = f"{shown} = {total}"
        return say("{}: " + working, comment[1].strip()) if comment[1] else say(working)

    def _take(self, pattern: str) -> re.Match[str] | None:
        found = re.compile(rf"\s*(?:{pattern})", re.IGNORECASE).match(self._text, self._at)
        self._at = found.end() if found else self._at
        return found

    def _unreadable(self) -> Unreadable:
        examples = "2d6+3, 4d6k3, 3d6!, 4dF or 6d10>=7"
        return Unreadable(f'Write dice like {examples}, not "{shorten(self._text.strip())}".')

    def _note(self, form: str) -> None:
        if form in _READINGS:
            self.readings[_READINGS[form]] = None

    def _sum(self) -> _Worked:
        # A dash before a word begins a comment.
        return self._chain(r"(\+|-(?!\s*[^\W\d]{2})|-(?=\s*df\b))", self._product)

    def _product(self) -> _Worked:
        return self._chain(r"([*/])", self._term)

    def _chain(self, signs: str, operand: Callable[[], _Worked]) -> _Worked:
        total, shown = operand()
        while found := self._take(signs):
            (sign, apply), other = _ARITHMETIC[found[1]], operand()
            if found[1] == "/" and not other.total:
                raise Unreadable("That divides by zero.")
            self._note(found[1])
            total, shown = apply(total, other.total), f"{shown} {sign} {other.shown}"
        return _Worked(total, shown)

    def _term(self) -> _Worked:
        self._terms += 1
        if self._terms > 2 * _MOST_TERMS:
            raise Unreadable(f"That is too long: keep to about {_MOST_TERMS} terms.")
        if sign := self._take(r"([+-])"):
            total, shown = self._term()
            return _Worked(-total, f"−{shown}") if sign[1] == "-" else _Worked(total, shown)
        if self._take(r"\("):
            total, shown = self._sum()
            if not self._take(r"\)"):
                raise Unreadable("A bracket is opened and never closed.")
            return _Worked(total, f"({shown})")
        if dice := self._take(_DICE):
            return self._pool(dice[1] or "", dice[2].upper().replace("%", "100"))
        if number := self._take(f"({_NUMBER})"):
            return _Worked(int(number[1]), number[1])
        raise self._unreadable()

    def _pool(self, count: str, sides: str) -> _Worked:
        number = int(count or 1)
        lowest, highest = (-1, 1) if sides == "F" else (1, int(sides))
        self._dice += number
        if not (number and self._dice <= MAX_DICE and lowest < highest <= MAX_SIDES):
            raise Unreadable(f"Roll 1 to {MAX_DICE} dice, of 2 to {MAX_SIDES} sides.")
        explodes, keeping = self._take("!"), self._take(_KEEPING)
        explodes, counting = explodes or self._take("!"), self._take(_COUNTING)
        faces: list[int] = []
        while len(faces) < number:
            faces.append(self._chance.randint(lowest, highest))
            if explodes and faces[-1] == highest and self._dice < 2 * MAX_DICE:
                number, self._dice = number + 1, self._dice + 1
        kept = self._kept(faces, keeping[1].lower(), keeping[2]) if keeping else range(number)
        scores = {place: faces[place] for place in kept}
        if counting:
            self._note(test := counting[1].lower())
            scores = {at: int(_TESTS[test](face, int(counting[2]))) for at, face in scores.items()}

        def shown(place: int, face: int) -> str:
            mark = "~~" if place not in scores else "**" * bool(counting and scores[place])
            return f"{mark}{face}{'!' * bool(explodes and face == highest)}{mark}"

        forms = "".join(
            "".join(it[0].lower().split()) for it in (explodes, keeping, counting) if it
        )
        rolled = ", ".join(shown(place, face) for place, face in enumerate(faces))
        return _Worked(sum(scores.values()), f"{count}d{sides}{forms} ({rolled})")

    def _kept(self, faces: list[int], form: str, typed: str | None) -> list[int]:
        """The places of the dice that count."""
        self._note(form)
        number = int(typed) if typed else max(1, len(faces) - 1) if form in ("h", "l") else 1
        keep = len(faces) - number if form.startswith("d") else number
        if not 1 <= keep <= len(faces):
            raise Unreadable(f"Of {len(faces)} dice, keep from 1 to {len(faces)}.")
        keeps_highest = form in ("kh", "k", "h", "dl", "d")
        return sorted(range(len(faces)), key=faces.__getitem__, reverse=keeps_highest)[:keep]
