"""Where the US supposes the hidden stack to be."""

from random import Random

from campaigns.games.ice_war.computer.navigation import oilfields
from campaigns.games.ice_war.model.chart import Kind, Side
from campaigns.games.ice_war.model.terrain import Mobility, distances
from campaigns.games.ice_war.rules.secrecy import DETECTION_RANGE, Search, idle_satellites
from campaigns.games.ice_war.view import View
from campaigns.wargame.hexes import Direction, Hex

_EAGERNESS = 0.5
"""What each hex further from an oilfield does to the likelihood."""
_FIRING_RANGE = 3


def whereabouts(view: View) -> dict[Hex, float]:
    """The chance of each hex that the stack could have reached unseen."""
    if not view.raid_hidden:
        return {}
    speed = view.terms.types(Side.ESA)[Kind.COMMAND_SLED].movement
    starts: tuple[Hex, ...]
    if view.clue:
        starts, radius = (view.clue.hex,), speed * (view.now.turn - view.clue.turn + 1)
    else:
        starts, radius = tuple(view.map.edge(Direction.NORTH)), speed * view.now.turn - 1
    watched = {hex for centre in view.searched for hex in centre.within(1)}
    for it in view.own:
        if it.hex and it.type is not Kind.VERTOL:
            sees_far = it.type is Kind.OUTPOST and not it.hidden
            watched.update(it.hex.within(DETECTION_RANGE if sees_far else 1))
    fields = oilfields(view.map)
    gaps = distances(view.map, Mobility.HOVERCRAFT, fields)
    weights = {
        hex: _EAGERNESS ** max(gaps.get(hex, 0), _FIRING_RANGE)
        for hex, way in distances(view.map, Mobility.SLED, starts).items()
        if way <= radius and hex not in watched and gaps.get(hex) not in (0, 1)
    }
    total = sum(weights.values())
    return {hex: weight / total for hex, weight in weights.items()}


def search(view: View, chance: Random) -> Search | None:
    if not idle_satellites(view) or not (odds := whereabouts(view)):
        return None
    scores = {
        hex: (odds[hex] + sum(odds.get(it, 0) for it in hex.neighbours())) * chance.uniform(0.7, 1)
        for hex in odds
    }
    return Search(max(scores, key=scores.__getitem__))
