"""Olympica: guess that the Generator is where the Web is thickest, and drop on the last turn.

Everything lands round that hex and fires at it and at what bars the way. Light Infantry runs in.
"""

from collections.abc import Iterator
from itertools import pairwise, permutations
from random import Random

from campaigns.games.olympica.model.phases import Stage
from campaigns.games.olympica.model.pieces import Kind, Side, Spot
from campaigns.games.olympica.rules import drops, movement
from campaigns.games.olympica.rules.combat import ranged_combat
from campaigns.games.olympica.view import View
from campaigns.sandbox.simulation import Computer
from campaigns.sandbox.table import Table
from campaigns.wargame.hexes import Hex

_LANDING_DISTANCE = {Kind.LIGHT_INFANTRY: 3, Kind.HEAVY_INFANTRY: 2, Kind.LASER_TANK: 5}
_ENOUGH = 32
"""Four to one against Web Infantry."""


class LastDrop(Computer):
    def __init__(self) -> None:
        super().__init__()
        self.guesses: dict[Table, Hex] = {}

    def move(self, table: Table, seat: str, chance: Random) -> None:
        view = table.view(seat)
        if view.question:
            super().move(table, seat, chance)
            return
        lines = []
        if view.now.turn == view.terms.turns:
            goal = self.guesses.setdefault(table, _guess(view, chance))
            plan = {Stage.DROP: _drops, Stage.FIRE: _attacks, Stage.SECOND_MOVE: _dashes}
            # A shot may have turned the Generator up.
            goal = view.generator.hex if view.generator else goal
            lines = plan[view.stage](view, goal) if view.stage in plan else []
        table.order(seat, next(iter(lines), "done"))


def _guess(view: View, chance: Random) -> Hex:
    def ring(hex: Hex) -> tuple[int, float]:
        return sum(view.holds(Spot(it), Side.WEB) for it in hex.neighbours()), chance.random()

    return max(view.hideouts, key=ring)


def _drops(view: View, goal: Hex) -> Iterator[str]:
    """Each Light Infantry in a drop of its own, since the Web can shift only one."""
    waiting = drops.undeclared(view)
    lights = [it for it in waiting if it.type is Kind.LIGHT_INFANTRY][:1]
    others = [it for it in waiting if it.type is not Kind.LIGHT_INFANTRY]
    stick = [*lights, *sorted(others, key=lambda it: it.type)][: drops.SIZE]
    clear = {
        hex
        for hex in view.ground.within(goal, 7)
        if not view.is_rough(Spot(hex)) and not view.holds(Spot(hex), Side.WEB)
    } - drops.taken(view)
    triangles = [
        hexes
        for hex in sorted(clear)
        for pair in pairwise(hex.neighbours()[1:4])
        if clear.issuperset(pair)
        for hexes in permutations((hex, *pair))
    ]

    def miss(hexes: tuple[Hex, ...]) -> int:
        return sum(
            max(0, hex.distance(goal) - _LANDING_DISTANCE[it.type]) * (10 if it in lights else 1)
            for it, hex in zip(stick, hexes, strict=False)
        )

    if stick:
        landings = zip(stick, min(triangles, key=miss), strict=False)
        yield "drop " + " ".join(f"{it.id} {hex}" for it, hex in landings)


def _attacks(view: View, goal: Hex) -> Iterator[str]:
    lights = [it for it in view.force(Side.UN) if it.type is Kind.LIGHT_INFANTRY]
    fields = ranged_combat.fields_of_fire(view)

    def detour(target: tuple[Spot, ...]) -> tuple[int, int]:
        hex = target[0].hex
        ways = (it.hex.distance(hex) + hex.distance(goal) for it in lights)
        return min(ways, default=0) if hex != goal else 0, hex.distance(goal)

    is_open = any(Spot(goal) in movement.destinations(view, it) for it in lights)
    for target in sorted(fields, key=detour):
        guns = sorted(set(fields[target]) - set(lights), key=lambda it: (it.type, it.id))
        team: list[str] = []
        while guns and sum(view.stats(view.units[id]).strength for id in team) < _ENOUGH:
            team.append(guns.pop(0).id)
        if team and (target[0].hex == goal or not is_open):
            yield f"attack {ranged_combat.written(view, target)} with {' '.join(team)}"


def _dashes(view: View, goal: Hex) -> Iterator[str]:
    for unit in movement.movers(view) if not view.fighter(Spot(goal), Side.UN) else ():
        if Spot(goal) in movement.destinations(view, unit):
            yield f"move {unit.id} {goal}"
