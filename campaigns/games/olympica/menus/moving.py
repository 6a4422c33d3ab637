"""The menus of a Movement Phase."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from campaigns.core.events import Subject
from campaigns.core.game import Choice, Menu
from campaigns.core.names import counted
from campaigns.core.notation import Words
from campaigns.core.wargame.hexes import Hex
from campaigns.core.wargame.menus import move_menu
from campaigns.games.olympica import lifters, movement, tunnels, wording
from campaigns.games.olympica.lifters import Flight
from campaigns.games.olympica.menus.picking import (
    nearest_first,
    outlook,
    picked,
    spot_choice,
    unit_choice,
)
from campaigns.games.olympica.orders import Drill, Evacuate, Leave, Lift, Load, Move, Reveal, Unload
from campaigns.games.olympica.pieces import Kind, Side, Spot, Unit
from campaigns.games.olympica.view import View


@dataclass(frozen=True, slots=True)
class Moves:
    view: View

    def movers(self) -> Sequence[Choice]:
        return [unit_choice(self.view, unit) for unit in movement.movers(self.view)]

    def destinations(self, unit: str) -> Mapping[Hex, str]:
        notes = self._notes(self.view.units[unit])
        return {spot.hex: note for spot, note in notes.items() if not spot.underground}

    def underground(self, unit: Unit) -> list[Choice]:
        return [
            spot_choice(spot, note, Move(unit.id, (spot,)))
            for spot, note in sorted(self._notes(unit).items())
            if spot.underground
        ]

    def _notes(self, unit: Unit) -> dict[Spot, str]:
        spots = movement.destinations(self.view, unit)
        return {spot: outlook(self.view, unit, (spot,)) for spot in spots}


def unit_menu(view: View, path: Sequence[str]) -> Menu:
    moves = Moves(view)
    return move_menu(moves, path, moves.underground(picked(path[0], movement.movers(view))))


def leave(view: View, words: Sequence[str]) -> Menu:
    able = [
        unit
        for unit in movement.movers(view)
        if movement.way_off(view, unit, unit.spot, movement.allowance(view, unit)) is not None
    ]
    choices = [unit_choice(view, unit, Leave(unit.id)) for unit in able]
    return Menu("Which unit leaves the map? It can never come back.", choices)


def drill(view: View, words: Sequence[str]) -> Menu:
    choices = [unit_choice(view, unit, Drill(unit.id)) for unit in tunnels.drillers(view)]
    return Menu("Drill now? A roll of 4 to 6 opens a Tunnel Mouth (50%).", choices)


def evacuate(view: View, words: Sequence[str]) -> Menu:
    choices = [unit_choice(view, unit, Evacuate(unit.id)) for unit in lifters.evacuators(view)]
    return Menu("Which Lifter flies the Generator out? That wins the game.", choices)


def reveal(view: View, words: Sequence[str]) -> Menu:
    able = [unit for unit in view.force(view.side) if unit.type is Kind.STRONGPOINT and unit.hidden]
    choices = [unit_choice(view, unit, Reveal(unit.id)) for unit in able]
    prompt = "Which Strongpoint turns face-up, to shield its neighbours?"
    return Menu(prompt, choices if view.terms.options.umbrellas else [])


def lift(view: View, words: Sequence[str]) -> Menu:
    able = [unit for unit in movement.movers(view) if unit.type is Kind.LIFTER]
    if not words:
        useful = [unit for unit in able if _passengers(Flight(view, unit))]
        return Menu("Which Lifter?", [unit_choice(view, unit) for unit in useful])
    id = picked(words[0], able).id
    legs = Lift.read(Words(" ".join(words))).legs if words[1:] else ()
    flight = Flight.of(view, id, legs)
    reach = flight.within_reach()
    # Each unit aboard needs a hex of its own, and then so does the Lifter.
    spare = flight.fuel - len(flight.aboard)
    choices = _unloads(flight) + [
        Choice(
            str(Load(unit.id)), f"Load {wording.located(view, unit)}", wording.values(view, unit)
        )
        for unit in _passengers(flight)
        if unit.spot in reach and len(reach[unit.spot]) + 2 <= spare
    ]
    for spot in nearest_first(view, reach.keys() - {flight.here}) if legs else ():
        if flight.occupant(spot.hex) or _was_assaulted(view, spot):
            continue
        if not flight.aboard:
            note = f"Land: {outlook(view, flight.lifter, (spot,))}"
            choices.append(spot_choice(spot, note, Lift(id, (*legs, spot.hex))))
        elif len(reach[spot]) <= spare and not (view.is_rough(spot) or view.holds(spot, Side.WEB)):
            choices.append(spot_choice(spot, f"Fly {len(reach[spot])} on, to unload there"))
    prompt = (
        f"{id} is over {flight.here}, with {counted(flight.fuel, 'hex', 'hexes')} left and a load"
        f" of {flight.weight} out of {lifters.CAPACITY}. What next?"
    )
    return Menu(prompt, choices, Subject("unit", id))


def _was_assaulted(view: View, spot: Spot) -> bool:
    return any(unit.assaulted and unit.side is Side.WEB for unit in view.at(spot))


def _passengers(flight: Flight) -> list[Unit]:
    units = flight.view.force(Side.UN)
    return [it for it in units if it.id not in flight.delivered and not flight.why_not_load(it)]


def _unloads(flight: Flight) -> list[Choice]:
    if flight.view.is_rough(flight.here) or flight.occupant(flight.here.hex):
        return []
    return [
        Choice(str(Unload(unit.id)), f"Unload {wording.named(flight.view, unit)} here")
        for unit in flight.aboard
        if unit.spot != flight.here
    ]
