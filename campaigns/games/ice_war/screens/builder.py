"""The force builder: buying, loading and setting up."""

from collections import Counter
from collections.abc import Callable, Sequence

from campaigns.core.events import Subject
from campaigns.core.menus import Choice, Menu, chosen
from campaigns.core.names import counted, listing
from campaigns.core.orders.choosing import giving, offering
from campaigns.games.ice_war.model.chart import MISSILES, Kind, Side, points
from campaigns.games.ice_war.rules.describing import label, whereabouts
from campaigns.games.ice_war.rules.forces import deployment, purchase, ready_made
from campaigns.games.ice_war.rules.forces.deployment import Deploy, Place
from campaigns.games.ice_war.rules.forces.purchase import Buy, Sell
from campaigns.games.ice_war.rules.forces.ready_made import Force
from campaigns.games.ice_war.rules.movement.transport import Load, Unload
from campaigns.games.ice_war.rules.secrecy import Conceal
from campaigns.games.ice_war.rules.sequence import Done
from campaigns.games.ice_war.screens.choices import transfers, unit_choice
from campaigns.games.ice_war.view import Piece, View
from campaigns.wargame.screens.picking import hex_choices

_MOST_OFFERED = 24


def menu(view: View, path: Sequence[str]) -> Menu:
    if not path:
        return _root(view)
    branches: dict[str, Callable[[View, Sequence[str]], Menu]] = {
        "force": _forces,
        "buy": lambda view, path: _shop(view, path, reinforcement=False),
        "reserve": lambda view, path: _shop(view, path, reinforcement=True),
        "units": _units,
    }
    return chosen(branches, path[0])(view, path[1:])


def _root(view: View) -> Menu:
    choices = []
    if ready_made.ready_forces(view):
        choices.append(Choice("force", "Take a ready-made force", "You can change it afterwards"))
    if purchase.wares(view):
        choices.append(Choice("buy", "Buy units"))
    if purchase.wares(view, reinforcement=True):
        choices.append(Choice("reserve", "Buy reinforcements", "Half price, but they come late"))
    choices += offering(view, Deploy())
    if view.own:
        verbs = "Place, load or sell" if view.side is Side.US else "Load or sell"
        choices.append(Choice("units", f"{verbs} a unit"))
    choices += offering(view, Done())
    fault = deployment.readiness_fault(view)
    lines = [_budget(view), *([_roster(view), fault or _advice(view)] if view.own else [])]
    return Menu("\n".join(filter(None, lines)), choices)


def _budget(view: View) -> str:
    return f"Points left: {points(purchase.points_left(view))} of {view.terms.options.budget}."


def _roster(view: View) -> str:
    types = view.terms.types(view.side)
    held = Counter(f"{view.spec(it).title}{' in reserve' * it.reinforcement}" for it in view.own)
    for piece in view.own:
        held.update({types[kind].title: count for kind, count in piece.missiles.items()})
    return f"You have {listing(f'{title} ×{count}' for title, count in held.items())}."


def _advice(view: View) -> str:
    if view.side is Side.US or view.terms.options.learning:
        return ""
    if not view.having(Side.ESA, Kind.COMMAND_SLED):
        return "Without a Command Sled your force cannot hide (rule 13.2)."
    slowest = min(view.spec(piece).movement for piece in view.own if not piece.aboard)
    return f"Your hidden stack will move {counted(slowest, 'hex', 'hexes')} a turn."


def _forces(view: View, path: Sequence[str]) -> Menu:
    forces = ready_made.ready_forces(view).items()
    lines = [f"{name.capitalize()}: {ready_made.contents(view, force)}." for name, force in forces]
    choices = [giving(Force(name), view) for name, _ in forces]
    advice = (
        "This replaces what you have. The enemy knows these lists, so consider a change or two."
    )
    return Menu("\n".join([advice, *lines]), choices)


def _shop(view: View, path: Sequence[str], reinforcement: bool) -> Menu:
    wares = purchase.wares(view, reinforcement)
    if not path:
        key = "Values are strength-movement and mobility; ≈ marks reconstructed ones."
        choices = [Choice(ware.value, ware.label, ware.detail) for ware in wares]
        return Menu(f"{_budget(view)}\n{key}", choices)
    kind = chosen({ware.value: ware.value for ware in wares}, path[0])
    choices = offering(view, *(Buy(kind, n + 1, reinforcement) for n in range(_MOST_OFFERED)))
    shared = " They are shared among your launchers." if kind in MISSILES else ""
    return Menu(f"{_budget(view)} How many?{shared}", choices)


def _units(view: View, path: Sequence[str]) -> Menu:
    if not path:
        return Menu("Which unit?", [unit_choice(view, piece) for piece in view.own])
    piece = chosen({piece.id: piece for piece in view.own}, path[0])
    picture = Subject("unit", piece.id)
    sites = deployment.sites(view, piece) if deployment.is_placeable(view, piece) else []
    if len(path) > 1:
        choices = hex_choices(sites, path[2:], lambda hex: giving(Place(piece.id, hex), view))
        return Menu(f"Place {piece.id} where?", choices, picture)
    choices = [*[Choice("place", "Place it")] * bool(sites), *_adjustments(view, piece)]
    return Menu(f"{label(view, piece)}: {whereabouts(view, piece)}.", choices, picture)


def _adjustments(view: View, piece: Piece) -> list[Choice]:
    id = piece.id
    loads = [it for it in Load.candidates(view) if id in (it.passenger, it.transport)]
    buys = [Buy(kind, launcher=id) for kind in MISSILES]
    sales = [Sell(id, kind) for kind in piece.missiles]
    choices = offering(view, *loads, Unload(id), Conceal(id), *buys, *sales)
    return [*choices, *transfers(view, piece), giving(Sell(id), view)]
