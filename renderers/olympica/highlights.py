"""What a menu's picture adds to the board: a unit's reach and targets, or an attack's lines."""

from collections.abc import Mapping
from dataclasses import replace

from campaigns.core.events import Subject
from campaigns.games.olympica.model.agenda import WhereToRetreat
from campaigns.games.olympica.model.phases import MOVING, Stage
from campaigns.games.olympica.model.pieces import Kind, Path, Spot, Unit
from campaigns.games.olympica.rules import compulsion, drops, movement, reinforcements, terrain
from campaigns.games.olympica.rules.combat import ranged_combat, retreats
from campaigns.games.olympica.view import View
from campaigns.wargame.screens.firing import Aim
from campaigns.wargame.traces import Trace, TraceKind
from renderers.hexboard import Scene


def highlighted(scene: Scene, view: View, subject: Subject) -> Scene:
    if isinstance(subject, Aim):
        target = ranged_combat.read_target(view, subject.target)
        attackers = [view.units[id] for id in subject.units]
        shots = [Trace(TraceKind.SHOT, it.side, (it.hex, target[0].hex)) for it in attackers]
        firing = [unit.hex for unit in attackers]
        return replace(scene, traces=shots, selected=firing, targets=[target[0].hex])
    if isinstance(view.question, WhereToRetreat) and view.seat is view.acting:
        return _with_unit(scene, view, view.units[view.question.unit])
    if subject.kind != "unit":
        return scene
    if unit := view.units.get(subject.name):
        return _with_unit(replace(scene, traces=()), view, unit)
    return _with_arrival(replace(scene, traces=()), view, subject.name)


def _with_unit(scene: Scene, view: View, unit: Unit) -> Scene:
    ways = _ways(view, unit)
    risky = {spot.hex for spot, path in ways.items() if _is_risky(view, unit, path)}
    fields = ranged_combat.fields_of_fire(view) if not view.question else {}
    return replace(
        scene,
        selected=[unit.hex],
        reach=sorted({spot.hex for spot in ways} - risky),
        risky=sorted(risky),
        targets=[target[0].hex for target, able in fields.items() if unit in able],
    )


def _ways(view: View, unit: Unit) -> Mapping[Spot, Path]:
    if view.question:
        return retreats.ranked(view, unit)
    if view.stage is Stage.COMPULSION:
        return compulsion.destinations(view, unit)
    if view.stage not in MOVING or movement.why_immobile(view, unit):
        return {}
    # A move's only risk is where it ends: rough ground stops all but a Lifter, which flies over.
    return {spot: (spot,) for spot in movement.destinations(view, unit)}


def _is_risky(view: View, unit: Unit, path: Path) -> bool:
    return terrain.peril(view, unit, path) > 0 or view.may_defend(path[-1], unit.side.enemy)


def _with_arrival(scene: Scene, view: View, id: str) -> Scene:
    """A counter that is not yet on the map."""
    if any(counter.id == id for counter in view.falling):
        drop, landing = drops.drop_of(view, id)
        hexes = [dict(shifted)[id] for shifted in compulsion.shifts(view, drop)]
        return replace(scene, selected=[landing.hex], reach=hexes)
    for counter in view.reserve:
        if counter.id == id and view.stage is Stage.REINFORCEMENT:
            return replace(
                scene, reach=[it.hex for it in reinforcements.destinations(view, counter)]
            )
        if counter.id == id and counter.type is Kind.GENERATOR:
            return replace(scene, reach=view.zone)
    return scene
