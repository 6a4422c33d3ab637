"""The computer as the ESA: creep up unseen, strike the oilfields, and scatter once found."""

from collections.abc import Callable, Sequence
from random import Random

from campaigns.games.ice_war.computer.gunnery import OILFIELD_WORTH, worth
from campaigns.games.ice_war.computer.navigation import FAR, open_hexes
from campaigns.games.ice_war.model.chart import Kind
from campaigns.games.ice_war.model.terrain import Mobility, Terrain, distances
from campaigns.games.ice_war.rules.combat import missiles
from campaigns.games.ice_war.rules.combat.conversion import SURE_STRENGTH
from campaigns.games.ice_war.rules.combat.missiles import Launch
from campaigns.games.ice_war.rules.gate import IceWarOrder
from campaigns.games.ice_war.rules.movement import mobility
from campaigns.games.ice_war.rules.movement.mobility import STACK, Party
from campaigns.games.ice_war.rules.movement.movers import Movers
from campaigns.games.ice_war.rules.movement.transport import Unload
from campaigns.games.ice_war.rules.movement.travel import Move
from campaigns.games.ice_war.view import Piece, View
from campaigns.wargame.combat import DIE
from campaigns.wargame.hexes import Hex

_SCATTER_WITHIN = 5
"""Hexes from an oilfield, inside which the next move is an assault."""
_MARCH_BEYOND = 9
"""Hexes from an oilfield, outside which units keep together if no missile can catch them so."""
_FIRING_RANGE = 3
_OBJECTIVES = 3
_MOST_FEAR = 3.0
"""How many hexes of progress a unit will give up to keep out of the enemy's reach."""
_PATIENCE = 7
"""Every so many turns the raiders press on regardless, so that no stand-off lasts."""
_PLENTY = 3
"""A sled with more missiles than this will try long shots."""
_WORTH_A_MISSILE = 1.4


def launch(view: View) -> Launch | None:
    aimed = [piece.activity.aim.targets[0] for piece in view.own if piece.activity.aim]
    for piece in missiles.ready_launchers(view):
        assert piece.hex
        missile = max(piece.missiles, key=missiles.longest_shot)
        hurried = view.is_stuck(piece) or piece.stock > _PLENTY
        reach = min(missiles.longest_shot(missile), _FIRING_RANGE + 2 * hurried - piece.hidden)
        prospects = {
            hex: _prize(view, hex)
            * (1 - missiles.interception_roll(missile, piece.hex.distance(hex)) / DIE)
            * 0.4 ** aimed.count(hex)
            for hex in view.map.within(piece.hex, reach)[1:]
            if not view.own_at(hex)
        }
        target = max(prospects, key=prospects.__getitem__, default=None)
        if target and prospects[target] >= _WORTH_A_MISSILE:
            return Launch(piece.id, (target,), missile)
    return None


def move(view: View, chance: Random) -> IceWarOrder | None:
    if not (fields := tuple(view.map.having(Terrain.OILFIELD))):
        return None
    parties = Movers(view).parties
    if (stack := parties.get(STACK)) and _is_worth_hiding(view, stack, fields):
        if not stack.pieces[0].activity.moved and (order := _creep(view, stack, fields, chance)):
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
            hexes = [*filter(None, [group.hex]), *open_hexes(view, group)]
            hex = max(hexes, key=_appeal(view, group, fields), default=None)
            if hex != group.hex and hex:
                return Move(name, (hex,))
    return None


def _prize(view: View, hex: Hex) -> float:
    return OILFIELD_WORTH * (view.map[hex] == Terrain.OILFIELD) + worth(
        view, view.enemies.get(hex, [])
    )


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


def _creep(view: View, stack: Party, fields: tuple[Hex, ...], chance: Random) -> Move | None:
    slope = distances(view.map, Mobility.SLED, fields)
    ways = mobility.ways(view, stack)
    if not stack.hex:
        # Satellites look first where a stack at full speed would be.
        entries = [hex for hex, way in ways.items() if not way.risk] or list(ways)
        return Move(STACK, (chance.choice(entries),))

    def appeal(hex: Hex) -> float:
        danger = _threat(view, hex) / 8 + 2.5 * bool(ways[hex].risk)
        near = sum(max(0, _FIRING_RANGE + 2 - hex.distance(field)) for field in fields)
        wander = chance.random() * (1.5 if slope.get(hex, FAR) < _SCATTER_WITHIN else 3)
        return -max(2, slope.get(hex, FAR)) - danger + near / 3 + wander

    return Move(STACK, (max(ways, key=appeal),)) if ways else None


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
    stand_off = 2 if first.missiles else 1
    caution = 0.3 if first.missiles or first.type is Kind.COMMAND_SLED else 0.2
    patient = view.now.turn % _PATIENCE != 0

    def appeal(hex: Hex) -> float:
        aid = max(
            (min(strength, wanting[it]) for it in hex.neighbours() if it in wanting), default=0
        )
        company = sum(it.hex == hex for it in friends)
        aid = 0 if first.missiles or aid <= 0 else 2 + aid
        return (
            aid
            - max(stand_off, slope.get(hex, FAR))
            - 4 * (hex in wanting)
            - min(_MOST_FEAR if patient else 0.5, caution * _threat(view, hex))
            - (0.15 * abs(company - 1) if view.terms.options.learning else 0.6 * company)
            + 1.5 * bool(first.cargo and view.map[hex] != Terrain.ICE)
        )

    return appeal
