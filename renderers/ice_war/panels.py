"""The cards under the map: the score, and what the viewer has off it."""

from collections import Counter
from collections.abc import Sequence

from campaigns.games.ice_war.model.chart import ORBITAL, Side
from campaigns.games.ice_war.model.terrain import oilfields_lost
from campaigns.games.ice_war.rules import victory
from campaigns.games.ice_war.view import Piece, View
from renderers.hexboard import Panel, Row


def panels(view: View) -> list[Panel]:
    pieces = list(view.units.values())
    raiders = [piece for piece in pieces if piece.side is Side.ESA and not piece.hex]
    armed = [piece for piece in pieces if piece.hex and piece.missiles]
    waiting = [it for it in raiders if not it.aboard or view.units[it.aboard] in raiders]
    reserve = _rows(view, [piece for piece in pieces if piece.reinforcement])
    if not reserve and view.reinforcements:
        reserve = (Row("Still to come", str(view.reinforcements)),)
    cards = [
        Panel("Oilfields", _score(view)),
        Panel("North of the map", _rows(view, waiting), Side.ESA),
        Panel("Missiles", tuple(Row(it.id, str(it.stock)) for it in armed), Side.ESA),
        Panel("In orbit", _rows(view, [it for it in pieces if it.type in ORBITAL]), Side.US),
        Panel("Reinforcements", reserve, Side.US),
    ]
    return [card for card in cards if card.rows]


def _score(view: View) -> tuple[Row, ...]:
    lost, total = oilfields_lost(view.map)
    intact = total - lost
    standing = Row("Result" if view.result else "As it stands", victory.verdict_text(view.map))
    return (Row("Intact", f"{intact} of {total}", intact, total), standing) if total else ()


def _rows(view: View, pieces: Sequence[Piece]) -> tuple[Row, ...]:
    counts = Counter(f"{view.spec(it).title}{', aboard' * bool(it.aboard)}" for it in pieces)
    for piece in pieces:
        types = view.terms.types(piece.side)
        counts.update({types[kind].title: count for kind, count in piece.missiles.items()})
    return tuple(Row(title, str(count)) for title, count in counts.items())
