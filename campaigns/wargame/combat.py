"""A Combat Results Table: strengths give a column, and a die gives a row."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Annotated

from pydantic import BeforeValidator, Field

from campaigns.core.errors import Unreadable
from campaigns.core.files import FileModel, faults_at
from campaigns.core.names import lookup, shorten

DIE = 6
MAX_COLUMNS = 20
_RECONSTRUCTED = "*"
_ODDS = re.compile(r"([1-9][0-9]?)[-–:]([1-9][0-9]?)")

Strength = int | float | Fraction

_Line = Annotated[
    tuple[str, ...],
    BeforeValidator(lambda value: value.split() if isinstance(value, str) else value),
    Field(min_length=1, max_length=MAX_COLUMNS),
]


class CombatFile(FileModel):
    """A game's `combat.toml`, or a scenario's `[combat]`, which replaces it.

    A line is a list, or one text with spaces. A `*` after a result marks it as reconstructed.
    """

    columns: _Line
    rows: Annotated[tuple[_Line, ...], Field(min_length=DIE, max_length=DIE)]
    """The results for a roll of 1, then of 2, and so on."""

    def table(self, results: Collection[str]) -> "CombatTable":
        """Refuses odds out of order, ragged rows, and results that the game does not have."""
        with faults_at("combat", "columns"):
            columns = tuple(re.sub("[–:]", "-", column) for column in self.columns)
            for worse, better in pairwise([Fraction(0), *map(_ratio, columns)]):
                if worse >= better:
                    raise Unreadable("List the odds from the attacker's worst to best.")
        rows = []
        for die, row in enumerate(self.rows, start=1):
            with faults_at("combat", f"rows {die}"):
                if len(row) != len(columns):
                    raise Unreadable(f"It has {len(row)} results for {len(columns)} columns.")
                rows.append(tuple(_cell(typed, results) for typed in row))
        return CombatTable(columns, tuple(rows))


@dataclass(frozen=True, slots=True)
class CombatTable:
    """A column is named by its odds. Results equal the members of a game's `StrEnum`.

    >>> table = CombatFile(columns="1-2 1-1 3-1", rows=["AE NE DE"] * 4 + ["NE DE DE*"] * 2).table(
    ...     ["AE", "NE", "DE"]
    ... )
    >>> table.column(25, 8), table.column(23, 8), table.result("1-1", die=5)
    ('3-1', '1-1', 'DE')
    >>> table.describe("1-1", {"NE": "no effect", "DE": "defender eliminated"})
    ['1–4: no effect (67%)', '5–6: defender eliminated (33%)']
    """

    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]

    def column(self, attack: Strength, defence: Strength, shift: int = 0) -> str:
        """Odds round towards the defender and stop at the table's ends, before a shift and after.

        A shift above 0 favours the attacker.
        """
        met = 0
        for column in self.columns:
            ours, _, theirs = column.partition("-")
            met += attack * int(theirs) >= defence * int(ours)
        return self.shifted(self.columns[max(0, met - 1)], shift)

    def shifted(self, column: str, shift: int) -> str:
        return self.columns[max(0, min(len(self.columns) - 1, self.columns.index(column) + shift))]

    def result(self, column: str, die: int) -> str:
        return self.rows[die - 1][self.columns.index(column)].removesuffix(_RECONSTRUCTED)

    def is_reconstructed(self, column: str, die: int) -> bool:
        return self.rows[die - 1][self.columns.index(column)].endswith(_RECONSTRUCTED)

    def results(self, column: str) -> list[str]:
        """For each face of the die."""
        return [self.result(column, die) for die in range(1, DIE + 1)]

    def chances(self, column: str) -> dict[str, Fraction]:
        return {result: Fraction(n, DIE) for result, n in Counter(self.results(column)).items()}

    def describe(self, column: str, meanings: Mapping[str, str]) -> list[str]:
        """A line for each outcome, with its faces and chance. Results that mean the same merge."""
        faces: dict[str, list[int]] = {}
        for die, result in enumerate(self.results(column), start=1):
            faces.setdefault(meanings[result], []).append(die)
        return [
            f"{_span(dice)}: {meaning} ({len(dice) / DIE:.0%})" for meaning, dice in faces.items()
        ]


def _span(dice: list[int]) -> str:
    if len(dice) > 1 and dice[-1] - dice[0] == len(dice) - 1:
        return f"{dice[0]}–{dice[-1]}"
    return ", ".join(map(str, dice))


def _ratio(column: str) -> Fraction:
    if not (odds := _ODDS.fullmatch(column)):
        raise Unreadable(f'"{shorten(column)}" is not odds. Write them as in "1-2" or "3-1".')
    return Fraction(int(odds[1]), int(odds[2]))


def _cell(typed: str, results: Collection[str]) -> str:
    bare = typed.removesuffix(_RECONSTRUCTED)
    if not bare or (result := lookup(bare, results)) is None:
        raise Unreadable(f'"{shorten(typed)}" is not a result. Use {", ".join(results)}.')
    return f"{result}{typed[len(bare) :]}"
