"""Defenses on every planet, to win on output."""

from galaxy import Json, wealth
from planner import Planner


def orders(view: Json) -> list[str]:
    turn = Planner(view)
    turn.settle(6)
    turn.resupply()
    turn.relieve()
    turn.gather()
    if any(planet["besieged"] for planet in turn.realm):
        turn.build("corvette", 3, 3, share=0.5)
    turn.post_lookouts()
    turn.develop()
    for planet in sorted(turn.realm, key=lambda it: (sum(turn.defenses(it)), -wealth(it))):
        if turn.truce_left <= 0 and sum(turn.defenses(planet)) < 10:
            turn.build("light-cruiser", 17, 7, most=1, defense_at=planet)
    if turn.is_developed:
        turn.build("destroyer", 2, 10, share=0.6)
    return turn.lines
