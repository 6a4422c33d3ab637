"""A turn's news as it is told: the digest, each battle, and a seat's own report."""

from collections.abc import Mapping, Sequence

from campaigns.core.desk import Tone
from campaigns.core.events import BOARD, PUBLIC, Event, sections, seen_by
from campaigns.core.names import counted, find
from campaigns.referee.controls import Action, Button
from campaigns.referee.messages import (
    SKIRMISHES,
    Channel,
    Line,
    Post,
    Reply,
    plain,
    reply,
    say,
    section_lines,
    thread_lane,
)
from campaigns.referee.people import users
from campaigns.referee.sitting import Sitting
from campaigns.store.values import Deed, Entry

_ROOM_IN_A_DIGEST = 1750
"""One message's characters, less an allowance for escaping."""
_FEWEST_HEADLINES = 3


async def post_digest(
    s: Sitting, opening: Sequence[Line], turn: int, events: Sequence[Event]
) -> None:
    """One message, unless the GM's own words fill it."""
    view = await s.view(PUBLIC)
    told = list(s.campaign.headlines(view, seen_by(PUBLIC, events)))
    standings = say("**Standings:** {}", ", ".join(s.campaign.standings(view)))
    # The least weighty go first, and of those the last.
    spare = sorted(told, key=lambda event: not event.notable)

    def lines() -> list[Line]:
        kept = set(spare)
        news = section_lines(sections(it for it in told if it in kept)) or [say("No headlines.")]
        cut = len(told) - len(spare)
        more = [say("-# And {} in all the news.", counted(cut, "more line"))] if cut else []
        return [*opening, *news, *more, standings]

    while (
        len(spare) > _FEWEST_HEADLINES
        and sum(len(str(it)) + 5 for it in lines()) > _ROOM_IN_A_DIGEST
    ):
        spare.pop()
    buttons = [
        Button("My report", Action.REPORT, str(turn), Tone.MAIN),
        Button("All the news", Action.NEWS, str(turn)),
    ]
    s.post(Post(lines(), buttons, [BOARD]))


async def all_the_news(s: Sitting, turn: int) -> Reply:
    entries = await s.standing_entries(
        range(turn, turn + 1), (Deed.RESOLVE, Deed.ORDER, Deed.FINISH_FRONTS)
    )
    events = [it for entry in entries for it in seen_by(PUBLIC, entry.events) if not it.topic]
    news = section_lines(sections(events)) or [say("Nothing happened in public.")]
    return Reply([say("### All the news of turn {}", turn), *news])


async def post_battles(
    s: Sitting, turn: int, events: Sequence[Event], fronts: Mapping[str, str]
) -> None:
    """Post each battle, and call whoever is to choose next in a live one."""
    topics: dict[str, list[Event]] = {topic: [] for topic in fronts}
    for event in seen_by(PUBLIC, events):
        if event.topic:
            topics.setdefault(event.topic, []).append(event)
    is_settled = s.match.turn > turn or s.match.result is not None
    for topic, told in topics.items():
        lines = section_lines(sections(told)) or [say("**{}, turn {}**", topic, turn)]
        subjects = list(dict.fromkeys(event.picture for event in told if event.picture))
        called = [s.seat(fronts[topic])] if topic in fronts else []
        for seat in called:
            lines.append(
                say("{} to choose at {}: {}", seat.name, topic, seat.person or "the computer")
            )
        if is_settled:
            lines.append(await _aftermath(s, topic))
        buttons = [Button("Fight", Action.MENU, topic, Tone.MAIN)] if called else []
        thread = await _thread_of(s, topic, is_live=bool(called))
        if thread == SKIRMISHES:
            buttons.append(Button(f"Role-play at {topic}", Action.ROLE_PLAY, topic))
        s.post(Post(lines, buttons, subjects, pings=users(called), topic=thread))


async def close_live_battles(s: Sitting, turn: int) -> None:
    """What became of their places is known only once the turn is over."""
    entries = await s.standing_entries(range(turn, turn + 1))
    for topic in dict.fromkeys(it.topic for entry in entries for it in entry.events if it.topic):
        s.post(Post([await _aftermath(s, topic)], topic=await _thread_of(s, topic, is_live=False)))


async def _aftermath(s: Sitting, topic: str) -> Line:
    return say("**{}**", s.campaign.aftermath(await s.view(PUBLIC), topic) or f"{topic} is gone.")


async def _thread_of(s: Sitting, topic: str, *, is_live: bool) -> str:
    if not s.match.settings.battle_posts:
        return ""
    # Its thread is made only when its first post is delivered.
    is_coming = is_live or await s.history.has_letters(thread_lane(topic))
    return topic if is_coming or await s.history.place(topic) else SKIRMISHES


async def open_for_role_play(s: Sitting, place: str) -> Reply:
    if not s.seat_held:
        s.require_gm()
    s.require_running()
    place = find(place, s.game.places(await s.view(PUBLIC)), "place")
    if thread := await s.history.place(place):
        return reply("{} has a post already: {}", place, Channel(thread.thread_id))
    opening = say(
        "{} opens the scene. Battles at {} are told here from now on.", s.actor.person, place
    )
    s.post(Post([opening], pings=[s.actor.person.id], topic=place))
    return reply("{} gets a post of its own, in which you are mentioned.", place)


def report_lines(s: Sitting, events: Sequence[Event], seat: str) -> list[Line]:
    own = s.campaign.report(seen_by(seat, events), seat)
    return section_lines(sections(own)) or [plain("Nothing to report.")]


async def reportable(s: Sitting, turns: range) -> list[Entry]:
    return await s.standing_entries(turns, [deed for deed in Deed if not deed.is_speech])


async def send_reports(s: Sitting, turn: int) -> None:
    """Of the whole turn, with what the GM did in it and its live battles."""
    readers = [seat for seat in s.match.seats if seat.reports_by_dm and seat.user_id]
    entries = await reportable(s, range(turn, turn + 1)) if readers else []
    events = [event for entry in entries for event in entry.events]
    for seat in readers:
        if seat.name in s.match.acting or s.campaign.report(seen_by(seat.name, events), seat.name):
            title = say("### {}: {}, turn {}", s.match.name, seat.name, turn)
            s.post(Post([title, *report_lines(s, events, seat.name)], recipient=seat.user_id))
