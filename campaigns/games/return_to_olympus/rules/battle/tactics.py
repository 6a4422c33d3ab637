"""How doctrine answers each choice in a battle."""

from math import inf

from campaigns.games.return_to_olympus.model.doctrine import Pods, Retreat, Target
from campaigns.games.return_to_olympus.model.hulls import Die
from campaigns.games.return_to_olympus.model.options import Options
from campaigns.games.return_to_olympus.model.state import Combatant
from campaigns.games.return_to_olympus.rules.battle.fight import Fight, die_of, firing_hull
from campaigns.games.return_to_olympus.rules.battle.gunnery import mean_damage, mean_shots, modifier


def act_by_doctrine(fight: Fight) -> None:
    ship = fight.shooter
    doctrine = fight.state.ships[ship.name].doctrine
    if _wants_out(fight, ship, doctrine.retreat) and fight.may_retreat(ship):
        fight.retreat(ship)
        return
    pods = ship.pods_ready and doctrine.pods is Pods.FIRST
    die = die_of(ship, fight.options)
    target = min(
        fight.unlike_targets(ship.nation),
        key=lambda enemy: _rank(ship, die, enemy, doctrine.target, pods, fight.options),
    )
    if ship.pods_ready and doctrine.pods is Pods.KILL:
        pods = modifier(ship.design, target.design, True).damage(die.highest) >= target.hull
    fight.fire(ship, target, pods)


def _wants_out(fight: Fight, ship: Combatant, retreat: Retreat) -> bool:
    hull, full = firing_hull(ship, fight.options), ship.design.stats.integrity
    match retreat:
        case Retreat.DAMAGED:
            return hull < full
        case Retreat.HALF:
            return hull * 2 <= full
        case Retreat.OUTMATCHED:
            return fight.is_outmatched(ship.nation)
        case _:
            return retreat is Retreat.ALWAYS


def _rank(
    ship: Combatant, die: Die, enemy: Combatant, mode: Target, pods: bool, options: Options
) -> tuple[float, ...]:
    """Lowest is best. Whatever the mode, a ship it can hurt comes before one it cannot."""
    net = modifier(ship.design, enemy.design, pods).net
    shots = mean_shots(die, net, enemy.hull)
    preference: float
    match mode:
        case Target.SOONEST:
            preference = shots
        case Target.WEAKEST:
            preference = enemy.hull
        case Target.LARGEST:
            preference = -enemy.design.stats.size
        case Target.DEADLIEST:
            threat = modifier(enemy.design, ship.design, False).net
            preference = -mean_damage(die_of(enemy, options), threat)
    return shots == inf, preference, shots, -enemy.design.stats.size, enemy.hull
