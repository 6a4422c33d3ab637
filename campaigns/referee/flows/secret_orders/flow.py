"""Secret orders: open → locked → draft → published, perhaps with live battles half-way."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from campaigns.core.desk import Item, Tone
from campaigns.core.errors import Illegal, Refusal
from campaigns.core.events import BOARD, PUBLIC, Event, sections, seen_by
from campaigns.referee import seals
from campaigns.referee.clock import deadlines
from campaigns.referee.controls import Action, Button, Control, Form, Select
from campaigns.referee.flows import batches, ending, moves, phases, starting
from campaigns.referee.flows.flow import BeforeEdit, Challenge, Flow, Moved
from campaigns.referee.flows.secret_orders import (
    attendance,
    battles,
    contest_boards,
    interludes,
    preview,
    publication,
    resolution,
    review,
    sheets,
)
from campaigns.referee.messages import Line, Post, Reply, say, section_lines
from campaigns.referee.sitting import Sitting
from campaigns.store.values import Deed, Phase, Seat


class SecretOrders(Flow[Sitting]):
    default_schedule = "every 3 days"
    needs_gm = takes_latecomers = header_shows_clock = True
    resigning_means = "The computer will play on until the GM finds a substitute."
    rejecting_means = (
        "Players get their own orders back, without your amendments. Edits and narration stay."
    )
    looking_back = "Turn {turn}, as it stood."

    async def open_lobby(self, s: Sitting, challenge: Challenge) -> Reply:
        if challenge != Challenge():
            raise Illegal("A campaign has no opponent or side to name: players use /game join.")
        return await _welcome(s)

    async def options_changed(self, s: Sitting) -> Reply:
        return await _welcome(s)

    async def start(self, s: Sitting, title: Line, sealed: Line) -> None:
        s.post(Post([title], subjects=[BOARD]))
        publication.open_turn(s, say("### Turn {} is open", s.match.turn), [sealed])

    async def take_over(self, s: Sitting, sealed: Line, *, is_held: bool) -> None:
        if s.at_opening:
            if await s.standing_entries(range(s.match.turn, s.match.turn + 1), [Deed.AMEND]):
                s.log(Deed.RESTORE, events=(Event("The GM's amendments are undone.", PUBLIC),))
            await self.start(s, say("The {} as it stands.", s.campaign.vocabulary.world), sealed)
            return
        s.post(Post([sealed]))
        phases.enter(s, Phase.BATTLES if s.match.acting else Phase.LOCKED)
        await publication.call_to_fronts(s)

    async def view(self, s: Sitting) -> Any:
        if s.match.phase is Phase.LOBBY:
            return await preview.view(s)
        if not (isinstance(s.viewer, str) and s.at_opening):
            return await s.view(s.viewer)
        return await s.compute((await sheets.briefing(s, s.viewer)).planned)

    async def submit(self, s: Sitting, text: str) -> Reply:
        if s.match.phase is Phase.BATTLES:
            return await moves.submit(s, text)
        lines = batches.numbered_lines(text)
        if len(lines) != 1:
            return await sheets.write(s, text, replacing=False)
        return await sheets.give(s, batches.own_order(lines[0][1], s.own_seat().name))

    async def submit_sheet(self, s: Sitting, text: str, replaces: str | None) -> Reply:
        return await sheets.write(s, text, replacing=replaces != "", seen=replaces or None)

    async def orders_overview(self, s: Sitting) -> Reply:
        return await sheets.listing(s)

    async def blank_form(self, s: Sitting) -> Form:
        saved = await sheets.written(s, s.own_seat().name)
        return batches.form(s, "\n".join(saved), sheets.sheet_stamp(s, saved))

    async def after_moves(self, s: Sitting, moved: Moved) -> None:
        fronts_before = s.campaign.fronts(await s.view(PUBLIC, moved.position_before))
        await battles.after_choices(s, moved.events, fronts_before)

    def moment(self, s: Sitting) -> int:
        return s.match.turn

    def carry_on(self, s: Sitting) -> None:
        resolution.lock_if_all_ready(s)

    async def call_time(self, s: Sitting) -> None:
        if s.match.phase is Phase.BATTLES:
            await battles.finish(s)
        else:
            resolution.lock(s)

    def at_stake(self, s: Sitting) -> Sequence[Seat]:
        """A campaign goes on without a player, who loses nothing but a turn."""
        return ()

    async def resign(self, s: Sitting, seat: Seat) -> None:
        seat.hand_to(None)
        seat.computer = True
        news = say("{} has given up {}. The computer plays it for now.", s.actor.person, seat.name)
        s.announce(news, pings=s.gm_team)
        self.carry_on(s)

    async def before_commit(self, s: Sitting) -> None:
        if s.changes.end_the_game:
            for contest in await interludes.open_contests(s):
                contest_boards.call_off(s, contest, "the campaign is over")
                # Or a rollback would make a friendly count.
                contest.verdict, contest.board_id = await interludes.verdict_of(s, contest), None
        elif s.changes.of_hands or s.match.gms != s.changes.gms_before:
            for contest in await interludes.open_contests(s):
                contest_boards.follow_seats(s, contest)
                contest_boards.follow_gms(s, contest)

    async def review(self, s: Sitting) -> Reply:
        return await review.review(s)

    async def approve(self, s: Sitting) -> None:
        if await interludes.are_outdated(s):
            resolution.lock(s)
        else:
            await publication.publish(s)

    async def opening(self, s: Sitting) -> int:
        return s.match.opening

    async def reject_in_place(self, s: Sitting, news: Line) -> bool:
        if s.at_opening:
            s.log(Deed.RESTORE, events=(Event(str(news), PUBLIC),))
            s.post(Post([news]))
            await publication.reopen_orders(s, seals.commit_secret(s))
        return s.at_opening

    async def carry_back(self, s: Sitting, left: int, *, is_rejection: bool) -> Sequence[Line]:
        undone = (await s.history.snapshot(left)).turn - s.match.turn
        was_half_played = left != s.match.opening
        attendance.forgive(s, undone + was_half_played)
        await _reseat_latecomers(s)
        if not is_rejection:
            await _keep_keepsakes(s, left)
        return await interludes.unsettle_contests(s, voiding=not is_rejection)

    async def reopen(self, s: Sitting, told: Sequence[Line], sealed: Line) -> None:
        s.post(Post(told, subjects=[BOARD]))
        await publication.reopen_orders(s, sealed)

    def rule_edits(self, s: Sitting, options: Mapping[str, str]) -> Sequence[str]:
        return [s.game.phrase("rule", f"{key}={value}") for key, value in options.items()]

    async def after_edit(
        self,
        s: Sitting,
        before: BeforeEdit,
        notice: Sequence[Line],
        events: Sequence[Event],
        loud: bool,
    ) -> None:
        match, news = s.match, section_lines(sections(seen_by(PUBLIC, events)))
        if loud or news:
            s.post(Post([*notice, *news]))
        starting.seat_newcomers(s)
        if before.at_opening:
            match.opening = match.position
        if match.result:
            await ending.finish(s, match.result, show_board=True)
        elif match.phase is Phase.DRAFT or (match.phase is Phase.BATTLES and not match.acting):
            resolution.lock(s)

    async def discard_dice(self, s: Sitting) -> None:
        if s.match.phase is Phase.DRAFT:
            await s.history.drop_draft()
            resolution.lock(s)

    async def show_again(self, s: Sitting) -> None:
        if s.match.phase is Phase.OPEN:
            publication.call_for_orders(s, say("### Turn {} is still open", s.match.turn))
        elif s.match.phase is Phase.BATTLES:
            await publication.call_to_fronts(s)

    async def panel(self, s: Sitting, view: Any, lines: Sequence[Line]) -> Reply:
        return Reply(lines, [Button("Map", Action.MAP)])

    def terms(self, s: Sitting, approval: str) -> list[Line]:
        settings, sites = s.match.settings, s.campaign.vocabulary.battle_sites
        early = ", or when all are ready" if settings.resolve_when_ready else ""
        where = f"a shared post, or their {sites}' own" if settings.battle_posts else "this post"
        return [
            say("- Turns fall due: {}{}. Approval is {}.", settings.schedule, early, approval),
            say("- Battles go in {}; live ones get {} hours.", where, settings.live_battle_hours),
        ]


async def _welcome(s: Sitting) -> Reply:
    terms = await s.compute(s.game.terms, s.match.setup)
    lines = [
        say("### {} (game {}) is open for players, and you are its GM", s.match.name, s.match.id),
        *(say("- {}", term) for term in terms),
        say("- Turns fall due: {}. Each waits for your approval.", s.match.settings.schedule),
        deadlines.next_deadline_line(s),
        say("-# Players join with the button on the game's post. `/gm` has every setting."),
    ]
    items = tuple(Item(option, option, why) for option, why in s.game.option_hints.items())
    controls: list[Control] = (
        [Select("Choose a house rule…", Action.OPTION, items)] if items else []
    )
    return Reply(lines, [*controls, Button("Open my desk", Action.PANEL, tone=Tone.MAIN)])


async def _keep_keepsakes(s: Sitting, left: int) -> None:
    wanted = s.campaign.keepsakes(await s.view(PUBLIC, left), await s.view(PUBLIC))
    state = await s.state()
    made, events = [], [Event("What the players have written of their own is kept.", PUBLIC)]
    for edit in wanted:
        with suppress(Refusal):
            events += s.game.edit(state, edit)
            made.append(edit)
    if made:
        await s.advance(state)
        s.log(Deed.EDIT, text="\n".join(made), events=tuple(events))


async def _reseat_latecomers(s: Sitting) -> None:
    """Whoever joined after this position is admitted again, unless their old seat is back."""
    match = s.match
    lineage = {position.number for position in await s.history.lineage(match.position)}
    for seat in reversed(match.seats):
        old = next((it for it in s.acting_seats if it.name == seat.former), None)
        if old and not old.person:
            old.hand_to(seat.person)
            old.reports_by_dm = seat.reports_by_dm
            seat.hand_to(None)
            seat.computer = True
    in_play = {seat.user_id for seat in match.seats if not s.is_out(seat)}
    for seat in (it for it in match.seats if it.deputy and it.deputy.id in in_play):
        seat.deputy = None
    for seat in [seat for seat in match.seats if seat.since and seat.since not in lineage]:
        if seat.user_id:
            await starting.admit(s, seat.name)
            seat.since = match.position
        else:
            match.seats.remove(seat)
            for request in await s.history.open_requests():
                request.answered = request.seat == seat.name
