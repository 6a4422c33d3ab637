"""When the raid is over, and who has won (5.0)."""

from functools import lru_cache, partial

from campaigns.core.errors import Illegal
from campaigns.core.orders.order import order
from campaigns.core.rules import Result
from campaigns.games.ice_war.model.chart import PASSENGERS, Side
from campaigns.games.ice_war.model.state import State, Unit
from campaigns.games.ice_war.model.terrain import (
    PASSABLE,
    Mobility,
    Terrain,
    beside_oilfields,
    distances,
    oilfields_lost,
)
from campaigns.games.ice_war.rules.combat.missiles import longest_shot
from campaigns.games.ice_war.rules.gate import IN_PLAY, IceWarOrder
from campaigns.games.ice_war.rules.play import Play
from campaigns.games.ice_war.view import View
from campaigns.wargame.hexes import Hex
from campaigns.wargame.maps import HexMap
from campaigns.wargame.play import Effect

_LEVELS = (
    (0, Side.US, "decisive"),
    (1, Side.US, "substantial"),
    (3, Side.US, "marginal"),
    (4, None, "draw"),
    (6, Side.ESA, "marginal"),
    (8, Side.ESA, "substantial"),
)
"""The most oilfields destroyed for each result. More is a decisive ESA victory."""


@order("call-off", rule="5.0", frequency=0.0001, on_screen=True)
class CallOff(IceWarOrder):
    stages = IN_PLAY

    def check(self, view: View) -> Effect[Play]:
        if view.side is not Side.ESA:
            raise Illegal("Only the ESA can call off the raid (rule 5.0).")
        return partial(finish, why="The ESA calls off the raid.")

    def caption(self, view: View) -> tuple[str, str]:
        return "Call off the raid", ""


def verdict(ground: HexMap) -> tuple[Side | None, str]:
    """The winner and the level, were the game to end now."""
    lost, total = oilfields_lost(ground)
    if not lost or lost < total:
        for most, winner, level in _LEVELS:
            if lost <= most:
                return winner, level
    return Side.ESA, "decisive"


def verdict_text(ground: HexMap) -> str:
    winner, level = verdict(ground)
    return f"{winner.name} {level} victory" if winner else "Draw"


def tally(ground: HexMap) -> str:
    lost, total = oilfields_lost(ground)
    return f"{lost} of {total} oilfields destroyed"


def finish(play: Play, why: str) -> None:
    ground = play.state.map
    winner, level = verdict(ground)
    reason = f"{why} {verdict_text(ground)}, with {tally(ground)}."
    score, _ = oilfields_lost(ground)
    play.state.result = Result(winner.value if winner else None, reason, level, score)


def check_sudden_end(play: Play) -> None:
    state = play.state
    if state.result or state.preparing or state.question:
        return
    if not state.army(Side.ESA) and any(loss.side is Side.ESA for loss in state.losses):
        finish(play, "The last ESA unit is gone.")
    elif verdict(state.map) == (Side.ESA, "decisive") and not state.map.having(Terrain.OILFIELD):
        finish(play, "The last oilfield is gone.")


def check_end_of_turn(play: Play) -> None:
    state = play.state
    if state.map.having(Terrain.OILFIELD) and not raid_can_go_on(state):
        finish(play, "The ESA can reach no more oilfields.")
    elif state.now.turn >= state.terms.options.turns:
        finish(play, "The last turn has been played.")


def raid_can_go_on(state: State) -> bool:
    """Judged on terrain alone: US units may yet die or move away."""
    posts = beside_oilfields(state.map)
    ranges = [(unit, _range(state, unit, unit.hex)) for unit in state.army(Side.ESA) if unit.hex]
    if any(hexes & posts for _, hexes in ranges):
        return True
    riders = [(unit, set(hexes)) for unit, hexes in ranges]
    for unit, hexes in ranges:
        if unit.cargo:
            riders.append((unit.cargo, _landings(state, unit.cargo, hexes)))
    if any(_with_lifts(state, unit, hexes, ranges) & posts for unit, hexes in riders):
        return True
    fields = state.map.having(Terrain.OILFIELD)
    return any(
        0 < hex.distance(field) <= longest_shot(missile)
        for unit, hexes in ranges
        for missile in unit.missiles
        for hex in hexes
        for field in fields
    )


def _range(state: State, unit: Unit, start: Hex) -> frozenset[Hex]:
    spec = state.terms.spec(unit)
    if not spec.movement or not spec.may_enter(state.map[start]):
        return frozenset([start])
    return _regions(state.map, spec.mobility)[start]


def _landings(state: State, passenger: Unit, hexes: frozenset[Hex]) -> set[Hex]:
    """Everywhere that a passenger could get to after a ride through these hexes."""
    drops = [hex for hex in hexes if state.terms.spec(passenger).may_enter(state.map[hex])]
    return set().union(*{_range(state, passenger, hex) for hex in drops})


def _with_lifts(
    state: State, unit: Unit, hexes: set[Hex], ranges: list[tuple[Unit, frozenset[Hex]]]
) -> set[Hex]:
    lifts = [route for it, route in ranges if unit.type in PASSENGERS.get(it.type, ())]
    while lift := next((route for route in lifts if route & hexes), None):
        lifts.remove(lift)
        hexes = hexes | _landings(state, unit, lift)
    return hexes


@lru_cache(maxsize=16)
def _regions(ground: HexMap, mobility: Mobility) -> dict[Hex, frozenset[Hex]]:
    """For each hex open to this mobility, all those connected to it."""
    regions: dict[Hex, frozenset[Hex]] = {}
    for hex in ground.having(*PASSABLE[mobility]):
        if hex not in regions:
            region = frozenset(distances(ground, mobility, (hex,)))
            regions |= dict.fromkeys(region, region)
    return regions
