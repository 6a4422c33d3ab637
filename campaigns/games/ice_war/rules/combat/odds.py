"""Strengths, odds and results (10.1), and loss of command (16.0)."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from campaigns.games.ice_war.model.chart import Kind, Side
from campaigns.games.ice_war.model.state import Unit
from campaigns.games.ice_war.model.terms import Terms
from campaigns.games.ice_war.view import Piece

Fighters = Sequence[Piece] | Sequence[Unit]


class CombatResult(StrEnum):
    AE = "AE"
    AX = "AX"
    NONE = "--"
    DX = "DX"
    DE = "DE"


MEANINGS: dict[str, str] = {
    CombatResult.AE: "attackers eliminated",
    CombatResult.AX: "attackers eliminated, defenders match their strength",
    CombatResult.NONE: "no result",
    CombatResult.DX: "defenders eliminated, attackers match their strength",
    CombatResult.DE: "defenders eliminated",
}


@dataclass(frozen=True, slots=True)
class Odds:
    attack: int
    defence: int
    column: str
    shifted: bool

    def __str__(self) -> str:
        shift = ", shifted left for loss of command" if self.shifted else ""
        return f"{self.attack} against {self.defence}, odds {self.column}{shift}"


def odds_of(terms: Terms, attackers: Fighters, defenders: Fighters, commanded: bool) -> Odds:
    spread = len({unit.hex for unit in attackers}) > 1
    shifted = spread and attackers[0].side is Side.ESA and not commanded
    attack, defence = terms.strength(attackers), terms.strength(defenders)
    return Odds(attack, defence, terms.table.column(attack, defence, -shifted), shifted)


def cheapest(terms: Terms, units: Fighters, needed: int) -> list[str]:
    """The units of least cost that meet a strength, by public facts alone; or all of them.

    Between equal costs it keeps the Command Sled, and then the most strength.
    """
    best: dict[int, tuple[Fraction, bool, int, list[str]]] = {0: (Fraction(0), False, 0, [])}
    for spec, id in sorted(((terms.spec(it), it.id) for it in units), key=lambda it: it[1]):
        for cost, leader, total, ids in list(best.values()):
            leads = leader or spec.type is Kind.COMMAND_SLED
            option = cost + spec.cost, leads, total + spec.strength, [*ids, id]
            met = min(needed, total + spec.strength)
            best[met] = min(best.get(met, option), option)
    return best[needed][-1] if needed in best else [unit.id for unit in units]


def least_missed(terms: Terms, pieces: Sequence[Piece], needed: int) -> list[str]:
    """As `cheapest`, but sparing the Command Sled, and then each load, while others can pay."""
    dear = [it for it in pieces if it.type is Kind.COMMAND_SLED]
    dear += [it for it in pieces if it.cargo or it.missiles]
    for spared in dear:
        others = [it for it in pieces if it is not spared]
        if terms.strength(others) >= needed:
            pieces = others
    return cheapest(terms, pieces, needed)
