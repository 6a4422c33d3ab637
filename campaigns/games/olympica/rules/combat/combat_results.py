"""The six results of a ranged attack (12.0)."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated

from campaigns.core.errors import Illegal
from campaigns.core.names import find, listing
from campaigns.core.orders.blanks import Offer
from campaigns.core.orders.order import order
from campaigns.games.olympica.model.agenda import WhichToLose
from campaigns.games.olympica.model.pieces import HEAVY_WEAPONS, INFANTRY, Kind, Unit
from campaigns.games.olympica.model.terms import CombatResult
from campaigns.games.olympica.rules import offers
from campaigns.games.olympica.rules.combat import retreats
from campaigns.games.olympica.rules.gate import OlympicaOrder, open_question
from campaigns.games.olympica.rules.play import Play
from campaigns.games.olympica.view import View
from campaigns.wargame import blanks
from campaigns.wargame.play import Effect, Fact
from campaigns.wargame.units import id_order

ADVERSE = (CombatResult.AE, CombatResult.AR2, CombatResult.EX)
_NO_EFFECT = "no effect"
_MEANINGS = {
    CombatResult.AE: "attacker eliminated",
    CombatResult.DE: "defender eliminated",
    CombatResult.AR2: "attacker retreats",
    CombatResult.DR2: "defender retreats",
    CombatResult.DUST: "defender pinned and halved",
    CombatResult.EX: "exchange",
}


def meanings(view: View, attackers: Sequence[Unit], defending: Sequence[Unit]) -> dict[str, str]:
    """What each result would really do, once its exceptions are counted."""
    texts = dict(_MEANINGS)
    exposed = [it.id for it in attackers if not is_immune(view, it, defending)]
    if not exposed:
        texts |= {
            CombatResult.AE: _NO_EFFECT,
            CombatResult.AR2: _NO_EFFECT,
            CombatResult.EX: texts[CombatResult.DE],
        }
    elif len(exposed) < len(attackers):
        for result in ADVERSE:
            texts[result] += f", for {listing(exposed)} only"
    if all(map(ignores_dust, defending)):
        texts[CombatResult.DUST] = _NO_EFFECT
        fixed = all(unit.type is Kind.STRONGPOINT for unit in defending)
        texts[CombatResult.DR2] = _NO_EFFECT if fixed else "defender may retreat"
    return {result.value: text for result, text in texts.items()}


def is_immune(view: View, attacker: Unit, defending: Sequence[Unit]) -> bool:
    """Whether AE, AR2 and EX spare this attacker (12.1, 16.1)."""

    def cannot_answer(defender: Unit) -> bool:
        reach = view.stats(defender).range
        outranged = (
            attacker.type is Kind.STRONGPOINT and attacker.hex.distance(defender.hex) > reach
        )
        return (
            not reach or outranged or (attacker.type in HEAVY_WEAPONS and defender.type in INFANTRY)
        )

    return all(map(cannot_answer, defending))


def inflict(
    play: Play, view: View, result: CombatResult, attackers: list[Unit], defending: list[Unit]
) -> None:
    spared = [unit for unit in attackers if is_immune(view, unit, defending)]
    exposed = sorted((it for it in attackers if it not in spared), key=lambda it: id_order(it.id))
    if spared and result in ADVERSE:
        ids = listing(unit.id for unit in spared)
        text = f"{result} does no harm to {ids} against this target (rule 12.1)."
        play.say(Fact.ATTACK, text, view.side)
    if result in (CombatResult.AE, CombatResult.DE, CombatResult.EX):
        for unit in exposed if result is CombatResult.AE else defending:
            play.eliminate(unit)
    if result is CombatResult.EX and exposed:
        owed = view.strength(defending)
        play.first(WhichToLose(view.side, tuple(unit.id for unit in exposed), owed))
    elif result in (CombatResult.AR2, CombatResult.DR2):
        beaten = exposed if result is CombatResult.AR2 else defending
        play.first(*(task for unit in beaten for task in retreats.call_for(play, unit)))
    elif result is CombatResult.DUST:
        for unit in defending:
            if ignores_dust(unit):
                play.say(Fact.ATTACK, f"{unit.id} ignores DUST (rule 12.5).", unit.side)
            else:
                play.state.put(replace(unit, dust=True))


def ignores_dust(unit: Unit) -> bool:
    return unit.type is Kind.STRONGPOINT or unit.underground


def least_losses(view: View, units: Sequence[Unit], owed: int) -> Sequence[Unit]:
    """The least printed strength that pays for an exchange, or all if that is too little (12.6)."""
    paying: dict[int, tuple[Unit, ...]] = {0: ()}
    for unit in units:
        for total, lost in list(paying.items()):
            if total < owed:
                paying.setdefault(total + view.stats(unit).strength, (*lost, unit))
    enough = [total for total in paying if total >= owed]
    return paying[min(enough)] if enough else units


def still_owed(view: View, lost: Sequence[str]) -> int:
    return open_question(view, WhichToLose).owed - view.strength(view.units[id] for id in lost)


def _at_risk(view: View, units: tuple[str, ...]) -> Iterator[Offer]:
    ids = open_question(view, WhichToLose).units if still_owed(view, units) > 0 else ()
    return offers.of_units(view, (view.units[id] for id in ids))


@order("lose {units}", rule="12.6", on_screen=True)
class Lose(OlympicaOrder):
    units: Annotated[tuple[str, ...], blanks.some_units(_at_risk, sure=True)]
    answers = (WhichToLose,)

    def check(self, view: View) -> Effect[Play]:
        asked = open_question(view, WhichToLose)
        lost = [view.units[find(id, asked.units, "attacker at risk")] for id in self.units]
        if (total := view.strength(lost)) < asked.owed and len(lost) < len(asked.units):
            raise Illegal(
                f"The exchange costs {asked.owed} strength, and that is only {total} (rule 12.6)."
                f" Choose from {listing(asked.units)}."
            )

        def pay(play: Play) -> None:
            play.close_question()
            for unit in lost:
                play.eliminate(unit)

        return pay
