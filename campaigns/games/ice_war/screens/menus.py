"""Play by tapping: every order of the game, offered only where it is legal."""

from collections.abc import Sequence

from campaigns.core.events import BOARD
from campaigns.core.menus import Choice, Menu, gone
from campaigns.core.orders.choosing import offering
from campaigns.games.ice_war.model.state import Stage
from campaigns.games.ice_war.rules.secrecy import Reveal
from campaigns.games.ice_war.rules.standing import Standing
from campaigns.games.ice_war.rules.victory import CallOff, tally, verdict_text
from campaigns.games.ice_war.screens import builder, firing, launching, moving, questions, wording
from campaigns.games.ice_war.view import View

# A colon keeps these apart from any unit's name.
_STANDING, _CALL_OFF, _REVEAL = ":standing", ":call-off", ":reveal"

_PHASES = {
    Stage.PREPARE: builder.menu,
    Stage.MISSILE: launching.launch_menu,
    Stage.SEARCH: launching.search_menu,
    Stage.MOVE: moving.menu,
    Stage.FIRE: firing.menu,
}


def menu(view: View, path: Sequence[str]) -> Menu:
    if view.seat is None or view.result:
        return Menu(wording.status(view), [])
    asides = _asides(view)
    if path and path[0] in [aside.value for aside in asides]:
        return {_STANDING: _standing, _CALL_OFF: _call_off, _REVEAL: _reveal}[path[0]](view)
    if not view.may_act:
        if path:
            raise gone()
        return Menu(wording.status(view), asides, BOARD)
    found = (questions.menu if view.question else _PHASES[view.stage])(view, path)
    if path:
        return found
    prompt = "\n".join(filter(None, [wording.status(view), found.prompt]))
    return Menu(prompt, [*found.choices, *asides], BOARD)


def _asides(view: View) -> list[Choice]:
    """What is on offer in every phase."""
    choices = [Choice(_STANDING, "Standing orders", "What your units do in the enemy's turn")]
    if CallOff().is_legal(view):
        choices.append(Choice(_CALL_OFF, "Call off the raid", "Ends the game as it stands"))
    if _reveal(view).choices:
        choices.append(Choice(_REVEAL, "Turn a unit face-up", "An outpost detects only face-up"))
    return choices


def _standing(view: View) -> Menu:
    choices = offering(view, *Standing.candidates(view))
    return Menu("Standing orders are secret, and you may change them at any time.", choices)


def _call_off(view: View) -> Menu:
    outcome = f"{verdict_text(view.map)}, with {tally(view.map)}"
    return Menu(f"This ends the game: {outcome}.", offering(view, CallOff()))


def _reveal(view: View) -> Menu:
    return Menu("Turn which unit face-up?", offering(view, *Reveal.candidates(view)))
