"""A campaign's story, as players tell it: letters, treaties, proclamations and faces."""

import re
from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext.commands import Cog

from bot.interactions.autocomplete import asking, following, in_a_game
from bot.interactions.calls import campaign_call, command, person, report_error
from bot.interactions.host import Interaction
from campaigns.core.errors import Illegal, Refusal, Unreadable
from campaigns.core.orders.words import always_quote as named
from campaigns.games.return_to_olympus.model.faces import LONGEST_DESCRIPTION
from campaigns.games.return_to_olympus.model.limits import LONGEST_TREATY
from campaigns.games.return_to_olympus.screens.desk.desk import Room
from campaigns.referee.desks import desk
from campaigns.referee.desks.pages import Step
from campaigns.referee.flows.secret_orders import sheets
from campaigns.referee.queries import reports, suggestions
from campaigns.referee.story import letters, voices

_CUSTOM_EMOJI = re.compile(r"<a?(:\w+:)[0-9]+>")


class StoryCommands(Cog):
    @command()
    @app_commands.autocomplete(to=asking(suggestions.addressees))
    @in_a_game
    async def letter(
        self,
        interaction: Interaction,
        to: Range[str, 1, 500] | None = None,
        text: Range[str, 1, letters.MAX_LETTER_LENGTH] | None = None,
        game: str | None = None,
    ) -> None:
        """Write in private. A GM without a seat can read it. Alone, this opens your letters.

        Args:
            to: A nation or GM, or several with commas between them
            text: Your letter
        """
        call = campaign_call(interaction, game)
        if to or text:
            await call.act(letters.send_typed, to or "", text or "")
        else:
            await call.show(desk.show, Step(path=(letters.LETTERS,)))

    @command()
    @app_commands.autocomplete(nation=following("treaty"))
    @in_a_game
    async def treaty(
        self,
        interaction: Interaction,
        nation: str,
        text: Range[str, 1, LONGEST_TREATY] | None = None,
        kind: Literal["public", "secret", "peace", "alliance"] = "public",
        until: int | None = None,
        game: str | None = None,
    ) -> None:
        """Offer a treaty. With only a nation, this shows yours with it, to sign or renounce.

        Args:
            nation: The other nation
            text: What it says
            kind: Peace and alliance are public (default: public, and words only)
            until: Its last turn (default: none)
        """
        call = campaign_call(interaction, game)
        if text is None:
            await call.show(
                desk.show, Step(path=Room.TREATIES(await call.ask(reports.seat_name, nation)))
            )
        else:
            terms = f"{kind.removeprefix('public')} {'' if until is None else f'until {until}'}"
            await call.act(sheets.give, f"treaty {named(nation)} {terms} text {named(text)}")

    @command()
    @in_a_game
    async def proclaim(
        self,
        interaction: Interaction,
        text: Range[str, 1, voices.MAX_PROCLAMATION_LENGTH],
        game: str | None = None,
    ) -> None:
        """Speak to everyone in your nation's name. It goes in the chronicle.

        Args:
            text: The proclamation
        """
        await campaign_call(interaction, game).act(voices.proclaim, text)

    @command()
    @app_commands.autocomplete(name=asking(suggestions.seats))
    @in_a_game
    async def nation(
        self, interaction: Interaction, name: str | None = None, game: str | None = None
    ) -> None:
        """A nation's card. Your own can be changed: colour, emblem, leader, motto and factbook.

        Args:
            name: Another nation (default: yours)
        """
        call = campaign_call(interaction, game)
        await (
            call.show(reports.card, name) if name else call.show(desk.show, Step(path=Room.FACE()))
        )

    @command()
    @app_commands.autocomplete(planet=following("describe"))
    @in_a_game
    async def planet(
        self,
        interaction: Interaction,
        planet: str,
        name: str | None = None,
        description: Range[str, 1, LONGEST_DESCRIPTION] | None = None,
        game: str | None = None,
    ) -> None:
        """Name or describe one of your planets.

        Args:
            planet: The planet
            name: Its name from next turn
            description: A few lines about it
        """
        given = {"name": name, "describe": description}
        orders = [f"{verb} {named(planet)} as {named(it)}" for verb, it in given.items() if it]
        if not orders:
            raise Unreadable("Give it a name, a description, or both.")
        await campaign_call(interaction, game).act(sheets.give, *orders)


@app_commands.context_menu(name="Mark for the chronicle")
async def mark_for_the_chronicle(interaction: Interaction, message: discord.Message) -> None:
    try:
        if message.author.bot:
            raise Illegal("The chronicle takes what members have written.")
        words = _CUSTOM_EMOJI.sub(r"\1", message.clean_content)
        post = voices.RolePlay(message.channel.id, message.id, person(message.author), words)
        await campaign_call(interaction).act(voices.mark, post)
    except Refusal as refusal:
        await report_error(interaction, refusal)
