"""All the orders, and the loose ways in which people write them."""

import re
from collections.abc import Sequence

from campaigns.core.errors import UnknownName, Unreadable
from campaigns.core.names import find, fold, lookup
from campaigns.core.orders.grammar import Grammar
from campaigns.core.orders.words import Words, quote
from campaigns.games.battle_for_olympus.model.board import SQUARE_NAME, is_square
from campaigns.games.battle_for_olympus.model.figures import FIGURES
from campaigns.games.battle_for_olympus.rules import creatures, heroes, movement, passing, powers
from campaigns.games.battle_for_olympus.rules.gate import TurnOrder

ORDERS = Grammar[TurnOrder](movement, creatures, heroes, powers, passing)

_JOINED_SQUARES = re.compile(rf"(?:{SQUARE_NAME}[ –—>→]*)+")


def tidied(text: str, grammar: Grammar[TurnOrder]) -> str:
    """An order as its pattern has it.

    >>> tidied("Move Medea to B4", ORDERS), tidied("a2-a4", ORDERS)
    ('move Medea b4', 'move a2 a4')
    """
    words = plain_words(Words(text).rest())
    if not words:
        raise Unreadable('Give an order, such as "move a2 a4".')
    if is_square(words[0]) or lookup(words[0], FIGURES):
        words.insert(0, "move")
    if fold(words[0]) == "done":
        raise Unreadable('A turn is one move, such as "move a2 a4", and then ends by itself.')
    try:
        verb = find(words[0], (kind.form.verb for kind in grammar.kinds), "order")
    except UnknownName as refusal:
        raise UnknownName(f'{refusal} Write "move a2 a4", or an ability: "fly b2 e5".') from None
    return " ".join([verb, *map(quote, words[1:])])


def plain_words(typed: Sequence[str]) -> list[str]:
    """Without joining words, and with `a2-a4` or `a2a4` taken apart."""
    words = []
    for word in typed:
        if _JOINED_SQUARES.fullmatch(fold(word)):
            words += re.findall(SQUARE_NAME, fold(word))
        elif fold(word) not in ("", "to", "from", "at", "on", "–", "—", ">", "→"):
            words.append(word)
    return words
