"""The sequence of play: recovery, movement, terrain rolls, fire and the second move (rule 4.02)."""

from campaigns.core.errors import Illegal
from campaigns.core.names import listing
from campaigns.core.orders.order import order
from campaigns.games.ogre.model.chart import PALLET, Side, Weapon
from campaigns.games.ogre.model.state import MOVING, STAGE_TITLES, Idle, Stage, State
from campaigns.games.ogre.model.units import Activity
from campaigns.games.ogre.rules import drones, victory
from campaigns.games.ogre.rules.combat import overrun
from campaigns.games.ogre.rules.combat.gunnery import Shot, ready
from campaigns.games.ogre.rules.combat.salvos import hindrance
from campaigns.games.ogre.rules.combat.targets import enemy_targets, ground_targets
from campaigns.games.ogre.rules.deployment import placing
from campaigns.games.ogre.rules.gate import OgreOrder
from campaigns.games.ogre.rules.mines import Safe
from campaigns.games.ogre.rules.movement import stacking
from campaigns.games.ogre.rules.movement.march import MISHAP, terrain_roll
from campaigns.games.ogre.rules.movement.routes import immobile
from campaigns.games.ogre.rules.play import Play
from campaigns.games.ogre.rules.tasks import jobs
from campaigns.games.ogre.rules.tasks.catalogue import Task
from campaigns.games.ogre.rules.tasks.crew import unfit
from campaigns.games.ogre.view import OVERRUN, View, sight
from campaigns.wargame.phases import Moment, Phase, TurnSequence
from campaigns.wargame.play import Effect, Fact

SEQUENCE = TurnSequence(
    *(
        Phase(side, stage, STAGE_TITLES[stage])
        for side in Side
        for stage in (Stage.MOVE, Stage.FIRE, Stage.SECOND_MOVE)
    )
)


def opening(state: State, after: Side | None = None) -> Moment:
    """The defender sets up first, then the attacker, who then moves."""
    waiting = {None: [Side.DEFENDER, Side.ATTACKER], Side.DEFENDER: [Side.ATTACKER]}.get(after, [])
    for side in waiting:
        if placing.has_choices(state, side):
            return Moment(1, side.value, Stage.SETUP.value)
    return SEQUENCE.first()


@order("done", rule="4.02", on_screen=True)
class Done(OgreOrder):
    stages, answers = tuple(Stage), (OVERRUN,)

    def caption(self, view: View) -> tuple[str, str]:
        if view.overrun:
            return "End this fire round", ""
        is_set_up = view.stage is Stage.SETUP
        return "Finish setting up" if is_set_up else f"End the {STAGE_TITLES[view.stage]}", ""

    def check(self, view: View) -> Effect[Play]:
        if view.overrun:
            return overrun.end_round
        if view.stage is Stage.SETUP:
            placing.check_complete(view)
        elif view.stage in MOVING and (crowded := stacking.must_move_on(view)):
            first = view.units[next(iter(crowded))]
            movers = listing((id for id in crowded if view.units[id].hex == first.hex), "or")
            raise Illegal(
                f"{first.hex} is overfull. {stacking.rule(view)}. Move {movers} on first."
            )
        return end_phase


def end_phase(play: Play) -> None:
    """Phases in which the side can do nothing pass by themselves."""
    state = play.state
    if state.stage is Stage.SETUP:
        play.say(Fact.SETUP, f"The {state.phasing} has set up.", state.phasing)
        state.moment = opening(state, after=state.phasing)
        return
    while True:
        _close(play)
        following = SEQUENCE.after(state.moment)
        state.result = victory.verdict(state, is_time_up=following.turn > state.options.turns)
        if state.result:
            return
        state.moment = following
        _open(play)
        if not _is_empty(sight(state, state.phasing)):
            return
        if state.stage is Stage.FIRE:
            play.say(Fact.PHASE, f"The {state.phasing} has nothing to fire at.", state.phasing)


def _close(play: Play) -> None:
    if play.state.stage is Stage.FIRE:
        jobs.carry_on(play)
        return
    for unit in play.state.force(play.state.phasing):
        terrain_roll(play, unit)
    drones.drop_strays(play)


def _open(play: Play) -> None:
    state = play.state
    if state.stage is Stage.SECOND_MOVE:
        for unit in state.force(state.phasing):
            unit.activity.spent = 0
            unit.activity.off_road = unit.activity.stopped = False
    elif state.stage is Stage.MOVE:
        state.attempts, state.traces_are_old, state.is_recovery_over = (), True, False
        for unit in state.units.values():
            unit.activity = Activity()
        _recover(play)


def _recover(play: Play) -> None:
    back = []
    for unit in play.state.force(play.state.phasing):
        unit.unpacking = False
        if unit.disabled:
            unit.disabled -= 1
            back += [unit.id] * (not unit.disabled)
        if unit.bogged:
            die = play.roll()
            unit.bogged = die <= MISHAP
            text = f"{unit.id} rolls {die}, and {'stays disabled' if unit.bogged else 'recovers'}."
            play.say(Fact.PHASE, text, unit.side)
    if back:
        text = f"{listing(back)} {'recovers' if len(back) == 1 else 'recover'}."
        play.say(Fact.PHASE, text, play.state.phasing)


def _is_empty(view: View) -> bool:
    """Judged on public facts alone, unless the side's standing order is to pass."""
    force = view.force(view.side)
    bluffs = view.has_secrets and view.reserves[view.side].idle is Idle.ASK
    if view.stage is Stage.FIRE:
        may_lay_mines = bluffs and any(it.is_sapper and not unfit(view, it) for it in force)
        return not (may_lay_mines or any(Task.candidates(view)) or _has_shot(view))
    if view.stage is Stage.MOVE:
        has_orders = any(it.carrier or it.crewless or it.type == PALLET for it in force)
        if bluffs or has_orders or view.pallets or any(Safe(it.id).is_legal(view) for it in force):
            return False
    return all(immobile(view, unit) for unit in force)


def _has_shot(view: View) -> bool:
    shots = [Shot(unit, it) for unit in view.force(view.side) for it in ready(view, unit)]
    if any(not hindrance(view, shot, it) for it in enemy_targets(view) for shot in shots):
        return True
    guns = [shot for shot in shots if shot.weapon is not Weapon.AP]
    return any(
        shot.unit.at.distance(hex) <= shot.gun.range
        for it in ground_targets(view)
        for hex in it.hexes
        for shot in guns
    )
