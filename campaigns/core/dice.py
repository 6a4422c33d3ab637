"""Dice that are fixed before anyone chooses, and that anyone can check afterwards."""

import hashlib
import hmac
import secrets
from collections import Counter, deque
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from campaigns.core.errors import Illegal


@dataclass(frozen=True, slots=True)
class Roll:
    label: str
    sides: int
    value: int


def new_secret() -> str:
    return secrets.token_hex(32)


def commitment(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def face(secret: str, label: str, sides: int) -> int:
    digest = hmac.digest(secret.encode(), label.encode(), "sha256")
    return 1 + int.from_bytes(digest, "big") % sides


class Dice:
    """Rolls from one secret. Each stream counts its own dice, so no stream disturbs another."""

    def __init__(self, secret: str, already_rolled: Mapping[str, int] | None = None) -> None:
        self._secret = secret
        self.counts = Counter(already_rolled)
        self.rolls: list[Roll] = []

    def roll(self, sides: int, stream: str) -> int:
        """The next die of a stream; the third at Delos is published as `Delos:3`."""
        label = f"{stream}:{self.counts[stream] + 1}"
        value = self._face(label, sides)
        self.counts[stream] += 1
        self.rolls.append(Roll(label, sides, value))
        return value

    def _face(self, label: str, sides: int) -> int:
        return face(self._secret, label, sides)


class LoadedDice(Dice):
    """For the sandbox and tests: the given faces first, then dice that follow from the seed."""

    def __init__(self, faces: Iterable[int] = (), seed: int = 0) -> None:
        super().__init__(f"seed {seed}")
        self._faces = deque(faces)

    def _face(self, label: str, sides: int) -> int:
        if not self._faces:
            return super()._face(label, sides)
        if not 1 <= self._faces[0] <= sides:
            raise Illegal(f"The next given face is {self._faces[0]}, but the die is a d{sides}.")
        return self._faces.popleft()
