"""The computer as the ESA: creep up unseen, strike the oilfields, and scatter once found."""

from collections.abc import Callable, Sequence

from campaigns.games.ice_war.computer import barrage
from campaigns.games.ice_war.computer.navigation import FAR, oilfields, open_hexes
from campaigns.games.ice_war.computer.reply import Reply
from campaigns.games.ice_war.model.terrain import Terrain, distances
from campaigns.games.ice_war.rules.combat.conversion import SURE_STRENGTH
from campaigns.games.ice_war.rules.gate import IceWarOrder
from campaigns.games.ice_war.rules.movement import mobility
from campaigns.games.ice_war.rules.movement.mobility import STACK, Party
from campaigns.games.ice_war.rules.movement.movers import Movers
from campaigns.games.ice_war.rules.movement.transport import Unload
from campaigns.games.ice_war.rules.movement.travel import Move
from campaigns.games.ice_war.view import Piece, View
from campaigns.players.search import Search
from campaigns.wargame.hexes import Hex

_SCATTER_WITHIN = 5
"""Hexes from an oilfield, inside which the next move is an assault."""
_MARCH_BEYOND = 9
"""Hexes from an oilfield, outside which units keep together if no missile can catch them so."""
_OBJECTIVES = 3
_MOST_FEAR = 3.0
"""How many hexes of progress a unit will give up to keep out of the enemy's reach."""
_PATIENCE = 7
"""Every so many turns the raiders press on regardless, so that no stand-off lasts."""
_CAUTION = 0.7
_SALVO = 3.0
"""Hexes of progress that an oilfield's destruction is worth."""
_SEEN = 4.0
_UNSEEN = 0.6
"""How likely US units in reach are to stumble on the hidden stack."""


def move(view: View, search: Search) -> IceWarOrder | None:
    if not (fields := oilfields(view.map)):
        return None
    parties = Movers(view).parties
    if (stack := parties.get(STACK)) and _is_worth_hiding(view, stack, fields):
        if not stack.pieces[0].activity.moved and (order := _creep(view, stack, fields, search)):
            return order
        return None
    if view.stack and any(it.activity.moved for it in view.stack):
        return None
    for piece in view.own:
        if _should_unload(view, piece, fields):
            return Unload(piece.id)
    fresh = [(name, it) for name, it in parties.items() if not it.pieces[0].activity.moved]
    fresh.sort(key=lambda entry: (entry[1].unseen, -view.terms.strength(entry[1].pieces)))
    learning = view.terms.options.learning
    for name, group in fresh:
        marching = learning and group.hex and _gap(group.hex, fields) > _MARCH_BEYOND
        if len(group.pieces) == 1 or group.unseen or marching:
            hex = _advance(view, group, fields, search)
            if hex != group.hex and hex:
                return Move(name, (hex,))
    return None


def _gap(hex: Hex, fields: Sequence[Hex]) -> int:
    return min(hex.distance(field) for field in fields)


def _is_worth_hiding(view: View, stack: Party, fields: Sequence[Hex]) -> bool:
    """Until the assault can reach an oilfield, or for as long as missiles do the work."""
    if not stack.hex or stack.pieces[0].activity.moved:
        return True
    if any(not piece.hidden and piece.activity.moved for piece in view.own):
        return False
    launchers = sum(bool(piece.missiles) for piece in stack.pieces)
    return launchers > 1 or _gap(stack.hex, fields) > _SCATTER_WITHIN


def _creep(view: View, stack: Party, fields: tuple[Hex, ...], search: Search) -> Move | None:
    ways, chance = mobility.ways(view, stack), search.chance
    if not stack.hex:
        # Satellites look first where a stack at full speed would be.
        entries = [hex for hex, way in ways.items() if not way.risk] or list(ways)
        deepest = max(hex.row for hex in entries)
        return Move(STACK, (chance.choice([it for it in entries if it.row >= deepest - 1]),))
    launchers = sum(bool(piece.missiles) for piece in stack.pieces)
    slope, reply = barrage.approach(view, stack.hex, fields), Reply(view, stack.pieces)
    appeals = {
        hex: _SALVO * barrage.prospect(fields, hex, launchers)
        - slope.get(hex, FAR)
        - _SEEN * bool(way.risk)
        + 1.5 * chance.random()
        for hex, way in ways.items()
    }

    def foresee(hex: Hex, coming: list[Piece]) -> float:
        return appeals[hex] - _UNSEEN * reply.loss(hex, coming)

    hexes = sorted(appeals, key=appeals.__getitem__, reverse=True)
    return Move(STACK, (search.best(hexes, reply.imagine, foresee),)) if hexes else None


def _advance(view: View, group: Party, fields: tuple[Hex, ...], search: Search) -> Hex | None:
    hexes = [*filter(None, [group.hex]), *open_hexes(view, group)]
    if not hexes:
        return None
    appeal, reply = _appeal(view, group, fields), Reply(view, group.pieces)
    appeals = {hex: appeal(hex) for hex in hexes}
    most_fear = _MOST_FEAR * (1 + group.pieces[0].stock) if view.now.turn % _PATIENCE else 0.5

    def foresee(hex: Hex, coming: list[Piece]) -> float:
        return appeals[hex] - min(most_fear, _CAUTION * reply.loss(hex, coming))

    return search.best(sorted(hexes, key=lambda hex: -appeals[hex]), reply.imagine, foresee)


def _threat(view: View, hex: Hex) -> float:
    """The US strength that could attack the hex next turn."""
    known = [piece for pieces in view.enemies.values() for piece in pieces]
    strength = sum(
        view.spec(it).strength
        for it in known
        if it.hex and it.hex.distance(hex) <= view.spec(it).movement + 1
    )
    return strength + sum(4 * it.count for it in view.face_down if it.hex.distance(hex) <= 3)


def _should_unload(view: View, piece: Piece, fields: tuple[Hex, ...]) -> bool:
    if not piece.cargo or not piece.hex or not Unload(piece.id).is_legal(view):
        return False
    rider = view.spec(view.units[piece.cargo])
    walk = distances(view.map, rider.mobility, fields).get(piece.hex, FAR)
    arrived = piece.activity.moved or mobility.hindrance(view, piece) or walk == 1
    return bool(arrived) and not piece.hidden and walk <= 2 * rider.movement


def _objectives(view: View, fields: Sequence[Hex]) -> tuple[Hex, ...]:
    """The oilfields that are nearest to the main body and least defended."""
    hexes = [piece.hex for piece in view.own if piece.hex]

    def difficulty(field: Hex) -> float:
        march = sum(map(field.distance, hexes)) / max(1, len(hexes))
        return march + _threat(view, field) / 3

    return tuple(sorted(sorted(fields, key=difficulty)[:_OBJECTIVES]))


def _appeal(view: View, group: Party, fields: tuple[Hex, ...]) -> Callable[[Hex], float]:
    """What each hex is worth to a unit, given where its friends have gone."""
    first = group.pieces[0]
    strength = view.terms.strength(group.pieces)
    friends = [it for it in view.own if it.hex and it not in group.pieces]
    placed = [it for it in friends if it.activity.moved or (it.hex and _gap(it.hex, fields) == 1)]
    wanting = {
        field: SURE_STRENGTH
        - view.terms.strength([it for it in placed if it.hex in field.neighbours()])
        for field in fields
    }
    goals = _objectives(view, [field for field in fields if wanting[field] > 1] or fields)
    slope = distances(view.map, view.spec(first).mobility, goals)
    if first.hex and first.hex not in slope:
        slope = distances(view.map, view.spec(first).mobility, fields)
    # A missile from orbit destroys all in a hex.
    scatter = 0.6 + 1.5 * bool(first.missiles)
    targets = barrage.unclaimed(view, first)
    if first.hex and (first.missiles or first.hex not in slope):
        slope = barrage.approach(view, first.hex, targets)

    def appeal(hex: Hex) -> float:
        aid = max(
            (min(strength, wanting[it]) for it in hex.neighbours() if it in wanting), default=0
        )
        company = sum(it.hex == hex for it in friends)
        aid = 2 + aid if aid > 0 else 0
        return (
            (2 * _SALVO * barrage.prospect(targets, hex, 1) if first.missiles else aid)
            - max(not first.missiles, slope.get(hex, FAR))
            - 4 * (hex in wanting)
            - (0.15 * abs(company - 1) if view.terms.options.learning else scatter * company)
            + 1.5 * bool(first.cargo and view.map[hex] != Terrain.ICE)
        )

    return appeal
