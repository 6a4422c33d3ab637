"""Expands, guards, designs against what it has seen, and attacks in force."""

from galaxy import Json
from planner import Planner


def orders(view: Json) -> list[str]:
    turn = Planner(view)
    turn.declare_on_the_weakest(1.5)
    turn.settle(7)
    turn.resupply()
    turn.relieve()
    turn.blockade(largest=1)
    turn.assault(2.5, in_force=True)
    turn.gather()
    turn.post_lookouts(counter=True)
    if any(planet["besieged"] for planet in turn.realm):
        turn.build("corvette", 3, 3, share=0.6, counter=True)
    if turn.truce_left <= 2:
        turn.build("destroyer", 8, 4, share=0.4, counter=True)
    turn.develop()
    if turn.is_developed:
        turn.build("cruiser", 13, 7, share=0.5, counter=True)
        turn.build("destroyer", 7, 5, share=0.6, counter=True)
        turn.build("light-cruiser", 1, 15, counter=True)
    return turn.lines
