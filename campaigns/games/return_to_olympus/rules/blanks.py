"""The blanks and offers that orders of several kinds share."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from campaigns.core.names import counted
from campaigns.core.orders.blanks import Blank, Offer, Surroundings
from campaigns.core.orders.words import Words
from campaigns.games.return_to_olympus.model.resources import Resource
from campaigns.games.return_to_olympus.rules.plan import Plan

NAMES_SUGGESTED = 3


def described(value: object, detail: str) -> Offer:
    """Discord's autocomplete shows a label and nothing else."""
    return Offer(value, f"{value}: {detail}")


def forces(plan: Plan, names: Iterable[str]) -> Iterator[Offer]:
    """These fleets and ships, each with what and where it is."""
    for name in names:
        if name in plan.fleets:
            yield described(name, f"fleet of {counted(len(plan.fleets[name].ships), 'ship')}")
        else:
            ship = plan.view.ships[name]
            bound = f", bound for {ship.route.destination}" if ship.route else ""
            yield described(name, f"{ship.label} {plan.view.whereabouts(ship)}{bound}")


def read_resource(words: Words) -> Resource:
    if words.accept("metal"):
        return Resource.METALS
    if words.accept("volatile"):
        return Resource.VOLATILES
    return Resource(words.keyword(Resource, "resource"))


@dataclass(frozen=True, eq=False)
class ReadBy(Blank):
    """A value that has a reader of its own."""

    reader: Callable[[Words], Any] = field(kw_only=True)

    def read(self, words: Words, around: Surroundings) -> Any:
        return self.reader(words)


PAY = ReadBy("a resource", lambda _: Resource, shown="|".join(Resource), reader=read_resource)
