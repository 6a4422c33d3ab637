"""Asking a mover, in private, when a secret makes the usual way a bad one.

A path that others will see is chosen from public facts, or its shape would tell them the secret.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.core.errors import Illegal


@dataclass(frozen=True, slots=True)
class Option:
    label: str
    order: str
    """It spells out its path, and so is never questioned."""
    detail: str = ""

    @property
    def summary(self) -> str:
        return f"{self.label} ({self.detail})" if self.detail else self.label


class Dilemma(Illegal):
    """A refusal with the orders that would work in its place, the safest first."""

    def __init__(self, reason: str, options: Sequence[Option] = ()) -> None:
        super().__init__(reason, options)
        self.reason, self.options = reason, options

    def __str__(self) -> str:
        return " ".join([self.reason, *(f'{it.summary}: "{it.order}".' for it in self.options)])
