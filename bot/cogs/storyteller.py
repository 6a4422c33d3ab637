"""`/story`: the GM's tools for setting a campaign up, and for telling its story."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext.commands import GroupCog

from bot.cogs.game import GAME_CHOICES
from bot.interactions import channels
from bot.interactions.autocomplete import asking, in_my_game
from bot.interactions.calls import campaign_call, command
from bot.interactions.controls import open_contest
from bot.interactions.host import Interaction
from campaigns.core.errors import Unreadable
from campaigns.games import DEFAULT_GAME, find_game
from campaigns.referee.desks import desk, story
from campaigns.referee.flows import submissions
from campaigns.referee.gm import preparations
from campaigns.referee.queries import suggestions
from campaigns.referee.story import contests, prepared
from campaigns.store.values import Verdict

_SEATS = asking(suggestions.seats_for_gm)
Edits = Range[str, 0, 2000]


class Storyteller(GroupCog, name="story", description="Set up a campaign and steer it, as its GM"):
    @command()
    @app_commands.autocomplete(nation=_SEATS)
    @in_my_game
    async def seat(
        self,
        interaction: Interaction,
        nation: str,
        member: discord.Member | None = None,
        leave: Literal["reserved", "open"] | None = None,
        game: str | None = None,
    ) -> None:
        """Before the start: give a seat to a member, reserve it, or put its player out.

        Args:
            nation: The seat
            member: Who is to play it
            leave: Instead, leave it reserved or open. Whoever has it is put out
        """
        call = campaign_call(interaction, game)
        if member and not leave:
            await call.act(preparations.assign, nation, await channels.player(call, member))
        elif leave and not member:
            await call.act(preparations.vacate, nation, preparations.Vacancy(leave))
        else:
            raise Unreadable("Name a member for the seat, or say how to leave it.")

    @command()
    @in_my_game
    async def draw(
        self, interaction: Interaction, more: Range[int, 0, 100] = 0, game: str | None = None
    ) -> None:
        """Before the start: draw a generated galaxy now, to see and edit it.

        Args:
            more: How many seats to add to those that are taken
        """
        await campaign_call(interaction, game).act(preparations.draw, more)

    @command()
    @in_my_game
    async def save(self, interaction: Interaction, game: str | None = None) -> None:
        """The present position as a scenario file."""
        await campaign_call(interaction, game).show(preparations.download)

    @command()
    @app_commands.autocomplete(nation=asking(suggestions.seats_to_lead))
    @in_my_game
    async def lead(
        self,
        interaction: Interaction,
        nation: str,
        order: str | None = None,
        game: str | None = None,
    ) -> None:
        """Give this turn's orders for pirates or a computer nation.

        Args:
            nation: One that has no player
            order: One, or several with semicolons between them (default: open its desk)
        """
        call = campaign_call(interaction, game)
        await (
            call.act(submissions.submit_as, nation, order)
            if order
            else call.show(desk.lead, nation)
        )

    @command()
    @in_my_game
    async def prepare(
        self,
        interaction: Interaction,
        turn: int | None = None,
        words: Range[str, 1, prepared.MAX_WORDS_LENGTH] | None = None,
        edits: Edits | None = None,
        event: int | None = None,
        cancel: bool = False,
        game: str | None = None,
    ) -> None:
        """Prepare an event in secret, or change one. Alone, this lists them.

        Args:
            turn: It fires at the end of this turn (default: the present one)
            words: What everyone will read
            edits: As for /gm edit
            event: The number of an event to change
            cancel: Cancel that event
        """
        call = campaign_call(interaction, game)
        if cancel:
            await call.act(prepared.cancel, event or 0)
        elif turn is None and not (words or edits):
            await call.show(desk.show, story.FRONT_PAGE)
        else:
            await call.act(prepared.prepare, event, turn, words, edits)

    @command()
    @app_commands.choices(board=[it for it in GAME_CHOICES if it.value != DEFAULT_GAME])
    @app_commands.autocomplete(
        planet=asking(suggestions.prizes_for_gm), challenger=_SEATS, defender=_SEATS
    )
    @in_my_game
    async def contest(
        self,
        interaction: Interaction,
        board: str,
        planet: str = "",
        challenger: str = "",
        defender: str = "",
        if_won: Edits = "",
        if_lost: Edits = "",
        if_drawn: Edits = "",
        scenario: str = "",
        side: str = "",
        schedule: Range[str, 0, 100] = "",
        game: str | None = None,
    ) -> None:
        """Open a board game between two nations' players, with a stake in the campaign.

        Args:
            board: Which game they play
            planet: A besieged planet, played for against its besiegers' withdrawal
            challenger: A nation (default: the besieger)
            defender: Another (default: the planet's owner)
            if_won: Edits if the challenger wins
            if_lost: Edits if the defender wins
            if_drawn: Edits if neither does
            scenario: One of that game's built-in scenarios
            side: The challenger's side (default: the attacker)
            schedule: The time allowed for a turn
        """
        terms = (planet, challenger, defender, if_won, if_lost, if_drawn, scenario, side, schedule)
        await open_contest(
            campaign_call(interaction, game), contests.Wanted(find_game(board), *terms)
        )

    @command()
    @in_my_game
    async def decide(
        self,
        interaction: Interaction,
        contest: int,
        challenger: Literal["won", "lost", "drawn"],
        game: str | None = None,
    ) -> None:
        """Give a contest's result yourself, in place of its board game's.

        Args:
            contest: Its number, as on your desk
            challenger: How it ended for the challenger
        """
        await campaign_call(interaction, game).act(contests.decide, contest, Verdict(challenger))
