"""Ramming, and an Ogre among infantry (rules 6, 6.06 and 15.03.5)."""

from dataclasses import replace

from campaigns.core.errors import Illegal
from campaigns.games.ogre.model.chart import Mover, Trait, Weapon
from campaigns.games.ogre.model.state import Position
from campaigns.games.ogre.model.units import Unit
from campaigns.games.ogre.rules.combat import damage, deck, strikes
from campaigns.games.ogre.rules.combat.cover import Defence, group_of
from campaigns.games.ogre.rules.drones import is_left_to_itself
from campaigns.games.ogre.rules.movement.routes import RAMS_A_TURN, has_ram_for
from campaigns.games.ogre.rules.play import Play, faces
from campaigns.wargame.combat import DIE
from campaigns.wargame.play import Fact

_RAMMED_LARGER, _RAMMED_OTHER = 5, 3


def survives(rammer: Unit) -> bool:
    """An Ogre or a Superheavy does. Any other unit dies in ramming."""
    return rammer.kind.mover is Mover.OGRE


def check(state: Position, unit: Unit, victim: Unit) -> None:
    if victim.side is unit.side or victim.hex is None or victim.is_aboard:
        raise Illegal(f"{victim.id} is not an enemy that stands on the map (rule 6).")
    if victim.has(Trait.CARGO):
        raise Illegal(f"{victim.id} is cargo. Any attack destroys it (rule 14.01).")
    if victim.is_infantry:
        if not survives(unit) or not unit.weapons.get(Weapon.AP) or state.overrun:
            raise Illegal(
                "Infantry are not rammed. Where ramming is used, an Ogre or Superheavy with an AP"
                " gun can reduce them (rule 6.06)."
            )
    elif survives(unit):
        if not has_ram_for(unit, victim):
            raise Illegal(f"{unit.id} may ram twice a turn, or one Ogre once (rule 6).")
    else:
        _check_sacrifice(state, unit, victim)


def outlook(state: Position, unit: Unit, victim: Unit) -> str:
    """What a ram would do, in a few words."""
    if victim.is_infantry:
        return f"removes a squad of {victim.id}"
    if not survives(unit):
        harm = f"loses {unit.kind.impact} of its treads" if victim.is_ogre else "is attacked"
        return f"{unit.id} is destroyed; {victim.id} {harm}"
    if victim.is_ogre:
        return f"{victim.id} loses {unit.kind.ram_dice}d6 treads"
    is_crushed = _is_crushed(state, victim)
    harm = "is destroyed" if is_crushed else "is disabled on 1–3, destroyed on 4–6"
    if survives(victim) and not is_crushed:
        harm = "takes a 1-1 attack"
    cost = f"; costs {_crush_cost(victim)} of your treads" if unit.is_ogre else ""
    return f"{victim.id} {harm}{cost}"


def collide(play: Play, unit: Unit, victim: Unit) -> None:
    unit.activity.rams += RAMS_A_TURN if victim.is_ogre else 1
    play.say(Fact.ATTACK, f"{unit.id} rams {victim.id}.", unit.side)
    if not survives(unit):
        _sacrifice(play, unit, victim)
    elif victim.is_ogre:
        _ram_ogre(play, unit, victim)
    else:
        _crush(play, victim)
        damage.lose_treads(play, unit, _crush_cost(victim))


def trample(play: Play, unit: Unit, victim: Unit, is_entering: bool) -> None:
    if not unit.weapons.get(Weapon.AP):
        return
    group = group_of(play.state, victim)
    if is_entering and all(squad.entrenched for squad in group):
        text = f"{victim.id} is entrenched, and loses nothing as {unit.id} enters its hex."
        play.say(Fact.ATTACK, text, unit.side)
        return
    text = f"{unit.id}'s AP guns rake the infantry in {victim.hex}."
    play.say(Fact.ATTACK, text, unit.side, victim.hex)
    damage.lose_squad(play, strikes.casualty(play, group))


def _check_sacrifice(state: Position, unit: Unit, victim: Unit) -> None:
    if not unit.is_armor or not unit.kind.impact:
        raise Illegal(f"{unit.name} cannot ram (rule 6).")
    if not victim.is_ogre and (unit.kind.mover is not Mover.GEV or not unit.kind.attack):
        raise Illegal(f"{unit.id} can ram only an Ogre. GEVs may ram other vehicles (rule 6).")
    if state.is_submerged(victim):
        raise Illegal(
            f"{victim.id} is submerged: only an Ogre or Superheavy can ram it (rule 7.14)."
        )
    if unit.activity.fired and not state.overrun:
        raise Illegal(f"{unit.id} has fired, so it cannot ram in its second move (rule 6).")


def _is_crushed(state: Position, victim: Unit) -> bool:
    """It cannot dodge."""
    is_still = victim.is_disabled or victim.stuck or not victim.kind.move
    is_soft = victim.has(Trait.POST) or not victim.kind.defence
    return is_still or is_soft or is_left_to_itself(state, victim)


def _crush_cost(victim: Unit) -> int:
    return victim.kind.defence if victim.has(Trait.POST) else victim.kind.crush


def _crush(play: Play, victim: Unit) -> None:
    riders, is_crushed = play.state.riders(victim), _is_crushed(play.state, victim)
    if survives(victim) and not is_crushed:
        _even_attack(play, victim)
        return
    die = DIE
    if riders or not is_crushed:
        die = play.roll()
        play.then(f"Die {die}.")
    is_fatal = die > DIE // 2
    for rider in riders:
        damage.set_down(rider)
        if is_fatal:
            damage.destroy(play, rider)
        elif rider is riders[-1]:
            damage.lose_squad(play, rider)
    (damage.destroy if is_fatal or is_crushed else damage.disable)(play, victim)


def _ram_ogre(play: Play, unit: Unit, victim: Unit) -> None:
    unit.activity.stopped = True
    dice = play.rolls(unit.kind.ram_dice)
    play.then(f"{faces(dice).capitalize()}.")
    damage.lose_treads(play, victim, sum(dice))
    if unit.is_ogre:
        is_larger = victim.kind.size > unit.kind.size
        damage.lose_treads(play, unit, _RAMMED_LARGER if is_larger else _RAMMED_OTHER)
    else:
        _even_attack(play, unit)
    deck.jolt(play, victim, sum(dice))


def _even_attack(play: Play, superheavy: Unit) -> None:
    model = strikes.at_vehicle(play.state, superheavy, 1)
    even = strikes.at_thing(play.state, model.name, 1, Defence(1), model.meanings, model.effect)
    strikes.resolve(play, [replace(even, odds=strikes.EVEN)], "The crash attacks ")


def _sacrifice(play: Play, unit: Unit, victim: Unit) -> None:
    riders = play.state.riders(unit)
    strength = 2 * unit.kind.attack + sum(rider.squads for rider in riders)
    for lost in (*riders, unit):
        damage.destroy(play, lost)
    if victim.is_ogre:
        damage.lose_treads(play, victim, unit.kind.impact)
        deck.jolt(play, victim, unit.kind.impact)
    else:
        strikes.resolve(
            play, [strikes.at_vehicle(play.state, victim, strength)], "The crash attacks "
        )
