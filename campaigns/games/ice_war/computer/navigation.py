"""Where the computer may send its units."""

from functools import lru_cache

from campaigns.games.ice_war.model.terms import LEARNING_STACK
from campaigns.games.ice_war.model.terrain import Terrain
from campaigns.games.ice_war.rules.movement.detours import Routes
from campaigns.games.ice_war.rules.movement.mobility import Party
from campaigns.games.ice_war.view import Piece, View
from campaigns.wargame.hexes import Hex
from campaigns.wargame.maps import HexMap

FAR = 99.0
"""The distance to a goal that cannot be reached."""


def open_hexes(view: View, group: Party) -> list[Hex]:
    """Those that the party can be sent to with no question asked, and stay in."""
    hexes = Routes(view, group).plain()
    if not view.terms.options.learning:
        return hexes
    return [hex for hex in hexes if len(view.own_at(hex)) + len(group.pieces) <= LEARNING_STACK]


@lru_cache(maxsize=32)
def oilfields(ground: HexMap) -> tuple[Hex, ...]:
    return tuple(ground.having(Terrain.OILFIELD))


def within_reach(view: View, piece: Piece, hex: Hex) -> bool:
    """Whether a move could bring the unit beside the hex, were nothing in the way."""
    if not piece.hex or piece.hex.distance(hex) == 1:
        return bool(piece.hex)
    spec = view.spec(piece)
    if view.is_stuck(piece) or piece.hex.distance(hex) > spec.movement + 1:
        return False
    return any(
        it in view.map and spec.may_enter(view.map[it]) and piece.hex.distance(it) <= spec.movement
        for it in hex.neighbours()
    )
