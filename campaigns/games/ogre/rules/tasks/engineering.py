"""Entrenchments, roads, bridges, ramps, ridges and charges on Ogres (rules 15.03.5 to 15.03.8)."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from campaigns.core.errors import Illegal
from campaigns.core.names import counted
from campaigns.games.ogre.model.chart import Trait
from campaigns.games.ogre.model.ground import RIDGE, STREAM, Cut, Ground, Line
from campaigns.games.ogre.model.units import Unit
from campaigns.games.ogre.rules.combat import damage
from campaigns.games.ogre.rules.combat.cover import ENTRENCHED
from campaigns.games.ogre.rules.play import Play, faces
from campaigns.games.ogre.rules.tasks.crew import Crew, Plan, occupy, unfit
from campaigns.games.ogre.rules.tasks.kinds import SAPPERS, Rule, TargetWords, neighbours
from campaigns.games.ogre.view import View
from campaigns.wargame.combat import DIE

MOST_ENTRENCHED = 15
_SQUADS_SHELTERED = (1, 1, 1, 1, 2, 3)
_GRADING = 5
_CHARGE = 4


def entrench(crew: Crew) -> Plan:
    view, hex = crew.view, crew.hex
    if view.ground.terrain(hex) not in ENTRENCHED:
        raise Illegal("Entrenchments are dug in clear, forest or rubble (rule 15.03.5).")
    if hex in view.revetments:
        raise Illegal("Entrenchments may not be built within a revetment (rule 15.03.5).")
    if view.entrenchments.get(hex, 0) >= MOST_ENTRENCHED:
        raise Illegal(f"{hex} already shelters as many squads as a hex can hold.")

    def effect(play: Play) -> None:
        rolled = play.rolls(crew.dice)
        places = view.entrenchments.get(hex, 0) + _SQUADS_SHELTERED[max(rolled) - 1]
        play.state.entrenchments[hex] = places = min(MOST_ENTRENCHED, places)
        play.work(crew.lead, f"{crew.tries(f'entrench {hex}')}: {faces(rolled)}.")
        play.then(f"It now shelters {counted(places, 'squad')}.")

    outlook = f"best of {counted(crew.dice, 'die', 'dice')}: 1–4 shelters one squad, 5 two, 6 three"
    return Plan(f"entrench {hex}", outlook, effect)


def repair_road(crew: Crew) -> Plan:
    cut = check_cut(crew, Line.ROAD, "15.03.6")
    return _level(crew, f"repair the road in {crew.hex}", lambda it: it.with_cut(cut, False))


def check_cut(crew: Crew, line: Line, rule: str) -> Cut:
    ground, cut = crew.view.ground, Cut(crew.hex, line)
    if line not in ground.laid(crew.hex) or line in ground.lines(crew.hex):
        raise Illegal(f"{crew.hex} has no cut {line} (rule {rule}).")
    if line not in ground.with_cut(cut, False).lines(crew.hex):
        raise Illegal(
            f"The damage in {crew.hex} is too wide to repair (rule {rule}). Only a Vulcan clears"
            " a road, and only through a damaged town or forest (rule 15.04.3)."
        )
    return cut


def bridge(crew: Crew, across: str) -> Plan:
    ground, side = crew.view.ground, crew.hexside(across)
    if STREAM not in ground.map.between(*side) or side in ground.bridges:
        raise Illegal(f"There is no unbridged stream at {side} (rule 15.03.6).")
    what = f"bridge the stream at {side}"
    return _level(crew, what, lambda it: replace(it, spans=(*it.spans, side)))


def ramp(crew: Crew, across: str) -> Plan:
    ground, side = crew.view.ground, crew.hexside(across)
    if not ground.is_shore(*side) or side in ground.ramps:
        raise Illegal(f"{side} is not a shore without a ramp (rule 15.03.6).")
    what = f"build a GEV ramp at {side}"
    return _level(crew, what, lambda it: replace(it, ramps=(*it.ramps, side)))


def grade(crew: Crew, across: str) -> Plan:
    side = crew.hexside(across)
    if RIDGE not in crew.view.ground.map.between(*side):
        raise Illegal(f"There is no ridge at {side} (rule 15.03.7).")

    def success(play: Play) -> None:
        ground = play.state.ground
        play.state.ground = replace(ground, map=ground.map.with_border(RIDGE, side, False))

    return crew.attempt(f"grade the ridge at {side}", crew.dice, _GRADING, success)


def charge(crew: Crew, typed: str) -> Plan:
    ogre = crew.view.unit(typed)
    if not ogre.is_ogre or ogre.side is crew.lead.side or ogre.hex is None:
        raise Illegal(f"{ogre.id} is not an enemy Ogre on the map (rule 15.03.8).")
    guns = ogre.guns
    if crew.squads and (guns or ogre.hex != crew.hex):
        raise Illegal(
            "Engineers plant a charge from the hex of an Ogre that has lost all its weapons"
            " (rule 15.03.8)."
        )
    if ogre.hex.distance(crew.hex) > 1 or ogre.strength:
        raise Illegal(
            "A Vulcan or Heavy Drone plants a charge on an Ogre within one hex that has no weapons"
            " but AP guns (rule 15.03.8)."
        )
    if guns and not all(unit.has(Trait.VULCAN) or unit.link for unit in crew.members):
        raise Illegal("Against AP guns, a Heavy Drone needs a Vulcan's control (rule 15.03.8).")
    can_evade = bool(guns) and bool(ogre.speed) and not (ogre.stuck or ogre.unfinished)
    what, needed = f"blow up {ogre.id}", DIE if can_evade else _CHARGE
    return crew.attempt(what, crew.dice, needed, lambda play: damage.destroy(play, ogre))


def _level(crew: Crew, what: str, change: Callable[[Ground], Ground]) -> Plan:
    """Each squad needs a truck of supplies. Vulcans and Heavy Drones carry their own."""
    view = crew.view
    stack = view.stack(crew.hex, crew.lead.side)
    trucks = [it for it in stack if it.has(Trait.GEAR) and not unfit(view, it)][: crew.squads]
    if crew.squads and not trucks:
        raise Illegal(
            "Each squad needs a Supply Truck that spends the turn in its hex (rule 15.03.6)."
        )

    def success(play: Play) -> None:
        play.state.ground = change(play.state.ground)

    plan = crew.attempt(what, crew.dice - crew.squads + len(trucks), DIE, success)

    def effect(play: Play) -> None:
        occupy(trucks)
        plan.effect(play)

    return replace(plan, effect=effect)


def _enemy_ogres(view: View, unit: Unit) -> Iterable[TargetWords]:
    return [(enemy.id,) for enemy in view.fielded(unit.side.enemy) if enemy.is_ogre]


RULES = (
    Rule("entrench", "15.03.5", SAPPERS, entrench),
    Rule("repair-road", "15.03.6", SAPPERS, repair_road),
    Rule("bridge HEX", "15.03.6", SAPPERS, bridge, neighbours),
    Rule("ramp HEX", "15.03.6", SAPPERS, ramp, neighbours),
    Rule("grade HEX", "15.03.7", SAPPERS, grade, neighbours),
    Rule("charge OGRE", "15.03.8", SAPPERS, charge, _enemy_ogres, after_moving=True),
)
