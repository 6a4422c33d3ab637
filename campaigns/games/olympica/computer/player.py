"""The computer's next order. It keeps nothing between orders, and sees only its seat's view."""

from random import Random

from campaigns.games.olympica.computer import defence, gunnery, raid
from campaigns.games.olympica.model.phases import Stage
from campaigns.games.olympica.model.pieces import Side
from campaigns.games.olympica.rules import stacking, standing
from campaigns.games.olympica.rules.gate import OlympicaOrder
from campaigns.games.olympica.rules.sequence import Done
from campaigns.games.olympica.setup import suggestions
from campaigns.games.olympica.setup.suggestions import Suggest
from campaigns.games.olympica.view import View


def next_order(view: View, chance: Random) -> OlympicaOrder:
    if view.question:
        return standing.usual_answer(view, view.question)
    return stacking.way_out(view) or _in_phase(view, chance) or Done()


def _in_phase(view: View, chance: Random) -> OlympicaOrder | None:
    match view.stage:
        case Stage.FORCES:
            return None
        case Stage.SETUP:
            return Suggest() if view.waiting(Side.WEB) else None
        case Stage.INITIAL_DROP | Stage.DROP:
            return Suggest() if any(suggestions.plan_drops(view)) else None
        case Stage.COMPULSION:
            return defence.compel(view)
        case Stage.TUNNEL:
            return suggestions.next_tunnel(view)
        case Stage.REINFORCEMENT:
            return defence.reinforce(view)
        case Stage.MOVE | Stage.SECOND_MOVE:
            return defence.move(view, chance) if view.side is Side.WEB else raid.move(view, chance)
        case Stage.FIRE:
            return gunnery.best_attack(view)
