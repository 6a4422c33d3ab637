"""The commands that give orders or show the position in any game."""

import discord
from discord import app_commands
from discord.ext.commands import Cog

from bot.interactions.autocomplete import asking, following, in_a_game, word_by_word
from bot.interactions.calls import Call, command, uploaded_text
from bot.interactions.host import Interaction
from campaigns.core.desk import MAX_NOTE_LENGTH
from campaigns.core.events import Subject
from campaigns.referee.desks import desk
from campaigns.referee.flows import submissions
from campaigns.referee.flows.secret_orders import sheets
from campaigns.referee.flows.taking_turns import jottings, offers
from campaigns.referee.queries import reports, suggestions


class PlayCommands(Cog):
    @command()
    @app_commands.autocomplete(what=following("move"), to=following("move", "<what>"))
    @in_a_game
    async def move(
        self, interaction: Interaction, what: str, to: str, game: str | None = None
    ) -> None:
        """Move a ship, fleet, figure or unit.

        Args:
            what: What moves. In a campaign, also several ships with commas between them
            to: Where it goes
        """
        await Call(interaction, game).act(submissions.submit_phrase, "move", what, to)

    @command()
    @app_commands.rename(units="with")
    @app_commands.autocomplete(
        target=following("attack"), units=word_by_word("attack", "<target>", "with")
    )
    @in_a_game
    async def attack(
        self, interaction: Interaction, target: str, units: str, game: str | None = None
    ) -> None:
        """Attack in a wargame.

        Args:
            target: What to attack
            units: One attacker, or several with spaces between them
        """
        await Call(interaction, game).act(
            submissions.submit_phrase, "attack", target, "with", units
        )

    @command()
    @app_commands.autocomplete(order=word_by_word())
    @in_a_game
    async def play(
        self, interaction: Interaction, order: str | None = None, game: str | None = None
    ) -> None:
        """Give any order in notation, or open the menus.

        Args:
            order: One order, or several with semicolons between them
        """
        call = Call(interaction, game)
        await (call.act(submissions.submit, order) if order else call.show(desk.play))

    @command()
    @in_a_game
    async def done(self, interaction: Interaction, game: str | None = None) -> None:
        """End your phase in a wargame."""
        await Call(interaction, game).act(submissions.submit, "done")

    @command()
    @in_a_game
    async def undo(self, interaction: Interaction, game: str | None = None) -> None:
        """Take back your last order in a board game."""
        await Call(interaction, game).act(offers.undo)

    @command()
    @in_a_game
    async def note(
        self,
        interaction: Interaction,
        hex: str,
        words: app_commands.Range[str, 0, MAX_NOTE_LENGTH] = "",
        game: str | None = None,
    ) -> None:
        """Mark a hex on your desk's map, for your eyes only.

        Args:
            hex: As in 0507
            words: Your note (default: rub it out)
        """
        await Call(interaction, game).act(jottings.note, hex, words)

    @command(name="orders")
    @in_a_game
    async def manage_orders(
        self,
        interaction: Interaction,
        write: bool = False,
        file: discord.Attachment | None = None,
        withdraw: int | None = None,
        first: int | None = None,
        game: str | None = None,
    ) -> None:
        """List, write, upload, withdraw or reorder your orders.

        Args:
            write: Open a form for the whole turn
            file: A text file with the whole turn, one order a line
            withdraw: The number of an order to withdraw
            first: The number of an order to pay for first
        """
        call = Call(interaction, game)
        if file:
            await call.defer()
            await call.act(submissions.submit_sheet, await uploaded_text(file))
        elif write:
            await call.open(await call.ask(submissions.blank_form))
        elif withdraw is not None:
            await call.act(sheets.rearrange, withdraw, to_top=False)
        elif first is not None:
            await call.act(sheets.rearrange, first, to_top=True)
        else:
            await call.show(submissions.orders_overview)

    @command()
    @in_a_game
    async def panel(self, interaction: Interaction, game: str | None = None) -> None:
        """Open your desk, or your view of the board."""
        await Call(interaction, game).show(desk.panel)

    @command(name="map")
    @app_commands.autocomplete(place=asking(suggestions.places))
    @in_a_game
    async def show_map(
        self,
        interaction: Interaction,
        place: str = "",
        turn: int | None = None,
        back: app_commands.Range[int, 0] = 0,
        game: str | None = None,
    ) -> None:
        """The map or board as you know it.

        Args:
            place: Zoom to this place
            turn: Show the start of an earlier turn
            back: Show the position this many moves earlier
        """
        await Call(interaction, game).show(reports.picture, Subject(name=place), turn, back)
