"""Declaring an order. The class stands beside the rule that it belongs to."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import MISSING, dataclass, fields
from functools import cached_property
from typing import Any, ClassVar, Generic, Self, TypeVar, get_type_hints

from typing_extensions import dataclass_transform

from campaigns.core.errors import Refusal
from campaigns.core.orders.blanks import Blank
from campaigns.core.orders.forms import Form
from campaigns.core.orders.words import Words

Context = TypeVar("Context")
Declared = TypeVar("Declared", bound="Order[Any]")


class Order(ABC, Generic[Context]):
    """A *context* is what one seat knows: orders are offered from it, and checked against it."""

    form: ClassVar[Form]
    rule: ClassVar[str]
    help: ClassVar[tuple[str, ...]]
    frequency: ClassVar[float]
    on_screen: ClassVar[bool]

    @abstractmethod
    def check(self, context: Context, /) -> object:
        """Refuse the order, or say what it would do. Nothing changes."""

    def vet(self, context: Context, /) -> object:
        """The whole check: whether this is the moment for such an order, and then its rule."""
        self.admit(context)
        return self.check(context)

    def is_legal(self, context: Context, /) -> bool:
        return _passes(self.vet, context)

    @classmethod
    def admit(cls, context: Context, /) -> None:
        """Refuse if no order of this kind can be given now."""

    @classmethod
    def is_open(cls, context: Context, /) -> bool:
        return _passes(cls.admit, context)

    @classmethod
    def candidates(cls, context: Context, /) -> Iterable[Self] | None:
        """Whole orders worth trying. Where they are few, this is simpler than offers by blank."""
        return None

    def caption(self, context: Context, /) -> tuple[str, str]:
        """The label and the detail of a choice that gives this order, if it has its own."""
        return "", ""

    @classmethod
    def read(cls, words: Words) -> Self:
        """From the words after the verb. An irregular order overrides this."""
        return cls(**cls.form.read(words))

    def __str__(self) -> str:
        return self._notation

    @cached_property
    def _notation(self) -> str:
        """A sheet is printed whole whenever one order is added to it."""
        return self.form.write(self)


AnyOrder = Order[Any]


def _passes(test: Callable[[Context], object], context: Context) -> bool:
    try:
        test(context)
    except Refusal:
        return False
    return True


@dataclass_transform(frozen_default=True)
def order(
    pattern: str,
    *,
    rule: str = "",
    help: Iterable[str] | None = None,
    frequency: float = 1,
    on_screen: bool = False,
) -> Callable[[type[Declared]], type[Declared]]:
    """Make a frozen dataclass of an order, whose fields are `Annotated` with their blanks.

    `pattern` is explained in `forms`. `rule` is the section that `/rules` shows for the verb.
    `help` replaces the line that the pattern gives. `frequency` weighs it in random play.
    `on_screen` says that the game's own menus offer it; any other order gets a plain menu.
    """

    def declare(kind: type[Declared]) -> type[Declared]:
        declared: Any = dataclass(frozen=True)(kind)
        blanks = {
            name: blank
            for name, hint in get_type_hints(kind, include_extras=True).items()
            for blank in getattr(hint, "__metadata__", ())
            if isinstance(blank, Blank)
        }
        defaults = {it.name: it.default for it in fields(declared) if it.default is not MISSING}
        kind.form = Form(pattern, blanks, defaults)
        kind.help = (str(kind.form),) if help is None else tuple(help)
        kind.rule, kind.frequency, kind.on_screen = rule, frequency, on_screen
        return kind

    return declare
