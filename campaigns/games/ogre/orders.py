"""Every order. Help lists them in this sequence, and so does a unit's menu."""

from campaigns.core.orders.grammar import Grammar
from campaigns.games.ogre.rules import artillery_drone, drones, mines, sequence, standing
from campaigns.games.ogre.rules.combat import attack, joint_overrun, overrun
from campaigns.games.ogre.rules.deployment import forces, hiding, placing, reloads, suggestion
from campaigns.games.ogre.rules.gate import OgreOrder
from campaigns.games.ogre.rules.movement import march, moves, regrouping, riding, sheltering
from campaigns.games.ogre.rules.tasks import catalogue

ORDERS: Grammar[OgreOrder] = Grammar(
    moves, regrouping, drones, march, mines, riding, sheltering, artillery_drone,
    joint_overrun, overrun, attack, catalogue,
    suggestion, forces, placing, hiding, reloads,
    standing, sequence,
)  # fmt: skip
