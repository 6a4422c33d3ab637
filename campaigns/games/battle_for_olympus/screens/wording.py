"""A view in words."""

from collections.abc import Iterable, Sequence

from campaigns.core.events import Section
from campaigns.core.names import counted, listing
from campaigns.games.battle_for_olympus.model.board import TOKENS, Square
from campaigns.games.battle_for_olympus.model.figures import Side
from campaigns.games.battle_for_olympus.model.position import Position
from campaigns.games.battle_for_olympus.rules.movement import first_move
from campaigns.games.battle_for_olympus.rules.victory import MOVE_LIMIT
from campaigns.games.battle_for_olympus.view import View

_LIMIT_WARNING = 20


def terms(opening: Position) -> Sequence[str]:
    size = opening.size
    return [
        f"A {size}×{size} board. The {opening.to_move} move first.",
        "The extended game: each figure may use its ability once."
        if opening.abilities
        else "The basic game: no abilities.",
        f"The first side with all its {TOKENS[size]} tokens on the board wins.",
        f"Two passes running, a position's third appearance or {MOVE_LIMIT} moves draw.",
    ]


def condition(position: Position, square: Square) -> str:
    """Whether a figure is frozen or, in the extended game, still has its ability."""
    piece = position.pieces[square]
    if piece.frozen:
        return "frozen"
    if not position.abilities:
        return ""
    return f"{piece.figure.ability.title()} {'spent' if piece.spent else 'ready'}"


def supplies(view: View) -> str:
    return f"Tokens left to lay: {', '.join(f'{side} {view.supply[side]}' for side in Side)}."


def status(view: View) -> str:
    if view.result:
        return view.result.reason
    position, side = view.position, view.position.to_move
    whose = f"your move, {side}" if view.seat is side else f"the {side} to move"
    who = "You" if view.seat is side else "They"
    moves_left = MOVE_LIMIT + 1 - view.turn
    sentences = [
        f"Turn {view.turn}: {whose}.",
        supplies(view),
        f"{who} may mirror {position.mirror.title()}." if position.mirror else "",
        "" if first_move(position) else f"{who} have no ordinary move, and may pass.",
        f"A draw in {counted(moves_left, 'move')}." if moves_left <= _LIMIT_WARNING else "",
    ]
    return " ".join(filter(None, sentences))


def panel(view: View) -> Sequence[Section]:
    last = [Section("Last move", (view.last.text,))] if view.last else []
    return [*last, *(_side_section(view.position, side) for side in Side)]


def square_list(squares: Iterable[Square]) -> str:
    return listing(map(str, sorted(squares)))


def _side_section(position: Position, side: Side) -> Section:
    lines = []
    for square in position.squares_of(side):
        piece = position.pieces[square]
        ready = position.abilities and not (piece.spent or piece.frozen)
        parts = [f"{piece.figure} on {square}", condition(position, square)]
        summary = f" {piece.figure.ability.summary}" if ready else ""
        lines.append(f"{', '.join(filter(None, parts))}.{summary}")
    lines.append(f"Tokens on the board: {square_list(position.tokens[side])}.")
    heading = f"{side.title()} ({side.colour}): {counted(position.supply(side), 'token')} to lay"
    return Section(heading, tuple(lines))
