"""Close Assaults (11.0), and what else meets a unit in the hex that it enters."""

from dataclasses import replace

from campaigns.games.olympica.model.agenda import Arrive, Settle, Volley
from campaigns.games.olympica.model.pieces import FRAGILE, Kind, Side, Unit
from campaigns.games.olympica.model.terms import CombatResult
from campaigns.games.olympica.rules import terrain
from campaigns.games.olympica.rules.combat import retreats
from campaigns.games.olympica.rules.play import Play
from campaigns.wargame.play import Fact


def arrive(play: Play, task: Arrive) -> None:
    if (unit := play.state.units.get(task.unit)) is None:
        return
    if unit.side is Side.UN:
        play.uncover(unit.spot)
    play.first(Settle(unit.id))
    for defender in play.state.at(unit.spot):
        if defender.side is not unit.side and defender.fights:
            play.state.put(replace(defender, assaulted=defender.assaulted or not task.forced))
            text = f"{unit.id} assaults {play.name(defender)} at {unit.spot}."
            play.say(Fact.ATTACK, text, unit.side, unit.hex)
            play.first(Volley(defender.id, unit.id))


def volley(play: Play, task: Volley) -> None:
    """The two take turns on the table's last column, whatever their strengths."""
    firer, target = play.state.units[task.firer], play.state.units[task.target]
    table = play.state.terms.table
    column, die = table.columns[-1], play.roll("assault")
    result = CombatResult(table.result(column, die))
    reply = Volley(target.id, firer.id)
    roll = f"{firer.id} fires on {target.id} at {column}. Die {die}: {result}"
    ignored = ", which an assault ignores" if result is CombatResult.DUST else ""
    play.say(Fact.ATTACK, f"{roll}{ignored}.", firer.side)
    if result in (CombatResult.DE, CombatResult.EX):
        play.eliminate(target)
    if result in (CombatResult.AE, CombatResult.EX):
        play.eliminate(firer)
    if result is CombatResult.DUST:
        play.first(reply)
    elif result in (CombatResult.DR2, CombatResult.AR2):
        beaten = target if result is CombatResult.DR2 else firer
        if not _is_doomed(play, beaten):
            play.first(*retreats.call_for(play, beaten, reply))


def settle(play: Play, task: Settle) -> None:
    if (unit := play.state.units.get(task.unit)) is None or unit.side is Side.WEB:
        return
    if _is_doomed(play, unit):
        terrain.survives(play, unit)
        return
    here = play.state.at(unit.spot)
    contested = any(other.side is Side.WEB and other.fights for other in here)
    if not contested and any(other.type is Kind.GENERATOR for other in here):
        if task not in play.state.agenda:  # A retreat within an assault settles twice.
            text = f"{unit.id} takes the Generator at {unit.spot}."
            play.say(Fact.MOVE, text, unit.side, unit.hex, notable=True)
        play.state.reached = True


def _is_doomed(play: Play, unit: Unit) -> bool:
    """A Lifter that assaults on rough ground fights first, and is wrecked after (18.3)."""
    return unit.type in FRAGILE and play.view().is_rough(unit.spot)
