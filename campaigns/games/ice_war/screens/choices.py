"""What the menus share."""

from campaigns.core.menus import Choice
from campaigns.core.orders.choosing import giving
from campaigns.games.ice_war.rules.combat.missiles import Transfer
from campaigns.games.ice_war.rules.describing import label, whereabouts
from campaigns.games.ice_war.rules.gate import IceWarOrder
from campaigns.games.ice_war.view import Piece, View


def offering(view: View, *orders: IceWarOrder) -> list[Choice]:
    """A choice for each of these that is legal."""
    return [giving(one, view) for one in orders if one.is_legal(view)]


def transfers(view: View, giver: Piece) -> list[Choice]:
    return offering(view, *(it for it in Transfer.candidates(view) if it.giver == giver.id))


def unit_choice(view: View, piece: Piece) -> Choice:
    return Choice(piece.id, label(view, piece), whereabouts(view, piece))
