"""The menus of a Ranged Combat Phase, with the odds and chances shown before the die is rolled."""

from collections.abc import Sequence

from campaigns.core.events import Subject
from campaigns.core.menus import Choice, Menu
from campaigns.core.names import listing
from campaigns.games.olympica.model.pieces import Kind, Unit
from campaigns.games.olympica.rules import offers
from campaigns.games.olympica.rules.combat import combat_results, ranged_combat
from campaigns.games.olympica.rules.combat.ranged_combat import Target
from campaigns.games.olympica.rules.tunnels import Demolish
from campaigns.games.olympica.screens.picking import choice_of, offered
from campaigns.games.olympica.view import View
from campaigns.wargame.screens.firing import Aim


class Shots:
    def __init__(self, view: View) -> None:
        self._view = view
        self._named: dict[str, Target] = {}
        self._targets: dict[str, list[Choice]] = {}
        for target, units in ranged_combat.fields_of_fire(view).items():
            self._named[name := ranged_combat.written(view, target)] = target
            for unit in units:
                choice = Choice(
                    name, ranged_combat.described(view, target), self._headline([unit], target)
                )
                self._targets.setdefault(unit.id, []).append(choice)

    def attackers(self) -> Sequence[Choice]:
        able = (unit for unit in self._view.units.values() if unit.id in self._targets)
        return list(map(choice_of, offers.of_units(self._view, able)))

    def targets(self, attacker: str) -> Sequence[Choice]:
        return self._targets[attacker]

    def may_join(self, attack: Aim, attacker: str) -> bool:
        return True

    def preview(self, attack: Aim) -> Sequence[str]:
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


def demolish(view: View, words: Sequence[str]) -> Menu:
    choices = offered(Demolish, view, words)
    if not words:
        prompt = "Which unit tries a demolition, instead of firing? It needs 4 to 6 (50%)."
        return Menu(prompt, choices)
    return Menu(f"Where does {words[0]} go if it succeeds?", choices, Subject("unit", words[0]))
