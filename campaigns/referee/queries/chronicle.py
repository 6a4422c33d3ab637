"""The story so far: a campaign's in chapters, with its annals attached; a board game's listed."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from math import ceil

from campaigns.core.events import ALL_SEEING, PUBLIC, seen_by
from campaigns.core.game import AnyCampaign, Campaign
from campaigns.core.names import shorten
from campaigns.referee.messages import Attachment, Line, Prose, Reply, plain, say
from campaigns.referee.sitting import Sitting
from campaigns.referee.story import voices
from campaigns.store.values import Deed, Entry, Phase

_MOST_CHAPTERS = 6
_FEWEST_TURNS = 5
_MOST_QUOTED = 3
_LONGEST_EPIGRAPH = 200


async def chronicle(s: Sitting) -> Reply:
    s.require_started()
    entries, is_over = voices.standing(await s.standing_entries()), s.match.phase is Phase.OVER
    entries = sorted((it for it in entries if it.deed is not Deed.LETTER), key=lambda it: it.turn)
    title = say("### The chronicle of {}", s.match.name)
    end = [say("**The end.** {}", s.match.result.reason)] if is_over and s.match.result else []
    annals = [title, *_annals(entries), *end]
    if not isinstance(s.game, Campaign):
        return Reply(annals)
    chapters = await s.compute(lambda: list(_chapters(s.campaign, entries, s.match.turn)))
    view = await s.view(ALL_SEEING if is_over else PUBLIC)
    chart = [s.illustration(view, it) for it in [s.game.chronicle_picture] if it]
    file = Attachment("annals.txt", "\n".join(map(str, annals)).encode(errors="replace"))
    return Reply([title, *chapters, *end], illustrations=chart, files=[file])


def _narration(entry: Entry) -> str:
    return " ".join(entry.text.split()) if entry.deed is Deed.RESOLVE else ""


def _annals(entries: Sequence[Entry]) -> Iterator[Line]:
    for entry in entries:
        told = [_narration(entry), *(it.text for it in seen_by(PUBLIC, entry.events) if it.notable)]
        yield from (say("- **Turn {}** {}", entry.turn, text) for text in told if text)


def _chapters(game: AnyCampaign, entries: Sequence[Entry], turns: int) -> Iterator[Line]:
    span = max(_FEWEST_TURNS, ceil(turns / _MOST_CHAPTERS))
    played = [entry for entry in entries if entry.events or _narration(entry)]
    for _, group in groupby(played, lambda entry: max(0, entry.turn - 1) // span):
        told = list(group)
        deeds = (entry for entry in told if entry.deed is not Deed.STORY)
        chapter = game.chapter([it for entry in deeds for it in seen_by(PUBLIC, entry.events)])
        first, last = max(1, told[0].turn), told[-1].turn
        when = f"turns {first} to {last}" if last > first else f"turn {first}"
        yield say("**{}** · {}", chapter.heading, when)
        if epigraph := next(filter(None, map(_narration, told)), ""):
            yield say("> {}", Prose(shorten(epigraph, _LONGEST_EPIGRAPH)))
        yield from map(plain, chapter.lines)
        yield from map(_quoted, [it for it in told if it.deed is Deed.STORY][:_MOST_QUOTED])


def _quoted(entry: Entry) -> Line:
    is_post = re.fullmatch("[0-9]+/[0-9]+/[0-9]+", entry.text)
    link = f" https://discord.com/channels/{entry.text}" if is_post else ""
    return say(f"> {{}}{link}", shorten(entry.events[0].text, _LONGEST_EPIGRAPH))
