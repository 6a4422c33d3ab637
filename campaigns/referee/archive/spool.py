"""A list that is kept on disk."""

import pickle
from array import array
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Generic, TypeVar

Item = TypeVar("Item")


class Spool(Generic[Item]):
    """Cheap to hand to another process. Spools may share a file, if they write to it in turn."""

    def __init__(self, file: Path, items: Iterable[Item] = ()) -> None:
        self._file = file
        self._offsets = array("Q")
        self.extend(items)

    def extend(self, items: Iterable[Item]) -> None:
        with self._file.open("ab") as file:
            for item in items:
                self._offsets.append(file.tell())
                pickle.dump(item, file)

    def append(self, item: Item) -> None:
        self.extend([item])

    def __len__(self) -> int:
        return len(self._offsets)

    def __getitem__(self, index: int) -> Item:
        return next(self._read([self._offsets[index]]))

    def __iter__(self) -> Iterator[Item]:
        return self._read(self._offsets)

    def _read(self, offsets: Iterable[int]) -> Iterator[Item]:
        with self._file.open("rb") as file:
            for offset in offsets:
                file.seek(offset)
                yield pickle.load(file)
