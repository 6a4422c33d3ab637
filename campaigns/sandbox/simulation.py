"""Playing a game out, with no people in its seats."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from typing import Any

from campaigns.core.errors import Refusal
from campaigns.core.game import AnyCampaign
from campaigns.sandbox.table import Table

# A game whose victory conditions were dropped never ends; it is then reported as unfinished.
MAX_CAMPAIGN_TURNS = 200
MAX_ORDERS = 50_000


@dataclass(frozen=True)
class Computer:
    level: str = field(default="", kw_only=True)

    def move(self, table: Table, seat: str, chance: Random) -> None:
        order = table.game.computer_order(table.view(seat), chance, self.level)
        table.game.apply(table.state, seat, order, table.dice)

    def write(self, campaign: AnyCampaign, view: Any, chance: Random) -> Sequence[Any]:
        return campaign.computer_orders(view, chance, self.level)


class RandomPlayer(Computer):
    def move(self, table: Table, seat: str, chance: Random) -> None:
        order = table.game.random_order(table.view(seat), chance)
        table.game.apply(table.state, seat, order, table.dice)

    def write(self, campaign: AnyCampaign, view: Any, chance: Random) -> Sequence[Any]:
        return campaign.random_orders(view, chance)


@dataclass(frozen=True)
class Script(Computer):
    """Somebody's own program. It gets its seat's view as JSON, and answers in notation."""

    orders: Callable[[Any], Sequence[str]]

    def move(self, table: Table, seat: str, chance: Random) -> None:
        for line in self.orders(table.game.view_json(table.view(seat))):
            with suppress(Refusal):
                table.order(seat, line)
                return
        super().move(table, seat, chance)

    def write(self, campaign: AnyCampaign, view: Any, chance: Random) -> Sequence[Any]:
        sheet = campaign.sheet(view)
        for line in self.orders(campaign.view_json(view)):
            with suppress(Refusal):
                sheet = sheet.given(campaign.parse(line))
        return sheet.orders


def play_out(
    table: Table, chance: Random, players: Mapping[str, Computer] | None = None
) -> Iterator[int]:
    """Play to the end. After each order, or campaign turn, yields how many orders that was."""
    game, players, computer = table.game, players or {}, Computer()
    for _ in range(MAX_ORDERS):
        if table.result:
            return
        acting = game.acting(table.state)
        if campaign := table.taking_orders:
            if game.turn(table.state) > MAX_CAMPAIGN_TURNS:
                return
            for seat in acting:
                player = players.get(seat, computer)
                table.pending[seat] = player.write(campaign, table.view(seat), chance)
        elif acting:
            players.get(acting[0], computer).move(table, acting[0], chance)
            yield 1
            continue
        given = sum(map(len, table.pending.values()))
        table.resolve()
        yield given
