"""Any legal order, for testing."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from campaigns.games.ogre import offers, orders
from campaigns.games.ogre.model.state import MOVING, Policy, Stage, View
from campaigns.games.ogre.model.units import Unit
from campaigns.games.ogre.orders import Order
from campaigns.games.ogre.rules import gate
from campaigns.games.ogre.rules.combat.gunnery import Shot, ready
from campaigns.games.ogre.rules.combat.targets import Target, enemy_targets, ground_targets
from campaigns.games.ogre.rules.deployment import placing
from campaigns.games.ogre.rules.movement import stacking
from campaigns.games.ogre.rules.movement.routes import Legs, immobile
from campaigns.games.ogre.rules.tasks import catalogue
from campaigns.wargame.orders import Attack, Done, Move

_UNUSUAL = 0.15
_TRIES = 4


def random_order(view: View, chance: Random) -> Order:
    if view.options.overruns and chance.random() < 0.01:
        return orders.Standing(chance.choice(list(Policy)))
    for order in _candidates(view, chance):
        if gate.is_legal(view, order):
            return order
    return ending(view, chance)


def ending(view: View, chance: Random) -> Order:
    """`done`, or what must come before it."""
    if view.stage is Stage.SETUP and not gate.is_legal(view, Done()):
        return orders.Suggest()
    if view.stage in MOVING and not view.overrun:
        for id, hexes in stacking.must_move_on(view).items():
            move = Move(id, (chance.choice(hexes),))
            dilemma = gate.dilemma(view, move)
            return orders.parse(dilemma.options[0].order) if dilemma else move
    return Done()


def _candidates(view: View, chance: Random) -> Iterator[Order]:
    """The more units that can act, the less likely the phase is to end."""
    force = view.force(view.side)
    if view.stage is Stage.SETUP:
        yield from _setting_up(view, chance) if chance.random() > _UNUSUAL else ()
        return
    if force and chance.random() < _UNUSUAL:
        unusual = [*offers.of_unit(view, chance.choice(force)), *offers.of_side(view)]
        yield from (offer.order for offer in _some(unusual, chance))
        yield orders.Fight()
    is_moving = view.stage in MOVING and not view.overrun
    if is_moving:
        able = [unit for unit in force if not immobile(view, unit)]
    else:
        able = [unit for unit in force if ready(view, unit) or not unit.activity.moved]
    if chance.randrange(2 * len(able) + 1):
        for unit in chance.sample(able, min(len(able), _TRIES if is_moving else len(able))):
            yield from _moves(view, unit, chance) if is_moving else _deeds(view, unit, chance)


def _some(things: list[offers.Offer], chance: Random) -> list[offers.Offer]:
    return chance.sample(things, min(1, len(things)))


def _setting_up(view: View, chance: Random) -> Iterator[Order]:
    army, force = view.army(view.side), view.force(view.side)
    kinds: list[list[Order]] = [[offer.order for offer in offers.lifts(view)]]
    kinds.append([orders.Buy(type, chance.randint(1, 3)) for type in army.for_sale])
    if not any(unit.bought for unit in force) and chance.random() < 0.7:
        yield from (offer.order for offer in _some(list(offers.ready_made(view)), chance))
    if force:
        unit = chance.choice(force)
        kinds.append([offer.order for offer in offers.of_unit(view, unit)])
        kinds.append([orders.Place(unit.id, str(hex)) for hex in placing.sites(view, unit)])
    if hexes := placing.zone(view, view.side):
        hex = chance.choice(hexes)
        kinds.append([orders.LayMine(hex), orders.LayMine(hex, on_road=True), orders.Hide(hex)])
    chance.shuffle(kinds)
    yield from (chance.choice(kind) for kind in kinds if kind)


def _moves(view: View, unit: Unit, chance: Random) -> Iterator[Order]:
    use_lines = chance.random() > _UNUSUAL
    if ways := Legs(view, unit, use_lines).ways:
        path = (chance.choice(list(ways)),)
        yield Move(unit.id, path) if use_lines else orders.OffRoad(unit.id, path)


def _deeds(view: View, unit: Unit, chance: Random) -> Iterator[Order]:
    would_work = not unit.strength or unit.is_sapper or chance.random() < _UNUSUAL
    if would_work and not view.overrun and (tasks := list(catalogue.offers(view, [unit]))):
        task = chance.choice(tasks)
        yield replace(task, crew=task.crew[: chance.randint(1, len(task.crew))])
        yield task
    if not (weapons := ready(view, unit)):
        return
    weapon = chance.choice(list(weapons))
    shot = Shot(unit, weapon, chance.randint(1, weapons[weapon]))
    at_ground = chance.random() < _UNUSUAL / 4
    targets: list[Target] = [*(ground_targets(view) if at_ground else enemy_targets(view))]
    if near := [it for it in targets if unit.at.distance(it.hexes[0]) <= shot.gun.range]:
        target, partner = str(chance.choice(near)), chance.choice(view.force(view.side))
        if partner is not unit:
            yield Attack(target, (str(shot), partner.id))
        yield Attack(target, (str(shot),))
