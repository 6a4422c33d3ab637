"""Return to Olympus's own commands. Each writes an order in notation, as a player could."""

from typing import Literal

from discord import app_commands
from discord.ext.commands import Cog

from bot.interactions import blueprints
from bot.interactions.autocomplete import asking, following, in_a_game, word_by_word
from bot.interactions.calls import campaign_call, command
from bot.interactions.host import Interaction
from campaigns.core.errors import Unreadable
from campaigns.core.events import Subject
from campaigns.core.orders.words import always_quote as named
from campaigns.games.return_to_olympus.model.limits import MAX_COPIES
from campaigns.games.return_to_olympus.screens.desk.desk import Room
from campaigns.referee.archive.layout import MAX_REQUEST_LENGTH
from campaigns.referee.desks import desk
from campaigns.referee.desks.pages import Step
from campaigns.referee.flows.secret_orders import sheets
from campaigns.referee.gm import requests
from campaigns.referee.queries import reports

Resource = Literal["metals", "volatiles"]


async def _give(interaction: Interaction, game: str | None, *words: str | None) -> None:
    await campaign_call(interaction, game).act(sheets.give, " ".join(filter(None, words)))


class CampaignOrders(Cog):
    @command()
    @app_commands.choices(hull=blueprints.HULL_CHOICES)
    @in_a_game
    async def design(
        self,
        interaction: Interaction,
        name: str | None = None,
        hull: str | None = None,
        systems: str | None = None,
        defense: bool = False,
        game: str | None = None,
    ) -> None:
        """Design a ship. With nothing filled in, this opens the builder.

        Args:
            name: The blueprint's name
            hull: Its Hull Class
            systems: Weapons and armour, as in: kinetics 3 ablative 5
            defense: Make it a Planetary Defense
        """
        call = campaign_call(interaction, game)
        if systems is None:
            await call.show(blueprints.open_builder, hull, defense=defense)
        else:
            await call.act(blueprints.save_typed, name, hull, systems, defense=defense)

    @command()
    @app_commands.autocomplete(name=asking(blueprints.known))
    @in_a_game
    async def blueprint(self, interaction: Interaction, name: str, game: str | None = None) -> None:
        """Show a blueprint's card.

        Args:
            name: One of your blueprints
        """
        await campaign_call(interaction, game).show(reports.picture, Subject("blueprint", name))

    @command()
    @app_commands.autocomplete(
        blueprint=following("build"), planet=following("build", "<blueprint>")
    )
    @in_a_game
    async def build(
        self,
        interaction: Interaction,
        blueprint: str,
        planet: str,
        count: app_commands.Range[int, 1, MAX_COPIES] | None = None,
        repeat: bool = False,
        name: str | None = None,
        registry: str | None = None,
        pay: Resource | None = None,
        game: str | None = None,
    ) -> None:
        """Lay down a ship or a Planetary Defense.

        Args:
            blueprint: What to build
            planet: Where
            count: How many (default: one)
            repeat: Lay down another as each is done, until you stop it
            name: The ship's name (default: one is suggested)
            registry: Its registry number (default: the next)
            pay: What pays for the hull (default: the larger pile)
        """
        await _give(
            interaction,
            game,
            f"build {count or ''} {named(blueprint)} at {named(planet)}",
            "repeat" if repeat else None,
            name and f"name {named(name)}",
            registry and f"registry {named(registry)}",
            pay and f"pay {pay}",
        )

    @command()
    @app_commands.autocomplete(ship=following("<action>"))
    @in_a_game
    async def queue(
        self,
        interaction: Interaction,
        action: Literal["prioritize", "cancel"],
        ship: str,
        game: str | None = None,
    ) -> None:
        """Pay for a ship under construction first, or cancel it.

        Args:
            action: Cancelling refunds nothing
            ship: A ship under construction
        """
        await _give(interaction, game, action, named(ship))

    @command()
    @app_commands.autocomplete(planet=following("upgrade"))
    @in_a_game
    async def upgrade(self, interaction: Interaction, planet: str, game: str | None = None) -> None:
        """Raise a planet's Skydock by one.

        Args:
            planet: One of your planets, or several with commas between them
        """
        await _give(interaction, game, "upgrade", named(planet))

    @command()
    @app_commands.autocomplete(planet=following("colonize"), ship=following("colonize", "<planet>"))
    @in_a_game
    async def colonize(
        self, interaction: Interaction, planet: str, ship: str, game: str | None = None
    ) -> None:
        """Settle a free planet.

        Args:
            planet: The planet
            ship: Your ship in its orbit, which stays there for the turn
        """
        await _give(interaction, game, "colonize", named(planet), "with", named(ship))

    @command()
    @app_commands.autocomplete(planet=following("siege"))
    @in_a_game
    async def siege(self, interaction: Interaction, planet: str, game: str | None = None) -> None:
        """Besiege an enemy planet with the ships that are there or on their way.

        Args:
            planet: The planet
        """
        await _give(interaction, game, "siege", named(planet))

    @command()
    @app_commands.autocomplete(ship=following("repair"))
    @in_a_game
    async def repair(
        self,
        interaction: Interaction,
        ship: str,
        pay: Resource | None = None,
        game: str | None = None,
    ) -> None:
        """Dock a damaged ship for repair.

        Args:
            ship: A ship at one of your Skydocks
            pay: What to pay with (default: the larger pile)
        """
        await _give(interaction, game, "repair", named(ship), pay and f"pay {pay}")

    @command()
    @app_commands.autocomplete(
        name=following("fleet"), ships=word_by_word("fleet", "<name>", "<action>")
    )
    @in_a_game
    async def fleet(
        self,
        interaction: Interaction,
        name: str | None = None,
        action: Literal["add", "drop", "disband"] | None = None,
        ships: str = "",
        game: str | None = None,
    ) -> None:
        """Form, split or disband a fleet. With nothing filled in, this opens the menus.

        Args:
            name: The fleet, new or old
            action: What to do (default: add)
            ships: Its ships. Put a name with spaces in quotes
        """
        if name:
            await _give(interaction, game, "fleet", named(name), action or "add", ships)
        else:
            await campaign_call(interaction, game).show(desk.show, Step(path=Room.FLEETS()))

    @command()
    @app_commands.autocomplete(
        what=following("doctrine"), value=following("doctrine", "<what>", "<setting>")
    )
    @in_a_game
    async def doctrine(
        self,
        interaction: Interaction,
        what: str,
        setting: Literal["target", "pods", "retreat"],
        value: str,
        game: str | None = None,
    ) -> None:
        """Set how a ship or fleet fights.

        Args:
            what: The ship or fleet
            setting: Whom it fires at, when it launches Assault Pods, or when it retreats
            value: The standing order
        """
        await _give(interaction, game, "doctrine", named(what), setting, value)

    @command()
    @app_commands.autocomplete(nation=following("<stance>"))
    @in_a_game
    async def diplomacy(
        self,
        interaction: Interaction,
        stance: Literal["war", "peace", "ally"],
        nation: str,
        game: str | None = None,
    ) -> None:
        """Declare war, or propose peace or an alliance.

        Args:
            stance: War needs one side; peace and alliance need both
            nation: The other nation
        """
        await _give(interaction, game, stance, named(nation))

    @command()
    @app_commands.autocomplete(nation=following("<action>"))
    @in_a_game
    async def trade(
        self,
        interaction: Interaction,
        action: Literal["give", "offer", "accept", "decline"],
        nation: str,
        give: str | None = None,
        get: str | None = None,
        game: str | None = None,
    ) -> None:
        """Make a gift, offer a trade, or answer one.

        Args:
            action: What to do
            nation: The other nation
            give: What you part with, as in: 5 metals, ship Owl, planet Delos
            get: What you ask for it
        """
        if action == "offer" and not (give and get):
            raise Unreadable("An offer needs both: what you give, and what you get.")
        await _give(interaction, game, action, named(nation), give, get and f"for {get}")

    @command()
    @in_a_game
    async def request(
        self,
        interaction: Interaction,
        text: app_commands.Range[str, 1, MAX_REQUEST_LENGTH],
        game: str | None = None,
    ) -> None:
        """Ask the GM, in secret, for something outside the rules.

        Args:
            text: Such as espionage, a speech or a story event
        """
        await campaign_call(interaction, game).act(requests.request, text)

    @command()
    @in_a_game
    async def ready(
        self, interaction: Interaction, ready: bool = True, game: str | None = None
    ) -> None:
        """Say that your orders are complete.

        Args:
            ready: False takes it back
        """
        await campaign_call(interaction, game).act(sheets.mark_ready, ready)

    @command()
    @in_a_game
    async def report(
        self, interaction: Interaction, turn: int | None = None, game: str | None = None
    ) -> None:
        """Your private report.

        Args:
            turn: Which turn (default: the last)
        """
        await campaign_call(interaction, game).show(reports.report, turn)
