"""The ways that a figure can go, and what it sees along them."""

from collections.abc import Container, Iterator
from functools import cache
from typing import NamedTuple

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


@cache
def _slides_on_empty_board(
    size: int, start: Square, directions: tuple[Direction, ...], ability: Ability | None
) -> list[list[Action]]:
    lines = [ray(size, start, direction) for direction in directions]
    return [
        [travel((start, *line[: steps + 1]), ability) for steps in range(len(line))]
        for line in lines
    ]


class Sighting(NamedTuple):
    """The first figure along a row or a column."""

    before: tuple[Square, ...]
    square: Square
    beyond: tuple[Square, ...]
    """The clear squares behind it."""
    is_enemy: bool


def sightings(position: Position, start: Square) -> Iterator[Sighting]:
    for direction in STRAIGHT:
        line = ray(position.size, start, direction)
        before = clear_part(line, position.pieces)
        if rest := line[len(before) :]:
            is_enemy = position.pieces[rest[0]].figure.side is not position.to_move
            yield Sighting(before, rest[0], clear_part(rest[1:], position.pieces), is_enemy)
