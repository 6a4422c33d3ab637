"""The root menu, and the branches that lead from it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from campaigns.core.events import BOARD
from campaigns.core.menus import Choice, Menu, gone
from campaigns.core.orders.choosing import offering
from campaigns.games.olympica.model.agenda import WhereToRetreat, WhetherToCompel
from campaigns.games.olympica.model.phases import DROPPING, Stage
from campaigns.games.olympica.rules import compulsion
from campaigns.games.olympica.rules.combat.combat_results import Lose
from campaigns.games.olympica.rules.combat.ranged_combat import Attack
from campaigns.games.olympica.rules.combat.retreats import Retreat, Stay
from campaigns.games.olympica.rules.compulsion import Compel
from campaigns.games.olympica.rules.drops import AimDrop
from campaigns.games.olympica.rules.gate import OlympicaOrder
from campaigns.games.olympica.rules.lifters import Evacuate, Lift
from campaigns.games.olympica.rules.movement import Leave, Move, Reveal
from campaigns.games.olympica.rules.reinforcements import Enter
from campaigns.games.olympica.rules.sequence import Done
from campaigns.games.olympica.rules.standing import SetStanding
from campaigns.games.olympica.rules.tunnels import Demolish, Dig, Drill
from campaigns.games.olympica.screens import firing, forcing, moving, placing, wording
from campaigns.games.olympica.screens.picking import CONFIRM, is_column, offered, paged
from campaigns.games.olympica.setup.deployment import Place, Recall
from campaigns.games.olympica.setup.forces import Substitute
from campaigns.games.olympica.setup.suggestions import Suggest
from campaigns.games.olympica.view import View
from campaigns.wargame.screens.firing import attack_menu

_QUICK_DROP = "aim"
_NOTHING_OPEN = "The rules leave nothing open from here. Go back a step."
_NONE_IN_RANGE = "None is near enough to the Generator. You are asked so that the U.N. cannot tell."
_WHICH_UNIT: Mapping[type, str] = {
    Evacuate: "Which Lifter flies the Generator out? That wins the game.",
    Drill: "Drill now? A roll of 4 to 6 opens a Tunnel Mouth (50%).",
    Reveal: "Which Strongpoint turns face-up, to shield its neighbours?",
    Leave: "Which unit leaves the map? It can never come back.",
}


class _Branch(NamedTuple):
    kind: type[OlympicaOrder]
    label: str
    menu: Callable[[View, Sequence[str]], Menu]


def menu(view: View, path: Sequence[str]) -> Menu:
    if not path:
        return _root(view)
    found = _deeper(view, path)
    return found if found.choices else replace(found, prompt=f"{found.prompt}\n{_NOTHING_OPEN}")


def _root(view: View) -> Menu:
    branches = {verb: it for verb, it in _branches(view).items() if it.menu(view, ()).choices}
    choices = [*_units(view), *_at_one_tap(view)]
    choices += [Choice(verb, branch.label) for verb, branch in branches.items()]
    choices.sort(key=lambda choice: _rank(view, choice))
    prompt = wording.status(view)
    if view.asked is WhetherToCompel and view.may_act and not compulsion.drops_in_range(view):
        prompt += f"\n{_NONE_IN_RANGE}"
    return Menu(prompt, choices, BOARD if view.seat else None)


def _deeper(view: View, path: Sequence[str]) -> Menu:
    if branch := _branches(view).get(path[0]):
        words = [value for value in path[1:] if not is_column(value)]
        return paged(branch.menu(view, words), path[-1])
    if Move.is_open(view):
        return moving.unit_menu(view, path)
    if Attack.is_open(view):
        return attack_menu(firing.Shots(view), path)
    raise gone()


def _units(view: View) -> Sequence[Choice]:
    if Move.is_open(view):
        return offered(Move, view)
    return firing.Shots(view).attackers() if Attack.is_open(view) else ()


def _at_one_tap(view: View) -> list[Choice]:
    if view.asked is WhereToRetreat and view.may_act:
        worst = offered(Retreat, view)[0]
        return [replace(worst, value=CONFIRM, label=f"Send it to {worst.label}")]
    return offering(view, Done(), Suggest(), Stay(), Retreat())


def _branches(view: View) -> dict[str, _Branch]:
    """Those that are open to the seat, by verb."""
    recalling = "Call off a drop" if view.stage in DROPPING else "Take up a counter or a tunnel"
    branches = [
        _Branch(Place, "Place or move a counter", placing.place),
        _Branch(Dig, "Place a tunnel", placing.tunnel),
        _Branch(AimDrop, "Drop units of my choice", placing.drop),
        _Branch(Recall, recalling, placing.recall),
        _Branch(Substitute, "Substitute units", placing.substitute),
        _Branch(Compel, "Compel a drop" if view.question else "Compel a U.N. unit", forcing.compel),
        _Branch(Enter, "Bring on a reinforcement", placing.enter),
        _Branch(Evacuate, "Evacuate the Generator", _which_unit(Evacuate)),
        _Branch(Drill, "Drill with the BOAR", _which_unit(Drill)),
        _Branch(Lift, "Carry units by Lifter", moving.lift),
        _Branch(Reveal, "Turn a Strongpoint face-up", _which_unit(Reveal)),
        _Branch(Leave, "Take a unit off the map", _which_unit(Leave)),
        _Branch(Demolish, "Demolish a tunnel", firing.demolish),
        _Branch(Lose, "Choose the losses", forcing.lose),
        _Branch(SetStanding, "Standing orders", forcing.standing_orders),
    ]
    if view.asked is WhereToRetreat:
        branches.append(_Branch(Retreat, "Choose the retreat", forcing.retreat))
    found = {it.kind.form.verb: it for it in branches if view.seat and it.kind.is_open(view)}
    quick = _Branch(AimDrop, "Aim a drop", placing.quick_drop)
    return {_QUICK_DROP: quick, **found} if AimDrop.form.verb in found else found


def _which_unit(kind: type[OlympicaOrder]) -> Callable[[View, Sequence[str]], Menu]:
    return lambda view, words: Menu(_WHICH_UNIT[kind], offered(kind, view))


def _rank(view: View, choice: Choice) -> int:
    """Chances that are easily missed come first, and what ends the phase after what uses it."""
    if choice.value in ("evacuate", "drill"):
        return 0
    ends = choice.value == "done" and view.stage is not Stage.SETUP
    return 2 if ends or choice.value == "standing" else 1
