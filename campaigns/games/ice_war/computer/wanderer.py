"""A player who taps through the menus at random."""

from collections.abc import Sequence
from random import Random

from campaigns.core.game import Choice
from campaigns.core.wargame.hexes import is_hex
from campaigns.core.wargame.orders import Done
from campaigns.games.ice_war import menus
from campaigns.games.ice_war.chart import Side
from campaigns.games.ice_war.movement import STACK
from campaigns.games.ice_war.orders import Order, parse
from campaigns.games.ice_war.state import Stage
from campaigns.games.ice_war.view import View

_CHANCE_OF_DONE = {Stage.PREPARE: 0.15, Stage.MOVE: 0.2, Stage.FIRE: 0.5}
_CHANCE_OF_ASIDE = 0.01
_CHANCE_OF_STACK = 0.9
_CHANCE_OF_SOUTH = 0.5
"""Without a drift towards the coast, a raid would seldom meet the enemy."""


def random_order(view: View, chance: Random) -> Order:
    if chance.random() < _CHANCE_OF_ASIDE:
        return _aside(view, chance)
    root = menus.phase_menu(view, []).choices
    ending = [choice for choice in root if choice.value == "done"]
    if ending and chance.random() < _CHANCE_OF_DONE.get(view.stage, 0.3):
        return Done()
    stack = [choice for choice in root if choice.value == STACK]
    if stack and chance.random() < _CHANCE_OF_STACK:
        return _descend(view, [], stack, chance) or _aside(view, chance)
    return _descend(view, [], root, chance) or Done()


def _aside(view: View, chance: Random) -> Order:
    offered = [it.value for it in menus.menu(view, []).choices]
    branch = chance.choice([it for it in (menus.STANDING, menus.REVEAL) if it in offered])
    return parse(str(chance.choice(menus.menu(view, [branch]).choices).order))


def _descend(
    view: View, path: list[str], choices: Sequence[Choice], chance: Random
) -> Order | None:
    """An order below one of the choices. There is none for a unit that is hemmed in."""
    shuffled = chance.sample(choices, len(choices))
    if view.side is Side.ESA and view.stage is Stage.MOVE and chance.random() < _CHANCE_OF_SOUTH:
        shuffled.sort(
            key=lambda choice: -int(choice.value[2:]) if path and is_hex(choice.value) else 0
        )
    for choice in shuffled:
        if choice.order:
            return parse(choice.order)
        deeper = [*path, choice.value]
        if order := _descend(view, deeper, menus.phase_menu(view, deeper).choices, chance):
            return order
    return None
