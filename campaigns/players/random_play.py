"""Any legal order, found by walking a game's declarations at random."""

from collections.abc import Callable, Iterable
from random import Random
from typing import Any, TypeVar, cast

from campaigns.core.errors import Illegal
from campaigns.core.orders.drafts import Draft, begin
from campaigns.core.orders.order import AnyOrder

Kind = TypeVar("Kind", bound=AnyOrder)
Item = TypeVar("Item")
_CHANCE_OF_MORE = 0.4


def random_order(kinds: Iterable[type[Kind]], context: Any, chance: Random) -> Kind:
    """Of the kinds that can be given, each is as likely as its `frequency` says."""
    for kind in _shuffled(kinds, lambda it: it.frequency, chance):
        if order := random_of_kind(kind, context, chance):
            return order
    raise Illegal("There is no order to give.")


def random_of_kind(kind: type[Kind], context: Any, chance: Random) -> Kind | None:
    draft = begin(kind, context)
    return cast("Kind | None", draft and _wander(draft, chance))


def _wander(draft: Draft, chance: Random) -> AnyOrder | None:
    legal = draft.legal_order
    if legal and chance.random() > _CHANCE_OF_MORE:
        return legal
    steps = _shuffled(draft.steps(), lambda it: it.weight, chance)
    # What may be added to a whole order has too many combinations to try them all.
    for step in steps[:1] if draft.order else steps:
        if order := _wander(step.draft, chance):
            return order
    return legal


def _shuffled(items: Iterable[Item], weight: Callable[[Item], float], chance: Random) -> list[Item]:
    """Each comes first with a chance in proportion to its weight."""
    return sorted(items, key=lambda item: chance.expovariate(weight(item)))
