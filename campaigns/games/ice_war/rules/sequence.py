"""The game-turn sequence (6.0). An empty phase passes if both sides know it is, or by order."""

from functools import partial

from campaigns.core.errors import Illegal
from campaigns.core.names import counted, listing
from campaigns.core.orders.order import order
from campaigns.games.ice_war.model.chart import LAUNCHERS, Kind, Side, points
from campaigns.games.ice_war.model.doctrine import Policy
from campaigns.games.ice_war.model.state import END_PHASE, IDLE, SEQUENCE, Stage, State
from campaigns.games.ice_war.rules import reinforcements, secrecy, victory
from campaigns.games.ice_war.rules.combat import interception
from campaigns.games.ice_war.rules.forces import deployment, purchase, unseen
from campaigns.games.ice_war.rules.gate import IN_PLAY, IceWarOrder, crowding_fault
from campaigns.games.ice_war.rules.movement import mobility
from campaigns.games.ice_war.rules.play import Play
from campaigns.games.ice_war.view import View
from campaigns.wargame.hexes import Direction
from campaigns.wargame.play import Effect, Fact


@order("done", rule="6.0", on_screen=True)
class Done(IceWarOrder):
    stages = (*IN_PLAY, Stage.PREPARE)

    def check(self, view: View) -> Effect[Play]:
        if fault := unfinished(view):
            raise Illegal(fault)
        return partial(_be_ready if view.stage is Stage.PREPARE else _close_phase, side=view.side)

    def caption(self, view: View) -> tuple[str, str]:
        if view.stage is Stage.PREPARE:
            unspent = purchase.points_left(view)
            return "Ready", f"Unspent: {points(unspent)}" if unspent else "This is final"
        aimed = sum(bool(piece.activity.aim) for piece in view.own)
        return f"Launch {aimed} and end the phase" if aimed else "End the phase", ""


def unfinished(view: View) -> str | None:
    """What keeps the seat from ending the phase."""
    if view.stage is Stage.PREPARE:
        return deployment.readiness_fault(view)
    if view.stage is not Stage.MOVE:
        return None
    if fault := crowding_fault(view):
        return fault
    waiting = mobility.yet_to_enter(view)
    if able := [it.id for it in waiting if mobility.can_go(view, mobility.Party(it.id, (it,)))]:
        example = "stack" if view.stack and not view.stack[0].hex else able[0]
        edge = view.map.edge(Direction.NORTH)
        return (
            f"Every ESA unit must enter on turn 1 (rule 4.6). Still to come: {listing(able)}."
            f' Enter as in "move {example} {edge[len(edge) // 2]}".'
        )
    return None


def advance(play: Play) -> None:
    """Go on to the next phase in which there may be something to decide."""
    state = play.state
    victory.check_sudden_end(play)
    while not state.result:
        following = SEQUENCE.after(state.now)
        if following.turn != state.now.turn:
            reinforcements.finish_arriving(play, state.army(Side.US))
            victory.check_end_of_turn(play)
            if state.result:
                return
        if following.side != state.now.side:
            _change_sides(state)
        state.now, state.contested = following, []
        _open_phase(play)
        if may_decide(state):
            return


def may_decide(state: State) -> bool:
    """Whether the phase's player has something to do, or would rather seem to."""
    side = Side(state.now.side)
    armed = any(unit.missiles for unit in state.army(side))
    bluffs = state.doctrines[side].idle is Policy.ASK and not state.terms.options.learning
    match Stage(state.now.phase):
        case Stage.MISSILE if side is Side.ESA:
            may_be_armed = bool(state.stack or state.having(Kind.MISSILE_SLED))
            return state.now.turn > 1 and (armed or (bluffs and may_be_armed))
        case Stage.MISSILE:
            return armed or (bluffs and unseen.may_have_a_missile(state))
        case Stage.SEARCH if state.stack:
            watching = bool(state.having(Kind.SATELLITE))
            return watching or (bluffs and unseen.may_have_a_satellite(state))
        case Stage.SEARCH | Stage.REINFORCE:
            return False
    return side is Side.ESA or any(unit.hex for unit in state.army(side))


def may_go_straight_to_moving(view: View) -> bool:
    """Whether a move may end the phases before it, which this side has no unit to use.

    Not where forces were bought, as the enemy could tell from it what was not.
    """
    needed = any(it.type in (*LAUNCHERS, Kind.SATELLITE) or it.reinforcement for it in view.own)
    early = view.stage in (Stage.MISSILE, Stage.SEARCH) and view.may_act
    return view.staged and early and not needed and not view.question


def _open_phase(play: Play) -> None:
    now = play.state.now
    if now.phase == Stage.REINFORCE:
        reinforcements.roll_for_arrival(play)
    secrecy.note_who_begins_clear(play.state)
    if now.phase == Stage.MOVE and now.side == Side.ESA:
        play.could_reveal |= any(unit.hidden and unit.hex for unit in play.state.army(Side.US))
        if play.state.doctrines[Side.US].outposts is Policy.UP:
            secrecy.turn_outposts_up(play)


def _close_phase(play: Play, side: Side) -> None:
    state = play.state
    if state.now.phase == Stage.MISSILE:
        (interception.fire_from_sleds if side is Side.ESA else interception.fire_from_orbit)(play)
    elif state.now.phase == Stage.MOVE and side is Side.ESA:
        play.eliminate([it for it in state.army(Side.ESA) if not it.hex], "Unable to enter")
        secrecy.notice_company(play)
    state.agenda.append(END_PHASE)


def _change_sides(state: State) -> None:
    for unit in state.everyone():
        unit.activity = IDLE
    state.traces_are_old, state.searched = True, []


def _be_ready(play: Play, side: Side) -> None:
    play.state.preparing.remove(side)
    play.say(Fact.SETUP, f"The {side.name} is ready.", side)
    if not play.state.preparing:
        _begin_raid(play)


def _begin_raid(play: Play) -> None:
    state = play.state
    on_map = [unit for unit in state.army(Side.US) if unit.hex]
    play.show(unit for unit in on_map if not unit.hidden)
    unseen.open_account(state, on_map)
    text = f"The US has set up {counted(len(on_map), 'unit')}. The raid begins."
    play.say(Fact.PHASE, text, Side.US, notable=True)
    if state.having(Kind.COMMAND_SLED):
        for unit in state.army(Side.ESA):
            unit.hidden = True
    elif not state.terms.options.learning:
        text = "The ESA has no Command Sled, so it cannot hide (rule 13.2 H) and lacks command."
        play.say(Fact.DISCOVERY, text, Side.ESA)
    state.now = SEQUENCE.first()
    advance(play)
