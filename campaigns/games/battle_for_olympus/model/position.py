"""What stands on the board, and how one action changes it."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated, NamedTuple

from pydantic import PlainSerializer, PlainValidator, field_serializer

from campaigns.core.errors import Illegal
from campaigns.games.battle_for_olympus.model.board import TOKENS, Line, Square, require_on_board
from campaigns.games.battle_for_olympus.model.figures import Ability, Figure, Side

StoredSquare = Annotated[Square, PlainValidator(Square.read), PlainSerializer(str)]
Place = Square | Figure
"""A figure's name serves for its square."""
Target = Square | Line


@dataclass(frozen=True, slots=True)
class Piece:
    figure: Figure
    spent: bool = False
    frozen: bool = False


class Shift(NamedTuple):
    start: Square
    end: Square | None
    """None takes the figure out of the game."""


class Action(NamedTuple):
    """A move or a use of an ability, as what it does to the board."""

    start: Square
    ability: Ability | None
    """What is performed, so never Mirror itself."""
    targets: tuple[Target, ...]
    """What the order names after the figure."""
    route: tuple[Square, ...] = ()
    """Where the figure travels, from its start."""
    claimed: tuple[Square, ...] = ()
    """The squares that get the mover's tokens, in the order in which they are laid."""
    cleared: tuple[Square, ...] = ()
    """The squares that lose a token of either colour."""
    shifts: tuple[Shift, ...] = ()
    frozen: Square | None = None


@dataclass(frozen=True, slots=True)
class Position:
    size: int
    abilities: bool
    to_move: Side
    pieces: Mapping[StoredSquare, Piece]
    tokens: Mapping[Side, frozenset[StoredSquare]]
    mirror: Ability | None = None
    """What the side to move may copy. None unless it has a figure that could."""

    def supply(self, side: Side) -> int:
        return TOKENS[self.size] - len(self.tokens[side])

    def squares_of(self, side: Side) -> list[Square]:
        return sorted([square for square, it in self.pieces.items() if it.figure.side is side])

    def has_tokens_in(self, area: tuple[Square, ...]) -> bool:
        return any(not tokens.isdisjoint(area) for tokens in self.tokens.values())

    def locate(self, who: Place) -> Square:
        """The square of a figure that is given by its name or by its square."""
        if isinstance(who, Square):
            require_on_board(who, self.size)
        for square, piece in self.pieces.items():
            if who in (square, piece.figure):
                return square
        if isinstance(who, Square):
            raise Illegal(f"There is no figure on {who}.")
        raise Illegal(f"{who} is not on the board.")

    def power(self, square: Square) -> Ability | None:
        """What the figure on `square` may perform now, if it is its side's move."""
        piece = self.pieces[square]
        if piece.spent or piece.frozen or not self.abilities:
            return None
        if piece.figure.ability is not Ability.MIRROR:
            return piece.figure.ability
        return self.mirror if piece.figure.side is self.to_move else None

    def after(self, action: Action) -> "Position":
        """Play: squares are cleared first, then filled for as long as the supply lasts."""
        side, enemy = self.to_move, self.to_move.enemy
        own = self.tokens[side].difference(action.cleared)
        wanted = [square for square in action.claimed if square not in own]
        tokens = {
            side: own.union(wanted[: TOKENS[self.size] - len(own)]),
            enemy: self.tokens[enemy].difference(action.claimed, action.cleared),
        }
        pieces = dict(self.pieces)
        if action.ability:
            pieces[action.start] = Piece(pieces[action.start].figure, spent=True)
        if action.frozen:
            pieces[action.frozen] = replace(pieces[action.frozen], frozen=True)
        lifted = [(end, pieces.pop(start)) for start, end in action.shifts]
        pieces.update([(end, piece) for end, piece in lifted if end])
        following = Position(self.size, self.abilities, enemy, pieces, tokens)
        return following.offering(action.ability) if action.ability else following

    def passed(self) -> "Position":
        return replace(self, to_move=self.to_move.enemy, mirror=None)

    def offering(self, ability: Ability | None) -> "Position":
        """This position, with `ability` as the one that the enemy has just performed."""
        can_copy = self.abilities and any(
            piece.figure.ability is Ability.MIRROR
            and piece.figure.side is self.to_move
            and not (piece.spent or piece.frozen)
            for piece in self.pieces.values()
        )
        mirror = ability if can_copy else None
        return Position(self.size, self.abilities, self.to_move, self.pieces, self.tokens, mirror)

    def fingerprint(self) -> str:
        """Equal for a position that recurs. In the basic game, a side's figures are all alike."""
        pieces = [
            f"{square} {it.figure if self.abilities else it.figure.side} {it.spent} {it.frozen}"
            for square, it in sorted(self.pieces.items())
        ]
        tokens = [f"{square} {side}" for side in Side for square in sorted(self.tokens[side])]
        facts = [self.to_move, self.mirror or "", *pieces, *tokens]
        return hashlib.sha256(",".join(facts).encode()).hexdigest()[:16]

    @field_serializer("pieces")
    def _pieces_in_order(self, pieces: Mapping[Square, Piece]) -> dict[str, Piece]:
        return {str(square): pieces[square] for square in sorted(pieces)}

    @field_serializer("tokens")
    def _tokens_in_order(self, tokens: Mapping[Side, frozenset[Square]]) -> dict[Side, list[str]]:
        return {side: [str(square) for square in sorted(tokens[side])] for side in Side}


def require_playable(position: Position) -> None:
    """Refuse a position, from a file or a GM, that the game could not be played from."""
    for square in sorted([*position.pieces, *frozenset().union(*position.tokens.values())]):
        require_on_board(square, position.size)
        if sum(square in held for held in (position.pieces, *position.tokens.values())) > 1:
            raise Illegal(f"{square} may hold one figure or one token, and no more (Play).")
    for side in Side:
        if not position.squares_of(side):
            raise Illegal(f"The {side} need at least one figure on the board.")
        if position.supply(side) < 1:
            total = TOKENS[position.size]
            raise Illegal(
                f"The {side} have {total} tokens, and laying the last one wins (Victory). "
                f"At most {total - 1} may be on the board."
            )
