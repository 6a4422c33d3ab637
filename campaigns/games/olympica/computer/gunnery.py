"""Choosing attacks by their expected gain, for either side, and by the way that they open."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from campaigns.games.olympica.computer import guesses
from campaigns.games.olympica.computer.storm import Storm, World
from campaigns.games.olympica.model.pieces import Kind, Side, Spot, Unit
from campaigns.games.olympica.model.terms import CombatResult
from campaigns.games.olympica.rules import victory
from campaigns.games.olympica.rules.combat import combat_results, ranged_combat
from campaigns.games.olympica.rules.combat.ranged_combat import Attack, Target
from campaigns.games.olympica.view import View
from campaigns.players.search import Search

WORTH = {
    Kind.HEAVY_INFANTRY: 10,
    # Only they can move after fire has cleared the Generator's hex.
    Kind.LIGHT_INFANTRY: 30,
    Kind.LASER_TANK: 20,
    Kind.LIFTER: 12,
    Kind.BOAR: 25,
    Kind.INFANTRY: 7,
    Kind.STRONGPOINT: 30,
}
_HARASSMENT = 0.25
"""DUST or a retreat, as a share of a kill."""
_MOST_ATTACKERS = 8
_TOLL = 7
"""The worth that a Strongpoint destroys in a turn."""
_LONGEST_VIEW = 6
_GENERATOR = 15
"""The worth of taking it before the last turn, in the coin of an attack's merit."""
_DICE_REPEATS = 6


@dataclass(frozen=True, slots=True)
class _Option:
    target: Target
    team: tuple[str, ...]
    merit: float
    """What it may be expected to gain, for the guns that it uses up."""


def best_attack(view: View, search: Search) -> Attack | None:
    options = sorted(_options(view), key=lambda it: -it.merit)
    best = options[0] if options and options[0].merit > 0 else None
    may_storm = view.side is Side.UN and not victory.is_held(view) and search.looks_ahead
    if options and may_storm and (storm := Storm(view)).is_possible:
        best = _best_opening(view, storm, options, search)
    return Attack(ranged_combat.written(view, best.target), best.team) if best else None


def _best_opening(
    view: View, storm: Storm, options: list[_Option], search: Search
) -> _Option | None:
    is_last_turn = view.now.turn >= view.terms.turns
    if is_last_turn and storm.is_over:
        # A beaten unit might retreat into the way.
        return None
    prize = _GENERATOR * (20 if is_last_turn else 1)

    def risks_a_runner(option: _Option) -> bool:
        return any(view.units[id].type is Kind.LIGHT_INFANTRY for id in option.team)

    def foresee(option: _Option, world: World) -> float:
        return option.merit + prize * storm.succeeds(option.target[0], option.team, world)

    sound = [it for it in options if not risks_a_runner(it) and (is_last_turn or it.merit > 0)]
    # Many small attacks clear more hexes than a few large ones.
    sound.sort(key=lambda it: len(it.team) if is_last_turn else 0)
    return search.best(sound, storm.imagine, foresee, _DICE_REPEATS) if sound else None


def _options(view: View) -> Iterator[_Option]:
    """For each target, the fewest guns that reach each column."""
    chances = guesses.suspects(view)
    for target, able in ranged_combat.fields_of_fire(view).items():
        defending = [ranged_combat.supposed(view, spot) for spot in target]
        able.sort(
            key=lambda it: (
                not combat_results.is_immune(view, it, defending),
                -view.stats(it).strength,
            )
        )
        infantry = [it for it in able if not combat_results.is_immune(view, it, defending)]
        for guns in [able, infantry] if len(able) > len(infantry) else [able]:
            columns: dict[str, list[Unit]] = {}
            for number in range(1, min(len(guns), _MOST_ATTACKERS) + 1):
                column = ranged_combat.odds(view, guns[:number], defending).column
                columns.setdefault(column, guns[:number])
                if column == view.terms.table.columns[-1]:
                    break
            for team in columns.values():
                used = view.strength(team)
                gain = _gain(view, team, defending, chances)
                if risk := guesses.strongpoint_chance(view, target[0]):
                    gun = ranged_combat.supposed(view, target[0], Kind.STRONGPOINT)
                    gain += risk * (_gain(view, team, [gun], chances) - gain)
                yield _Option(target, tuple(unit.id for unit in team), gain / used**0.5)


def _gain(
    view: View,
    attackers: Sequence[Unit],
    defending: Sequence[Unit],
    chances: dict[Spot, float],
) -> float:
    prize = sum(_prize(view, unit) * _urgency(unit.spot, chances) for unit in defending)
    exposed = [unit for unit in attackers if not combat_results.is_immune(view, unit, defending)]
    owed = view.strength(defending)
    traded = combat_results.least_losses(view, exposed, owed)
    steady = all(map(combat_results.ignores_dust, defending))
    on_generator = chances.get(defending[0].spot) == 1
    # A runner shakes DUST off before its second move.
    is_pinned = not (steady or defending[0].dust or defending[0].type is Kind.LIGHT_INFANTRY)
    gains = {
        CombatResult.DE: prize,
        CombatResult.EX: prize - sum(WORTH[unit.type] for unit in traded),
        CombatResult.AE: -sum(WORTH[unit.type] for unit in exposed),
        CombatResult.AR2: -_HARASSMENT * sum(WORTH[unit.type] for unit in exposed),
        CombatResult.DR2: 0 if steady else prize * (0.8 if on_generator else _HARASSMENT),
        CombatResult.DUST: prize * _HARASSMENT * is_pinned,
    }
    column = ranged_combat.odds(view, attackers, defending).column
    results = view.terms.table.results(column)
    return sum(gains[CombatResult(result)] for result in results) / len(results)


def _prize(view: View, unit: Unit) -> float:
    """A Strongpoint counts for the units that it would shoot in the turns that are left."""
    turns_left = min(view.terms.turns - view.now.turn, _LONGEST_VIEW)
    return WORTH[unit.type] + _TOLL * turns_left * (unit.type is Kind.STRONGPOINT)


def _urgency(spot: Spot, chances: dict[Spot, float]) -> float:
    """Whoever is on the Generator, or may be, matters most; then whoever is near it."""
    if spot in guesses.likeliest(chances):
        return 3 + chances[spot]
    return 1 + sum(odds for it, odds in chances.items() if it.hex.distance(spot.hex) <= 3) / 2
