"""Units that a Lifter has left together, which must part before the phase ends (9.0, 18.1)."""

from collections.abc import Iterator

from campaigns.core.errors import Illegal
from campaigns.core.names import listing
from campaigns.games.olympica.model.pieces import Side, Spot, Unit
from campaigns.games.olympica.rules import movement, terrain
from campaigns.games.olympica.rules.movement import Move
from campaigns.games.olympica.view import View


def stacks(view: View) -> list[list[Unit]]:
    places: dict[Spot, list[Unit]] = {}
    for unit in view.force(Side.UN):
        places.setdefault(unit.spot, []).append(unit)
    return [units for units in places.values() if len(units) > 1]


def written(stack: list[Unit]) -> str:
    return f"{listing(unit.id for unit in stack)} share {stack[0].spot}"


def way_out(view: View) -> Move | None:
    """The safest and shortest move that takes a unit out of a stack, if one is open."""
    moves = [
        (view.holds(spot, Side.WEB), terrain.peril(view, unit, (spot,)), len(path), unit.id, spot)
        for stack in stacks(view)
        for unit in stack
        if not movement.why_immobile(view, unit)
        for spot, path in movement.destinations(view, unit).items()
    ]
    if not moves:
        return None
    *_, id, spot = min(moves)
    return Move(id, (spot,))


def surplus(view: View) -> Iterator[Unit]:
    """All but the strongest unit of each stack."""
    for stack in stacks(view):
        yield from sorted(stack, key=lambda unit: -view.stats(unit).strength)[1:]


def require_parted(view: View) -> None:
    """Units that are hemmed in are lost instead, since a refusal would be a dead end."""
    if move := way_out(view):
        raise Illegal(
            f"{'; '.join(map(written, stacks(view)))}, and no stack may outlast the phase"
            f" (rule 9.0). First move a unit off, as in: {move}."
        )
