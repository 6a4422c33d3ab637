"""The ESA's missiles: where to launch from, and at what."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from campaigns.games.ice_war.computer.gunnery import OILFIELD_WORTH, worth
from campaigns.games.ice_war.computer.navigation import oilfields
from campaigns.games.ice_war.model.chart import Kind
from campaigns.games.ice_war.model.terrain import Mobility, Terrain, distances
from campaigns.games.ice_war.rules.combat import missiles
from campaigns.games.ice_war.rules.combat.missiles import Launch, hit_chance
from campaigns.games.ice_war.view import Piece, View
from campaigns.wargame.hexes import Hex
from campaigns.wargame.maps import HexMap

FIRING_RANGE = 3
_WORTH_A_MISSILE = 2.2
_PLENTY = 3
"""Missiles for each oilfield that is left, with which long shots are worth trying."""


def launch(view: View) -> Launch | None:
    aimed = [(it.hex, it.activity.aim) for it in view.own if it.activity.aim]
    for piece in missiles.ready_launchers(view):
        assert piece.hex
        missile = max(piece.missiles, key=missiles.longest_shot)
        prospects = {}
        for hex in view.map.within(piece.hex, missiles.longest_shot(missile))[1:]:
            if (prize := _prize(view, hex)) and not view.own_at(hex):
                for origin, aim in aimed:
                    if origin and aim.targets[0] == hex:
                        prize *= 1 - hit_chance(aim.missile, origin.distance(hex))
                chance = hit_chance(missile, piece.hex.distance(hex))
                if prize * chance >= _WORTH_A_MISSILE * _patience(view, piece, hex):
                    prospects[hex] = prize * chance
        if prospects:
            return Launch(piece.id, (max(prospects, key=prospects.__getitem__),), missile)
    return None


def prospect(fields: Sequence[Hex], hex: Hex, launchers: int) -> float:
    """The oilfields that so many launchers may expect to destroy from here in a turn."""
    hits = [hit_chance(Kind.MISSILE, it.distance(hex)) for it in fields if it != hex]
    shots = [hit * (1 - hit) ** earlier for hit in hits if hit >= 0.5 for earlier in range(2)]
    return sum(sorted(shots, reverse=True)[:launchers])


def unclaimed(view: View, piece: Piece) -> tuple[Hex, ...]:
    """The oilfields that no launcher before this one has in range."""
    others = [it.hex for it in view.own[: view.own.index(piece)] if it.hex and it.missiles]
    fields = oilfields(view.map)
    free = tuple(it for it in fields if all(it.distance(hex) > FIRING_RANGE for hex in others))
    return free or fields


def approach(view: View, start: Hex, fields: tuple[Hex, ...]) -> Mapping[Hex, float]:
    """For a sled: the way to the hexes that give it the best shots left to it."""
    return distances(view.map, Mobility.SLED, _posts(view.map, start, fields))


@lru_cache(maxsize=32)
def _posts(ground: HexMap, start: Hex, fields: tuple[Hex, ...]) -> tuple[Hex, ...]:
    """On the ice if that is near enough, since tanks cannot follow there."""
    gaps = distances(ground, Mobility.HOVERCRAFT, fields)
    hexes = [hex for hex in distances(ground, Mobility.SLED, (start,)) if gaps.get(hex)]
    nearest = max(FIRING_RANGE, min((gaps[hex] for hex in hexes), default=0))
    posts = sorted(hex for hex in hexes if gaps[hex] <= nearest)
    return tuple([hex for hex in posts if ground[hex] == Terrain.ICE] or posts)


def _prize(view: View, hex: Hex) -> float:
    is_oilfield = view.map[hex] == Terrain.OILFIELD
    return OILFIELD_WORTH * is_oilfield + worth(view, view.enemies.get(hex, []))


def _patience(view: View, piece: Piece, target: Hex) -> float:
    """How much better than usual a shot must be: less if no better will come, more if one will."""
    assert piece.hex
    if view.is_stuck(piece) or view.now.turn >= view.terms.options.turns:
        return 0.2
    if piece.hex.distance(target) <= FIRING_RANGE:
        return 1
    fields = oilfields(view.map)
    if approach(view, piece.hex, fields).get(piece.hex) == 0 and not prospect(fields, piece.hex, 1):
        return 0.3
    has_plenty = sum(it.stock for it in view.own) > _PLENTY * len(fields)
    return 1 if has_plenty or not piece.hidden else 2
