"""A unit's condition, as a scenario gives it or the GM changes it."""

from typing import Annotated

from pydantic import Field

from campaigns.core.errors import Illegal
from campaigns.core.files import AnyCase, FileModel
from campaigns.games.ogre.model.chart import GUNS, Count, Points, Weapon
from campaigns.games.ogre.model.state import Job, State
from campaigns.games.ogre.model.units import Berth, Link, Unit
from campaigns.games.ogre.rules import drones
from campaigns.games.ogre.rules.movement import capacity
from campaigns.games.ogre.rules.tasks.jobs import ASSEMBLE, TURN

NOBODY = "none"


class Condition(FileModel):
    """What is left out stays as it is."""

    squads: Annotated[int, Field(ge=1)] | None = None
    treads: Points | None = None
    main: Count | None = None
    secondary: Count | None = None
    ap: Count | None = None
    missile: Count | None = None
    rack: Count | None = None
    arm: Count | None = None
    heavy: Count | None = None
    launched: Count | None = None
    missiles: Count | None = None
    disabled: bool | None = None
    stuck: bool | None = None
    crewless: bool | None = None
    unfinished: bool | None = None
    """It is in modules, and needs the whole of its printed time."""
    assembly: Points | None = None
    """The turns of a lone Vulcan's work that it still needs."""
    carrier: str | None = None
    berth: Annotated[Berth, AnyCase] | None = None
    vulcan: str | None = None
    duckling: bool = False


def mark(state: State, unit: Unit, condition: Condition) -> None:
    """Set what concerns the unit alone."""
    kind = unit.kind
    if kind.is_infantry and kind.most_squads == 1 and (condition.squads or 1) > 1:
        raise Illegal("Each team has its own missile, so give each its own id (rule 3.02.2).")
    unit.squads = _within(condition.squads, unit.squads, kind.most_squads, "squads")
    unit.treads = _within(condition.treads, unit.treads, kind.treads, "treads")
    if condition.launched is not None and condition.missile is None and unit.is_ogre:
        room = kind.weapons.get(Weapon.MISSILE, 0) - condition.launched
        condition = condition.model_copy(update={"missile": max(0, room)})
    for weapon in GUNS:
        given, most = getattr(condition, weapon), kind.weapons.get(weapon, 0)
        if _within(given, 0, most, GUNS[weapon].plural) or (most and given is not None):
            unit.weapons[weapon] = given
            unit.wrecked = tuple(it for it in unit.wrecked if it is not weapon)
            unit.mendable = tuple(it for it in unit.mendable if it is not weapon)
    empty = kind.weapons.get(Weapon.MISSILE, 0) - unit.weapons.get(Weapon.MISSILE, 0)
    unit.launched = _within(condition.launched, min(empty, unit.launched), empty, "fired missiles")
    most = kind.missiles if unit.is_ogre else capacity.most_missiles(state, unit)
    unit.missiles = _within(condition.missiles, unit.missiles, most, "missiles in store")
    _mark_troubles(unit, condition)
    if condition.assembly is not None:
        _mark_assembly(state, unit, condition.assembly)
    elif condition.unfinished and not kind.assembly:
        raise Illegal(
            'It has no printed time of assembly (rule 15.02.2). Give "assembly" in turns.'
        )
    elif condition.unfinished is not None:
        _mark_assembly(state, unit, kind.assembly * condition.unfinished)


def attach(state: State, unit: Unit, condition: Condition) -> None:
    """Set what ties the unit to another."""
    _carry(state, unit, condition)
    if condition.vulcan == NOBODY:
        unit.link = None
    elif condition.vulcan:
        link = Link(state.unit(condition.vulcan).id, condition.duckling)
        drones.check_link(state, unit, link)
        unit.link = link


def _carry(state: State, unit: Unit, condition: Condition) -> None:
    """A unit that stays aboard must still fit, since it may have grown."""
    named = condition.carrier or unit.carrier or NOBODY
    wanted = condition.berth if condition.carrier else condition.berth or unit.berth
    if named == NOBODY:
        if condition.berth:
            raise Illegal('A berth needs a carrier. Give "carrier" too, or leave "berth" out.')
        unit.carrier = unit.berth = None
    elif condition.carrier or condition.berth or unit.is_aboard:
        carrier = state.unit(named)
        is_hauled = carrier.carrier and carrier.id != unit.carrier
        if carrier.side is not unit.side or is_hauled or carrier is unit:
            raise Illegal(f"{carrier.id} is not a friendly unit on the ground.")
        if wanted is Berth.TOW:
            capacity.check_tow(state, carrier, unit)
            unit.berth = Berth.TOW
        else:
            wanted = None if wanted is Berth.SEAT else wanted
            unit.berth = capacity.berth_for(state, carrier, unit, wanted)
        unit.carrier = carrier.id
        state.put(unit, carrier.hex)


def _within(given: int | None, present: int, most: int, what: str) -> int:
    if given is not None and given > most:
        raise Illegal(f"It can have at most {most} {what}, not {given}.")
    return present if given is None else given


def _mark_troubles(unit: Unit, condition: Condition) -> None:
    if (condition.disabled and (unit.is_ogre or unit.is_infantry)) or (
        condition.crewless and not unit.is_armor
    ):
        raise Illegal("Only armor can be disabled or without a crew.")
    if condition.disabled is not None:
        unit.disabled, unit.bogged = int(condition.disabled), False
    if condition.stuck is not None:
        unit.stuck = condition.stuck
    if condition.crewless is not None:
        unit.crewless = condition.crewless
        unit.link = unit.link if unit.crewless or unit.is_sapper else None


def _mark_assembly(state: State, unit: Unit, turns: int) -> None:
    if not unit.is_ogre:
        raise Illegal("Only an Ogre is assembled (rule 15.02.2).")
    jobs = [job for job in state.jobs if (job.task, job.target) == (ASSEMBLE, unit.id)]
    state.jobs = tuple(job for job in state.jobs if job not in jobs)
    unit.unfinished = bool(turns)
    if turns:
        whole, crew = max(turns, unit.kind.assembly), jobs[0].crew if jobs else ()
        state.jobs += (Job(ASSEMBLE, unit.id, crew, whole * TURN, (whole - turns) * TURN),)
