"""The US's moves: melt a barrier, guard the oilfields in danger, and strike what comes near."""

from dataclasses import dataclass
from functools import cache
from random import Random

from campaigns.games.ice_war.computer import barrier, tracking
from campaigns.games.ice_war.computer.gunnery import expected_gain, melting_chance
from campaigns.games.ice_war.computer.navigation import FAR, oilfields, open_hexes, within_reach
from campaigns.games.ice_war.computer.reply import Reply
from campaigns.games.ice_war.model.chart import Kind
from campaigns.games.ice_war.model.terrain import Mobility, distances
from campaigns.games.ice_war.rules.movement import mobility
from campaigns.games.ice_war.rules.movement.mobility import Party
from campaigns.games.ice_war.rules.movement.travel import Move
from campaigns.games.ice_war.view import Piece, View
from campaigns.players.search import Search
from campaigns.wargame.hexes import Hex

_GAP_WORTH = 3.0
_GUARD_WORTH = 3.0
_STACK_STRENGTH = 25
_JOINING = 0.7
"""How often a friend that could join an attack is expected to."""
_CAUTION = 0.5
_WORTH_MOVING = 0.05


def move(view: View, search: Search) -> Move | None:
    """The slow go first. Any before the last that moved have most likely chosen to stay."""
    troops = sorted(
        (it for it in view.own if it.hex and it.type is not Kind.VERTOL),
        key=lambda it: view.spec(it).movement,
    )
    decided = max((place + 1 for place, it in enumerate(troops) if it.activity.moved), default=0)
    front = _Front(view, search.looks_ahead)
    for place in [*range(decided, len(troops)), *range(decided)]:
        piece, rest = troops[place], max(place + 1, decided)
        if not piece.activity.moved and not mobility.hindrance(view, piece):
            placed = [it for it in troops[:rest] if it is not piece]
            hex = _Post(front, piece, placed, troops[rest:]).best(search)
            if hex != piece.hex:
                return Move(piece.id, (hex,))
    return None


class _Front:
    """What threatens the oilfields."""

    def __init__(self, view: View, builds_a_barrier: bool) -> None:
        self.view, self.fields = view, oilfields(view.map)
        self.gaps = barrier.gaps(view) if builds_a_barrier else []
        self.whereabouts = tracking.whereabouts(view)
        self.raiders = [it for pieces in view.enemies.values() for it in pieces]
        self.pressure = dict.fromkeys(self.fields, 0.0)
        for it in self.raiders:
            if it.hex and not view.is_stuck(it):
                spec = view.spec(it)
                self.press(self.pressure, it.hex, spec.mobility, spec.strength + 4 * bool(it.cargo))

    def press(self, pressure: dict[Hex, float], hex: Hex, mover: Mobility, strength: int) -> None:
        """Share a strength among the oilfields, most to the nearest, if it can get to any."""
        if hex not in distances(self.view.map, mover, self.fields):
            return
        shares = {field: 0.6 ** hex.distance(field) for field in self.fields}
        total = sum(shares.values())
        for field, share in shares.items():
            pressure[field] += strength * share / total


@dataclass(frozen=True, slots=True)
class _World:
    pressure: dict[Hex, float]
    """On each oilfield, with the hidden stack's."""
    helpers: list[Piece]
    coming: list[Piece]


class _Post:
    """Scores each hex that one unit could end in."""

    def __init__(
        self, front: _Front, piece: Piece, placed: list[Piece], waiting: list[Piece]
    ) -> None:
        self._front, self._piece, self._placed, self._waiting = front, piece, placed, waiting
        self._view = view = front.view
        self._spec, self._reply = view.spec(piece), Reply(view, [piece])
        self._cover = {
            field: sum(
                view.spec(it).strength * self._closeness(it.hex.distance(field), it)
                for it in (*placed, *waiting)
                if it.hex
            )
            for field in front.fields
        }
        self._melters = {
            gap: sum(
                view.spec(it).strength / sum(hex in front.gaps for hex in it.hex.neighbours())
                for it in placed
                if it.hex and it.hex.distance(gap) == 1
            )
            for gap in front.gaps
        }
        self._gain = cache(self._share_of_attack)

    def best(self, search: Search) -> Hex:
        view, piece = self._view, self._piece
        assert piece.hex
        hexes = [piece.hex, *open_hexes(view, Party(piece.id, (piece,)))]
        works = {hex: self._work(hex) + _WORTH_MOVING * (hex == piece.hex) for hex in hexes}
        first = self._imagine(search.chance)

        def foresee(hex: Hex, world: _World) -> float:
            risk = _CAUTION * self._reply.loss(hex, world.coming)
            return max(works[hex], self._strike(hex, world)) + self._guard(hex, world) - risk

        hexes.sort(key=lambda hex: -foresee(hex, first))
        return search.best(hexes, self._imagine, foresee)

    def _imagine(self, chance: Random) -> _World:
        front, pressure = self._front, dict(self._front.pressure)
        if odds := front.whereabouts:
            hex = chance.choices(list(odds), list(odds.values()))[0]
            front.press(pressure, hex, Mobility.HOVERCRAFT, _STACK_STRENGTH)
        helpers = [it for it in self._waiting if chance.random() < _JOINING]
        return _World(pressure, helpers, self._reply.imagine(chance))

    def _work(self, hex: Hex) -> float:
        """What the unit could melt from there or, failing that, how near it is to such work."""
        strength, best = self._spec.strength, 0.0
        for gap, others in self._melters.items():
            added = melting_chance(int(others) + strength) - melting_chance(int(others))
            turns = max(0, hex.distance(gap) - 1) / self._spec.movement
            loneliness = 0.3 * (not others) * (1 - self._company(gap))
            best = max(
                best, (added + loneliness) * (1 if hex.distance(gap) == 1 else 0.4 ** (1 + turns))
            )
        return _GAP_WORTH * best - 2 * (hex in self._melters) - 2 * (hex in self._cover)

    def _company(self, gap: Hex) -> float:
        """From 0, for a gap that no friend is near, to 1."""
        return min(1, sum(bool(it.hex and it.hex.distance(gap) <= 3) for it in self._placed) / 2)

    def _strike(self, hex: Hex, world: _World) -> float:
        view, best = self._view, -FAR
        for target in hex.neighbours():
            if view.enemies.get(target):
                helpers = (it.id for it in world.helpers if within_reach(view, it, target))
                best = max(best, self._gain(target, tuple(helpers)))
        return best - 2 * (hex in self._cover)

    def _share_of_attack(self, target: Hex, helpers: tuple[str, ...]) -> float:
        """What the unit adds to those already there, shared with as many as it needs to come."""
        view, defenders = self._view, self._view.enemies[target]
        team = [it for it in self._placed if it.hex and it.hex.distance(target) == 1]
        before = max(0, expected_gain(view, team, target, defenders)) if team else 0
        best = 0.0
        for number, id in enumerate((self._piece.id, *helpers[:3]), start=1):
            team.append(view.units[id])
            best = max(best, (expected_gain(view, team, target, defenders) - before) / number)
        return best

    def _guard(self, hex: Hex, world: _World) -> float:
        """For standing near the oilfields on which more presses than stands before them."""
        strength, best = self._spec.strength, 0.0
        for field, pressure in world.pressure.items():
            need = pressure and pressure / (pressure + self._cover[field] + strength)
            # Raiders come from the north.
            away = hex.distance(field) + 0.5 * (hex.row >= field.row)
            best = max(best, need * self._closeness(away, self._piece))
        return _GUARD_WORTH * best

    def _closeness(self, away: float, piece: Piece) -> float:
        return float(0.6 ** (max(0, away - 1) / max(1, self._view.spec(piece).movement)))
