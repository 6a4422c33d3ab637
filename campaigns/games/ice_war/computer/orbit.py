"""The US's missiles: at raiders, at where the stack may be, or at a gap in the barrier."""

from campaigns.games.ice_war.computer import barrier, tracking
from campaigns.games.ice_war.computer.gunnery import worth
from campaigns.games.ice_war.computer.navigation import oilfields
from campaigns.games.ice_war.model.chart import Kind
from campaigns.games.ice_war.model.terrain import DEADHORSE
from campaigns.games.ice_war.rules.combat.missiles import Launch, ready_launchers, triangles
from campaigns.games.ice_war.view import View
from campaigns.wargame.hexes import Hex

_WORTH_A_MISSILE = 2.0
_WHOLE_STACK = 40
_GAP = 2.1
_KEPT_BACK = 3
"""So many of a platform's missiles wait for a raider in plain sight."""


def launch(view: View, looks_ahead: bool) -> Launch | None:
    if not (launchers := ready_launchers(view)):
        return None
    aimed = [hex for it in view.own if it.activity.aim for hex in it.activity.aim.targets]
    spared = {*oilfields(view.map), view.map.site(DEADHORSE)}
    spared |= {piece.hex for piece in view.own}
    prizes = {hex: worth(view, pieces) for hex, pieces in sorted(view.enemies.items())}
    if looks_ahead and launchers[0].stock > _KEPT_BACK:
        prizes = _long_shots(view, aimed) | prizes
    prizes = {
        hex: it * (2 / 3) ** aimed.count(hex) for hex, it in prizes.items() if hex not in spared
    }
    target = max(prizes, key=prizes.__getitem__, default=None)
    if target is None or prizes[target] < _WORTH_A_MISSILE:
        return None
    for piece in launchers:
        for missile in piece.missiles:
            for given, struck in _patterns(view, missile, target):
                if not spared.intersection(struck):
                    return Launch(piece.id, given, missile)
    return None


def _long_shots(view: View, aimed: list[Hex]) -> dict[Hex, float]:
    prizes = {hex: _WHOLE_STACK * odds for hex, odds in tracking.whereabouts(view).items()}
    troops = [it.hex for it in view.own if it.hex and it.type is Kind.TANK]
    for hex in barrier.gaps(view):
        remoteness = min(map(hex.distance, [*troops, *aimed]), default=0)
        prizes[hex] = prizes.get(hex, 0) + _GAP + remoteness / 10
    return prizes


def _patterns(
    view: View, missile: Kind, target: Hex
) -> list[tuple[tuple[Hex, ...], tuple[Hex, ...]]]:
    """Each way to hit the target: the hexes to name in the order, and the hexes struck."""
    if missile is Kind.SMALL_MIRV:
        return [(hexes, hexes) for hexes in triangles(view.map, target)]
    return [((target,), target.within(1) if missile is Kind.LARGE_MIRV else (target,))]
