"""All of Olympica's orders. Each is declared beside its rule."""

from campaigns.core.orders.grammar import Grammar
from campaigns.games.olympica.rules import (
    compulsion,
    drops,
    lifters,
    movement,
    reinforcements,
    sequence,
    standing,
    tunnels,
)
from campaigns.games.olympica.rules.combat import combat_results, ranged_combat, retreats
from campaigns.games.olympica.setup import deployment, forces, suggestions
from campaigns.wargame.gate import AnyWargameOrder

ORDERS: Grammar[AnyWargameOrder] = Grammar(
    movement,
    ranged_combat,
    sequence,
    suggestions,
    deployment,
    drops,
    compulsion,
    reinforcements,
    retreats,
    combat_results,
    tunnels,
    lifters,
    forces,
    standing,
)
