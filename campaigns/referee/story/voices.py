"""What players put into the chronicle themselves: proclamations, and posts that they mark."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaigns.core.errors import Forbidden, Illegal
from campaigns.core.events import PUBLIC, Event
from campaigns.core.names import shorten
from campaigns.referee.messages import Post, Reply, paragraphs, reply, say
from campaigns.referee.sitting import Sitting
from campaigns.store.values import Deed, Entry, Person

MAX_PROCLAMATION_LENGTH = 1500
_MOST_IN_A_TURN = 5
_LONGEST_EXCERPT = 1000


@dataclass(frozen=True, slots=True)
class RolePlay:
    """A member's message."""

    thread_id: int
    message_id: int
    author: Person
    text: str


async def _require_room(s: Sitting, seat: str) -> None:
    entries = await s.history.entries(range(s.match.turn, s.match.turn + 1), [Deed.STORY])
    if seat and sum(it.seat == seat and bool(it.events) for it in entries) >= _MOST_IN_A_TURN:
        raise Illegal(f"The limit is {_MOST_IN_A_TURN} proclamations and marked posts a turn.")


async def proclaim(s: Sitting, text: str) -> Reply:
    seat, text = s.own_seat().name, text.strip()
    s.require_running()
    card, _ = s.campaign.card(await s.view(PUBLIC), seat)
    if not text:
        raise Illegal("A proclamation needs some words.")
    await _require_room(s, seat)
    told = Event(f'{seat} proclaimed: "{" ".join(text.split())}"', PUBLIC, notable=True)
    s.log(Deed.STORY, seat=seat, events=(told,))
    s.post(Post([say("### A proclamation of {}", seat), *paragraphs(text)], subjects=[card]))
    return reply("It is proclaimed, and goes in the chronicle.")


async def mark(s: Sitting, post: RolePlay) -> Reply:
    """Marking a post again takes it out."""
    _ = s.campaign
    s.require_started()
    seat = s.seat_held.name if s.seat_held else ""
    if not seat:
        s.require_gm()
    if not await s.history.has_thread(post.thread_id):
        raise Illegal(f"Only what is written in the posts of {s.match.name} goes in its chronicle.")
    where, asker = f"{s.match.guild_id}/{post.thread_id}/{post.message_id}", s.actor.person.id
    marks = standing(await s.history.entries(deeds=[Deed.STORY]))
    if earlier := next((entry for entry in marks if entry.text == where), None):
        marker = earlier.actor and earlier.actor.id
        if asker not in (marker, post.author.id) and not s.actor.is_gm_of(s.match):
            raise Forbidden(
                "It is in the chronicle. Its author, its marker or a GM can take it out."
            )
        s.log(Deed.STORY, seat=seat, text=where)
        return reply("It is out of the chronicle again.")
    if not (words := " ".join(post.text.split())):
        raise Illegal("That post has no words.")
    await _require_room(s, seat)
    told = f'{post.author.name} wrote: "{shorten(words, _LONGEST_EXCERPT)}"'
    s.log(Deed.STORY, seat=seat, text=where, events=(Event(told, PUBLIC, notable=True),))
    return reply("It is in the chronicle for turn {}. Mark it again to take it out.", s.match.turn)


def standing(entries: Iterable[Entry]) -> list[Entry]:
    """These entries, less the marks that have been taken out."""
    kept: dict[int | str, Entry] = {}
    for number, entry in enumerate(entries):
        key = entry.text if entry.deed is Deed.STORY and entry.text else number
        if kept.pop(key, None) is None:
            kept[key] = entry
    return list(kept.values())
