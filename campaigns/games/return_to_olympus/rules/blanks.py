"""The blanks and offers that orders of several kinds share."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from campaigns.core.names import counted
from campaigns.core.orders.blanks import Blank, Filled, Offer, Surroundings, as_offer
from campaigns.core.orders.words import Words, quote
from campaigns.games.return_to_olympus.model.resources import Resource
from campaigns.games.return_to_olympus.rules.plan import Plan, all_at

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


class Names(Blank):
    """One or more, between commas or "and". They are offered one at a time, to save a tap."""

    def read(self, words: Words, around: Surroundings) -> tuple[str, ...]:
        names = [words.name(self.what, until=(*around.stops, "and"))]
        while words and not words.at(*around.stops):
            words.accept("and")
            names.append(words.name(self.what, until=(*around.stops, "and")))
        return tuple(names)

    def write(self, value: tuple[str, ...], keywords: Collection[str]) -> str:
        place = value[0].removeprefix(all_at(""))
        if value == (all_at(place),) and quote(place, (*keywords, "and")) == place:
            return value[0]
        return " and ".join(map(quote, value))

    def plain(self, value: tuple[str, ...]) -> str:
        return " and ".join(value)

    def offered(self, context: Any, filled: Filled) -> Iterator[Offer]:
        offers = map(as_offer, super().offered(context, filled))
        return (replace(offer, value=(offer.value,)) for offer in offers)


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
