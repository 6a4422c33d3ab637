"""Any legal order, for finding crashes and dead ends, and as a yardstick for the computer."""

from random import Random

from campaigns.games.olympica.model.phases import MOVING, Stage
from campaigns.games.olympica.orders import Move, Order, parse
from campaigns.games.olympica.rules import movement, stacking
from campaigns.games.olympica.rules.combat import ranged_combat
from campaigns.games.olympica.screens import menus
from campaigns.games.olympica.view import View
from campaigns.wargame.orders import Attack, Done

_RARE_ORDERS = 0.1
"""How often a phase of moving or firing gets some other order."""
_WEIGHTS = {"standing": 0.1, "leave": 0.05, "recall": 0.2, "drop": 4, "enter": 4, "evacuate": 20}
_MENU_DEPTH = 20


def random_order(view: View, chance: Random) -> Order:
    if not view.question and chance.random() > _RARE_ORDERS:
        if view.stage in MOVING:
            return _move(view, chance)
        if view.stage is Stage.FIRE:
            return _attack(view, chance)
    verbs = menus.verbs(view)
    while True:
        (choice,) = chance.choices(verbs, [_WEIGHTS.get(verb.value, 1) for verb in verbs])
        path = [choice.value]
        while not choice.order and len(path) < _MENU_DEPTH:
            if not (choices := menus.menu(view, path).choices):
                break
            path.append((choice := chance.choice(choices)).value)
        if choice.order:
            return parse(choice.order)


def _move(view: View, chance: Random) -> Move | Done:
    unit = chance.choice([*movement.movers(view), None])
    spots = list(movement.destinations(view, unit)) if unit else []
    if unit and spots:
        return Move(unit.id, (chance.choice(spots),))
    return stacking.way_out(view) or Done()


def _attack(view: View, chance: Random) -> Attack | Done:
    if not (field := chance.choice([*ranged_combat.fields_of_fire(view).items(), None])):
        return Done()
    target, able = field
    attackers = chance.sample(able, chance.randint(1, len(able)))
    return Attack(ranged_combat.written(view, target), tuple(unit.id for unit in attackers))
