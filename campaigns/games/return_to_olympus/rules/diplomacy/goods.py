"""The notation of goods, where a number may be all that ends a name: `ship Old Owl, 5 metals`."""

from collections import Counter
from collections.abc import Iterator

from campaigns.core.errors import Unreadable
from campaigns.core.orders.blanks import Blank, Name, Surroundings
from campaigns.core.orders.words import Words
from campaigns.games.return_to_olympus.model.limits import MAX_AMOUNT
from campaigns.games.return_to_olympus.model.records import Goods
from campaigns.games.return_to_olympus.model.resources import Resource, Resources
from campaigns.games.return_to_olympus.rules.blanks import read_resource
from campaigns.games.return_to_olympus.view import NationView, View

_AMOUNTS_OFFERED = (1, 2, 5, 10, 20, 50)
_BOTH = r"[0-9]{1,9}/[0-9]{1,9}"
"""Metals/Volatiles."""


def _read_name(words: Words, what: str) -> str:
    parts = [words.word(what)]
    while words and not (
        words.at("ship", "planet", "for") or words.at_number or words.at_like(_BOTH)
    ):
        parts.append(words.word(what))
    return " ".join(parts)


def _add_amount(words: Words, amounts: Counter[Resource], least: int) -> None:
    if words.at_like(_BOTH):
        both = map(int, words.word("amounts").split("/"))
        added, least = dict(zip(Resource, both, strict=True)), 0
    else:
        amount = words.number("an amount")
        added = {read_resource(words): amount}
    amounts.update(added)
    if min(added.values()) < least or max(amounts.values()) > MAX_AMOUNT:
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


class SomeGoods(Blank):
    def read(self, words: Words, around: Surroundings) -> Goods:
        amounts: Counter[Resource] = Counter()
        ships, planets = [], []
        while words and not words.at("for"):
            if words.accept("ship"):
                ships.append(_read_name(words, "a ship"))
            elif words.accept("planet"):
                planets.append(_read_name(words, "a planet"))
            else:
                _add_amount(words, amounts, least=1)
        if not (amounts.total() or ships or planets):
            raise Unreadable("List the goods, such as: 5 metals, ship Owl, planet Delos.")
        resources = Resources(amounts[Resource.METALS], amounts[Resource.VOLATILES])
        return Goods(resources, tuple(ships), tuple(planets))

    def plain(self, value: Goods) -> str:
        return " ".join(Words(str(value)).rest())


def lots(view: View, owner: NationView) -> Iterator[Goods]:
    """Goods of one kind each. A longer list must be typed."""
    yield from (Goods(Resources(metals=amount)) for amount in _AMOUNTS_OFFERED)
    yield from (Goods(Resources(volatiles=amount)) for amount in _AMOUNTS_OFFERED)
    yield from (Goods(ships=(ship,)) for ship in owner.ships if not view.ships[ship].defense)
    yield from (Goods(planets=(name,)) for name in owner.planets if not view.planets[name].besieged)
