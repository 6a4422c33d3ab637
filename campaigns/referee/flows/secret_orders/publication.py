"""A campaign turn's public half: draft → published, and the opening of the next."""

from collections.abc import Mapping, Sequence

from campaigns.core.events import BOARD, PUBLIC, Event, sections, seen_by
from campaigns.referee import seals, states
from campaigns.referee.clock import deadlines
from campaigns.referee.controls import Action, Button, Control, Tone
from campaigns.referee.flows import ending, phases
from campaigns.referee.flows.secret_orders import attendance
from campaigns.referee.messages import Line, Post, each, paragraphs, plain, say, section_lines
from campaigns.referee.sitting import Sitting, people, users
from campaigns.referee.states import Reached
from campaigns.store.values import Deed, Phase


async def publish(s: Sitting) -> None:
    """Make the draft the game's history, post it, and open what comes next."""
    match, draft = s.match, await s.history.draft()
    assert draft, "a match in the draft phase has one"
    turn, orders_were_open = match.turn, s.at_opening
    if orders_were_open:
        await attendance.take(s)
    state = await s.compute(states.load, s.game, draft.saved)
    await s.reach(Reached.of(s.game, state, draft.saved))
    narration, match.narration = match.narration, ""
    await seals.log_rolls(
        s,
        Deed.RESOLVE,
        draft.rolls,
        turn=turn,
        orders=draft.orders,
        events=draft.events,
        text=narration,
    )
    await s.history.drop_draft()
    s.board_changed = True

    live, words = s.campaign.is_live(state), s.campaign.vocabulary
    title = say("### Turn {}: {}", turn, words.half_way) if live else say("### Turn {}", turn)
    digest = [event for event in seen_by(PUBLIC, draft.events) if not event.topic]
    news = section_lines(sections(digest)) or [say("Nothing happened in public.")]
    report = Button("My report", Action.REPORT, str(turn), Tone.MAIN)
    s.post(Post([title, *paragraphs(narration), *news], [report], [BOARD]))
    _send_reports(s, turn, draft.events)

    if live:
        phases.enter(s, Phase.BATTLES)
        fronts = s.campaign.fronts(await s.view(PUBLIC))
        post_topics(s, turn, draft.events, fronts)
        where = each(list(fronts), "Live battles are being fought at {}.")
        s.post(
            Post(
                [
                    where,
                    deadlines.deadline_line(s),
                    say("{} finishes any left then.", words.stand_in),
                ]
            )
        )
        return
    post_topics(s, turn, draft.events, {})
    if match.result:
        await ending.finish(s, match.result)
    else:
        revealed = await seals.reveal_secrets(s)
        open_turn(s, say("### Turn {} is open", match.turn), [*revealed, seals.commit_secret(s)])
        attendance.pause_if_abandoned(s)


def open_turn(s: Sitting, title: Line, dice_lines: Sequence[Line]) -> None:
    s.match.opening = s.match.position
    phases.enter(s, Phase.OPEN)
    for seat in s.match.seats:
        seat.ready = False
    call_for_orders(s, title, dice_lines)


def call_for_orders(s: Sitting, title: Line, dice_lines: Sequence[Line] = ()) -> None:
    players = [seat for seat in s.acting_seats if seat.user_id]
    called = [each(people(players), "{}: give your orders.")] if players else []
    lines = [title, *called, deadlines.deadline_line(s), *dice_lines]
    s.post(Post(lines, turn_buttons(s.match.turn), pings=users(players)))


async def call_to_fronts(s: Sitting) -> None:
    post_topics(s, s.match.turn, (), s.campaign.fronts(await s.view(PUBLIC)))


def turn_buttons(turn: int) -> list[Control]:
    return [
        Button("My panel", Action.PANEL, tone=Tone.MAIN),
        Button("My orders", Action.ORDERS),
        Button("Ready", Action.READY, str(turn)),
    ]


def post_topics(s: Sitting, turn: int, events: Sequence[Event], fronts: Mapping[str, str]) -> None:
    """Post each battle in its own thread, and call whoever is to choose next in a live one."""
    topics: dict[str, list[Event]] = {topic: [] for topic in fronts}
    for event in seen_by(PUBLIC, events):
        if event.topic:
            topics.setdefault(event.topic, []).append(event)
    for topic, told in topics.items():
        lines = section_lines(sections(told)) or [say("**{}, turn {}**", topic, turn)]
        subjects = list(dict.fromkeys(event.picture for event in told if event.picture))
        called = [s.seat(fronts[topic])] if topic in fronts else []
        for seat in called:
            lines.append(
                say("{} to choose at {}: {}", seat.name, topic, seat.person or "the computer")
            )
        fight = [Button("Fight", Action.MENU, topic, Tone.MAIN)] if called else []
        thread = topic if s.match.settings.battle_posts else ""
        s.post(Post(lines, fight, subjects, pings=users(called), topic=thread))


def report_lines(events: Sequence[Event], seat: str) -> list[Line]:
    private = [event for event in seen_by(seat, events) if event.audience is not PUBLIC]
    return section_lines(sections(private)) or [plain("Nothing to report.")]


def _send_reports(s: Sitting, turn: int, events: Sequence[Event]) -> None:
    for seat in s.match.seats:
        if seat.reports_by_dm and seat.user_id:
            title = say("### {}: {}, turn {}", s.match.name, seat.name, turn)
            s.post(Post([title, *report_lines(events, seat.name)], recipient=seat.user_id))


async def reopen_orders(s: Sitting, sealed: Line) -> None:
    await s.history.drop_draft()
    await s.history.drop_sheets_after(s.match.turn)
    for sheet in await s.history.sheets(s.match.turn):
        sheet.amendment = None
    title = say("### Turn {} is open again, with the orders that were given for it", s.match.turn)
    open_turn(s, title, [sealed])
