"""A game in progress: the position, and what led to it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from campaigns.core.players import Level
from campaigns.games.battle_for_olympus.model.board import Square
from campaigns.games.battle_for_olympus.model.figures import Ability, Side
from campaigns.games.battle_for_olympus.model.position import Position, StoredSquare


@dataclass(frozen=True, slots=True)
class Trace:
    """The last move, as the picture marks it."""

    text: str
    ability: Ability | None = None
    route: tuple[StoredSquare, ...] = ()
    area: tuple[StoredSquare, ...] = ()
    """Every square that took part."""
    lost: tuple[tuple[StoredSquare, Side], ...] = ()
    """The tokens that left the board."""
    effect: tuple[StoredSquare, ...] = ()
    """The two ends of a push, a pull or a freezing gaze."""


class Turn(NamedTuple):
    """What a legal order comes to."""

    position: Position
    trace: Trace
    place: Square | None = None
    """Where it happened. The trace's text names this square."""
    is_pass: bool = False


@dataclass(slots=True)
class State:
    position: Position
    moves: int = 0
    """Both sides' moves and passes so far."""
    passes: int = 0
    """How many of the latest moves were passes."""
    history: list[str] = field(default_factory=list)
    """The fingerprints of the earlier positions."""
    last: Trace | None = None
    computer: Level = Level.NORMAL

    def advance(self, turn: Turn) -> None:
        self.history.append(self.position.fingerprint())
        self.position, self.last = turn.position, turn.trace
        self.moves += 1
        self.passes = self.passes + 1 if turn.is_pass else 0
