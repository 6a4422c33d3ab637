"""Timed work: assembly, winching, whole cargoes and repacking (rules 14.01, 15.02.2).

A job goes on by itself in each turn in which its crew stay put and do nothing else.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from math import ceil

from campaigns.core.errors import Illegal
from campaigns.core.names import counted, listing
from campaigns.games.ogre.model.chart import ARTILLERY_DRONE, PALLET, Trait
from campaigns.games.ogre.model.state import Job, Position
from campaigns.games.ogre.model.units import VULCAN_BERTHS, Berth, Unit
from campaigns.games.ogre.rules import artillery_drone
from campaigns.games.ogre.rules.movement import capacity
from campaigns.games.ogre.rules.play import Play
from campaigns.games.ogre.rules.tasks import cargo
from campaigns.games.ogre.rules.tasks.crew import Crew, Plan, arms, occupy, unfit
from campaigns.games.ogre.rules.tasks.kinds import MACHINES, Rule, Workers, comrades, unhandy
from campaigns.wargame.play import Fact

TURN = 6
"""The work of two arms in one turn. A third arm saves a third of the time, and a fourth, half."""
ASSEMBLE = "assemble"
_WORK_OF_ARMS = (0, 3, TURN, 9, 12)
_HEAVY_LIFTING = 6
_REPACKING = 3
_PACKERS = Workers("engineers and Vulcans", lambda it: it.is_sapper and not it.has(Trait.DRONE))


def assemble(crew: Crew, typed: str) -> Plan:
    crew.vulcan("15.02.2")
    ogre = crew.patient(typed)
    if not ogre.unfinished:
        raise Illegal(f"{ogre.id} is not an Ogre that waits to be assembled (rule 15.02.2).")
    return _plan(crew, Job(ASSEMBLE, ogre.id, (), ogre.kind.assembly * TURN))


def winch(crew: Crew, typed: str) -> Plan:
    vulcan, unit = crew.vulcan("15.02.2"), cargo.loose(crew, typed)
    is_begun = any(job.task == "winch" and job.target == unit.id for job in crew.view.jobs)
    if not unit.is_armor or not (unit.is_disabled or is_begun):
        raise Illegal(f'{unit.id} is not damaged armor. Use "task load" (rule 15.02.2).')
    capacity.berth_for(crew.view, vulcan, unit, Berth.DECK)
    return _plan(crew, Job("winch", unit.id, (), _HEAVY_LIFTING * TURN))


def unload_all(crew: Crew, typed: str) -> Plan:
    vulcan, berth = crew.vulcan("15.02.2"), cargo.read_berth(typed)
    if not _palleted(crew.view, vulcan, berth) or crew.view.ground.is_afloat(crew.hex):
        raise Illegal(f"{vulcan.id} must be on land, with pallets in its {berth} (rule 15.02.2).")
    return _plan(crew, Job("unload-all", vulcan.id, (), _HEAVY_LIFTING * TURN, berth=berth))


def load_all(crew: Crew, typed: str) -> Plan:
    vulcan, berth = crew.vulcan("15.02.2"), cargo.read_berth(typed)
    if not (waiting := _palleted(crew.view, vulcan, None)):
        raise Illegal(f"You have no pallets on the ground in {crew.hex} (rule 15.02.2).")
    capacity.berth_for(crew.view, vulcan, waiting[0], berth)
    return _plan(crew, Job("load-all", vulcan.id, (), _HEAVY_LIFTING * TURN, berth=berth))


def repack(crew: Crew, typed: str) -> Plan:
    drone = crew.patient(typed)
    if drone.type != ARTILLERY_DRONE or drone.activity.fired:
        raise Illegal(f"{drone.id} is not an artillery drone that has held its fire (rule 14.01).")
    return _plan(crew, Job("repack", drone.id, (), _REPACKING * TURN))


def carry_on(play: Play) -> None:
    """As a fire phase ends, crews that have done nothing else put in their turn's work."""
    state = play.state
    for job in state.jobs:
        target = state.units.get(job.target)
        if not target or target.side is not state.phasing or _what(job) in state.attempts:
            continue
        present = [it for id in job.crew if (it := state.units.get(id)) and it.hex == target.hex]
        able = [it for it in present if not (unfit(state, it) or unhandy(state, it, MACHINES))]
        if job.task != ASSEMBLE and (not present or target.activity.moved or target.carrier):
            state.jobs = tuple(it for it in state.jobs if it is not job)
            play.work(target, f"The work to {_what(job)} is given up.")
        elif _pace(job, able) and (target in able or not target.activity.fired):
            occupy(able)
            _work(play, job, able)


def progress(job: Job) -> str:
    by = f", by {listing(job.crew)}" if job.crew else ""
    return f"{_what(job)}{by}: {job.done / TURN:g} of {job.needed // TURN} turns' work done"


def _what(job: Job) -> str:
    if job.berth:
        return f"{job.task.removesuffix('-all')} {job.target}'s {job.berth}"
    return f"{job.task} {job.target}"


def _pace(job: Job, crew: Sequence[Unit]) -> int:
    has_vulcan = any(unit.has(Trait.VULCAN) for unit in crew)
    if job.task == "repack":
        return job.needed if has_vulcan else TURN * bool(crew)
    return _WORK_OF_ARMS[min(sum(map(arms, crew)), len(_WORK_OF_ARMS) - 1)] * has_vulcan


def _plan(crew: Crew, new: Job) -> Plan:
    begun = next((job for job in crew.view.jobs if _what(job) == _what(new)), new)
    job = replace(begun, crew=tuple(unit.id for unit in crew.members))
    turns = max(1, ceil((job.needed - job.done) / _pace(job, crew.members)))
    outlook = f"{counted(turns, 'turn')}; it goes on while the crew do nothing else"
    return Plan(_what(job), outlook, lambda play: _work(play, job, crew.members))


def _work(play: Play, job: Job, crew: Sequence[Unit]) -> None:
    state, pace = play.state, _pace(job, crew)
    others = tuple(it for it in state.jobs if _what(it) != _what(job))
    job = replace(job, done=job.done + pace)
    if job.task == "repack":
        occupy([state.units[job.target]])
    if job.done < job.needed:
        state.jobs = (*others, job)
        left = counted(ceil((job.needed - job.done) / pace), "more turn")
        text = f"{listing(it.id for it in crew)} at work to {_what(job)}: {left}."
        play.say(Fact.WORK, text, state.phasing)
    else:
        state.jobs = others
        vulcan = next((unit for unit in crew if unit.has(Trait.VULCAN)), None)
        _complete(play, job, state.units[job.target], vulcan)


def _complete(play: Play, job: Job, target: Unit, vulcan: Unit | None) -> None:
    state, to_load, berth = play.state, [target], job.berth
    if job.task == ASSEMBLE:
        target.unfinished, to_load = False, []
        occupy([target])
        play.work(target, f"{target.name} is assembled in {target.hex}.", notable=True)
    elif job.task == "repack":
        artillery_drone.convert(state, target, PALLET)
        target.activity.dismounted = not vulcan
        play.work(target, f"{target.id} is back on its pallet.")
    elif job.task == "unload-all":
        to_load = []
        for pallet in _palleted(state, target, berth):
            cargo.put_down(play, pallet)
    elif job.task == "load-all":
        to_load = _palleted(state, target, None)
    for unit in to_load if vulcan else ():
        # What does not fit stays on the ground.
        with suppress(Illegal):
            assert vulcan
            cargo.stow(play, unit, vulcan, capacity.berth_for(state, vulcan, unit, berth))


def _palleted(state: Position, vulcan: Unit, berth: Berth | None) -> list[Unit]:
    """The cargo in one of a Vulcan's berths or, with none, on the ground beside it."""
    units = state.load(vulcan) if berth else state.stack(vulcan.at, vulcan.side)
    return [unit for unit in units if unit.has(Trait.CARGO) and unit.berth is berth]


RULES = (
    Rule("repack DRONE", "14.01", _PACKERS, repack, comrades, is_solo=True),
    Rule("assemble OGRE", "15.02.2", MACHINES, assemble, comrades),
    Rule("winch UNIT", "15.02.2", MACHINES, winch, comrades),
    Rule("load-all hold|deck", "15.02.2", MACHINES, load_all, lambda *_: zip(VULCAN_BERTHS)),
    Rule("unload-all hold|deck", "15.02.2", MACHINES, unload_all, lambda *_: zip(VULCAN_BERTHS)),
)
