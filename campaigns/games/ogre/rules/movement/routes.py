"""Where a unit may go: its allowance, the road bonus, and hexes that the enemy holds (rule 5)."""

from collections.abc import Container, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property, partial
from typing import NamedTuple

from campaigns.core.errors import Illegal
from campaigns.core.events import PUBLIC
from campaigns.core.names import counted
from campaigns.games.ogre.model.chart import Mover, Trait
from campaigns.games.ogre.model.state import Mine, Position, Stage
from campaigns.games.ogre.model.terrain import Halt, Stride, entering, going
from campaigns.games.ogre.model.units import Berth, Unit
from campaigns.games.ogre.rules import drones, mines
from campaigns.games.ogre.view import View, sight
from campaigns.wargame.hexes import Hex
from campaigns.wargame.paths import Step, reach

RAMS_A_TURN = 2
_TOWING_DRAG = {6: 1, 7: 1, 8: 2, 9: 3}
_MINE_RISK = 3
_ROAD_MINE_RISK = 6


class Contact(Enum):
    RAM = auto()
    TRAMPLE = auto()
    """An Ogre among infantry."""
    OVERRUN = auto()


class Spot(NamedTuple):
    hex: Hex | None
    on_road: bool
    """The unit has kept to the road so far in this phase."""
    sidestep: bool = False
    """It comes in across country, to pass a mine on the road."""


@dataclass(slots=True)
class Leg:
    hex: Hex
    cost: int
    halt: Halt | None
    by_line: bool
    on_road: bool
    contact: Contact | None
    mine: Mine | None

    @property
    def is_treacherous(self) -> bool:
        return self.halt in (Halt.DISABLE, Halt.STICK)

    @property
    def risk(self) -> int:
        blast = 0 if not self.mine else _ROAD_MINE_RISK if self.mine.on_road else _MINE_RISK
        return blast + self.is_treacherous


def allowance(state: Position, unit: Unit) -> int:
    if state.stage is Stage.SECOND_MOVE:
        return unit.kind.second_move
    return max(0, unit.speed - drag(state, unit))


def drag(state: Position, unit: Unit) -> int:
    """What towing takes from this turn's move, even if the load is let go on the way (15.04.8)."""
    if not unit.has(Trait.VULCAN):
        return 0
    towed = [it.kind.size for it in state.load(unit) if it.berth is Berth.TOW]
    return max(unit.activity.drag, sum(_TOWING_DRAG.get(size, 0) for size in towed))


def immobile(state: Position, unit: Unit) -> str | None:
    """Why the unit cannot move at all just now."""
    done = unit.activity
    if unit.carrier:
        return f"is {'towed' if unit.berth is Berth.TOW else 'carried'} by {unit.carrier}"
    if unit.unfinished:
        return "is not yet assembled (rule 15.02.2)"
    if unit.stuck:
        return "is stuck until a Vulcan frees it (rules 5 and 15.04.1)"
    if unit.is_disabled:
        idle = unit.crewless and not unit.link
        return (
            "has no crew and no Vulcan's control (rule 15.02.4)" if idle else "is disabled (rule 7)"
        )
    if state.stage is Stage.SECOND_MOVE and (done.grounded or not unit.kind.second_move):
        return "has no second move: that is for GEVs which kept to open ground (rule 4.02)"
    if not (points := allowance(state, unit)):
        return "has no movement points (rule 5)"
    if done.spent >= points + (not done.off_road):
        return "has spent its movement points (rule 5)"
    return "has finished its move (rule 5)" if done.stopped else None


class Legs:
    """One unit's moves from where it stands. Each `Leg` tells what its side knows of the risk."""

    def __init__(
        self, view: View, unit: Unit, use_lines: bool = True, victim: Unit | None = None
    ) -> None:
        self._view, self.unit, self._victim = view, unit, victim
        self._going = going(view.ground, unit.kind.mover, use_lines)
        self._allowance = allowance(view, unit)
        self._start = Spot(unit.hex, unit.hex is not None and not unit.activity.off_road)
        self._tows_a_sinker = unit.has(Trait.VULCAN) and any(
            it.berth is Berth.TOW and it.kind.mover not in (Mover.OGRE, Mover.GEV)
            for it in view.load(unit)
        )
        self._tether = drones.tether(view, unit)
        self._mined = {mine.hex for mine in view.mines}
        self._enemies: dict[Hex, list[Unit]] = {}
        for enemy in view.fielded(unit.side.enemy):
            if not enemy.has(Trait.CARGO):
                self._enemies.setdefault(enemy.at, []).append(enemy)

    @cached_property
    def ways(self) -> dict[Hex, tuple[Spot, ...]]:
        """The usual way to each hex in reach: the safest by public facts, since all will see it."""
        public = sight(self._view, PUBLIC) if self._mined else self._view
        return self._safest(public, may_sidestep=True)

    @property
    def first_steps(self) -> Iterator[Hex]:
        """The nearest of `ways`, for a unit that can move. These cost little to find."""
        hexes = (it.to.hex for it in self._steps(self._view, False, self._start, 0))
        return (hex for hex in hexes if hex and self._may_end_in(hex))

    def wary_path(self, hex: Hex) -> tuple[Hex, ...]:
        """The safest path that an order can spell out, on all that the side knows. May be empty."""
        way = self._safest(self._view, may_sidestep=False).get(hex, ())
        return tuple(spot.hex for spot in way if spot.hex)

    def way(self, hex: Hex) -> list[Leg]:
        """The legs of the usual way to a hex in reach."""
        spots = self.ways[hex]
        sidesteps = [spot.hex for spot in spots if spot.sidestep]
        return self._follow(tuple(spot.hex for spot in spots if spot.hex), sidesteps)

    def route(self, path: tuple[Hex, ...]) -> list[Leg]:
        """The legs of a full path, or of the usual way to a single hex."""
        unit = self.unit
        if reason := immobile(self._view, unit):
            raise Illegal(f"{unit.id} {reason}.")
        for hex in path:
            self._view.ground.map.require(hex)
        if unit.link and not self._may_end_in(path[-1]):
            vulcan = unit.link.vulcan
            raise Illegal(
                f"{unit.id} is a duckling, and must end each move within one hex of {vulcan}"
                f" (rule 15.02.5). Move {vulcan} first, or give {unit.id} a channel of its own as"
                " a turn begins."
            )
        if len(path) > 1 and path[0] == unit.hex:
            return self._follow(path[1:])
        if len(path) > 1:
            return self._follow(path)
        if path[0] not in self.ways and path[0] not in self._strides(unit.hex):
            raise Illegal(self._out_of_reach(path[0]))
        return self.way(path[0]) if path[0] in self.ways else self._follow(path)

    def _may_end_in(self, hex: Hex) -> bool:
        return self._tether is None or hex in self._tether

    def _follow(self, path: tuple[Hex, ...], sidesteps: Container[Hex | None] = ()) -> list[Leg]:
        unit, here, spent = self.unit, self._start, self.unit.activity.spent
        legs: list[Leg] = []
        for there in path:
            if legs and (legs[-1].halt or legs[-1].contact):
                why = (
                    "meets the enemy; go on with another move" if legs[-1].contact else "must stop"
                )
                raise Illegal(f"The path must end in {here.hex}, where {unit.id} {why} (rule 5).")
            if (stride := self._strides(here.hex).get(there)) is None:
                start = f"next to {here.hex}" if here.hex else "a hex by which it may enter"
                raise Illegal(f"{unit.id} cannot step to {there}, which is not {start} (rule 5).")
            if there in sidesteps:
                stride = self._across_country(here, there)
            leg = self._leg(self._view, here, there, stride, spent)
            if isinstance(leg, str):
                raise Illegal(f"{unit.id} cannot enter {there}: {leg}.")
            legs.append(leg)
            here, spent = Spot(there, leg.on_road), spent + leg.cost
        return legs

    def has_more(self, legs: list[Leg]) -> bool:
        """Whether the unit could go further after these."""
        spent = self.unit.activity.spent + sum(leg.cost for leg in legs)
        return not legs[-1].halt and spent < self._allowance + legs[-1].on_road

    def _strides(self, here: Hex | None) -> dict[Hex, Stride | str]:
        if here:
            return self._going[here]
        ground, army = self._view.ground, self._view.army(self.unit.side)
        return {
            hex: entering(ground, self.unit.kind.mover, hex) or f"the {ground.terrain(hex)}"
            for hex in ground.map.zone(army.enter or "")
        }

    def _across_country(self, here: Spot, there: Hex) -> Stride | str:
        assert here.hex
        return going(self._view.ground, self.unit.kind.mover, False)[here.hex][there]

    def _safest(self, known: View, may_sidestep: bool) -> dict[Hex, tuple[Spot, ...]]:
        if immobile(self._view, self.unit):
            return {}
        found: dict[Hex, tuple[Spot, ...]] = {}
        most = self._allowance + 1 - self.unit.activity.spent
        steps = partial(self._steps, known, may_sidestep)
        for spot, way in reach(self._start, most, steps).items():
            if spot.hex and spot.hex != self.unit.hex and spot.hex not in found:
                found[spot.hex] = way.path
        if self._tether is None:
            return found
        return {hex: way for hex, way in found.items() if hex in self._tether}

    def _steps(
        self, known: View, may_sidestep: bool, here: Spot, spent: float
    ) -> Iterator[Step[Spot]]:
        total = self.unit.activity.spent + int(spent)
        if total >= self._allowance + here.on_road:
            return
        for there, stride in self._strides(here.hex).items():
            if isinstance(leg := self._leg(known, here, there, stride, total), str):
                continue
            yield _step(leg)
            if may_sidestep and leg.mine and leg.mine.on_road:
                aside = self._leg(known, here, there, self._across_country(here, there), total)
                if not isinstance(aside, str):
                    yield _step(aside, sidestep=True)

    def _leg(
        self, known: View, here: Spot, there: Hex, stride: Stride | str, spent: int
    ) -> Leg | str:
        unit = self.unit
        if isinstance(stride, str):
            return f"{stride} bars it (rule 5)"
        if self._tows_a_sinker and self._view.ground.is_afloat(there):
            return "what it tows cannot go into the water (rule 5)"
        if stride.first_only and spent:
            return "it crosses a stream or shore only as the first step of a phase (rule 5)"
        contact = self._contact(there) if there in self._enemies else None
        if isinstance(contact, str):
            return contact
        on_road, mine = here.on_road and stride.keeps_bonus and not contact, None
        if there in self._mined:
            on_road &= not any(it.hex == there and it.found and it.on_road for it in known.mines)
            mine = mines.foreseen(known, unit, there, stride.by_line)
        cost = stride.cost if spent else min(stride.cost, self._allowance)
        if spent + cost > self._allowance + on_road:
            return f"that would take {spent + cost} movement points of {self._allowance} (rule 5)"
        halt = stride.halt
        if halt and unit.approach and unit.approach.hex == there:
            halt = Halt.STOP if self._view.moment.turn >= unit.approach.turn else halt
        return Leg(there, cost, halt, stride.by_line, on_road, contact, mine)

    def _contact(self, hex: Hex) -> Contact | str | None:
        unit, enemies = self.unit, self._enemies[hex]
        are_harmless = not any(enemy.guns and not enemy.unfinished for enemy in enemies)
        if self._view.options.overruns:
            if unit.has(Trait.ENGINEER) and all(it.is_ogre and not it.guns for it in enemies):
                return None
            if unit.guns or unit.is_ogre:
                return Contact.OVERRUN
            return "the enemy holds it, and it has no weapon to overrun with (rule 8)"
        if self._victim and self._victim.hex == hex and not self._victim.is_infantry:
            return Contact.RAM
        if unit.kind.mover is not Mover.OGRE:
            hint = "" if unit.is_infantry else '; to ram, say "ram TARGET with UNIT"'
            return None if are_harmless else f"the enemy holds it (rule 5){hint}"
        if all(enemy.is_infantry for enemy in enemies):
            return Contact.TRAMPLE
        if has_ram_for(unit, next_victim(enemies)):
            return Contact.RAM
        return None if are_harmless else "it may ram twice a turn, or one Ogre once (rule 6)"

    def _out_of_reach(self, hex: Hex) -> str:
        unit = self.unit
        if hex == unit.hex:
            return f"{unit.id} is in {hex} already."
        if hex in self._enemies and isinstance(reason := self._contact(hex), str):
            return f"{unit.id} cannot enter {hex}: {reason}."
        left = counted(max(0, self._allowance - unit.activity.spent), "movement point")
        refusal = f"{unit.id} has {left}, and no way to {hex} ({self._view.ground.terrain(hex)})"
        nearest = min(self.ways, key=hex.distance, default=None)
        return f"{refusal} (rule 5)." + (f" It can get as near as {nearest}." if nearest else "")


def _step(leg: Leg, sidestep: bool = False) -> Step[Spot]:
    stops = bool(leg.halt or leg.contact)
    return Step(Spot(leg.hex, leg.on_road, sidestep), leg.cost, leg.risk, stops)


def next_victim(enemies: list[Unit]) -> Unit:
    """What an Ogre rams in a hex, unless it is told: an Ogre, else the most valuable vehicle."""
    vehicles = (unit for unit in enemies if not unit.is_infantry)
    return max(vehicles, key=lambda unit: (unit.is_ogre, unit.worth))


def has_ram_for(unit: Unit, victim: Unit) -> bool:
    return unit.activity.rams + (RAMS_A_TURN if victim.is_ogre else 1) <= RAMS_A_TURN
