"""All of a game's orders, or all of its GM's edits."""

from collections.abc import Iterator
from types import ModuleType
from typing import Any, Generic, TypeVar

from campaigns.core.errors import Unreadable
from campaigns.core.names import lookup
from campaigns.core.orders.order import AnyOrder
from campaigns.core.orders.words import Words

Kind = TypeVar("Kind", bound=AnyOrder, covariant=True)


class Grammar(Generic[Kind]):
    """The orders that these modules declare, in the order in which help lists them."""

    def __init__(self, *modules: ModuleType, what: str = "order", shows_form: bool = False) -> None:
        self.kinds: list[type[Kind]] = [kind for it in modules for kind in _declared_in(it)]
        self._what = what
        self._shows_form = shows_form
        self._by_verb = {kind.form.verb: kind for kind in self.kinds}
        if len(self._by_verb) < len(self.kinds):
            raise ValueError("Each verb is declared once.")
        self._by_verb |= {verb: kind for kind in self.kinds for verb in kind.form.other_verbs}

    @property
    def notation(self) -> list[str]:
        return [line for kind in self.kinds for line in kind.help]

    def kind(self, verb: str) -> type[Kind] | None:
        return self._by_verb.get(lookup(verb, self._by_verb) or "")

    def parse(self, text: str) -> Kind:
        words = Words(text)
        kind = self._by_verb[words.keyword(self._by_verb, self._what)]
        try:
            order = kind.read(words)
            words.end()
        except Unreadable as refusal:
            if not self._shows_form:
                raise
            forms = "; or ".join(kind.help or [str(kind.form)])
            raise Unreadable(f"{refusal} Write: {forms}") from None
        return order


def _declared_in(module: ModuleType) -> Iterator[Any]:
    for kind in vars(module).values():
        if isinstance(kind, type) and "form" in vars(kind) and kind.__module__ == module.__name__:
            yield kind
