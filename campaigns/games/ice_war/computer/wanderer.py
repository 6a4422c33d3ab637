"""A player who taps through the menus at random."""

from collections.abc import Sequence
from random import Random

from campaigns.core.menus import Choice
from campaigns.games.ice_war.model.chart import Side
from campaigns.games.ice_war.model.state import Stage
from campaigns.games.ice_war.orders import Order, parse
from campaigns.games.ice_war.rules.movement.mobility import STACK
from campaigns.games.ice_war.screens import menus
from campaigns.games.ice_war.view import View
from campaigns.wargame.hexes import Hex, is_hex
from campaigns.wargame.orders import Done

_CHANCE_OF_DONE = {Stage.PREPARE: 0.15, Stage.MOVE: 0.2, Stage.FIRE: 0.5}
_CHANCE_OF_ASIDE = 0.01
_CHANCE_OF_STACK = 0.9
_CHANCE_OF_SOUTH = 0.5
"""Without a drift towards the coast, a raid would seldom meet the enemy."""


def random_order(view: View, chance: Random) -> Order:
    if chance.random() < _CHANCE_OF_ASIDE:
        return _aside(view, chance)
    choices = menus.phase_menu(view, []).choices
    values = [choice.value for choice in choices]
    if "done" in values and chance.random() < _CHANCE_OF_DONE.get(view.stage, 0.3):
        return Done()
    if STACK in values and chance.random() < _CHANCE_OF_STACK:
        choices = [choices[values.index(STACK)]]
    path: list[str] = []
    while not (choice := chance.choice(choices)).order:
        path.append(choice.value)
        choices = menus.phase_menu(view, path).choices
        raiding = view.side is Side.ESA and view.stage is Stage.MOVE
        if raiding and chance.random() < _CHANCE_OF_SOUTH:
            choices = _southernmost(choices)
    return parse(choice.order)


def _aside(view: View, chance: Random) -> Order:
    offered = [it.value for it in menus.menu(view, []).choices]
    branch = chance.choice([it for it in (menus.STANDING, menus.REVEAL) if it in offered])
    return parse(str(chance.choice(menus.menu(view, [branch]).choices).order))


def _southernmost(choices: Sequence[Choice]) -> Sequence[Choice]:
    rows = {it: Hex.parse(it.value).row for it in choices if is_hex(it.value)}
    return [choice for choice, row in rows.items() if row == max(rows.values())] or choices
