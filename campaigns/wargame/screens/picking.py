"""What every wargame's menus share."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any, Protocol, TypeVar

from campaigns.core.menus import Choice, chosen
from campaigns.core.names import counted

_LONGEST_LIST = 50


class InAColumn(Protocol):
    """A hex, or a game's own kind of place."""

    @property
    def column(self) -> int: ...

    def __lt__(self, other: Any, /) -> bool: ...


Place = TypeVar("Place", bound=InAColumn)


def done(label: str = "End the phase", detail: str = "") -> Choice:
    return Choice("done", label, detail, order="done")


def picked(value: str, choices: Sequence[Choice]) -> Choice:
    return chosen({choice.value: choice for choice in choices}, value)


def is_long(hexes: Sequence[Place]) -> bool:
    return len(hexes) > _LONGEST_LIST


def hex_choices(
    hexes: Sequence[Place],
    path: Sequence[str],
    choice: Callable[[Place], Choice],
    likely: Sequence[Place] = (),
) -> list[Choice]:
    """A short list at once. A long one by column, which `path` then holds, after the `likely`."""
    if path or not is_long(hexes):
        return [choice(hex) for hex in hexes if not path or f"{hex.column:02}" == path[0]]
    columns = groupby(sorted(hexes), key=lambda hex: hex.column)
    return [*map(choice, likely), *(_column([*found]) for _, found in columns)]


def _column(hexes: Sequence[Place]) -> Choice:
    column = f"{hexes[0].column:02}"
    span = f"{counted(len(hexes), 'hex', 'hexes')}, {hexes[0]} to {hexes[-1]}"
    return Choice(column, f"Column {column}", span if len(hexes) > 1 else str(hexes[0]))
