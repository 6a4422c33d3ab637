"""Rolling a ranged attack, and its six results (12.0)."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from campaigns.core.errors import Illegal
from campaigns.core.names import find, listing
from campaigns.games.olympica.model.agenda import WhichToLose
from campaigns.games.olympica.model.pieces import Kind, Side, Unit
from campaigns.games.olympica.model.terms import Effect
from campaigns.games.olympica.rules.combat import ranged_combat, retreats
from campaigns.games.olympica.rules.play import Play
from campaigns.games.olympica.view import View
from campaigns.wargame.orders import Attack
from campaigns.wargame.traces import TraceKind
from campaigns.wargame.units import id_order

_NO_EFFECT = "no effect"
_MEANINGS = {
    Effect.AE: "attacker eliminated",
    Effect.DE: "defender eliminated",
    Effect.AR2: "attacker retreats",
    Effect.DR2: "defender retreats",
    Effect.DUST: "defender pinned and halved",
    Effect.EX: "exchange",
}


def meanings(view: View, attackers: Sequence[Unit], defending: Sequence[Unit]) -> dict[str, str]:
    """What each result would really do, once the exceptions of rule 12 are counted."""
    texts = dict(_MEANINGS)
    exposed = [it.id for it in attackers if not ranged_combat.is_immune(view, it, defending)]
    if not exposed:
        texts |= {Effect.AE: _NO_EFFECT, Effect.AR2: _NO_EFFECT, Effect.EX: texts[Effect.DE]}
    elif len(exposed) < len(attackers):
        for effect in (Effect.AE, Effect.AR2, Effect.EX):
            texts[effect] += f", for {listing(exposed)} only"
    if all(map(ignores_dust, defending)):
        texts[Effect.DUST] = _NO_EFFECT
        fixed = all(unit.type is Kind.STRONGPOINT for unit in defending)
        texts[Effect.DR2] = _NO_EFFECT if fixed else "defender may retreat"
    return {effect.value: text for effect, text in texts.items()}


def attack(play: Play, view: View, order: Attack) -> None:
    target, attackers = ranged_combat.check(view, order)
    attackers = [play.state.put(replace(play.show(unit), fired=True)) for unit in attackers]
    firing = f"{listing(unit.id for unit in attackers)} {'fire' if attackers[1:] else 'fires'}"
    if not any(
        unit.fights for spot in target for unit in play.state.at(spot) if unit.side is not view.side
    ):
        play.say(f"{firing} at {target[0]}, and the shot is spent: no combat unit is there.")
    if view.side is Side.UN:
        for spot in target:
            play.uncover(spot)
    view = play.view()
    defending = ranged_combat.defenders(view, target)
    if not defending:
        _trace(play, attackers, target)
        return
    odds = ranged_combat.odds(view, attackers, defending)
    die = play.roll("fire")
    effect = Effect(view.terms.table.result(odds.column, die))
    _trace(play, attackers, target, effect)
    modifiers = f" ({'; '.join(odds.modifiers)})" if odds.modifiers else ""
    play.say(
        f"{firing} on {listing(unit.id for unit in defending)} at {target[0].hex}:"
        f" {odds}{modifiers}. Die {die}: {effect}, {meanings(view, attackers, defending)[effect]}."
    )
    exposed = [unit for unit in attackers if not ranged_combat.is_immune(view, unit, defending)]
    if effect in (Effect.AE, Effect.AR2, Effect.EX) and len(exposed) < len(attackers):
        spared = listing(unit.id for unit in attackers if unit not in exposed)
        play.say(f"{effect} does no harm to {spared} against this target (rule 12.1).")
    defending = [play.state.put(replace(unit, umbrella=False)) for unit in defending]
    _apply(play, view, effect, sorted(exposed, key=lambda unit: id_order(unit.id)), defending)


def _trace(
    play: Play, attackers: Iterable[Unit], target: ranged_combat.Target, label: str = ""
) -> None:
    for unit in attackers:
        play.trace(TraceKind.SHOT, unit.side, [unit.hex, target[0].hex], str(label))


def _apply(
    play: Play, view: View, effect: Effect, exposed: list[Unit], defending: list[Unit]
) -> None:
    if effect in (Effect.AE, Effect.DE, Effect.EX):
        for unit in exposed if effect is Effect.AE else defending:
            play.eliminate(unit)
    if effect is Effect.EX and exposed:
        owed = _total(view, defending)
        play.first(WhichToLose(view.side, tuple(unit.id for unit in exposed), owed))
    elif effect in (Effect.AR2, Effect.DR2):
        beaten = exposed if effect is Effect.AR2 else defending
        play.first(*(task for unit in beaten for task in retreats.call_for(play, unit)))
    elif effect is Effect.DUST:
        for unit in defending:
            if ignores_dust(unit):
                play.say(f"{unit.id} ignores DUST (rule 12.5).")
            else:
                play.state.put(replace(unit, dust=True))


def ignores_dust(unit: Unit) -> bool:
    return unit.type is Kind.STRONGPOINT or unit.underground


def _total(view: View, units: Iterable[Unit]) -> int:
    return sum(view.stats(unit).strength for unit in units)


def least_losses(view: View, units: Sequence[Unit], owed: int) -> Sequence[Unit]:
    """The least printed strength that pays for an exchange, or all if that is too little (12.6)."""
    paying: dict[int, tuple[Unit, ...]] = {0: ()}
    for unit in units:
        for total, lost in list(paying.items()):
            if total < owed:
                paying.setdefault(total + view.stats(unit).strength, (*lost, unit))
    enough = [total for total in paying if total >= owed]
    return paying[min(enough)] if enough else units


def chosen_losses(view: View, task: WhichToLose, typed: Sequence[str]) -> list[Unit]:
    lost = [view.units[find(id, task.units, "attacker at risk")] for id in typed]
    if (total := _total(view, lost)) < task.owed and len(lost) < len(task.units):
        raise Illegal(
            f"The exchange costs {task.owed} strength, and that is only {total} (rule 12.6)."
            f" Choose from {listing(task.units)}."
        )
    return lost
