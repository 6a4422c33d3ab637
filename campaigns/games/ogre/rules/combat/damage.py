"""What hits do to units: lost squads, weapons and treads, and destruction (rules 3.04 and 7)."""

from campaigns.core.names import counted
from campaigns.games.ogre.model.chart import GUNS, Trait, Weapon
from campaigns.games.ogre.model.state import Position
from campaigns.games.ogre.model.units import Berth, Unit
from campaigns.games.ogre.rules.play import Play
from campaigns.wargame.traces import TraceKind


def destroy(play: Play, unit: Unit) -> None:
    """Riders and a towed vehicle outlive their carrier. Cargo does not."""
    if not play.alive(unit):
        return
    play.then(f"{unit.id} is destroyed.", notable=unit.is_ogre or unit.has(Trait.POST))
    for carried in play.state.load(unit):
        if carried.berth not in (Berth.SEAT, Berth.TOW) or not carried.kind.move:
            destroy(play, carried)
    if unit.hex:
        play.trace(TraceKind.LOSS, unit.side, [unit.hex], unit.id)
    play.state.losses[unit.side] += unit.worth
    remove(play.state, unit)


def remove(state: Position, unit: Unit) -> None:
    """Take a unit off the map, and untie whatever depended on it."""
    del state.units[unit.id]
    for other in state.units.values():
        if other.carrier == unit.id:
            set_down(other)
        if other.link and other.link.vulcan == unit.id:
            other.link = None
    state.jobs = tuple(job for job in state.jobs if job.target != unit.id)


def set_down(unit: Unit) -> None:
    unit.carrier = unit.berth = None
    unit.activity.dismounted = unit.activity.stopped = unit.activity.grounded = True


def lose_squad(play: Play, unit: Unit) -> None:
    if unit.squads == 1:
        destroy(play, unit)
        return
    unit.squads -= 1
    play.state.losses[unit.side] += unit.kind.worth
    play.then(f"{unit.id} loses a squad ({unit.squads} left).")


def disable(play: Play, unit: Unit) -> None:
    """It recovers once a whole enemy turn has passed. A second disabling hit destroys it."""
    if unit.is_disabled:
        destroy(play, unit)
        return
    unit.disabled = 1 if unit.side is play.state.phasing else 2
    play.then(f"{unit.id} is disabled.")


def lose_treads(play: Play, ogre: Unit, treads: int) -> None:
    if not (treads := min(treads, ogre.treads)):
        return
    speed = ogre.speed
    ogre.treads -= treads
    slowed = f", move {ogre.speed}" if ogre.speed != speed else ""
    play.then(f"{ogre.id} loses {counted(treads, 'tread')} ({ogre.treads} left{slowed}).")
    finish_off(play, ogre)


def lose_weapon(play: Play, ogre: Unit, weapon: Weapon) -> None:
    ogre.weapons[weapon] -= 1
    if weapon is Weapon.RACK:
        ogre.missiles = max(0, ogre.missiles - 1)
    play.then(f"{ogre.id} loses one {GUNS[weapon].title} ({ogre.weapons[weapon]} left).")
    finish_off(play, ogre)


def finish_off(play: Play, unit: Unit) -> None:
    """An Ogre dies when it has neither treads nor a weapon able to fire."""
    if unit.is_ogre and not unit.treads and not unit.guns:
        destroy(play, unit)
