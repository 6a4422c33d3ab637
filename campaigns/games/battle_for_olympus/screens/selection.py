"""The picture of a choice that is half made."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from campaigns.core.events import Subject
from campaigns.games.battle_for_olympus.model.board import Square
from campaigns.games.battle_for_olympus.model.position import Action, Position, Target
from campaigns.games.battle_for_olympus.rules.figure_orders import Reading
from campaigns.games.battle_for_olympus.rules.movement import moves
from campaigns.games.battle_for_olympus.rules.powers import uses


@dataclass(frozen=True, slots=True, kw_only=True)
class Selection(Subject):
    kind: str = "choice"
    start: Square
    chosen: frozenset[Square]
    by_move: frozenset[Square] = frozenset()
    by_ability: frozenset[Square]

    @classmethod
    def of_figure(cls, position: Position, start: Square) -> Self:
        """All that a figure could do if its side were to move."""
        if position.pieces[start].figure.side is not position.to_move:
            position = position.passed()
        by_move = frozenset(action.route[-1] for action in moves(position, start))
        by_ability = _aims(uses(position, start)) - by_move - {start}
        return cls(start=start, chosen=frozenset({start}), by_move=by_move, by_ability=by_ability)

    @classmethod
    def of_reading(cls, reading: Reading) -> Self:
        """The squares that may be named next, part of the way through using an ability."""
        chosen = _squares([reading.start, *reading.named])
        open_next = _squares(reading.steps()) or _aims(it for it, _ in reading.actions()) - chosen
        return cls(start=reading.start, chosen=chosen, by_ability=open_next)


def _squares(targets: Iterable[Target]) -> frozenset[Square]:
    return frozenset(target for target in targets if isinstance(target, Square))


def _aims(actions: Iterable[Action]) -> frozenset[Square]:
    """The squares that actions name or, where they name none, those that they change."""
    return frozenset().union(*(_squares(it.targets) or it.claimed + it.cleared for it in actions))
