"""The computer's set-up. Against a raid on its post, it buys and places for the chase."""

from collections.abc import Iterator
from itertools import chain
from random import Random

from campaigns.games.ogre.computer.objectives import slope
from campaigns.games.ogre.model.chart import Kind, Mover, Side, Trait
from campaigns.games.ogre.rules.deployment import forces, placing, suggestion
from campaigns.games.ogre.rules.deployment.forces import Buy
from campaigns.games.ogre.rules.deployment.placing import Place
from campaigns.games.ogre.rules.deployment.suggestion import Suggest
from campaigns.games.ogre.rules.gate import OgreOrder
from campaigns.games.ogre.rules.sequence import Done
from campaigns.games.ogre.view import View
from campaigns.players.search import Search
from campaigns.wargame.hexes import Hex

_SCREEN = 2
"""How far before the scenario's front the infantry stand."""
_BACKBONE = 0.75
"""The share of its armor that it spends on the best chaser. The rest is left to chance."""


def set_up(view: View, search: Search) -> OgreOrder:
    guards_a_post = view.terms.victory.by == "command-post" and view.side is Side.DEFENDER
    if guards_a_post and search.looks_ahead:
        for order in chain(_purchases(view, search.chance), _placings(view)):
            if order.is_legal(view):
                return order
    return Done() if _has_hidden(view) and Done().is_legal(view) else Suggest()


def _purchases(view: View, chance: Random) -> Iterator[Buy]:
    purse = forces.purse(view, view.side)
    kinds = {type: view.terms.kind(type) for type in view.army(view.side).for_sale}
    kinds = {type: it for type, it in kinds.items() if it.attack and it.move and it.cost}
    ranked = sorted(kinds, key=lambda type: -_punch(kinds[type]))
    armor = [type for type in ranked if not kinds[type].is_infantry]
    is_first = not any(it.bought and not it.is_infantry for it in view.force(view.side))
    for type in armor if is_first else chance.sample(armor, len(armor)):
        yield Buy(int(purse.armor * (_BACKBONE if is_first else 1)) // kinds[type].cost, type)
    for type in ranked:
        if kinds[type].is_infantry:
            yield Buy(purse.infantry // kinds[type].cost, type)


def _punch(kind: Kind) -> float:
    return kind.attack / kind.cost


def _placings(view: View) -> Iterator[Place]:
    """The post goes as far back as it can. Infantry go forward, since they cannot catch up."""
    army, entry = view.army(view.side), view.army(view.side.enemy).enter
    way = slope(view.ground, Mover.OGRE, view.ground.map.zone(entry or ""))
    friends = [it.at for it in view.fielded(view.side)]

    def exposure(hex: Hex) -> tuple[float, int]:
        return -way[hex], hex.distance(army.base or hex)

    def misfit(hex: Hex) -> float:
        front = army.front if army.front and army.front in way else hex
        crowding = sum(it.distance(hex) == 1 for it in friends)
        return hex.distance(front) + 2 * abs(way[front] - _SCREEN - way[hex]) + crowding

    for unit in placing.unplaced(view, view.side):
        if unit.has(Trait.POST) or unit.is_infantry:
            sites = [hex for hex in placing.sites(view, unit) if hex in way]
            for hex in (
                sorted(sites, key=misfit) if unit.is_infantry else sorted(sites, key=exposure)
            ):
                if not placing.objection(view, unit, hex):
                    yield Place(unit.id, str(hex))


def _has_hidden(view: View) -> bool:
    """Whether nothing is left that the suggested set-up would hide."""
    army, kept = view.army(view.side), view.reserves[view.side]
    is_empty = kept.mines <= army.spare_mines and not kept.pallets
    return is_empty or not suggestion.dry_ground(view, view.side)
