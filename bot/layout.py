"""A desk as one Discord message, in Components V2."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

import discord
from discord import ui

from bot import compose, text
from campaigns.core.names import shorten
from campaigns.referee.controls import Action, Button, Select
from campaigns.referee.desks.pages import rows_of
from campaigns.referee.messages import Block, Illustration, Line, Reply
from renderers.picture import Picture

_MOST_TEXT = 4000
_KEPT_FOR_THE_REST = 40
_MOST_ALT = 256


def _written(lines: Sequence[Line]) -> Iterator[str]:
    return text.with_lists_closed(map(text.markdown, lines))


def fits_a_desk(reply: Reply) -> bool:
    """Whether an answer that is no page can take one's place."""
    written = sum(text.length(it) + 1 for it in _written(reply.lines))
    return not reply.files and written <= _MOST_TEXT - _KEPT_FOR_THE_REST


def _as_page(reply: Reply) -> list[Block]:
    """It always gains the way back."""
    menus = [it for it in reply.controls if isinstance(it, Select)]
    buttons = [it for it in reply.controls if isinstance(it, Button) and it.action != Action.PANEL]
    return [*reply.illustrations, *menus, *rows_of([*buttons, Button("Desk", Action.PANEL)])]


async def desk(reply: Reply, match_id: int) -> tuple[ui.LayoutView, list[discord.File]]:
    view, pictures = ui.LayoutView(timeout=None), list[Picture]()
    room = _MOST_TEXT

    def display(lines: Sequence[Line]) -> ui.TextDisplay[Any]:
        nonlocal room
        written = "\n".join(_written(lines)) or "…"
        # Pages keep well within the limit, unless players' names and words are at theirs too.
        while text.length(written) > max(1, room - _KEPT_FOR_THE_REST):
            written = shorten(written, len(written) * 3 // 4 or 1)
        room -= text.length(written)
        return ui.TextDisplay(written)

    blocks = [*reply.lines, *(reply.page or _as_page(reply))]
    for are_lines, run in groupby(blocks, lambda block: isinstance(block, Line)):
        if are_lines:
            view.add_item(display([line for line in run if isinstance(line, Line)]))
            continue
        for block in run:
            if isinstance(block, Illustration):
                pictures.append(picture := await compose.draw_one(block))
                shown = discord.MediaGalleryItem(
                    f"attachment://{picture.filename}", description=picture.alt[:_MOST_ALT]
                )
                view.add_item(ui.MediaGallery(shown))
            elif isinstance(block, Select | tuple):
                controls = block if isinstance(block, tuple) else (block,)
                view.add_item(ui.ActionRow(*(compose.component(it, match_id) for it in controls)))
    # Clicks are routed by their ids, so discord.py need not keep the view.
    view.stop()
    return view, compose.Part("", pictures).files()
