from renderers.kit.cache import Budget


def counting(budget, made):
    @budget.cached
    def block(number):
        made.append(number)
        return memoryview(bytes(400_000))

    return block


def test_functions_share_a_budget_and_the_least_recently_used_goes():
    budget, made = Budget(megabytes=1), []
    one, other = counting(budget, made), counting(budget, made)
    for block, number in ((one, 1), (other, 1), (one, 1), (one, 3), (one, 1), (other, 1)):
        block(number)
    assert made == [1, 1, 3, 1]
