"""All the orders. Each is declared beside its rule."""

from campaigns.core.orders.grammar import Grammar
from campaigns.games.ice_war.rules import secrecy, sequence, standing, victory
from campaigns.games.ice_war.rules.combat import attacks, interception, missiles
from campaigns.games.ice_war.rules.forces import deployment, purchase, ready_made
from campaigns.games.ice_war.rules.gate import IceWarOrder
from campaigns.games.ice_war.rules.movement import transport, travel, vertols

ORDERS: Grammar[IceWarOrder] = Grammar(
    *(travel, transport, attacks, missiles, interception, secrecy, vertols),
    *(ready_made, purchase, deployment, standing, victory, sequence),
)
