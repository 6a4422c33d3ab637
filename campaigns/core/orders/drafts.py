"""An order half given. Autocomplete, menus and random play are three ways to walk its steps."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from campaigns.core.errors import Refusal
from campaigns.core.orders.blanks import (
    Filled,
    FreeText,
    Number,
    Offer,
    Passage,
    Several,
    Surroundings,
    as_offer,
)
from campaigns.core.orders.forms import Part
from campaigns.core.orders.order import AnyOrder
from campaigns.core.orders.words import Words, always_quote, quote


@dataclass(frozen=True, slots=True)
class Step:
    word: str
    """As a player says it."""
    written: str
    """As the notation has it."""
    draft: "Draft"
    joint: str = ""
    """The joining word that goes before it."""
    label: str = ""
    detail: str = ""
    sure: bool = False
    weight: float = 1

    @property
    def is_legal(self) -> bool:
        return self.sure or self.draft.is_viable


@dataclass(frozen=True)
class Draft(ABC):
    kind: type[AnyOrder]
    context: Any

    @property
    @abstractmethod
    def order(self) -> AnyOrder | None:
        """What it gives as it stands, legal or not."""

    @abstractmethod
    def steps(self) -> Iterator[Step]:
        """What may come next, legal or not."""

    @property
    @abstractmethod
    def goes_on(self) -> bool:
        """Whether the notation allows more."""

    @property
    @abstractmethod
    def is_viable(self) -> bool:
        """Whether it leads to a legal order."""

    @property
    @abstractmethod
    def so_far(self) -> str: ...

    @property
    def wanted(self) -> str:
        """What must come next, in words."""
        return ""

    @property
    def text_wanted(self) -> tuple[str, FreeText] | None:
        """If words of the player's own would finish it: the order up to there, and their blank."""
        return None

    def taking(self, word: str) -> "Draft | None":
        """Go on with a word that is not on offer, where the player may choose any."""
        return None

    def legal_steps(self) -> Iterator[Step]:
        return (step for step in self.steps() if step.is_legal)

    @property
    def legal_order(self) -> AnyOrder | None:
        order = self.order
        return order if order and order.is_legal(self.context) else None


def begin(kind: type[AnyOrder], context: Any) -> Draft | None:
    """None if this is not the moment for such an order."""
    if not kind.is_open(context):
        return None
    if (candidates := kind.candidates(context)) is None:
        return _ByBlank(kind, context)
    return _ByWord(kind, context, [(Words(str(one)).rest()[1:], one) for one in candidates])


@dataclass(frozen=True)
class _ByBlank(Draft):
    given: Filled = field(default_factory=dict)
    clause: Part | None = None
    """Its joining word has been given, and its value must follow."""
    last: Part | None = None

    @property
    def order(self) -> AnyOrder | None:
        is_complete = not self.clause and self.kind.form.is_complete(self.given)
        return self.kind(**self.given) if is_complete else None

    def steps(self) -> Iterator[Step]:
        for part in self._open_parts:
            if part.is_clause and part is not self.clause and part is not self.last:
                yield Step(part.joints[0], part.joints[0], replace(self, clause=part))
            else:
                for offer in map(as_offer, part.blank.offered(self.context, self._filled)):
                    if not self._is_spent(part, offer):
                        yield self._step(part, offer)

    @property
    def goes_on(self) -> bool:
        return bool(self._open_parts)

    @property
    def is_viable(self) -> bool:
        if order := self.order:
            return order.is_legal(self.context)
        return bool(self.text_wanted) or any(self.legal_steps())

    @property
    def so_far(self) -> str:
        form = self.kind.form
        written = [
            part.after_joint(part.blank.write(self.given[part.name], form.keywords))
            for part in form.parts
            if part.name in self.given
        ]
        return " ".join([form.verb, *written, *(self.clause.joints[:1] if self.clause else ())])

    @property
    def wanted(self) -> str:
        needed = self.clause or next((it for it in self._open_parts if not it.optional), None)
        return needed.blank.what.format_map(self._filled) if needed else ""

    @property
    def text_wanted(self) -> tuple[str, FreeText] | None:
        for part in self._open_parts:
            finishes = self.kind.form.is_complete({**self.given, part.name: ""})
            if isinstance(part.blank, FreeText) and finishes and (self.clause or not part.optional):
                if isinstance(part.blank, Passage) and not self._takes_any_words(part):
                    return None
                return f"{self.so_far} {self._joint(part)}".rstrip(), part.blank
        return None

    def _takes_any_words(self, part: Part) -> bool:
        return self.kind(**{**self.given, part.name: "Any words."}).is_legal(self.context)

    def taking(self, word: str) -> Draft | None:
        for part in self._open_parts:
            if isinstance(part.blank, FreeText | Number) and (self.clause or not part.is_clause):
                try:
                    around = Surroundings((), self._filled)
                    value = part.blank.read(Words(always_quote(word)), around)
                except Refusal:
                    continue
                return self._step(part, Offer(value)).draft
        return None

    @property
    def _filled(self) -> Filled:
        lists = {it.name: () for it in self.kind.form.parts if isinstance(it.blank, Several)}
        return {"cls": self.kind, **lists, **self.kind.form.defaults, **self.given}

    @property
    def _open_parts(self) -> list[Part]:
        if self.clause:
            return [self.clause]
        last = self.last
        more = [last] if last and isinstance(last.blank, Several) and not last.blank.whole else []
        return [*more, *self.kind.form.open_parts(self.given)]

    def _is_spent(self, part: Part, offer: Offer) -> bool:
        once = part is self.last and isinstance(part.blank, Several) and not part.blank.repeats
        return once and offer.value[0] in self.given[part.name]

    def _joint(self, part: Part) -> str:
        return "" if part is self.clause or part is self.last else part.printed_joint

    def _step(self, part: Part, offer: Offer) -> Step:
        blank = part.blank
        value = self.given[part.name] + offer.value if part is self.last else offer.value
        return Step(
            blank.plain(offer.value),
            blank.write(offer.value, self.kind.form.keywords),
            _ByBlank(self.kind, self.context, {**self.given, part.name: value}, last=part),
            self._joint(part),
            offer.label,
            offer.detail,
            blank.sure,
            offer.weight,
        )


@dataclass(frozen=True)
class _ByWord(Draft):
    """Narrows an order's candidates down, a word of their notation at a time."""

    pool: Sequence[tuple[Sequence[str], AnyOrder]]
    """Each candidate, with the words of it that are still to come."""
    words: tuple[str, ...] = ()

    @property
    def order(self) -> AnyOrder | None:
        return next((order for rest, order in self.pool if not rest), None)

    def steps(self) -> Iterator[Step]:
        joints = {part.printed_joint for part in self.kind.form.parts if not part.optional}
        groups: dict[tuple[str, ...], list[tuple[Sequence[str], AnyOrder]]] = {}
        for rest, order in self.pool:
            if rest:
                taken = 2 if rest[0] in joints and rest[1:] else 1
                groups.setdefault(tuple(rest[:taken]), []).append((rest[taken:], order))
        for (*joint, word), pool in groups.items():
            draft = _ByWord(self.kind, self.context, pool, (*self.words, *joint, quote(word)))
            yield Step(word, quote(word), draft, "".join(joint))

    @property
    def goes_on(self) -> bool:
        return any(rest for rest, _ in self.pool)

    @property
    def is_viable(self) -> bool:
        return any(order.is_legal(self.context) for _, order in self.pool)

    @property
    def so_far(self) -> str:
        return " ".join([self.kind.form.verb, *self.words])
