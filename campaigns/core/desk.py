"""A player's desk: one private message, whose pages a game describes and the referee draws.

A page is worked out afresh for every tap, so nothing is remembered between taps but its path.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from hashlib import sha256

from campaigns.core.events import Subject
from campaigns.core.menus import chosen
from campaigns.core.names import MAX_NAME_LENGTH

MAX_ITEMS = 25
"""In one menu."""
MAX_NOTES, MAX_NOTE_LENGTH = 20, 80
NOTES = "notes"
"""The path of a board game's page for them."""
_MOST_BUTTONS_IN_A_LIST = 5

Path = tuple[str, ...]
"""Short words of letters and digits, since it must fit in a button's id. The front page's is ()."""


class Tone(StrEnum):
    PLAIN = "plain"
    MAIN = "main"
    DANGER = "danger"


@dataclass(frozen=True, slots=True)
class Item:
    value: str
    label: str
    detail: str = ""


@dataclass(frozen=True, slots=True)
class Field:
    """One question of a form: a menu if it has items, and otherwise a text."""

    key: str
    label: str
    items: tuple[Item, ...] = ()
    most: int = 1
    """How many items may be chosen."""
    preset: tuple[str, ...] = ()
    """The items that are chosen to begin with, or the text."""
    hint: str = ""
    max_length: int = MAX_NAME_LENGTH
    required: bool = True
    asks_for_member: bool = False
    """Its answer is then a member's id and name."""


def one_of(key: str, label: str, names: Iterable[str], *, required: bool = True) -> Field:
    """A menu of names, or a text where they are too many for one."""
    items = tuple(Item(name, name) for name in names)
    return Field(key, label, items if len(items) <= MAX_ITEMS else (), required=required)


class Answers(dict[str, tuple[str, ...]]):
    """By each field's key: the values chosen, or the text."""

    def one(self, key: str) -> str:
        return next(iter(self.get(key, ())), "").strip()


@dataclass(frozen=True, slots=True)
class Tap:
    """A button, or an item of a menu."""

    label: str
    to: Path | None = None
    """The page that follows, if not this one."""
    orders: tuple[str, ...] = ()
    detail: str = ""
    tone: Tone = Tone.PLAIN
    form: "Question | None" = None


@dataclass(frozen=True, slots=True)
class Question:
    """A form of up to five fields. What is done with its answers is itself a tap."""

    title: str
    fields: Sequence[Field]
    then: Callable[[Answers], Tap]


@dataclass(frozen=True, slots=True)
class Note:
    """A line of plain text, perhaps with a button, which comes after the lines around it."""

    text: str
    lead: str = ""
    """Words in bold that go before it."""
    tap: Tap | None = None
    is_small: bool = False


@dataclass(frozen=True, slots=True)
class Buttons:
    taps: Sequence[Tap]


@dataclass(frozen=True, slots=True)
class Pick:
    """A menu. One that is too long for Discord is shown a part at a time."""

    prompt: str
    taps: Sequence[Tap]


Part = Note | Buttons | Pick | Subject


@dataclass(frozen=True, slots=True)
class Page:
    title: str
    parts: Sequence[Part]
    back: Path = ()


@dataclass(frozen=True, slots=True)
class Jottings:
    """What a board game's player has pencilled in. Nobody else ever sees it."""

    draft: tuple[str, ...] = ()
    """Orders that are not yet given."""
    notes: tuple[tuple[str, str], ...] = ()
    """Each a place, and a few words."""


class Pencil(StrEnum):
    """What the orders of a tap begin with, where it is about the jottings."""

    DRAFT = ":draft"
    """The rest is a request to the game's `redraft`."""
    ACCEPT = ":accept"
    NOTE = ":note"


def list_of(prompt: str, taps: Sequence[Tap], verb: str = "") -> list[Part]:
    """A line and a button for each of a few choices, or a menu of many."""
    if len(taps) > _MOST_BUTTONS_IN_A_LIST:
        return [Pick(prompt, taps)]
    return [
        Note(it.detail, f"{it.label}:", replace(it, label=f"{verb} {it.label}".strip()))
        for it in taps
    ]


def token(name: str) -> str:
    """Stands for a name in a path."""
    return sha256(name.encode()).hexdigest()[:8]


def named_by(word: str, names: Iterable[str]) -> str:
    return chosen({token(name): name for name in names}, word)
