"""A player's private notes on hexes, which every picture of the desk shows by their letters."""

from dataclasses import replace
from string import ascii_uppercase

from campaigns.core.desk import (
    MAX_NOTE_LENGTH,
    Buttons,
    Field,
    Jottings,
    Note,
    Page,
    Part,
    Pencil,
    Pick,
    Question,
    Tap,
)
from campaigns.core.events import Subject
from campaigns.wargame.hexes import Hex
from campaigns.wargame.screens.markup import WHOLE_MAP, Mark, Markup


def _lettered(jottings: Jottings) -> list[tuple[str, str, str]]:
    return [(letter, *note) for letter, note in zip(ascii_uppercase, jottings.notes, strict=False)]


def marked(page: Page, jottings: Jottings) -> Page:
    marks = tuple(Mark(Hex.parse(place), letter) for letter, place, _ in _lettered(jottings))
    parts = [
        replace(Markup.of(part), marks=marks) if marks and isinstance(part, Subject) else part
        for part in page.parts
    ]
    return replace(page, parts=parts)


def page(jottings: Jottings) -> Page:
    written = _lettered(jottings)
    fields = [
        Field("hex", "The hex", hint="As in 0507", max_length=4),
        Field("words", "Your note", max_length=MAX_NOTE_LENGTH),
    ]
    form = Question(
        "A note", fields, lambda it: Tap("", None, (Pencil.NOTE, it.one("hex"), it.one("words")))
    )
    rubbing = [
        Tap(f"{letter}: {words}", None, (Pencil.NOTE, place, ""))
        for letter, place, words in written
    ]
    parts: list[Part] = [
        WHOLE_MAP,
        *(Note(words, f"{letter}, {place}:") for letter, place, words in written),
        Note("Only you see your notes.", is_small=True),
        Pick("Rub out…", rubbing),
        Buttons([Tap("Mark a hex", form=form)]),
    ]
    return Page("Notes", parts)
