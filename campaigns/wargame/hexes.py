"""Flat-topped hexes, named by column and row, with odd columns half a hex further south."""

import re
from collections.abc import Callable, Iterable
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from pydantic_core import CoreSchema, PydanticSerializationUnexpectedValue, core_schema

from campaigns.core.errors import Unreadable
from campaigns.core.names import shorten

_LABEL = re.compile(r"[0-9]{4}")


class Direction(IntEnum):
    """Clockwise, as `Hex.neighbours` lists them."""

    NORTH = 0
    NORTH_EAST = 1
    SOUTH_EAST = 2
    SOUTH = 3
    SOUTH_WEST = 4
    NORTH_WEST = 5


# In columns and in slanting rows, which run to the south-east.
_OFFSETS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))


class Hex(NamedTuple):
    """Sorts as its label does, and is stored as its label. It may lie off any map.

    Keep hexes in a state as sorted tuples or as a dict's keys: a set is stored in no fixed order.

    >>> print(Hex(5, 2), Hex.parse("0502").distance(Hex(5, 6)), *Hex(5, 2).neighbours())
    0502 4 0501 0602 0603 0503 0403 0402
    """

    column: int
    row: int

    @classmethod
    def parse(cls, label: str) -> "Hex":
        if not is_hex(label := label.strip()):
            raise Unreadable(
                f'"{shorten(label)}" is not a hex. Write its column and row, as in "0502".'
            )
        return cls(int(label[:2]), int(label[2:]))

    def __str__(self) -> str:
        return f"{self.column:02}{self.row:02}"

    def __repr__(self) -> str:
        return f"Hex('{self}')"

    def __deepcopy__(self, memo: object) -> "Hex":
        return self

    def neighbours(self) -> tuple["Hex", ...]:
        return _neighbours(self)

    def step(self, direction: int, times: int = 1) -> "Hex":
        across, down = _OFFSETS[direction % 6]
        return _from_slant(self.column + across * times, _slant(self) + down * times)

    def distance(self, other: "Hex") -> int:
        across = other.column - self.column
        down = other.row - other.column // 2 - self.row + self.column // 2
        return (abs(across) + abs(down) + abs(across + down)) // 2

    def ring(self, radius: int) -> tuple["Hex", ...]:
        """The hexes at just this distance, clockwise from the north."""
        if radius == 0:
            return (self,)
        return tuple(
            self.step(corner, radius).step(corner + 2, along)
            for corner in Direction
            for along in range(radius)
        )

    def within(self, radius: int) -> tuple["Hex", ...]:
        """This hex and all up to this distance, nearest first."""
        return tuple(hex for distance in range(radius + 1) for hex in self.ring(distance))

    def line(self, end: "Hex") -> tuple["Hex", ...]:
        """The straightest chain from here to `end`, with both. It is the same either way."""
        if end < self:
            return end.line(self)[::-1]
        steps = self.distance(end)
        chain = [self]
        (x, y), (end_x, end_y) = self.centre, end.centre
        for step in range(1, steps + 1):
            aim_x, aim_y = x + (end_x - x) * step / steps, y + (end_y - y) * step / steps
            misses = {
                hex: round((hex.centre[0] - aim_x) ** 2 + (hex.centre[1] - aim_y) ** 2, 6)
                for hex in chain[-1].neighbours()
                if hex.distance(end) == steps - step
            }
            chain.append(min(misses, key=misses.__getitem__))
        return tuple(chain)

    @property
    def centre(self) -> tuple[float, float]:
        """East and south, measured so that neighbours are 1 apart."""
        return self.column * 3**0.5 / 2, self.row + self.column % 2 / 2

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> CoreSchema:
        return _stored_as_text(cls, cls.parse, 'a hex in quotes, as in "0502"')


class Hexside(NamedTuple):
    """The edge between two neighbours. Make it with `between`, which puts them in order.

    >>> print(Hexside.between(Hex(5, 3), Hex(5, 2)))
    0502-0503
    """

    first: Hex
    second: Hex

    @classmethod
    def between(cls, one: Hex, other: Hex) -> "Hexside":
        return cls(one, other) if one < other else cls(other, one)

    @classmethod
    def parse(cls, label: str) -> "Hexside":
        ends = re.split(r"\s*[-–/]\s*|\s+", label.strip())
        if len(ends) != 2:
            raise Unreadable(
                f'"{shorten(label)}" is not a hexside. Write its two hexes, as in "0502-0503".'
            )
        one, other = map(Hex.parse, ends)
        if one.distance(other) != 1:
            raise Unreadable(f"{one} and {other} are not neighbours, so they share no hexside.")
        return cls.between(one, other)

    def __str__(self) -> str:
        return f"{self.first}-{self.second}"

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> CoreSchema:
        return _stored_as_text(cls, cls.parse, 'a hexside in quotes, as in "0502-0503"')


def is_hex(word: str) -> bool:
    return _LABEL.fullmatch(word) is not None


def labels(hexes: Iterable[Hex]) -> str:
    """A path as orders write it."""
    return " ".join(map(str, hexes))


def _slant(hex: Hex) -> int:
    return hex.row - hex.column // 2


def _from_slant(column: int, slant: int) -> Hex:
    return Hex(column, slant + column // 2)


@lru_cache(maxsize=4096)
def _neighbours(hex: Hex) -> tuple[Hex, ...]:
    return tuple(hex.step(direction) for direction in Direction)


def _stored_as_text(kind: type, parse: Callable[[str], object], wanted: str) -> CoreSchema:
    remembered = lru_cache(maxsize=4096)(parse)

    def read(value: object) -> object:
        if isinstance(value, kind):
            return value
        if not isinstance(value, str):
            raise ValueError(f"Write {wanted}, not {shorten(repr(value))}.")
        try:
            return remembered(value)
        except Unreadable as refusal:
            raise ValueError(str(refusal)) from None

    def write(value: object) -> str:
        # In a union, this passes any other type on to its own serializer.
        if not isinstance(value, kind):
            raise PydanticSerializationUnexpectedValue(f"Expected a {kind.__name__}")
        return str(value)

    return core_schema.no_info_plain_validator_function(
        read,
        serialization=core_schema.plain_serializer_function_ser_schema(write, when_used="json"),
    )
