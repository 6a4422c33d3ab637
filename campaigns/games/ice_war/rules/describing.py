"""A unit in words, as refusals, offers and the panel all give it."""

from campaigns.core.names import counted, listing
from campaigns.games.ice_war.model.chart import LAUNCHERS, ORBITAL, Side
from campaigns.games.ice_war.view import Piece, View
from campaigns.wargame.hexes import labels


def label(view: View, piece: Piece) -> str:
    return f"{piece.id} {view.spec(piece).label}"


def whereabouts(view: View, piece: Piece) -> str:
    """Its place, and whatever else the viewer knows of it."""
    facts = [_place(view, piece)]
    if piece.hidden:
        facts.append("hidden" if piece.side is Side.ESA else "face-down")
    if piece.cargo:
        facts.append(f"carrying {view.spec(view.units[piece.cargo]).title} {piece.cargo}")
    if piece.type in LAUNCHERS and (piece.side is view.seat or view.all_seeing):
        facts.append(magazine(view, piece))
    if piece.activity.aim:
        facts.append(f"aimed at {labels(piece.activity.aim.targets)}")
    if view.is_stuck(piece):
        facts.append("stuck in mud")
    return ", ".join(facts)


def magazine(view: View, piece: Piece) -> str:
    """Such as "3 Missiles and 1 Small MIRV"."""
    types = view.terms.types(piece.side)
    held = [counted(count, types[kind].title) for kind, count in piece.missiles.items()]
    return listing(held) if held else "no missiles"


def _place(view: View, piece: Piece) -> str:
    if piece.hex:
        return f"at {piece.hex}"
    if piece.aboard:
        return f"aboard {piece.aboard}"
    if piece.type in ORBITAL:
        return "in orbit"
    if piece.reinforcement:
        return "in reserve"
    return "not placed" if piece.side is Side.US else "north of the map"
