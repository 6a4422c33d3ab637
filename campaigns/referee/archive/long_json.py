"""A JSON document whose long lists pass through memory one item at a time."""

import codecs
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from io import BufferedIOBase
from math import inf
from pathlib import Path
from typing import Any

import ijson
from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json

from campaigns.core.errors import Unreadable
from campaigns.core.files import explain
from campaigns.referee.archive.spool import Spool


@dataclass(frozen=True, slots=True)
class Pairs:
    """Written as an object, as an iterator is written as a list."""

    items: Iterable[tuple[object, object]]


def written(value: object) -> Iterator[bytes]:
    """
    >>> b"".join(written({"a": iter([1, [2]]), "b": Pairs([(3, None)])})).replace(b"\\n", b"")
    b'{"a":[1,[2]],"b":{"3":null}}'
    """
    if isinstance(value, dict | Pairs):
        yield b"{"
        pairs = value.items() if isinstance(value, dict) else value.items
        for number, (key, inner) in enumerate(pairs):
            yield (b",\n" if number else b"") + to_json(str(key)) + b":"
            yield from written(inner)
        yield b"}"
    elif isinstance(value, Iterator):
        yield b"["
        for number, item in enumerate(value):
            yield b",\n" if number else b"\n"
            yield from written(item)
        yield b"]"
    else:
        yield value if isinstance(value, bytes) else to_json(value)


@dataclass(frozen=True, slots=True)
class Long:
    """In a shape: a list, or an object as its pairs, that is validated into a `Spool`."""

    item: TypeAdapter[Any]
    pairs: bool = False


Shape = Long | dict[str, "Shape"] | list["Shape"] | Callable[[Any], None] | None
"""Where a document's long lists are. A function checks a plain value as soon as it is read."""


class TooLong(Exception):
    """The document, or one piece of it, is past its limit."""


class Reader:
    """A *piece* is one item of a long list, or all that stands outside those lists."""

    def __init__(
        self, file: BufferedIOBase, spool: Path, most: float = inf, most_in_piece: float = inf
    ) -> None:
        self._file = file
        self._spool = spool
        self._left = most
        self._most_in_piece = self._left_in_piece = most_in_piece
        self._events: Iterator[tuple[str, Any]] = ijson.basic_parse(self, use_float=True)

    def read(self, size: int) -> bytes:
        """The parser's way into the file."""
        at_start, data = not self._file.tell(), self._file.read(size)
        self._left -= len(data)
        self._left_in_piece -= len(data)
        if min(self._left, self._left_in_piece) < 0:
            raise TooLong
        return data.removeprefix(codecs.BOM_UTF8) if at_start else data

    def document(self, shape: Shape) -> Any:
        try:
            [document] = (self._value(*first, shape) for first in self._events)
        except (ijson.JSONError, UnicodeError) as error:
            cause = str(error).splitlines()[0].rstrip(".")
            raise Unreadable(f"This is not an export, which is JSON in UTF-8: {cause}.") from None
        except RecursionError:
            raise Unreadable("The file nests its lists too deeply.") from None
        return document

    def _value(self, event: str, value: Any, shape: Shape = None, name: str = "") -> Any:
        if isinstance(shape, Long):
            return self._spooled(event, shape, name)
        if event == "start_map":
            shapes = shape if isinstance(shape, dict) else {}
            return {
                key: self._value(*next(self._events), shapes.get(key), key) for key in self._keys()
            }
        if event == "start_array":
            inner = shape[0] if isinstance(shape, list) else None
            return [self._value(*first, inner) for first in self._firsts()]
        if callable(shape):
            shape(value)
        return value

    def _keys(self) -> Iterator[str]:
        for event, key in self._events:
            if event == "end_map":
                return
            yield key

    def _firsts(self) -> Iterator[tuple[str, Any]]:
        for first in self._events:
            if first[0] == "end_array":
                return
            yield first

    def _spooled(self, event: str, shape: Long, name: str) -> Spool[Any]:
        if event != ("start_map" if shape.pairs else "start_array"):
            raise Unreadable(
                f"File, {name}: it should be {'a table' if shape.pairs else 'a list'}."
            )
        items = (
            ((key, self._value(*next(self._events))) for key in self._keys())
            if shape.pairs
            else (self._value(*first) for first in self._firsts())
        )
        left_outside = self._left_in_piece
        spool = Spool(self._spool, self._validated(items, shape.item, name))
        self._left_in_piece = left_outside
        return spool

    def _validated(self, items: Iterable[Any], of: TypeAdapter[Any], name: str) -> Iterator[Any]:
        for number, item in enumerate(items, start=1):
            try:
                yield of.validate_python(item)
            except ValidationError as error:
                raise Unreadable(explain(error, f"File, {name} {number}")) from None
            self._left_in_piece = self._most_in_piece
