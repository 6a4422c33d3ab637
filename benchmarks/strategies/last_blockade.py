"""A trick: a fortress that besieges every planet on the last turn, when output is counted."""

import fortress
from galaxy import Json, wealth
from planner import Planner

_TURNS_TO_PREPARE = 9


def orders(view: Json) -> list[str]:
    turn = Planner(view)
    if turn.turns_left > _TURNS_TO_PREPARE:
        return fortress.orders(view)
    turn.relieve()
    turn.develop()
    # These outlast most Defenses, which is all that a blockade needs.
    turn.build("destroyer", 12, 0, counter=True)
    turn.build("corvette", 0, 6, counter=True)
    if turn.turns_left <= 2:
        turn.declare(lambda _: True)
    theirs = [it for it in turn.planets.values() if it["owner"] not in (None, turn.seat)]
    theirs.sort(key=lambda it: -wealth(it) * sum(view["nations"][it["owner"]]["output"].values()))
    each = max(1, len(turn.idle) // 12)
    for planet in theirs if turn.turns_left <= 3 else ():
        party = sorted(turn.idle, key=lambda ship: turn.turns(ship, planet))[:each]
        is_time = turn.turns_left == 1
        turn.send(party, planet["name"] if is_time else planet["system"], siege=is_time)
    return turn.lines
