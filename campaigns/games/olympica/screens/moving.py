"""The menus of a Movement Phase."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from campaigns.core.events import Subject
from campaigns.core.menus import Choice, Menu
from campaigns.core.names import counted
from campaigns.core.orders.words import Words
from campaigns.games.olympica.rules import lifters
from campaigns.games.olympica.rules.lifters import Flight, Lift, Transfer
from campaigns.games.olympica.rules.movement import Move
from campaigns.games.olympica.screens.picking import CONFIRM, choice_of, offered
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


def lift(view: View, words: Sequence[str]) -> Menu:
    """Not by `offered`, which would leave out a hex that the flight has been to before."""
    if not words:
        return Menu("Which Lifter?", offered(Lift, view))
    id = picked(words[0], offered(Lift, view)).value
    legs = Lift.read(Words(" ".join(words))).legs if words[1:] else ()
    flight = Flight.of(view, id, legs)
    onward = list(lifters.next_legs(view, id, legs))
    choices = [choice_of(it) for it in onward if flight.aboard or isinstance(it.value, Transfer)]
    landings = [it for it in onward if not flight.aboard and isinstance(it.value, Hex)]
    if legs and not flight.why_not_land():
        note = flight.sharing(flight.here)
        choices.append(Choice(CONFIRM, "Land here", note, str(Lift(id, legs))))
    choices += [choice_of(it, Lift(id, (*legs, it.value))) for it in landings]
    prompt = (
        f"{id} is over {flight.here}, with {counted(flight.fuel, 'hex', 'hexes')} left and a load"
        f" of {flight.weight} out of {lifters.CAPACITY}. What next?"
    )
    return Menu(prompt, choices, Subject("unit", id))
