"""The ordinary move (Play): along a row or a column, leaving tokens on the squares left behind."""

from collections.abc import Container
from functools import cache

from campaigns.games.battle_for_olympus.model.board import STRAIGHT, Direction, Square, ray
from campaigns.games.battle_for_olympus.model.figures import Ability
from campaigns.games.battle_for_olympus.model.position import Action, Position, Shift


def travel(route: tuple[Square, ...], ability: Ability | None = None) -> Action:
    """A figure follows `route`, claims all of it but the last square, and clears that one."""
    start, end = route[0], route[-1]
    return Action(start, ability, (end,), route, route[:-1], (end,), (Shift(start, end),))


def clear_part(line: tuple[Square, ...], occupied: Container[Square]) -> tuple[Square, ...]:
    """`line` as far as the first figure."""
    for steps, square in enumerate(line):
        if square in occupied:
            return line[:steps]
    return line


def slides(
    position: Position,
    start: Square,
    directions: tuple[Direction, ...] = STRAIGHT,
    ability: Ability | None = None,
) -> list[Action]:
    found = []
    for line in _slides_on_empty_board(position.size, start, directions, ability):
        for action in line:
            if action.route[-1] in position.pieces:
                break
            found.append(action)
    return found


def moves(position: Position, start: Square) -> list[Action]:
    return [] if position.pieces[start].frozen else slides(position, start)


def may_pass(position: Position) -> bool:
    """Only a side with no ordinary move may pass (ruling)."""
    return not any(moves(position, start) for start in position.squares_of(position.to_move))


@cache
def _slides_on_empty_board(
    size: int, start: Square, directions: tuple[Direction, ...], ability: Ability | None
) -> list[list[Action]]:
    lines = [ray(size, start, direction) for direction in directions]
    return [
        [travel((start, *line[: steps + 1]), ability) for steps in range(len(line))]
        for line in lines
    ]
