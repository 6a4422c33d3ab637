"""Stacking limits, which hold when a movement phase ends (rule 5).

Until then a hex may be overfull, if enough of the units in it can still move on.
"""

from collections import Counter
from collections.abc import Iterable

from campaigns.core.errors import Illegal
from campaigns.core.names import counted
from campaigns.games.ogre.model.chart import PLATOON, Side, Trait
from campaigns.games.ogre.model.state import Position
from campaigns.games.ogre.model.units import Berth, Unit
from campaigns.games.ogre.rules.movement.routes import Legs, allowance, immobile
from campaigns.games.ogre.view import View
from campaigns.wargame.hexes import Hex


def bulk(units: Iterable[Unit]) -> int:
    """In squads, of which three make a vehicle."""
    return sum(
        unit.squads if unit.is_infantry else PLATOON
        for unit in units
        if not unit.has(Trait.CARGO) and unit.berth is not Berth.TOW
    )


def limit(state: Position) -> int:
    return state.options.stacking * PLATOON


def rule(state: Position) -> str:
    vehicles = counted(state.options.stacking, "vehicle")
    return f"A hex holds {vehicles} or {limit(state)} squads of one side (rule 5)"


def crowds(state: Position, side: Side) -> Counter[Hex]:
    found: Counter[Hex] = Counter()
    for unit in state.fielded(side):
        found[unit.at] += bulk([unit])
    return found


def may_stop(state: Position, arriving: list[Unit], hex: Hex, can_go_on: bool) -> bool:
    ids = [unit.id for unit in arriving]
    pinned = [
        unit
        for unit in state.stack(hex, arriving[0].side)
        if unit.id not in ids
        and (immobile(state, unit) or unit.activity.spent >= allowance(state, unit))
    ]
    return can_go_on or bulk([*pinned, *arriving]) <= limit(state)


def check_room(state: Position, arriving: list[Unit], hex: Hex, can_go_on: bool = False) -> None:
    if not may_stop(state, arriving, hex, can_go_on):
        raise Illegal(f"{hex} would be overfull, with nobody able to move on. {rule(state)}.")


def must_move_on(view: View) -> dict[str, list[Hex]]:
    """The units in overfull hexes that could leave them, each with the hexes that have room."""
    crowd, found = crowds(view, view.side), {}
    for unit in view.fielded(view.side):
        if crowd[unit.at] > limit(view):
            legs, room = Legs(view, unit), limit(view) - bulk([unit])
            if hexes := [
                hex for hex in legs.ways if crowd[hex] <= room and not legs.way(hex)[-1].contact
            ]:
                found[unit.id] = hexes
    return found


def would_overfill(view: View, unit: Unit, hex: Hex) -> bool:
    return bulk([unit, *view.stack(hex, unit.side)]) > limit(view)
