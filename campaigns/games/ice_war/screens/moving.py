"""The menu of a Movement Phase."""

from collections.abc import Sequence
from dataclasses import replace

from campaigns.core.events import Subject
from campaigns.core.menus import Choice, Menu, chosen
from campaigns.core.orders.choosing import offering
from campaigns.games.ice_war.rules.describing import label
from campaigns.games.ice_war.rules.movement.mobility import STACK
from campaigns.games.ice_war.rules.movement.movers import Movers
from campaigns.games.ice_war.rules.movement.transport import Load, Unload
from campaigns.games.ice_war.rules.movement.travel import Exit
from campaigns.games.ice_war.rules.movement.vertols import Shoot
from campaigns.games.ice_war.rules.secrecy import Conceal, Detach
from campaigns.games.ice_war.rules.sequence import Done, unfinished
from campaigns.games.ice_war.screens.choices import transfers, unit_choice
from campaigns.games.ice_war.view import Piece, View
from campaigns.wargame.screens.moving import move_menu


def menu(view: View, path: Sequence[str]) -> Menu:
    movers = Movers(view)
    if not path:
        return _root(view, movers)
    piece = view.units.get(path[0])
    extras = _actions(view, piece) if piece in view.own and piece else []
    if path[0] in movers.parties:
        found = move_menu(movers, path, extras)
        if piece in view.stack and path[0] != STACK:
            warning = "Moving alone, it leaves the stack, and the US sees where from (rule 13.3)."
            return replace(found, prompt=f"{found.prompt}\n{warning}")
        return found
    piece = chosen({piece.id: piece for piece in view.own}, path[0])
    return Menu(f"{label(view, piece)}: do what?", extras, Subject("unit", piece.id))


def _actions(view: View, piece: Piece) -> list[Choice]:
    """What the unit can do besides moving."""
    id = piece.id
    loads = [it for it in Load.candidates(view) if it.transport == id]
    unloads = [Unload(id)] if piece.cargo else []
    choices = offering(view, *loads, *unloads, Detach(id), Conceal(id), Exit(id))
    return [*choices, *transfers(view, piece)]


def _root(view: View, movers: Movers) -> Menu:
    choices = list(movers.movers())
    choices += [
        unit_choice(view, piece)
        for piece in view.own
        if piece.id not in movers.parties and _actions(view, piece)
    ]
    choices += offering(view, *Shoot.candidates(view))
    if fault := unfinished(view):
        return Menu(fault, choices)
    company = [it for it in view.own_at(view.stack[0].hex) if not it.hidden] if view.stack else []
    warning = (
        "A located unit is with your stack, which is located if the phase ends so (rule 13.2)."
    )
    return Menu(warning if company else "", [*choices, *offering(view, Done())])
