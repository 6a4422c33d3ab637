"""Play by tapping, and autocomplete. Both walk the same branches, so they offer the same orders."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from campaigns.core.errors import Refusal
from campaigns.core.events import BOARD
from campaigns.core.menus import Choice, Menu
from campaigns.core.names import fold, listing, lookup
from campaigns.games.olympica.model.agenda import (
    WhereToRetreat,
    WhetherToCompel,
    WhetherToRetreat,
    WhichToLose,
)
from campaigns.games.olympica.model.phases import DROPPING, MOVING, Stage
from campaigns.games.olympica.model.pieces import Side, is_spot
from campaigns.games.olympica.rules import drops, movement, stacking
from campaigns.games.olympica.screens import firing, forcing, moving, placing, wording
from campaigns.games.olympica.screens.picking import CONFIRM, stale
from campaigns.games.olympica.setup import suggestions
from campaigns.games.olympica.view import View
from campaigns.wargame.menus import attack_menu, complete_attack, complete_move, done

_LONGEST_LIST = 50
_SHOWN_BEFORE_COLUMNS = 19
_NOTHING_OPEN = "The rules leave nothing open from here. Go back a step."
_COLUMN = re.compile(r"[0-9]{2}c")


@dataclass(frozen=True, slots=True)
class Branch:
    verb: str
    label: str
    menu: Callable[[View, Sequence[str]], Menu]


_SUBSTITUTE = Branch("substitute", "Substitute units", placing.substitute)
_TUNNEL = Branch("tunnel", "Place a tunnel", placing.tunnel)
_LEAVE = Branch("leave", "Take a unit off the map", moving.leave)
_STANDING = Branch("standing", "Standing orders", forcing.standing)
_DROPS = (
    Branch("drop", "Aim a drop", placing.drop),
    Branch("recall", "Call off a drop", placing.recall),
)
_OF_STAGE = {
    Stage.FORCES: (_SUBSTITUTE,),
    Stage.SETUP: (
        Branch("place", "Place or move a counter", placing.place),
        _TUNNEL,
        Branch("recall", "Take up a counter or a tunnel", placing.recall),
        _SUBSTITUTE,
    ),
    Stage.INITIAL_DROP: _DROPS,
    Stage.COMPULSION: (Branch("compel", "Compel a U.N. unit", forcing.compel_unit),),
    Stage.TUNNEL: (_TUNNEL,),
    Stage.REINFORCEMENT: (Branch("enter", "Bring on a reinforcement", placing.enter),),
    Stage.DROP: _DROPS,
    Stage.MOVE: (
        Branch("evacuate", "Evacuate the Generator", moving.evacuate),
        Branch("drill", "Drill with the BOAR", moving.drill),
        Branch("lift", "Carry units by Lifter", moving.lift),
        Branch("reveal", "Turn a Strongpoint face-up", moving.reveal),
        _LEAVE,
    ),
    Stage.FIRE: (Branch("demolish", "Demolish a tunnel", firing.demolish),),
    Stage.SECOND_MOVE: (_LEAVE,),
}
_OF_QUESTION: dict[type, tuple[Branch, ...]] = {
    WhereToRetreat: (Branch("retreat", "Choose the retreat", forcing.retreat),),
    WhetherToRetreat: (),
    WhichToLose: (Branch("lose", "Choose the losses", forcing.lose),),
    WhetherToCompel: (Branch("compel", "Compel a drop", forcing.compel_drop),),
}


def _has_the_move(view: View) -> bool:
    return view.seat is view.acting and not view.result


def _is_free_in(view: View, *stages: Stage) -> bool:
    return _has_the_move(view) and not view.question and view.stage in stages


def _branches(view: View) -> Sequence[Branch]:
    if not _has_the_move(view):
        return [_STANDING] if view.seat and not view.result else []
    return [
        *(_OF_QUESTION[type(view.question)] if view.question else _OF_STAGE[view.stage]),
        _STANDING,
    ]


def verbs(view: View) -> list[Choice]:
    """The seat's choices, other than a unit to move or to fire."""
    branches = [Choice(it.verb, it.label) for it in _branches(view) if it.menu(view, ()).choices]
    return [*_at_one_tap(view), *branches] if _has_the_move(view) else branches


def _at_one_tap(view: View) -> list[Choice]:
    match view.question:
        case WhereToRetreat():
            best = forcing.retreat(view, ()).choices[0]
            return [Choice(CONFIRM, f"Send it to {best.label}", best.detail, best.order)]
        case WhetherToRetreat():
            return [
                Choice("stay", "Stay underground", order="stay"),
                Choice("retreat", "Retreat", "The enemy chooses the hex", "retreat"),
            ]
        case WhetherToCompel():
            return [done("Let the drops land")]
        case WhichToLose():
            return []
    if view.stage is Stage.SETUP:
        suggest = Choice("suggest", "Lay out a suggested set-up", "You can adjust it", "suggest")
        return [suggest] if view.waiting(Side.WEB) else [done("Accept this set-up"), suggest]
    if view.stage in DROPPING:
        suggest = Choice("suggest", "Aim the suggested drops", "You can adjust them", "suggest")
        end = done("Land the drops" if view.drops else "Drop nothing now")
        return [suggest, end] if drops.undeclared(view) and suggestions.plan_drops(view) else [end]
    if stacking.way_out(view):
        return []
    lost = listing(unit.id for unit in stacking.surplus(view))
    return [done(f"End the phase, and lose {lost}") if lost else done()]


def menu(view: View, path: Sequence[str]) -> Menu:
    if not path:
        return _root(view)
    found = _deeper(view, path)
    return found if found.choices else replace(found, prompt=f"{found.prompt}\n{_NOTHING_OPEN}")


def _deeper(view: View, path: Sequence[str]) -> Menu:
    if branch := next((it for it in _branches(view) if it.verb == path[0]), None):
        words = [value for value in path[1:] if not _COLUMN.fullmatch(value)]
        return _by_column(branch.menu(view, words), path[-1])
    if _is_free_in(view, *MOVING):
        return moving.unit_menu(view, path)
    if _is_free_in(view, Stage.FIRE):
        return attack_menu(firing.Shots(view), path)
    raise stale()


def _root(view: View) -> Menu:
    units: Sequence[Choice] = ()
    if _is_free_in(view, *MOVING):
        units = moving.Moves(view).movers()
    elif _is_free_in(view, Stage.FIRE):
        units = firing.Shots(view).attackers()
    choices = sorted([*units, *verbs(view)], key=lambda choice: _rank(view, choice))
    prompt = wording.status(view)
    if (
        isinstance(view.question, WhetherToCompel)
        and _has_the_move(view)
        and not drops.in_range(view)
    ):
        prompt += (
            "\nNone is near enough to the Generator. You are asked so that the U.N. cannot tell."
        )
    return Menu(prompt, choices, BOARD if view.seat else None)


def _rank(view: View, choice: Choice) -> int:
    """Chances that are easily missed come first, and what ends the phase after what uses it."""
    if choice.value in ("evacuate", "drill"):
        return 0
    ends = choice.value == "done" and view.stage is not Stage.SETUP
    return 2 if ends or choice.value == _STANDING.verb else 1


def _by_column(whole: Menu, last: str) -> Menu:
    """A very long list of hexes shows its first few, and files all of them under their columns."""
    hexes = [choice for choice in whole.choices if is_spot(choice.value)]
    if _COLUMN.fullmatch(last):
        found = [choice for choice in hexes if choice.value[:2] == last[:2]]
        return replace(whole, choices=sorted(found, key=lambda choice: choice.value))
    if len(hexes) <= _LONGEST_LIST:
        return whole
    others = [choice for choice in whole.choices if not is_spot(choice.value)]
    columns = [Choice(f"{it}c", f"Column {it}") for it in sorted({hex.value[:2] for hex in hexes})]
    return replace(whole, choices=[*others, *hexes[:_SHOWN_BEFORE_COLUMNS], *columns])


def complete(view: View, words: Sequence[str]) -> Sequence[Choice]:
    """What may follow an order's first words."""
    moves, fires = _is_free_in(view, *MOVING), _is_free_in(view, Stage.FIRE)
    if not words:
        first = [Choice("move", "Move a unit")] * moves + [Choice("attack", "Attack")] * fires
        return [*first, *_as_words(verbs(view))]
    verb, rest = fold(words[0]), words[1:]
    if verb == "move" and moves:
        return _complete_move(view, rest)
    if verb == "attack" and fires:
        return complete_attack(firing.Shots(view), rest)
    branch = next((it for it in _branches(view) if it.verb == verb), None)
    return _complete_branch(view, branch, rest) if branch else []


def _complete_move(view: View, words: Sequence[str]) -> Sequence[Choice]:
    moves = moving.Moves(view)
    found = complete_move(moves, words)
    id = lookup(words[0], (unit.id for unit in movement.movers(view))) if words else None
    if id and [fold(word) for word in words[1:]] in ([], ["to"]):
        return [*_as_words(moves.underground(view.units[id])), *found]
    return found


def _complete_branch(view: View, branch: Branch, typed: Sequence[str]) -> Sequence[Choice]:
    words = [word for word in typed if fold(word) not in ("to", "at")]
    try:
        before = branch.menu(view, words[:-1]).choices if words else ()
    except Refusal:
        before = ()
    if any(choice.order and fold(choice.value) == fold(words[-1]) for choice in before):
        return []
    try:
        return _as_words(branch.menu(view, words).choices)
    except Refusal:
        return []


def _as_words(choices: Sequence[Choice]) -> list[Choice]:
    return [replace(choice, order=None) for choice in choices if choice.value != CONFIRM]
