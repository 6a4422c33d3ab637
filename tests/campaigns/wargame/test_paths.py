from random import Random

import pytest

from campaigns.wargame.paths import Step, costs, reach


def network(**links):
    return lambda here, spent: links.get(here, ())


def test_a_safe_detour_is_taken_only_while_the_allowance_covers_it():
    steps = network(a=[Step("c", risk=1), Step("b")], b=[Step("c")], c=[Step("d")])
    ways = reach("a", 2, steps)
    assert {place: way.path for place, way in ways.items()} == {
        "b": ("b",),
        "c": ("b", "c"),
        "d": ("c", "d"),
    }


def test_a_move_goes_no_further_than_a_step_that_stops_it():
    steps = network(a=[Step("b", stops=True)], b=[Step("c")])
    assert [(place, way.stopped) for place, way in reach("a", 9, steps).items()] == [("b", True)]
    assert costs(["a"], steps) == {"a": 0, "b": 1, "c": 2}


@pytest.mark.parametrize("seed", range(30))
def test_reach_agrees_with_trying_every_path(seed):
    chance = Random(seed)
    links = {
        here: [
            Step(there, chance.randint(1, 3), chance.randint(0, 2), chance.random() < 0.2)
            for there in chance.sample(range(8), 3)
        ]
        for here in range(8)
    }
    best = {}

    def walk(here, risk, cost):
        for step in links[here]:
            score = risk + step.risk, cost + step.cost
            if score[1] <= 6 and step.to != 0:
                best[step.to] = min(score, best.get(step.to, score))
                if not step.stops:
                    walk(step.to, *score)

    walk(0, 0, 0)
    ways = reach(0, 6, lambda here, spent: links[here])
    assert {place: (way.risk, way.cost) for place, way in ways.items()} == best
