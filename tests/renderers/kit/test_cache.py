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


def test_the_oldest_of_any_cache_goes_once_their_shared_budget_runs_out():
    budget, made = Budget(megabytes=1), []
    one, other = (counting_cache(made, budget.cached) for _ in range(2))
    for block, number in ((one, 1), (other, 2), (one, 1), (one, 3), (one, 1), (other, 2)):
        block(number)
    assert made == [1, 2, 3, 2]


def test_threads_that_fight_for_room_each_get_the_right_value():
    block, wanted = counting_cache([]), [number % 5 for number in range(400)]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda number: block(number)[0], wanted)) == wanted
