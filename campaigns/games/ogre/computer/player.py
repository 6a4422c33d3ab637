"""The computer's next order."""

from collections.abc import Iterator
from itertools import chain
from random import Random

from campaigns.games.ogre.computer import deployment, gunnery, manoeuvre, objectives
from campaigns.games.ogre.model.chart import PALLET, Trait
from campaigns.games.ogre.model.state import MOVING, Stage
from campaigns.games.ogre.model.units import Unit
from campaigns.games.ogre.orders import ORDERS
from campaigns.games.ogre.rules.artillery_drone import Unpack
from campaigns.games.ogre.rules.combat.overrun import Fight
from campaigns.games.ogre.rules.drones import Control
from campaigns.games.ogre.rules.gate import OgreOrder
from campaigns.games.ogre.rules.movement import stacking
from campaigns.games.ogre.rules.movement.moves import Move
from campaigns.games.ogre.rules.movement.riding import Dismount
from campaigns.games.ogre.rules.sequence import Done
from campaigns.games.ogre.rules.tasks.catalogue import Task
from campaigns.games.ogre.view import View
from campaigns.players.search import Search

_BEFORE_FIRING = ("charge", "assemble", "approach", "free", "tow")
_AFTER_FIRING = (
    "rearm",
    "reload",
    "unload",
    "disarm",
    "repair-treads",
    "repair-weapon",
    "clear-road",
    "repair-road",
    "repair-rail",
    "entrench",
)
_AMBUSH_RANGE = 10
_DISMOUNT_RANGE = 3
_DUG_ENOUGH = 3


def computer_order(view: View, search: Search) -> OgreOrder:
    if view.overrun:
        return Fight()
    if view.stage is Stage.SETUP:
        return deployment.set_up(view, search)
    wishes = _fire(view, search) if view.stage is Stage.FIRE else _move(view, search)
    orders = chain(wishes, _ways_on(view, search.chance))
    return next((it for it in orders if it.is_legal(view)), Done())


def _ways_on(view: View, chance: Random) -> Iterator[OgreOrder]:
    """Moves out of an overfull hex, which must come before `done`."""
    for id, hexes in stacking.must_move_on(view).items() if view.stage in MOVING else ():
        for hex in chance.sample(hexes, len(hexes)):
            yield (move := Move(id, (hex,)))
            if dilemma := move.dilemma(view):
                yield from (ORDERS.parse(option.order) for option in dilemma.options)


def _nearest_enemy(view: View, unit: Unit) -> int:
    enemies = view.fielded(view.side.enemy)
    return min((unit.at.distance(enemy.at) for enemy in enemies), default=99) if unit.hex else 99


def _move(view: View, search: Search) -> Iterator[OgreOrder]:
    force, enemies = view.force(view.side), list(view.fielded(view.side.enemy))
    for hidden in view.pallets:
        if any(hidden.hex.distance(enemy.at) <= _AMBUSH_RANGE for enemy in enemies):
            yield Unpack(str(hidden.hex))
    vulcans = [unit for unit in force if unit.has(Trait.VULCAN)]
    for unit in force:
        if unit.type == PALLET:
            yield Unpack(unit.id)
        elif (unit.crewless or unit.has(Trait.DRONE)) and (not unit.link or unit.is_duckling):
            yield from (Control(unit.id, vulcan.id) for vulcan in vulcans)
        elif unit.is_infantry and _nearest_enemy(view, unit) <= _DISMOUNT_RANGE:
            yield from [Dismount(unit.id)] * (not view.ground.is_afloat(unit.at))
    yield from manoeuvre.moves(view, search)


def _fire(view: View, search: Search) -> Iterator[OgreOrder]:
    tasks = [it for it in Task.candidates(view) if _is_useful(view, it)]
    yield from (task for name in _BEFORE_FIRING for task in tasks if task.name == name)
    if attack := gunnery.best_attack(view, search):
        yield attack
    yield from (task for name in _AFTER_FIRING for task in tasks if task.name == name)


def _is_useful(view: View, task: Task) -> bool:
    lead = view.units[task.crew[0]]
    if task.name == "approach":
        drones = [it for it in view.force(view.side) if it.has(Trait.DRONE) and it.link]
        is_gathered = all(it.hex == lead.hex and not it.activity.moved for it in drones)
        return is_gathered and task.target[0] in map(str, objectives.casualties(view, lead))
    if task.name == "tow":
        return objectives.must_escape(view, view.units[task.target[0]])
    if task.name == "unload":
        return view.units[task.target[0]].type == PALLET
    if task.name == "entrench":
        return lead.is_infantry and view.entrenchments.get(lead.at, 0) < _DUG_ENOUGH
    return True
