"""The menus of a Movement Phase."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from campaigns.core.events import Subject
from campaigns.core.menus import Choice, Menu
from campaigns.core.names import counted
from campaigns.core.orders.words import Words
from campaigns.games.olympica.model.pieces import Spot, Unit
from campaigns.games.olympica.model.terms import CombatResult
from campaigns.games.olympica.rules import lifters, movement, offers, terrain
from campaigns.games.olympica.rules.lifters import Flight, Lift, Transfer
from campaigns.games.olympica.rules.movement import Move
from campaigns.games.olympica.screens.picking import CONFIRM, choice_of, offered
from campaigns.games.olympica.view import View
from campaigns.wargame.dilemmas import Dilemma
from campaigns.wargame.hexes import Hex, is_hex
from campaigns.wargame.screens.moving import move_menu
from campaigns.wargame.screens.picking import picked

_IN_AN_ASSAULT = {
    CombatResult.DE: "kills",
    CombatResult.EX: "kills both",
    CombatResult.AE: "kills the firer",
    CombatResult.DR2: "drives back",
    CombatResult.AR2: "drives the firer back",
    CombatResult.DUST: "does nothing",
}


@dataclass(frozen=True, slots=True)
class Moves:
    view: View

    def movers(self) -> Sequence[Choice]:
        return offered(Move, self.view)

    def destinations(self, unit: str) -> Mapping[Hex, str]:
        ends = offered(Move, self.view, [unit])
        return {Hex.parse(it.value): it.detail for it in ends if is_hex(it.value)}

    def hazards(self, unit: str) -> Mapping[Hex, str]:
        mover = self.view.units[unit]
        spots = (it for it in movement.destinations(self.view, mover) if not it.underground)
        return {it.hex: text for it in spots if (text := hazard(self.view, mover, it))}

    def dilemmas(self, unit: str) -> Mapping[Hex, Dilemma]:
        return {}


def hazard(view: View, unit: Unit, spot: Spot) -> str:
    """An assault is fought on the table's last column, whatever the strengths (11.0)."""
    assaults = view.fighter(spot, unit.side.enemy) or spot in view.unknown
    if not (assaults or terrain.peril(view, unit, (spot,))):
        return ""
    lines = [f"{offers.outlook(view, unit, (spot,))}."]
    if assaults:
        table = view.terms.table
        chances = table.chances(table.columns[-1]).items()
        odds = ", ".join(f"{_IN_AN_ASSAULT[CombatResult(it)]} {float(n):.0%}" for it, n in chances)
        lines.append(f"The defender fires first, then each in turn. Each shot: {odds}.")
    return "\n".join(lines)


def unit_menu(view: View, path: Sequence[str]) -> Menu:
    mover, below = view.units.get(path[0]), offered(Move, view, path[:1])
    below = [it for it in below if not is_hex(it.value)]
    risks = {it.value: hazard(view, mover, Spot.parse(it.value)) for it in below if mover}
    if path[1:] and risks.get(path[1]):
        go = replace(picked(path[1], below), label=f"Go to {path[1]}", stands_out=True)
        return Menu(f"{path[0]} to {path[1]}: {risks[path[1]]}", [go], Subject("unit", path[0]))
    extras = [replace(it, order=None) if risks[it.value] else it for it in below]
    return move_menu(Moves(view), path, extras)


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
