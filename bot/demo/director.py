"""Plays a game through the bot, as people would. The computer player decides what they type."""

from datetime import timedelta
from random import Random
from typing import Any

import simcord

from bot.demo.commands import slash_command
from bot.demo.stage import Stage
from bot.demo.transcript import Transcript
from campaigns.core.game import AnyGame, Campaign
from campaigns.core.rules import Setup
from campaigns.referee.queries import reports
from campaigns.store.tables import Match
from campaigns.store.values import Phase

SCHEDULE = "Mon, Thu 19:00 Europe/Berlin"
_MATCH_ID = 1
_MOST_ONE_BY_ONE = 5
_THINKING_TIME = timedelta(seconds=5)


class Director:
    def __init__(self, stage: Stage, game: AnyGame, transcript: Transcript | None = None) -> None:
        self.stage = stage
        self.game = game
        self.transcript = transcript
        self.gm = stage.member("gm")
        self.players: dict[str, simcord.MemberActor] = {}
        self._chance = Random(0)

    @property
    def post(self) -> simcord.ChannelHandle:
        return self.stage.post(_MATCH_ID)

    async def match(self) -> Match:
        async with self.stage.referee.reading(_MATCH_ID) as s:
            return s.match

    async def type(
        self, who: simcord.MemberActor, command: str, /, **options: Any
    ) -> simcord.InteractionResult:
        where = self.post if self.stage.forum.threads else self.stage.lounge
        result = await who.slash(where, command, **options)
        if self.transcript:
            filled = "".join(f" {key}:{getattr(v, 'name', v)}" for key, v in options.items())
            await self.transcript.exchange(who.name, f"types `/{command}{filled}`", result)
        return result

    async def click(
        self, who: simcord.MemberActor, message: Any, label: str
    ) -> simcord.InteractionResult:
        result = await who.click(message, label=label)
        if self.transcript:
            await self.transcript.exchange(who.name, f"presses `[{label}]`", result)
        return result

    async def open_game(self, people: int, options: str = "", scenario: str = "") -> None:
        """Seat that many people, and leave the other seats to the computer."""
        seats = self.game.seating(
            Setup(self.game.scenarios[scenario or self.game.default_scenario])
        ).names
        self.players = {
            seat: self.stage.member(f"player{n}") for n, seat in enumerate(seats[:people], 1)
        }
        rules = {key: it for key, it in (("options", options), ("scenario", scenario)) if it}
        if isinstance(self.game, Campaign):
            await self.type(self.gm, "game new", name="The Aegean War", schedule=SCHEDULE, **rules)
            for seat, player in self.players.items():
                await self.type(player, "game join", name=seat)
            await self.type(self.gm, "game start", computers=len(seats) - len(self.players))
            return
        first, *others = self.players.values()
        against = {"opponent": others[0]} if others else {"computer": True, "gm": self.gm}
        await self.type(first, "game new", game=self.game.id, **against, **rules)
        for player in others:
            await self.click(player, self.post.last_message, "Accept")

    async def step(self) -> bool:
        """Play one campaign turn, or one order. False once the game is over."""
        match = await self.match()
        if match.phase is Phase.OPEN:
            await self._play_turn(match)
        elif match.phase is Phase.DRAFT:
            await self._approve()
        elif match.phase is not Phase.OVER:
            seat = next(seat for seat in match.acting if seat in self.players)
            order = self.game.computer_order(await self._view(seat), self._chance)
            await self._give(seat, order)
        return match.phase is not Phase.OVER

    async def write_orders(self, seat: str) -> None:
        assert isinstance(self.game, Campaign)
        orders = self.game.computer_orders(await self._view(seat), self._chance)
        if len(orders) > _MOST_ONE_BY_ONE:
            await self.type(self.players[seat], "play", order="; ".join(map(str, orders)))
            return
        for order in orders:
            await self._give(seat, order)

    async def _play_turn(self, match: Match) -> None:
        """On odd turns everyone is ready early; on even ones the deadline ends it."""
        playing = [seat for seat in self.players if seat in match.acting]
        for seat in playing:
            await self.write_orders(seat)
            if match.turn % 2 or seat != playing[-1] or not match.deadline:
                await self.type(self.players[seat], "ready")
        if (await self.match()).phase is Phase.OPEN:
            assert match.deadline
            await self.stage.wait(match.deadline)
            if self.transcript:
                self.transcript.remark("The deadline passes.")
                await self.transcript.catch_up()
        await self._approve()
        if playing and match.turn % 5 == 0:
            await self.type(self.players[playing[0]], "report")
            await self.type(self.players[playing[0]], "panel")

    async def _approve(self) -> None:
        review = await self.click(self.gm, self.post.last_message, "Review")
        await self.click(self.gm, review.response, "Approve")

    async def _view(self, seat: str) -> Any:
        actor = self.stage.actor(self.players[seat])
        return await self.stage.referee.ask(_MATCH_ID, actor, reports.own_view)

    async def _give(self, seat: str, order: object) -> None:
        command, options = slash_command(str(order), campaign=isinstance(self.game, Campaign))
        await self.type(self.players[seat], command, **options)
        self.stage.clock.now += _THINKING_TIME
