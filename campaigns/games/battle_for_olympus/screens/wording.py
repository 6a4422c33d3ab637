"""Moves and positions in words."""

from collections.abc import Iterable, Sequence

from campaigns.core.events import Section
from campaigns.core.names import counted, listing
from campaigns.games.battle_for_olympus.model.board import Square
from campaigns.games.battle_for_olympus.model.figures import Ability, Side
from campaigns.games.battle_for_olympus.model.position import Action, Position
from campaigns.games.battle_for_olympus.model.state import MOVE_LIMIT, Trace, View
from campaigns.games.battle_for_olympus.rules.movement import may_pass

_LIMIT_WARNING = 20
_DEEDS = {
    None: "moves {start}–{end}",
    Ability.HOWL: "howls at {targets}",
    Ability.SHORTCUT: "takes a shortcut {start}–{end}",
    Ability.JUMP: "jumps {start}–{end}",
    Ability.ASSAULT: "assaults around {start}",
    Ability.FREEZE: "freezes {other} on {targets}",
    Ability.OUTFLANK: "outflanks {start}–{end}",
    Ability.ENTICE: "entices {other} to {start} and moves to {end}",
    Ability.CURSE: "curses the {targets} of {start}",
    Ability.SING: "sings on {start}",
    Ability.HUNT: "hunts {other} on {end}, and both leave the game",
    Ability.FLY: "flies {start}–{end}",
    Ability.QUEST: "quests {route}",
    Ability.PUSH: "moves {start}–{end} and pushes {other} to {other_end}",
    Ability.RUN: "runs {start}–{end} and back",
}


def trace(before: Position, action: Action) -> Trace:
    after = before.after(action)
    other = action.shifts[1] if action.shifts[1:] else None
    other_square = other.start if other else action.frozen
    deed = _DEEDS[action.ability].format(
        start=action.start,
        end=action.route[-1] if action.route else "",
        route="–".join(map(str, action.route)),
        targets=listing(map(str, action.targets)),
        other=before.pieces[other_square].figure if other_square else "",
        other_end=other.end if other else "",
    )
    figure = before.pieces[action.start].figure
    mirroring = ", mirroring," if action.ability not in (None, figure.ability) else ""
    text = ": ".join(filter(None, [f"{figure}{mirroring} {deed}", _token_changes(before, after)]))
    area = {action.start, *action.route, *action.claimed, *action.cleared}
    lost = [(square, it) for it in Side for square in before.tokens[it] - after.tokens[it]]
    return Trace(
        f"{text}.",
        action.ability,
        action.route,
        area=tuple(sorted(area | {other_square or action.start})),
        lost=tuple(sorted(lost)),
        effect=_effect(action),
    )


def _effect(action: Action) -> tuple[Square, ...]:
    if action.frozen:
        return action.start, action.frozen
    return next(((start, end) for start, end in action.shifts[1:] if end), ())


def forecast(position: Position, action: Action) -> str:
    """What an action would do to the tokens, for a menu."""
    after = position.after(action)
    changes = _token_changes(position, after) or "tokens stay as they are"
    return changes if after.supply(position.to_move) else f"{changes}, and wins"


def _token_changes(before: Position, after: Position) -> str:
    side = before.to_move
    laid = len(after.tokens[side] - before.tokens[side])
    taken = len(before.tokens[side.enemy] - after.tokens[side.enemy])
    lifted = len(before.tokens[side] - after.tokens[side])
    changes = [
        f"lays {laid}" if laid else "",
        f"removes {taken} {side.enemy.colour}" if taken else "",
        f"takes back {lifted}" if lifted else "",
    ]
    return ", ".join(filter(None, changes))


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
        f"{who} have no ordinary move, and may pass." if may_pass(position) else "",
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
