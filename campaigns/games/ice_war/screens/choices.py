"""What the menus share."""

from campaigns.core.menus import Choice
from campaigns.core.orders.choosing import offering
from campaigns.games.ice_war.rules.combat.missiles import Transfer
from campaigns.games.ice_war.rules.describing import label, whereabouts
from campaigns.games.ice_war.view import Piece, View


def transfers(view: View, giver: Piece) -> list[Choice]:
    return offering(view, *(it for it in Transfer.candidates(view) if it.giver == giver.id))


def unit_choice(view: View, piece: Piece) -> Choice:
    return Choice(piece.id, label(view, piece), whereabouts(view, piece))
