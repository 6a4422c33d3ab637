"""Every order. Each is declared beside its rule."""

from campaigns.core.orders.grammar import Grammar
from campaigns.games.return_to_olympus.rules import heraldry
from campaigns.games.return_to_olympus.rules.battle import live, siege
from campaigns.games.return_to_olympus.rules.diplomacy import sharing, stances, trade, treaties
from campaigns.games.return_to_olympus.rules.economy import (
    blueprints,
    development,
    shipyard,
    standing_orders,
)
from campaigns.games.return_to_olympus.rules.fleets import formation, movement, scrapping
from campaigns.games.return_to_olympus.rules.gate import CampaignOrder

ORDERS: Grammar[CampaignOrder] = Grammar(
    blueprints,
    shipyard,
    standing_orders,
    scrapping,
    development,
    movement,
    siege,
    formation,
    stances,
    trade,
    treaties,
    sharing,
    heraldry,
    live,
    shows_form=True,
)
