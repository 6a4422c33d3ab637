"""The game-turn sequence (6.0). A phase is skipped only for reasons that both sides know."""

from campaigns.core.errors import Illegal
from campaigns.core.names import counted, listing
from campaigns.games.ice_war.model.chart import LAUNCHERS, Kind, Side
from campaigns.games.ice_war.model.doctrine import Policy
from campaigns.games.ice_war.model.state import IDLE, SEQUENCE, Stage, State
from campaigns.games.ice_war.rules import reinforcements, secrecy, victory
from campaigns.games.ice_war.rules.combat import missiles
from campaigns.games.ice_war.rules.forces import deployment
from campaigns.games.ice_war.rules.movement import mobility
from campaigns.games.ice_war.rules.play import Play
from campaigns.games.ice_war.view import View
from campaigns.wargame.hexes import Direction
from campaigns.wargame.orders import Done


def unfinished(view: View) -> str | None:
    """What keeps the seat from ending the phase."""
    if view.stage is Stage.PREPARE:
        return deployment.readiness_fault(view)
    if view.stage is not Stage.MOVE:
        return None
    if hex := mobility.crowded(view):
        return f"{hex} is over the limit of three (rule 9.0). Load a unit or move one out."
    waiting = mobility.yet_to_enter(view)
    if able := [it.id for it in waiting if mobility.can_go(view, mobility.Party(it.id, (it,)))]:
        example = "stack" if view.stack and not view.stack[0].hex else able[0]
        edge = view.map.edge(Direction.NORTH)
        return (
            f"Every ESA unit must enter on turn 1 (rule 4.6). Still to come: {listing(able)}."
            f' Enter as in "move {example} {edge[len(edge) // 2]}".'
        )
    return None


def done(play: Play, view: View, order: Done) -> None:
    if fault := unfinished(view):
        raise Illegal(fault)
    state = play.state
    if view.stage is Stage.PREPARE:
        state.preparing.remove(view.side)
        play.say(f"The {view.side.name} is ready.")
        if not state.preparing:
            _begin_raid(play)
        return
    if view.stage is Stage.MISSILE:
        (missiles.fire_from_sleds if view.side is Side.ESA else missiles.fire_from_orbit)(play)
    elif view.stage is Stage.MOVE and view.side is Side.ESA:
        play.eliminate([it for it in state.army(Side.ESA) if not it.hex], "Unable to enter")
        secrecy.notice_company(play)
    if not state.question:
        advance(play)


def advance(play: Play) -> None:
    """Go on to the next phase in which there may be something to decide."""
    state = play.state
    victory.check_sudden_end(play)
    while not state.result:
        following = SEQUENCE.after(state.now)
        if following.turn != state.now.turn:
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
    """Whether, as far as both sides know, the phase's player may have anything to do."""
    side = Side(state.now.side)
    match Stage(state.now.phase):
        case Stage.MISSILE if side is Side.ESA:
            armed = bool(state.stack) or any(it.type is Kind.MISSILE_SLED for it in state.units)
            return armed and state.now.turn > 1
        case Stage.MISSILE:
            return not state.terms.options.learning
        case Stage.SEARCH:
            return bool(state.stack)
        case Stage.REINFORCE:
            return False
    return side is Side.ESA or any(unit.hex for unit in state.army(side))


def may_go_straight_to_moving(state: State, view: View) -> bool:
    """Whether a move may end the phases before it, which this side has no unit to use.

    Not where forces were bought, as the enemy could tell from it what was not.
    """
    needed = any(it.type in (*LAUNCHERS, Kind.SATELLITE) or it.reinforcement for it in view.own)
    early = view.stage in (Stage.MISSILE, Stage.SEARCH) and view.side in view.acting
    return state.staged and early and not needed and not view.question


def _open_phase(play: Play) -> None:
    now = play.state.now
    if now.phase == Stage.REINFORCE:
        reinforcements.roll_for_arrival(play)
    if now.phase == Stage.MOVE and now.side == Side.ESA:
        play.could_reveal |= any(unit.hidden and unit.hex for unit in play.state.army(Side.US))
        if play.state.doctrines[Side.US].outposts is Policy.UP:
            secrecy.turn_outposts_up(play)


def _change_sides(state: State) -> None:
    for unit in state.everyone():
        unit.activity = IDLE
    state.traces_are_old, state.searched = True, []


def _begin_raid(play: Play) -> None:
    state = play.state
    on_map = [unit for unit in state.army(Side.US) if unit.hex]
    play.show(unit for unit in on_map if not unit.hidden)
    play.say(f"The US has set up {counted(len(on_map), 'unit')}. The raid begins.", notable=True)
    if any(unit.type is Kind.COMMAND_SLED for unit in state.units):
        for unit in state.army(Side.ESA):
            unit.hidden = True
    elif not state.terms.options.learning:
        play.say("The ESA has no Command Sled, so it cannot hide (rule 13.2 H) and lacks command.")
    state.now = SEQUENCE.first()
    advance(play)
