"""A GM's changes to the position."""

from abc import abstractmethod
from dataclasses import replace
from typing import Annotated, Any, NamedTuple

from campaigns.core.errors import Illegal
from campaigns.core.orders.blanks import OneOf, Several
from campaigns.core.orders.order import Order, order
from campaigns.games.battle_for_olympus.model.board import Square, require_on_board
from campaigns.games.battle_for_olympus.model.figures import Ability, Figure, Side
from campaigns.games.battle_for_olympus.model.position import Piece, Place, Position
from campaigns.games.battle_for_olympus.rules.blanks import APlace, ASquare
from campaigns.games.battle_for_olympus.screens.wording import square_list
from campaigns.games.battle_for_olympus.setup import offer_mirror

_CONDITIONS: dict[str, dict[str, Any]] = {
    "ready": {"spent": False},
    "spent": {"spent": True},
    "frozen": {"frozen": True},
    "thawed": {"frozen": False},
}


class Edited(NamedTuple):
    position: Position
    text: str
    side: Side
    place: Square | None = None


class Edit(Order[Position]):
    @abstractmethod
    def check(self, position: Position, /) -> Edited: ...


@order("place {figure} {square}")
class PlaceFigure(Edit):
    figure: Annotated[Figure, OneOf("figure", among=Figure, shown="FIGURE")]
    square: Annotated[Square, ASquare("a square")]

    def check(self, position: Position, /) -> Edited:
        figure, square = self.figure, self.square
        if any(piece.figure is figure for piece in position.pieces.values()):
            raise Illegal(f'{figure} is on the board already. Write "move {figure} SQUARE".')
        _require_free(position, square)
        placed = _with_piece(position, square, Piece(figure))
        return Edited(placed, f"{figure} is placed on {square}.", figure.side, square)


@order("move {figure} {square}")
class MoveFigure(Edit):
    figure: Annotated[Place, APlace("a figure")]
    square: Annotated[Square, ASquare("a square")]

    def check(self, position: Position, /) -> Edited:
        start, end = position.locate(self.figure), self.square
        _require_free(position, end)
        piece = position.pieces[start]
        moved = _with_piece(_emptied(position, start), end, piece)
        told = f"{piece.figure} is moved from {start} to {end}."
        return Edited(moved, told, piece.figure.side, end)


@order("remove {place}")
class Remove(Edit):
    place: Annotated[Place, APlace("a figure or a square", shown="FIGURE_OR_SQUARE")]

    def check(self, position: Position, /) -> Edited:
        for side in Side:
            if isinstance(self.place, Square) and self.place in position.tokens[side]:
                told = f"The token on {self.place} goes back to the {side}."
                return Edited(_emptied(position, self.place), told, side, self.place)
        square = position.locate(self.place)
        figure = position.pieces[square].figure
        return Edited(_emptied(position, square), f"{figure} leaves the game.", figure.side)


@order("token {side} {squares}")
class LayTokens(Edit):
    side: Annotated[Side, OneOf("side", among=Side)]
    squares: Annotated[tuple[Square, ...], Several(ASquare("a square"))]

    def check(self, position: Position, /) -> Edited:
        side, held, laid = self.side, position.tokens, set(self.squares)
        for square in self.squares:
            _require_free(position, square)
        tokens = {side: held[side] | laid, side.enemy: held[side.enemy] - laid}
        told = f"The {side} now hold {square_list(laid)}."
        return Edited(replace(position, tokens=tokens), told, side)


@order("set {figure} {condition}")
class SetCondition(Edit):
    figure: Annotated[Place, APlace("a figure")]
    condition: Annotated[str, OneOf("condition", among=_CONDITIONS)]

    def check(self, position: Position, /) -> Edited:
        square = position.locate(self.figure)
        piece = replace(position.pieces[square], **_CONDITIONS[self.condition])
        told = f"{piece.figure} is now {self.condition}."
        return Edited(_with_piece(position, square, piece), told, piece.figure.side)


@order("turn {side}")
class HandOver(Edit):
    side: Annotated[Side, OneOf("side", among=Side)]

    def check(self, position: Position, /) -> Edited:
        edited = position if self.side is position.to_move else position.passed()
        return Edited(edited, f"It is the {self.side}' move.", self.side)


@order("mirror {ability}")
class OfferMirror(Edit):
    ability: Annotated[str, OneOf("ability", among=[*Ability, "none"], shown="ABILITY|none")]

    def check(self, position: Position, /) -> Edited:
        side, ability = position.to_move, None if self.ability == "none" else Ability(self.ability)
        copied = ability.title() if ability else "nothing"
        return Edited(offer_mirror(position, ability), f"The {side} may mirror {copied}.", side)


def _require_free(position: Position, square: Square) -> None:
    require_on_board(square, position.size)
    if piece := position.pieces.get(square):
        raise Illegal(f"{piece.figure} is on {square}. Move or remove that figure first.")


def _emptied(position: Position, square: Square) -> Position:
    return replace(
        position,
        pieces={at: piece for at, piece in position.pieces.items() if at != square},
        tokens={side: position.tokens[side] - {square} for side in Side},
    )


def _with_piece(position: Position, square: Square, piece: Piece) -> Position:
    return replace(_emptied(position, square), pieces={**position.pieces, square: piece})
