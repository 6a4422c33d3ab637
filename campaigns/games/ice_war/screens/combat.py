"""The menu of a Combat Phase."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from campaigns.core.menus import Choice, Menu
from campaigns.core.names import listing
from campaigns.games.ice_war.model.terrain import CONVERTED, Terrain, terrain_name
from campaigns.games.ice_war.orders import Assault
from campaigns.games.ice_war.rules.combat import attacks, conversion
from campaigns.games.ice_war.screens import wording
from campaigns.games.ice_war.screens.common import chosen, fitted, giving, gone
from campaigns.games.ice_war.view import Piece, View
from campaigns.wargame.combat import DIE
from campaigns.wargame.hexes import Hex, is_hex
from campaigns.wargame.menus import attack_menu, done
from campaigns.wargame.orders import Attack

SPLIT = ":split"
_MOST_SPLIT = 18
"""Attackers and defenders, each of which may take a step of the menu's path."""
_UNUSED = ":none"


@dataclass(frozen=True)
class Guns:
    """Attacks on whole hexes, occupied or not."""

    view: View

    @cached_property
    def arcs(self) -> dict[str, list[Hex]]:
        """The hexes that each unit may attack: enemies first, then oilfields."""
        view, arcs = self.view, {}
        for piece in view.own:
            if piece.hex and not attacks.attacker_fault(view, piece):
                hexes = [it for it in view.map.neighbours(piece.hex) if it in self._open]
                if hexes:
                    arcs[piece.id] = sorted(hexes, key=self._rank)
        return dict(sorted(arcs.items(), key=lambda arc: self._rank(arc[1][0])[:2]))

    def attackers(self) -> Sequence[Choice]:
        return [self._attacker(self.view.units[id], hexes[0]) for id, hexes in self.arcs.items()]

    def targets(self, attacker: str) -> Sequence[Choice]:
        return [self._open[hex] for hex in self.arcs[attacker]]

    def may_join(self, attack: Attack, attacker: str) -> bool:
        return True

    def preview(self, attack: Attack) -> Sequence[str]:
        view, hex = self.view, Hex.parse(attack.target)
        attackers = [view.units[id] for id in attack.units]
        melting = _melting(view, hex, attacks.strength(view.terms, attackers))
        if hex not in view.enemies:
            return melting
        odds = attacks.odds(view.terms, attackers, view.enemies[hex], view.in_command)
        return [str(odds), *view.terms.table.describe(odds.column, attacks.MEANINGS), *melting]

    @cached_property
    def _open(self) -> dict[Hex, Choice]:
        view = self.view
        beside = {it for piece in view.own if piece.hex for it in view.map.neighbours(piece.hex)}
        return {hex: self._target(hex) for hex in beside if not attacks.target_fault(view, hex)}

    def _rank(self, hex: Hex) -> tuple[bool, bool, Hex]:
        return hex not in self.view.enemies, not _is_oilfield(self.view, hex), hex

    def _attacker(self, piece: Piece, best: Hex) -> Choice:
        prospect = "beside an oilfield" if _is_oilfield(self.view, best) else "can convert terrain"
        if best in self.view.enemies:
            prospect = "beside the enemy"
        return Choice(piece.id, wording.label(self.view, piece), f"at {piece.hex}, {prospect}")

    def _target(self, hex: Hex) -> Choice:
        view, terrain = self.view, terrain_name(self.view.map, hex)
        if not (defenders := view.enemies.get(hex)):
            return Choice(str(hex), f"{hex} ({terrain})", "Try to convert it")
        names, strength = (
            listing(it.id for it in defenders),
            attacks.strength(view.terms, defenders),
        )
        return Choice(str(hex), fitted(f"{hex} ({names})"), f"Strength {strength}, on {terrain}")


def menu(view: View, path: Sequence[str]) -> Menu:
    guns = Guns(view)
    stacks = {}
    for hex, defenders in sorted(view.enemies.items()):
        able = [id for id, arc in guns.arcs.items() if hex in arc]
        if min(len(able), len(defenders)) > 1 and len(able) + len(defenders) <= _MOST_SPLIT:
            stacks[str(hex)] = able
    if not path:
        if not any(
            arc[0] in view.enemies or _is_oilfield(view, arc[0]) for arc in guns.arcs.values()
        ):
            return Menu("No enemy or oilfield is in reach.", [done(), *guns.attackers()])
        splits = [Choice(SPLIT, "Attack a stack in parts", "Separate odds for each part")]
        return Menu("", [*guns.attackers(), *splits * bool(stacks), done()])
    if path[0] != SPLIT:
        return attack_menu(guns, path)
    if len(path) == 1:
        return Menu("Which stack?", [Choice(hex, hex) for hex in stacks])
    return _split_menu(view, chosen(stacks, path[1]), path[1], path[2:])


def hex_of(view: View, typed: str) -> str:
    """A target that was typed as a unit, as its hex."""
    piece = next((it for it in view.units.values() if it.id.casefold() == typed.casefold()), None)
    return str(piece.hex) if piece and piece.hex and not is_hex(typed) else typed


def _is_oilfield(view: View, hex: Hex) -> bool:
    return view.map[hex] == Terrain.OILFIELD


def _melting(view: View, hex: Hex, strength: int) -> list[str]:
    if not (terrain := CONVERTED.get(view.map[hex])):
        return []
    highest = conversion.highest_roll(strength)
    effect = "the oilfield is destroyed" if _is_oilfield(view, hex) else f"it is {terrain}"
    faces = conversion.faces(highest)
    return [f"Conversion at strength {strength}: on {faces} {effect} ({highest / DIE:.0%})"]


def _split_menu(view: View, able: Sequence[str], hex: str, path: Sequence[str]) -> Menu:
    """The path assigns each attacker in turn to a defender, or to none.

    A defender that nobody is assigned to must then be joined to one that is attacked.
    """
    defenders = [piece.id for piece in view.enemies[Hex.parse(hex)]]
    if not set(path) <= {*defenders, _UNUSED}:
        raise gone()
    parts: dict[str, Attack] = {}
    for attacker, target in zip(able, path, strict=False):
        if target != _UNUSED:
            earlier = parts[target].units if target in parts else ()
            parts[target] = Attack(target, (*earlier, attacker))
    if len(path) < len(able):
        unit = wording.label(view, view.units[able[len(path)]])
        choices = [Choice(id, wording.label(view, view.units[id])) for id in defenders]
        spare = [Choice(_UNUSED, "Nobody")] if parts or len(path) + 1 < len(able) else []
        return Menu(f"{_plan(view, parts)}Whom does {unit} attack?", [*choices, *spare])
    left, joins = [id for id in defenders if id not in parts], path[len(able) :]
    for defender, part in zip(left, joins, strict=False):
        parts[part] = replace(chosen(parts, part), target=f"{parts[part].target} {defender}")
    if len(joins) < len(left) and len(parts) > 1:
        question = f"{left[len(joins)]} must be attacked too (rule 10.3). Along with whom?"
        return Menu(f"{_plan(view, parts)}{question}", [Choice(id, id) for id in parts])
    if len(parts) == 1:
        parts = {id: replace(it, target=" ".join(defenders)) for id, it in parts.items()}
    return Menu(_plan(view, parts).strip(), [giving(Assault(tuple(parts.values())), "Attack")])


def _plan(view: View, parts: dict[str, Attack]) -> str:
    lines = []
    for part in parts.values():
        attackers = [view.units[id] for id in part.units]
        defenders = [view.units[id] for id in part.target.split()]
        odds = attacks.odds(view.terms, attackers, defenders, view.in_command)
        chances = view.terms.table.chances(odds.column).items()
        results = ", ".join(f"{result} {float(chance):.0%}" for result, chance in chances)
        lines.append(
            f"{listing(part.units)} on {listing(part.target.split())}: {odds} ({results})\n"
        )
    return "".join(lines)
