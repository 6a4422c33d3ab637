"""What the menus share."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from campaigns.core.errors import Stale
from campaigns.core.events import BOARD, Subject
from campaigns.core.menus import Choice, Menu
from campaigns.core.names import shorten
from campaigns.games.ice_war.orders import Order
from campaigns.games.ice_war.screens import wording
from campaigns.games.ice_war.view import Piece, View
from campaigns.wargame.hexes import Hex

_LONGEST_LABEL = 100
_LONGEST_LIST = 50

Item = TypeVar("Item")


def gone() -> Stale:
    return Stale("That choice is no longer open. Start again from the menu.")


def fitted(text: str) -> str:
    return shorten(text, _LONGEST_LABEL)


def giving(order: Order, label: str, detail: str = "") -> Choice:
    """A choice that gives an order. Its value is short, however long the order."""
    value = hashlib.sha256(str(order).encode()).hexdigest()[:8]
    return Choice(value, fitted(label), fitted(detail), str(order))


def unit_choice(view: View, piece: Piece) -> Choice:
    return Choice(piece.id, wording.label(view, piece), fitted(wording.whereabouts(view, piece)))


def chosen(items: Mapping[str, Item], value: str) -> Item:
    if value not in items:
        raise gone()
    return items[value]


def hex_menu(
    prompt: str,
    hexes: Sequence[Hex],
    path: Sequence[str],
    choice: Callable[[Hex], Choice],
    likely: Sequence[Hex] = (),
    picture: Subject = BOARD,
) -> Menu:
    """A short list at once; a long one by column, after the `likely` hexes."""
    if path:
        hexes = [hex for hex in hexes if f"{hex.column:02}" == path[0]]
    if path or len(hexes) <= _LONGEST_LIST:
        return Menu(prompt, [choice(hex) for hex in hexes], picture)
    columns = dict.fromkeys(f"{hex.column:02}" for hex in hexes)
    choices = [*map(choice, likely), *(Choice(column, f"Column {column}") for column in columns)]
    return Menu(prompt, choices, picture)
