"""A player's private notes on hexes, which their own pictures show by their letters."""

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


def written_on(subject: Subject, jottings: Jottings) -> Subject:
    marks = tuple(Mark(Hex.parse(place), letter) for letter, place, _ in _lettered(jottings))
    return replace(Markup.of(subject), marks=marks) if marks else subject


def marked(page: Page, jottings: Jottings) -> Page:
    parts = [written_on(it, jottings) if isinstance(it, Subject) else it for it in page.parts]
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
