from concurrent.futures import ThreadPoolExecutor

from renderers.kit.cache import Budget, cached


def counting_cache(made, cached=cached):
    @cached(megabytes=1)
    def block(number):
        made.append(number)
        return memoryview(bytes([number]) * 400_000)

    return block


def test_the_least_recently_used_goes_once_the_bytes_run_out():
    made = []
    block = counting_cache(made)
    for number in (1, 2, 1, 3, 1, 2):
        block(number)
    assert made == [1, 2, 3, 2]


def test_the_largest_cache_gives_way_once_their_shared_budget_runs_out():
    budget, large_made, small_made = Budget(megabytes=1), [], []
    large, small = (counting_cache(made, budget.cached) for made in (large_made, small_made))
    for block, number in ((large, 1), (large, 2), (small, 3), (large, 2), (small, 3), (large, 1)):
        block(number)
    assert (large_made, small_made) == ([1, 2, 1], [3])


def test_threads_that_fight_for_room_each_get_the_right_value():
    block, wanted = counting_cache([]), [number % 5 for number in range(400)]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda number: block(number)[0], wanted)) == wanted
