"""The menus of a Ranged Combat Phase, with the odds and chances shown before the die is rolled."""

from collections.abc import Sequence

from campaigns.core.events import Subject
from campaigns.core.menus import Choice, Menu
from campaigns.core.names import listing
from campaigns.games.olympica.model.pieces import Kind, Unit
from campaigns.games.olympica.orders import Demolish
from campaigns.games.olympica.rules import tunnels
from campaigns.games.olympica.rules.combat import combat_results, ranged_combat
from campaigns.games.olympica.rules.combat.ranged_combat import Target
from campaigns.games.olympica.screens import wording
from campaigns.games.olympica.screens.picking import outlook, picked, spot_choice, unit_choice
from campaigns.games.olympica.view import View
from campaigns.wargame.orders import Attack


class Shots:
    def __init__(self, view: View) -> None:
        self._view = view
        self._named: dict[str, Target] = {}
        self._targets: dict[str, list[Choice]] = {}
        for target, units in ranged_combat.fields_of_fire(view).items():
            self._named[name := ranged_combat.written(view, target)] = target
            for unit in units:
                choice = Choice(name, self._label(target), self._headline([unit], target))
                self._targets.setdefault(unit.id, []).append(choice)

    def attackers(self) -> Sequence[Choice]:
        units = self._view.units.values()
        return [unit_choice(self._view, unit) for unit in units if unit.id in self._targets]

    def targets(self, attacker: str) -> Sequence[Choice]:
        return self._targets[attacker]

    def may_join(self, attack: Attack, attacker: str) -> bool:
        return True

    def preview(self, attack: Attack) -> Sequence[str]:
        view, target = self._view, self._named[attack.target]
        attackers = [view.units[id] for id in attack.units]
        lines = [self._headline(attackers, target)]
        if self._is_blind(target):
            lines.append("A dummy is removed, and the Generator only revealed; the shot is spent.")
        for defending in self._possible_defenders(target):
            odds = ranged_combat.odds(view, attackers, defending)
            if self._is_blind(target):
                lines.append(f"Against {listing(view.stats(it).title for it in defending)}:")
            if odds.modifiers:
                lines.append(f"Modifiers: {'; '.join(odds.modifiers)}.")
            meanings = combat_results.meanings(view, attackers, defending)
            lines += view.terms.table.describe(odds.column, meanings)
        return lines

    def _is_blind(self, target: Target) -> bool:
        return len(ranged_combat.defenders(self._view, target)) < len(target)

    def _possible_defenders(self, target: Target) -> list[list[Unit]]:
        """The known defenders or, where counters are face-down, each thing that they could be."""
        view = self._view
        if not self._is_blind(target):
            return [ranged_combat.defenders(view, target)]
        kinds = [Kind.INFANTRY, *[Kind.STRONGPOINT] * (target[0].hex not in view.tunnels)]
        return [[ranged_combat.supposed(view, spot, kind) for spot in target] for kind in kinds]

    def _headline(self, attackers: Sequence[Unit], target: Target) -> str:
        view = self._view
        return "; ".join(
            f"{ranged_combat.odds(view, attackers, defending)}"
            + f" if {view.stats(defending[-1]).title}" * self._is_blind(target)
            for defending in self._possible_defenders(target)
        )

    def _label(self, target: Target) -> str:
        view = self._view
        return " and ".join(
            wording.located(view, unit)
            if (unit := view.fighter(spot, view.side.enemy))
            else f"{wording.face_down(view.unknown[spot])} at {spot}"
            if spot in view.unknown
            else f"A dummy at {spot}"
            for spot in target
        )


def demolish(view: View, words: Sequence[str]) -> Menu:
    able = tunnels.demolishers(view)
    if not words:
        prompt = "Which unit tries a demolition, instead of firing? It needs 4 to 6 (50%)."
        return Menu(prompt, [unit_choice(view, unit) for unit in able])
    unit = picked(words[0], able)
    choices = [
        spot_choice(spot, outlook(view, unit, (spot,)), Demolish(unit.id, spot))
        for spot in sorted(tunnels.exits(view, unit))
    ]
    return Menu(f"Where does {unit.id} go if it succeeds?", choices, Subject("unit", unit.id))
