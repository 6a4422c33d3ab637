"""The whole position, secrets and all. Only `view.py` decides who may see what."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum, auto
from fractions import Fraction
from typing import Final, Literal

from campaigns.core.rules import Result
from campaigns.games.ice_war.model.chart import Kind, Side
from campaigns.games.ice_war.model.doctrine import Doctrine, Topic
from campaigns.games.ice_war.model.terms import Terms
from campaigns.wargame.hexes import Hex
from campaigns.wargame.maps import HexMap
from campaigns.wargame.phases import Moment, Phase, TurnSequence
from campaigns.wargame.traces import Trace


class Stage(StrEnum):
    PREPARE = auto()
    MISSILE = auto()
    SEARCH = auto()
    REINFORCE = auto()
    MOVE = auto()
    FIRE = auto()


PREPARATION = Moment(0, "", Stage.PREPARE.value)
SEQUENCE = TurnSequence(
    Phase(Side.ESA, Stage.MISSILE, "ESA Missile Phase"),
    Phase(Side.ESA, Stage.MOVE, "ESA Movement Phase"),
    Phase(Side.ESA, Stage.FIRE, "ESA Combat Phase"),
    Phase(Side.US, Stage.MISSILE, "US Missile Phase"),
    Phase(Side.US, Stage.SEARCH, "US Satellite Search Phase"),
    Phase(Side.US, Stage.REINFORCE, "US Reinforcement Phase"),
    Phase(Side.US, Stage.MOVE, "US Movement Phase"),
    Phase(Side.US, Stage.FIRE, "US Combat Phase"),
)


@dataclass(frozen=True, slots=True)
class Targeting:
    """A launch that is ordered, but not yet announced."""

    missile: Kind
    targets: tuple[Hex, ...]


@dataclass(frozen=True, slots=True)
class Activity:
    """What a unit has done in its side's current player-turn."""

    moved: int = 0
    stopped: bool = False
    """By a zone of control."""
    boarded: bool = False
    unloaded: bool = False
    delayed: bool = False
    """It arrived on a reinforcement roll of 3."""
    attacked: bool = False
    searched: bool = False
    aim: Targeting | None = None
    began_clear: bool = False
    """It was not beside the ESA as its Movement Phase opened (20.1)."""


IDLE = Activity()


@dataclass(slots=True)
class Unit:
    id: str
    side: Side
    type: Kind
    hex: Hex | None = None
    """None in orbit, aboard a transport, or before it is placed, enters or arrives."""
    alias: str = ""
    """The private name it was bought under, which is its `id` until the enemy sees it."""
    hidden: bool = False
    """For the ESA, in the hidden stack. For the US, face-down."""
    reinforcement: bool = False
    counted: bool = False
    """Towards the release of reinforcements (17.3)."""
    cargo: "Unit | None" = None
    cargo_seen: bool = False
    missiles: dict[Kind, int] = field(default_factory=dict)
    activity: Activity = IDLE


@dataclass(frozen=True, slots=True)
class Loss:
    id: str
    side: Side
    type: Kind


@dataclass(frozen=True, slots=True)
class Clue:
    """Where the hidden stack was when it last gave itself away (13.3, 13.4)."""

    hex: Hex
    turn: int


@dataclass(frozen=True, slots=True)
class Question:
    """A choice that the game is waiting for. All of it is public."""

    topic: Topic
    side: Side
    units: tuple[str, ...] = ()
    """Those that an exchange may take, or the VERTOL."""
    strength: int = 0
    """What an exchange must take."""
    hexes: tuple[Hex, ...] = ()
    """The target of each warhead."""


@dataclass(frozen=True, slots=True)
class Clash:
    """An attack that is declared, and still to be rolled."""

    hex: Hex
    attackers: tuple[str, ...]
    defenders: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Melting:
    """The conversion roll that follows all the attacks on a hex, at their total strength."""

    hex: Hex
    strength: int


@dataclass(frozen=True, slots=True)
class Flight:
    """The rest of a VERTOL's move, should the ESA spare it."""

    vertol: str
    path: tuple[Hex, ...]


END_PHASE: Final = "end-phase"
Task = Question | Clash | Melting | Flight | Literal["end-phase"]
"""Stored tasks are told apart by their keys."""


@dataclass(slots=True)
class State:
    terms: Terms
    map: HexMap
    now: Moment = PREPARATION
    staged: bool = False
    """The scenario placed the forces, so nothing was bought in secret."""
    units: list[Unit] = field(default_factory=list)
    """All but passengers, which their transports hold."""
    preparing: list[Side] = field(default_factory=list)
    doctrines: dict[Side, Doctrine] = field(default_factory=lambda: dict.fromkeys(Side, Doctrine()))
    losses: list[Loss] = field(default_factory=list)
    located: int = 0
    """How many ESA units have counted towards the release of reinforcements."""
    reinforcements_rolled: bool = False
    unseen_points: Fraction | None = None
    """The most that the US can have spent on what nobody else has seen, if that can be told."""
    clue: Clue | None = None
    trail: list[Hex] = field(default_factory=list)
    """The hidden stack's latest move."""
    traces: list[Trace] = field(default_factory=list)
    traces_are_old: bool = False
    """They are from an earlier player-turn, and give way to the first new one."""
    searched: list[Hex] = field(default_factory=list)
    contested: list[Hex] = field(default_factory=list)
    """Hexes attacked or emptied in this Combat Phase."""
    agenda: list[Task] = field(default_factory=list)
    result: Result | None = None

    @property
    def question(self) -> Question | None:
        return self.agenda[0] if self.agenda and isinstance(self.agenda[0], Question) else None

    def everyone(self) -> Iterator[Unit]:
        for unit in self.units:
            yield unit
            if unit.cargo:
                yield unit.cargo

    def unit(self, id: str) -> Unit:
        return next(unit for unit in self.everyone() if unit.id == id)

    def army(self, side: Side) -> list[Unit]:
        return [unit for unit in self.units if unit.side is side]

    def having(self, type: Kind) -> list[Unit]:
        return [unit for unit in self.units if unit.type is type]

    def at(self, hex: Hex) -> list[Unit]:
        return [unit for unit in self.units if unit.hex == hex]

    def near(self, hex: Hex, side: Side, radius: int = 1) -> list[Unit]:
        return [unit for unit in self.army(side) if unit.hex and unit.hex.distance(hex) <= radius]

    def remove(self, unit: Unit) -> None:
        self.units = [other for other in self.units if other is not unit]

    @property
    def stack(self) -> list[Unit]:
        """The hidden ESA units, which share the Command Sled's hex."""
        return [unit for unit in self.units if unit.hidden and unit.side is Side.ESA]

    @property
    def stack_hex(self) -> Hex | None:
        return next((unit.hex for unit in self.stack), None)
