"""`/help`, `/rules` and `/roll`, which also work where there is no game."""

from collections.abc import Mapping, Sequence
from random import SystemRandom

from discord import app_commands
from discord.ext.commands import Cog

from bot import text
from bot.interactions.autocomplete import in_a_game, suggesting
from bot.interactions.calls import Call, command, person
from bot.interactions.host import Interaction
from campaigns.core.errors import UnknownName, Unreadable
from campaigns.core.game import AnyGame
from campaigns.core.menus import Choice
from campaigns.core.names import lookup
from campaigns.games import DEFAULT_GAME, GAME_IDS, find_game
from campaigns.referee.desks import help
from campaigns.referee.messages import Code, Reply, say
from campaigns.referee.queries import free_dice, rules


async def _game_meant(call: Call) -> tuple[AnyGame, Mapping[str, str]]:
    """The game at hand; failing that, the one whose title was typed, or the main one."""
    typed = call.interaction.namespace.game
    try:
        return await call.ask(rules.rules_in_force)
    except UnknownName:
        if typed and not lookup(typed, GAME_IDS):
            raise
        return find_game(typed or DEFAULT_GAME), {}


async def _topics(call: Call) -> Sequence[Choice]:
    return rules.topics((await _game_meant(call))[0])


class Reference(Cog):
    @command(name="help")
    @in_a_game
    async def show_help(
        self, interaction: Interaction, gm: bool = False, game: str | None = None
    ) -> None:
        """What to do next, and the commands and notation.

        Args:
            gm: Show the GM's commands and edits instead
        """
        call = Call(interaction, game)
        await call.defer()
        played, _ = await _game_meant(call)
        if not gm:
            try:
                await call.show(help.next_steps)
            except UnknownName:
                await call.send(help.without_a_game(played))
            return
        group = call.bot.tree.get_command("gm")
        assert isinstance(group, app_commands.Group)
        lines = [say("- {} {}", Code(f"/gm {it.name}"), it.description) for it in group.commands]
        edits = help.patterns("Edits", played.edit_notation)
        await call.send(Reply([say("### {}", played.title), *lines, *edits]))

    @command(name="rules")
    @app_commands.autocomplete(topic=suggesting(_topics))
    @in_a_game
    async def look_up_rule(
        self,
        interaction: Interaction,
        topic: app_commands.Range[str, 1, 100] | None = None,
        game: str | None = None,
    ) -> None:
        """Look up a rule, our ruling on it, and this game's house rule.

        Args:
            topic: A word, a title or a section number
        """
        call = Call(interaction, game)
        await call.defer()
        await call.send(rules.look_up(*await _game_meant(call), topic))

    @command()
    async def roll(
        self,
        interaction: Interaction,
        dice: app_commands.Range[str, 1, 200],
        reason: app_commands.Range[str, 0, 200] = "",
        private: bool = False,
    ) -> None:
        """Roll dice for all to see. They are no part of any game.

        Args:
            dice: As in: 2d6+3, 4d6k3, 2d20kl1+5 stealth, 3d6!, 4dF, 6d10>=7
            reason: What the roll is for
            private: Show the roll only to you
        """
        working = free_dice.roll(dice, SystemRandom())
        purpose = f" ({reason})" if reason else ""
        title = say("🎲 {} rolls{}:", person(interaction.user), purpose)
        if len(pages := text.pages([title, *working])) > 1:
            raise Unreadable("That makes more dice than one message can show. Roll fewer.")
        await interaction.response.send_message(pages[0], ephemeral=private, suppress_embeds=True)
