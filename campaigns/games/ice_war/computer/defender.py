"""The computer as the US: find the raid, strike it from orbit, and meet it before the oilfields."""

from collections.abc import Callable
from random import Random

from campaigns.games.ice_war.computer.gunnery import worth
from campaigns.games.ice_war.computer.navigation import FAR, open_hexes
from campaigns.games.ice_war.model.chart import Kind, Side
from campaigns.games.ice_war.model.terrain import DEADHORSE, Terrain, distances
from campaigns.games.ice_war.rules.combat.missiles import Launch, ready_launchers, triangles
from campaigns.games.ice_war.rules.movement import mobility
from campaigns.games.ice_war.rules.movement.mobility import Party
from campaigns.games.ice_war.rules.movement.travel import Move
from campaigns.games.ice_war.rules.secrecy import Search, idle_satellites
from campaigns.games.ice_war.view import Piece, View
from campaigns.wargame.hexes import Hex

_WORTH_A_MISSILE = 2.0
_GUARDED_FIELDS = 3


def launch(view: View) -> Launch | None:
    aimed = [hex for it in view.own if it.activity.aim for hex in it.activity.aim.targets]
    spared = {*view.map.having(Terrain.OILFIELD), view.map.site(DEADHORSE)}
    spared |= {piece.hex for piece in view.own}
    prizes = {
        hex: worth(view, pieces) * (2 / 3) ** aimed.count(hex)
        for hex, pieces in sorted(view.enemies.items())
        if hex not in spared
    }
    target = max(prizes, key=prizes.__getitem__, default=None)
    if target is None or prizes[target] < _WORTH_A_MISSILE:
        return None
    for piece in ready_launchers(view):
        for missile in piece.missiles:
            for given, struck in _patterns(view, missile, target):
                if not spared.intersection(struck):
                    return Launch(piece.id, given, missile)
    return None


def search(view: View, chance: Random) -> Search | None:
    """Look where a stack that makes straight for the oilfields would be by now."""
    if not idle_satellites(view):
        return None
    seen = {hex for centre in view.searched for hex in centre.within(1)}
    odds = {hex: chance for hex, chance in _whereabouts(view).items() if hex not in seen}
    if not odds:
        return None
    scores = {
        hex: sum(odds.get(it, 0) for it in hex.within(1)) * chance.uniform(0.7, 1) for hex in odds
    }
    return Search(max(scores, key=scores.__getitem__))


def move(view: View) -> Move | None:
    threats = tuple(sorted(view.enemies)) or ((view.clue.hex,) if view.clue else ())
    if not threats:
        return None
    for piece in view.own:
        if piece.activity.moved or piece.type is Kind.VERTOL or mobility.hindrance(view, piece):
            continue
        assert piece.hex
        hexes = open_hexes(view, Party(piece.id, (piece,)))
        best = max([piece.hex, *hexes], key=_appeal(view, piece, threats))
        if best != piece.hex:
            return Move(piece.id, (best,))
    return None


def _patterns(
    view: View, missile: Kind, target: Hex
) -> list[tuple[tuple[Hex, ...], tuple[Hex, ...]]]:
    """Each way to hit the target: the hexes to name in the order, and the hexes struck."""
    if missile is Kind.SMALL_MIRV:
        return [(hexes, hexes) for hexes in triangles(view.map, target)]
    return [((target,), target.within(1) if missile is Kind.LARGE_MIRV else (target,))]


def _whereabouts(view: View) -> dict[Hex, float]:
    """A rough likelihood for each hex that the stack could be in."""
    speed = view.terms.types(Side.ESA)[Kind.COMMAND_SLED].movement
    fields = view.map.having(Terrain.OILFIELD)
    if view.clue:
        radius = speed * (view.now.turn - view.clue.turn + 1)
        possible = [hex for hex in view.map if hex.distance(view.clue.hex) <= radius]
    else:
        possible = [hex for hex in view.map if hex.row <= speed * view.now.turn]
    gaps = {hex: min((hex.distance(field) for field in fields), default=2) for hex in possible}
    return {hex: 0.6**gap for hex, gap in gaps.items() if gap > 1 and hex not in view.controlled}


def _appeal(view: View, piece: Piece, threats: tuple[Hex, ...]) -> Callable[[Hex], float]:
    """Close with raiders that are within reach of friends; else stand before what they threaten."""
    fields = view.map.having(Terrain.OILFIELD)
    fields.sort(key=lambda field: min(map(field.distance, threats)))
    spec = view.spec(piece)
    slope = distances(view.map, spec.mobility, tuple(sorted(fields[:_GUARDED_FIELDS])) or threats)
    friends = [it for it in view.own if it.hex and it is not piece]

    def prospect(hex: Hex) -> float:
        """The share of a raider stack's worth that an attack on it might take."""
        beside = [it for it in friends if it.hex and it.hex.distance(hex) <= _reach(view, it)]
        attack = spec.strength + view.terms.strength(beside)
        defence = max(1, view.terms.strength(view.enemies[hex]))
        on_field = view.map[hex] == Terrain.OILFIELD
        return 0 if on_field else worth(view, view.enemies[hex]) * min(1, attack / defence / 3)

    prospects = {hex: prospect(hex) for hex in view.enemies}

    def appeal(hex: Hex) -> float:
        fight = max((2 + prospects[it] for it in hex.neighbours() if it in prospects), default=0)
        return (
            fight
            - 0.7 * max(1, slope.get(hex, FAR))
            - 0.5 * min(map(hex.distance, threats))
            - 0.3 * sum(it.hex == hex for it in friends)
            - 2 * (hex in fields)
        )

    return appeal


def _reach(view: View, piece: Piece) -> int:
    return 1 if piece.activity.moved else view.spec(piece).movement + 1
