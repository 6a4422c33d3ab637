"""The Web's plan: keep a guard on the Generator, close up round it, and throw back what comes."""

from random import Random

from campaigns.games.olympica.computer.gunnery import WORTH
from campaigns.games.olympica.model.pieces import Side, Spot, Terrain, Unit
from campaigns.games.olympica.rules import compulsion, movement, reinforcements, terrain
from campaigns.games.olympica.rules.compulsion import Compel
from campaigns.games.olympica.rules.movement import Move
from campaigns.games.olympica.rules.reinforcements import Enter
from campaigns.games.olympica.view import View
from campaigns.wargame.hexes import Hex

_THREAT_RANGE = 7
_WORTH_MOVING = 1.0


def _home(view: View) -> Hex:
    """From public facts: a ring round a face-down Generator would point it out."""
    return view.hideouts[0] if view.hideouts else view.centre


def compel(view: View) -> Compel | None:
    home = _home(view)

    def harm(unit: Unit, path: tuple[Spot, ...]) -> float:
        before, after = (min(home.distance(it.hex), _THREAT_RANGE) for it in (unit, path[-1]))
        stranded = view.terrain(path[-1]) is Terrain.CLIFF
        return WORTH[unit.type] * (terrain.peril(view, unit, path) + stranded / 10) + (
            after - before
        ) * 4 / (1 + before)

    options = [
        (unit, path)
        for unit in compulsion.subjects(view)
        for path in compulsion.destinations(view, unit).values()
    ]
    best = max(options, key=lambda option: harm(*option), default=None)
    return Compel(best[0].id, best[1][-1:]) if best and harm(*best) > 0 else None


def reinforce(view: View) -> Enter | None:
    for counter in reinforcements.available(view)[:1]:
        ways = reinforcements.destinations(view, counter)
        free = [spot for spot in ways if not view.holds(spot, Side.UN)]
        if free:
            return Enter(counter.id, (min(free, key=lambda it: _home(view).distance(it.hex)),))
    return None


def move(view: View, chance: Random) -> Move | None:
    """The one move that improves a unit's post most."""
    best, best_gain = None, _WORTH_MOVING
    for unit in movement.movers(view):
        # Moving turns a unit face-up, so a hidden one needs a better reason.
        now = _merit(view, unit, unit.spot) + unit.hidden
        for spot in movement.destinations(view, unit):
            if (gain := _merit(view, unit, spot) - now + chance.random() / 10) > best_gain:
                best, best_gain = Move(unit.id, (spot,)), gain
    return best


def _merit(view: View, unit: Unit, spot: Spot) -> float:
    # A dummy is guarded like the Generator, or the guards would tell them apart.
    if any(it.side is Side.WEB and not it.fights for it in view.at(spot)):
        return 100
    if view.holds(spot, Side.UN):
        return -100
    distance = _home(view).distance(spot.hex)
    sheltered = spot.underground and distance <= 3
    exposed = view.terrain(spot) is Terrain.CLIFF
    in_cordon = distance == 1
    return -max(distance, 1) + 2.5 * in_cordon + 2.5 * sheltered - 2 * exposed
