"""Play by tapping: every order of the game, offered only where it is legal."""

from collections.abc import Sequence

from campaigns.core.events import BOARD
from campaigns.core.menus import Choice, Menu
from campaigns.games.ice_war.model.chart import Side
from campaigns.games.ice_war.model.doctrine import POLICIES
from campaigns.games.ice_war.model.state import Stage
from campaigns.games.ice_war.orders import Act, CallOff, Standing, Verb
from campaigns.games.ice_war.rules import victory
from campaigns.games.ice_war.rules.gate import standing_topics
from campaigns.games.ice_war.rules.movement.mobility import crowded
from campaigns.games.ice_war.screens import builder, combat, missiles, movement, questions, wording
from campaigns.games.ice_war.screens.common import giving, gone
from campaigns.games.ice_war.view import View

# A colon keeps these apart from any unit's name.
STANDING, CALL_OFF, REVEAL = ":standing", ":call-off", ":reveal"

_PHASES = {
    Stage.PREPARE: builder.menu,
    Stage.MISSILE: missiles.launch_menu,
    Stage.SEARCH: missiles.search_menu,
    Stage.MOVE: movement.menu,
    Stage.FIRE: combat.menu,
}


def menu(view: View, path: Sequence[str]) -> Menu:
    if view.seat is None or view.result:
        return Menu(wording.status(view), [])
    if not path:
        if view.seat not in view.acting:
            return Menu(wording.status(view), _asides(view), BOARD)
        found = phase_menu(view, path)
        prompt = "\n".join(filter(None, [wording.status(view), found.prompt]))
        return Menu(prompt, [*found.choices, *_asides(view)], BOARD)
    if path[0] in [aside.value for aside in _asides(view)]:
        return {STANDING: _standing, CALL_OFF: _call_off, REVEAL: _reveal}[path[0]](view)
    if view.seat not in view.acting:
        raise gone()
    return phase_menu(view, path)


def phase_menu(view: View, path: Sequence[str]) -> Menu:
    """The acting seat's menu, without what is on offer in every phase."""
    return (questions.menu if view.question else _PHASES[view.stage])(view, path)


def _asides(view: View) -> list[Choice]:
    choices = [Choice(STANDING, "Standing orders", "What your units do in the enemy's turn")]
    if view.seat not in view.acting or view.question or crowded(view):
        return choices
    if view.side is Side.ESA and view.stage is not Stage.PREPARE:
        choices.append(Choice(CALL_OFF, "Call off the raid", "Ends the game as it stands"))
    if view.side is Side.US and any(piece.hidden and piece.hex for piece in view.own):
        choices.append(Choice(REVEAL, "Turn a unit face-up", "An outpost detects only face-up"))
    return choices


def _standing(view: View) -> Menu:
    assert view.doctrine
    choices = [
        giving(
            Standing(topic, policy),
            f"{topic.capitalize()}: {policy}{' (in force)' * (view.doctrine.on(topic) is policy)}",
            meaning,
        )
        for topic in standing_topics(view)
        for policy, meaning in POLICIES[topic].items()
    ]
    return Menu("Standing orders are secret, and you may change them at any time.", choices)


def _call_off(view: View) -> Menu:
    outcome = f"{victory.verdict_text(view.map)}, with {victory.tally(view.map)}"
    return Menu(f"This ends the game: {outcome}.", [giving(CallOff(), "Call off the raid")])


def _reveal(view: View) -> Menu:
    choices = [
        giving(Act(Verb.REVEAL, piece.id), wording.label(view, piece), f"at {piece.hex}")
        for piece in view.own
        if piece.hidden and piece.hex
    ]
    return Menu("Turn which unit face-up?", choices)
