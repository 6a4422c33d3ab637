"""Who may move, and where (4.6, 7.0, 8.0, 9.0), judged on the mover's own view."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from campaigns.core.errors import Illegal
from campaigns.core.names import counted, fold
from campaigns.games.ice_war.model.chart import ORBITAL, PASSENGERS, Kind, Side
from campaigns.games.ice_war.model.terms import LEARNING_STACK
from campaigns.games.ice_war.model.terrain import PASSABLE, Terrain, terrain_name
from campaigns.games.ice_war.rules.secrecy import exposure
from campaigns.games.ice_war.view import Piece, View
from campaigns.wargame.hexes import Direction, Hex, is_hex
from campaigns.wargame.paths import Step, Way, reach

STACK = "stack"
_NORTH = Hex(0, 0)
"""Stands for the pack ice beyond the map, from which the ESA enters."""


@dataclass(frozen=True, slots=True)
class Party:
    """Units that move together."""

    name: str
    pieces: tuple[Piece, ...]
    unseen: bool = False
    """It is the hidden stack."""

    @property
    def hex(self) -> Hex | None:
        return self.pieces[0].hex

    @property
    def flies(self) -> bool:
        return self.pieces[0].type is Kind.VERTOL


def hindrance(view: View, piece: Piece) -> str | None:
    """Why the unit cannot move now, if it cannot."""
    spec, activity = view.spec(piece), piece.activity
    if piece.aboard:
        return f"{piece.id} is aboard {piece.aboard} (rule 7.5.2). Move that, or unload it."
    if piece.reinforcement or piece.type in ORBITAL:
        return f"{piece.id} is not on the map, so it cannot move (rule 7.1)."
    if activity.unloaded:
        return f"{piece.id} was unloaded this turn, so it cannot move until the next (rule 7.5.3)."
    if activity.delayed:
        return f"{piece.id} arrived on a 3, so it cannot move until next turn (rule 17.4)."
    if activity.stopped:
        return f"{piece.id} entered a zone of control, which ended its move (rule 8.0)."
    if not spec.movement:
        return f"{piece.id} has a Movement Factor of 0 (rule 7.1). A transport can carry it."
    if activity.moved >= spec.movement:
        return f"{piece.id} has used its Movement Factor of {spec.movement} (rule 7.1)."
    if view.is_stuck(piece):
        return f"{piece.id} is stuck in mud for the rest of the game (rule 11.5)."
    return None


def party(view: View, typed: str) -> Party:
    """A unit, the Command Sled's `stack`, or all in a hex that can still move."""
    if fold(typed) == STACK:
        if view.side is not Side.ESA or not (sleds := view.having(Side.ESA, Kind.COMMAND_SLED)):
            raise Illegal("You have no Command Sled, so no stack (rule 13.1). Name a unit or hex.")
        if not view.stack and sleds[0].hex:
            return _all_at(view, sleds[0].hex)
        typed = sleds[0].id
    if is_hex(typed):
        return _all_at(view, Hex.parse(typed))
    piece = view.mine(typed)
    if piece.leads_stack:
        return _hidden_stack(view)
    if reason := hindrance(view, piece):
        raise Illegal(reason)
    return Party(piece.id, (piece,))


def _hidden_stack(view: View) -> Party:
    for piece in view.stack:
        if reason := hindrance(view, piece):
            spent = piece.type is Kind.COMMAND_SLED or piece.activity.stopped
            raise Illegal(reason if spent else f"{reason} To leave it behind: detach {piece.id}.")
    return Party("The stack", tuple(view.stack), unseen=True)


def _all_at(view: View, hex: Hex) -> Party:
    pieces = [it for it in view.own_at(hex) if it not in view.stack]
    if view.own_at(hex) and not pieces:
        return _hidden_stack(view)
    able = tuple(it for it in pieces if it.type is not Kind.VERTOL and not hindrance(view, it))
    if not able:
        raise Illegal(f"You have no ground unit at {hex} that can still move (rule 7.1).")
    return Party(f"The group at {hex}", able)


def allowance(view: View, group: Party) -> int:
    return min(view.spec(piece).movement - piece.activity.moved for piece in group.pieces)


def hazards(view: View, group: Party) -> dict[Hex, str]:
    """Hexes that the party may enter, but should hear of first."""
    if group.unseen:
        return {hex: f"located by {cause}" for hex, cause in exposure(view).items()}
    if group.flies:
        return dict.fromkeys((*view.controlled, *view.enemies), "may be shot down")
    return {piece.hex: "locates your stack" for piece in view.stack if piece.hex}


def passable(view: View, pieces: Iterable[Piece]) -> frozenset[str]:
    """The terrain that is open to all of these."""
    return frozenset[str](Terrain).intersection(
        *(PASSABLE[view.spec(it).mobility] for it in pieces)
    )


def ways(view: View, group: Party, limit: int | None = None) -> dict[Hex, Way[Hex]]:
    """The safest way to each hex in which the party may end, on all that its side knows."""
    risks = dict.fromkeys(hazards(view, group), 1)
    return explore(view, group, passable(view, group.pieces), risks, limit)


def explore(
    view: View,
    group: Party,
    kinds: Container[str | None],
    risks: Mapping[Hex, int],
    limit: int | None = None,
) -> dict[Hex, Way[Hex]]:
    """The way of least risk to each hex with room, over these kinds of terrain."""
    found = _reach(view, group, kinds, risks, limit or allowance(view, group))
    if not view.terms.options.learning:
        return found
    return {hex: way for hex, way in found.items() if _has_room(view, group, hex, len(way.path))}


def _reach(
    view: View, group: Party, kinds: Container[str | None], risks: Mapping[Hex, int], hexes: int
) -> dict[Hex, Way[Hex]]:
    terrain = view.map.terrain
    blocked, stops = ((), ()) if group.flies else (view.enemies, view.controlled)

    def steps(here: Hex, spent: float) -> Iterator[Step[Hex]]:
        if spent < hexes:
            for there in _onward(view, here):
                if terrain.get(there) in kinds and there not in blocked:
                    yield Step(there, risk=risks.get(there, 0), stops=there in stops)

    return reach(group.hex or _NORTH, hexes, steps)


def can_go(view: View, group: Party) -> bool:
    """Whether the party has anywhere to move to."""
    return bool(ways(view, group, limit=1) or ways(view, group))


def checked_path(view: View, group: Party, path: Sequence[Hex]) -> tuple[Hex, ...]:
    """The hexes entered on a path that is given in full, or a refusal."""
    path = [view.map.require(hex) for hex in path]
    _check_end(view, group, path[-1], len(path))
    _check_path(view, group, path)
    return tuple(path)


def check_goal(view: View, group: Party, end: Hex, in_reach: Container[Hex]) -> None:
    _check_end(view, group, view.map.require(end), group.hex.distance(end) if group.hex else 1)
    if end == group.hex:
        raise Illegal(f"{group.name} is already at {end}. Name another hex.")
    if end in in_reach:
        return
    left = counted(allowance(view, group), "hex", "hexes")
    origin = f"from {group.hex}" if group.hex else "counting row 01 as the first (rule 4.6)"
    raise Illegal(
        f"{group.name} cannot reach {end}: it may go {left} {origin}, over terrain open to it"
        " (rules 7.1 and 7.4), and must stop beside an enemy (rule 8.0)."
    )


def is_ready_to_board(piece: Piece) -> bool:
    activity = piece.activity
    return not (activity.moved or activity.unloaded or activity.delayed)


def yet_to_enter(view: View) -> list[Piece]:
    return [it for it in view.own if it.side is Side.ESA and not it.hex and not it.aboard]


def _onward(view: View, here: Hex) -> Sequence[Hex]:
    return view.map.edge(Direction.NORTH) if here == _NORTH else here.neighbours()


def has_room_to_unload(view: View, transport: Piece) -> bool:
    """A full hex will do if the transport can then take another passenger, or move on, or both."""
    assert transport.hex
    excess = len(view.own_at(transport.hex)) + 1 - LEARNING_STACK
    if not view.terms.options.learning or excess <= 0:
        return True
    may_leave = not hindrance(view, transport) and _can_move_on(view, transport, transport.hex, 0)
    return excess <= _finds_a_passenger(view, transport, transport.hex) + may_leave


def relieves_crowding(view: View, group: Party) -> bool:
    """Whether no hex is over the limit once the party has left its own."""
    left = len(view.own_at(view.crowded)) - len(group.pieces)
    return view.crowded is None or (view.crowded == group.hex and left <= LEARNING_STACK)


def _finds_a_passenger(view: View, transport: Piece, hex: Hex) -> bool:
    carried = PASSENGERS.get(transport.type, ())
    return any(it.type in carried and is_ready_to_board(it) for it in view.own_at(hex))


def _can_move_on(view: View, transport: Piece, hex: Hex, steps: int) -> bool:
    """Whether, these steps on and in this hex, it could still reach one that is not full."""
    there = Party(transport.id, (replace(transport, hex=hex),))
    onward = _reach(view, there, passable(view, there.pieces), {}, allowance(view, there) - steps)
    return any(
        sum(it.id != transport.id for it in view.own_at(end)) < LEARNING_STACK for end in onward
    )


def _has_room(view: View, group: Party, hex: Hex, steps: int) -> bool:
    """A transport may pause in a full hex to take a passenger, or to change one and move on."""
    if not view.terms.options.learning:
        return True
    there = [piece for piece in view.own_at(hex) if piece not in group.pieces]
    if len(there) + len(group.pieces) <= LEARNING_STACK:
        return True
    transport, *others = group.pieces
    if others or hex == group.hex or not _finds_a_passenger(view, transport, hex):
        return False
    if not transport.cargo:
        return True
    rider = view.units[transport.cargo]
    may_alight = not rider.activity.boarded and view.spec(rider).may_enter(view.map[hex])
    return may_alight and hex not in view.controlled and _can_move_on(view, transport, hex, steps)


def _check_end(view: View, group: Party, end: Hex, steps: int) -> None:
    _check_entry(view, group, end)
    if not _has_room(view, group, end, steps):
        raise Illegal(
            f"{end} would hold more than {LEARNING_STACK} units, the Learning Scenario's limit"
            " (rule 9.0). Units may pass through it."
        )


def _check_entry(view: View, group: Party, hex: Hex) -> None:
    for piece in group.pieces:
        spec = view.spec(piece)
        if not spec.may_enter(view.map[hex]):
            raise Illegal(
                f"{spec.title} {piece.id} cannot enter {hex}, which is"
                f" {terrain_name(view.map, hex)} (rule 7.4)."
            )
    if hex in view.enemies and not group.flies:
        raise Illegal(f"The enemy holds {hex} (rule 9.0). Stop beside it, and attack.")


def _check_path(view: View, group: Party, path: Sequence[Hex]) -> None:
    if len(path) > (left := allowance(view, group)):
        raise Illegal(
            f"That path is {len(path)} hexes long. {group.name} has {left} left (rule 7.1)."
        )
    here = group.hex or _NORTH
    for number, there in enumerate(path):
        if there not in _onward(view, here):
            raise Illegal(
                f"The ESA enters by the north edge (rule 4.6), and {there} is not on it."
                if here == _NORTH
                else f"{there} is not beside {here} (rule 7.1). List every hex, or only the last."
            )
        if number and here in view.controlled and not group.flies:
            raise Illegal(f"{group.name} must stop at {here}, in a zone of control (rule 8.0).")
        _check_entry(view, group, there)
        here = there
