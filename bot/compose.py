"""From the referee's messages to Discord's: pages, files, buttons, menus and forms."""

import asyncio
import io
import re
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import count
from typing import Any, NamedTuple, TypeVar

import discord

import renderers
from bot import text
from campaigns.core.desk import Field, Item, Tone
from campaigns.core.events import Subject
from campaigns.core.names import shorten
from campaigns.referee.controls import Button, Control, Form
from campaigns.referee.messages import Attachment, Illustration, Line, Ping, Role, say
from renderers.picture import MAX_ALT_LENGTH, Picture

Painted = TypeVar("Painted")

MAX_PAGES = 6
"""Longer text is cut short, and attached whole as a file."""

# Threads of their own, so that a flood of pictures leaves the others free for orders.
_PAINTERS = ThreadPoolExecutor(2, "painter")
_MENUS_DRAWN = count(time.time_ns())
_MARK = re.compile(r"^[0-9a-f]{4}\|")
_STYLES = {
    Tone.PLAIN: discord.ButtonStyle.secondary,
    Tone.MAIN: discord.ButtonStyle.primary,
    Tone.DANGER: discord.ButtonStyle.danger,
}


class ControlId(NamedTuple):
    """All that a click needs, so that it works after any restart."""

    action: str
    match_id: int
    argument: str

    def __str__(self) -> str:
        return f"{self.action}:{self.match_id}:{self.argument}"

    @classmethod
    def parse(cls, custom_id: str) -> "ControlId":
        action, match_id, argument = custom_id.split(":", 2)
        return cls(action, int(match_id), argument)


@dataclass(frozen=True, slots=True)
class Part:
    """One Discord message."""

    content: str
    uploads: Sequence[Picture | Attachment] = ()
    controls: Sequence[Control] = ()

    def files(self) -> list[discord.File]:
        return [
            discord.File(
                io.BytesIO(upload.data),
                upload.filename,
                description=upload.alt[:MAX_ALT_LENGTH] if isinstance(upload, Picture) else None,
            )
            for upload in self.uploads
        ]

    def mentions(self, pings: Sequence[Ping]) -> discord.AllowedMentions:
        """Only those in this part, since Discord takes at most 100."""
        allowed = discord.AllowedMentions.none()
        allowed.users = [
            discord.Object(one)
            for one in pings
            if isinstance(one, int) and f"<@{one}>" in self.content
        ]
        allowed.roles = [discord.Object(one.role_id) for one in pings if isinstance(one, Role)]
        return allowed

    def view(self, match_id: int) -> discord.ui.View:
        view = discord.ui.View(timeout=None)
        for control in self.controls:
            view.add_item(component(control, match_id))
        # Clicks are routed by their ids, so discord.py need not keep the view.
        view.stop()
        return view


def parts(
    lines: Sequence[Line],
    uploads: Sequence[Picture | Attachment] = (),
    controls: Sequence[Control] = (),
    max_pages: int = MAX_PAGES,
    pings: Sequence[Ping] = (),
) -> list[Part]:
    """Pictures and controls come last, under the text that they belong to."""
    pages = text.pages(lines, pings)
    if len(pages) > max_pages:
        uploads = [*uploads, as_file(lines)]
        pages = pages[:max_pages]
        if max_pages > 1:
            pages[-1:] = text.pages([say("-# There is more. The attached file has all of it.")])
    return [*map(Part, pages[:-1]), Part(pages[-1], uploads, controls)]


def as_file(lines: Sequence[Line]) -> Attachment:
    return Attachment("full-text.txt", "\n".join(map(str, lines)).encode(errors="replace"))


async def draw(illustration: Illustration) -> list[Picture]:
    return await _paint(renderers.draw, illustration)


async def draw_one(illustration: Illustration) -> Picture:
    """Clients crop two. Where a map comes with a close-up, that is of the viewer's own affairs."""
    return await _paint(renderers.closest, illustration)


async def _paint(how: Callable[[str, object, Subject], Painted], what: Illustration) -> Painted:
    loop = asyncio.get_running_loop()
    return await loop.run_in_executor(_PAINTERS, how, what.game_id, what.view, what.subject)


def component(control: Control, match_id: int) -> discord.ui.Item[Any]:
    custom_id = str(ControlId(control.action, match_id, control.argument))
    if isinstance(control, Button):
        label = shorten(control.label, 80)
        return discord.ui.Button(label=label, custom_id=custom_id, style=_STYLES[control.tone])
    placeholder = shorten(" ".join(control.placeholder.split()), 150)
    options = _unlike_any_before([_option(item) for item in control.items])
    return discord.ui.Select(custom_id=custom_id, placeholder=placeholder, options=options)


def _option(item: Item, *, is_chosen: bool = False) -> discord.SelectOption:
    label, detail = shorten(item.label, 100), shorten(item.detail, 100) or None
    return discord.SelectOption(
        label=label, value=item.value, description=detail, default=is_chosen
    )


def _unlike_any_before(options: list[discord.SelectOption]) -> list[discord.SelectOption]:
    """A client sends nothing for the value that it last chose, so no two menus share one."""
    mark = f"{next(_MENUS_DRAWN) % 0x10000:04x}|"
    for option in options:
        option.value = mark + chosen(option.value)
    return options


def chosen(value: str) -> str:
    return _MARK.sub("", value)


def redrawn(message: discord.Message) -> discord.ui.View:
    """Its own controls, with nothing chosen."""
    view = discord.ui.View.from_message(message, timeout=None)
    assert isinstance(view, discord.ui.View)
    for item in view.children:
        if isinstance(item, discord.ui.Select):
            item.options = _unlike_any_before(item.options)
    view.stop()
    return view


def modal(form: Form, match_id: int) -> discord.ui.Modal:
    custom_id = str(ControlId(form.action, match_id, form.argument))
    made = discord.ui.Modal(title=shorten(form.title, 45), custom_id=custom_id, timeout=None)
    for field in form.fields:
        made.add_item(discord.ui.Label(text=shorten(field.label, 45), component=_input(field)))
    made.stop()
    return made


def _input(field: Field) -> discord.ui.Item[discord.ui.Modal]:
    if field.asks_for_member:
        return discord.ui.UserSelect(
            custom_id=field.key, min_values=int(field.required), required=field.required
        )
    if field.items:
        return discord.ui.Select(
            custom_id=field.key,
            options=[_option(item, is_chosen=item.value in field.preset) for item in field.items],
            min_values=int(field.required),
            max_values=field.most,
            required=field.required,
        )
    return discord.ui.TextInput(
        custom_id=field.key,
        style=discord.TextStyle.long if field.max_length > 100 else discord.TextStyle.short,
        default="".join(field.preset) or None,
        placeholder=shorten(field.hint, 100) or None,
        max_length=field.max_length,
        required=field.required,
    )
