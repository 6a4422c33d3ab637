"""What a game offers to tap, and to autocomplete."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import TypeVar

from campaigns.core.errors import Stale
from campaigns.core.events import Subject
from campaigns.core.names import MAX_NAME_LENGTH, shorten

LONGEST_LABEL = 100
_LONGEST_VALUE = 90
Key = TypeVar("Key")
Item = TypeVar("Item")


@dataclass(frozen=True, slots=True)
class Choice:
    """Whatever is too long for Discord is made to fit."""

    value: str
    label: str
    detail: str = ""
    order: str | None = None
    """In a menu: the order that choosing this gives. Without one, it opens the next menu."""
    asks: str = ""
    """In a menu: what a form must first ask for. The answer ends the order."""
    longest_answer: int = MAX_NAME_LENGTH
    typed: str = ""
    """In autocomplete: the notation for it, with any joining word that is still missing."""
    group: str = ""
    """On a desk: the prompt of a list of its own, away from the ordinary choices."""
    stands_out: bool = False
    """On a desk: it is a button, below the lists."""

    def __post_init__(self) -> None:
        if len(self.value) > _LONGEST_VALUE:
            object.__setattr__(self, "value", sha256(self.value.encode()).hexdigest()[:16])
        for name in ("label", "detail"):
            if len(text := getattr(self, name)) > LONGEST_LABEL:
                object.__setattr__(self, name, shorten(text, LONGEST_LABEL))


@dataclass(frozen=True, slots=True)
class Menu:
    prompt: str
    choices: Sequence[Choice]
    picture: Subject | None = None


def gone() -> Stale:
    return Stale("That choice is no longer open. Start again from the menu.")


def chosen(items: Mapping[Key, Item], value: Key) -> Item:
    if value not in items:
        raise gone()
    return items[value]
