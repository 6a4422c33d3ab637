"""A game's chart of unit types, and the units that a scenario places."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import count
from typing import Annotated, Any, Self, TypeVar

from pydantic import AfterValidator, Field, model_validator

from campaigns.core.errors import Unreadable
from campaigns.core.files import AnyCase, FileModel, faults_at, validate
from campaigns.core.names import MAX_NAME_LENGTH, find, fold, shorten
from campaigns.wargame.hexes import Hex
from campaigns.wargame.maps import HexMap

MAX_UNITS = 300
MAX_ID_LENGTH = 12
_ID = re.compile(rf"[A-Za-z][A-Za-z0-9-]{{0,{MAX_ID_LENGTH - 1}}}")
_JOINING_WORDS = ("to", "at", "with", "and")

UnitChanges = dict[str, dict[str, Any]]
"""A scenario's `[unit_types.NAME]` tables, each with the values that it replaces."""


class UnitType(FileModel):
    """One `[NAME]` table of a game's `units.toml`. A game's subclass adds its bounded values."""

    title: Annotated[str, Field(min_length=1, max_length=MAX_NAME_LENGTH)]
    reconstructed: tuple[str, ...] = ()
    """The keys whose values are ours. All others are printed, or given by the scenario."""

    @model_validator(mode="after")
    def _marks_real_keys(self) -> Self:
        if unknown := [key for key in self.reconstructed if key not in type(self).model_fields]:
            raise ValueError(f"{shorten(unknown[0])} is marked reconstructed, but is not a key.")
        return self


Type = TypeVar("Type", bound=UnitType)


def unit_chart(
    model: type[Type], tables: Mapping[str, Mapping[str, Any]], changes: UnitChanges | None = None
) -> dict[str, Type]:
    """A game's unit types, with a scenario's changes. It may change types but not add them."""
    merged = {name: dict(table) for name, table in tables.items()}
    for typed, values in (changes or {}).items():
        with faults_at("unit_types", typed):
            table = merged[find(typed, merged, "unit type")]
            given = {find(key, model.model_fields, "key"): value for key, value in values.items()}
        marks = [key for key in table.get("reconstructed", ()) if key not in given]
        table.update({"reconstructed": marks} | given)
    return {
        name: validate(model, table, f"Scenario, unit_types, {name}")
        for name, table in merged.items()
    }


def _checked_id(typed: str) -> str:
    if not _ID.fullmatch(typed) or fold(typed) in _JOINING_WORDS:
        raise ValueError(
            f'"{shorten(typed)}" cannot be an id. Use a letter and then letters, digits or'
            f' hyphens, {MAX_ID_LENGTH} at most, as in "T1".'
        )
    return typed


UnitId = Annotated[str, AfterValidator(_checked_id)]


class UnitEntry(FileModel):
    """One of a scenario's `[[units]]`. A game's subclass adds keys such as `squads`."""

    id: UnitId
    type: Annotated[str, AnyCase]
    side: Annotated[str, AnyCase]
    hex: Hex | None = None
    """None for a unit that is carried or has yet to arrive, where a game allows that."""
    hidden: bool = False


def check_units(
    entries: Sequence[UnitEntry], ground: HexMap, types: Mapping[str, Collection[str]]
) -> None:
    """Refuse twin ids, hexes off the map, and types that are not among their side's `types`."""
    if len(entries) > MAX_UNITS:
        raise Unreadable(f"Scenario, units: There may be {MAX_UNITS}, not {len(entries)}.")
    ids: set[str] = set()
    for number, entry in enumerate(entries, start=1):
        with faults_at(f"units {number} ({entry.id})"):
            if fold(entry.id) in ids:
                raise Unreadable("Another unit has this id.")
            ids.add(fold(entry.id))
            find(entry.type, types[find(entry.side, types, "side")], f"{entry.side} unit type")
            if entry.hex:
                ground.require(entry.hex)


def free_id(prefix: str, taken: Iterable[str]) -> str:
    """
    >>> free_id("T", ["T1", "t2", "W3"])
    'T3'
    """
    used = set(map(fold, taken))
    return next(id for number in count(1) if fold(id := f"{prefix}{number}") not in used)


def id_order(id: str) -> tuple[str, int]:
    """A sort key that puts T2 before T10."""
    letters = id.rstrip("0123456789")
    return letters.casefold(), int(id[len(letters) :] or 0)
