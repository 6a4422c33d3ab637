"""Close Assaults (11.0), and what else meets a unit in the hex that it enters."""

from dataclasses import replace

from campaigns.games.olympica.model.agenda import Arrive, Settle, Volley
from campaigns.games.olympica.model.pieces import FRAGILE, Kind, Side, Unit
from campaigns.games.olympica.model.terms import Effect
from campaigns.games.olympica.rules import movement
from campaigns.games.olympica.rules.combat import retreats
from campaigns.games.olympica.rules.play import Play


def arrive(play: Play, task: Arrive) -> None:
    if (unit := play.state.units.get(task.unit)) is None:
        return
    if unit.side is Side.UN:
        play.uncover(unit.spot)
    play.first(Settle(unit.id))
    for defender in play.state.at(unit.spot):
        if defender.side is not unit.side and defender.fights:
            play.state.put(replace(defender, assaulted=defender.assaulted or not task.forced))
            play.say(f"{unit.id} assaults {play.name(defender)} at {unit.spot}.")
            play.first(Volley(defender.id, unit.id))


def volley(play: Play, task: Volley) -> None:
    """The two take turns on the table's last column, whatever their strengths."""
    firer, target = play.state.units[task.firer], play.state.units[task.target]
    table = play.state.terms.table
    column, die = table.columns[-1], play.roll("assault")
    effect = Effect(table.result(column, die))
    reply = Volley(target.id, firer.id)
    roll = f"{firer.id} fires on {target.id} at {column}. Die {die}: {effect}"
    play.say(f"{roll}, which an assault ignores." if effect is Effect.DUST else f"{roll}.")
    if effect in (Effect.DE, Effect.EX):
        play.eliminate(target)
    if effect in (Effect.AE, Effect.EX):
        play.eliminate(firer)
    if effect is Effect.DUST:
        play.first(reply)
    elif effect in (Effect.DR2, Effect.AR2):
        beaten = target if effect is Effect.DR2 else firer
        if not _is_doomed(play, beaten):
            play.first(*retreats.call_for(play, beaten, reply))


def settle(play: Play, task: Settle) -> None:
    if (unit := play.state.units.get(task.unit)) is None or unit.side is Side.WEB:
        return
    if _is_doomed(play, unit):
        movement.survives_ground(play, unit)
        return
    here = play.state.at(unit.spot)
    contested = any(other.side is Side.WEB and other.fights for other in here)
    if not contested and any(other.type is Kind.GENERATOR for other in here):
        if task not in play.state.agenda:  # A retreat within an assault settles twice.
            play.say(f"{unit.id} takes the Generator at {unit.spot}.", notable=True)
        play.state.reached = True


def _is_doomed(play: Play, unit: Unit) -> bool:
    """A Lifter that assaults on rough ground fights first, and is wrecked after (18.3)."""
    return unit.type in FRAGILE and play.view().is_rough(unit.spot)
