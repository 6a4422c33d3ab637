"""What can be fired at: `HT1`, `O1 treads`, `0507`, `0507 bridge` (rules 7, 13.01 and 13.02)."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto

from campaigns.core.errors import Illegal, Unreadable
from campaigns.core.names import find, fold, listing
from campaigns.games.ogre.model.chart import GUNS, Weapon
from campaigns.games.ogre.model.ground import Bridge, Terrain
from campaigns.games.ogre.model.state import Position
from campaigns.games.ogre.model.units import Unit
from campaigns.games.ogre.rules.combat.gunnery import has_dropped_out, read_weapon
from campaigns.games.ogre.view import View
from campaigns.wargame.hexes import Hex, Hexside, is_hex

TREADS = "treads"
BRIDGE = "bridge"


class Feature(StrEnum):
    ROAD = auto()
    RAIL = auto()
    REVETMENT = auto()
    ENTRENCHMENT = auto()


@dataclass(frozen=True, slots=True)
class AtUnit:
    unit: Unit
    weapon: Weapon | None = None
    """An Ogre's. With none, it is the Ogre's treads."""

    @property
    def hexes(self) -> tuple[Hex, ...]:
        return (self.unit.at,)

    def __str__(self) -> str:
        return f"{self.unit.id} {self.weapon or TREADS}" if self.unit.is_ogre else self.unit.id

    @property
    def title(self) -> str:
        if not self.unit.is_ogre:
            return f"{self.unit.name} in {self.unit.hex}"
        if self.weapon is None:
            return f"{self.unit.id} treads ({self.unit.treads} left)"
        return f"{self.unit.id} {GUNS[self.weapon].title} ({self.unit.weapons[self.weapon]} left)"


@dataclass(frozen=True, slots=True)
class AtHex:
    hex: Hex
    feature: Feature | None = None
    places: int | None = None
    """How many squads' entrenchments to fill in, if not all."""

    @property
    def hexes(self) -> tuple[Hex, ...]:
        return (self.hex,)

    def __str__(self) -> str:
        return " ".join(str(word) for word in (self.hex, self.feature, self.places) if word)

    @property
    def title(self) -> str:
        what = f"{self.places} of the entrenchments" if self.places else f"the {self.feature}"
        return f"{what} in {self.hex}" if self.feature else f"hex {self.hex}"


@dataclass(frozen=True, slots=True)
class AtBridge:
    bridge: Bridge

    @property
    def hexes(self) -> tuple[Hex, ...]:
        return self.bridge.hexes

    def __str__(self) -> str:
        return f"{self.bridge.at} {BRIDGE}"

    @property
    def title(self) -> str:
        return f"the bridge at {self.bridge.at}"


Target = AtUnit | AtHex | AtBridge


def read_target(view: View, text: str) -> Target:
    first, *rest = text.replace(".", " ").split() or [text]
    if not first[:1].isdigit():
        return _unit_target(view, view.unit(first), rest)
    if not is_hex(first):
        return _bridge(view, Hexside.parse(first))
    hex = view.ground.map.require(Hex.parse(first))
    if not rest:
        return AtHex(hex)
    feature = find(rest[0], [*Feature, BRIDGE], "target in a hex")
    if feature == Feature.ENTRENCHMENT and rest[1:] in ([str(n)] for n in range(1, 16)):
        return AtHex(hex, Feature.ENTRENCHMENT, int(rest[1]))
    if rest[1:]:
        raise Unreadable(f'Write this target as "{hex} {feature}".')
    return _bridge(view, hex) if feature == BRIDGE else AtHex(hex, Feature(feature))


def parts(unit: Unit) -> list[AtUnit]:
    if not unit.is_ogre:
        return [AtUnit(unit)]
    weapons = [AtUnit(unit, weapon) for weapon, count in unit.weapons.items() if count]
    return weapons + [AtUnit(unit)] * bool(unit.treads)


def enemy_targets(view: View) -> list[AtUnit]:
    fight = view.overrun
    return [
        part
        for unit in view.fielded(view.side.enemy)
        if not fight or (unit.hex == fight.hex and not has_dropped_out(view, unit))
        for part in parts(unit)
    ]


def ground_targets(view: View) -> Iterator[Target]:
    """Everything but units that fire could change."""
    if view.overrun:
        return
    ground = view.ground
    if view.options.bridge_damage:
        yield from map(AtBridge, ground.bridges.values())
    yield from (AtHex(hex, Feature.REVETMENT) for hex in sorted(view.revetments))
    for hex, places in sorted(view.entrenchments.items()):
        for some in (None, *range(1, places)):
            yield AtHex(hex, Feature.ENTRENCHMENT, some)
    if view.options.terrain_damage:
        held = {unit.at for unit in view.fielded(view.side.enemy)}
        for hex in ground.map:
            if is_breakable(view, hex) or hex in held:
                yield AtHex(hex)
                yield from (AtHex(hex, Feature(line)) for line in ground.lines(hex))


def is_breakable(state: Position, hex: Hex) -> bool:
    terrain = state.ground.terrain(hex)
    has_line = terrain is not Terrain.WATER and bool(state.ground.lines(hex))
    return has_line or terrain in (Terrain.TOWN, Terrain.FOREST)


def _unit_target(view: View, unit: Unit, rest: list[str]) -> AtUnit:
    if unit.side is view.seat:
        raise Illegal(f"{unit.id} is your own. Fire at the enemy (rule 7).")
    if unit.hex is None:
        raise Illegal(f"{unit.id} is not on the map.")
    if unit.is_aboard:
        raise Illegal(f"{unit.id} is aboard {unit.carrier}. Attack its carrier (rule 5.11).")
    if view.overrun and (unit.hex != view.overrun.hex or has_dropped_out(view, unit)):
        raise Illegal(f"{unit.id} is not in the overrun in {view.overrun.hex} (rule 8).")
    if not unit.is_ogre:
        if rest:
            raise Illegal(f'Only an Ogre has parts to aim at. Write "attack {unit.id} with ...".')
        return AtUnit(unit)
    weapon = None
    if rest and fold(" ".join(rest)) not in (TREADS, "tread"):
        weapon = read_weapon(" ".join(rest), unit.kind.weapons, f"part of {unit.id}")
    if not rest or AtUnit(unit, weapon) not in parts(unit):
        left = listing(map(str, parts(unit)), "or")
        raise Illegal(f"Fire at an Ogre names a part that it still has (rule 7): {left}.")
    return AtUnit(unit, weapon)


def _bridge(view: View, place: Hex | Hexside) -> AtBridge:
    bridges = view.ground.bridges
    there = [bridges[place]] if place in bridges else []
    there = there or [bridge for bridge in bridges.values() if place in bridge.hexes]
    if not there:
        raise Illegal(f"No bridge stands at {place} (rule 13.02).")
    if len(there) > 1:
        named = listing((f'"{AtBridge(bridge)}"' for bridge in there), "or")
        raise Illegal(f"More than one bridge lies in {place}. Write {named}.")
    return AtBridge(there[0])
