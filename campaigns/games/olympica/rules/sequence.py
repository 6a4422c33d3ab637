"""Going from phase to phase (6.0). An empty phase passes if all can see that it is, or by order."""

from dataclasses import replace

from campaigns.core.errors import Illegal
from campaigns.core.names import counted, listing
from campaigns.core.orders.order import order
from campaigns.games.olympica.model import phases
from campaigns.games.olympica.model.agenda import EndPhase, Land, WhetherToCompel
from campaigns.games.olympica.model.phases import DROPPING, Stage
from campaigns.games.olympica.model.pieces import HEAVY_WEAPONS, Side, Unit
from campaigns.games.olympica.model.state import Progress, State
from campaigns.games.olympica.model.terms import Policy, Topic
from campaigns.games.olympica.rules import (
    compulsion,
    lifters,
    movement,
    reinforcements,
    stacking,
    tunnels,
    victory,
)
from campaigns.games.olympica.rules.combat import ranged_combat
from campaigns.games.olympica.rules.gate import OlympicaOrder
from campaigns.games.olympica.rules.play import Play
from campaigns.games.olympica.view import View
from campaigns.wargame.play import Effect, Fact


@order("done", rule="6.0", on_screen=True)
class Done(OlympicaOrder):
    stages = tuple(Stage)
    answers = (WhetherToCompel,)

    def check(self, view: View) -> Effect[Play]:
        if view.question:
            return Play.close_question
        if view.stage is Stage.SETUP and (waiting := [it.id for it in view.waiting(Side.WEB)]):
            raise Illegal(
                f"The Web has {counted(len(waiting), 'counter')} still to set up:"
                f" {listing(waiting)} (rule 5.2). Use place, or suggest for a ready-made set-up."
            )
        stacking.require_parted(view)
        return lambda play: _finish(play, view)

    def caption(self, view: View) -> tuple[str, str]:
        if view.question:
            return "Let the drops land", ""
        if view.stage is Stage.SETUP:
            return "Accept this set-up", ""
        if view.stage in DROPPING:
            return "Land the drops" if view.drops else "Drop nothing now", ""
        lost = [unit.id for unit in stacking.surplus(view)]
        return f"End the phase, and lose {listing(lost)}" if lost else "End the phase", ""


def _finish(play: Play, view: View) -> None:
    for unit in stacking.surplus(view):
        play.eliminate(unit, f"cannot leave the stack at {unit.spot}, and is eliminated", unit.hex)
    play.first(EndPhase())
    if view.stage in DROPPING and view.drops:
        play.first(Land())
        if compulsion.may_shift_a_drop(play.view()):
            # Even a drop that is left alone tells the U.N. something.
            play.could_reveal = True
            play.first(WhetherToCompel())


def end_phase(play: Play) -> None:
    state = play.state
    while True:
        _close(play)
        if state.result:
            return
        state.now = phases.after(state.now)
        open_phase(state, play.view())
        passes = state.standing[side := Side(state.now.side)].get(Topic.IDLE) is Policy.PASS
        if has_business(play.view(side) if passes else play.view()):
            return


def _close(play: Play) -> None:
    state, view = play.state, play.view()
    if view.stage is Stage.SETUP:
        play.say(Fact.SETUP, "The Web has set up.", Side.WEB)
    if view.stage is Stage.FIRE:
        for unit in state.units.values():
            if unit.side is view.side and unit.dust:
                state.put(replace(unit, dust=False))
    if view.stage is Stage.SECOND_MOVE:
        if victory.is_held(view) and not state.disabled:
            state.disabled = True
            play.say(Fact.LOSS, "The Web of Compulsion is broken for good.", Side.WEB, notable=True)
        if view.now.turn >= view.terms.turns or not (view.force(Side.UN) or view.un_reserve):
            state.result = victory.verdict(view)


def open_phase(state: State, view: View) -> None:
    state.progress = Progress()
    if view.stage in (Stage.COMPULSION, Stage.DROP):
        state.traces_are_old = True
        state.standing_by = lifters.standing_by(view) if view.side is Side.UN else ()
    for unit in state.units.values():
        state.put(_refreshed(view, unit))


def _refreshed(view: View, unit: Unit) -> Unit:
    if view.stage in (Stage.COMPULSION, Stage.DROP):
        unit = replace(unit, moved=False, spent=0, fired=False, dropped=False)
    elif view.stage is Stage.SECOND_MOVE:
        unit = replace(unit, moved=False)
    # Reinforcements come on as a part of the Web's movement.
    same_movement = view.stage is Stage.MOVE and view.side is Side.WEB
    shields = (
        view.terms.options.umbrellas
        and view.stage is Stage.FIRE
        and unit.type in HEAVY_WEAPONS
        and unit.side is not view.side
        and not unit.hidden
        and not ranged_combat.is_sealed(view, unit.spot)
    )
    if (unit.assaulted, unit.umbrella) == (False, shields):
        return unit
    return replace(unit, assaulted=unit.assaulted and same_movement, umbrella=shields)


def has_business(view: View) -> bool:
    """Whether there is, or for all that the viewer knows may be, something to do in this phase."""
    secrets = view.side is Side.WEB and bool(view.unknown)
    match view.stage:
        case Stage.FORCES | Stage.SETUP:
            return True
        case Stage.INITIAL_DROP | Stage.DROP:
            return view.un_reserve > 0
        case Stage.COMPULSION:
            return bool(compulsion.subjects(view))
        case Stage.TUNNEL:
            return view.tunnels_left > 0
        case Stage.REINFORCEMENT:
            return bool(reinforcements.available(view))
        case Stage.MOVE | Stage.SECOND_MOVE:
            drills = view.stage is Stage.MOVE and tunnels.drillers(view)
            return secrets or bool(movement.movers(view) or drills or movement.revealable(view))
        case Stage.FIRE:
            known = ranged_combat.fields_of_fire(view) or tunnels.demolishers(view)
            return bool(known) or (secrets and _face_down_may_act(view))


def _face_down_may_act(public: View) -> bool:
    longest = max(it.range for kind, it in public.terms.chart.items() if kind.side is Side.WEB)
    return any(
        (spot.underground and public.terms.options.demolition)
        or any(unit.hex.distance(spot.hex) <= longest for unit in public.force(Side.UN))
        for spot in public.unknown
    )
