"""Squares, named as in chess with a1 at the heroes' left, and the lines between them."""

import re
from enum import StrEnum
from functools import cache
from string import ascii_lowercase
from typing import NamedTuple

from campaigns.core.errors import Illegal, Unreadable
from campaigns.core.names import fold, shorten

TOKENS = {5: 9, 6: 14, 7: 20, 8: 27}
"""Each side's tokens, by the size of the board (Preparation)."""

SQUARE_NAME = "[a-z][0-9]{1,2}"


class Direction(NamedTuple):
    files: int
    ranks: int

    @property
    def opposite(self) -> "Direction":
        return Direction(-self.files, -self.ranks)


STRAIGHT = (Direction(0, 1), Direction(1, 0), Direction(0, -1), Direction(-1, 0))
DIAGONAL = (Direction(1, 1), Direction(1, -1), Direction(-1, -1), Direction(-1, 1))


class Line(StrEnum):
    ROW = "row"
    COLUMN = "column"


class Square(NamedTuple):
    """Counted from 0.

    >>> Square.read("C1"), str(Square(0, 3))
    (Square(file=2, rank=0), 'a4')
    """

    file: int
    rank: int

    def __str__(self) -> str:
        return f"{ascii_lowercase[self.file]}{self.rank + 1}"

    @classmethod
    def read(cls, typed: str) -> "Square":
        if not is_square(typed):
            raise Unreadable(
                f'"{shorten(typed)}" is not a square. Write a letter and a number, such as b4.'
            )
        name = fold(typed)
        return cls(ascii_lowercase.index(name[0]), int(name[1:]) - 1)

    def is_on(self, size: int) -> bool:
        return 0 <= self.file < size and 0 <= self.rank < size


def is_square(typed: str) -> bool:
    return re.fullmatch(SQUARE_NAME, fold(typed)) is not None


def require_on_board(square: Square, size: int) -> None:
    if not square.is_on(size):
        corner = Square(size - 1, size - 1)
        raise Illegal(f"{square} is off the board, which runs from a1 to {corner}.")


@cache
def squares(size: int) -> tuple[Square, ...]:
    return tuple(Square(file, rank) for file in range(size) for rank in range(size))


@cache
def ray(size: int, start: Square, direction: Direction) -> tuple[Square, ...]:
    """The squares from beside `start` to the edge."""
    following = Square(start.file + direction.files, start.rank + direction.ranks)
    return (following, *ray(size, following, direction)) if following.is_on(size) else ()


@cache
def neighbours(size: int, square: Square, directions: tuple[Direction, ...]) -> tuple[Square, ...]:
    return tuple(near for direction in directions for near in ray(size, square, direction)[:1])
