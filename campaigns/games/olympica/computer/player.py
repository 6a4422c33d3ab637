"""The computer's next order. It keeps nothing between orders, and sees only its seat's view."""

from campaigns.games.olympica.computer import compelling, defence, gunnery, landing, raid
from campaigns.games.olympica.model.agenda import WhetherToCompel
from campaigns.games.olympica.model.phases import Stage
from campaigns.games.olympica.model.pieces import Side
from campaigns.games.olympica.rules import stacking, standing
from campaigns.games.olympica.rules.gate import OlympicaOrder
from campaigns.games.olympica.rules.sequence import Done
from campaigns.games.olympica.setup import suggestions
from campaigns.games.olympica.setup.suggestions import Suggest
from campaigns.games.olympica.view import View
from campaigns.players.search import Search


def next_order(view: View, search: Search) -> OlympicaOrder:
    if view.asked is WhetherToCompel:
        return compelling.shift(view) or Done()
    if view.question:
        return standing.usual_answer(view, view.question)
    return stacking.way_out(view) or _in_phase(view, search) or Done()


def _in_phase(view: View, search: Search) -> OlympicaOrder | None:
    match view.stage:
        case Stage.FORCES:
            return None
        case Stage.SETUP:
            is_poor = search.looks_ahead and not defence.is_well_hidden(view)
            is_poor = is_poor and Suggest().is_legal(view)
            return Suggest() if view.waiting(Side.WEB) or is_poor else None
        case Stage.INITIAL_DROP | Stage.DROP if search.looks_ahead:
            return landing.next_drop(view, search.chance)
        case Stage.INITIAL_DROP | Stage.DROP:
            return Suggest() if any(suggestions.plan_drops(view)) else None
        case Stage.COMPULSION:
            return compelling.march(view, search)
        case Stage.TUNNEL:
            return suggestions.next_tunnel(view)
        case Stage.REINFORCEMENT:
            return defence.reinforce(view)
        case Stage.MOVE | Stage.SECOND_MOVE:
            return defence.move(view, search) if view.side is Side.WEB else raid.move(view, search)
        case Stage.FIRE:
            return gunnery.best_attack(view, search)
