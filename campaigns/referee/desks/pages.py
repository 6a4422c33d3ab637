"""A page of a desk as the referee holds it, and what its controls carry back."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import count, groupby

from campaigns.core.desk import (
    MAX_ITEMS,
    Answers,
    Buttons,
    Field,
    Item,
    Note,
    Page,
    Part,
    Path,
    Pick,
    Question,
    Tap,
    token,
)
from campaigns.core.events import Subject
from campaigns.referee.controls import Action, Button, Payload, Select
from campaigns.referee.messages import Block, Illustration, Line, say

_BUTTONS_IN_A_ROW = 5


class Move(StrEnum):
    GO = "g"
    DO = "d"
    ASK = "a"
    """Open a form, whose answer is then done."""


@dataclass(frozen=True)
class Step(Payload):
    """One tap. A deed is looked up again on the page that offered it, so none can be forged."""

    action = Action.DESK
    move: Move = Move.GO
    serial: int = 0
    """Tells apart the controls of one message, whose ids must differ."""
    stamp: str = ""
    key: str = ""
    first: int = 0
    """Where a long menu starts."""
    path: tuple[str, ...] = ()


@dataclass(frozen=True)
class Leaf:
    """A page, with all that is needed to draw it and to act on it."""

    page: Page
    stamp: str
    """A deed counts only while this stays the same, so that a double tap does it once."""
    carry_out: Callable[[Sequence[str]], Awaitable[Sequence[Line]]] | None = None
    """Given a tap's orders. Without it, the page offers only the ways to other pages."""
    illustrate: Callable[[Subject], Illustration] | None = None
    opening: Sequence[Line] = ()
    """Below the title."""
    closing: Sequence[Tap | Button] = ()
    """The last buttons."""
    root: Path = ()
    """Where its taps' paths start from."""

    def tap_for(self, key: str) -> Tap | None:
        taps = [*_taps(self.page.parts), *(it for it in self.closing if isinstance(it, Tap))]
        return next((tap for tap in taps if _key(tap) == key and self.carry_out), None)


def asking(label: str, fields: Sequence[Field], *deed: str, title: str = "") -> Tap:
    """A form whose answers, in the order of its fields, follow the words of `deed`."""

    def then(answers: Answers) -> Tap:
        return Tap("", None, (*deed, *(it for field in fields for it in _answer(field, answers))))

    return Tap(label, form=Question(title or label, fields, then))


def _answer(field: Field, answers: Answers) -> Sequence[str]:
    is_several = field.most > 1 or field.asks_for_member
    return answers.get(field.key, ()) if is_several else [answers.one(field.key)]


def _taps(parts: Sequence[Part]) -> Iterator[Tap]:
    for part in parts:
        if isinstance(part, Buttons | Pick):
            yield from part.taps
        elif isinstance(part, Note) and part.tap:
            yield part.tap


def _key(tap: Tap) -> str:
    return token(tap.form.title if tap.form else "\n".join(tap.orders))


def blocks(leaf: Leaf, at: Step) -> list[Block]:
    drawing = _Drawing(leaf, at)
    back = [Tap("Back", leaf.page.back)] if leaf.page.back else []
    home = [Tap("Desk", ())] if at.path != leaf.root else []
    return [
        say("### {}", leaf.page.title),
        *leaf.opening,
        *(block for part in _buttons_under_notes(leaf.page.parts) for block in drawing.part(part)),
        *drawing.rows([*back, *home, *leaf.closing]),
    ]


def _buttons_under_notes(parts: Sequence[Part]) -> Iterator[Part]:
    """On a phone, a button beside each line would take three lines."""
    for _, run in groupby(parts, type):
        alike = list(run)
        yield from alike
        yield Buttons([part.tap for part in alike if isinstance(part, Note) and part.tap])


def rows_of(buttons: Sequence[Button]) -> list[Block]:
    starts = range(0, len(buttons), _BUTTONS_IN_A_ROW)
    return [tuple(buttons[start : start + _BUTTONS_IN_A_ROW]) for start in starts]


class _Drawing:
    def __init__(self, leaf: Leaf, at: Step) -> None:
        self._leaf, self._at, self._serials = leaf, at, count(1)

    def part(self, part: Part) -> Sequence[Block]:
        match part:
            case Note(text, lead, _, is_small):
                return [say("-# " * is_small + ("**{}** {}" if lead else "{}{}"), lead, text)]
            case Buttons(taps):
                return self.rows(taps)
            case Pick(prompt, taps):
                return self._menu(prompt, [tap for tap in taps if self._is_open(tap)])
        return [self._leaf.illustrate(part)] if self._leaf.illustrate else []

    def rows(self, taps: Sequence[Tap | Button]) -> list[Block]:
        buttons = [
            self._button(it) if isinstance(it, Tap) else it
            for it in taps
            if isinstance(it, Button) or self._is_open(it)
        ]
        return rows_of(buttons)

    def _is_open(self, tap: Tap) -> bool:
        return bool(self._leaf.carry_out) or not (tap.orders or tap.form)

    def _step(self, tap: Tap) -> Step:
        serial, here = next(self._serials), self._at.path
        if not (tap.orders or tap.form):
            return Step(serial=serial, path=here if tap.to is None else self._leaf.root + tap.to)
        return Step(Move.ASK if tap.form else Move.DO, serial, self._leaf.stamp, _key(tap), 0, here)

    def _button(self, tap: Tap) -> Button:
        return self._step(tap).button(tap.label, tap.tone)

    def _menu(self, prompt: str, taps: Sequence[Tap]) -> list[Block]:
        more, shown = [], taps
        if len(taps) > MAX_ITEMS:
            first = self._at.first if self._at.first < len(taps) else 0
            shown, following = taps[first : first + MAX_ITEMS - 1], first + MAX_ITEMS - 1
            onward = Step(first=following if following < len(taps) else 0, path=self._at.path)
            more = [
                Item(str(onward), "More…", f"{first + 1} to {first + len(shown)} of {len(taps)}")
            ]
        items = [Item(str(self._step(tap)), tap.label, tap.detail) for tap in shown]
        return (
            [Select(prompt, Action.DESK, (*items, *more), str(next(self._serials)))]
            if items
            else []
        )
