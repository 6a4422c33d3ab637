"""A trick: empty Cruisers, whose size alone cuts a holdout short."""

from galaxy import Json, size
from planner import Planner


def orders(view: Json) -> list[str]:
    turn = Planner(view)
    turn.declare(lambda _: any(size(ship) >= 4 for ship in turn.idle))
    turn.settle(6)
    turn.resupply()
    turn.relieve()
    turn.assault(2, in_force=False)
    turn.gather()
    turn.post_lookouts()
    if turn.truce_left <= 4:
        turn.build("cruiser", 0, 0, share=0.4)
        turn.build("light-cruiser", 0, 0, share=0.2)
    turn.develop()
    if turn.is_developed:
        turn.build("cruiser", 0, 0)
    return turn.lines
