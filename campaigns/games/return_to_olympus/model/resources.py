"""Metals and Volatiles (rule 2), and prices that may be met in either (rule 3a)."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from campaigns.core.names import listing


class Resource(StrEnum):
    METALS = "metals"
    VOLATILES = "volatiles"


@dataclass(frozen=True, slots=True)
class Resources:
    metals: int = 0
    volatiles: int = 0

    def __str__(self) -> str:
        return f"{self.metals}/{self.volatiles}"

    def __bool__(self) -> bool:
        return bool(self.metals or self.volatiles)

    def __add__(self, other: "Resources") -> "Resources":
        return Resources(self.metals + other.metals, self.volatiles + other.volatiles)

    def __sub__(self, other: "Resources") -> "Resources":
        return Resources(self.metals - other.metals, self.volatiles - other.volatiles)

    def __mul__(self, times: int) -> "Resources":
        return Resources(self.metals * times, self.volatiles * times)

    @property
    def total(self) -> int:
        return self.metals + self.volatiles

    def lacks(self, cost: "Resources") -> "Resources":
        """How far this stock falls short of a cost."""
        return Resources(max(0, cost.metals - self.metals), max(0, cost.volatiles - self.volatiles))

    def in_words(self) -> str:
        """
        >>> Resources(4, 0).in_words(), Resources(1, 2).in_words()
        ('4 Metals', '1 Metal and 2 Volatiles')
        """
        amounts = {"Metal": self.metals, "Volatile": self.volatiles}
        parts = [f"{n} {noun}{'' if n == 1 else 's'}" for noun, n in amounts.items() if n]
        return listing(parts) if parts else "nothing"


NOTHING = Resources()


def total(amounts: Iterable[Resources]) -> Resources:
    metals = volatiles = 0
    for amount in amounts:
        metals, volatiles = metals + amount.metals, volatiles + amount.volatiles
    return Resources(metals, volatiles)


@dataclass(frozen=True, slots=True)
class Price:
    fixed: Resources = NOTHING
    either: int = 0

    def __str__(self) -> str:
        if not self.either:
            return str(self.fixed)
        return (
            f"{self.fixed} + {self.either} of either" if self.fixed else f"{self.either} of either"
        )

    def __mul__(self, times: int) -> "Price":
        return Price(self.fixed * times, self.either * times)

    @property
    def total(self) -> int:
        return self.fixed.total + self.either

    def charge(self, stock: Resources, pay: Resource | None = None) -> Resources:
        """What paying would take from `stock`, which may be more than it holds.

        Unless told how to pay, the either share comes from the pile that is larger after the fixed
        shares, then from the other.

        >>> print(Price(Resources(9, 3), 3).charge(Resources(10, 5)))
        10/5
        """
        spare = stock - self.fixed
        if pay is not None:
            metals = self.either if pay is Resource.METALS else 0
        elif spare.metals >= spare.volatiles:
            metals = self.either - _overflow(self.either, spare.metals, spare.volatiles)
        else:
            metals = _overflow(self.either, spare.volatiles, spare.metals)
        return self.fixed + Resources(metals, self.either - metals)


def _overflow(amount: int, first: int, second: int) -> int:
    """How much of `amount` the second pile meets once the first is empty."""
    return max(0, min(amount - max(0, first), second))
