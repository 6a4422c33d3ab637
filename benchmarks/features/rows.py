"""The lines of the list, worst first."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    feature: str
    game: str
    seconds: float
    yardstick: float
    target: float | None = None
    peak_bytes: int = 0

    @property
    def ratio(self) -> float:
        return self.seconds / self.yardstick

    @property
    def is_missed(self) -> bool:
        return self.target is not None and self.ratio > self.target

    def __str__(self) -> str:
        verdict = f" (target {self.target:g}{', MISSED' * self.is_missed})" if self.target else ""
        memory = f" ({self.peak_bytes >> 20} MiB)" if self.peak_bytes else ""
        what = f"{self.ratio:7.2f}x {self.seconds * 1000:7.0f} ms  {self.feature:<50} {self.game}"
        return what + memory + verdict


def show(heading: str, rows: Iterable[Row]) -> None:
    print(heading, *sorted(rows, key=lambda row: -row.ratio), sep="\n", flush=True)
