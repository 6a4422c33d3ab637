"""All that is true of one game, secrets included."""

from dataclasses import dataclass, field

from campaigns.core.rules import Result
from campaigns.games.olympica.model.agenda import Question, Task
from campaigns.games.olympica.model.pieces import Counter, Drop, Kind, Side, Spot, Tunnel, Unit
from campaigns.games.olympica.model.terms import Standing, Terms
from campaigns.wargame.hexes import Hex
from campaigns.wargame.maps import HexMap
from campaigns.wargame.phases import Moment
from campaigns.wargame.traces import Trace


@dataclass(frozen=True, slots=True)
class Progress:
    """What has been done in this phase. All of it is public."""

    compelled: bool = False
    entered: tuple[str, ...] = ()
    last_mover: str = ""
    drilled: tuple[str, ...] = ()


@dataclass(slots=True)
class State:
    terms: Terms
    ground: HexMap
    now: Moment
    seed: int
    """Secret. Suggested set-ups are drawn from it."""
    standing: dict[Side, Standing]
    fixed_tunnels: dict[Hex, Tunnel]
    """The scenario's own, which everyone knows before the Web has set up."""
    tunnels: dict[Hex, Tunnel]
    units: dict[str, Unit] = field(default_factory=dict)
    reserve: list[Counter] = field(default_factory=list)
    """Yet to be set up or dropped; and fallen Web Infantry, which may return."""
    tunnels_dug: int = 0
    extra_tunnels: int = 0
    """Gained by substitution, or if negative given up."""
    listed_force: dict[Kind, int] = field(default_factory=dict)
    """The scenario's forces, which a substitution starts from."""
    suggestions: int = 0
    drops: list[Drop] = field(default_factory=list)
    """Declared in this phase, and still in the air."""
    progress: Progress = field(default_factory=Progress)
    agenda: list[Task] = field(default_factory=list)
    """Between orders it is empty, or begins with a question."""
    reached: bool = False
    """A U.N. unit has stacked with the Generator."""
    disabled: bool = False
    """The Web of Compulsion is broken (19.3)."""
    standing_by: tuple[str, ...] = ()
    """Lifters that may evacuate the Generator, which was held as this U.N. turn began (18.4)."""
    traces: list[Trace] = field(default_factory=list)
    traces_are_old: bool = False
    """They show the other side's turn, and make way for the first of this one."""
    result: Result | None = None

    @property
    def question(self) -> Question | None:
        first = self.agenda[0] if self.agenda else None
        return first if isinstance(first, Question) else None

    @property
    def acting(self) -> Side:
        return self.question.side if self.question else Side(self.now.side)

    def at(self, spot: Spot) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.spot == spot]

    def put(self, unit: Unit) -> Unit:
        self.units[unit.id] = unit
        return unit

    def take_from_reserve(self, id: str) -> Counter:
        counter = next(counter for counter in self.reserve if counter.id == id)
        self.reserve.remove(counter)
        return counter
