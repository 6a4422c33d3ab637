"""Defence strengths: infantry groups, terrain, entrenchments and revetments.

Rules 3.02, 7.14, 15.03.5 and 15.04.7.
"""

from dataclasses import dataclass

from campaigns.games.ogre.model.chart import GUNS, PLATOON, Mover, Side, Trait, Weapon
from campaigns.games.ogre.model.ground import Terrain
from campaigns.games.ogre.model.state import Position
from campaigns.games.ogre.model.units import Unit
from campaigns.wargame.hexes import Hex

_INFANTRY_COVER = {Terrain.TOWN: 3, Terrain.FOREST: 2, Terrain.SWAMP: 2, Terrain.RUBBLE: 2}
ENTRENCHED = {Terrain.CLEAR: 2, Terrain.FOREST: 3, Terrain.RUBBLE: 3}
TOWN_COVER = 2
SMALL_REVETMENT, LARGE_REVETMENT = 3, 5


@dataclass(frozen=True, slots=True)
class Squad:
    unit: Unit
    entrenched: bool = False


@dataclass(frozen=True, slots=True)
class Defence:
    strength: int
    notes: tuple[str, ...] = ()


def groups(state: Position, infantry: list[Unit]) -> list[list[Squad]]:
    """Counters of one side in one hex band together, in order, up to three squads to a group."""
    found: list[list[Squad]] = []
    dug_in = entrenched(state, infantry[0].at, infantry[0].side) if infantry else {}
    for unit in infantry:
        group = next((it for it in found if len(it) + unit.squads <= PLATOON), None)
        if group is None:
            found.append(group := [])
        group += [Squad(unit, number < dug_in.get(unit.id, 0)) for number in range(unit.squads)]
    return found


def entrenched(state: Position, hex: Hex, side: Side) -> dict[str, int]:
    """How many squads of each counter are in the entrenchments: by claim, then by the roster."""
    room, inside = state.entrenchments.get(hex, 0), {}
    if room and state.ground.terrain(hex) in ENTRENCHED:
        for unit in sorted(state.stack(hex, side), key=lambda it: -it.claim):
            if unit.is_infantry and room:
                inside[unit.id] = min(room, unit.squads)
                room -= inside[unit.id]
    return inside


def most_exposed(state: Position, infantry: list[Unit]) -> Unit:
    """Of one side's counters in a hex, the last that has a squad in the open; or else the last."""
    dug_in = entrenched(state, infantry[0].at, infantry[0].side)
    return ([it for it in infantry if it.squads > dug_in.get(it.id, 0)] or infantry)[-1]


def group_of(state: Position, unit: Unit) -> list[Squad]:
    """The squads that defend with this counter. In an overrun, only its most exposed one."""
    comrades = [other for other in state.stack(unit.at, unit.side) if other.is_infantry]
    group = next(it for it in groups(state, comrades) if any(squad.unit is unit for squad in it))
    return [squad for squad in group if squad.unit is unit][-1:] if state.overrun else group


def has_cover(state: Position, unit: Unit) -> bool:
    """In an overrun, only the defender has (rule 8)."""
    return not (state.overrun and unit.side is state.phasing)


def in_town(state: Position, unit: Unit) -> bool:
    return state.ground.terrain(unit.at) is Terrain.TOWN and has_cover(state, unit)


def group_defence(state: Position, group: list[Squad]) -> Defence:
    first = group[0].unit
    if not has_cover(state, first):
        return Defence(len(group))
    if first.is_aboard:
        if in_town(state, first):
            return Defence(len(group) * TOWN_COVER, (f"town ×{TOWN_COVER}",))
        return Defence(len(group))
    covers = [_cover(state, squad) for squad in group]
    notes = tuple(dict.fromkeys(f"{why} ×{times}" for times, why in covers if times > 1))
    defence = Defence(sum(times for times, _ in covers), notes)
    return _revetted(state, defence, [squad.unit for squad in group])


def unit_defence(
    state: Position, unit: Unit, weapon: Weapon | None = None, spillover: bool = False
) -> Defence:
    """Of a vehicle or post, or of one of an Ogre's weapons."""
    strength = GUNS[weapon].defence if weapon else unit.kind.defence
    if unit.has(Trait.CARGO):
        return Defence(0)
    if in_town(state, unit):
        note = f"town ×{TOWN_COVER}" if strength else "town: defence 1"
        defence = Defence(strength * TOWN_COVER or 1, (note,))
    else:
        defence = Defence(strength or int(spillover and unit.has(Trait.TRUCK)))
    return _revetted(state, defence, [unit]) if has_cover(state, unit) else defence


def sheltered(state: Position, hex: Hex) -> list[str]:
    """Who is in the hex's revetment: of those that fit, by claim, and then the most valuable."""
    room, inside = state.revetments.get(hex, 0), []
    for unit in sorted(state.stack(hex), key=lambda it: (-it.claim, -it.worth)) if room else ():
        size = unit.kind.size * unit.squads
        if size <= room and not unit.has(Trait.CARGO) and has_cover(state, unit):
            room -= size
            inside.append(unit.id)
    return inside


def _cover(state: Position, squad: Squad) -> tuple[int, str]:
    hex = squad.unit.at
    terrain = state.ground.terrain(hex)
    if squad.entrenched:
        return ENTRENCHED[terrain], "entrenched"
    if squad.unit.kind.mover is Mover.MARINE and state.ground.is_afloat(hex):
        return 2, "Marines in water"
    return _INFANTRY_COVER.get(terrain, 1), terrain


def _revetted(state: Position, defence: Defence, units: list[Unit]) -> Defence:
    inside = sheltered(state, units[0].at)
    if all(unit.id in inside for unit in units):
        return Defence(defence.strength + 1, (*defence.notes, "revetment +1"))
    return defence
