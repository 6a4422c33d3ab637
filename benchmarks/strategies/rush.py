"""Empty Corvettes at everything unguarded."""

from galaxy import Json
from planner import Planner


def orders(view: Json) -> list[str]:
    turn = Planner(view)
    turn.declare(lambda _: True)
    turn.resupply()
    turn.blockade()
    turn.settle(6)
    turn.assault(4, in_force=False)
    if turn.truce_left <= 2:
        turn.build("corvette", 0, 0, most=10)
    turn.develop()
    return turn.lines
