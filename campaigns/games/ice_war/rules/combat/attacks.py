"""Attacks (10.0), attempts on empty hexes (11.3), and exchanges."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Annotated, Self

from campaigns.core.errors import Illegal
from campaigns.core.names import listing
from campaigns.core.orders.blanks import Offer, Several, Surroundings, weighed
from campaigns.core.orders.order import order
from campaigns.core.orders.words import Words
from campaigns.games.ice_war.model.chart import PASSENGERS, Kind
from campaigns.games.ice_war.model.doctrine import Policy, Topic
from campaigns.games.ice_war.model.state import Clash, Melting, Question, Stage, Unit
from campaigns.games.ice_war.rules.blanks import AUnit, quoted
from campaigns.games.ice_war.rules.combat import conversion
from campaigns.games.ice_war.rules.combat.guns import Guns, attacker_fault, target_fault
from campaigns.games.ice_war.rules.combat.odds import (
    MEANINGS,
    CombatResult,
    cheapest,
    least_missed,
    odds_of,
)
from campaigns.games.ice_war.rules.gate import IceWarOrder
from campaigns.games.ice_war.rules.play import Play, record
from campaigns.games.ice_war.view import Piece, View, in_command
from campaigns.wargame.blanks import Target, some_units
from campaigns.wargame.hexes import Hex, is_hex
from campaigns.wargame.play import Effect, Fact
from campaigns.wargame.screens.firing import Aim, attacker_offers, target_offers
from campaigns.wargame.traces import TraceKind
from campaigns.wargame.units import id_order


def _targets(view: View) -> Iterator[Offer]:
    held = set(map(str, view.enemies))
    return weighed(target_offers(Guns(view)), lambda hex: 50 if hex in held else 1)


def _joiners(view: View, target: str, units: tuple[str, ...]) -> Iterator[Offer]:
    return attacker_offers(Guns(view), target, units)


@order(
    "attack|convert {target} with {units}",
    rule="10.1",
    help=["attack TARGET with UNIT [UNIT ...] [then TARGET with UNIT ...]"],
    frequency=2,
    on_screen=True,
)
class Attack(IceWarOrder):
    """Every attack on one hex (10.3)."""

    target: Annotated[str, Target("a target", _targets, sure=True)]
    units: Annotated[tuple[str, ...], some_units(_joiners, sure=True)]
    then: tuple[Aim, ...] = ()
    stages = (Stage.FIRE,)

    @classmethod
    def in_parts(cls, first: Aim, *then: Aim) -> Self:
        return cls(first.target, first.units, then)

    @property
    def parts(self) -> tuple[Aim, ...]:
        return Aim(target=self.target, units=self.units), *self.then

    @classmethod
    def read(cls, words: Words) -> Self:
        parts: list[Aim] = []
        while not parts or words.accept("then"):
            words.accept("attack")
            targets = some_units().read(words, Surroundings(("with",), {}))
            words.expect("with")
            units = some_units().read(words, Surroundings(("then",), {}))
            parts.append(Aim(target=" ".join(it.replace(" ", "-") for it in targets), units=units))
        return cls.in_parts(*parts)

    def __str__(self) -> str:
        parts = (
            " ".join([*map(quoted, part.target.split(" ")), "with", *map(quoted, part.units)])
            for part in self.parts
        )
        return f"attack {' then '.join(parts)}"

    def check(self, view: View) -> Effect[Play]:
        return partial(_open_fire, view=view, clashes=_declared(view, self.parts))

    def caption(self, view: View) -> tuple[str, str]:
        return "Attack", ""


_WORTH_ASKING = (Kind.COMMAND_SLED, Kind.MISSILE_SLED, *PASSENGERS)
_AT_STAKE = AUnit("a unit", lambda view: view.question.units, sure=True)


@order("lose {units}", rule="10.1", on_screen=True)
class Lose(IceWarOrder):
    """The owner's choice of losses in an exchange."""

    units: Annotated[tuple[str, ...], Several(_AT_STAKE, distinct=True)]
    answers = (Topic.LOSSES,)

    def check(self, view: View) -> Effect[Play]:
        assert view.question
        pieces = [view.mine(typed) for typed in self.units]
        ids = {piece.id for piece in pieces}
        if len(ids) < len(pieces) or not ids <= set(view.question.units):
            raise Illegal(f"Choose among {listing(view.question.units)}, each once (rule 10.1).")
        if (given := view.terms.strength(pieces)) < view.question.strength:
            raise Illegal(
                f"The exchange takes strength {view.question.strength} or more (rule 10.1),"
                f" and those units have {given}."
            )

        def effect(play: Play) -> None:
            del play.state.agenda[0]
            _remove(play, [play.state.unit(piece.id) for piece in pieces])

        return effect


def cheapest_losses(view: View) -> Lose:
    """The cheapest that spare the Command Sled and then each load, as far as others can pay."""
    assert view.question
    pieces = [view.units[id] for id in view.question.units]
    return Lose(tuple(least_missed(view.terms, pieces, view.question.strength)))


def standing_answer(view: View) -> Lose | None:
    """Any carrier is asked about, loaded or not, so that asking tells nothing of its cargo."""
    assert view.question
    assert view.doctrine
    if view.doctrine.losses is not Policy.CHEAPEST:
        return cheapest_losses(view) if view.doctrine.losses is Policy.AUTO else None
    pieces, owed = [view.units[id] for id in view.question.units], view.question.strength
    lost, spare = cheapest(view.terms, pieces, owed), view.terms.strength(pieces) - owed
    specs = (view.spec(view.units[id]) for id in lost)
    if any(spec.type in _WORTH_ASKING and spec.strength <= spare for spec in specs):
        return None
    return Lose(tuple(lost))


def _declared(view: View, parts: Sequence[Aim]) -> list[Clash]:
    hex, _ = _target(view, parts[0])
    if fault := target_fault(view, hex):
        raise Illegal(fault)
    clashes = []
    for part in parts:
        where, defenders = _target(view, part)
        if where != hex:
            raise Illegal(f"One order attacks one hex (rule 10.2). Attack {where} separately.")
        clashes.append(Clash(hex, _attackers(view, part, hex), tuple(it.id for it in defenders)))
    named = [id for clash in clashes for id in (*clash.attackers, *clash.defenders)]
    if twice := [id for id in named if named.count(id) > 1]:
        raise Illegal(f"{twice[0]} may take part in only one attack (rule 10.1).")
    if missed := [it.id for it in view.enemies.get(hex, ()) if it.id not in named]:
        raise Illegal(
            f"{listing(missed)} in {hex} must be attacked too (rule 10.3). Attack the whole"
            f' hex, as in "attack {hex} with ...", or add "then {missed[0]} with ...".'
        )
    return clashes


def _target(view: View, part: Aim) -> tuple[Hex, list[Piece]]:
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


def _attackers(view: View, part: Aim, hex: Hex) -> tuple[str, ...]:
    pieces = [view.mine(typed) for typed in part.units]
    for piece in pieces:
        if fault := attacker_fault(view, piece):
            raise Illegal(fault)
        if piece.hex not in hex.neighbours():
            raise Illegal(f"{piece.id} at {piece.hex} is not beside {hex} (rule 10.1).")
    return tuple(sorted((piece.id for piece in pieces), key=id_order))


def _open_fire(play: Play, view: View, clashes: Sequence[Clash]) -> None:
    state, hex = play.state, clashes[0].hex
    attackers = [state.unit(id) for clash in clashes for id in clash.attackers]
    total = state.terms.strength(attackers)
    state.contested.append(hex)
    for unit in attackers:
        record(unit, attacked=True)
    for origin in sorted({it.hex for it in attackers if it.hex and not it.hidden}):
        play.trace(TraceKind.SHOT, view.side, [origin, hex])
    if hex in view.enemies:
        state.agenda += [*clashes, Melting(hex, total)]
        return
    secret = any(unit.hidden for unit in attackers)
    who = f"Unseen {view.side.name} units" if secret else listing(unit.id for unit in attackers)
    text = f"{who} fire{'s' * (len(attackers) == 1 and not secret)} on {hex} to convert it."
    play.say(Fact.ATTACK, text, view.side, hex)
    conversion.attempt(play, hex, total, secret)


def roll(play: Play, clash: Clash) -> None:
    state = play.state
    attackers = [state.unit(id) for id in clash.attackers]
    defenders = [state.unit(id) for id in clash.defenders]
    odds, die = odds_of(state.terms, attackers, defenders, in_command(state)), play.roll("combat")
    result = state.terms.table.result(odds.column, die)
    cell = "" if result == CombatResult.NONE else f"{result}, "
    text = (
        f"{listing(clash.attackers)} attack{'s' * (len(attackers) == 1)} {listing(clash.defenders)}"
        f" at {clash.hex}: {odds}. Rolled {die}: {cell}{MEANINGS[result]}."
    )
    play.say(Fact.ATTACK, text, attackers[0].side, clash.hex)
    if result == CombatResult.NONE:
        return
    beaten, others = attackers, defenders
    if result in (CombatResult.DE, CombatResult.DX):
        beaten, others = defenders, attackers
    _remove(play, beaten)
    if result in (CombatResult.AX, CombatResult.DX):
        _exchange(play, others, state.terms.strength(beaten))


def _exchange(play: Play, units: list[Unit], needed: int) -> None:
    """The owner has a say only if some of the units, and not all, must go."""
    chosen = cheapest(play.state.terms, units, needed)
    if 0 < len(chosen) < len(units):
        ids = tuple(unit.id for unit in units)
        play.state.agenda.insert(0, Question(Topic.LOSSES, units[0].side, ids, needed))
    elif chosen:
        _remove(play, units)


def _remove(play: Play, units: list[Unit]) -> None:
    contested = play.state.contested
    contested += sorted({unit.hex for unit in units if unit.hex and unit.hex not in contested})
    play.eliminate(units)
