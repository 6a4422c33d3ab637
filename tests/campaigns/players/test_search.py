from collections import Counter
from random import Random

import pytest

from campaigns.core.players import Level
from campaigns.players.search import Search


def futures(level, options):
    """Each option and the world that it was tried in. The greatest option is the best."""
    tried = []

    def foresee(option, world):
        tried.append((option, world))
        return option

    return Search(level, Random(0)).best(range(options), Random.random, foresee), tried


def test_easy_goes_by_the_rule_of_thumb():
    assert futures(Level.EASY, 5) == (0, [])


def test_a_lone_option_is_not_tried():
    assert futures(Level.HARD, 1) == (0, [])


@pytest.mark.parametrize(("level", "best", "most"), [(Level.NORMAL, 23, 60), (Level.HARD, 47, 288)])
def test_the_work_is_bounded_however_many_the_options(level, best, most):
    chosen, tried = futures(level, 1000)
    assert (chosen, len(tried)) == (best, most)


def test_options_meet_the_same_worlds():
    _, tried = futures(Level.NORMAL, 3)
    assert set(Counter(world for _, world in tried).values()) == {3}


def test_a_tie_goes_to_the_rule_of_thumb():
    assert Search(Level.HARD, Random(0)).best("cab", Random.random, lambda it, world: 1) == "c"


def test_an_option_that_is_lucky_once_does_not_win():
    worlds = iter([1] + [0] * 7)
    payoffs = {"lottery": lambda is_lucky: 5 * is_lucky, "wages": lambda is_lucky: 1}
    search = Search(Level.NORMAL, Random(0))
    assert search.best([*payoffs], lambda _: next(worlds), lambda a, b: payoffs[a](b)) == "wages"
