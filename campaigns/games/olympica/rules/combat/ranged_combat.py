"""Ranged combat: who may fire at what, and at what odds (10.0, 13.5, 16.0, 17.2)."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from campaigns.core.errors import Illegal, UnknownName
from campaigns.core.names import find, listing, lookup
from campaigns.core.orders.blanks import Offer
from campaigns.core.orders.order import order
from campaigns.games.olympica.model.phases import Stage
from campaigns.games.olympica.model.pieces import (
    HEAVY_WEAPONS,
    INFANTRY,
    Counter,
    Kind,
    Side,
    Spot,
    Terrain,
    Tunnel,
    Unit,
    is_spot,
)
from campaigns.games.olympica.model.terms import CombatResult
from campaigns.games.olympica.rules import offers
from campaigns.games.olympica.rules.combat import combat_results
from campaigns.games.olympica.rules.gate import OlympicaOrder
from campaigns.games.olympica.rules.play import Play
from campaigns.games.olympica.view import View
from campaigns.wargame import blanks
from campaigns.wargame.hexes import Hex
from campaigns.wargame.play import Effect, Fact
from campaigns.wargame.traces import TraceKind

Target = tuple[Spot, ...]
"""One level of a hex or, for a stack at a Tunnel Mouth, the surface and the tunnel (13.5.3)."""


@dataclass(frozen=True, slots=True)
class Odds:
    attack: int
    defence: int
    column: str
    modifiers: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.attack} to {self.defence}, {self.column}"


def is_sealed(view: View, spot: Spot) -> bool:
    """No fire enters or leaves a Deep Tunnel or a drilled Mouth (13.5.1, 17.3)."""
    return spot.underground and view.tunnels[spot.hex] is not Tunnel.MOUTH


def why_silent(view: View, unit: Unit) -> str | None:
    if not view.stats(unit).range or not unit.fights:
        return f"{unit.id} is a {view.stats(unit).title}, which cannot fire (rule 10.1)."
    if unit.fired:
        return f"{unit.id} has already fired in this phase (rule 10.3)."
    if is_sealed(view, unit.spot):
        return f"{unit.id} cannot fire from a {view.tunnels[unit.hex].label} (rules 13.5, 17.3)."
    return None


def why_safe(view: View, target: Target, side: Side) -> str | None:
    """Why this side may not fire at the target, wherever its units are."""
    for spot in target:
        if is_sealed(view, spot):
            return f"No fire reaches into the {view.tunnels[spot.hex].label} at {spot} (rule 13.5)."
        known = [unit for unit in view.at(spot) if unit.side is not side]
        if not view.holds(spot, side.enemy):
            return f"There is no {side.enemy.label} unit at {spot} (rule 10.1)."
        if spot not in view.unknown and all(unit.type is Kind.GENERATOR for unit in known):
            return "The Generator cannot be attacked (rule 19.5). Move a unit onto it."
        if shields := [unit.id for unit in _umbrellas(view, spot, side.enemy)]:
            return f"{spot} is shielded: attack {listing(shields)} first (rule 16.2)."
    return None


def why_out_of_reach(view: View, unit: Unit, target: Target) -> str | None:
    spot = target[0]
    distance, reach = unit.hex.distance(spot.hex), view.stats(unit).range
    if distance > reach:
        return f"{spot.hex} is {distance} hexes from {unit.id}, whose range is {reach} (rule 10.2)."
    if spot.underground and distance:
        if view.may_defend(spot.surface, unit.side.enemy):
            return (
                f"The unit at {spot} cannot be attacked without the one above it (rule 13.5.3)."
                f" Attack {spot.hex}, or both as {spot.hex} {spot}."
            )
        if above := view.fighter(spot.surface, unit.side):
            return f"Only {above.id}, which stands over it, may fire at {spot} (rule 13.5.3)."
    return None


def _umbrellas(view: View, spot: Spot, side: Side) -> list[Unit]:
    if (unit := view.fighter(spot, side)) and unit.type in HEAVY_WEAPONS:
        return []
    return [
        other for other in view.force(side) if other.umbrella and other.hex.distance(spot.hex) == 1
    ]


def targets(view: View) -> list[Target]:
    """All that the side whose phase it is may fire at, if it has the range."""
    enemy = view.side.enemy
    spots = {unit.spot for unit in view.force(enemy)}
    if enemy is Side.WEB:
        spots.update(view.unknown)
    found: list[Target] = [(spot,) for spot in spots]
    found += [(spot.surface, spot) for spot in spots if spot.underground and spot.surface in spots]
    return sorted(target for target in found if not why_safe(view, target, view.side))


def fields_of_fire(view: View) -> dict[Target, list[Unit]]:
    """Each target that can be attacked now, and the units that can attack it."""
    ready = [unit for unit in view.force(view.side) if not why_silent(view, unit)]
    able = {
        target: [unit for unit in ready if not why_out_of_reach(view, unit, target)]
        for target in targets(view)
    }
    return {target: units for target, units in able.items() if units}


def defenders(view: View, target: Target) -> list[Unit]:
    return [unit for spot in target if (unit := view.fighter(spot, view.side.enemy))]


def supposed(view: View, spot: Spot, kind: Kind = Kind.INFANTRY) -> Unit:
    """The defender at a place if it is known, or else a guess at what lies face-down there."""
    return view.fighter(spot, view.side.enemy) or Counter("the target", kind).at(spot)


def written(view: View, target: Target) -> str:
    """The target as an order names it: by id where a unit is known."""
    found = (view.fighter(spot, view.side.enemy) for spot in target)
    return " ".join(
        unit.id if unit else str(spot) for unit, spot in zip(found, target, strict=True)
    )


def read_target(view: View, text: str) -> Target:
    target = tuple(sorted({_named_spot(view, word) for word in text.split(" ")}))
    if len({spot.hex for spot in target}) > 1:
        raise Illegal(
            "An attack has one target, or the two levels of one Tunnel Mouth (rules 10.3, 13.5.3)."
        )
    return target


def _named_spot(view: View, word: str) -> Spot:
    enemy = view.side.enemy
    if is_spot(word):
        spot = view.require(Spot.parse(word))
        only_below = view.holds(spot.below, enemy) and not view.holds(spot, enemy)
        return spot.below if only_below else spot
    if id := lookup(word, (unit.id for unit in view.force(view.side))):
        raise Illegal(f"{id} is your own unit. Attack an enemy (rule 10.1).")
    try:
        ids = (unit.id for unit in view.force(enemy))
        unit = view.units[find(word, ids, f"face-up {enemy.label} unit")]
    except UnknownName as refusal:
        hint = " Name a face-down counter by its hex." if view.unknown else ""
        raise UnknownName(f"{refusal}{hint}") from None
    if unit.type is Kind.GENERATOR and view.may_defend(unit.spot, enemy):
        guard = written(view, (unit.spot,))
        raise Illegal(f"The Generator cannot be attacked (rule 19.5). Attack its guard, {guard}.")
    return unit.spot


def odds(view: View, attackers: Sequence[Unit], defending: Sequence[Unit]) -> Odds:
    modifiers: list[str] = []
    attack = sum(_strength(view, unit, defending, modifiers) for unit in attackers)
    defence = sum(_strength(view, unit, attackers, modifiers) for unit in defending)
    return Odds(attack, defence, view.terms.table.column(attack, defence), tuple(modifiers))


def _strength(view: View, unit: Unit, enemies: Sequence[Unit], modifiers: list[str]) -> int:
    strength = view.stats(unit).strength
    by_boar = unit.side is Side.WEB and any(
        other.type is Kind.BOAR and other.hex.distance(unit.hex) <= 1
        for other in view.units.values()
    )
    halvings = {
        "on a cliff": view.terrain(unit.spot) is Terrain.CLIFF,
        "by DUST": unit.dust,
        "by the BOAR": by_boar and unit.type is Kind.STRONGPOINT,
    }
    if cause := next((cause for cause, applies in halvings.items() if applies), None):
        strength = (strength + 1) // 2
        modifiers.append(f"{unit.id} halved {cause}")
    if unit.underground and unit.type in INFANTRY and not all(it.underground for it in enemies):
        if by_boar:
            modifiers.append(f"{unit.id} not doubled beside the BOAR")
        else:
            strength *= 2
            modifiers.append(f"{unit.id} doubled in a Tunnel Mouth")
    return strength


def described(view: View, target: Target) -> str:
    def at(spot: Spot) -> str:
        if unit := view.fighter(spot, view.side.enemy):
            return offers.located(view, unit)
        unseen = offers.face_down(view.unknown[spot]) if spot in view.unknown else "A dummy"
        return f"{unseen} at {spot}"

    return " and ".join(map(at, target))


def _open_targets(view: View) -> Iterator[Offer]:
    return (Offer(written(view, it), described(view, it)) for it in fields_of_fire(view))


def _able_units(view: View, target: str) -> Iterator[Offer]:
    return offers.of_units(view, fields_of_fire(view)[read_target(view, target)])


@order("attack {target} with {units}", rule="10.0", frequency=10, on_screen=True)
class Attack(OlympicaOrder):
    target: Annotated[str, blanks.Target("a target", _open_targets, sure=True)]
    units: Annotated[tuple[str, ...], blanks.some_units(_able_units, sure=True)]
    stages = (Stage.FIRE,)

    def check(self, view: View) -> Effect[Play]:
        target = read_target(view, self.target)
        attackers = [view.own(typed) for typed in self.units]
        reasons = [why_safe(view, target, view.side)]
        reasons += [why_silent(view, it) or why_out_of_reach(view, it, target) for it in attackers]
        if reason := next(filter(None, reasons), None):
            raise Illegal(reason)
        return lambda play: _fire(play, view.side, attackers, target)


def _fire(play: Play, side: Side, attackers: list[Unit], target: Target) -> None:
    attackers = [play.state.put(replace(play.show(unit), fired=True)) for unit in attackers]
    firing = f"{listing(unit.id for unit in attackers)} {'fire' if attackers[1:] else 'fires'}"
    hex = target[0].hex
    if not any(it.fights for spot in target for it in play.state.at(spot) if it.side is not side):
        text = f"{firing} at {target[0]}, and the shot is spent: no combat unit is there."
        play.say(Fact.ATTACK, text, side, hex)
    if side is Side.UN:
        for spot in target:
            play.uncover(spot)
    view = play.view()
    defending = defenders(view, target)
    if not defending:
        _trace(play, attackers, hex)
        return
    ratio, die = odds(view, attackers, defending), play.roll("fire")
    result = CombatResult(view.terms.table.result(ratio.column, die))
    _trace(play, attackers, hex, result)
    modifiers = f" ({'; '.join(ratio.modifiers)})" if ratio.modifiers else ""
    text = (
        f"{firing} on {listing(unit.id for unit in defending)} at {hex}: {ratio}{modifiers}."
        f" Die {die}: {result}, {combat_results.meanings(view, attackers, defending)[result]}."
    )
    play.say(Fact.ATTACK, text, side, hex)
    defending = [play.state.put(replace(unit, umbrella=False)) for unit in defending]
    combat_results.inflict(play, view, result, attackers, defending)


def _trace(play: Play, attackers: Iterable[Unit], target: Hex, label: str = "") -> None:
    for unit in attackers:
        play.trace(TraceKind.SHOT, unit.side, [unit.hex, target], str(label))
