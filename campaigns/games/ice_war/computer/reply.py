"""The attack that a unit may expect in the enemy's next turn, wherever it stands."""

from collections.abc import Sequence
from random import Random

from campaigns.games.ice_war.computer.gunnery import expected_gain
from campaigns.games.ice_war.computer.navigation import within_reach
from campaigns.games.ice_war.model.chart import Kind, Side
from campaigns.games.ice_war.model.terrain import airfield
from campaigns.games.ice_war.view import Piece, View
from campaigns.wargame.hexes import Hex

_FACE_DOWN = (Kind.TANK, Kind.TANK, Kind.INFANTRY, Kind.INFANTRY, Kind.OUTPOST)
"""What a face-down counter is taken for, by the draw."""
_TARGETS_EACH = 1.5


class Reply:
    def __init__(self, view: View, pieces: Sequence[Piece]) -> None:
        self._view, self._pieces = view, pieces
        others = {it.hex for it in view.own if it.hex and it not in pieces}
        self._enemies = [
            (it, sum(within_reach(view, it, hex) for hex in others))
            for stack in (*view.enemies.values(), _reinforcements(view))
            for it in stack
            if view.spec(it).strength
        ]
        self._losses: dict[tuple[Hex, tuple[Kind, ...]], float] = {}

    def imagine(self, chance: Random) -> list[Piece]:
        """The enemies that would come for these units, rather than for others."""
        coming = [
            it for it, others in self._enemies if chance.random() * (1 + others) < _TARGETS_EACH
        ]
        return coming + [
            Piece("", Side.US, chance.choice(_FACE_DOWN), counters.hex)
            for counters in self._view.face_down
            for _ in range(counters.count)
        ]

    def loss(self, hex: Hex, coming: list[Piece]) -> float:
        """In points. The enemy attacks only if that pays."""
        if not (team := [it for it in coming if within_reach(self._view, it, hex)]):
            return 0
        if (key := (hex, tuple(it.type for it in team))) not in self._losses:
            stack = [
                *self._pieces,
                *(it for it in self._view.own_at(hex) if it not in self._pieces),
            ]
            share = len(self._pieces) / len(stack)
            self._losses[key] = max(0, share * expected_gain(self._view, team, hex, stack))
        return self._losses[key]


def _reinforcements(view: View) -> list[Piece]:
    """A tank that may arrive and attack at once."""
    may_come = (
        view.side is Side.ESA and view.reinforcements != 0 and not view.terms.options.learning
    )
    town = airfield(view.map) if may_come else None
    return [Piece("", Side.US, Kind.TANK, town)] if town else []
