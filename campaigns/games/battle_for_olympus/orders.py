"""Orders and their notation: a verb, a figure and squares."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.core.errors import UnknownName, Unreadable
from campaigns.core.names import find, fold, lookup
from campaigns.core.orders.words import Words
from campaigns.games.battle_for_olympus.model.board import SQUARE_NAME, Line, Square, is_square
from campaigns.games.battle_for_olympus.model.figures import FIGURES, Ability, Figure
from campaigns.games.battle_for_olympus.model.position import Action, Position, Target

MOVE = "move"
PATTERNS = {
    None: "move FIGURE TO",
    Ability.HOWL: "howl FIGURE TOKEN TOKEN TOKEN",
    Ability.SHORTCUT: "shortcut FIGURE TO",
    Ability.JUMP: "jump FIGURE TO",
    Ability.ASSAULT: "assault FIGURE",
    Ability.FREEZE: "freeze FIGURE ENEMY",
    Ability.OUTFLANK: "outflank FIGURE TO",
    Ability.ENTICE: "entice FIGURE ENEMY TO",
    Ability.CURSE: "curse FIGURE row|column",
    Ability.SING: "sing FIGURE",
    Ability.HUNT: "hunt FIGURE ENEMY",
    Ability.FLY: "fly FIGURE TO",
    Ability.QUEST: "quest FIGURE STEP [STEP [STEP]]",
    Ability.PUSH: "push FIGURE TO",
    Ability.RUN: "run FIGURE TURNING-SQUARE",
    Ability.MIRROR: "mirror FIGURE, then as for the ability copied",
}

_JOINED_SQUARES = re.compile(rf"(?:{SQUARE_NAME}[ –—>→]*)+")
_MOST_TARGETS = 3


@dataclass(frozen=True, slots=True)
class Pass:
    def __str__(self) -> str:
        return "pass"


@dataclass(frozen=True, slots=True)
class Play:
    ability: Ability | None
    """None for an ordinary move."""
    who: Square | Figure
    targets: tuple[Target | Figure, ...] = ()

    def __str__(self) -> str:
        return " ".join(map(str, [self.ability or MOVE, self.who, *self.targets]))


Order = Play | Pass


def order_for(position: Position, action: Action) -> Play:
    own_ability = position.pieces[action.start].figure.ability
    return Play(own_ability if action.ability else None, action.start, action.targets)


def parse(text: str) -> Order:
    """
    >>> print(parse("Move Medea to B4"), parse("a2-a4"), parse("curse c2 Row"), sep="; ")
    move Medea b4; move a2 a4; curse c2 row
    """
    order = read_words(Words(text).rest())
    if isinstance(order, Play) and len(order.targets) > _MOST_TARGETS:
        raise Unreadable(f"That is too many squares. Write: {PATTERNS[order.ability]}.")
    return order


def read_words(typed: Sequence[str]) -> Order:
    words = plain_words(typed)
    if not words:
        raise Unreadable('Give an order, such as "move a2 a4".')
    if is_square(words[0]) or lookup(words[0], FIGURES):
        words.insert(0, MOVE)
    if fold(words[0]) == "done":
        raise Unreadable('A turn is one move, such as "move a2 a4", and then ends by itself.')
    try:
        verb = find(words[0], [MOVE, "pass", *Ability], "order")
    except UnknownName as refusal:
        raise UnknownName(f'{refusal} Write "move a2 a4", or an ability: "fly b2 e5".') from None
    if verb == "pass":
        if words[1:]:
            raise Unreadable('To pass, write "pass" and nothing more.')
        return Pass()
    ability = None if verb == MOVE else Ability(verb)
    if not words[1:]:
        raise Unreadable(f"Name a figure or its square. Write: {PATTERNS[ability]}.")
    return Play(ability, read_place(words[1]), tuple(map(_read_target, words[2:])))


def plain_words(typed: Sequence[str]) -> list[str]:
    """Without joining words, and with `a2-a4` or `a2a4` taken apart."""
    words = []
    for word in typed:
        if _JOINED_SQUARES.fullmatch(fold(word)):
            words += re.findall(SQUARE_NAME, fold(word))
        elif fold(word) not in ("", "to", "from", "at", "on", "–", "—", ">", "→"):
            words.append(word)
    return words


def read_place(word: str) -> Square | Figure:
    if len(word) < 3 or any(letter.isdigit() for letter in word):
        return Square.read(word)
    return FIGURES[find(word, FIGURES, "figure")]


def _read_target(word: str) -> Target | Figure:
    return Line(line) if (line := lookup(word, Line)) else read_place(word)
