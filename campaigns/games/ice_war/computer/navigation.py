"""Where the computer may send its units."""

from campaigns.games.ice_war.model.terms import LEARNING_STACK
from campaigns.games.ice_war.rules.movement.detours import Routes
from campaigns.games.ice_war.rules.movement.mobility import Party
from campaigns.games.ice_war.view import View
from campaigns.wargame.hexes import Hex

FAR = 99.0
"""The distance to a goal that cannot be reached."""


def open_hexes(view: View, group: Party) -> list[Hex]:
    """Those that the party can be sent to with no question asked, and stay in."""
    hexes = Routes(view, group).plain()
    if not view.terms.options.learning:
        return hexes
    return [hex for hex in hexes if len(view.own_at(hex)) + len(group.pieces) <= LEARNING_STACK]
