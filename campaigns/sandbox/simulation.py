"""Computer against computer."""

from collections.abc import Collection, Iterator
from random import Random

from campaigns.core.game import AnyCampaign
from campaigns.sandbox.table import Table

# A game whose victory conditions were dropped never ends; it is then reported as unfinished.
MAX_CAMPAIGN_TURNS = 200
MAX_ORDERS = 50_000


def play_out(table: Table, chance: Random, random_seats: Collection[str] = ()) -> Iterator[int]:
    """Play to the end. After each order, or campaign turn, yields how many orders that was."""
    game = table.game
    for _ in range(MAX_ORDERS):
        if table.result:
            return
        acting = game.acting(table.state)
        if campaign := table.taking_orders:
            if game.turn(table.state) > MAX_CAMPAIGN_TURNS:
                return
            yield _play_turn(table, campaign, chance, random_seats)
        elif acting:
            seat = acting[0]
            choose = game.random_order if seat in random_seats else game.computer_order
            game.apply(table.state, seat, choose(table.view(seat), chance), table.dice)
            yield 1
        else:
            table.resolve()
            yield 0


def _play_turn(
    table: Table, campaign: AnyCampaign, chance: Random, random_seats: Collection[str]
) -> int:
    for seat in campaign.acting(table.state):
        choose = campaign.random_orders if seat in random_seats else campaign.computer_orders
        table.pending[seat] = choose(table.view(seat), chance)
    given = sum(map(len, table.pending.values()))
    table.resolve()
    return given
