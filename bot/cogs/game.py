"""`/game`: a game's life from its creation to its export."""

from collections.abc import Sequence
from typing import Literal

import discord
from discord import app_commands
from discord.ext.commands import GroupCog

from bot.interactions import channels
from bot.interactions.autocomplete import asking, fixed, in_a_game, suggesting
from bot.interactions.calls import Call, campaign_call, command, human, uploaded_text
from bot.interactions.controls import show_replay
from bot.interactions.host import Interaction
from campaigns.core.errors import Illegal
from campaigns.core.files import read_options
from campaigns.core.game import AnyGame
from campaigns.core.menus import Choice
from campaigns.core.names import find
from campaigns.core.rules import Setup
from campaigns.games import DEFAULT_GAME, GAME_IDS, find_game
from campaigns.referee.archive import exports, imports, layout
from campaigns.referee.clock import schedule
from campaigns.referee.flows.flow import Challenge
from campaigns.referee.flows.taking_turns import offers
from campaigns.referee.queries import chronicle, finding, header, reports, suggestions
from campaigns.referee.seats import absence, lobby, roster

GAME_CHOICES = [app_commands.Choice(name=find_game(id_).title, value=id_) for id_ in GAME_IDS]


def _game_chosen(call: Call) -> AnyGame:
    return find_game(call.interaction.namespace.game or DEFAULT_GAME)


async def _scenarios(call: Call) -> Sequence[Choice]:
    return [Choice(name, name) for name in _game_chosen(call).scenarios]


async def _options(call: Call) -> Sequence[Choice]:
    return [Choice(hint, f"{hint}: {why}") for hint, why in _game_chosen(call).option_hints.items()]


async def _sides(call: Call) -> Sequence[Choice]:
    game = _game_chosen(call)
    seating = game.seating(Setup(game.scenarios[game.default_scenario]))
    return [] if seating.open else [Choice(name, name) for name in seating.names]


class GameCommands(GroupCog, name="game", description="Create, join and look up games"):
    @command()
    @app_commands.choices(game=GAME_CHOICES)
    @app_commands.autocomplete(
        scenario=suggesting(_scenarios),
        options=suggesting(_options),
        side=suggesting(_sides),
        schedule=fixed(schedule.EXAMPLES),
    )
    async def new(
        self,
        interaction: Interaction,
        game: str = DEFAULT_GAME,
        name: str | None = None,
        opponent: discord.Member | None = None,
        computer: bool = False,
        side: str | None = None,
        gm: discord.Member | None = None,
        schedule: app_commands.Range[str, 1, 100] | None = None,
        scenario: str | None = None,
        file: discord.Attachment | None = None,
        options: str = "",
    ) -> None:
        """Create a campaign, which you then run as GM, or a board game.

        Args:
            game: Which game to play
            name: The title of its post
            opponent: Board games: whom to challenge (default: leave the seat open)
            computer: Board games: play the computer
            side: Board games: your side
            gm: A GM for a board game, or a second one for a campaign
            schedule: When turns fall due, or the time allowed for one
            scenario: A built-in scenario
            file: A scenario of your own, as a TOML file
            options: House rules, as KEY=VALUE
        """
        call = Call(interaction)
        await call.defer()
        rules = find_game(game)
        if file and scenario:
            raise Illegal("Give a built-in scenario or a file, not both.")
        built_in = find(scenario or rules.default_scenario, rules.scenarios, "scenario")
        text = await uploaded_text(file) if file else rules.scenarios[built_in]
        against_me = opponent is not None and opponent == call.bot.user
        challenged = human(opponent) if opponent and not against_me else None
        new = lobby.NewMatch(
            rules,
            Setup(text, read_options([options])),
            await channels.channel_for_new_game(call, None if against_me else opponent, gm),
            name,
            schedule,
            Challenge(side, challenged, computer=computer or against_me),
            gm=human(gm) if gm else None,
        )
        await call.conclude_new(*await lobby.create(call.referee, call.actor, new))

    @command()
    @app_commands.autocomplete(name=asking(suggestions.free_seats))
    @in_a_game
    async def join(
        self, interaction: Interaction, name: str | None = None, game: str | None = None
    ) -> None:
        """Take a seat.

        Args:
            name: Your nation's name, or the side you want
        """
        call = Call(interaction, game)
        if isinstance(interaction.user, discord.Member):
            await channels.player(call, interaction.user)
        await call.act(lobby.join, name)

    @command()
    @in_a_game
    async def leave(self, interaction: Interaction, game: str | None = None) -> None:
        """Give up your seat before the game starts."""
        await Call(interaction, game).act(lobby.leave)

    @command()
    @in_a_game
    async def start(
        self,
        interaction: Interaction,
        computers: app_commands.Range[int, 0, 100] = 0,
        game: str | None = None,
    ) -> None:
        """Begin the game. The computer takes any empty seat.

        Args:
            computers: How many computer nations to add to a generated galaxy
        """
        await Call(interaction, game).act(lobby.start, computers)

    @command(name="list")
    async def list_games(self, interaction: Interaction) -> None:
        """This server's games, and where it is your move."""
        call = Call(interaction)
        await call.defer()
        await call.send(await finding.list_games(call.referee, call.actor))

    @command()
    @in_a_game
    async def status(self, interaction: Interaction, game: str | None = None) -> None:
        """The turn, the deadline, the players and who is ready."""
        await Call(interaction, game).show(header.report)

    @command()
    @in_a_game
    async def resign(self, interaction: Interaction, game: str | None = None) -> None:
        """Give up your seat in a game under way. You are asked to confirm."""
        await Call(interaction, game).show(roster.propose_resignation)

    @command()
    @in_a_game
    async def draw(self, interaction: Interaction, game: str | None = None) -> None:
        """Offer a draw in a board game."""
        await Call(interaction, game).act(offers.offer_draw)

    @command()
    @in_a_game
    async def extend(self, interaction: Interaction, by: str, game: str | None = None) -> None:
        """Give your opponent more time, or in a campaign ask the GM for it.

        Args:
            by: As in: 12 hours, 2 days
        """
        await Call(interaction, game).act(absence.more_time, by)

    @command()
    @in_a_game
    async def pause(self, interaction: Interaction, length: str, game: str | None = None) -> None:
        """Propose a break in a board game, in which no clock runs.

        Args:
            length: As in: 10 days, 2 weeks
        """
        await Call(interaction, game).act(absence.propose_pause, length)

    @command()
    @in_a_game
    async def away(
        self,
        interaction: Interaction,
        friend: discord.Member | None = None,
        back: bool = False,
        game: str | None = None,
    ) -> None:
        """Leave your nation to the caretaker or a friend for a while.

        Args:
            friend: Who shares your desk meanwhile (default: the computer plays, cautiously)
            back: You have returned
        """
        call = campaign_call(interaction, game)
        if back:
            await call.act(absence.come_back)
        else:
            await call.act(absence.go_away, await channels.player(call, friend) if friend else None)

    @command()
    @in_a_game
    async def notify(self, interaction: Interaction, by_dm: bool, game: str | None = None) -> None:
        """Choose whether your campaign reports and letters also come by direct message.

        Args:
            by_dm: Send them
        """
        await campaign_call(interaction, game).act(roster.set_reports_by_dm, by_dm)

    @command()
    @in_a_game
    async def chronicle(self, interaction: Interaction, game: str | None = None) -> None:
        """The story so far, with a chart of the nations."""
        await Call(interaction, game).show(chronicle.chronicle)

    @command()
    @in_a_game
    async def log(self, interaction: Interaction, game: str | None = None) -> None:
        """Every edit, rollback, undo and change of seats."""
        await Call(interaction, game).show(reports.audit_log)

    @command()
    @in_a_game
    async def replay(self, interaction: Interaction, game: str | None = None) -> None:
        """A finished game as an animation."""
        await show_replay(Call(interaction, game))

    @command()
    @in_a_game
    async def export(
        self,
        interaction: Interaction,
        kind: Literal["record", "archive"] | None = None,
        game: str | None = None,
    ) -> None:
        """The game as a file, with its dice.

        Args:
            kind: What you may know, or the whole game (default: the fullest you may have)
        """
        await Call(interaction, game).show(exports.export, kind)

    @command(name="import")
    async def import_archive(self, interaction: Interaction, file: discord.Attachment) -> None:
        """Carry on a game from another server or host. You become its GM.

        Args:
            file: An archive from /game export
        """
        call = Call(interaction)
        await call.defer()
        if file.size > layout.MAX_UPLOAD_BYTES:
            raise Illegal(
                f"The limit here is {layout.MAX_UPLOAD_BYTES >> 20} MiB. "
                "The bot's host can load any archive with: olympus import FILE"
            )
        channel_id, data = await channels.channel_for_new_game(call), await file.read()
        made = await imports.import_archive(
            call.referee, call.actor, channel_id, data, file.filename
        )
        await call.conclude_new(*made)
