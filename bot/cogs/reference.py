"""`/help`, `/rules` and `/roll`, which also work where there is no game."""

from collections.abc import Mapping, Sequence
from random import SystemRandom

from discord import app_commands
from discord.ext.commands import Cog

from bot import text
from bot.interactions.autocomplete import in_a_game, suggesting
from bot.interactions.calls import Call, person
from bot.interactions.host import Interaction
from campaigns.core.errors import UnknownName
from campaigns.core.game import AnyGame, Campaign
from campaigns.core.menus import Choice
from campaigns.core.names import lookup
from campaigns.games import DEFAULT_GAME, GAME_IDS, find_game
from campaigns.referee.messages import Code, Line, Reply, say
from campaigns.referee.queries import free_dice, rules

_EVERY_GAME = (
    "`/game new` creates a game and `/game join` takes a seat. `/game list` shows your moves.",
    "`/panel` and `/map` show what you know. `/rules` explains a rule. `/roll` rolls free dice.",
    "My answers are private: only you see them, wherever you type.",
)
_CAMPAIGN = (
    "**Each turn:** `/design`, `/build`, `/upgrade`, `/colonize`, `/move`, `/siege`, `/repair`, "
    "`/queue`, `/fleet`, `/doctrine`, `/diplomacy`, `/trade`, `/request`. Then `/ready`.",
    "`/orders` lists and changes them, or takes a whole turn at once. `/report` is your news.",
)
_BOARD = (
    "**On your turn:** the menus under the board, or `/move`, `/attack`, `/play` and `/done`.",
    "`/undo` takes an order back. `/game draw` and `/game resign` end the game early.",
)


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


def _patterns(heading: str, patterns: Sequence[str]) -> list[Line]:
    return [say("**{}**", heading), *(say("- {}", Code(pattern)) for pattern in patterns)]


class Reference(Cog):
    @app_commands.command(name="help")
    @in_a_game
    async def show_help(
        self, interaction: Interaction, gm: bool = False, game: str | None = None
    ) -> None:
        """The commands, and the notation for orders.

        Args:
            gm: Show the GM's commands and edits instead
        """
        call = Call(interaction, game)
        await call.defer()
        played, _ = await _game_meant(call)
        lines = [say("### {}", played.title)]
        if gm:
            group = call.bot.tree.get_command("gm")
            assert isinstance(group, app_commands.Group)
            lines += [say("- {} {}", Code(f"/gm {c.name}"), c.description) for c in group.commands]
            lines += _patterns("Edits", played.edit_notation)
        else:
            lines += map(say, _EVERY_GAME + (_CAMPAIGN if isinstance(played, Campaign) else _BOARD))
            lines += _patterns("Notation, for /play and /orders", played.notation)
        await call.send(Reply(lines))

    @app_commands.command(name="rules")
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

    @app_commands.command()
    async def roll(
        self,
        interaction: Interaction,
        dice: app_commands.Range[str, 1, 200],
        reason: app_commands.Range[str, 0, 200] = "",
        private: bool = False,
    ) -> None:
        """Roll dice for all to see. They are no part of any game.

        Args:
            dice: As in: 2d6+3
            reason: What the roll is for
            private: Show the roll only to you
        """
        working = free_dice.roll(dice, SystemRandom())
        purpose = f" ({reason})" if reason else ""
        line = say("🎲 {} rolls{}: {}", person(interaction.user), purpose, working)
        await interaction.response.send_message(
            text.markdown(line), ephemeral=private, suppress_embeds=True
        )
