"""The desk's pages for letters."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from campaigns.core.desk import (
    MAX_ITEMS,
    Buttons,
    Field,
    Item,
    Note,
    Page,
    Part,
    Path,
    Tap,
    Tone,
    list_of,
    token,
)
from campaigns.core.errors import Stale
from campaigns.core.menus import chosen, gone
from campaigns.core.names import listing, shorten, some
from campaigns.referee.controls import long_text
from campaigns.referee.desks.pages import Leaf, asking
from campaigns.referee.messages import Line
from campaigns.referee.sitting import Sitting
from campaigns.referee.story import letters
from campaigns.referee.story.letters import LETTERS, MAX_LETTER_LENGTH, Letter, called

_ROOM_ON_A_PAGE = 1800
"""Escaping can double it."""
_LONGEST_PREVIEW = 70
_TEXT = long_text("Your letter", max_length=MAX_LETTER_LENGTH, required=True)


def door(s: Sitting) -> Tap:
    new = len(letters.unread(s))
    return (
        Tap(f"Letters ({new} new)", (LETTERS,), tone=Tone.MAIN)
        if new
        else Tap("Letters", (LETTERS,))
    )


async def leaf(s: Sitting, path: Path) -> Leaf:
    if not (s.seat_held or s.actor.is_gm_of(s.match) or s.match.result):
        raise Stale("You have no seat in this game.")
    found = await letters.conversations(s)
    page = _conversation(s, chosen(found, path[0]), path) if path else _overview(s, found)
    return Leaf(page, "", partial(_carry_out, s))


def _others(s: Sitting, letter: Letter) -> list[str]:
    return sorted(party for party in letter.parties if party != letters.correspondent(s))


def _overview(s: Sitting, found: dict[str, list[Letter]]) -> Page:
    taps = []
    for key, (*_, last) in found.items():
        is_new = key in letters.unread(s)
        label = "✉️ " * is_new + some([called(party) for party in _others(s, last)])
        preview = shorten(" ".join(last.text.split()), _LONGEST_PREVIEW)
        tap = Tap(label, (LETTERS, key), detail=f"Turn {last.turn}: {preview}")
        taps.append(replace(tap, orders=("read", key), tone=Tone.MAIN) if is_new else tap)
    parts = list_of("Read a conversation…", taps) or [Note("None yet.")]
    writing = [] if s.match.result else [_new_letter(s)]
    return Page("Letters", [*parts, Note(letters.WHO_READS, is_small=True), Buttons(writing)])


def _new_letter(s: Sitting) -> Tap:
    items = tuple(Item(token(it), it or "The GM") for it in letters.addressable(s))
    if len(items) > MAX_ITEMS:
        to = Field("to", "To whom, with commas between them", max_length=100)
        return asking("Write a letter", [to, _TEXT], "type")
    return asking("Write a letter", [Field("to", "To", items, len(items)), _TEXT], "write")


def _conversation(s: Sitting, written: Sequence[Letter], path: Path) -> Page:
    """A page ends with the letter that its path counts to, by default the last."""
    end = min(int(path[1]), len(written)) if path[1:] and path[1].isdecimal() else len(written)
    start, room = end - 1, _ROOM_ON_A_PAGE - len(written[end - 1].text)
    while start > 0 and (room := room - len(written[start - 1].text) - 60) > 0:
        start -= 1
    parts: list[Part] = []
    for letter in written[start:end]:
        parts.append(Note(f"turn {letter.turn}", f"{letter.sender or 'The GM'},"))
        parts += [Note(line) for line in letter.text.splitlines() if line.strip()]
    taps = [Tap("Earlier", (LETTERS, path[0], str(start)))] if start else []
    taps += [Tap("Latest", (LETTERS, path[0]))] if end < len(written) else []
    others = _others(s, written[0])
    if letters.correspondent(s) in written[0].parties and not s.match.result:
        taps.append(replace(asking("Reply", [_TEXT], "write", *map(token, others)), tone=Tone.MAIN))
    return Page(
        shorten(f"Letters: {listing(map(called, others))}", 200),
        [*parts, Buttons(taps)],
        (LETTERS,),
    )


async def _carry_out(s: Sitting, orders: Sequence[str]) -> Sequence[Line]:
    match orders:
        case ["read", key]:
            letters.mark_read(s, key)
            return ()
        case ["type", to, text]:
            return (await letters.send_typed(s, to, text)).lines
        case ["write", *words, text]:
            parties = {
                token(it): it for it in (letters.THE_GM, *(seat.name for seat in s.match.seats))
            }
            return (await letters.send(s, [chosen(parties, it) for it in words], text)).lines
    raise gone()
