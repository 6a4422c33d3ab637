"""A game in progress: the position, what led to it, and when it is over (Victory)."""

from collections import Counter
from dataclasses import dataclass, field

from campaigns.core.names import counted
from campaigns.core.rules import Result
from campaigns.games.battle_for_olympus.model.figures import Ability, Side
from campaigns.games.battle_for_olympus.model.position import Position, StoredSquare

MOVE_LIMIT = 300
REPETITIONS = 3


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

    def advance(self, position: Position, trace: Trace, *, passing: bool = False) -> None:
        self.history.append(self.position.fingerprint())
        self.position, self.last = position, trace
        self.moves += 1
        self.passes = self.passes + 1 if passing else 0

    @property
    def result(self) -> Result | None:
        for side in Side:
            if not self.position.supply(side):
                score = self.position.supply(side.enemy)
                reason = f"The {side} lay their last token and win, with {counted(score, 'point')}."
                return Result(side.value, reason, score=score)
        if self.passes == len(Side):
            return _draw("both sides have passed")
        if self.history.count(self.position.fingerprint()) + 1 >= REPETITIONS:
            return _draw("the same position has come up three times")
        if self.moves >= MOVE_LIMIT:
            return _draw(f"nobody has won in {MOVE_LIMIT} moves")
        return None


def _draw(cause: str) -> Result:
    return Result(None, f"The game is drawn: {cause}.", score=0)


@dataclass(frozen=True, slots=True)
class View:
    """Nothing in this game is secret, so views differ only in their `seat`."""

    seat: Side | None
    turn: int
    position: Position
    supply: dict[Side, int]
    last: Trace | None
    result: Result | None
    drawing: tuple[str, ...]
    """The fingerprints of the positions that would draw by coming up once more."""

    @property
    def may_act(self) -> bool:
        """Onlookers are shown the choices of the side to move."""
        return not self.result and self.seat is not self.position.to_move.enemy


def view_of(state: State, seat: Side | None) -> View:
    position = state.position
    seen = [*state.history, position.fingerprint()]
    return View(
        seat=seat,
        turn=state.moves + 1,
        position=position,
        supply={side: position.supply(side) for side in Side},
        last=state.last,
        result=state.result,
        drawing=tuple(it for it, times in Counter(seen).items() if times == REPETITIONS - 1),
    )
