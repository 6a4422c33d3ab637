"""The menus of a Movement Phase."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from campaigns.core.events import Subject
from campaigns.core.menus import Choice, Menu
from campaigns.core.names import counted, listing
from campaigns.core.orders.words import Words
from campaigns.games.olympica.model.pieces import Kind, Side, Spot, Unit
from campaigns.games.olympica.orders import Drill, Evacuate, Leave, Lift, Load, Move, Reveal, Unload
from campaigns.games.olympica.rules import lifters, movement, tunnels
from campaigns.games.olympica.rules.lifters import Flight
from campaigns.games.olympica.screens import wording
from campaigns.games.olympica.screens.picking import (
    CONFIRM,
    nearest_first,
    outlook,
    picked,
    spot_choice,
    unit_choice,
)
from campaigns.games.olympica.setup import deployment
from campaigns.games.olympica.view import View
from campaigns.wargame.hexes import Hex
from campaigns.wargame.menus import move_menu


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
    choices = [unit_choice(view, unit, Reveal(unit.id)) for unit in deployment.revealable(view)]
    return Menu("Which Strongpoint turns face-up, to shield its neighbours?", choices)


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
    if legs and not flight.why_not_land():
        choices.append(
            Choice(CONFIRM, "Land here", _sharing(flight, flight.here), str(Lift(id, legs)))
        )
    for spot in nearest_first(view, reach.keys() - {flight.here}) if legs else ():
        if not flight.aboard:
            if not (flight.occupants(spot.hex) or _was_assaulted(view, spot)):
                note = f"Land: {outlook(view, flight.lifter, (spot,))}"
                choices.append(spot_choice(spot, note, Lift(id, (*legs, spot.hex))))
        elif len(reach[spot]) <= spare and _may_alight(flight, spot):
            note = f"Fly {len(reach[spot])} on, to unload there. {_sharing(flight, spot)}"
            choices.append(spot_choice(spot, note.strip()))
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


def _may_alight(flight: Flight, spot: Spot) -> list[Unit]:
    view = flight.view
    if view.is_rough(spot) or movement.meets_enemy(view, Side.UN, spot):
        return []
    return [
        it for it in flight.aboard if it.spot != spot and not flight.why_not_share(spot.hex, it)
    ]


def _sharing(flight: Flight, spot: Spot) -> str:
    ids = [unit.id for unit in flight.occupants(spot.hex)]
    return f"Shared with {listing(ids)}: all but one must then move off." if ids else ""


def _unloads(flight: Flight) -> list[Choice]:
    return [
        Choice(
            str(Unload(unit.id)),
            f"Unload {wording.named(flight.view, unit)} here",
            _sharing(flight, flight.here),
        )
        for unit in _may_alight(flight, flight.here)
    ]
