"""What an action does, in words and as the picture marks it."""

from campaigns.core.names import listing
from campaigns.games.battle_for_olympus.model.board import Square
from campaigns.games.battle_for_olympus.model.figures import Side
from campaigns.games.battle_for_olympus.model.position import Action, Position
from campaigns.games.battle_for_olympus.model.state import Trace


def trace(before: Position, after: Position, action: Action, telling: str) -> Trace:
    other = action.shifts[1] if action.shifts[1:] else None
    other_square = other.start if other else action.frozen
    deed = telling.format(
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
