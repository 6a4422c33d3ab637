"""The force builder: buying, loading and setting up."""

from collections import Counter
from collections.abc import Callable, Sequence

from campaigns.core.events import Subject
from campaigns.core.menus import Choice, Menu
from campaigns.core.names import counted, listing
from campaigns.games.ice_war.model.chart import LAUNCHERS, MISSILES, Kind, Side, Spec, points
from campaigns.games.ice_war.model.terrain import terrain_name
from campaigns.games.ice_war.orders import Act, Buy, Deploy, Force, Load, Place, Sell, Verb
from campaigns.games.ice_war.rules import secrecy
from campaigns.games.ice_war.rules.forces import deployment, purchase
from campaigns.games.ice_war.rules.movement import transport
from campaigns.games.ice_war.screens import wording
from campaigns.games.ice_war.screens.common import chosen, giving, hex_menu, unit_choice
from campaigns.games.ice_war.screens.missiles import transfers
from campaigns.games.ice_war.view import Piece, View
from campaigns.wargame.menus import done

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


def wares(view: View, reinforcement: bool = False) -> dict[str, Spec]:
    types = view.terms.types(view.side).items()
    return {kind: spec for kind, spec in types if purchase.most(view, spec, reinforcement)}


def ware(view: View, spec: Spec, reinforcement: bool = False) -> Choice:
    cost = purchase.price(spec, reinforcement)
    facts = [f"{points(cost)} point{'s' * (cost > 1)}"]
    if spec.count is not None:
        facts.append(f"{spec.count - len(view.having(spec.side, spec.type))} of {spec.count} left")
    values = f" {wording.factors(spec)}" if spec.has_counter else ""
    return Choice(
        spec.type, f"{spec.title}{values}{' ≈' * bool(spec.reconstructed)}", ", ".join(facts)
    )


def _root(view: View) -> Menu:
    choices = []
    if purchase.ready_forces(view):
        choices.append(Choice("force", "Take a ready-made force", "You can change it afterwards"))
    if wares(view):
        choices.append(Choice("buy", "Buy units"))
    if wares(view, reinforcement=True):
        choices.append(Choice("reserve", "Buy reinforcements", "Half price, but they come late"))
    if deployment.can_deploy(view):
        task = "Place the rest for me" if view.side is Side.US else "Load my transports for me"
        choices.append(giving(Deploy(), task))
    if view.own:
        verbs = "Place, load or sell" if view.side is Side.US else "Load or sell"
        choices.append(Choice("units", f"{verbs} a unit"))
    if not (fault := deployment.readiness_fault(view)):
        unspent = purchase.points_left(view)
        choices.append(done("Ready", f"Unspent: {points(unspent)}" if unspent else "This is final"))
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
    forces = purchase.ready_forces(view).items()
    lines = [f"{name.capitalize()}: {purchase.contents(view, force)}." for name, force in forces]
    choices = [giving(Force(name), name.capitalize(), force.summary) for name, force in forces]
    advice = (
        "This replaces what you have. The enemy knows these lists, so consider a change or two."
    )
    return Menu("\n".join([advice, *lines]), choices)


def _shop(view: View, path: Sequence[str], reinforcement: bool) -> Menu:
    offered = wares(view, reinforcement)
    if not path:
        key = "Values are strength-movement and mobility; ≈ marks reconstructed ones."
        choices = [ware(view, spec, reinforcement) for spec in offered.values()]
        return Menu(f"{_budget(view)}\n{key}", choices)
    spec = chosen(offered, path[0])
    price, left = purchase.price(spec, reinforcement), purchase.points_left(view)
    choices = [
        giving(
            Buy(spec.type, count, reinforcement),
            f"{spec.title} ×{count}",
            f"Costs {points(price * count)}, leaves {points(left - price * count)}",
        )
        for count in range(1, min(_MOST_OFFERED, purchase.most(view, spec, reinforcement)) + 1)
    ]
    shared = " They are shared among your launchers." if spec.type in MISSILES else ""
    return Menu(f"{_budget(view)} How many?{shared}", choices)


def _units(view: View, path: Sequence[str]) -> Menu:
    if not path:
        return Menu("Which unit?", [unit_choice(view, piece) for piece in view.own])
    piece = chosen({piece.id: piece for piece in view.own}, path[0])
    picture = Subject("unit", piece.id)
    sites = deployment.sites(view, piece) if deployment.is_placeable(view, piece) else []
    if len(path) > 1:
        return hex_menu(
            f"Place {piece.id} where?",
            sites,
            path[2:],
            lambda hex: giving(Place(piece.id, hex), str(hex), terrain_name(view.map, hex)),
            picture=picture,
        )
    choices = [*[Choice("place", "Place it")] * bool(sites), *adjustments(view, piece)]
    return Menu(
        f"{wording.label(view, piece)}: {wording.whereabouts(view, piece)}.", choices, picture
    )


def adjustments(view: View, piece: Piece) -> list[Choice]:
    pairs = [(rider, piece) for rider in transport.passengers_for(view, piece)]
    pairs += [(piece, it) for it in view.own if not transport.loading_fault(view, piece, it)]
    choices = [giving(Load(a.id, b.id), f"Load {a.id} on {b.id}") for a, b in pairs]
    if piece.cargo or piece.aboard:
        choices.append(giving(Act(Verb.UNLOAD, piece.id), f"Unload {piece.cargo or piece.id}"))
    if not secrecy.concealment_fault(view, piece):
        choices.append(giving(Act(Verb.CONCEAL, piece.id), "Start face-down"))
    if piece.type in LAUNCHERS:
        kinds = [spec.type for spec in wares(view).values() if spec.type in MISSILES]
        choices += [giving(Buy(kind, launcher=piece.id), f"Buy a {kind} for it") for kind in kinds]
    choices += [giving(Sell(piece.id, kind), f"Sell a {kind} from it") for kind in piece.missiles]
    return [*choices, *transfers(view, piece), giving(Sell(piece.id), f"Sell {piece.id}")]
