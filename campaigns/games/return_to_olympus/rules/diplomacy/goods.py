"""The notation of goods, where a number may be all that ends a name: `ship Old Owl, 5 metals`."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator

from campaigns.core.errors import Unreadable
from campaigns.core.orders.blanks import Name, Several, Surroundings, Word
from campaigns.core.orders.words import Words
from campaigns.games.return_to_olympus.model.limits import MAX_AMOUNT
from campaigns.games.return_to_olympus.model.records import Goods
from campaigns.games.return_to_olympus.model.resources import Resource, Resources, total
from campaigns.games.return_to_olympus.rules.blanks import read_resource
from campaigns.games.return_to_olympus.view import NationView, View

_AMOUNTS_OFFERED = (1, 2, 5, 10, 20, 50)
_LOTS_OFFERED = 5

Lots = tuple[Goods, ...]
"""Goods as they are chosen, one at a time. Once read or drawn in, they are a single lot."""


def together(lots: Lots) -> Goods:
    return Goods(
        total(lot.resources for lot in lots),
        tuple(ship for lot in lots for ship in lot.ships),
        tuple(planet for lot in lots for planet in lot.planets),
    )


def _read_name(words: Words, what: str) -> str:
    parts = [words.word(what)]
    while words and not words.at("ship", "planet", "for") and not words.at_number:
        parts.append(words.word(what))
    return " ".join(parts)


def _add_amount(words: Words, amounts: Counter[Resource], least: int) -> None:
    amount, resource = words.number("an amount"), read_resource(words)
    amounts[resource] += amount
    if amount < least or amounts[resource] > MAX_AMOUNT:
        raise Unreadable(f"An amount must be from {least} to {MAX_AMOUNT:,}.")


def read_amounts(words: Words) -> Counter[Resource]:
    """Resources alone, to the end of the order. Zero is allowed."""
    amounts: Counter[Resource] = Counter()
    while words or not amounts:
        _add_amount(words, amounts, least=0)
    return amounts


class NameBeforeGoods(Name):
    def read(self, words: Words, around: Surroundings) -> str:
        return _read_name(words, self.what)


class SomeGoods(Several):
    def __init__(self, offers: Callable[..., Iterable[Goods]]) -> None:
        super().__init__(Word("the goods", offers, sure=True))

    def read(self, words: Words, around: Surroundings) -> Lots:
        amounts: Counter[Resource] = Counter()
        ships, planets = [], []
        while words and not words.at("for"):
            if words.accept("ship"):
                ships.append(_read_name(words, "a ship"))
            elif words.accept("planet"):
                planets.append(_read_name(words, "a planet"))
            else:
                _add_amount(words, amounts, least=1)
        if not (amounts or ships or planets):
            raise Unreadable("List the goods, such as: 5 metals, ship Owl, planet Delos.")
        resources = Resources(amounts[Resource.METALS], amounts[Resource.VOLATILES])
        return (Goods(resources, tuple(ships), tuple(planets)),)

    def write(self, value: Lots, keywords: Collection[str]) -> str:
        return str(together(value))

    def plain(self, value: Lots) -> str:
        return " ".join(Words(self.write(value, ())).rest())


def more_lots(view: View, owner: NationView, chosen: Lots, promised: Lots = ()) -> Iterator[Goods]:
    """What of a nation's could be added to those chosen."""
    if len(chosen) >= _LOTS_OFFERED:
        return
    resources, gone = together(chosen).resources, together(promised)
    if not resources.metals:
        yield from (Goods(Resources(metals=amount)) for amount in _AMOUNTS_OFFERED)
    if not resources.volatiles:
        yield from (Goods(Resources(volatiles=amount)) for amount in _AMOUNTS_OFFERED)
    for ship in owner.ships:
        if not view.ships[ship].defense and ship not in gone.ships:
            yield Goods(ships=(ship,))
    for planet in owner.planets:
        if not view.planets[planet].besieged and planet not in gone.planets:
            yield Goods(planets=(planet,))
