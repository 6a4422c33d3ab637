"""The computer's attacks, for either side: the best expected gain in points, while there is one."""

from collections.abc import Iterator, Sequence

from campaigns.games.ice_war.computer.navigation import oilfields
from campaigns.games.ice_war.model.chart import Kind, Side
from campaigns.games.ice_war.model.terrain import CONVERTED, Terrain, distances
from campaigns.games.ice_war.rules.combat.attacks import Attack
from campaigns.games.ice_war.rules.combat.conversion import highest_roll
from campaigns.games.ice_war.rules.combat.guns import attacker_fault, target_fault
from campaigns.games.ice_war.rules.combat.odds import CombatResult, odds_of
from campaigns.games.ice_war.view import Piece, View
from campaigns.wargame.combat import DIE
from campaigns.wargame.hexes import Hex

OILFIELD_WORTH = 9.0
_HALF_LOST = 0.3
"""What is left of an oilfield's worth to the US while a raider stands on it."""
_WORTH_TRYING = 0.2
_COST_OF_A_GUN = 0.04
"""Per point of strength, so that no more is used on a target than it needs."""


def worth(view: View, pieces: Sequence[Piece]) -> float:
    """Roughly in points. A raider is never replaced, and counts for the harm that it could do."""
    total = 0.0
    for piece in pieces:
        spec = view.spec(piece)
        price = (float(spec.cost) + spec.strength / 3) / 2
        total += price * 1.5 + _menace(view, piece) if spec.side is Side.ESA else price
        total += piece.stock / 2 + 2 * bool(piece.cargo)
    return total


def melting_chance(strength: int) -> float:
    return highest_roll(strength) / DIE


def best_attack(view: View) -> Attack | None:
    able = [piece for piece in view.own if piece.hex and not attacker_fault(view, piece)]
    targets = {*view.enemies, *(oilfields(view.map) if view.side is Side.ESA else ())}
    best, most = None, _WORTH_TRYING
    for hex in sorted(targets):
        beside = [piece for piece in able if piece.hex in hex.neighbours()]
        if not beside or target_fault(view, hex):
            continue
        for team in _teams(view, beside):
            gain = expected_gain(view, team, hex, view.enemies.get(hex, []))
            if (gain := gain - _COST_OF_A_GUN * view.terms.strength(team)) > most:
                best, most = Attack(str(hex), tuple(piece.id for piece in team)), gain
    return best


def expected_gain(view: View, team: Sequence[Piece], hex: Hex, defenders: Sequence[Piece]) -> float:
    """To the attackers, whichever side they are on."""
    strength, gain = view.terms.strength(team), 0.0
    melts = melting_chance(strength) if view.map[hex] in CONVERTED else 0
    if view.map[hex] == Terrain.OILFIELD:
        gain += melts * OILFIELD_WORTH * (1 if team[0].side is Side.ESA else -_HALF_LOST)
    if not defenders:
        return gain
    odds = odds_of(view.terms, team, defenders, view.in_command)
    ours, theirs = worth(view, team), worth(view, defenders)
    after = CONVERTED.get(view.map[hex], view.map[hex])
    caught = [it for it in defenders if not view.spec(it).may_enter(after)]
    mired = melts * worth(view, caught) * (1 if after == Terrain.WATER else 0.6)
    outcomes: dict[str, float] = {
        CombatResult.AE: mired - ours,
        CombatResult.AX: max(mired, theirs * min(1, odds.attack / max(1, odds.defence))) - ours,
        CombatResult.NONE: mired,
        CombatResult.DX: theirs - ours * min(1, 1.2 * odds.defence / max(1, odds.attack)),
        CombatResult.DE: theirs,
    }
    return gain + sum(outcomes[it] for it in view.terms.table.results(odds.column)) / DIE


def _menace(view: View, raider: Piece) -> float:
    """To the US: the oilfield that the raider could attack in its next turn."""
    if view.side is Side.ESA or not raider.hex:
        return 0
    spec, fields = view.spec(raider), oilfields(view.map)
    if raider.type is Kind.MISSILE_SLED:
        return OILFIELD_WORTH / 2
    if view.is_stuck(raider):
        can_strike = any(hex in fields for hex in raider.hex.neighbours())
    else:
        way = distances(view.map, spec.mobility, fields).get(raider.hex)
        can_strike = way is not None and way <= spec.movement + 1
    return can_strike * OILFIELD_WORTH / 2 * melting_chance(spec.strength)


def _teams(view: View, pieces: list[Piece]) -> Iterator[list[Piece]]:
    pieces.sort(key=lambda it: (it.type is Kind.MISSILE_SLED, -view.spec(it).strength))
    return (pieces[:size] for size in range(1, len(pieces) + 1))
