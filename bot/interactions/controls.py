"""Where each button, menu and form leads. The referee checks rights anew on every click."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Any

import discord

from bot import compose
from bot.compose import ControlId
from bot.interactions import channels
from bot.interactions.calls import COMMITTED, MESSAGE_KEPT, Call, report_error
from bot.interactions.host import Interaction
from campaigns.core.desk import Answers
from campaigns.core.errors import Refusal, Stale
from campaigns.core.files import read_options
from campaigns.games import DEFAULT_GAME, find_game
from campaigns.referee.controls import TEXT, Action, outdated
from campaigns.referee.desks import board, desk, founding, help, story
from campaigns.referee.desks.pages import Move, Step
from campaigns.referee.flows import batches, submissions
from campaigns.referee.flows.secret_orders import news, sheets
from campaigns.referee.flows.taking_turns import offers
from campaigns.referee.gm import approval, drafts, edits, preparations, rollback, running
from campaigns.referee.messages import Line, Reply, paragraphs, reply, say
from campaigns.referee.queries import chronicle, replays, reports, suggestions
from campaigns.referee.seats import absence, lobby, roster
from campaigns.referee.story import contests
from campaigns.store.values import Person
from renderers import replay
from renderers.picture import Picture

_USER_SELECT = discord.ComponentType.user_select.value


class Click(Call):
    def __init__(self, interaction: Interaction) -> None:
        data: Any = interaction.data
        try:
            self.action, match_id, self.argument = ControlId.parse(data["custom_id"])
        except ValueError:
            raise outdated() from None
        super().__init__(interaction, match_id, in_place=self.action in _REWRITE_THEIR_MESSAGE)
        self.is_form = interaction.type is discord.InteractionType.modal_submit
        self.is_menu = "values" in data
        fields = [label["component"] for label in data.get("components", ())]
        self._member_fields = [it["custom_id"] for it in fields if it["type"] == _USER_SELECT]
        self._written = [it["value"] for it in fields if (it.get("value") or "").split()[1:]]
        """What is more than one word, which a refusal must not throw away."""
        self.answers = Answers(
            {
                it["custom_id"]: tuple(it.get("values") or filter(None, [it.get("value")]))
                for it in fields
            }
        )
        typed = "".join(self.answers.get(TEXT, ()))
        self.value: str = compose.chosen(data["values"][0]) if self.is_menu else typed
        """What was chosen from a menu, or typed in a form."""

    @property
    def number(self) -> int | None:
        return int(self.argument) if self.argument else None

    @property
    def step(self) -> Step:
        return Step.read(self.value if self.is_menu else self.argument)

    async def member(self, user_id: int) -> Person:
        """One who is to take part in the game."""
        await self.defer()
        assert self.interaction.guild
        try:
            return await channels.player(self, await self.interaction.guild.fetch_member(user_id))
        except discord.NotFound:
            raise Stale("That member has left the server.") from None

    async def answers_with_members(self) -> Answers:
        named = Answers(self.answers)
        for key in filter(named.get, self._member_fields):
            person = await self.member(int(named.one(key)))
            named[key] = (str(person.id), person.name)
        return named

    async def follow(self) -> None:
        """Whatever is refused on a desk or in a menu, or is out of date, leads to the desk."""
        message = self.interaction.message
        if self.is_menu and message and not message.flags.ephemeral:
            await self.interaction.response.edit_message(view=compose.redrawn(message))
            self.interaction.extras[MESSAGE_KEPT] = True
        try:
            if self.action not in _ROUTES:
                raise outdated()
            await _ROUTES[self.action](self)
        except Refusal as refusal:
            if self.interaction.extras.get(COMMITTED):
                raise
            await self._refuse(refusal)
            if self._written:
                await self._give_back_text()

    async def _refuse(self, refusal: Refusal) -> None:
        in_a_menu = self.is_menu and not self.interaction.extras.get(MESSAGE_KEPT)
        if self.is_on_desk or in_a_menu or isinstance(refusal, Stale):
            with suppress(Refusal):
                await self.show(desk.show, self._page_tapped(), paragraphs(f"⚠️ {refusal}"))
                return
        await report_error(self.interaction, refusal)

    async def _give_back_text(self) -> None:
        self.interaction.extras[MESSAGE_KEPT] = True
        lines = paragraphs("\n\n".join(self._written))
        await self.send(Reply([say("-# What you wrote, to copy and send again:"), *lines]))

    def _page_tapped(self) -> Step:
        with suppress(Stale):
            if self.action == Action.DESK:
                return Step(path=self.step.path)
        return desk.FRONT_PAGE


async def _desk(click: Click) -> None:
    step = click.step
    if step.move is Move.GO:
        await click.show(desk.show, step)
    elif step.move is Move.ASK and not click.is_form:
        await click.open(await click.ask(desk.question, step))
    else:
        path, told = await click.commit(desk.take, step, await click.answers_with_members())
        await _carry_on(click, Step(path=path), told)


async def _carry_on(click: Click, at: Step, told: Sequence[Line]) -> None:
    """After a deed. If the referee or the computer then acts, the desk is drawn again."""
    match_id = await click.match_id()
    try:
        await click.show(desk.show, at, told)
        will_change = await click.ask(desk.is_about_to_change)
    finally:
        await click.bot.follow_up(match_id)
    if will_change:
        await click.show(desk.show, at, () if await click.ask(desk.is_new_turn) else told)


async def _panel(click: Click) -> None:
    await click.show(reports.panel if click.argument else desk.show)


async def _review(click: Click) -> None:
    await click.show(approval.review if click.argument else desk.review)


async def _help(click: Click) -> None:
    if click.argument:
        await click.send(help.notation(find_game(click.argument)))
    else:
        await click.show(help.next_steps)


async def _new_campaign(click: Click) -> None:
    game = find_game(DEFAULT_GAME)
    if not click.is_form:
        await click.open(founding.form(game))
        return
    await click.defer()
    new = founding.new_match(game, click.answers, await channels.channel_for_new_game(click))
    await click.conclude_new(*await lobby.create(click.referee, click.actor, new))


async def _join(click: Click) -> None:
    if form := await click.ask(lobby.join_form):
        await click.open(form)
    else:
        await click.act(lobby.join, None)


async def _write(click: Click) -> None:
    await click.open(await click.ask(submissions.blank_form))


async def _mend(click: Click) -> None:
    await click.open(await click.ask(batches.mending_form, click.argument))


async def _board_menu(click: Click) -> None:
    await click.defer()
    await click.show(desk.show, await click.ask(board.chosen_on_board, click.argument, click.value))


async def _undo(click: Click) -> None:
    done = await click.commit(offers.undo, click.argument, is_sure=click.action == Action.REWIND)
    if any(control.action == Action.REWIND for control in done.controls):
        await click.send(done)
    else:
        await _carry_on(click, desk.FRONT_PAGE, done.lines)


async def _narrate(click: Click) -> None:
    await click.open(await click.ask(drafts.narration_form, click.number))


async def _extend(click: Click) -> None:
    extension = running.Extension.read(click.argument)
    await click.act(running.extend, extension.length, extension.seen_deadline)


async def _admit(click: Click) -> None:
    await click.defer()
    await click.ask(suggestions.seats_for_gm)
    asked = lobby.Admission.read(click.argument)
    await click.act(roster.admit, await click.member(asked.user_id), asked.name)


async def _contest(click: Click) -> None:
    if click.is_form:
        await open_contest(click, story.contest_wanted(click.answers))
    else:
        await click.open(await click.ask(story.contest_form, click.argument))


async def open_contest(call: Call, wanted: contests.Wanted) -> None:
    await call.defer()
    campaign = await call.match_id()
    opened = await contests.open_contest(call.referee, campaign, call.actor, wanted)
    # The answer is about another game, so it leaves this one's desk as it is.
    call.interaction.extras[MESSAGE_KEPT] = call.is_on_desk
    if thread_id := await call.conclude_new(*opened):
        await call.referee.act(campaign, call.actor, contests.point_to_board, thread_id)
    await call.bot.follow_up(campaign)


async def _rematch(click: Click) -> None:
    await click.defer()
    finished = await click.match_id()
    if thread_id := await click.conclude_new(
        *await lobby.rematch(click.referee, finished, click.actor)
    ):
        await click.referee.act(finished, click.actor, lobby.point_to_rematch, thread_id)
        await click.bot.follow_up(finished)


async def show_replay(call: Call) -> None:
    await call.defer()
    film = await replays.replay(call.referee, await call.match_id(), call.actor, replay.film)
    picture = Picture(film.filename, film.data, film.alt)
    await call.send(reply("The game from start to finish."), [picture])


_ROUTES: dict[str, Callable[[Click], Awaitable[None]]] = {
    Action.JOIN: _join,
    Action.JOIN_AS: lambda c: c.act(lobby.join, c.value),
    Action.DECLINE: lambda c: c.act(lobby.decline),
    Action.START: lambda c: c.act(lobby.start),
    Action.OPTION: lambda c: c.act(edits.change_options, read_options([c.value])),
    Action.PANEL: _panel,
    Action.MAP: lambda c: c.show(reports.picture),
    Action.REPORT: lambda c: c.show(reports.report, c.number),
    Action.ORDERS: lambda c: c.show(sheets.listing),
    Action.WRITE: _write,
    Action.MEND: _mend,
    Action.WRITTEN: lambda c: c.act(submissions.submit_sheet, c.value, c.argument),
    Action.WITHDRAW: lambda c: c.act(sheets.rearrange, int(c.value), to_top=False, seen=c.argument),
    Action.PROMOTE: lambda c: c.act(sheets.rearrange, int(c.value), to_top=True, seen=c.argument),
    Action.READY: lambda c: c.act(sheets.mark_ready, True, c.number),
    Action.UNREADY: lambda c: c.act(sheets.mark_ready, False, c.number),
    Action.MENU: lambda c: c.show(desk.play, c.argument),
    Action.BOARD_MENU: _board_menu,
    Action.UNDO: _undo,
    Action.REWIND: _undo,
    Action.ACCEPT: lambda c: c.act(offers.answer, c.argument, agreed=True),
    Action.REFUSE: lambda c: c.act(offers.answer, c.argument, agreed=False),
    Action.REMATCH: _rematch,
    Action.REPLAY: show_replay,
    Action.RESIGN: lambda c: c.act(roster.resign, c.argument),
    Action.REVIEW: _review,
    Action.APPROVE: lambda c: c.act(approval.approve, c.number),
    Action.REJECT: lambda c: c.show(approval.propose_rejection, c.number),
    Action.REJECTED: lambda c: c.act(approval.reject, "", c.number),
    Action.NARRATE: _narrate,
    Action.NARRATED: lambda c: c.act(drafts.narrate, int(c.argument), c.value),
    Action.ROLLBACK: lambda c: c.act(rollback.confirm, rollback.Rollback.read(c.argument)),
    Action.END: lambda c: c.act(running.end, c.argument),
    Action.EXTEND: _extend,
    Action.ADMIT: _admit,
    Action.DESK: _desk,
    Action.NEWS: lambda c: c.show(news.all_the_news, int(c.argument)),
    Action.ROLE_PLAY: lambda c: c.act(news.open_for_role_play, c.argument),
    Action.CHRONICLE: lambda c: c.show(chronicle.chronicle),
    Action.HELP: _help,
    Action.NEW_CAMPAIGN: _new_campaign,
    Action.CONTEST: _contest,
    Action.SCENARIO: lambda c: c.show(preparations.download),
    Action.REST: lambda c: c.act(absence.answer_pause, absence.Rest.read(c.argument)),
}

_REWRITE_THEIR_MESSAGE = {
    Action.OPTION,
    Action.WITHDRAW,
    Action.PROMOTE,
    Action.RESIGN,
    Action.REJECTED,
    Action.ROLLBACK,
    Action.END,
    Action.EXTEND,
}
