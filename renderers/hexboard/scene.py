"""What a hex board shows. A game's renderer builds a `Scene` from its view."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from campaigns.wargame.hexes import Hex, Hexside
from campaigns.wargame.maps import HexMap
from campaigns.wargame.screens.markup import Markup
from campaigns.wargame.traces import Trace
from renderers.hexboard.look import Livery, Look


@dataclass(frozen=True, slots=True)
class Army:
    side: str
    title: str
    note: str = ""
    """Follows the title in the legend, such as "12 units"."""


@dataclass(frozen=True, slots=True)
class Counter:
    hex: Hex
    side: str
    symbol: str = ""
    """One of the look's symbols. Without one the counter is face-down, and shows only its back."""
    id: str = ""
    strength: str = ""
    """Such as "25-6-2"."""
    concealed: bool = False
    """The viewer sees it, but the enemy does not."""
    underground: bool = False
    spent: bool = False
    """It has acted in this phase, and is drawn greyer."""
    badges: tuple[str, ...] = ()
    """Among the look's badges."""
    cargo: tuple[str, ...] = ()
    """The symbol of each thing carried, or "" for one that the viewer cannot name."""


@dataclass(frozen=True, slots=True)
class Marker:
    at: Hex | Hexside
    kind: str
    """One of the look's markers."""
    label: str = ""
    """Written beside it, such as a town's name."""

    @property
    def hex(self) -> Hex:
        return self.at.first if isinstance(self.at, Hexside) else self.at


@dataclass(frozen=True, slots=True)
class Area:
    """An outlined part of the map, such as a set-up zone."""

    title: str
    hexes: tuple[Hex, ...]


@dataclass(frozen=True, slots=True)
class Row:
    """A line of a panel. With a `total`, it has that many boxes, of which `left` are whole."""

    label: str
    value: str = ""
    left: int = 0
    total: int = 0


@dataclass(frozen=True, slots=True)
class Panel:
    """A card under the map, such as an Ogre's record sheet or the units yet to arrive."""

    title: str
    rows: tuple[Row, ...]
    side: str | None = None
    symbol: str = ""
    hex: Hex | None = None
    """Where its unit stands."""


class Forces(NamedTuple):
    """All that it takes to draw a counter of either side."""

    look: Look
    first_side: str

    def livery(self, side: str) -> Livery:
        return self.look.liveries[0 if side == self.first_side else 1]


class Purpose(Enum):
    """What a picture is for, which decides what goes under its map."""

    POSITION = auto()
    CHOICE = auto()
    SURVEY = auto()


@dataclass(frozen=True, slots=True)
class Scene:
    """The legend and the alt text are made from what the scene holds."""

    look: Look
    map: HexMap
    armies: tuple[Army, Army]
    """In the order of the seats, which sets each side's colour and shape."""
    title: str
    subtitle: str = ""
    """Whose phase it is, and whose eyes the picture is for."""
    corner: str = ""
    """Such as "Turn 3"."""
    counters: Sequence[Counter] = ()
    """Within a hex, the first is on top."""
    markers: Sequence[Marker] = ()
    areas: Sequence[Area] = ()
    traces: Sequence[Trace] = ()
    """Oldest first."""
    selected: Sequence[Hex] = ()
    reach: Sequence[Hex] = ()
    risky: Sequence[Hex] = ()
    """In reach, but at a risk."""
    targets: Sequence[Hex] = ()
    panels: Sequence[Panel] = ()
    strengths: str = ""
    """What the figures on a counter mean, such as "strength-range-move"."""
    notes: Sequence[str] = ()
    """More for the legend."""
    focus: Hex | None = None
    """A stack here is the first to be spread out under the map."""
    markup: Markup = field(default_factory=Markup)
    purpose: Purpose = Purpose.POSITION
    """The board sets these two from the subject."""

    @property
    def forces(self) -> Forces:
        return Forces(self.look, self.armies[0].side)

    @property
    def destinations(self) -> list[Hex]:
        return [*self.reach, *self.risky]

    @property
    def landmarks(self) -> Sequence[Hex]:
        return self.map.having(*(kind for kind, it in self.look.terrain.items() if it.landmark))
