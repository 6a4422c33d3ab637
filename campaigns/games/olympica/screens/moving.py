"""The menus of a Movement Phase."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from campaigns.core.events import Subject
from campaigns.core.menus import Choice, Menu
from campaigns.core.names import counted
from campaigns.core.orders.words import Words
from campaigns.games.olympica.rules import lifters
from campaigns.games.olympica.rules.lifters import Evacuate, Flight, Lift
from campaigns.games.olympica.rules.movement import Leave, Move, Reveal
from campaigns.games.olympica.rules.tunnels import Drill
from campaigns.games.olympica.screens.picking import CONFIRM, offered
from campaigns.games.olympica.view import View
from campaigns.wargame.hexes import Hex, is_hex
from campaigns.wargame.screens.moving import move_menu
from campaigns.wargame.screens.picking import picked


@dataclass(frozen=True, slots=True)
class Moves:
    view: View

    def movers(self) -> Sequence[Choice]:
        return offered(Move, self.view)

    def destinations(self, unit: str) -> Mapping[Hex, str]:
        ends = offered(Move, self.view, [unit])
        return {Hex.parse(it.value): it.detail for it in ends if is_hex(it.value)}


def unit_menu(view: View, path: Sequence[str]) -> Menu:
    underground = [it for it in offered(Move, view, path[:1]) if not is_hex(it.value)]
    return move_menu(Moves(view), path, underground)


def leave(view: View, words: Sequence[str]) -> Menu:
    return Menu("Which unit leaves the map? It can never come back.", offered(Leave, view))


def drill(view: View, words: Sequence[str]) -> Menu:
    return Menu("Drill now? A roll of 4 to 6 opens a Tunnel Mouth (50%).", offered(Drill, view))


def evacuate(view: View, words: Sequence[str]) -> Menu:
    prompt = "Which Lifter flies the Generator out? That wins the game."
    return Menu(prompt, offered(Evacuate, view))


def reveal(view: View, words: Sequence[str]) -> Menu:
    return Menu("Which Strongpoint turns face-up, to shield its neighbours?", offered(Reveal, view))


def lift(view: View, words: Sequence[str]) -> Menu:
    """Not by `offered`, which would leave out a hex that the flight has been to before."""
    if not words:
        return Menu("Which Lifter?", offered(Lift, view))
    id = picked(words[0], offered(Lift, view)).value
    legs = Lift.read(Words(" ".join(words))).legs if words[1:] else ()
    flight = Flight.of(view, id, legs)
    choices = []
    if legs and not flight.why_not_land():
        landing = Choice(CONFIRM, "Land here", flight.sharing(flight.here), str(Lift(id, legs)))
        choices.append(landing)
    for leg in lifters.next_legs(view, id, legs):
        lands = isinstance(leg.value, Hex) and not flight.aboard
        given = str(Lift(id, (*legs, leg.value))) if lands else None
        choices.append(Choice(str(leg.value), leg.label or str(leg.value), leg.detail, given))
    choices.sort(key=lambda it: it.order is not None)
    prompt = (
        f"{id} is over {flight.here}, with {counted(flight.fuel, 'hex', 'hexes')} left and a load"
        f" of {flight.weight} out of {lifters.CAPACITY}. What next?"
    )
    return Menu(prompt, choices, Subject("unit", id))
