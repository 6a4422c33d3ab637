"""Choosing attacks by their expected gain, for either side."""

from collections.abc import Sequence

from campaigns.games.olympica.model.pieces import Kind, Side, Spot, Unit
from campaigns.games.olympica.model.terms import CombatResult
from campaigns.games.olympica.rules.combat import combat_results, ranged_combat
from campaigns.games.olympica.rules.combat.ranged_combat import Attack
from campaigns.games.olympica.view import View

WORTH = {
    Kind.HEAVY_INFANTRY: 10,
    Kind.LIGHT_INFANTRY: 13,
    Kind.LASER_TANK: 20,
    Kind.LIFTER: 12,
    Kind.BOAR: 25,
    Kind.INFANTRY: 7,
    Kind.STRONGPOINT: 30,
}
_HARASSMENT = 0.25
"""DUST or a retreat, as a share of a kill."""
_MOST_ATTACKERS = 8


def best_attack(view: View) -> Attack | None:
    """The attack that gains most for the guns that it uses up."""
    best, best_score = None, 0.0
    for target, able in ranged_combat.fields_of_fire(view).items():
        defending = [ranged_combat.supposed(view, spot) for spot in target]
        able.sort(
            key=lambda it: (
                not combat_results.is_immune(view, it, defending),
                -view.stats(it).strength,
            )
        )
        for number in range(1, min(len(able), _MOST_ATTACKERS) + 1):
            attackers = able[:number]
            used = sum(view.stats(unit).strength for unit in attackers)
            if (score := _gain(view, attackers, defending) / used**0.5) > best_score:
                ids = tuple(unit.id for unit in attackers)
                best, best_score = Attack(ranged_combat.written(view, target), ids), score
    return best


def _gain(view: View, attackers: Sequence[Unit], defending: Sequence[Unit]) -> float:
    prize = sum(WORTH[unit.type] * _urgency(view, unit.spot) for unit in defending)
    exposed = [unit for unit in attackers if not combat_results.is_immune(view, unit, defending)]
    owed = sum(view.stats(unit).strength for unit in defending)
    traded = combat_results.least_losses(view, exposed, owed)
    steady = all(map(combat_results.ignores_dust, defending))
    on_generator = view.generator and view.generator.spot == defending[0].spot
    gains = {
        CombatResult.DE: prize,
        CombatResult.EX: prize - sum(WORTH[unit.type] for unit in traded),
        CombatResult.AE: -sum(WORTH[unit.type] for unit in exposed),
        CombatResult.AR2: -_HARASSMENT * sum(WORTH[unit.type] for unit in exposed),
        CombatResult.DR2: 0 if steady else prize * (0.8 if on_generator else _HARASSMENT),
        CombatResult.DUST: 0 if steady or defending[0].dust else prize * _HARASSMENT,
    }
    column = ranged_combat.odds(view, attackers, defending).column
    results = view.terms.table.results(column)
    return sum(gains[CombatResult(result)] for result in results) / len(results)


def _urgency(view: View, spot: Spot) -> float:
    """Whoever is on the Generator, or may be, matters most; then whoever is near it."""
    if view.generator is None:
        return 3 if view.side is Side.UN and spot in hideouts(view) else 1
    distance = view.generator.hex.distance(spot.hex)
    return 4 if spot == view.generator.spot else 1.5 if distance <= 3 else 1


def hideouts(view: View) -> list[Spot]:
    """Where the U.N. should look for the Generator: first under stacks, as it will have a guard."""
    if view.generator:
        return [view.generator.spot]
    suspects = [spot for spot in view.unknown if spot.hex in view.zone] or list(view.unknown)
    stacks = [spot for spot in suspects if view.unknown[spot] + len(view.at(spot)) > 1]
    return stacks or suspects
