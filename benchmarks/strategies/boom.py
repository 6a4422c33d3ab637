"""The economy first, and then armoured capital ships."""

from galaxy import Json
from planner import Planner


def orders(view: Json) -> list[str]:
    turn = Planner(view)
    turn.declare_on_the_weakest(2)
    turn.settle(6)
    turn.resupply()
    turn.relieve()
    turn.assault(2, in_force=False)
    turn.gather()
    if any(planet["besieged"] for planet in turn.realm):
        turn.build("corvette", 3, 3)
    turn.post_lookouts()
    turn.develop()
    if turn.is_developed:
        turn.build("battlecruiser", 16, 10, most=1)
        turn.build("cruiser", 12, 8)
    return turn.lines
