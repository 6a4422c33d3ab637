"""A salvo: who may join it, its odds, and its spillover (rules 7, 7.12, 7.14 and 14.02)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from campaigns.core.errors import Illegal
from campaigns.core.names import listing
from campaigns.games.ogre.model.chart import MISSILES, PLATOON, Hit, Mover, Trait, Weapon
from campaigns.games.ogre.model.state import Position
from campaigns.games.ogre.model.units import Berth, Unit
from campaigns.games.ogre.rules.combat import bridges, deck, strikes, terrain_damage
from campaigns.games.ogre.rules.combat.cover import group_of, groups
from campaigns.games.ogre.rules.combat.gunnery import Shot, bury_the_spent, firepower, spend
from campaigns.games.ogre.rules.combat.strikes import Manner, Strike
from campaigns.games.ogre.rules.combat.targets import (
    AtBridge,
    AtHex,
    AtUnit,
    Feature,
    Target,
    is_breakable,
)
from campaigns.games.ogre.rules.play import Play
from campaigns.games.ogre.view import View
from campaigns.wargame.hexes import Hex
from campaigns.wargame.traces import TraceKind

_D_KILLS = {Hit.D: Hit.X}


@dataclass(frozen=True, slots=True)
class Salvo:
    target: Target
    shots: tuple[Shot, ...]
    strikes: tuple[Strike, ...]
    """At the target and at its riders, who share one die."""

    @property
    def is_futile(self) -> bool:
        return all(set(strike.cells) == {Hit.NE} for strike in self.strikes)


def aim(view: View, target: Target, shots: tuple[Shot, ...]) -> Salvo:
    """Refuses shots that cannot bear on the target, or be combined."""
    for shot in shots:
        if reason := hindrance(view, shot, target):
            raise Illegal(reason)
    if isinstance(target, AtUnit):
        _check_combined(view, target, shots)
        return Salvo(target, shots, tuple(_at_unit(view, target, shots)))
    if view.overrun:
        raise Illegal("An overrun's fire is at the units in it (rule 8).")
    strength = sum(firepower(view, shot) for shot in shots)
    if isinstance(target, AtBridge):
        return Salvo(target, shots, (bridges.aim(view, target, shots, strength),))
    return Salvo(target, shots, (terrain_damage.aim(view, target, shots, strength),))


def hindrance(view: Position, shot: Shot, target: Target) -> str | None:
    """Why this weapon cannot fire at this target."""
    distance = min(shot.unit.at.distance(hex) for hex in target.hexes)
    if distance > shot.gun.range:
        return (
            f"{shot} has range {shot.gun.range}, and {target.title} is {distance} hexes away"
            " (rule 7)."
        )
    victim = target.unit if isinstance(target, AtUnit) else None
    if shot.weapon is Weapon.AP:
        if not victim or not (_is_soft(victim) or view.riders(victim)):
            return "AP guns harm only infantry and what has defence 0 (rule 7)."
        if victim.id in shot.unit.activity.sprayed:
            return f"{shot.unit.id} has made its one AP attack on {victim.id} (rule 7)."
    if victim and view.is_submerged(victim) and not _underwater(view, shot):
        return (
            f"{victim.id} is submerged. Only howitzers, Ogre missiles, Marines' heavy weapons and"
            " a Marine overrun can harm it (rules 7.14 and 3.02.3)."
        )
    return None


def side_effects(state: Position, salvo: Salvo) -> list[Strike]:
    """The further attacks that this one makes, each with a die of its own."""
    target, hex = salvo.target, salvo.target.hexes[0]
    is_precise = salvo.strikes[0].manner is Manner.POINT_BLANK or (
        isinstance(target, AtBridge) and not isinstance(target.bridge.at, Hex)
    )
    if state.overrun or is_precise:
        return []
    found = list(_spillover(state, salvo, hex))
    heavy = _strength(state, salvo.shots, target, soft=False)
    if isinstance(target, AtUnit) or target == AtHex(hex, Feature.REVETMENT):
        if state.options.terrain_damage and is_breakable(state, hex):
            found.append(terrain_damage.at_hex(state, hex, heavy / 2).spilt())
        if state.options.bridge_damage and hex in state.ground.bridges:
            strike = bridges.at_bridge(state, state.ground.bridges[hex], heavy)
            found.append(replace(strike, name=f"The same attack on {strike.name}"))
    return [strike for strike in found if strike.can_hurt]


def fire(play: Play, salvo: Salvo) -> None:
    state, target, shots = play.state, salvo.target, salvo.shots
    further = side_effects(state, salvo)
    is_one = len(shots) == 1 and (shots[0].count == 1 or shots[0].title == shots[0].unit.id)
    lead = f"{listing(shot.title for shot in shots)} {'attacks' if is_one else 'attack'} "
    if state.overrun:
        state.overrun = replace(state.overrun, quiet=0)
    else:
        _note(play, salvo)
    strength = _strength(state, shots, target, soft=False)
    spend(play, shots)
    victim = target.unit if isinstance(target, AtUnit) else None
    before = _wholeness(victim) if victim else 0
    strikes.resolve(play, salvo.strikes, lead, target.hexes[0])
    if victim and _wholeness(victim) < before:
        deck.lose_cargo(play, victim)
        if state.overrun:
            deck.jolt(play, victim, strength)
    for strike in further:
        # Cargo may have gone with its carrier.
        if not strike.victims or any(map(play.alive, strike.victims)):
            strikes.resolve(play, [strike], at=target.hexes[0])
    bury_the_spent(play, shots)


def _wholeness(unit: Unit) -> int:
    return unit.treads + sum(unit.weapons.values())


def _note(play: Play, salvo: Salvo) -> None:
    """Record the lines of fire, and the attacks that may not be repeated."""
    target = salvo.target
    for shot in salvo.shots:
        unit = shot.unit
        kind = TraceKind.MISSILE if shot.weapon in MISSILES else TraceKind.SHOT
        if unit.hex != target.hexes[0]:
            play.trace(kind, unit.side, [unit.at, target.hexes[0]])
        if salvo.strikes[0].manner is Manner.WEAK:
            unit.weak_attack = play.state.moment.turn
        if shot.weapon is Weapon.AP and isinstance(target, AtUnit):
            unit.activity.sprayed += tuple(it.id for it in _struck(play.state, target.unit))


def _at_unit(view: View, target: AtUnit, shots: Sequence[Shot]) -> Iterator[Strike]:
    unit = target.unit
    strength = _strength(view, shots, target, soft=_is_soft(unit))
    if unit.is_ogre:
        yield _at_ogre(view, target, shots, strength)
        return
    found = []
    if unit.is_infantry:
        found.append(strikes.at_group(view, group_of(view, unit), strength))
    elif strength:
        found.append(strikes.at_vehicle(view, unit, strength))
    for group in groups(view, view.riders(unit)):
        strike = strikes.at_group(view, group, _strength(view, shots, target, soft=True))
        found.append(replace(strike, name=f"{strike.name} riding {unit.id}"))
    yield from (replace(it, reading=_D_KILLS) if view.overrun else it for it in found)


def _at_ogre(view: View, target: AtUnit, shots: Sequence[Shot], strength: float) -> Strike:
    ogre = target.unit
    if target.weapon:
        strike = strikes.at_weapon(view, ogre, target.weapon, strength)
    else:
        strike = strikes.at_treads(view, ogre, strength)
    if ogre.unfinished:
        strike = replace(strike, reading=_D_KILLS, notes=(*strike.notes, "unfinished"))
    if view.is_submerged(ogre):
        strike = replace(strike, notes=(*strike.notes, "submerged"))
    sees_it = view.overrun and all(it.unit.is_ogre or it.unit.is_infantry for it in shots)
    return strike.less_one() if ogre.has(Trait.STEALTH) and not sees_it else strike


def _check_combined(view: View, target: AtUnit, shots: Sequence[Shot]) -> None:
    units, victim = [shot.unit for shot in shots], target.unit
    is_platoon = (
        all(unit.is_infantry and unit.hex == units[0].hex for unit in units)
        and sum(shot.count for shot in shots) <= PLATOON
    )
    for shot in shots:
        if shot.weapon is Weapon.HEAVY and sum(unit is shot.unit for unit in units) > 1:
            raise Illegal(f"{shot.unit.id} may fire one weapon or the other (rule 3.02.2).")
    if is_platoon or all(unit is units[0] for unit in units):
        return
    if victim.is_ogre and target.weapon is None:
        raise Illegal(
            "Treads are attacked by one unit at a time, or by up to three squads in one hex"
            " (rule 7). Make separate attacks."
        )
    if victim.has(Trait.STEALTH) and any(unit.at.distance(victim.at) > 1 for unit in units):
        raise Illegal(
            "Only units next to a Ninja may combine their fire against it (rule 14.02). Make"
            " separate attacks."
        )


def _spillover(state: Position, salvo: Salvo, hex: Hex) -> Iterator[Strike]:
    target = salvo.target
    spared = [shot.unit.id for shot in salvo.shots]
    if isinstance(target, AtUnit):
        spared += [unit.id for unit in _struck(state, target.unit)]
    exposed = [
        unit
        for unit in state.units.values()
        if unit.hex == hex and unit.id not in spared and _feels_spillover(state, unit)
    ]
    bands: dict[tuple[str, str | None], list[Unit]] = {}
    for unit in exposed:
        half = _strength(state, salvo.shots, target, soft=_is_soft(unit)) / 2
        if unit.is_infantry:
            bands.setdefault((unit.side, unit.carrier), []).append(unit)
        elif half:
            yield strikes.at_vehicle(state, unit, half, spillover=True).spilt()
    half = _strength(state, salvo.shots, target, soft=True) / 2
    for band in bands.values():
        yield from (strikes.at_group(state, group, half).spilt() for group in groups(state, band))


def _feels_spillover(state: Position, unit: Unit) -> bool:
    is_stowed = unit.berth is Berth.HOLD or (unit.berth is Berth.DECK and unit.has(Trait.CARGO))
    return not (unit.is_ogre or is_stowed or state.is_submerged(unit))


def _struck(state: Position, unit: Unit) -> list[Unit]:
    """All who take an attack on this unit at full strength."""
    if unit.is_infantry:
        return [squad.unit for squad in group_of(state, unit)]
    return [unit, *state.riders(unit)]


def _is_soft(unit: Unit) -> bool:
    return unit.is_infantry or not (unit.is_ogre or unit.kind.defence)


def _strength(state: Position, shots: Sequence[Shot], target: Target, soft: bool) -> float:
    """The shots' total. AP guns count only against what is `soft`."""
    is_under = isinstance(target, AtUnit) and state.is_submerged(target.unit)
    return sum(
        firepower(state, shot) * (_underwater(state, shot) if is_under else 1)
        for shot in shots
        if soft or shot.weapon is not Weapon.AP
    )


def _underwater(state: Position, shot: Shot) -> float:
    """The part of its strength that reaches a submerged unit."""
    if shot.unit.kind.mover is Mover.MARINE and (state.overrun or shot.weapon is Weapon.HEAVY):
        return 1
    is_shell = shot.unit.has(Trait.ARTILLERY) or shot.weapon in (Weapon.MISSILE, Weapon.RACK)
    return 0.5 if is_shell else 0
