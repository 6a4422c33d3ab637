"""Attacks (10.0), attempts on empty hexes (11.3), exchanges, and loss of command (16.0)."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from campaigns.core.errors import Illegal
from campaigns.core.names import listing
from campaigns.games.ice_war.model.chart import Kind, Side
from campaigns.games.ice_war.model.doctrine import Policy, Topic
from campaigns.games.ice_war.model.state import Battle, Clash, Question, Unit
from campaigns.games.ice_war.model.terms import Terms
from campaigns.games.ice_war.model.terrain import CONVERTED
from campaigns.games.ice_war.orders import Assault, Lose
from campaigns.games.ice_war.rules.combat import conversion
from campaigns.games.ice_war.rules.play import Play, record
from campaigns.games.ice_war.view import Piece, View, in_command
from campaigns.wargame.hexes import Hex, is_hex
from campaigns.wargame.orders import Attack
from campaigns.wargame.traces import TraceKind
from campaigns.wargame.units import id_order

Fighters = Sequence[Piece] | Sequence[Unit]


class Effect(StrEnum):
    AE = "AE"
    AX = "AX"
    NONE = "--"
    DX = "DX"
    DE = "DE"


MEANINGS: dict[str, str] = {
    Effect.AE: "attackers eliminated",
    Effect.AX: "attackers eliminated, defenders match their strength",
    Effect.NONE: "no result",
    Effect.DX: "defenders eliminated, attackers match their strength",
    Effect.DE: "defenders eliminated",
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


def strength(terms: Terms, units: Fighters) -> int:
    return sum(terms.spec(unit).strength for unit in units)


def odds(terms: Terms, attackers: Fighters, defenders: Fighters, commanded: bool) -> Odds:
    spread = len({unit.hex for unit in attackers}) > 1
    shifted = spread and attackers[0].side is Side.ESA and not commanded
    attack, defence = strength(terms, attackers), strength(terms, defenders)
    return Odds(attack, defence, terms.table.column(attack, defence, -shifted), shifted)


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


def attack(play: Play, view: View, order: Assault) -> None:
    hex, clashes = _declared(view, order)
    state = play.state
    attackers = [state.unit(id) for clash in clashes for id in clash.attackers]
    total = strength(state.terms, attackers)
    state.contested.append(hex)
    for unit in attackers:
        record(unit, attacked=True)
    for origin in sorted({it.hex for it in attackers if it.hex and not it.hidden}):
        play.trace(TraceKind.SHOT, view.side, [origin, hex])
    if hex in view.enemies:
        state.battle = Battle(hex, clashes, total)
        _fight(play)
        return
    secret = any(unit.hidden for unit in attackers)
    who = f"Unseen {view.side.name} units" if secret else listing(unit.id for unit in attackers)
    play.say(f"{who} fire{'s' * (len(attackers) == 1 and not secret)} on {hex} to convert it.")
    conversion.attempt(play, hex, total, secret)


def lose(play: Play, view: View, order: Lose) -> None:
    """The owner's choice of losses, when asked for one."""
    assert view.question
    pieces = [view.mine(typed) for typed in order.units]
    ids = {piece.id for piece in pieces}
    if len(ids) < len(pieces) or not ids <= set(view.question.units):
        raise Illegal(f"Choose among {listing(view.question.units)}, each once (rule 10.1).")
    if (given := strength(view.terms, pieces)) < view.question.strength:
        raise Illegal(
            f"The exchange takes strength {view.question.strength} or more (rule 10.1),"
            f" and those units have {given}."
        )
    play.state.question = None
    _remove(play, [play.state.unit(piece.id) for piece in pieces])
    _fight(play)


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


def _declared(view: View, order: Assault) -> tuple[Hex, list[Clash]]:
    hex, _ = _target(view, order.attacks[0])
    if fault := target_fault(view, hex):
        raise Illegal(fault)
    clashes = []
    for part in order.attacks:
        where, defenders = _target(view, part)
        if where != hex:
            raise Illegal(f"One order attacks one hex (rule 10.2). Attack {where} separately.")
        clashes.append(Clash(_attackers(view, part, hex), tuple(it.id for it in defenders)))
    named = [id for clash in clashes for id in (*clash.attackers, *clash.defenders)]
    if twice := [id for id in named if named.count(id) > 1]:
        raise Illegal(f"{twice[0]} may take part in only one attack (rule 10.1).")
    if missed := [it.id for it in view.enemies.get(hex, ()) if it.id not in named]:
        raise Illegal(
            f"{listing(missed)} in {hex} must be attacked too (rule 10.3). Attack the whole"
            f' hex, as in "attack {hex} with ...", or add "then {missed[0]} with ...".'
        )
    return hex, clashes


def _target(view: View, part: Attack) -> tuple[Hex, list[Piece]]:
    if is_hex(part.target):
        hex = view.map.require(Hex.parse(part.target))
        return hex, view.enemies.get(hex, [])
    pieces = [view.piece(typed) for typed in part.target.split(" ")]
    for piece in pieces:
        if piece.side is view.seat or not piece.hex:
            raise Illegal(f"{piece.id} is not an enemy unit on the map (rule 10.1).")
        if piece.type is Kind.VERTOL:
            raise Illegal("A VERTOL is shot down in a Movement Phase, not attacked (rule 18.3).")
        if piece.hex != pieces[0].hex:
            raise Illegal("Units attacked together must be in one hex (rule 10.2).")
    assert pieces[0].hex
    return pieces[0].hex, pieces


def _attackers(view: View, part: Attack, hex: Hex) -> tuple[str, ...]:
    pieces = [view.mine(typed) for typed in part.units]
    for piece in pieces:
        if fault := attacker_fault(view, piece):
            raise Illegal(fault)
        if piece.hex not in hex.neighbours():
            raise Illegal(f"{piece.id} at {piece.hex} is not beside {hex} (rule 10.1).")
    return tuple(sorted((piece.id for piece in pieces), key=id_order))


def _fight(play: Play) -> None:
    """Roll the declared attacks, pausing for any choice of losses, and then for conversion."""
    state, battle = play.state, play.state.battle
    assert battle
    while battle.clashes and not state.question:
        _roll(play, battle.hex, battle.clashes.pop(0))
    if not state.question:
        state.battle = None
        conversion.attempt(play, battle.hex, battle.strength)


def _roll(play: Play, hex: Hex, clash: Clash) -> None:
    state = play.state
    attackers = [state.unit(id) for id in clash.attackers]
    defenders = [state.unit(id) for id in clash.defenders]
    found, die = odds(state.terms, attackers, defenders, in_command(state)), play.roll("combat")
    effect = state.terms.table.result(found.column, die)
    cell = "" if effect == Effect.NONE else f"{effect}, "
    play.say(
        f"{listing(clash.attackers)} attack{'s' * (len(attackers) == 1)}"
        f" {listing(clash.defenders)} at {hex}: {found}. Rolled {die}: {cell}{MEANINGS[effect]}."
    )
    if effect == Effect.NONE:
        return
    beaten, others = attackers, defenders
    if effect in (Effect.DE, Effect.DX):
        beaten, others = defenders, attackers
    _remove(play, beaten)
    if effect in (Effect.AX, Effect.DX):
        _exchange(play, others, strength(state.terms, beaten))


def _exchange(play: Play, units: list[Unit], needed: int) -> None:
    state, side = play.state, units[0].side
    chosen = cheapest(state.terms, units, needed)
    if 0 < len(chosen) < len(units) and state.doctrines[side].losses is Policy.ASK:
        state.question = Question(Topic.LOSSES, side, tuple(it.id for it in units), needed)
        play.say(f"The {side.name} must choose losses of strength {needed} or more.")
    else:
        _remove(play, [unit for unit in units if unit.id in chosen])


def _remove(play: Play, units: list[Unit]) -> None:
    contested = play.state.contested
    contested += sorted({unit.hex for unit in units if unit.hex and unit.hex not in contested})
    play.eliminate(units)
