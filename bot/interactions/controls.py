"""Where each button, menu and form leads. The referee checks rights anew on every click."""

from collections.abc import Awaitable, Callable
from typing import Any

import discord

from bot.compose import ControlId
from bot.interactions import channels, design_builder
from bot.interactions.calls import Call
from bot.interactions.design_builder import DesignAction
from bot.interactions.host import Interaction
from campaigns.core.errors import Stale
from campaigns.core.files import read_options
from campaigns.referee.controls import Action, outdated
from campaigns.referee.flows import batches, submissions
from campaigns.referee.flows.secret_orders import sheets
from campaigns.referee.flows.taking_turns import offers
from campaigns.referee.gm import approval, drafts, edits, rollback, running
from campaigns.referee.messages import reply
from campaigns.referee.queries import menus, replays, reports, suggestions
from campaigns.referee.seats import lobby, roster
from renderers import replay
from renderers.picture import Picture


class Click(Call):
    def __init__(self, interaction: Interaction) -> None:
        data: Any = interaction.data
        try:
            self.action, match_id, self.argument = ControlId.parse(data["custom_id"])
        except ValueError:
            raise outdated() from None
        super().__init__(interaction, match_id, in_place=self.action in _REWRITE_THEIR_MESSAGE)
        self.value: str = data.get("values", [""])[0]
        """What was chosen from a menu, or typed in a form."""
        if interaction.type is discord.InteractionType.modal_submit:
            self.value = data["components"][0]["component"].get("value") or ""

    @property
    def number(self) -> int | None:
        return int(self.argument) if self.argument else None

    async def follow(self) -> None:
        if self.action not in _ROUTES:
            raise outdated()
        await _ROUTES[self.action](self)


async def _join(click: Click) -> None:
    if form := await click.ask(lobby.join_form):
        await click.open(form)
    else:
        await click.act(lobby.join, None)


async def _write(click: Click) -> None:
    await click.open(await click.ask(submissions.blank_form))


async def _mend(click: Click) -> None:
    await click.open(await click.ask(batches.mending_form, click.argument))


async def _tap(click: Click) -> None:
    """Walking through menus takes no lock; only the order at the end does."""
    await click.defer()
    if click.action == Action.BOARD_MENU:
        found = await click.ask(menus.choose_on_board, click.argument, click.value)
    else:
        step = menus.tap if click.action == Action.TAP else menus.answer
        found = await click.ask(step, menus.Trail.read(click.argument), click.value)
    if isinstance(found, menus.Pick):
        await click.act(submissions.submit_pick, found)
    else:
        await click.send(found)


async def _ask(click: Click) -> None:
    await click.open(await click.ask(menus.question, menus.Trail.read(click.argument)))


async def _narrate(click: Click) -> None:
    await click.open(await click.ask(drafts.narration_form, click.number))


async def _extend(click: Click) -> None:
    extension = running.Extension.read(click.argument)
    await click.act(running.extend, extension.length, extension.seen_deadline)


async def _admit(click: Click) -> None:
    await click.defer()
    await click.ask(suggestions.seats_for_gm)
    asked = lobby.Admission.read(click.argument)
    assert click.interaction.guild
    try:
        member = await click.interaction.guild.fetch_member(asked.user_id)
    except discord.NotFound:
        raise Stale("That member has left the server.") from None
    await click.act(roster.admit, await channels.player(click, member), asked.name)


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
    Action.PANEL: lambda c: c.show(reports.panel),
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
    Action.MENU: lambda c: c.show(menus.open_menu, c.argument),
    Action.BOARD_MENU: _tap,
    Action.TAP: _tap,
    Action.ASK: _ask,
    Action.ANSWER: _tap,
    Action.UNDO: lambda c: c.act(offers.undo, c.argument),
    Action.ACCEPT: lambda c: c.act(offers.answer, c.argument, agreed=True),
    Action.REFUSE: lambda c: c.act(offers.answer, c.argument, agreed=False),
    Action.REMATCH: _rematch,
    Action.REPLAY: show_replay,
    Action.RESIGN: lambda c: c.act(roster.resign),
    Action.REVIEW: lambda c: c.show(approval.review),
    Action.APPROVE: lambda c: c.act(approval.approve, c.number),
    Action.REJECT: lambda c: c.show(approval.propose_rejection, c.number),
    Action.REJECTED: lambda c: c.act(approval.reject, "", c.number),
    Action.NARRATE: _narrate,
    Action.NARRATED: lambda c: c.act(drafts.narrate, int(c.argument), c.value),
    Action.ROLLBACK: lambda c: c.act(rollback.confirm, rollback.Rollback.read(c.argument)),
    Action.END: lambda c: c.act(running.end, c.argument),
    Action.EXTEND: _extend,
    Action.ADMIT: _admit,
    DesignAction.CHANGE: lambda c: c.show(design_builder.show, c.argument, c.value),
    DesignAction.NAME: lambda c: c.open(design_builder.name_form(c.argument)),
    DesignAction.SAVE: lambda c: c.act(design_builder.save, c.argument, c.value),
}

_REWRITE_THEIR_MESSAGE = {
    Action.OPTION,
    Action.WITHDRAW,
    Action.PROMOTE,
    Action.TAP,
    Action.ANSWER,
    Action.RESIGN,
    Action.REJECTED,
    Action.ROLLBACK,
    Action.END,
    Action.EXTEND,
    DesignAction.CHANGE,
}
