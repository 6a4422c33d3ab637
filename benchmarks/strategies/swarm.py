"""Armed light raiders, from the end of the truce."""

from galaxy import Json
from planner import Planner


def orders(view: Json) -> list[str]:
    turn = Planner(view)
    turn.declare_on_the_weakest(1.2)
    turn.settle(5)
    turn.resupply()
    turn.relieve()
    turn.assault(3, in_force=False)
    turn.gather()
    if turn.truce_left <= 2:
        turn.build("corvette", 0, 6, share=0.4)
        turn.build("corvette", 4, 2, share=0.4)
    turn.develop()
    if turn.is_developed:
        turn.build("frigate", 0, 8)
        turn.build("frigate", 6, 2)
    return turn.lines
