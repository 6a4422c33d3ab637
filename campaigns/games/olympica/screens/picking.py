"""What the menus share. A branch of the menu is walked by the words of its order."""

from collections.abc import Sequence
from dataclasses import replace

from campaigns.core.menus import Choice, Menu
from campaigns.core.orders.blanks import Offer
from campaigns.core.orders.choosing import draft_at, step_choices
from campaigns.games.olympica.model.pieces import Spot, is_spot
from campaigns.games.olympica.rules.gate import OlympicaOrder
from campaigns.games.olympica.view import View
from campaigns.wargame.screens.picking import hex_choices, is_long

CONFIRM = "ok"
"""The value of a choice that adds no word to the order."""

_SHOWN_BEFORE_COLUMNS = 19


def offered(kind: type[OlympicaOrder], view: View, words: Sequence[str] = ()) -> list[Choice]:
    """The steps that the order's declaration offers after these words."""
    return step_choices(draft_at(kind, view, words))


def choice_of(offer: Offer, order: OlympicaOrder | None = None) -> Choice:
    word = str(offer.value)
    return Choice(word, offer.label or word, offer.detail, str(order) if order else None)


def is_column(value: str) -> bool:
    return len(value) == 2 and value.isdecimal()


def paged(whole: Menu, last: str) -> Menu:
    """A very long list of hexes shows its first few, and files all of them under their columns."""
    by_spot = {Spot.parse(it.value): it for it in whole.choices if is_spot(it.value)}
    hexes = list(by_spot)
    if is_column(last):
        return replace(whole, choices=hex_choices(sorted(hexes), [last], by_spot.__getitem__))
    if not is_long(hexes):
        return whole
    others = [it for it in whole.choices if not is_spot(it.value)]
    filed = hex_choices(hexes, (), by_spot.__getitem__, hexes[:_SHOWN_BEFORE_COLUMNS])
    plain = [replace(it, detail="") if is_column(it.value) else it for it in filed]
    return replace(whole, choices=[*others, *plain])
