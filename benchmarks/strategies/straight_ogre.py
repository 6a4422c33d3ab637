"""Ogre: take the shortest way to the post at full speed. The computer does the shooting."""

from random import Random

from campaigns.games.ogre.computer.objectives import FAR, slope
from campaigns.games.ogre.model.chart import Side, Trait
from campaigns.games.ogre.model.state import Stage
from campaigns.games.ogre.rules.movement.moves import destinations
from campaigns.sandbox.simulation import Computer
from campaigns.sandbox.table import Table


class StraightOgre(Computer):
    def move(self, table: Table, seat: str, chance: Random) -> None:
        view = table.view(seat)
        posts = tuple(it.at for it in view.fielded(Side.DEFENDER) if it.has(Trait.POST))
        if view.stage is not Stage.MOVE or not posts:
            super().move(table, seat, chance)
            return
        (ogre,) = view.force(Side.ATTACKER)
        way, routes = slope(view.ground, ogre.kind.mover, posts), destinations(view, ogre)
        nearer = [hex for hex in routes if way[hex] < way.get(ogre.hex, FAR)]
        if not nearer:
            table.order(seat, "done")
            return
        # It rams only what it cannot pass.
        best = min(nearer, key=lambda it: (way[it], bool(routes[it][-1].contact), chance.random()))
        table.order(seat, f"move {ogre.id} {best}")
