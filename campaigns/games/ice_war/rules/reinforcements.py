"""US reinforcements (17.0)."""

from collections.abc import Iterable

from campaigns.core.names import counted
from campaigns.games.ice_war.model.chart import Side
from campaigns.games.ice_war.model.state import Unit
from campaigns.games.ice_war.model.terrain import airfield
from campaigns.games.ice_war.rules import secrecy
from campaigns.games.ice_war.rules.forces import unseen
from campaigns.games.ice_war.rules.play import Play, record
from campaigns.games.ice_war.view import RELEASE_AT
from campaigns.wargame.hexes import Hex
from campaigns.wargame.play import Fact
from campaigns.wargame.traces import TraceKind

_LATE, _LOST = 3, 6


def roll_for_arrival(play: Play) -> None:
    state, town = play.state, airfield(play.state.map)
    if state.located < RELEASE_AT or town is None:
        return
    waiting = [unit for unit in state.units if unit.reinforcement]
    play.could_reveal |= bool(state.stack)
    if not waiting:
        return
    if state.near(town, Side.ESA):
        # Told to the US alone: the ESA would learn from it that there are reinforcements.
        text = "No reinforcements can arrive at Deadhorse this turn (rule 17.4)."
        play.tell(Side.US, Fact.ARRIVAL, text)
        play.revealed = True
        return
    if not state.reinforcements_rolled:
        text = f"The US has {counted(len(waiting), 'reinforcement')}, now released."
        play.say(Fact.ARRIVAL, text, Side.US, notable=True)
    state.reinforcements_rolled = True
    for unit in waiting:
        die, told = play.roll("reinforcements"), len(play.events)
        fate = _fate(play, unit, die, town)
        play.say(Fact.ARRIVAL, f"US reinforcement, rolled {die}: {fate}.", Side.US)
        play.backdate(told)
    if any(unit.hex for unit in waiting):
        play.trace(TraceKind.DROP, Side.US, [town])


def finish_arriving(play: Play, units: Iterable[Unit]) -> None:
    """Those that came on a 3 turn up, unless they may stay face-down anyway (17.4, 20.4)."""
    for unit in units:
        if unit.activity.delayed and unit.hidden and not play.state.terms.starts_face_down(unit):
            secrecy.turn_up(play, unit)
            play.revealed = True


def _fate(play: Play, unit: Unit, die: int, town: Hex) -> str:
    if die == _LOST:
        play.state.remove(unit)
        play.tell(Side.US, Fact.LOSS, f"{play.titled([unit])} will never arrive.")
        return "lost on the way"
    if die > _LATE:
        return "delayed until next turn"
    unit.hex, unit.reinforcement = town, False
    unit.hidden = die == _LATE or play.state.terms.starts_face_down(unit)
    record(unit, delayed=die == _LATE)
    unseen.account_for(play.state, unseen.least_cost(play.state.terms, unit) / 2)
    if not unit.hidden:
        play.show([unit])
    who = play.known_as(unit) if unit.hidden else play.titled([unit])
    return f"{who} arrives at Deadhorse{', but cannot act this turn' * (die == _LATE)}"
