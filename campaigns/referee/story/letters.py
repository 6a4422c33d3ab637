"""Private letters between seats, and to and from the GM. They are entries of the log."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from campaigns.core.desk import token
from campaigns.core.errors import Illegal
from campaigns.core.events import Event
from campaigns.core.names import find, fold, listing, lookup
from campaigns.referee.desks.pages import Step
from campaigns.referee.messages import Post, Reply, paragraphs, say
from campaigns.referee.sitting import Sitting
from campaigns.store.values import Deed, Entry, Phase

MAX_LETTER_LENGTH = 1500
MOST_IN_A_TURN = 60
THE_GM = ""
"""As a party to a conversation. No seat has an empty name."""
LETTERS = "letters"
"""The path of the desk's page."""
WHO_READS = "A GM without a seat can read every letter, and so can anyone once the game is over."


@dataclass(frozen=True, slots=True)
class Letter:
    sender: str
    parties: tuple[str, ...]
    turn: int
    at: datetime
    text: str

    @classmethod
    def of(cls, entry: Entry) -> "Letter":
        return cls(entry.seat, entry.events[0].nations, entry.turn, entry.at, entry.events[0].text)


def key_of(parties: Iterable[str]) -> str:
    return token("\n".join(sorted(parties)))


def called(party: str) -> str:
    return party or "the GM"


def correspondent(s: Sitting) -> str:
    """As whom the asker writes and reads."""
    _ = s.campaign
    s.require_started()
    if s.match.phase is Phase.OVER and not s.seat_held:
        return THE_GM
    if s.led or s.seat_held or not s.actor.is_gm_of(s.match):
        return s.own_seat().name
    s.require_unseated_gm()
    return THE_GM


def addressable(s: Sitting) -> list[str]:
    others = [seat.name for seat in s.match.seats if not s.is_out(seat)]
    everyone = [THE_GM, *others] if s.has_unseated_gm else others
    return [party for party in everyone if party != correspondent(s)]


def named_in(s: Sitting, typed: str) -> list[str]:
    """The parties that a list names. "GM" is the GM, even if a scenario has a seat of that name."""
    seats = [seat.name for seat in s.match.seats]

    def parted(text: str, *separators: str) -> list[str]:
        if not separators or lookup(text, seats):
            return [text.strip()]
        parts = filter(str.strip, re.split(separators[0], text))
        return [name for part in parts for name in parted(part, *separators[1:])]

    return [
        THE_GM if is_the_gms_name(name) else find(name, seats, s.campaign.vocabulary.seat)
        for name in parted(typed, ",", r"(?i)\s(?:and|&)\s")
    ]


def is_the_gms_name(name: str) -> bool:
    return fold(name) in ("gm", "the gm")


async def _all(s: Sitting, turns: range | None = None) -> list[Letter]:
    entries = await s.history.entries(turns, [Deed.LETTER])
    return [Letter.of(it) for it in entries if it.deed is Deed.LETTER and it.events]


async def conversations(s: Sitting) -> dict[str, list[Letter]]:
    """Those that the asker may read, by key, the one with the latest letter first."""
    reader, found = correspondent(s), defaultdict(list)
    for letter in reversed(await _all(s)):
        if reader == THE_GM or s.match.phase is Phase.OVER or reader in letter.parties:
            found[key_of(letter.parties)].append(letter)
    return {key: letters[::-1] for key, letters in found.items()}


def unread(s: Sitting) -> tuple[str, ...]:
    return () if s.match.phase is Phase.OVER else s.match.unread.get(correspondent(s), ())


def mark_read(s: Sitting, key: str) -> None:
    s.match.unread = s.match.unread | {correspondent(s): tuple(it for it in unread(s) if it != key)}


async def send_typed(s: Sitting, to: str, text: str) -> Reply:
    correspondent(s)
    return await send(s, named_in(s, to), text)


async def send(s: Sitting, to: Sequence[str], text: str) -> Reply:
    sender, turn, text = correspondent(s), s.match.turn, text.strip()
    s.require_running()
    readers = [party for party in dict.fromkeys(to) if party != sender]
    if not (readers and text):
        raise Illegal("A letter needs some words, and somebody else to read them.")
    if THE_GM in readers and not s.has_unseated_gm:
        raise Illegal("Every GM here holds a seat. Write to theirs, or ask in the post.")
    recent = await _all(s, range(turn, turn + 1))
    if sender != THE_GM and sum(it.sender == sender for it in recent) >= MOST_IN_A_TURN:
        raise Illegal(f"The limit is {MOST_IN_A_TURN} letters a turn.")
    parties = (sender, *readers)
    letter = Event(text, tuple(filter(None, parties)), "Letters", kind="letter", nations=parties)
    s.log(Deed.LETTER, seat=sender, events=(letter,))
    key, before = key_of(parties), s.match.unread
    s.match.unread = before | {
        it: tuple(dict.fromkeys([*before.get(it, ()), key])) for it in readers
    }
    mark_read(s, key)
    _notify(s, sender, readers, text, recent[-1].at if recent else None)
    return Reply([say("Your letter to {} is sent.", listing(map(called, readers)))])


def _notify(
    s: Sitting, sender: str, readers: Sequence[str], text: str, last_sent: datetime | None
) -> None:
    """The table hears of letters at most once in each hour, and never whose they are."""
    if last_sent is None or last_sent < s.now.replace(minute=0, second=0, microsecond=0):
        notice = say("-# ✉️ The courier has been. There may be a letter for you.")
        s.post(Post([notice], [Step(path=(LETTERS,)).button("My letters")]))
    title = say(
        "### {}: from {} to {}", s.match.name, called(sender), listing(map(called, readers))
    )
    for seat in s.match.seats:
        if seat.name in readers and seat.reports_by_dm and seat.user_id:
            s.post(Post([title, *paragraphs(text)], recipient=seat.user_id))
