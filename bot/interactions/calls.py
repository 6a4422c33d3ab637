"""One interaction's road: defer, find the game, ask the referee, reply in private."""

import logging
from collections.abc import Callable, Coroutine, Sequence
from dataclasses import replace
from functools import wraps
from typing import Any, ParamSpec, TypeVar

import discord
from discord import app_commands

from bot import compose, layout
from bot.interactions.host import Interaction
from campaigns.core.errors import Forbidden, Refusal
from campaigns.core.files import MAX_FILE_BYTES, check_size, read_text
from campaigns.referee.controls import Form
from campaigns.referee.messages import Channel, Reply, paragraphs, say
from campaigns.referee.people import Actor
from campaigns.referee.queries import finding
from campaigns.referee.referee import Business
from campaigns.store.values import Person
from renderers.picture import Picture

log = logging.getLogger(__name__)

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")
AnyCommand = app_commands.Command[Any, ..., None]

COMMITTED = "committed"
"""Among an interaction's extras: whatever fails from here on, its change is saved."""
MESSAGE_KEPT = "message kept"
"""Among an interaction's extras: the answer must not rewrite the message that was tapped."""


def person(user: discord.abc.User) -> Person:
    return Person(user.id, user.display_name)


def human(member: discord.Member) -> Person:
    if member.bot:
        raise Forbidden(f"{member.display_name} is a bot. Name a member of this server.")
    return person(member)


async def uploaded_text(file: discord.Attachment) -> str:
    check_size(file.size, MAX_FILE_BYTES)
    return read_text(await file.read())


class Call:
    """`game` is what the user typed in that option, or a button's match id."""

    def __init__(
        self,
        interaction: Interaction,
        game: str | int | None = None,
        *,
        campaign: bool = False,
        in_place: bool = False,
    ) -> None:
        self.interaction = interaction
        self.bot = interaction.client
        self.referee = self.bot.referee
        self._game = game
        self._campaign = campaign
        # Only a private message may be rewritten with a private answer.
        message = interaction.message
        is_private = message is not None and message.flags.ephemeral
        self.is_on_desk = is_private and message is not None and message.flags.components_v2
        self._in_place = self.is_on_desk or (in_place and is_private)

    @property
    def actor(self) -> Actor:
        user = self.interaction.user
        if not isinstance(user, discord.Member):
            raise Forbidden("Games live in servers. Use this command there.")
        roles = frozenset(role.id for role in user.roles)
        return Actor(person(user), user.guild.id, roles, self.interaction.permissions.manage_guild)

    async def match_id(self) -> int:
        if not isinstance(self._game, int):
            channel_id = self.interaction.channel_id or 0
            self._game = await finding.which_match(
                self.referee, self.actor, channel_id, self._game, campaign=self._campaign
            )
        return self._game

    async def defer(self) -> None:
        if not self.interaction.response.is_done():
            await self.interaction.response.defer(ephemeral=True, thinking=not self._in_place)

    async def act(
        self,
        business: Business[Arguments, Reply],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> None:
        """Change the game, and send the answer."""
        reply = await self.commit(business, *args, **kwargs)
        await self.conclude(await self.match_id(), reply)

    async def commit(
        self,
        business: Business[Arguments, Answer],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Answer:
        await self.defer()
        answer = await self.referee.act(
            await self.match_id(), self.actor, business, *args, **kwargs
        )
        self.interaction.extras[COMMITTED] = True
        return answer

    async def conclude(self, match_id: int, reply: Reply) -> None:
        """After a commit: answer, then send the posts and do the work that it has led to."""
        self._game = match_id
        self.interaction.extras[COMMITTED] = True
        try:
            await self.send(reply)
        finally:
            await self.bot.follow_up(match_id)

    async def conclude_new(self, match_id: int, reply: Reply) -> int | None:
        """The same for a new game. Its post is made first, so that the answer can link to it."""
        self.interaction.extras[COMMITTED] = True
        thread_id = await self.bot.courier.open_post(match_id)
        link = (
            say("Its post: {}", Channel(thread_id))
            if thread_id
            else say("Its post is not up yet. `/game list` will link to it.")
        )
        await self.conclude(match_id, replace(reply, lines=[*reply.lines, link]))
        return thread_id

    async def show(
        self,
        business: Business[Arguments, Reply],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> None:
        """Send an answer that changes nothing."""
        await self.defer()
        await self.send(await self.ask(business, *args, **kwargs))

    async def ask(
        self,
        business: Business[Arguments, Answer],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Answer:
        return await self.referee.ask(await self.match_id(), self.actor, business, *args, **kwargs)

    async def open(self, form: Form) -> None:
        """A form must be the first response, so nothing may have deferred."""
        await self.interaction.response.send_modal(compose.modal(form, await self.match_id()))

    async def send(self, reply: Reply, pictures: Sequence[Picture] = ()) -> None:
        await self.defer()
        interaction, match_id = self.interaction, self._game if isinstance(self._game, int) else 0
        leaves_message = interaction.extras.get(MESSAGE_KEPT, False)
        replaces_desk = self.is_on_desk and match_id and not (pictures or leaves_message)
        if reply.page or (replaces_desk and layout.fits_a_desk(reply)):
            view, files = await layout.desk(reply, match_id)
            if leaves_message:
                await interaction.followup.send(view=view, files=files, ephemeral=True)
            else:
                await interaction.edit_original_response(content=None, attachments=files, view=view)
            return
        drawn = [picture for one in reply.illustrations for picture in await compose.draw(one)]
        parts = compose.parts(reply.lines, [*pictures, *drawn, *reply.files], reply.controls)
        if not (leaves_message or self.is_on_desk):
            first, *parts = parts
            await interaction.edit_original_response(
                content=first.content, attachments=first.files(), view=first.view(match_id)
            )
        for part in parts:
            await interaction.followup.send(
                part.content, files=part.files(), view=part.view(match_id), ephemeral=True
            )


def campaign_call(interaction: Interaction, game: str | None = None) -> Call:
    """Outside a game's post, it looks only among the asker's campaigns."""
    return Call(interaction, game, campaign=True)


def command(**naming: Any) -> Callable[[Callable[..., Coroutine[Any, Any, None]]], AnyCommand]:
    """`app_commands.command`, for which a refusal is an answer and not an error."""

    def declare(callback: Callable[..., Coroutine[Any, Any, None]]) -> AnyCommand:
        @wraps(callback)
        async def answering(cog: object, interaction: Interaction, **options: Any) -> None:
            try:
                await callback(cog, interaction, **options)
            except Refusal as refusal:
                await report_error(interaction, refusal)

        return app_commands.command(**naming)(answering)

    return declare


async def report_error(interaction: Interaction, error: BaseException) -> None:
    """Tell the user the truth about a request that failed."""
    if isinstance(error, Refusal):
        told = str(error)
    else:
        log.error("An interaction failed", exc_info=error)
        told = "Something went wrong at my end, and nothing was changed. Try again in a while."
    if getattr(error, "connection_invalidated", False):
        told = "I lost my database just then. Look whether that was saved before you try again."
    if interaction.extras.get(COMMITTED):
        told = "That was done and saved, but I could not show you the result."
    if interaction.response.type is discord.InteractionResponseType.deferred_message_update:
        # The menu that was clicked stays as it is, so that the player can choose again.
        interaction.extras[MESSAGE_KEPT] = True
    await Call(interaction).send(Reply(paragraphs(told)))
