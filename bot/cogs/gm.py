"""`/gm`. Rights belong to each game, so the referee checks them, not Discord."""

from typing import Any, Literal

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext.commands import GroupCog

from bot.interactions import channels
from bot.interactions.autocomplete import asking, in_my_game
from bot.interactions.calls import Call, command, human
from bot.interactions.host import Interaction
from campaigns.core.errors import Unreadable
from campaigns.core.files import read_options
from campaigns.referee.gm import approval, drafts, edits, requests, rollback, running, team
from campaigns.referee.messages import Role
from campaigns.referee.queries import suggestions
from campaigns.referee.seats import roster
from campaigns.store.values import Person, Timeout

_SEATS = asking(suggestions.seats_for_gm)
_GRACE_HOURS = 24


def _as_gm(named: discord.Member | discord.Role | None) -> Person | Role | None:
    if isinstance(named, discord.Role):
        return Role(named.id, named.name)
    return human(named) if named else None


class GmCommands(GroupCog, name="gm", description="Run a game as its GM"):
    @command()
    @in_my_game
    async def review(self, interaction: Interaction, game: str | None = None) -> None:
        """Read the turn's private draft, or see who has submitted."""
        await Call(interaction, game).show(approval.review)

    @command()
    @in_my_game
    async def approve(self, interaction: Interaction, game: str | None = None) -> None:
        """Publish the draft."""
        await Call(interaction, game).act(approval.approve)

    @command()
    @in_my_game
    async def reject(
        self, interaction: Interaction, reason: Range[str, 0, 300] = "", game: str | None = None
    ) -> None:
        """Discard the draft, and reopen the turn with new dice.

        Args:
            reason: Everyone will read it
        """
        await Call(interaction, game).act(approval.reject, reason)

    @command()
    @app_commands.autocomplete(seat=_SEATS)
    @in_my_game
    async def amend(
        self,
        interaction: Interaction,
        seat: str,
        strike: int | None = None,
        order: str | None = None,
        game: str | None = None,
    ) -> None:
        """Strike, add or change an order, and redraft with the same dice.

        Args:
            seat: Whose orders
            strike: The order's number in the review
            order: An order to add, or to put in its place
        """
        await Call(interaction, game).act(drafts.amend, seat, strike, order)

    @command()
    @in_my_game
    async def narrate(self, interaction: Interaction, game: str | None = None) -> None:
        """Write the words that open the turn's digest."""
        call = Call(interaction, game)
        await call.open(await call.ask(drafts.narration_form))

    @command()
    @app_commands.autocomplete(request=asking(suggestions.requests_for_gm))
    @in_my_game
    async def answer(
        self,
        interaction: Interaction,
        request: Range[str, 1, 9],
        text: Range[str, 1, 1500],
        public: bool = False,
        effects: Range[str, 1, 2000] | None = None,
        reason: Range[str, 0, 300] = "",
        game: str | None = None,
    ) -> None:
        """Answer a player's free-text request.

        Args:
            request: Its number
            text: Your answer
            public: Let everyone read the answer (the request stays private)
            effects: Edits that go with it, as for /gm edit
            reason: What everyone is told of those edits (default: only that you made a change)
        """
        if not request.isdecimal():
            raise Unreadable("Give the request's number. /gm review lists them.")
        call = Call(interaction, game)
        await call.act(
            requests.answer, int(request), text, public=public, effects=effects, reason=reason
        )

    @command()
    @in_my_game
    async def edit(
        self,
        interaction: Interaction,
        change: Range[str, 1, 2000],
        reason: Range[str, 0, 300] = "",
        game: str | None = None,
    ) -> None:
        """Change anything in the game. /help lists the notation.

        Args:
            change: One edit, or several with semicolons between them
            reason: Everyone will read it
        """
        await Call(interaction, game).act(edits.edit, change, reason)

    @command()
    @app_commands.autocomplete(options=asking(suggestions.options_for_gm))
    @in_my_game
    async def options(
        self, interaction: Interaction, options: Range[str, 1, 500], game: str | None = None
    ) -> None:
        """Change house rules. In a running campaign they start next turn.

        Args:
            options: As KEY=VALUE
        """
        await Call(interaction, game).act(edits.change_options, read_options([options]))

    @command(name="schedule")
    @app_commands.autocomplete(schedule=asking(suggestions.schedules_for_gm))
    @in_my_game
    async def set_schedule(
        self, interaction: Interaction, schedule: Range[str, 1, 100], game: str | None = None
    ) -> None:
        """Set when turns fall due.

        Args:
            schedule: As in: Mon, Thu 19:00 Europe/Berlin
        """
        await Call(interaction, game).act(running.set_schedule, schedule)

    @command()
    @in_my_game
    async def settings(
        self,
        interaction: Interaction,
        approval: Literal["gm", "automatic", "grace"] | None = None,
        grace_hours: Range[int, 1, 720] | None = None,
        resolve_when_ready: bool | None = None,
        battle_posts: bool | None = None,
        live_battle_hours: Range[int, 1, 720] | None = None,
        on_timeout: Literal["forfeit", "computer"] | None = None,
        game: str | None = None,
    ) -> None:
        """See or change how the game is run.

        Args:
            approval: By you, at once, or by itself after a grace period
            grace_hours: The grace period (default: 24)
            resolve_when_ready: End a turn early once everyone is ready
            battle_posts: Give each battle planet a post of its own
            live_battle_hours: The time allowed for live battles
            on_timeout: Board games: what happens to a player who runs out of time
        """
        if grace_hours and approval not in (None, "grace"):
            raise Unreadable("grace_hours goes with approval: grace.")
        given = {
            "resolve_when_ready": resolve_when_ready,
            "battle_posts": battle_posts,
            "live_battle_hours": live_battle_hours,
            "on_timeout": on_timeout and Timeout(on_timeout),
        }
        changes: dict[str, Any] = {key: value for key, value in given.items() if value is not None}
        if approval or grace_hours:
            waits = {"gm": None, "automatic": 0}
            changes["approve_after_hours"] = waits.get(approval or "", grace_hours or _GRACE_HOURS)
        await Call(interaction, game).act(running.change_settings, changes)

    @command()
    @in_my_game
    async def extend(self, interaction: Interaction, by: str, game: str | None = None) -> None:
        """Move this deadline later.

        Args:
            by: As in: 12 hours, 2 days
        """
        await Call(interaction, game).act(running.extend, by)

    @command()
    @in_my_game
    async def pause(
        self, interaction: Interaction, reason: Range[str, 0, 300] = "", game: str | None = None
    ) -> None:
        """Stop the clock.

        Args:
            reason: Everyone will read it
        """
        await Call(interaction, game).act(running.pause, reason)

    @command()
    @in_my_game
    async def resume(self, interaction: Interaction, game: str | None = None) -> None:
        """Start the clock again, with a fresh deadline."""
        await Call(interaction, game).act(running.resume)

    @command()
    @in_my_game
    async def resolve(self, interaction: Interaction, game: str | None = None) -> None:
        """Lock the orders now, or let doctrine finish the live battles."""
        await Call(interaction, game).act(running.resolve_now)

    @command(name="rollback")
    @in_my_game
    async def roll_back(
        self,
        interaction: Interaction,
        turn: int,
        reason: Range[str, 1, 60],
        game: str | None = None,
    ) -> None:
        """Go back to the start of a turn. You are asked to confirm.

        Args:
            turn: The turn to play again
            reason: Everyone will read it
        """
        await Call(interaction, game).show(rollback.propose, turn, reason)

    @command()
    @app_commands.autocomplete(seat=_SEATS)
    @in_my_game
    async def replace(
        self,
        interaction: Interaction,
        seat: str,
        member: discord.Member | None = None,
        game: str | None = None,
    ) -> None:
        """Hand a seat to a substitute.

        Args:
            seat: The nation or side
            member: Its new player (default: the computer)
        """
        call = Call(interaction, game)
        await call.act(
            roster.replace, seat, await channels.player(call, member) if member else None
        )

    @command()
    @in_my_game
    async def admit(
        self, interaction: Interaction, member: discord.Member, name: str, game: str | None = None
    ) -> None:
        """Give a late joiner a frontier home, a grant and three protected turns.

        Args:
            member: The new player
            name: Their nation's name
        """
        call = Call(interaction, game)
        await call.act(roster.admit, await channels.player(call, member), name)

    @command()
    @in_my_game
    async def team(
        self,
        interaction: Interaction,
        add: discord.Member | discord.Role | None = None,
        remove: discord.Member | discord.Role | None = None,
        game: str | None = None,
    ) -> None:
        """Add a co-GM or remove one. Both at once hands the game over.

        Args:
            add: A member or a role
            remove: A member or a role
        """
        if isinstance(add, discord.Role) and add.is_default():
            raise Unreadable("Everyone cannot be a GM: a GM without a seat sees every secret.")
        call = Call(interaction, game)
        if isinstance(add, discord.Member):
            await channels.player(call, add)
        deaf = isinstance(add, discord.Role) and not (
            add.mentionable or interaction.app_permissions.mention_everyone
        )
        await call.act(team.change_team, _as_gm(add), _as_gm(remove), cannot_ping=deaf)

    @command()
    @app_commands.autocomplete(winner=_SEATS)
    @in_my_game
    async def end(
        self, interaction: Interaction, winner: str | None = None, game: str | None = None
    ) -> None:
        """End or adjudicate the game. You are asked to confirm.

        Args:
            winner: The winning seat (default: none)
        """
        await Call(interaction, game).show(running.propose_end, winner)
