"""What one viewer knows. Orders are checked against this, so no refusal can leak a secret."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from campaigns.core.errors import Illegal
from campaigns.core.events import ALL_SEEING, Viewer
from campaigns.core.names import find, fold
from campaigns.core.rules import Result
from campaigns.games.ice_war.model.chart import Kind, Side, Spec
from campaigns.games.ice_war.model.doctrine import Doctrine, Topic
from campaigns.games.ice_war.model.state import (
    IDLE,
    SEQUENCE,
    Activity,
    Clue,
    Loss,
    Question,
    Stage,
    State,
    Unit,
)
from campaigns.games.ice_war.model.terms import LEARNING_STACK, Terms
from campaigns.wargame.hexes import Hex
from campaigns.wargame.maps import HexMap
from campaigns.wargame.phases import Moment
from campaigns.wargame.secrets import Unknown, knows, unknowns
from campaigns.wargame.traces import Trace
from campaigns.wargame.units import id_order

RELEASE_AT = 3


@dataclass(slots=True)
class Piece:
    """A unit as the viewer knows it. The fields are those of `Unit`."""

    id: str
    side: Side
    type: Kind
    hex: Hex | None
    aboard: str | None = None
    cargo: str | None = None
    alias: str = ""
    hidden: bool = False
    reinforcement: bool = False
    missiles: dict[Kind, int] = field(default_factory=dict)
    activity: Activity = IDLE

    @property
    def stock(self) -> int:
        """Its missiles of all types."""
        return sum(self.missiles.values())

    @property
    def leads_stack(self) -> bool:
        return self.hidden and self.type is Kind.COMMAND_SLED


@dataclass(frozen=True)
class View:
    seat: Side | None
    all_seeing: bool
    terms: Terms
    map: HexMap
    now: Moment
    staged: bool
    acting: tuple[Side, ...]
    units: dict[str, Piece]
    face_down: tuple[Unknown, ...]
    """The US counters whose types the viewer does not know."""
    raid_hidden: bool
    in_command: bool
    released: bool
    reinforcements: int | None
    """How many are still to come, once the viewer may know (17.5)."""
    losses: tuple[Loss, ...]
    clue: Clue | None
    trail: tuple[Hex, ...]
    traces: tuple[Trace, ...]
    searched: tuple[Hex, ...]
    contested: tuple[Hex, ...]
    question: Question | None
    doctrine: Doctrine | None
    result: Result | None

    @property
    def side(self) -> Side:
        """The seat, in code that only a seat's view reaches."""
        assert self.seat
        return self.seat

    @property
    def stage(self) -> Stage:
        return Stage(self.now.phase)

    @property
    def phase_title(self) -> str:
        return "Choice of forces" if self.stage is Stage.PREPARE else SEQUENCE.phase(self.now).title

    @property
    def may_act(self) -> bool:
        return self.seat in self.acting

    @property
    def asked(self) -> Topic | None:
        return self.question.topic if self.question else None

    def spec(self, piece: Piece) -> Spec:
        return self.terms.spec(piece)

    @cached_property
    def own(self) -> list[Piece]:
        return [piece for piece in self.units.values() if piece.side is self.seat]

    @cached_property
    def stack(self) -> list[Piece]:
        return [piece for piece in self.units.values() if piece.hidden and piece.side is Side.ESA]

    @cached_property
    def enemies(self) -> dict[Hex, list[Piece]]:
        """The enemy's ground units by hex. A face-down counter adds its hex, but no piece."""
        found: dict[Hex, list[Piece]] = {counters.hex: [] for counters in self.face_down}
        for piece in self.units.values():
            if piece.hex and piece.side is not self.seat and piece.type is not Kind.VERTOL:
                found.setdefault(piece.hex, []).append(piece)
        return found

    @cached_property
    def controlled(self) -> set[Hex]:
        """The enemy's zones of control (8.0)."""
        return {beside for hex in self.enemies for beside in hex.neighbours()}

    @cached_property
    def crowded(self) -> Hex | None:
        """The hex in which a transport has paused over the Learning Scenario's limit."""
        counts = Counter(it.hex for it in self.own if it.hex and self.terms.options.learning)
        return next((hex for hex, count in counts.items() if count > LEARNING_STACK), None)

    @cached_property
    def places(self) -> dict[str, Hex]:
        """What a picture can zoom to: sites, units and hexes."""
        sites = {site.name.title(): site.hex for site in self.map.sites}
        units = {id: piece.hex for id, piece in self.units.items() if piece.hex}
        return sites | units | {str(hex): hex for hex in self.map}

    def own_at(self, hex: Hex | None) -> list[Piece]:
        return [piece for piece in self.own if hex and piece.hex == hex]

    def is_stuck(self, piece: Piece) -> bool:
        return bool(piece.hex and not self.spec(piece).may_enter(self.map[piece.hex]))

    def having(self, side: Side, *types: Kind) -> list[Piece]:
        return [it for it in self.units.values() if it.side is side and it.type in types]

    def piece(self, typed: str) -> Piece:
        """By its name or, for its owner, by the private name that it once had."""
        if typed in self.units:
            return self.units[typed]
        for piece in self.own:
            if piece.alias and fold(piece.alias) == fold(typed):
                return piece
        return self.units[find(typed, self.units, "unit")]

    def mine(self, typed: str) -> Piece:
        piece = self.piece(typed)
        if piece.side is not self.seat:
            raise Illegal(
                f"{piece.id} belongs to the {piece.side.name}. Order your own units (rule 6.0)."
            )
        return piece


def acting(state: State) -> tuple[Side, ...]:
    if state.result:
        return ()
    if state.question:
        return (state.question.side,)
    return tuple(state.preparing) or (Side(state.now.side),)


def in_command(state: State) -> bool:
    """Whether the ESA is spared the shift of 16.0."""
    return bool(state.having(Kind.COMMAND_SLED)) or state.terms.options.learning


def build_view(state: State, viewer: Viewer) -> View:
    seat = Side(viewer) if isinstance(viewer, str) else None
    playing = not state.preparing
    pieces = [piece for unit in state.units for piece in _pieces(unit, viewer, playing)]
    pieces.sort(key=lambda piece: (piece.side, id_order(piece.id)))
    backs = [unit.hex for unit in state.army(Side.US) if unit.hidden and unit.hex]
    counted = state.reinforcements_rolled or knows(viewer, Side.US)
    return View(
        seat=seat,
        all_seeing=viewer is ALL_SEEING,
        terms=state.terms,
        map=state.map,
        now=state.now,
        staged=state.staged,
        acting=acting(state),
        units={piece.id: piece for piece in pieces},
        face_down=unknowns(Side.US, backs if playing and not knows(viewer, Side.US) else ()),
        raid_hidden=playing and bool(state.stack),
        in_command=not playing or in_command(state),
        released=state.located >= RELEASE_AT,
        reinforcements=sum(unit.reinforcement for unit in state.units) if counted else None,
        losses=tuple(state.losses),
        clue=state.clue,
        trail=tuple(state.trail) if knows(viewer, Side.ESA) else (),
        traces=tuple(state.traces),
        searched=tuple(state.searched),
        contested=tuple(state.contested),
        question=state.question,
        doctrine=state.doctrines[seat] if seat else None,
        result=state.result,
    )


def _pieces(unit: Unit, viewer: Viewer, playing: bool) -> Iterator[Piece]:
    if knows(viewer, unit.side):
        yield _in_full(unit)
        if unit.cargo:
            yield replace(_in_full(unit.cargo), aboard=unit.id)
    elif playing and unit.hex and not unit.hidden:
        cargo = unit.cargo if unit.cargo_seen else None
        yield Piece(unit.id, unit.side, unit.type, unit.hex, cargo=cargo.id if cargo else None)
        if cargo:
            yield Piece(cargo.id, cargo.side, cargo.type, None, aboard=unit.id)


def _in_full(unit: Unit) -> Piece:
    return Piece(
        unit.id,
        unit.side,
        unit.type,
        unit.hex,
        cargo=unit.cargo.id if unit.cargo else None,
        alias=unit.alias,
        hidden=unit.hidden,
        reinforcement=unit.reinforcement,
        missiles=dict(unit.missiles),
        activity=unit.activity,
    )
