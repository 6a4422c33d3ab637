"""Victory: the last token wins, and a game that goes nowhere is drawn."""

from campaigns.core.errors import Illegal
from campaigns.core.names import counted
from campaigns.core.rules import Result
from campaigns.games.battle_for_olympus.model.figures import Side
from campaigns.games.battle_for_olympus.model.state import State

MOVE_LIMIT = 300
REPETITIONS = 3


def result_of(state: State) -> Result | None:
    position = state.position
    for side in Side:
        if not position.supply(side):
            score = position.supply(side.enemy)
            reason = f"The {side} lay their last token and win, with {counted(score, 'point')}."
            return Result(side.value, reason, score=score)
    if state.passes == len(Side):
        return _draw("both sides have passed")
    if state.history.count(position.fingerprint()) + 1 >= REPETITIONS:
        return _draw("the same position has come up three times")
    if state.moves >= MOVE_LIMIT:
        return _draw(f"nobody has won in {MOVE_LIMIT} moves")
    return None


def require_play(result: Result | None) -> None:
    if result:
        raise Illegal(f"The game is over. {result.reason}")


def _draw(cause: str) -> Result:
    return Result(None, f"The game is drawn: {cause}.", score=0)
