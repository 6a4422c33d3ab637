"""Overruns: rounds of fire within one hex, until a side is gone (rules 8, 13.01.2 and 15.02.5)."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from campaigns.core.errors import Illegal
from campaigns.core.orders.order import order
from campaigns.games.ogre.model.chart import Side
from campaigns.games.ogre.model.state import Overrun, Policy, Position, Riders, State
from campaigns.games.ogre.model.units import Berth, Unit
from campaigns.games.ogre.rules.combat import damage, doctrine, ramming, salvos
from campaigns.games.ogre.rules.combat.gunnery import FIRST_ROUNDS, Shot, has_dropped_out, ready
from campaigns.games.ogre.rules.combat.targets import parts
from campaigns.games.ogre.rules.combat.terrain_damage import scar
from campaigns.games.ogre.rules.drones import CHANNELS, is_left_to_itself
from campaigns.games.ogre.rules.gate import OgreOrder
from campaigns.games.ogre.rules.movement.routes import next_victim
from campaigns.games.ogre.rules.play import Play
from campaigns.games.ogre.view import OVERRUN, View, sight
from campaigns.wargame.hexes import Hex
from campaigns.wargame.play import Effect, Fact


def begin(play: Play, hex: Hex) -> None:
    state = play.state
    text = f"The {state.phasing} overruns {hex}. The {state.phasing.enemy} fires first."
    play.say(Fact.ATTACK, text, state.phasing, hex)
    for unit in state.units.values():
        gets_off = unit.berth is Berth.DECK or (
            unit.berth is Berth.SEAT and state.reserves[unit.side].riders is Riders.DISMOUNT
        )
        if unit.hex == hex and unit.is_infantry and gets_off:
            damage.set_down(unit)
            play.then(f"{unit.id} dismounts.")
    state.overrun = Overrun(hex, state.phasing.enemy, guided=_guided(state, hex))
    _open_round(state)


def proceed(play: Play) -> None:
    """Fight on until a player has a choice to make, or it is over."""
    state = play.state
    while fight := state.overrun:
        if not all(fighters(state, side) for side in Side):
            _finish(play, fight)
            continue
        if _is_automatic(state, fight):
            _fight_round(play, fight.firing)
        elif _has_choice(sight(state, fight.firing)):
            return
        end_round(play)


def end_round(play: Play) -> None:
    state = play.state
    assert state.overrun
    if state.overrun.quiet > 1 or not all(fighters(state, side) for side in Side):
        _finish(play, state.overrun)
        return
    fight = state.overrun
    state.overrun = replace(
        fight, firing=fight.firing.enemy, round=fight.round + 1, quiet=fight.quiet + 1
    )
    _open_round(state)


def fighters(state: Position, side: Side) -> list[Unit]:
    stack = state.combatants(state.overrun.hex, side) if state.overrun else []
    return [unit for unit in stack if not has_dropped_out(state, unit)]


@order("fight", rule="8", on_screen=True)
class Fight(OgreOrder):
    answers = (OVERRUN,)

    @classmethod
    def out_of_phase(cls, view: View) -> str:
        return "There is no overrun to fight (rule 8)."

    def caption(self, view: View) -> tuple[str, str]:
        return "Have it fought out", "The referee picks your shots"

    def check(self, view: View) -> Effect[Play]:
        def effect(play: Play) -> None:
            fight = play.state.overrun
            assert fight
            play.state.overrun = replace(fight, automatic=(*fight.automatic, fight.firing))

        return effect


def ram(view: View, unit: Unit, victim: Unit) -> Effect[Play]:
    fight = view.overrun
    assert fight
    if unit not in fighters(view, unit.side) or victim not in fighters(view, unit.side.enemy):
        raise Illegal(f"Both the rammer and its target must be in the overrun in {fight.hex}.")
    if fight.round > FIRST_ROUNDS or unit.id in fight.rammers:
        raise Illegal(
            "In an overrun a unit rams once, at the end of its first fire round (rule 8)."
        )
    if not _can_charge(unit) or is_left_to_itself(view, unit):
        raise Illegal(f"{unit.id} cannot move, so it cannot ram (rule 6).")
    ramming.check(view, unit, victim)
    return lambda play: _ram(play, unit, victim)


def _victims(view: View, unit: Unit) -> Iterator[Unit]:
    """Those that it could ram now."""
    for victim in fighters(view, unit.side.enemy):
        with suppress(Illegal):
            ram(view, unit, victim)
            yield victim


def _can_charge(unit: Unit) -> bool:
    return bool(unit.speed) and not (
        unit.is_disabled or unit.stuck or unit.unfinished or unit.carrier
    )


def _ram(play: Play, unit: Unit, victim: Unit) -> None:
    fight = play.state.overrun
    assert fight
    play.state.overrun = replace(fight, rammers=(*fight.rammers, unit.id), quiet=0)
    ramming.collide(play, unit, victim)


def _guided(state: Position, hex: Hex) -> tuple[str, ...]:
    """Each Vulcan takes active control of its four strongest ducklings that are overrun."""
    broods: dict[str, list[str]] = {}
    for unit in sorted(state.stack(hex, state.phasing.enemy), key=lambda it: -it.strength):
        if unit.link and unit.link.duckling:
            broods.setdefault(unit.link.vulcan, []).append(unit.id)
    return tuple(id for brood in broods.values() for id in brood[:CHANNELS])


def _open_round(state: State) -> None:
    fight = state.overrun
    assert fight
    for unit in state.units.values():
        unit.activity.volley = {}
    waiting = fighters(state, fight.firing.enemy)
    helpless = [unit.id for unit in waiting if unit.is_ogre and not _can_shoot(state, unit)]
    state.overrun = replace(fight, exposed=(*fight.exposed, *helpless))


def _can_shoot(state: Position, unit: Unit) -> bool:
    return any(
        not salvos.hindrance(state, Shot(unit, weapon), target)
        for weapon in ready(state, unit)
        for enemy in fighters(state, unit.side.enemy)
        for target in parts(enemy)
    )


def _has_choice(view: View) -> bool:
    return any(
        any(_can_shoot(view, it) for it in (unit, *view.riders(unit))) or any(_victims(view, unit))
        for unit in fighters(view, view.side)
    )


def _is_automatic(state: State, fight: Overrun) -> bool:
    policy = state.reserves[fight.firing].policy
    is_waiting = fight.firing is not state.phasing
    return (
        fight.firing in fight.automatic
        or policy is Policy.AUTO
        or (policy is Policy.DEFEND and is_waiting)
    )


def _fight_round(play: Play, side: Side) -> None:
    """The referee's doctrine: the best shots first, then Ogres ram what armor is left."""
    while salvo := doctrine.best_salvo(sight(play.state, side)):
        salvos.fire(play, salvo)
    for ogre in [unit for unit in fighters(play.state, side) if unit.is_ogre]:
        victims = _victims(sight(play.state, side), ogre)
        if cheap := [it for it in victims if not it.is_ogre and it.kind.crush < ogre.treads]:
            _ram(play, ogre, next_victim(cheap))


def _finish(play: Play, fight: Overrun) -> None:
    state = play.state
    state.overrun = None
    for unit in state.units.values():
        unit.activity.volley = {}
    holders = [side for side in Side if state.combatants(fight.hex, side)]
    outcome = f"The {holders[0]} holds it." if len(holders) == 1 else "Both sides stay in the hex."
    text = f"The overrun of {fight.hex} is over. {outcome if holders else 'Nobody is left.'}"
    play.say(Fact.ATTACK, text, at=fight.hex)
    scar(play, fight.hex)
