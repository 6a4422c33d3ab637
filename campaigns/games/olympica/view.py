"""What one viewer may know (5.2). Every order is checked against its giver's view alone."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from campaigns.core.errors import Illegal
from campaigns.core.events import Viewer
from campaigns.core.names import find, lookup
from campaigns.core.rules import Result
from campaigns.games.olympica.model.agenda import Question
from campaigns.games.olympica.model.phases import Stage
from campaigns.games.olympica.model.pieces import (
    Counter,
    Drop,
    Kind,
    Side,
    Spot,
    Stats,
    Terrain,
    Tunnel,
    Unit,
)
from campaigns.games.olympica.model.state import Progress, State
from campaigns.games.olympica.model.terms import (
    TRADED_TUNNELS,
    WEB_TOPICS,
    Standing,
    Terms,
    first_standing,
)
from campaigns.wargame.hexes import Hex
from campaigns.wargame.maps import HexMap
from campaigns.wargame.phases import Moment
from campaigns.wargame.secrets import Unknown, knows, unknowns
from campaigns.wargame.traces import Trace
from campaigns.wargame.units import id_order

ZONE = "generator"


@dataclass(frozen=True)
class View:
    seat: Side | None
    terms: Terms
    ground: HexMap
    now: Moment
    acting: Side
    question: Question | None
    units: dict[str, Unit]
    face_down: tuple[Unknown, ...]
    face_down_below: tuple[Unknown, ...]
    reserve: tuple[Counter, ...]
    un_reserve: int
    """How many U.N. units are yet to land. A substitution hides their types."""
    drops: tuple[Drop, ...]
    falling: tuple[Counter, ...]
    """The units of `drops`."""
    tunnels: dict[Hex, Tunnel]
    fixed_tunnels: tuple[Hex, ...]
    tunnels_left: int
    """Where a substitution hides it: the most that there could be."""
    progress: Progress
    reached: bool
    disabled: bool
    standing_by: tuple[str, ...]
    standing: Standing
    traces: tuple[Trace, ...]
    result: Result | None

    @property
    def side(self) -> Side:
        """Whose phase it is."""
        return Side(self.now.side)

    @property
    def stage(self) -> Stage:
        return Stage(self.now.phase)

    @property
    def may_act(self) -> bool:
        return self.seat is self.acting

    @property
    def asked(self) -> type[Question] | None:
        return type(self.question) if self.question else None

    def stats(self, counter: Unit | Counter) -> Stats:
        return self.terms.chart[counter.type]

    def strength(self, units: Iterable[Unit]) -> int:
        """As printed."""
        return sum(self.stats(unit).strength for unit in units)

    def force(self, side: Side) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.side is side]

    def waiting(self, side: Side) -> list[Counter]:
        return [counter for counter in self.reserve if counter.type.side is side]

    def own(self, typed: str) -> Unit:
        """The seat's unit of this name on the map."""
        side = self.seat or self.side
        if id := lookup(typed, (counter.id for counter in self.waiting(side))):
            raise Illegal(f"{id} is not on the map.")
        if id := lookup(typed, (unit.id for unit in self.force(side.enemy))):
            raise Illegal(f"{id} is a {side.enemy.label} unit. Give orders to your own.")
        ids = (unit.id for unit in self.force(side))
        return self.units[find(typed, ids, f"{side.label} unit on the map")]

    def at(self, spot: Spot) -> Sequence[Unit]:
        return self._stacks.get(spot, ())

    def fighter(self, spot: Spot, side: Side) -> Unit | None:
        """The side's combat unit here, if one is known."""
        return next((unit for unit in self.at(spot) if unit.side is side and unit.fights), None)

    def friends(self, unit: Unit, spot: Spot) -> list[Unit]:
        """The other combat units of its side here."""
        return [it for it in self.at(spot) if it.side is unit.side and it.fights and it != unit]

    def holds(self, spot: Spot, side: Side) -> bool:
        """Whether the side has a counter of any kind here."""
        return spot in self._held[side]

    def may_defend(self, spot: Spot, side: Side) -> bool:
        """Whether the side has a combat unit here, or a face-down counter that could be one."""
        face_down = spot in self.unknown or any(unit.hidden for unit in self.at(spot))
        return bool(self.fighter(spot, side)) or (side is Side.WEB and face_down)

    def terrain(self, spot: Spot) -> Terrain:
        """The surface does not matter in a tunnel (13.4)."""
        return Terrain.CLEAR if spot.underground else Terrain(self.ground[spot.hex])

    def is_rough(self, spot: Spot) -> bool:
        return not spot.underground and self.ground[spot.hex] != Terrain.CLEAR

    def require(self, spot: Spot) -> Spot:
        self.ground.require(spot.hex)
        if spot.underground and spot.hex not in self.tunnels:
            raise Illegal(f"There is no tunnel under {spot.hex} (rule 13.3).")
        return spot

    @cached_property
    def unknown(self) -> Mapping[Spot, int]:
        """How many counters lie face-down in each place, unseen by this viewer."""
        above = {Spot(stack.hex): stack.count for stack in self.face_down}
        return above | {Spot(stack.hex).below: stack.count for stack in self.face_down_below}

    @cached_property
    def generator(self) -> Unit | None:
        return next((unit for unit in self.units.values() if unit.type is Kind.GENERATOR), None)

    @cached_property
    def zone(self) -> tuple[Hex, ...]:
        """Where the Generator may be set up: anywhere, on a map that marks no zone."""
        return self.ground.zone(ZONE) or tuple(self.ground)

    @cached_property
    def centre(self) -> Hex:
        """The middle of the zone: a landmark that gives nothing away."""
        across, down = zip(*(hex.centre for hex in self.zone), strict=True)
        x, y = sum(across) / len(across), sum(down) / len(down)
        return min(self.zone, key=lambda hex: (hex.centre[0] - x) ** 2 + (hex.centre[1] - y) ** 2)

    @cached_property
    def face_down_hexes(self) -> frozenset[Hex]:
        """The same for every viewer, once the set-up is over."""
        own = (unit.hex for unit in self.units.values() if unit.hidden)
        return frozenset([*own, *(spot.hex for spot in self.unknown)])

    @cached_property
    def hideouts(self) -> tuple[Hex, ...]:
        """Where the U.N. would look for the Generator, the most central first."""
        if self.generator and not self.generator.hidden:
            return (self.generator.hex,)
        counters = [unit.hex for unit in self.force(Side.WEB)]
        counters += [spot.hex for spot, count in self.unknown.items() for _ in range(count)]
        hexes = sorted(self.face_down_hexes.intersection(self.zone))
        guarded = [hex for hex in hexes if counters.count(hex) > 1]
        return tuple(sorted(guarded or hexes, key=self.centre.distance))

    @cached_property
    def _stacks(self) -> Mapping[Spot, Sequence[Unit]]:
        stacks: dict[Spot, list[Unit]] = {}
        for unit in self.units.values():
            stacks.setdefault(unit.spot, []).append(unit)
        return stacks

    @cached_property
    def _held(self) -> Mapping[Side, set[Spot]]:
        held = {side: {unit.spot for unit in self.force(side)} for side in Side}
        held[Side.WEB].update(self.unknown)
        return held


def view_of(state: State, viewer: Viewer) -> View:
    seat = next((side for side in Side if side == viewer), None)
    sees_web = knows(viewer, Side.WEB)
    behind_screen = not sees_web and state.now.phase in (Stage.FORCES, Stage.SETUP)
    on_table = [unit for unit in state.units.values() if unit.side is Side.UN or not behind_screen]
    unseen = [unit for unit in on_table if unit.hidden and not sees_web]
    seen = [unit for unit in on_table if sees_web or not unit.hidden]
    trades = state.terms.options.substitution
    sees_reserve = {Side.WEB: not behind_screen, Side.UN: knows(viewer, Side.UN) or not trades}
    reserve = sorted(state.reserve, key=lambda counter: id_order(counter.id))
    falling = {landing.unit for drop in state.drops for landing in drop}
    extra_tunnels = state.extra_tunnels if sees_web else TRADED_TUNNELS * trades
    dug = 0 if behind_screen else state.tunnels_dug
    # A game that an earlier release began has no policy on the later topics.
    standing = first_standing(state.terms.options) | state.standing[seat] if seat else {}
    return View(
        seat=seat,
        terms=state.terms,
        ground=state.ground,
        now=state.now,
        acting=state.acting,
        question=state.question,
        units={unit.id: unit for unit in sorted(seen, key=lambda unit: id_order(unit.id))},
        face_down=unknowns(Side.WEB, (unit.hex for unit in unseen if not unit.underground)),
        face_down_below=unknowns(Side.WEB, (unit.hex for unit in unseen if unit.underground)),
        reserve=tuple(counter for counter in reserve if sees_reserve[counter.type.side]),
        un_reserve=sum(counter.type.side is Side.UN for counter in reserve),
        drops=tuple(state.drops),
        falling=tuple(counter for counter in reserve if counter.id in falling),
        tunnels=dict(sorted((state.fixed_tunnels if behind_screen else state.tunnels).items())),
        fixed_tunnels=tuple(sorted(state.fixed_tunnels)),
        tunnels_left=state.terms.spare_tunnels + extra_tunnels - dug,
        progress=state.progress,
        reached=state.reached,
        disabled=state.disabled,
        standing_by=state.standing_by,
        standing={
            topic: policy
            for topic, policy in standing.items()
            if seat is Side.WEB or topic not in WEB_TOPICS
        },
        traces=tuple(state.traces),
        result=state.result,
    )
