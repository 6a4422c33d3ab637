"""The U.N.'s drops: each unit comes down when it can strike, and where it can."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import permutations
from random import Random

from campaigns.games.olympica.computer import guesses, raid
from campaigns.games.olympica.model.phases import Stage
from campaigns.games.olympica.model.pieces import FRAGILE, Counter, Kind, Side, Spot, Terrain
from campaigns.games.olympica.rules import compulsion, drops
from campaigns.games.olympica.rules.drops import AimDrop
from campaigns.games.olympica.view import View
from campaigns.wargame.hexes import Hex

_FARTHEST = 9
_WRECKED = 100
_TURNS_TO_DRILL = 4
_ORDER_OF_LANDING = (
    Kind.LIFTER,
    Kind.BOAR,
    Kind.LASER_TANK,
    Kind.LIGHT_INFANTRY,
    Kind.HEAVY_INFANTRY,
)


def next_drop(view: View, chance: Random) -> AimDrop | None:
    """None in the initial drops, after which the Web would fire first."""
    if view.stage is Stage.INITIAL_DROP or not (stick := _stick(view)):
        return None
    appeal = cache(_appeal(view, is_fragile=any(it.type in FRAGILE for it in stick)))
    landings = max(
        (order for hexes in _triangles(view) for order in permutations(hexes, len(stick))),
        key=lambda hexes: sum(map(appeal, (it.type for it in stick), hexes)) + chance.random() / 20,
        default=None,
    )
    if not landings:
        return None
    return AimDrop.of((it.id for it in stick), landings)


def _stick(view: View) -> Sequence[Counter]:
    """Each runner comes in a drop of its own, since the Web can shift only one."""
    waiting = sorted(drops.undeclared(view), key=lambda it: _ORDER_OF_LANDING.index(it.type))
    due = [it for it in waiting if _is_due(view, it.type)]
    runners = [it for it in due if it.type is Kind.LIGHT_INFANTRY]
    heavies = [it for it in due if it.type is Kind.HEAVY_INFANTRY]
    if runners and len(heavies) >= drops.SIZE - 1:
        return [runners[0], *heavies[: drops.SIZE - 1]]
    return due[: drops.SIZE] if len(due) >= drops.size(view) else ()


def _is_due(view: View, kind: Kind) -> bool:
    turns_left = view.terms.turns - view.now.turn
    if kind is Kind.LIFTER:
        # Until then the Web would compel it onto rough ground.
        return view.disabled and turns_left > 0
    if not turns_left:
        return True
    has_guns = any(unit.type is Kind.STRONGPOINT for unit in view.units.values())
    is_safe = bool(view.force(Side.UN)) and not has_guns
    if kind is Kind.BOAR:
        return (is_safe or turns_left <= _TURNS_TO_DRILL) and bool(raid.drilling_sites(view))
    if kind is Kind.LIGHT_INFANTRY:
        return is_safe or not all(
            it.underground for it in guesses.likeliest(guesses.suspects(view))
        )
    return True


def _triangles(view: View) -> Iterator[tuple[Hex, Hex, Hex]]:
    centre = next(iter(guesses.suspects(view))).hex
    free = {
        hex
        for hex in view.ground.within(centre, _FARTHEST)
        if not view.holds(Spot(hex), Side.WEB) and view.terrain(Spot(hex)) is not Terrain.CLIFF
    } - drops.taken(view)
    return drops.triangles(free)


def _appeal(view: View, is_fragile: bool) -> Callable[[Kind, Hex], float]:
    """Of a hex to a kind of unit, averaged over the places where the Generator may be."""
    chances, pickups = guesses.suspects(view), raid.pickups(view)
    falling = {it.id: it.type for it in view.falling}
    runners = [hex for it in view.drops for id, hex in it if falling[id] is Kind.LIGHT_INFANTRY]

    def fit(kind: Kind, hex: Hex, goal: Spot) -> float:
        stats, away = view.terms.chart[kind], hex.distance(goal.hex)
        if is_fragile and away <= compulsion.GENERATOR_RANGE and not view.disabled:
            # The whole drop could be shifted onto rough ground.
            return -_WRECKED
        if kind is Kind.BOAR:
            return -away
        if kind is Kind.LIGHT_INFANTRY:
            rivals = sum(it.distance(goal.hex) <= stats.movement for it in runners)
            return 6 * (away <= stats.movement) / (1 + rivals) - 0.3 * away
        if kind is Kind.LASER_TANK:
            return -abs(away - stats.range + 1) - 2 * (away > stats.range)
        return 1.5 * (away <= stats.range) - 0.5 * away

    def appeal(kind: Kind, hex: Hex) -> float:
        if kind in FRAGILE and view.is_rough(Spot(hex)):
            return -_WRECKED * drops.SIZE
        if kind is Kind.LIFTER:
            away = min(map(hex.distance, pickups))
            return 5 * (away <= 1) - away - _FARTHEST * (Spot(hex) in chances)
        return sum(odds * fit(kind, hex, goal) for goal, odds in chances.items())

    return appeal
