"""What a viewer is shown."""

from collections import Counter
from dataclasses import dataclass

from campaigns.core.players import Level
from campaigns.core.rules import Result
from campaigns.games.battle_for_olympus.model.figures import Side
from campaigns.games.battle_for_olympus.model.position import Position
from campaigns.games.battle_for_olympus.model.state import State, Trace
from campaigns.games.battle_for_olympus.rules.victory import REPETITIONS, result_of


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
    computer: Level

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
        result=result_of(state),
        drawing=tuple(it for it, times in Counter(seen).items() if times == REPETITIONS - 1),
        computer=state.computer,
    )
