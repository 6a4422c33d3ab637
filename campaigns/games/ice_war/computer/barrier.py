"""The US's barrier: a chain of water and mud from coast to coast, which no sled can cross."""

from collections.abc import Iterator
from functools import lru_cache

from campaigns.games.ice_war.model.terrain import (
    CONVERTED,
    DEADHORSE,
    PASSABLE,
    Mobility,
    Terrain,
)
from campaigns.games.ice_war.rules.combat.attacks import Attack
from campaigns.games.ice_war.rules.combat.conversion import SURE_STRENGTH
from campaigns.games.ice_war.rules.combat.guns import attacker_fault, target_fault
from campaigns.games.ice_war.view import View
from campaigns.wargame.hexes import Hex
from campaigns.wargame.maps import HexMap
from campaigns.wargame.paths import Step, reach

_WEST = Hex(0, 0)
_INLAND = 1.4
"""Tundra is dearer than ice, since it lets missile sleds come nearer."""
_BESIDE_A_FIELD = 0.3


def gaps(view: View) -> list[Hex]:
    """What is still to melt, while a sled may be north of the chain."""
    chain = _chain(view.map)
    rows = {hex.column: hex.row for hex in chain}
    sleds = [
        it.hex
        for pieces in view.enemies.values()
        for it in pieces
        if it.hex and view.spec(it).mobility is Mobility.SLED and not view.is_stuck(it)
    ]
    if view.raid_hidden or any(hex.row <= rows.get(hex.column, 0) for hex in sleds):
        return [hex for hex in chain if view.map[hex] in CONVERTED]
    return []


def melt(view: View) -> Attack | None:
    """Units with little choice go first, and those with no other gap to fire at join them."""
    open_gaps = [hex for hex in gaps(view) if hex not in view.enemies]
    open_gaps = [hex for hex in open_gaps if not target_fault(view, hex)]
    arcs = {
        it.id: hexes
        for it in view.own
        if it.hex
        and not attacker_fault(view, it)
        and (hexes := [hex for hex in it.hex.neighbours() if hex in open_gaps])
    }
    if not arcs:
        return None
    leader = min(arcs, key=lambda id: len(arcs[id]))
    hex = min(arcs[leader], key=lambda gap: sum(gap in hexes for hexes in arcs.values()))
    team = [view.units[leader]]
    for id, hexes in arcs.items():
        if id != leader and hexes == [hex] and view.terms.strength(team) < SURE_STRENGTH:
            team.append(view.units[id])
    return Attack(str(hex), tuple(it.id for it in team))


@lru_cache(maxsize=32)
def _chain(ground: HexMap) -> tuple[Hex, ...]:
    """The one with least left to melt, north of every oilfield. Empty if tanks can make none."""
    spared = [*ground.having(Terrain.OILFIELD), *filter(None, [ground.site(DEADHORSE)])]
    land = set(ground.having(*PASSABLE[Mobility.TANK]))
    tolls: dict[Hex, float] = {}
    for hex, kind in ground.terrain.items():
        if any(hex.column == it.column and hex.row >= it.row for it in spared):
            continue
        if kind not in CONVERTED:
            tolls[hex] = 0
        elif not land.isdisjoint(hex.neighbours()):
            is_close = any(it in spared for it in hex.neighbours())
            tolls[hex] = (_INLAND if hex in land else 1) + _BESIDE_A_FIELD * is_close

    def steps(here: Hex, spent: float) -> Iterator[Step[Hex]]:
        onward = [it for it in tolls if it.column == 1] if here == _WEST else here.neighbours()
        return (Step(it, cost=0, risk=tolls[it]) for it in onward if it in tolls)

    ways = [way for hex, way in reach(_WEST, 0, steps).items() if hex.column == ground.columns]
    return min(ways, key=lambda way: way.risk).path if ways else ()
