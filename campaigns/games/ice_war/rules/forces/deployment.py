"""The US set-up (4.5), the ESA's loading (4.4, 4.6), and a suggestion for each."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Annotated

from campaigns.core.errors import Illegal
from campaigns.core.names import listing
from campaigns.core.orders.blanks import Offer
from campaigns.core.orders.order import order
from campaigns.games.ice_war.model.chart import PASSENGERS, Kind, Side
from campaigns.games.ice_war.model.state import Stage, State, Unit
from campaigns.games.ice_war.model.terms import LEARNING_STACK
from campaigns.games.ice_war.model.terrain import TUNDRA, Terrain, terrain_name
from campaigns.games.ice_war.rules.blanks import AUnit
from campaigns.games.ice_war.rules.describing import label
from campaigns.games.ice_war.rules.forces import purchase
from campaigns.games.ice_war.rules.gate import IceWarOrder
from campaigns.games.ice_war.rules.movement.transport import embark
from campaigns.games.ice_war.rules.play import Play
from campaigns.games.ice_war.view import Piece, View
from campaigns.wargame.blanks import AHex
from campaigns.wargame.hexes import Hex
from campaigns.wargame.play import Effect, Fact

FIRST_OUTPOST_ROW = 7
_PICKET_LEAD = 6
"""How far north of the nearest oilfield the suggested outposts stand."""


def is_placeable(view: View, piece: Piece) -> bool:
    on_foot = not piece.aboard and not piece.reinforcement
    return piece.side is Side.US and on_foot and view.spec(piece).has_counter


def placement_fault(view: View, piece: Piece, hex: Hex) -> str | None:
    terrain = view.map[hex]
    if piece.type is Kind.OUTPOST:
        if hex.row < FIRST_OUTPOST_ROW:
            return f"An outpost starts in row {FIRST_OUTPOST_ROW:02} or further south (rule 4.5)."
        if not view.spec(piece).may_enter(terrain):
            return f"An outpost cannot stand on {terrain} (rule 7.4)."
    elif terrain not in TUNDRA:
        return f"{hex} is {terrain_name(view.map, hex)}. {piece.id} starts on tundra (rule 4.5)."
    if view.terms.options.learning and hex != piece.hex and len(view.own_at(hex)) >= LEARNING_STACK:
        return f"{hex} already holds {LEARNING_STACK} units, this scenario's limit (rule 9.0)."
    return None


def sites(view: View, piece: Piece) -> list[Hex]:
    hexes = view.map if piece.type is Kind.OUTPOST else view.map.having(*TUNDRA)
    return [hex for hex in hexes if not placement_fault(view, piece, hex)]


def placeable_offers(view: View) -> list[Offer]:
    return [Offer(it.id, label(view, it)) for it in view.own if is_placeable(view, it)]


@order("place {unit} (at|in|on) {hex}", rule="4.5", on_screen=True)
class Place(IceWarOrder):
    unit: Annotated[str, AUnit("a unit", placeable_offers, sure=True)]
    hex: Annotated[Hex, AHex(offers=lambda view, unit: sites(view, view.units[unit]), sure=True)]
    stages = (Stage.PREPARE,)

    def check(self, view: View) -> Effect[Play]:
        piece = view.mine(self.unit)
        if piece.side is Side.ESA:
            raise Illegal("The ESA does not set up: it enters from the north on turn 1 (rule 4.6).")
        if not is_placeable(view, piece):
            raise Illegal(
                f"{piece.id} does not start in a hex of its own, so is not placed (rule 4.5)."
            )
        if fault := placement_fault(view, piece, view.map.require(self.hex)):
            raise Illegal(fault)

        def effect(play: Play) -> None:
            _put(play.state, play.state.unit(piece.id), self.hex)
            play.tell(Side.US, Fact.SETUP, f"{piece.id} is placed at {self.hex}.", self.hex)

        return effect

    def caption(self, view: View) -> tuple[str, str]:
        return str(self.hex), terrain_name(view.map, self.hex)


@order("deploy", rule="4.5", frequency=3, on_screen=True)
class Deploy(IceWarOrder):
    stages = (Stage.PREPARE,)

    def check(self, view: View) -> Effect[Play]:
        if not can_deploy(view):
            raise Illegal("Nothing is left that can be placed or loaded (rules 4.4 and 4.5).")
        return partial(suggest, view=view)

    def caption(self, view: View) -> tuple[str, str]:
        return "Place the rest for me" if view.side is Side.US else "Load my transports for me", ""


def unready(view: View) -> list[Piece]:
    """US units that still need a hex, or ESA tanks that still need a transport."""
    if view.side is Side.US:
        return [piece for piece in view.own if is_placeable(view, piece) and not piece.hex]
    return [piece for piece in view.having(Side.ESA, Kind.TANK) if not piece.aboard]


def readiness_fault(view: View) -> str | None:
    if not view.own and any(purchase.most(view, it) for it in view.terms.types(view.side).values()):
        return "You have bought nothing (rule 4.3). Buy units, or take a ready-made force."
    if not (pieces := unready(view)):
        return None
    names = listing(piece.id for piece in pieces)
    if view.side is Side.US:
        return f"Still to be placed (rule 4.5): {names}. Use place, or deploy for a suggestion."
    return f"Tanks cannot cross ice (rules 4.6 and 7.4). Load on a transport, or sell: {names}."


def can_deploy(view: View) -> bool:
    if view.side is Side.US:
        return any(sites(view, piece) for piece in unready(view))
    walking = any(not it.aboard for it in view.having(Side.ESA, Kind.TANK, Kind.INFANTRY))
    return walking and any(not it.cargo for it in view.having(Side.ESA, *PASSENGERS))


def suggest(play: Play, view: View) -> None:
    if view.side is Side.US:
        placed = listing(_place_the_rest(play.state, view))
        play.tell(Side.US, Fact.SETUP, f"Suggested set-up, which you may change: {placed}.")
    else:
        play.tell(Side.ESA, Fact.SETUP, f"Loaded: {listing(_load_the_rest(play.state))}.")


def _put(state: State, unit: Unit, hex: Hex) -> None:
    if not unit.hex:
        unit.hidden = state.terms.starts_face_down(unit)
    unit.hex = hex


def _load_the_rest(state: State) -> list[str]:
    army = state.army(Side.ESA)
    riders = [unit for kind in (Kind.TANK, Kind.INFANTRY) for unit in army if unit.type is kind]
    transports = [unit for unit in army if unit.type in PASSENGERS and not unit.cargo]
    pairs = list(zip(riders, transports, strict=False))
    for rider, transport in pairs:
        embark(state, rider, transport)
    return [f"{rider.id} on {transport.id}" for rider, transport in pairs]


def _place_the_rest(state: State, view: View) -> list[str]:
    """Outposts form a line across the ice. The others spread out before the oilfields."""
    fields = view.map.having(Terrain.OILFIELD) or [Hex(view.map.columns // 2, view.map.rows)]
    waiting = unready(view)
    outposts = [piece for piece in waiting if piece.type is Kind.OUTPOST]
    others = [piece for piece in waiting if piece.type is not Kind.OUTPOST]
    wishes = list(zip(outposts, _picket_line(fields, len(outposts)), strict=True))
    posts = [Hex(field.column, field.row - 1) for field in _spread(fields, len(others))]
    wishes += zip(_mingled(others), posts, strict=True)
    taken = Counter(piece.hex for piece in view.own if piece.hex)
    room = LEARNING_STACK if view.terms.options.learning else len(view.own)
    placed = []
    for piece, wish in wishes:
        if free := [hex for hex in sites(view, piece) if taken[hex] < room]:
            hex = min(free, key=lambda hex: hex.distance(wish) + 2.5 * taken[hex])
            taken[hex] += 1
            _put(state, state.unit(piece.id), hex)
            placed.append(f"{piece.id} at {hex}")
    return placed


def _mingled(pieces: Sequence[Piece]) -> list[Piece]:
    """In an order that spreads each type along the whole line."""

    def share(piece: Piece) -> float:
        alike = [other for other in pieces if other.type is piece.type]
        return (alike.index(piece) + 0.5) / len(alike)

    return sorted(pieces, key=share)


def _spread(hexes: Sequence[Hex], count: int) -> list[Hex]:
    return [hexes[(2 * n + 1) * len(hexes) // (2 * count)] for n in range(count)]


def _picket_line(fields: Sequence[Hex], count: int) -> list[Hex]:
    return [Hex(field.column, field.row - _PICKET_LEAD) for field in _spread(fields, count)]
