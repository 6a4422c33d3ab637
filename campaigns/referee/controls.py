"""Buttons, menus and forms, and what each carries back when it is used."""

from collections.abc import Callable, Sequence
from dataclasses import astuple, dataclass, fields
from enum import StrEnum
from functools import cache
from typing import Any, ClassVar, Self, get_origin

from pydantic import TypeAdapter, ValidationError

from campaigns.core.desk import Field, Item, Tone
from campaigns.core.errors import Stale


class Action(StrEnum):
    """What a button, menu or form asks for. Old messages keep these values, so never reuse one.

    `tap`, `ask` and `answer` are spent.
    """

    JOIN = "join"
    JOIN_AS = "join-as"
    DECLINE = "decline"
    START = "start"
    OPTION = "option"
    PANEL = "panel"
    MAP = "map"
    REPORT = "report"
    ORDERS = "orders"
    WRITE = "write"
    MEND = "mend"
    WRITTEN = "written"
    WITHDRAW = "withdraw"
    PROMOTE = "promote"
    READY = "ready"
    UNREADY = "unready"
    MENU = "menu"
    BOARD_MENU = "board-menu"
    UNDO = "undo"
    ACCEPT = "accept"
    REFUSE = "refuse"
    REMATCH = "rematch"
    REPLAY = "replay"
    RESIGN = "resign"
    REVIEW = "review"
    APPROVE = "approve"
    REJECT = "reject"
    REJECTED = "rejected"
    NARRATE = "narrate"
    NARRATED = "narrated"
    ROLLBACK = "rollback"
    END = "end"
    EXTEND = "extend"
    ADMIT = "admit"
    DESK = "desk"
    NEWS = "news"
    ROLE_PLAY = "role-play"
    CHRONICLE = "chronicle"
    HELP = "help"
    NEW_CAMPAIGN = "new-campaign"
    CONTEST = "contest"
    SCENARIO = "scenario"
    REST = "rest"
    REWIND = "rewind"


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    action: str
    argument: str = ""
    """Anyone who sees the button can read this, so it must hold no secret."""
    tone: Tone = Tone.PLAIN


@dataclass(frozen=True, slots=True)
class Select:
    placeholder: str
    action: str
    items: tuple[Item, ...]
    argument: str = ""


Control = Button | Select


MAX_FORM_TEXT = 4000


@dataclass(frozen=True, slots=True)
class Form:
    title: str
    action: str
    argument: str
    fields: Sequence[Field]


TEXT = "text"
"""The key of a form's only field."""


def long_text(
    label: str,
    text: str = "",
    hint: str = "",
    *,
    key: str = TEXT,
    max_length: int = MAX_FORM_TEXT,
    required: bool = False,
) -> Field:
    return Field(key, label, preset=(text,), hint=hint, max_length=max_length, required=required)


@dataclass(frozen=True)
class Payload:
    """Several values in a control's argument. Only the last may hold a comma."""

    action: ClassVar[str]

    def button(self, label: str, tone: Tone = Tone.PLAIN) -> Button:
        return Button(label, self.action, str(self), tone)

    def __str__(self) -> str:
        return ",".join(map(_written, astuple(self)))

    @classmethod
    def read(cls, argument: str) -> Self:
        texts = zip(fields(cls), argument.split(",", len(fields(cls)) - 1), strict=False)
        values = {
            field.name: text.replace(".", " ").split() if get_origin(field.type) is tuple else text
            for field, text in texts
        }
        try:
            payload: Self = _adapter(cls).validate_python(values)
        except ValidationError:
            raise outdated() from None
        return payload


_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


def _written(value: object) -> str:
    if isinstance(value, tuple):
        return ".".join(map(str, value))
    return str(int(value) if isinstance(value, bool) else value)


def outdated() -> Stale:
    return Stale("That button no longer does anything.")
