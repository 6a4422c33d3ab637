"""The rest of a U.N. turn, played out: find the Generator, clear a way to it, and run in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random

from campaigns.games.olympica.computer import guesses
from campaigns.games.olympica.model.pieces import Kind, Side, Spot, Unit
from campaigns.games.olympica.model.terms import CombatResult
from campaigns.games.olympica.rules import movement
from campaigns.games.olympica.rules.combat import combat_results, ranged_combat
from campaigns.games.olympica.view import View
from campaigns.wargame.combat import DIE

_DEADLY = (CombatResult.DE, CombatResult.EX)


@dataclass(frozen=True, slots=True)
class World:
    generator: Spot
    dice: Sequence[int]


@dataclass(frozen=True, slots=True)
class _Way:
    runner: str
    obstacles: tuple[Spot, ...]
    """Where the Web stands in it, from the Generator outwards."""


class Storm:
    def __init__(self, view: View) -> None:
        self._view, self._suspects = view, guesses.suspects(view)
        self._runners = [it for it in view.force(Side.UN) if it.type is Kind.LIGHT_INFANTRY]
        self._ways = {
            spot: sorted(
                dict.fromkeys(way for it in self._runners for way in _ways(view, it, spot)),
                key=lambda way: len(way.obstacles),
            )
            for spot in self._suspects
        }
        # Short guns first: the long ones can fire at more. Runners are too precious to risk.
        self._guns = {
            target[0]: [
                it.id
                for it in sorted(able, key=lambda it: view.stats(it).range)
                if it not in self._runners
            ]
            for target, able in ranged_combat.fields_of_fire(view).items()
            if len(target) == 1
        }
        self._results = cache(self._read_table)

    @property
    def is_possible(self) -> bool:
        return any(self._ways.values())

    @property
    def is_over(self) -> bool:
        """The Generator is found, and a runner has a clear way to it."""
        return all(ways and not ways[0].obstacles for ways in self._ways.values())

    def imagine(self, chance: Random) -> World:
        dice = chance.choices(range(DIE), k=len(self._view.force(Side.UN)) + 1)
        return World(guesses.guess(self._suspects, chance), dice)

    def succeeds(self, target: Spot, team: tuple[str, ...], world: World) -> bool:
        """Whether a runner gets to the Generator, if the phase goes on from this attack."""
        dice, fired = iter(world.dice), set(team)
        clears, hurts = self._results(target, team)[next(dice)]
        cleared = {target} if clears else set()

        def fire_at(spot: Spot) -> bool:
            gun = next((id for id in self._guns.get(spot, ()) if id not in fired), None)
            if gun:
                fired.add(gun)
                if self._results(spot, (gun,))[next(dice)][0]:
                    cleared.add(spot)
            return gun is not None

        for spot in self._suspects if target != world.generator and len(self._suspects) > 1 else ():
            if spot != target:
                fire_at(spot)
            if spot == world.generator:
                break
        ways = [it for it in self._ways[world.generator] if not (hurts and it.runner in team)]
        while ways:
            way = min(ways, key=lambda it: sum(spot not in cleared for spot in it.obstacles))
            if not (left := [spot for spot in way.obstacles if spot not in cleared]):
                return True
            if not fire_at(left[0]):
                ways = [it for it in ways if left[0] not in it.obstacles]
        return False

    def _read_table(self, spot: Spot, team: tuple[str, ...]) -> list[tuple[bool, bool]]:
        """For each face of the die: whether the place is cleared, and whether attackers suffer."""
        view, defender = self._view, ranged_combat.supposed(self._view, spot)
        column = ranged_combat.odds(view, [view.units[id] for id in team], [defender]).column
        yields = not combat_results.ignores_dust(defender)
        return [
            (it in _DEADLY or (yields and it == CombatResult.DR2), it in combat_results.ADVERSE)
            for it in view.terms.table.results(column)
        ]


def _ways(view: View, runner: Unit, goal: Spot) -> Iterator[_Way]:
    """Those that it could take in one move, if the Web were not there."""

    def onward(here: Spot, left: int, passed: tuple[Spot, ...]) -> Iterator[_Way]:
        for there in movement.adjoining(view, runner, here):
            obstacles = (there, *passed) if view.may_defend(there, Side.WEB) else passed
            if there == goal:
                yield _Way(runner.id, obstacles)
            elif left > 1 and there.hex.distance(goal.hex) < left and not view.is_rough(there):
                yield from onward(there, left - 1, obstacles)

    return onward(runner.spot, view.stats(runner).movement, ())
