"""Who may attack, and what (10.1, 11.3)."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from campaigns.core.menus import Choice
from campaigns.core.names import listing
from campaigns.games.ice_war.model.chart import Kind
from campaigns.games.ice_war.model.terrain import CONVERTED, Terrain, terrain_name
from campaigns.games.ice_war.rules.combat import conversion
from campaigns.games.ice_war.rules.combat.odds import MEANINGS, odds_of
from campaigns.games.ice_war.rules.describing import label
from campaigns.games.ice_war.view import Piece, View
from campaigns.wargame.combat import DIE
from campaigns.wargame.hexes import Hex
from campaigns.wargame.screens.firing import Aim


def attacker_fault(view: View, piece: Piece) -> str | None:
    if piece.aboard or piece.activity.unloaded:
        return f"{piece.id} cannot attack as a passenger, nor in the turn it unloads (rule 10.5)."
    if not piece.hex:
        return f"{piece.id} is not on the map, so it cannot attack (rule 10.1)."
    if piece.type is Kind.VERTOL or not view.spec(piece).strength:
        return f"{piece.id} has no Combat Strength (rule 18.1)."
    if piece.activity.delayed:
        return f"{piece.id} arrived on a 3, so it cannot attack until next turn (rule 17.4)."
    if piece.activity.attacked:
        return f"{piece.id} has already attacked this turn (rule 10.1)."
    return None


def target_fault(view: View, hex: Hex) -> str | None:
    if hex in view.contested:
        return f"{hex} has been attacked or emptied in this phase already (rules 10.1 and 11.3)."
    if hex in view.enemies:
        return None
    if view.own_at(hex):
        return f"You cannot convert {hex} while your own unit is in it (rule 11.3)."
    if view.map[hex] not in CONVERTED:
        return f"{hex} holds no enemy and is already converted (rule 11.1)."
    return None


@dataclass(frozen=True)
class Guns:
    """Attacks on whole hexes, occupied or not."""

    view: View

    @cached_property
    def arcs(self) -> dict[str, list[Hex]]:
        """The hexes that each unit may attack: enemies first, then oilfields."""
        view, arcs = self.view, {}
        for piece in view.own:
            if piece.hex and not attacker_fault(view, piece):
                hexes = [it for it in view.map.neighbours(piece.hex) if it in self._open]
                if hexes:
                    arcs[piece.id] = sorted(hexes, key=self._rank)
        return dict(sorted(arcs.items(), key=lambda arc: self._rank(arc[1][0])[:2]))

    @property
    def have_a_prize(self) -> bool:
        """Whether an enemy or an oilfield is in reach."""
        return any(not all(self._rank(arc[0])[:2]) for arc in self.arcs.values())

    def attackers(self) -> Sequence[Choice]:
        return [self._attacker(self.view.units[id], hexes[0]) for id, hexes in self.arcs.items()]

    def targets(self, attacker: str) -> Sequence[Choice]:
        return [self._open[hex] for hex in self.arcs[attacker]]

    def may_join(self, attack: Aim, attacker: str) -> bool:
        return True

    def preview(self, attack: Aim) -> Sequence[str]:
        view, hex = self.view, Hex.parse(attack.target)
        attackers = [view.units[id] for id in attack.units]
        melting = _melting(view, hex, view.terms.strength(attackers))
        if hex not in view.enemies:
            return melting
        odds = odds_of(view.terms, attackers, view.enemies[hex], view.in_command)
        return [str(odds), *view.terms.table.describe(odds.column, MEANINGS), *melting]

    @cached_property
    def _open(self) -> dict[Hex, Choice]:
        view = self.view
        beside = {it for piece in view.own if piece.hex for it in view.map.neighbours(piece.hex)}
        return {hex: self._target(hex) for hex in beside if not target_fault(view, hex)}

    def _rank(self, hex: Hex) -> tuple[bool, bool, Hex]:
        return hex not in self.view.enemies, not _is_oilfield(self.view, hex), hex

    def _attacker(self, piece: Piece, best: Hex) -> Choice:
        prospect = "beside an oilfield" if _is_oilfield(self.view, best) else "can convert terrain"
        if best in self.view.enemies:
            prospect = "beside the enemy"
        return Choice(piece.id, label(self.view, piece), f"at {piece.hex}, {prospect}")

    def _target(self, hex: Hex) -> Choice:
        view, terrain = self.view, terrain_name(self.view.map, hex)
        if not (defenders := view.enemies.get(hex)):
            return Choice(str(hex), f"{hex} ({terrain})", "Try to convert it")
        names, strength = listing(it.id for it in defenders), view.terms.strength(defenders)
        return Choice(str(hex), f"{hex} ({names})", f"Strength {strength}, on {terrain}")


def _is_oilfield(view: View, hex: Hex) -> bool:
    return view.map[hex] == Terrain.OILFIELD


def _melting(view: View, hex: Hex, strength: int) -> list[str]:
    if not (terrain := CONVERTED.get(view.map[hex])):
        return []
    highest = conversion.highest_roll(strength)
    effect = "the oilfield is destroyed" if _is_oilfield(view, hex) else f"it is {terrain}"
    faces = conversion.faces(highest)
    return [f"Conversion at strength {strength}: on {faces} {effect} ({highest / DIE:.0%})"]
