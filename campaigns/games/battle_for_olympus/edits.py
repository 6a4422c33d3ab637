"""A GM's changes to the position."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import NamedTuple

from campaigns.core.errors import Illegal
from campaigns.core.orders.words import Words
from campaigns.games.battle_for_olympus.model.board import Square, require_on_board
from campaigns.games.battle_for_olympus.model.figures import FIGURES, Ability, Side
from campaigns.games.battle_for_olympus.model.position import Piece, Position, require_playable
from campaigns.games.battle_for_olympus.orders import read_place
from campaigns.games.battle_for_olympus.screens.wording import square_list
from campaigns.games.battle_for_olympus.setup import offer_mirror

NOTATION = (
    "place FIGURE SQUARE",
    "move FIGURE SQUARE",
    "remove FIGURE_OR_SQUARE",
    "token heroes|creatures SQUARE [SQUARE ...]",
    "set FIGURE ready|spent|frozen|thawed",
    "turn heroes|creatures",
    "mirror ABILITY|none",
)


class Edit(NamedTuple):
    position: Position
    text: str


def edit(position: Position, text: str) -> Edit:
    words = Words(text)
    edited, told = _EDITS[words.keyword(_EDITS, "edit")](position, words)
    words.end()
    require_playable(edited)
    return Edit(edited.offering(edited.mirror), told)


def _place(position: Position, words: Words) -> Edit:
    figure = FIGURES[words.keyword(FIGURES, "figure")]
    if any(piece.figure is figure for piece in position.pieces.values()):
        raise Illegal(f'{figure} is on the board already. Write "move {figure} SQUARE".')
    square = _free_square(position, words)
    return Edit(_with_piece(position, square, Piece(figure)), f"{figure} is placed on {square}.")


def _move(position: Position, words: Words) -> Edit:
    start = position.locate(read_place(words.word("a figure")))
    piece, end = position.pieces[start], _free_square(position, words)
    moved = _with_piece(_emptied(position, start), end, piece)
    return Edit(moved, f"{piece.figure} is moved from {start} to {end}.")


def _remove(position: Position, words: Words) -> Edit:
    place = read_place(words.word("a figure or a square"))
    for side in Side:
        if isinstance(place, Square) and place in position.tokens[side]:
            return Edit(_emptied(position, place), f"The token on {place} goes back to the {side}.")
    square = position.locate(place)
    return Edit(_emptied(position, square), f"{position.pieces[square].figure} leaves the game.")


def _token(position: Position, words: Words) -> Edit:
    side = Side(words.keyword(Side, "side"))
    laid = {_free_square(position, words)}
    while words:
        laid.add(_free_square(position, words))
    tokens = {side: position.tokens[side] | laid, side.enemy: position.tokens[side.enemy] - laid}
    return Edit(replace(position, tokens=tokens), f"The {side} now hold {square_list(laid)}.")


def _set(position: Position, words: Words) -> Edit:
    square = position.locate(read_place(words.word("a figure")))
    piece = position.pieces[square]
    changed = {
        "ready": replace(piece, spent=False),
        "spent": replace(piece, spent=True),
        "frozen": replace(piece, frozen=True),
        "thawed": replace(piece, frozen=False),
    }
    condition = words.keyword(changed, "condition")
    edited = _with_piece(position, square, changed[condition])
    return Edit(edited, f"{piece.figure} is now {condition}.")


def _turn(position: Position, words: Words) -> Edit:
    side = Side(words.keyword(Side, "side"))
    edited = position if side is position.to_move else position.passed()
    return Edit(edited, f"It is the {side}' move.")


def _mirror(position: Position, words: Words) -> Edit:
    name = words.keyword([*Ability, "none"], "ability")
    ability = None if name == "none" else Ability(name)
    copied = ability.title() if ability else "nothing"
    return Edit(offer_mirror(position, ability), f"The {position.to_move} may mirror {copied}.")


def _free_square(position: Position, words: Words) -> Square:
    words.accept("to", "at", "on")
    square = Square.read(words.word("a square"))
    require_on_board(square, position.size)
    if piece := position.pieces.get(square):
        raise Illegal(f"{piece.figure} is on {square}. Move or remove that figure first.")
    return square


def _emptied(position: Position, square: Square) -> Position:
    return replace(
        position,
        pieces={at: piece for at, piece in position.pieces.items() if at != square},
        tokens={side: position.tokens[side] - {square} for side in Side},
    )


def _with_piece(position: Position, square: Square, piece: Piece) -> Position:
    return replace(_emptied(position, square), pieces={**position.pieces, square: piece})


_EDITS: Mapping[str, Callable[[Position, Words], Edit]] = {
    "place": _place,
    "move": _move,
    "remove": _remove,
    "token": _token,
    "set": _set,
    "turn": _turn,
    "mirror": _mirror,
}
