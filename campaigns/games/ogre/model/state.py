"""The position: what everyone knows of it, and the whole truth."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum, auto

from campaigns.core.errors import Illegal
from campaigns.core.names import find
from campaigns.core.rules import Result
from campaigns.games.ogre.model.chart import Mover, Side, Trait
from campaigns.games.ogre.model.ground import Ground
from campaigns.games.ogre.model.terms import Army, Options, Terms
from campaigns.games.ogre.model.units import Berth, Unit
from campaigns.wargame.hexes import Hex
from campaigns.wargame.phases import Moment
from campaigns.wargame.traces import Trace
from campaigns.wargame.units import MAX_UNITS, free_id


class Stage(StrEnum):
    SETUP = auto()
    MOVE = auto()
    FIRE = auto()
    SECOND_MOVE = "second-move"


MOVING = (Stage.MOVE, Stage.SECOND_MOVE)
STAGE_TITLES = {
    Stage.SETUP: "set-up",
    Stage.MOVE: "movement phase",
    Stage.FIRE: "fire phase",
    Stage.SECOND_MOVE: "second GEV move",
}


class Policy(StrEnum):
    """When the referee fights a side's overruns for it."""

    ASK = auto()
    DEFEND = auto()
    AUTO = auto()


class Riders(StrEnum):
    """What a side's mounted infantry do when an overrun begins."""

    DISMOUNT = auto()
    STAY = auto()


class Idle(StrEnum):
    """What becomes of a phase that only its own side knows to be empty."""

    ASK = auto()
    PASS = auto()


@dataclass(frozen=True, slots=True, order=True)
class Mine:
    hex: Hex
    side: Side
    on_road: bool = False
    found: bool = False
    armed: bool = True


@dataclass(frozen=True, slots=True, order=True)
class HiddenPallet:
    hex: Hex
    side: Side
    id: str = ""
    """The id that it takes when it is found, if that is still free."""


@dataclass(frozen=True, slots=True)
class Reserve:
    """What only its own side knows, apart from what is hidden on the map."""

    mines: int = 0
    pallets: int = 0
    policy: Policy = Policy.DEFEND
    riders: Riders = Riders.DISMOUNT
    idle: Idle = Idle.ASK


@dataclass(frozen=True, slots=True)
class Job:
    """Work that takes more than one turn."""

    task: str
    target: str
    crew: tuple[str, ...]
    needed: int
    """In sixths of a turn, as is `done`."""
    done: int = 0
    berth: Berth | None = None


@dataclass(frozen=True, slots=True)
class Overrun:
    hex: Hex
    firing: Side
    round: int = 1
    """Each side's fire is a round, so the defender has the odd ones."""
    quiet: int = 1
    """The rounds in a row, with this one, in which nobody has fired."""
    exposed: tuple[str, ...] = ()
    """An Ogre's id for each enemy round that has begun while it had no usable weapon."""
    rammers: tuple[str, ...] = ()
    guided: tuple[str, ...] = ()
    """Ducklings under active control."""
    automatic: tuple[Side, ...] = ()


@dataclass(slots=True)
class Position:
    """What a state and a view have in common. A rule that only reads can take either."""

    terms: Terms
    ground: Ground
    moment: Moment
    units: dict[str, Unit] = field(default_factory=dict)
    departed: dict[str, Unit] = field(default_factory=dict)
    losses: dict[Side, int] = field(default_factory=lambda: dict.fromkeys(Side, 0))
    """The victory points of what each side has had destroyed."""
    entrenchments: dict[Hex, int] = field(default_factory=dict)
    revetments: dict[Hex, int] = field(default_factory=dict)
    jobs: tuple[Job, ...] = ()
    attempts: tuple[str, ...] = ()
    """The tasks tried in this player-turn."""
    is_recovery_over: bool = False
    """Something has moved in this player-turn."""
    overrun: Overrun | None = None
    traces: list[Trace] = field(default_factory=list)
    traces_are_old: bool = False
    result: Result | None = None
    has_secrets: bool = False
    """Whether mines or pallets may be hidden. It is public, and stays so when all are gone."""
    mines: tuple[Mine, ...] = ()
    """In a view, only those that the viewer knows of."""

    @property
    def now(self) -> Moment:
        return self.moment

    @property
    def options(self) -> Options:
        return self.terms.options

    @property
    def stage(self) -> Stage:
        return Stage(self.moment.phase)

    @property
    def phasing(self) -> Side:
        return Side(self.moment.side)

    @property
    def acting(self) -> Side:
        return self.overrun.firing if self.overrun else self.phasing

    def army(self, side: Side) -> Army:
        return self.terms.armies[side]

    def force(self, side: Side) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.side is side]

    def fielded(self, side: Side) -> Iterator[Unit]:
        """The side's units that stand on the map."""
        return (it for it in self.units.values() if it.side is side and it.hex and not it.is_aboard)

    def stack(self, hex: Hex, side: Side | None = None) -> list[Unit]:
        """The units that stand in a hex."""
        return [
            unit
            for unit in self.units.values()
            if unit.hex == hex and not unit.is_aboard and (side is None or unit.side is side)
        ]

    def load(self, carrier: Unit) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.carrier == carrier.id]

    def riders(self, carrier: Unit) -> list[Unit]:
        """The infantry who share a vehicle's fate."""
        load = self.load(carrier) if carrier.kind.seats else []
        return [unit for unit in load if unit.is_infantry and unit.berth is Berth.SEAT]

    def combatants(self, hex: Hex, side: Side | None = None) -> list[Unit]:
        """The units that stand in a hex, other than cargo."""
        return [unit for unit in self.stack(hex, side) if not unit.has(Trait.CARGO)]

    def is_submerged(self, unit: Unit) -> bool:
        return unit.kind.mover is Mover.OGRE and bool(unit.hex and self.ground.is_afloat(unit.hex))

    def unit(self, typed: str) -> Unit:
        return self.units.get(typed) or self.units[find(typed, self.units, "unit")]

    def new_id(self, type: str) -> str:
        if len(self.units) >= MAX_UNITS:
            raise Illegal(f"A game may have {MAX_UNITS} counters.")
        named = (objective.unit or "" for objective in self.terms.victory.objectives)
        return free_id(self.terms.kind(type).prefix, [*self.units, *self.departed, *named])

    def add(self, type: str, side: Side, hex: Hex | None, id: str = "") -> Unit:
        """Bring in a new and undamaged unit."""
        kind = self.terms.kind(type)
        unit = Unit(id or self.new_id(type), type, side, hex, weapons=dict(kind.armament))
        unit.treads, unit.missiles = kind.treads, kind.missiles
        unit.variant = self.terms.variants.get(type)
        self.units[unit.id] = unit
        return unit

    def put(self, unit: Unit, hex: Hex | None) -> None:
        """Move a unit with all that it carries."""
        unit.hex, unit.claim = hex, 0
        for carried in self.load(unit):
            self.put(carried, hex)


@dataclass(slots=True)
class State(Position):
    pallets: tuple[HiddenPallet, ...] = ()
    reserves: dict[Side, Reserve] = field(default_factory=dict)
