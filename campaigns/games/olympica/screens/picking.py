"""What the menus share. A branch of the menu is walked by the words of its order."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from campaigns.core.errors import Stale
from campaigns.core.menus import Choice
from campaigns.core.names import lookup
from campaigns.games.olympica.model.pieces import Counter, Path, Spot, Unit
from campaigns.games.olympica.rules.combat import retreats
from campaigns.games.olympica.screens import wording
from campaigns.games.olympica.view import View

CONFIRM = "ok"
"""The value of a choice that adds no word to the order."""

Piece = TypeVar("Piece", Unit, Counter)


def stale() -> Stale:
    return Stale("That choice is no longer open. Start again from the menu.")


def picked(typed: str, pieces: Iterable[Piece]) -> Piece:
    known = {piece.id: piece for piece in pieces}
    if id := lookup(typed, known):
        return known[id]
    raise stale()


def unit_choice(view: View, piece: Unit | Counter, order: object = None) -> Choice:
    label = wording.located(view, piece) if isinstance(piece, Unit) else wording.named(view, piece)
    return Choice(piece.id, label, wording.values(view, piece), str(order) if order else None)


def spot_choice(spot: Spot, detail: str, order: object = None) -> Choice:
    label = f"{spot.hex}, underground" if spot.underground else str(spot)
    return Choice(str(spot), label, detail, str(order) if order else None)


def outlook(view: View, unit: Unit, path: Path) -> str:
    """The ground at the end of a path, the risk of getting there, and who is met."""
    spot = path[-1]
    notes = [wording.ground(view, spot)]
    if peril := retreats.peril(view, unit, path):
        notes.append("it is wrecked" if peril == 1 else f"{peril:.0%} risk of avalanche")
    if enemy := view.fighter(spot, unit.side.enemy):
        notes.append(f"assaults {wording.named(view, enemy)}, which fires first")
    elif unit.side is not view.acting:
        return "; ".join(notes)
    elif spot in view.unknown:
        notes.append(f"assaults {wording.face_down(view.unknown[spot])}")
    elif view.generator and view.generator.spot == spot:
        notes.append("the Generator")
    return "; ".join(notes)


def nearest_first(view: View, spots: Iterable[Spot]) -> Sequence[Spot]:
    """A long list shows its head at once, so the places that matter most come first."""
    goal = view.generator.hex if view.generator else view.centre
    return sorted(spots, key=lambda spot: (goal.distance(spot.hex), spot))
